/** Rapier's vehicle, whose wheels are rays. Its `update` must run before each step. */
export function addRapierVehicle(world, chassis, mass, { wheels, radius, travel, frequency, dampingRatio, maxSteer, acceleration }) {
  const controller = world.createVehicleController(chassis);
  controller.setIndexForwardAxis = 2;
  // Its springs and dampers are for each kilogram of the whole chassis.
  const rate = 2 * Math.PI * frequency;
  const [stiffness, damping] = [rate ** 2 / wheels.length, (2 * dampingRatio * rate) / wheels.length];
  wheels.forEach(([x, y, z], i) => {
    controller.addWheel({ x, y: y + travel, z }, { x: 0, y: -1, z: 0 }, { x: -1, y: 0, z: 0 }, travel, radius);
    controller.setWheelSuspensionStiffness(i, stiffness);
    controller.setWheelSuspensionCompression(i, damping);
    controller.setWheelSuspensionRelaxation(i, damping);
  });
  return {
    update: () => controller.updateVehicle(world.timestep),
    speed: () => controller.currentVehicleSpeed(),
    drive(throttle, steer) {
      for (let side = 0; side < 2; side++) {
        controller.setWheelSteering(side, steer * maxSteer);
        controller.setWheelEngineForce(2 + side, (throttle * mass * acceleration) / 2);
      }
    },
  };
}
