// Seeded programs of random calls, with values at the limits among them. SEED and RUNS widen them.
import fc from 'fast-check';
import { chain, gridCloth, limits, Quat, quadruped, ragdoll, randomPile, robotArm, softCube, softMesh } from 'tautline';
import { Voxels } from 'tautline/streaming';
import { runs } from './long.js';
import { capeMesh, matrixOf } from './skins.js';

const span = (least, most) => fc.integer({ min: 0, max: 1000 }).map((step) => least + ((most - least) * step) / 1000);
/** Mostly an everyday value, and now and then one at the limits. */
const mostly = (everyday, ...extremes) => fc.oneof({ arbitrary: everyday, weight: 12 }, { arbitrary: fc.constantFrom(...extremes), weight: 1 });
const triple = (part) => fc.tuple(part, part, part);
const some = (fields) => fc.record(fields, { requiredKeys: [] });

const place = mostly(triple(span(-2, 2)), [0, 0, 0], [limits.coordinate, 0, 0], [0, -1e6, 1e-300]);
const push = mostly(triple(span(-20, 20)), [0, 5e5, 0], [1e-300, 0, 0]);
const size = mostly(span(0.05, 1), limits.leastSize, 1e4, limits.coordinate);
const mass = mostly(span(0.1, 50), limits.leastMass, limits.mass);
const compliance = mostly(fc.oneof(fc.constant(0), span(0, 0.01)), 1e-300, 1e12);
const material = {
  friction: mostly(span(0, 1), 1e6),
  restitution: span(0, 1),
  group: fc.nat(2),
  mask: fc.constantFrom(0, 1, 2, -1),
  enabled: mostly(fc.constant(true), false),
};
const particle = {
  velocity: push,
  radius: size,
  mass,
  pinned: fc.boolean(),
  gravityScale: mostly(span(-1, 2), 1000),
  contactEvents: fc.boolean(),
  ...material,
};
const link = {
  restLength: mostly(span(0, 2), 0, 1e9),
  compliance,
  damping: mostly(span(0, 5), 1e12),
  slack: fc.boolean(),
  breakForce: mostly(span(1, 900), 1e-12, Infinity),
  collide: fc.boolean(),
};
const factor = fc.tuple(mostly(span(0.05, 1), 1e-5, 1e4), fc.constantFrom(1, 1, -1)).map(([amount, sign]) => amount * sign);
const scale = fc.oneof(factor, triple(factor));
const octahedron = {
  vertices: [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1],
  indices: [0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5],
};
/** Whole triangles, of which the first has an area at any of those scales. */
const soup = fc.array(triple(triple(span(-1, 1))), { maxLength: 6 }).map((more) => [1, 0, 0, 0, 1, 0, 0, 0, 1, ...more.flat(2)]);
const heights = fc.array(mostly(span(-1, 1), NaN, NaN, 1e4), { minLength: 12, maxLength: 12 });
const shape = fc.oneof(
  fc.record({ type: fc.constant('sphere'), radius: size }),
  fc.record({ type: fc.constant('box'), size: triple(size) }),
  fc.record({ type: fc.constant('capsule'), radius: size, length: size }),
  fc.record({ type: fc.constantFrom('capsule', 'cylinder'), radius: size, length: size, radiusTop: size }),
  fc.record({ type: fc.constantFrom('cylinder', 'cone'), radius: size, length: size }),
  fc.record({ type: fc.constant('ellipsoid'), radii: triple(size) }),
  fc.record({ type: fc.constantFrom('hull', 'mesh'), vertices: soup, scale: factor }),
  scale.map((given) => ({ type: 'mesh', ...octahedron, scale: given })),
  fc.record({ type: fc.constant('heightfield'), heights, columns: fc.constant(4), rows: fc.constant(3), size: fc.tuple(size, size) }),
  fc.constant({ type: 'plane' }),
);
const solid = shape.filter(({ type }) => type !== 'plane' && type !== 'heightfield');
const bodyMaterial = {
  ...material,
  sensor: mostly(fc.constant(false), true),
  rollingResistance: mostly(span(0, 0.5), 1000),
  surfaceVelocity: push,
  oneWay: mostly(fc.constant(undefined), [0, 1, 0], [1e-300, 0, -1e-300]),
};
const fluid = some({ density: mostly(span(1, 2000), 1e-9, 1e18), drag: mostly(span(0, 5), 1e12), velocity: push });
const pose = { position: place, quaternion: fc.tuple(span(-1, 1), span(-1, 1), span(-1, 1), span(0.1, 1)) };
const compound = fc.array(
  fc.record({
    shape: solid,
    position: triple(span(-1, 1)),
    quaternion: pose.quaternion,
    sensor: fc.constantFrom(false, false, true),
    name: fc.constantFrom('a', 'b'),
  }),
  { minLength: 1, maxLength: 3 },
);
const gain = mostly(span(0, 50), 1e-300, 1e15);
const motion = {
  limits: fc.oneof(fc.tuple(span(-2, 0.5), span(0.5, 2)), fc.constantFrom([0, 0], [-Infinity, 0], [1e9, 1e9])),
  stiffness: gain,
  restPosition: mostly(span(-1, 1), 1e9),
  damping: gain,
  friction: gain,
  armature: gain,
  motor: fc.oneof(
    some({ mode: fc.constantFrom('position', 'velocity'), target: mostly(span(-5, 5), 1e5), maxEffort: gain, pid: some({ p: gain, i: gain, d: gain }) }),
    fc.record({ mode: fc.constant('effort'), target: mostly(span(-50, 50), 1e15), maxEffort: gain }),
  ),
};
const axis = fc.oneof(fc.constantFrom('locked', 'free'), some(motion));
const AXES = ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ'];
const ratio = fc.tuple(mostly(span(0.1, 5), 1e-6, 1e6), fc.constantFrom(1, -1)).map(([amount, sign]) => amount * sign);
const joint = { breakForce: link.breakForce, breakTorque: link.breakForce, collide: fc.boolean() };
const rope = { bendCompliance: mostly(span(0, 5), 0, 1e300), solid: fc.boolean() };
const fabric = { bendCompliance: rope.bendCompliance, drag: mostly(span(0, 2), 1e6), tearForce: mostly(span(1, 50), 1e-12), damping: mostly(span(0, 5), 1e12) };
const tyre = {
  width: size,
  steered: fc.boolean(),
  driven: fc.boolean(),
  travel: mostly(span(0, 1), 0, 1e9),
  frequency: mostly(span(0.5, 4), 0.01, 100),
  dampingRatio: mostly(span(0, 1), 100),
  friction: material.friction,
  spin: mostly(span(-30, 30), limits.spin),
};
const wheel = fc.record({ position: place, radius: size, ...tyre }, { requiredKeys: ['position', 'radius'] });
const driving = {
  throttle: span(-1, 1),
  steer: span(-1, 1),
  brake: span(0, 1),
  handbrake: span(0, 1),
  torque: mostly(span(0, 200), 1e24),
  power: mostly(span(0, 1e4), Infinity),
  antiRoll: mostly(span(0, 2), 100),
  tractionControl: fc.boolean(),
};
const settings = {
  wind: push,
  gravity: push,
  fixedDt: mostly(span(0.004, 0.04), 1e-6, 1),
  substeps: fc.constantFrom('auto', 1, 5),
  iterations: fc.constantFrom('auto', 3),
  damping: mostly(span(0, 2), 1e12),
  ground: fc.boolean(),
  sleep: fc.boolean(),
  impactSpeed: span(0, 3),
};

const pick = (list, i) => list[i % list.length];
export const ends = (world) => [...world.particles, ...world.bodies];
const assign = (thing, options) => thing && Object.assign(thing, options);
const attachNear = (world, particle, body) => particle.position.distanceTo(body.position) < 1e8 && world.attach(particle, body);
const retype = (body, type) =>
  body && body.mass >= limits.leastMass && body.mass <= limits.mass && body.shape.type !== 'plane' && !(body.shape.bounds?.max.x > 1) && refit(body, { type });
const index = fc.nat(500);

function join(world, ...parameters) {
  try {
    world.addJoint(...parameters);
  } catch (error) {
    if (!error.message.includes('sequence')) throw error;
  }
}

/** Each is a joint and an axis that a coupling can have as a term. */
const coordinatesOf = ({ joints }) =>
  joints.flatMap((joint) =>
    (({ ball: ['aboutX'], distance: ['x'] })[joint.type] ?? AXES).filter((name) => !joint.axes[name].locked).map((name) => ({ joint, axis: name })),
  );

function couple(world, terms, options) {
  const all = coordinatesOf(world);
  const ratios = new Map(all.length > 0 ? terms.map(([i, amount]) => [pick(all, i), amount]) : []);
  if (ratios.size > 0)
    world.addCoupling(
      Array.from(ratios, ([term, amount]) => ({ ...term, ratio: amount })),
      options,
    );
}

function setAxis(world, i, name, setting) {
  try {
    assign(
      pick(
        world.joints.filter(({ type }) => type === 'generic'),
        i,
      )?.axes,
      { [name]: setting },
    );
  } catch (error) {
    if (!error.message.includes('a coupling has a term')) throw error;
  }
}

function reel(rope, change) {
  try {
    if (rope) rope.length = Math.max(0.01, rope.length + change);
  } catch (error) {
    if (!error.message.includes('broken')) throw error;
  }
}

/** A body may be unable to take a shape or a type, for want of a mass within the limits. */
function refit(body, options) {
  try {
    assign(body, options);
  } catch (error) {
    if (!/needs a mass|the mass that its shapes|for a height field/.test(error.message)) throw error;
  }
}

/** Each is the arguments to draw, and what to do with them. */
const CALLS = {
  step: [[span(0, 0.1)], (world, dt) => world.step(dt)],
  ticks: [[fc.nat(12)], (world, count) => Array.from({ length: count }, () => world.tick())],
  particle: [[place, some(particle)], (world, position, options) => world.addParticle({ position, ...options })],
  body: [[shape, some({ ...pose, ...bodyMaterial })], (world, shape, options) => world.addBody({ type: 'static', shape, ...options })],
  dynamic: [
    [
      solid,
      mass,
      some({
        ...pose,
        ...bodyMaterial,
        velocity: push,
        angularVelocity: triple(span(-30, 30)),
        lockRotation: triple(fc.boolean()),
        lockTranslation: triple(fc.boolean()),
      }),
    ],
    (world, shape, mass, options) => world.addBody({ shape, mass, ...options }),
  ],
  kinematic: [[solid, some({ ...pose, velocity: push })], (world, shape, options) => world.addBody({ type: 'kinematic', shape, ...options })],
  compound: [
    [compound, fc.constantFrom('static', 'kinematic', 'dynamic', 'dynamic'), mass, some({ ...pose, ...bodyMaterial, velocity: push })],
    (world, shapes, type, mass, options) => world.addBody({ shapes, type, mass, ...options }),
  ],
  fluid: [[shape, fluid, some(pose)], (world, shape, fluid, options) => world.addBody({ type: 'static', shape, fluid, ...options })],
  explode: [[place, size, mostly(span(-500, 500), 1e15)], (world, position, radius, impulse) => world.explode({ position, radius, impulse })],
  reshape: [[index, fc.oneof(fc.record({ shape: solid }), fc.record({ shapes: compound }))], (world, i, options) => refit(pick(world.bodies, i), options)],
  reorder: [[index], (world, i) => refit(pick(world.bodies, i), { shapes: pick(world.bodies, i)?.shapes.toReversed() })],
  steer: [
    [index, place, pose.quaternion],
    (world, i, ...target) =>
      pick(
        world.bodies.filter(({ type }) => type === 'kinematic'),
        i,
      )?.moveTo(...target),
  ],
  twist: [[index, push, place], (world, i, force, point) => pick(world.bodies, i)?.[i % 2 ? 'applyForce' : 'applyImpulse'](force, point)],
  link: [
    [index, index, some(link)],
    (world, i, j, options) => {
      const [a, b] = [pick(ends(world), i), pick(ends(world), j)];
      if (b) world.addConstraint(a === b ? null : a, b, options);
    },
  ],
  joint: [
    [
      index,
      index,
      fc.constantFrom('fixed', 'ball', 'hinge', 'hinge', 'slider', 'distance'),
      some({ anchor: place, axis: triple(span(0.1, 1)), ...joint }),
      some(motion),
      span(0, 3),
    ],
    (world, i, j, type, options, moving, swingLimit) => {
      const [a, b] = [pick(world.bodies, i), pick(world.bodies, j)];
      if (b) join(world, a === b ? null : a, b, { type, ...options, ...(type !== 'fixed' && moving), ...(type === 'ball' && i % 2 && { swingLimit }) });
    },
  ],
  generic: [
    [index, index, some(Object.fromEntries(AXES.map((name) => [name, axis]))), some({ anchor: place, axis: triple(span(0.1, 1)), ...joint })],
    (world, i, j, axes, options) => {
      const [a, b] = [pick(world.bodies, i), pick(world.bodies, j)];
      if (b) world.addJoint(a === b ? null : a, b, { type: 'generic', axes, ...options });
    },
  ],
  setAxis: [[index, fc.constantFrom(...AXES), axis], setAxis],
  orient: [
    [index, pose.quaternion, some({ maxEffort: gain, pid: some({ p: gain, i: gain, d: gain }) })],
    (world, i, orientation, motor) =>
      assign(
        pick(
          world.joints.filter(({ type }) => type === 'ball'),
          i,
        ),
        { motor: { ...motor, orientation } },
      ),
  ],
  couple: [[fc.array(fc.tuple(index, ratio), { minLength: 1, maxLength: 4 }), fc.oneof(fc.constant({}), some(motion))], couple],
  setCoupling: [[index, some(motion)], (world, i, options) => assign(pick(world.couplings, i), options)],
  sequel: [
    [index, fc.constantFrom('hinge', 'slider'), some({ anchor: place, axis: triple(span(-1, -0.1)), ...motion })],
    (world, i, type, options) => world.joints.length > 0 && join(world, pick(world.joints, i).a, pick(world.joints, i).b, { type, ...options }),
  ],
  character: [
    [some({ ...pose, radius: mostly(span(0.1, 0.6), 1e-3), mass, stepHeight: span(0, 1), maxSlope: span(0, 1.5), pushForce: gain, walkVelocity: push })],
    (world, options) => world.addCharacter(options),
  ],
  setCharacter: [
    [index, some({ walkVelocity: push, velocity: push, height: span(1.2, 3), up: triple(span(0.1, 1)), ...pose }), span(0, 8)],
    (world, i, options, speed) => assign(pick(world.characters, i), options)?.jump(speed),
  ],
  figure: [
    [index, some(pose)],
    (world, i, options) => pick([ragdoll, quadruped, robotArm], i)(world, { ...options, position: options.position?.map((x) => x % 1e7) }),
  ],
  vehicle: [
    [index, fc.array(wheel, { minLength: 1, maxLength: 5 }), some(driving)],
    (world, i, wheels, options) => {
      const free = world.bodies.filter((body) => body.type === 'dynamic' && !world.vehicles.some(({ chassis }) => chassis === body));
      if (free.length > 0) world.addVehicle(pick(free, i), { wheels, ...options });
    },
  ],
  drive: [
    [index, some(driving), some(tyre)],
    (world, i, options, ofWheel) => world.vehicles.length > 0 && assign(pick(assign(pick(world.vehicles, i), options).wheels, i), ofWheel),
  ],
  setJoint: [
    [index, some({ frameB: some(pose), ...joint }), some(motion)],
    (world, i, options, moving) => assign(pick(world.joints, i), { ...options, ...(!['fixed', 'generic'].includes(pick(world.joints, i)?.type) && moving) }),
  ],
  chain: [
    [
      index,
      span(2, 5),
      some({ count: fc.integer({ min: 2, max: 12 }), slack: fc.boolean(), compliance, breakForce: link.breakForce, selfCollision: fc.boolean(), ...rope }),
    ],
    (world, i, length, options) =>
      chain(world, {
        from: pick(
          world.particles.filter((p) => p.position.length() < 1e8),
          i,
        ) ?? [0, 2, 0],
        length,
        ...options,
      }),
  ],
  cloth: [
    [some({ compliance, shear: fc.boolean(), selfCollision: fc.boolean(), pinned: fc.constantFrom('corners', 'none'), ...fabric })],
    (world, options) => gridCloth(world, { columns: 4, rows: 5, down: [0, -1, 1], ...options }),
  ],
  cube: [
    [some({ ...pose, size, mass: mostly(span(0.1, 50), 1e-6, limits.mass), compliance, velocity: push, selfCollision: fc.boolean() })],
    (world, options) => softCube(world, { ...options, divisions: 2, size: Math.min(options.size ?? 1, 1e4), position: options.position?.map((x) => x % 1e7) }),
  ],
  balloon: [
    [some({ compliance, pressure: mostly(span(0, 2), 1e3), selfCollision: fc.boolean(), ...fabric })],
    (world, options) => softMesh(world, { ...octahedron, ...options }),
  ],
  skinned: [
    [mostly(span(0, 1), Infinity, 1e-300), some({ backstop: span(0, 0.3) }), some({ ...pose, compliance, selfCollision: fc.boolean(), ...fabric })],
    (world, freedom, limit, options) => {
      const { skin, ...mesh } = capeMesh(4, 5, 1);
      const maxDistance = skin.maxDistance.map((share) => share && share * freedom);
      const weights = skin.maxDistance.flatMap((share) => [2, share, 0, 0]);
      const joints = skin.maxDistance.flatMap(() => [0, 2, 1, 0]);
      softMesh(world, { ...mesh, skin: { joints, weights, maxDistance, ...limit }, ...options, position: options.position?.map((x) => x % 1e7) });
    },
  ],
  pose: [
    [index, place, triple(span(-2, 2)), some({ teleport: fc.boolean() })],
    (world, i, shift, angles, options) => {
      const matrices = angles.flatMap((angle) => matrixOf(Quat.fromEuler(angle / 3, angle, 0), shift));
      pick(
        world.surfaces.filter((surface) => surface.skinned),
        i,
      )?.pose(matrices, options);
    },
  ],
  reel: [[index, span(-1, 1), fc.boolean()], (world, i, change, isSlow) => reel(pick(world.ropes, i), isSlow ? change / 20 : change)],
  setRope: [[index, some(rope)], (world, i, options) => assign(pick(world.ropes, i), options)],
  setSurface: [[index, some({ ...fabric, solid: fc.boolean() })], (world, i, options) => assign(pick(world.surfaces, i), options)],
  pile: [[fc.nat(70), span(0, 2)], (world, count, reach) => randomPile(world, { count, min: [0, 0, 0], max: [reach, reach, reach] })],
  setParticle: [[index, some({ position: place, ...particle })], (world, i, options) => assign(pick(world.particles, i), options)],
  setLink: [[index, some(link)], (world, i, options) => assign(pick(world.constraints, i), options)],
  setBody: [[index, some({ ...pose, ...bodyMaterial })], (world, i, options) => assign(pick(world.bodies, i), options)],
  setWorld: [[some(settings)], (world, options) => assign(world, { maxTicks: 8, ...options })],
  force: [[index, push], (world, i, force) => pick(world.particles, i)?.applyForce(force)],
  impulse: [[index, push], (world, i, impulse) => pick(world.particles, i)?.applyImpulse(impulse)],
  moveTo: [
    [index, place],
    (world, i, target) =>
      pick(
        world.particles.filter((p) => p.pinned),
        i,
      )?.moveTo(target),
  ],
  exempt: [[index, fc.boolean()], (world, i, collide) => ends(world).length > 1 && world.setCollision(pick(ends(world), i), pick(ends(world), i + 1), collide)],
  attach: [
    [index, index],
    (world, i, j) => world.particles.length * world.bodies.length > 0 && attachNear(world, pick(world.particles, i), pick(world.bodies, j)),
  ],
  grab: [[place, place], (world, from, target) => world.grab([from[0], 9, from[2]], [0, -1, 0], { radius: 0.5 })?.moveTo(target)],
  retype: [[index, fc.constantFrom('static', 'kinematic', 'dynamic')], (world, i, type) => retype(pick(world.bodies, i), type)],
  remove: [
    [fc.constantFrom('particles', 'constraints', 'bodies', 'joints', 'couplings', 'surfaces', 'ropes', 'characters', 'vehicles', 'assemblies'), index],
    (world, kind, i) => world[kind].length > 0 && world.remove(pick(world[kind], i)),
  ],
};

const bounds = { min: [-1, -1, -1], max: [1, 1, 1] };
const CUSTOM_SHAPES = [
  () => ({ type: 'custom', name: 'ring', bounds, distance: (x, y, z) => Math.hypot(Math.hypot(x, z) - 0.7, y) - 0.3 }),
  () => ({ type: 'custom', bounds, distance: (x, y, z) => y - 0.5 * Math.sin(3 * x) * Math.cos(2 * z) }),
  () => new Voxels({ size: 0.5, bounds, solid: (i, j, k) => (i + j + k) % 3 === 0 }),
];
export const asBalls = (pair) =>
  pair.addContact(0, 0, 0, pair.position.x, pair.position.y + 1e-9, pair.position.z, Math.hypot(...Object.values(pair.position)) - 1);
const collided = fc.constantFrom('sphere', 'box', 'ring');
const block = triple(fc.integer({ min: -2, max: 1 }));

const CUSTOM_CALLS = {
  custom: [
    [index, fc.constantFrom('static', 'kinematic', 'dynamic'), some({ ...pose, ...bodyMaterial, velocity: push })],
    (world, i, type, options) => world.addBody({ type, shape: pick(CUSTOM_SHAPES, i)(), mass: 3, ...options }),
  ],
  terrain: [[some(pose)], (world, options) => world.addBody({ type: 'static', shape: new Voxels({ solid: (i, j, k) => j < ((i + k) & 1) - 1 }), ...options })],
  dig: [[block, fc.boolean()], (world, at, isSolid) => world.bodies.forEach(({ shape }) => shape.set?.(...at, isSolid))],
  collider: [[collided, collided, fc.boolean()], (world, a, b, isOn) => world.setCollider(a, b, isOn ? asBalls : null)],
};

const callOf = (calls) => fc.oneof(...Object.entries(calls).map(([name, [parameters]]) => fc.tuple(fc.constant(name), ...parameters)));
const programOf = (call) => fc.array(call, { minLength: 30, maxLength: 60 });
/** A shape at the limits would span more blocks than voxels allow, and in a tick of a second each can reach thousands. */
export const isEveryday = (value) => (typeof value === 'object' ? value.fixedDt !== 1 && Object.values(value).every(isEveryday) : !(Math.abs(value) > 1000));
/** A call of any kind, with values that voxels can bear. */
export const EVERYDAY_CALL = fc.oneof({ arbitrary: callOf(CALLS), weight: 4 }, { arbitrary: callOf(CUSTOM_CALLS), weight: 1 }).filter(isEveryday);
const SEEDED = { endOnFailure: !process.env.SHRINK, seed: Number(process.env.SEED ?? 1), numRuns: runs(20, 150) };
export const PROGRAMS = [
  ['with the built-in shapes', programOf(callOf(CALLS)), SEEDED],
  ['with custom shapes too', programOf(EVERYDAY_CALL), { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 4) }],
];

const among = (names) => fc.oneof(...names.split(' ').map((name) => callOf({ [name]: CALLS[name] })));
/** Couplings need joints, which need bodies, so a program of any calls seldom has one. */
export const MACHINE_PROGRAM = fc
  .tuple(
    fc.array(among('dynamic dynamic dynamic kinematic'), { minLength: 3, maxLength: 6 }),
    fc.array(among('joint generic sequel'), { minLength: 4, maxLength: 8 }),
    programOf(among('couple couple ticks ticks orient setAxis setCoupling setJoint setBody generic sequel link retype steer twist remove')),
  )
  .map((parts) => parts.flat());

export function perform(world, calls, check) {
  for (const [name, ...parameters] of calls) {
    (CALLS[name] ?? CUSTOM_CALLS[name])[1](world, ...parameters);
    check?.();
  }
}

/** The calls, and then a tick. */
export function play(world, calls, check) {
  perform(world, calls, check);
  world.tick();
  check?.();
  return world;
}
