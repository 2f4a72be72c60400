// A small world in which every option differs from its default, and all that a user can read of any world.
import {
  chain,
  gridCloth,
  heavySpheres,
  Quat,
  quadruped,
  ragdoll,
  randomPile,
  robotArm,
  skeletonRagdoll,
  softCube,
  softMesh,
  softSolid,
  Vec3,
  Wheel,
  World,
} from 'tautline';

const MATERIAL = {
  friction: 0.7,
  restitution: 0.2,
  frictionMix: 'min',
  restitutionMix: 'average',
  layer: 3,
  mask: 7,
  group: -2,
  color: 0x00ff08,
  gravityScale: 0.5,
  velocity: [0.1, 0.2, 0.3],
};
const FABRIC = { bendCompliance: 3, drag: 0.8, tearForce: 5000, damping: 0.4 };
const TURN = Quat.fromEuler(0.1, 0.2, 0.3);
const TETRAHEDRON = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };

function addBodies(world) {
  const box = (name, position, options) => world.addBody({ name, shape: { type: 'box', size: [1, 0.5, 0.25] }, position, ...options });
  box('crate', [0, 3, 0], { ...MATERIAL, quaternion: TURN, angularVelocity: [1, 0, 2], density: 300, damping: 0.1, angularDamping: 0.2 });
  box('weighted', [3, 3, 0], {
    mass: 4,
    centerOfMass: [0.1, 0, 0],
    inertia: [1, 2, 2.5],
    inertiaProducts: [0.1, -0.2, 0.3],
    lockTranslation: [false, false, true],
    lockRotation: true,
  });
  box('lift', [6, 1, 0], { type: 'kinematic', velocity: [0, 0.1, 0], lockRotation: [true, false, false] });
  box('gate', [9, 1, 0], { type: 'static', sensor: true, enabled: false });
  box('belt', [15, 1, 0], { type: 'static', rollingResistance: 0.1, surfaceVelocity: [1, 0, 0.5], oneWay: [0, 2, 0] });
  box('pond', [18, 1, 0], { type: 'static', fluid: { density: 900, drag: 3, velocity: [0, 0, 0.2] } });
  world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, -5, 0] });
  const shapes = [
    {
      shape: { type: 'sphere', radius: 0.3 },
      position: [0.5, 0, 0],
      density: 2000,
      friction: 0.1,
      restitution: 0.3,
      frictionMix: 'max',
      restitutionMix: 'min',
      rollingResistance: 0.05,
      surfaceVelocity: [0, 0.1, 0],
      oneWay: [1, 0, 0],
      layer: 2,
      mask: 1,
    },
    { shape: { type: 'capsule', radius: 0.1, length: 0.8 }, quaternion: TURN, slick: true },
  ];
  world.addBody({ name: 'hammer', shapes, position: [12, 3, 0], mass: 6 });
  return box;
}

function addJoints(world, box) {
  const [door, drawer, lamp, sign] = ['door', 'drawer', 'lamp', 'sign'].map((name, i) => box(name, [3 * i, 4, -4]));
  const spring = { limits: [-1, 2], stiffness: 5, restPosition: 0.3, damping: 0.6, friction: 0.1, armature: 0.2 };
  const motor = { mode: 'position', target: 1, maxEffort: 200, pid: { p: 40, i: 5, d: 2 } };
  world.addJoint(null, door, { name: 'hinge', type: 'hinge', axis: [0, 1, 0], ...spring, motor, breakForce: 1e7, breakTorque: 2e7, userData: [1] });
  world.addJoint(null, drawer, { type: 'slider', limits: [-Infinity, 1], motor: { mode: 'effort', target: 3 } });
  world.addJoint(null, drawer, { name: 'wheel', type: 'hinge', axis: [0, 0, 1], motor: { mode: 'velocity', target: 30 } });
  world.addJoint(null, lamp, { type: 'ball', anchor: [6, 5, -4], swingLimit: 0.5, limits: [-0.2, 0.2] });
  world.addJoint(lamp, sign, { type: 'fixed', collide: true });
  const [head, strut] = ['head', 'strut'].map((name, i) => box(name, [12 + 3 * i, 4, -4]));
  world.addJoint(null, head, { type: 'ball', anchor: [12, 3.5, -4], motor: { ...motor, target: 0, orientation: TURN } });
  const axes = { y: { ...spring, motor }, z: 'free', aboutZ: { motor: { mode: 'velocity', target: 20 } } };
  const generic = world.addJoint(null, strut, { name: 'generic', type: 'generic', axes });
  const [hinge, wheel] = ['hinge', 'wheel'].map((name) => world.find(name));
  world.addCoupling([{ joint: hinge }, { joint: generic, axis: 'z', ratio: -3 }], { name: 'rack', userData: [2] });
  world.addCoupling(
    [
      { joint: wheel, ratio: 0.01 },
      { joint: generic, axis: 'y' },
    ],
    { ...spring, motor },
  );
}

function addVehicle(world) {
  const chassis = world.addBody({ shape: { type: 'box', size: [2, 0.4, 1] }, position: [20, -0.3, -20], mass: 100, velocity: [1, 0, 0] });
  const tuned = { width: 0.1, travel: 0.25, frequency: 2, dampingRatio: 0.7, friction: 1.2, rollingResistance: 0.02 };
  const wheels = [
    { position: [0.8, -0.45, 0], radius: 0.3, steered: true, handbrake: true, ...tuned },
    ...[-0.5, 0.5].map((z) => ({ position: [-0.8, -0.45, z], radius: 0.3, driven: true })),
  ];
  const engine = {
    torque: 90,
    power: 2000,
    topSpeed: 9,
    brakeTorque: 50,
    maxSteer: 0.4,
    antiRoll: 0.3,
    tractionControl: false,
    stabilityControl: false,
    rollControl: false,
  };
  const controls = { throttle: 0.8, steer: -0.3, brake: 0.1, handbrake: 0.05 };
  world.addVehicle(chassis, { name: 'trike', wheels, forward: [1, 0, 0], up: [0.01, 1, 0], ...engine, ...controls, userData: { lap: 2 } });
}

function addParticles(world) {
  const hook = world.addParticle({ name: 'крюк 🪝', position: [0, 6, 4], pinned: true, enabled: false });
  const bob = world.addParticle({ name: '1e3', position: [1, 6, 4], ...MATERIAL, radius: 0.2, mass: 3, contactEvents: true });
  bob.userData = { text: 'a: b # c', list: [1, null, true, -Infinity], at: new Vec3(1, 2, 3), turn: TURN, friend: hook, odd: { $ref: 'mine' } };
  world.addConstraint(hook, bob, { name: 'string', restLength: 1.2, compliance: 0.01, damping: 0.5, slack: true, breakForce: 900, collide: false });
  world.addConstraint(null, world.find('crate'), { anchorA: [0, 6, 0], anchorB: [0.5, 0, 0] });
  world.attach(world.addParticle({ position: [12, 3.6, 0] }), world.find('hammer'));
  world.setCollision(bob, world.find('hammer'), false);
}

function addBuilt(world) {
  chain(world, { name: 'rope', from: [0, 5, 8], to: [2, 5, 8], count: 5, bendCompliance: 2, solid: true, selfCollision: true });
  gridCloth(world, { name: 'cloth', origin: [4, 5, 8], columns: 3, rows: 4, ...FABRIC });
  softCube(world, { name: 'cube', position: [10, 2, 8], divisions: 1, compliance: 1e-3, damping: 2 });
  softMesh(world, { name: 'balloon', ...TETRAHEDRON, position: [14, 2, 8], pressure: 1.2, ...FABRIC }).surfaces[0].solid = false;
  const skin = {
    joints: [0, 1, 2, 3].flatMap(() => [1, 0, 0, 0]),
    weights: [0, 1, 2, 3].flatMap((i) => [2, i, 0, 0]),
    maxDistance: [0, 0, 0.5, 0.6],
    backstop: 0.2,
  };
  const cape = softMesh(world, { name: 'cape', vertices: [0, 1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0], indices: [0, 2, 1, 1, 2, 3], skin, ...FABRIC });
  cape.pose([0, 0.1].flatMap((lift) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 24, 2 + lift, 8, 1]));
  world.addBody({ type: 'kinematic', shape: { type: 'sphere', radius: 0.9 }, position: [24.5, 1.8, 7.1], velocity: [0, 0, 0.3] });
  softSolid(world, {
    name: 'model',
    ...TETRAHEDRON,
    normals: TETRAHEDRON.vertices,
    uvs: [0, 0, 1, 0, 0, 1, 1, 1],
    position: [18, 2, 8],
    cellSize: 1,
    youngModulus: 1e5,
  });
  world.addAssembly({ name: 'yard', kind: 'mine', selfCollision: false }, (yard) => {
    yard.label('heap', randomPile(world, { count: 2, min: [0, 1, 14], max: [2, 2, 16] }));
    heavySpheres(world, { positions: [[6, 2, 14]] });
    return { score: 3 };
  });
  ragdoll(world, { name: 'doll', position: [0, 1, -10] });
  skeletonRagdoll(world, { name: 'worm', bones: [0, 1, 2].map((i) => ({ name: `bone${i}`, parent: i - 1, position: [i - 4, 1, -10] })) });
  quadruped(world, { name: 'dog', position: [4, 1, -10], length: 0.8 });
  robotArm(world, { name: 'arm', position: [8, 1, -10], length: 1.3 });
  const figure = { radius: 0.4, height: 2, mass: 80, stepHeight: 0.2, maxSlope: 0.7, pushForce: 400, up: [0, 1, 0], layer: 3, mask: 7, group: 9 };
  world.addCharacter({ name: 'hero', position: [14, -1, -10], walkVelocity: [1, 0, 0.5], ...figure });
}

/** `options` go to the world, over those below. */
export function everything(options) {
  const world = new World({
    gravity: [0.1, -9, 0],
    fixedDt: 0.01,
    maxTicks: 5,
    substeps: 6,
    iterations: 2,
    damping: 0.05,
    ground: {
      height: -1,
      friction: 0.9,
      restitution: 0.1,
      frictionMix: 'geometric',
      restitutionMix: 'multiply',
      rollingResistance: 0.02,
      surfaceVelocity: [0.1, 0, 0],
    },
    sleep: false,
    wind: [1, 0, 2],
    frictionMix: 'max',
    contactTime: 0.03,
    impactSpeed: 2,
    ...options,
  });
  addJoints(world, addBodies(world));
  addParticles(world);
  addVehicle(world);
  addBuilt(world);
  for (let tick = 0; tick < 30; tick++) world.tick();
  return world;
}

/** These tell of the last tick or of the machine, and a scene has neither. */
const PASSING = new Set(
  'time tickCount alpha memoryBytes stats sleeping previousPosition renderPosition renderQuaternion contacts contactForce contactTorque tension force torque effort'.split(
    ' ',
  ),
);

const WHEEL_PASSING = new Set(['ground', 'load', 'slip', 'compression']);

/** A chain has no length once its rope is removed. */
function get(owner, key) {
  try {
    return owner[key];
  } catch (error) {
    if (!error.message.includes('was removed')) throw error;
  }
}

/** Every property of a world and of all in it, found by reflection, so that a new one cannot be forgotten. */
export function readAll(world) {
  const read = (value, isOwned) => {
    if (typeof value === 'function') return 'a function';
    if (typeof value !== 'object' || value === null) return value;
    if (value.removed !== undefined && !isOwned) return `${value[Symbol.toStringTag]} ${value.removed ? 'removed' : value.index}`;
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value, (item) => read(item, isOwned));
    const keys = [];
    for (let owner = value; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) keys.push(...Object.getOwnPropertyNames(owner));
    return Object.fromEntries(
      keys
        .filter((key) => !PASSING.has(key) && !(value instanceof Wheel && WHEEL_PASSING.has(key)))
        .map((key) => [key, read(get(value, key), value === world)]),
    );
  };
  return read(world);
}

/** The paths at which two such readings differ by more than single precision would explain. */
export function differences(a, b, path = '') {
  if (typeof a === 'number' && typeof b === 'number')
    return Object.is(a, b) || Math.abs(a - b) <= 1e-5 * Math.max(1, Math.abs(a)) ? [] : [`${path}: ${a}, ${b}`];
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b ? [] : [`${path}: ${a}, ${b}`];
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].flatMap((key) => differences(a[key], b[key], `${path}.${key}`));
}
