const WHEEL_RADIUS = 0.35;
/** Metres per second. */
const SPEED = 1.6;
/** Newton-metres at each wheel for a kilogram of load: enough to climb off the bridge, and too little to rear up. */
const EFFORT = 0.8;
/** Of each wheel's spring, for a kilogram of load: N/m and N·s/m. It sinks by 12 cm under any load, and smooths the jolt of each plank. */
const [STIFFNESS, DAMPING] = [20, 2.5];

/** A load on four driven wheels, which stands on `start` and drives to and fro between its x and the opposite. Returns the load. */
export function addTruck(world, start) {
  const load = world.addBody({
    name: 'truck',
    shapes: [
      { shape: { type: 'box', size: [2.3, 0.3, 0.8] } },
      { shape: { type: 'box', size: [1.4, 0.6, 1.4] }, position: [-0.45, 0.65, 0], density: 200 },
      { shape: { type: 'box', size: [0.75, 0.85, 1.1] }, position: [0.75, 0.575, 0], density: 200 },
    ],
    position: start.add([0, WHEEL_RADIUS + 0.2, 0]),
    // Nothing steers it, so it would wander off the planks in time.
    lockTranslation: [false, false, true],
    lockRotation: [true, true, false],
    color: 0xff6b6b,
  });
  const wheels = [-0.8, 0.8].flatMap((x) => [-0.65, 0.65].map((z) => addWheel(world, load, start.add([x, WHEEL_RADIUS, z]))));

  let heading = 1;
  world.on('beforeTick', () => {
    if (heading * load.position.x > Math.abs(start.x)) heading = -heading;
    // Once it has fallen, it brakes.
    const target = load.position.y > start.y / 2 ? (heading * SPEED) / WHEEL_RADIUS : 0;
    for (const { spring, axle } of wheels) {
      Object.assign(spring, { stiffness: STIFFNESS * load.mass, damping: DAMPING * load.mass });
      Object.assign(axle.motor, { target, maxEffort: EFFORT * load.mass });
    }
  });
  return load;
}

/** Two joints between the same bodies act in sequence: the axle rides on the spring. */
function addWheel(world, load, position) {
  const wheel = world.addBody({ shape: { type: 'sphere', radius: WHEEL_RADIUS }, position, mass: 25, friction: 1, color: 0x4a5268 });
  return {
    spring: world.addJoint(load, wheel, { type: 'slider', axis: [0, 1, 0], limits: [-0.15, 0.2], restPosition: -0.12 }),
    axle: world.addJoint(load, wheel, { type: 'hinge', axis: [0, 0, -1], motor: { mode: 'velocity' } }),
  };
}
