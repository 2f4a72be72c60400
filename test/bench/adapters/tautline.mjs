import { add, scale, writePose } from '../lib/math.mjs';
import { once } from '../lib/once.mjs';
import { ropeParticles } from '../lib/soft.mjs';

// `?build=` names the folder of another build.
const ENTRY = new URL('dist/index.js', new URL(import.meta.url).searchParams.get('build') ?? new URL('../../../', import.meta.url));
const { chain, gridCloth, prepareShape, softCube, softMesh, World } = await import(ENTRY);

export const shippedFiles = [ENTRY];
export const hasCloth = true;
export const hasVoxels = true;
export const hasTowlines = true;

const SHAPES = {
  sphere: ([radius]) => ({ type: 'sphere', radius }),
  box: (halfExtents) => ({ type: 'box', size: halfExtents.map((half) => 2 * half) }),
  capsule: ([radius, halfHeight]) => ({ type: 'capsule', radius, length: 2 * halfHeight }),
  cylinder: ([radius, halfHeight]) => ({ type: 'cylinder', radius, length: 2 * halfHeight }),
  hull: once((vertices) => prepareShape({ type: 'hull', vertices })),
  mesh: ({ vertices, indices }) => prepareShape({ type: 'mesh', vertices, indices }),
  heightfield: ({ side, spacing, heights }) => ({
    type: 'heightfield',
    heights,
    columns: side,
    rows: side,
    size: [(side - 1) * spacing, (side - 1) * spacing],
  }),
};

function addBody(world, { shape, dims, rotation, static: isStatic, kinematic, position, velocity, angularVelocity, mass, friction, restitution }) {
  const motion = isStatic ? { type: 'static' } : kinematic ? { type: 'kinematic' } : { velocity, angularVelocity, mass };
  return world.addBody({ shape: SHAPES[shape](dims), position, quaternion: rotation, friction, restitution, ...motion });
}

function addCloth(world, { spacing, across, down, ...cloth }) {
  const edges = { across: scale(across, spacing * (cloth.columns - 1)), down: scale(down, spacing * (cloth.rows - 1)) };
  gridCloth(world, { ...cloth, ...edges, shear: false });
}

function addSoftCube(world, { position, size, divisions, mass, radius, friction, youngModulus }) {
  softCube(world, { position, size, divisions, mass, radius, friction, compliance: 1 / (youngModulus * size) });
}

function addRope(world, rope) {
  const parts = ropeParticles(rope);
  const { particles } = chain(world, { from: parts[0].position, to: parts.at(-1).position, count: parts.length, radius: rope.radius, friction: 0 });
  particles.forEach((particle, i) => (particle.mass = parts[i].mass));
}

function addTowline(world, { origin, span, segments, mass, radius, friction, from, to }, bodies) {
  const tiedAt = (body, point) => ({ body, anchor: body.worldToLocal(point) });
  const ends = { from: tiedAt(bodies[from], origin), to: tiedAt(bodies[to], add(origin, span)) };
  chain(world, { ...ends, count: segments + 1, mass, radius, friction });
}

function addCape(world, { vertices, triangles, joints, weights, maxDistance, backstop, ...material }) {
  const skin = { joints: joints.flat(), weights: weights.flat(), maxDistance, backstop };
  return softMesh(world, { vertices: vertices.flat(), indices: triangles.flat(), skin, damping: 0, ...material });
}

function addVehicle(world, chassis, { wheels, maxSteer, acceleration, ...wheel }) {
  const listed = wheels.map((position) => ({ ...wheel, position, driven: position[2] < 0 }));
  const car = world.addVehicle(chassis, { wheels: listed, maxSteer, torque: chassis.mass * acceleration * wheel.radius });
  return {
    speed: () => car.speed,
    drive(throttle, steer) {
      car.throttle = throttle;
      car.steer = steer;
    },
  };
}

// Imported only here, so that it is no part of the start-up.
async function addVoxels(world, { size, blocks }) {
  const { Voxels } = await import(new URL('streaming/index.js', ENTRY));
  const shape = new Voxels({ size });
  for (const block of blocks) shape.set(...block, true);
  world.addBody({ type: 'static', shape });
}

export async function create(scene, { threads = 1 } = {}) {
  const pool = threads > 1 ? await (await import(new URL('threads/index.js', ENTRY))).createThreadPool(threads) : undefined;
  const world = new World({ ...(pool && { threads: pool }), gravity: scene.gravity, fixedDt: scene.dt, ground: scene.ground ?? false, sleep: scene.sleep });
  const bodies = scene.bodies.map((body) => addBody(world, body));
  const particles = scene.particles.map((options) => world.addParticle({ ...options, friction: 0 }));
  const addJoint = ({ kind, a, b, anchor, axis, limits }) => world.addJoint(bodies[a], bodies[b], { type: kind, anchor, axis, limits });
  scene.joints.forEach(addJoint);
  for (const { a, b } of scene.links) world.addConstraint(particles[a], particles[b]);
  for (const cloth of scene.cloths) addCloth(world, cloth);
  for (const cube of scene.softCubes) addSoftCube(world, cube);
  for (const rope of scene.ropes) addRope(world, rope);
  for (const line of scene.towlines) addTowline(world, line, bodies);
  const capes = scene.capes.map((cape) => addCape(world, cape));
  if (scene.voxels) await addVoxels(world, scene.voxels);

  // The world lists its bodies as the scene does, until one is replaced.
  let isInOrder = !scene.voxels;

  return {
    world,
    step: () => world.step(scene.dt),
    readPositions(out) {
      if (!isInOrder) return bodies.forEach(({ position }, i) => out.set(position.toArray(), 3 * i));
      world.readBodyPositions(out);
      world.readPositions(out.subarray(3 * bodies.length));
    },
    readRotations: (out) => bodies.forEach(({ quaternion }, i) => out.set(quaternion.toArray(), 4 * i)),
    readVelocities: (out) => [...bodies, ...particles].forEach(({ velocity }, i) => out.set(velocity.toArray(), 3 * i)),
    readAngularVelocities: (out) => bodies.forEach(({ angularVelocity }, i) => out.set(angularVelocity.toArray(), 3 * i)),
    readEachPose(out) {
      for (let i = 0; i < bodies.length; i++) writePose(out, i, bodies[i].position, bodies[i].quaternion);
    },
    teleport: (i, { position, rotation, velocity, angularVelocity }) => Object.assign(bodies[i], { position, quaternion: rotation, velocity, angularVelocity }),
    moveTo: (i, position, rotation) => bodies[i].moveTo(position, rotation),
    poseCape: (i, matrices) => capes[i].pose(matrices),
    onContact: (listener) => world.on('contactBegin', ({ a, b }) => listener(a, b)),
    addJoint,
    addCharacter(position, figure) {
      const character = world.addCharacter({ position, ...figure, group: 1 });
      return { walk: (x, z) => (character.walkVelocity = [x, 0, z]), position: () => character.position.toArray() };
    },
    addVehicle: (i, car) => addVehicle(world, bodies[i], car),
    addCloth: (cloth) => addCloth(world, cloth),
    addSoftCube: (cube) => addSoftCube(world, cube),
    addRope: (rope) => addRope(world, rope),
    castSphere: (radius, origin, direction) => world.shapeCast({ type: 'sphere', radius }, origin, direction),
    overlapSphere: (radius, position) => world.overlap({ type: 'sphere', radius }, position),
    raycast: (origin, direction, maxDistance) => world.raycast(origin, direction, { maxDistance })?.distance ?? Infinity,
    capsuleCaster(dims) {
      const shape = prepareShape(SHAPES.capsule(dims));
      return (origin, direction, maxDistance) => world.shapeCast(shape, origin, direction, { maxDistance })?.distance ?? Infinity;
    },
    memoryBytes: () => world.memoryBytes,
    setVelocity: (i, velocity, angularVelocity) => Object.assign(bodies[i], { velocity, angularVelocity }),
    replace(i, body) {
      world.remove(bodies[i]);
      bodies[i] = addBody(world, body);
      isInOrder = false;
    },
    hash: () => world.hash(),
    snapshot: () => world.snapshot(),
    restore: (snapshot) => world.restore(snapshot),
    dispose: () => world.dispose(),
  };
}
