/** Jolt's wheeled vehicle, with its own engine, gearbox and tyres. Its wheels are cast as cylinders. */
export function addJoltVehicle(Jolt, system, chassis, layer, { wheels, radius, width, travel, frequency, dampingRatio, maxSteer }) {
  const settings = new Jolt.VehicleConstraintSettings();
  for (const [x, y, z] of wheels) {
    const wheel = Object.assign(new Jolt.WheelSettingsWV(), { mRadius: radius, mWidth: width, mSuspensionMinLength: 0, mSuspensionMaxLength: travel });
    wheel.mPosition.Set(x, y + travel, z);
    wheel.mMaxSteerAngle = z > 0 ? maxSteer : 0;
    Object.assign(wheel.mSuspensionSpring, { mFrequency: frequency, mDamping: dampingRatio });
    settings.mWheels.push_back(wheel);
  }
  const controllerSettings = new Jolt.WheeledVehicleControllerSettings();
  controllerSettings.mDifferentials.push_back(Object.assign(new Jolt.VehicleDifferentialSettings(), { mLeftWheel: 2, mRightWheel: 3 }));
  settings.mController = controllerSettings;

  const constraint = new Jolt.VehicleConstraint(chassis, settings);
  constraint.SetVehicleCollisionTester(new Jolt.VehicleCollisionTesterCastCylinder(layer));
  system.AddConstraint(constraint);
  system.AddStepListener(new Jolt.VehicleConstraintStepListener(constraint));
  const controller = Jolt.castObject(constraint.GetController(), Jolt.WheeledVehicleController);
  return { speed: () => chassis.GetLinearVelocity().Length(), drive: (throttle, steer) => controller.SetDriverInput(throttle, -steer, 0, 0) };
}
