import { asBodies } from '../lib/as-bodies.mjs';
import { isNode, load, peerFile, readBytes } from '../lib/load.mjs';
import { add, axisAngle, compose, conjugate, largest, length, localPoint, normalize, scale, turnFromX } from '../lib/math.mjs';
import { once } from '../lib/once.mjs';
import { transposedHeights } from '../lib/scene.mjs';
import { refuseSoftParts } from '../lib/unsupported.mjs';

const BUILD = 'physx-js-webidl/physx-js-webidl';
const WASM = peerFile(`${BUILD}.wasm`);

/** The package is built for pages only. It looks at its host before its first `await`, and given its binary it needs nothing of a page. */
function startAsInPage(start) {
  const { process } = globalThis;
  Object.assign(globalThis, { process: undefined, window: globalThis });
  try {
    return start();
  } finally {
    globalThis.process = process;
    delete globalThis.window;
  }
}

const [{ default: factory }, wasmBinary] = [await load(`${BUILD}.mjs`), await readBytes(WASM)];
const px = await (isNode ? startAsInPage(() => factory({ wasmBinary })) : factory({ wasmBinary }));
const tolerances = new px.PxTolerancesScale();
const physics = px.CreatePhysics(
  px.PHYSICS_VERSION,
  px.CreateFoundation(px.PHYSICS_VERSION, new px.PxDefaultAllocator(), new px.PxDefaultErrorCallback()),
  tolerances,
);

export const shippedFiles = [peerFile(`${BUILD}.mjs`), WASM];
export const hasTowlines = true;

const { PxPairFlagEnum: PairFlag, PxRigidBodyFlagEnum: BodyFlag, PxRigidDynamicLockFlagEnum: Lock } = px;
// PxRigidBodyFlag::eENABLE_GYROSCOPIC_FORCES, for which the binding has no name.
const GYROSCOPIC = 1 << 10;
// Of PxHitCallback::maxNbTouches, which the binding does not let one set.
const MOST_TOUCHES_WORD = { ray: 16, sweep: 14 };
// A PxTransform is a quaternion and then a position.
const POSITION_WORD = 4;
const [RIGID_GROUP, CLOTH_GROUP] = [1, 2];
const ORIGIN = [0, 0, 0];
const UNTURNED = [0, 0, 0, 1];
// Capsules and cylinders lie along x, and planes face along it.
const X_TO_Y = turnFromX([0, 1, 0]);

// Going through the heap saves one call into WebAssembly per component.
const wordOf = (object) => px.getPointer(object) >> 2;
const [linear, angular, pose, otherPose] = [new px.PxVec3(), new px.PxVec3(), new px.PxTransform(), new px.PxTransform()];
let heap = new Float32Array();
// A view is emptied when the memory grows.
const floats = () => (heap.length ? heap : (heap = new Float32Array(px.HEAPU8.buffer)));

function write(object, numbers, first = 0) {
  floats().set(numbers, wordOf(object) + first);
  return object;
}

function copy(out, first, width, word) {
  const numbers = floats();
  for (let k = 0; k < width; k++) out[first + k] = numbers[word + k];
}

const poseOf = (position, rotation, into = pose) => write(write(into, rotation), position, POSITION_WORD);

const cooking = new px.PxCookingParams(tolerances);

/** Copies a typed array into PhysX's memory, for a description's field. Returns its address, which is to be freed. */
function fill(field, array, stride) {
  const address = px._webidl_malloc(array.byteLength);
  px.HEAPU8.set(new Uint8Array(array.buffer), address);
  Object.assign(field, { data: address, stride, count: array.byteLength / stride });
  return address;
}

const cookHull = once((points) => {
  const description = new px.PxConvexMeshDesc();
  description.flags.raise(px.PxConvexFlagEnum.eCOMPUTE_CONVEX);
  const address = fill(description.points, Float32Array.from(points.flat()), 12);
  const cooked = px.CreateConvexMesh(cooking, description);
  px._webidl_free(address);
  return cooked;
});

function meshGeometry({ vertices, indices }) {
  const description = new px.PxTriangleMeshDesc();
  const addresses = [fill(description.points, vertices, 12), fill(description.triangles, indices, 12)];
  const cooked = px.CreateTriangleMesh(cooking, description);
  for (const address of addresses) px._webidl_free(address);
  return new px.PxTriangleMeshGeometry(cooked);
}

// A sample is a height of 16 bits and two materials, and a row runs along z.
function fieldGeometry(field) {
  const heights = transposedHeights(field);
  const unit = largest(heights.map(Math.abs)) / 32767;
  const samples = Int16Array.from({ length: 2 * heights.length }, (_, i) => (i % 2 ? 0 : Math.round(heights[i / 2] / unit)));
  const description = Object.assign(new px.PxHeightFieldDesc(), { nbRows: field.side, nbColumns: field.side });
  const address = fill(description.samples, samples, 4);
  const cooked = px.CreateHeightField(description);
  px._webidl_free(address);
  return new px.PxHeightFieldGeometry(cooked, new px.PxMeshGeometryFlags(0), unit, field.spacing, field.spacing);
}

const GEOMETRIES = {
  plane: () => new px.PxPlaneGeometry(),
  sphere: ([radius]) => new px.PxSphereGeometry(radius),
  box: (halfExtents) => new px.PxBoxGeometry(...halfExtents),
  capsule: ([radius, halfHeight]) => new px.PxCapsuleGeometry(radius, halfHeight),
  cylinder: ([radius, halfHeight]) => px.PxConvexCoreGeometryFactory.prototype.createFromCylinder(new px.PxConvexCoreCylinder(2 * halfHeight, radius), 0),
  hull: (points) => new px.PxConvexMeshGeometry(cookHull(points)),
  mesh: meshGeometry,
  heightfield: fieldGeometry,
};

const materials = new Map();

function materialOf({ friction, restitution }) {
  const key = `${friction},${restitution}`;
  if (!materials.has(key)) {
    materials.set(key, physics.createMaterial(friction, friction, restitution));
    // The default average would give frictionless particles grip on the ground.
    materials.get(key).setFrictionCombineMode(px.PxCombineModeEnum.eMIN);
  }
  return materials.get(key);
}

// The binding's filter takes a group, a mask, and flags for the shape's pairs.
function setFilter(shape, { inCloth, bullet }, pairFlags = 0) {
  const [group, mask] = inCloth ? [CLOTH_GROUP, RIGID_GROUP] : [RIGID_GROUP, RIGID_GROUP | CLOTH_GROUP];
  const filter = new px.PxFilterData(group, mask, pairFlags | (bullet ? PairFlag.eDETECT_CCD_CONTACT : 0), 0);
  shape.setSimulationFilterData(filter);
  px.destroy(filter);
}

function setMotion(actor, velocity, angularVelocity) {
  actor.setLinearVelocity(write(linear, velocity));
  actor.setAngularVelocity(write(angular, angularVelocity));
}

function makeDynamic(actor, body, sleep) {
  px.PxRigidBodyExt.prototype.setMassAndUpdateInertia(actor, body.mass);
  actor.setAngularDamping(0);
  setMotion(actor, body.velocity, body.angularVelocity);
  if (!sleep) actor.setSleepThreshold(0);
  if (body.bullet) actor.setRigidBodyFlag(BodyFlag.eENABLE_CCD, true);
  if (body.gyroscopic) actor.setRigidBodyFlag(GYROSCOPIC, true);
  if (body.lockRotation) for (const axis of [Lock.eLOCK_ANGULAR_X, Lock.eLOCK_ANGULAR_Y, Lock.eLOCK_ANGULAR_Z]) actor.setRigidDynamicLockFlag(axis, true);
}

function addBody(world, body, sleep) {
  const start = poseOf(body.position, body.rotation);
  const actor = body.static ? physics.createRigidStatic(start) : physics.createRigidDynamic(start);
  const geometry = GEOMETRIES[body.shape](body.dims);
  const shape = px.PxRigidActorExt.prototype.createExclusiveShape(actor, geometry, materialOf(body));
  px.destroy(geometry);
  if (body.shape === 'capsule' || body.shape === 'cylinder') shape.setLocalPose(poseOf(ORIGIN, X_TO_Y));
  if (body.shape === 'heightfield') shape.setLocalPose(poseOf(scale([-1, 0, -1], ((body.dims.side - 1) * body.dims.spacing) / 2), UNTURNED));
  setFilter(shape, body);
  if (body.kinematic) actor.setRigidBodyFlag(BodyFlag.eKINEMATIC, true);
  else if (!body.static) makeDynamic(actor, body, sleep);
  world.addActor(actor);
  return actor;
}

function addJoint({ kind, a, b, anchor, axis = [1, 0, 0], limits }, bodies, actors) {
  const frameOf = (body, into) => poseOf(localPoint(body, anchor), compose(conjugate(body.rotation), turnFromX(axis)), into);
  const ends = [actors[a], frameOf(bodies[a], pose), actors[b], frameOf(bodies[b], otherPose)];
  const joint = kind === 'hinge' ? px.RevoluteJointCreate(physics, ...ends) : px.SphericalJointCreate(physics, ...ends);
  if (!limits) return;
  joint.setLimit(new px.PxJointAngularLimitPair(...limits));
  joint.setRevoluteJointFlag(px.PxRevoluteJointFlagEnum.eLIMIT_ENABLED, true);
}

function addRod({ a, b, length, slack }, actors) {
  const centre = poseOf(ORIGIN, UNTURNED);
  const joint = px.DistanceJointCreate(physics, actors[a], centre, actors[b], centre);
  joint.setMaxDistance(length);
  joint.setMinDistance(length);
  joint.setDistanceJointFlag(px.PxDistanceJointFlagEnum.eMIN_DISTANCE_ENABLED, !slack);
  // The default leaves 25 mm of play, and the scenes ask for links that do not stretch.
  joint.setTolerance(0);
}

function createWorld({ gravity, bodies }, solver) {
  const description = new px.PxSceneDesc(tolerances);
  description.gravity = write(linear, gravity);
  description.cpuDispatcher = px.DefaultCpuDispatcherCreate(0);
  description.filterShader = px.DefaultFilterShader();
  if (solver) description.solverType = px.PxSolverTypeEnum[solver];
  if (bodies.some(({ bullet }) => bullet)) description.flags.raise(px.PxSceneFlagEnum.eENABLE_CCD);
  return physics.createScene(description);
}

// With no room for touches PhysX seeks only the nearest hit, as the others do. Otherwise it would list every one.
function withoutTouches(hits, word) {
  px.HEAPU32[wordOf(hits) + word] = 0;
  if (hits.getMaxNbTouches() !== 0) throw new Error('The layout of PxHitCallback has changed');
  return hits;
}

function createCapsuleCast(world, dims) {
  const [geometry, hits] = [GEOMETRIES.capsule(dims), withoutTouches(new px.PxSweepBuffer10(), MOST_TOUCHES_WORD.sweep)];
  const nearest = hits.block;
  return (origin, direction, max) => (world.sweep(geometry, poseOf(origin, X_TO_Y), write(linear, direction), max, hits) ? nearest.distance : Infinity);
}

function createRaycast(world) {
  const hits = withoutTouches(new px.PxRaycastBuffer10(), MOST_TOUCHES_WORD.ray);
  const nearest = hits.block;
  return (origin, direction, max) => (world.raycast(write(linear, origin), write(angular, direction), max, hits) ? nearest.distance : Infinity);
}

/** A kinematic body takes no velocity, only the pose to reach in the next step. */
function advance(actor, motion, dt) {
  const angle = length(motion.angularVelocity) * dt;
  motion.position = add(motion.position, scale(motion.velocity, dt));
  if (angle) motion.rotation = compose(axisAngle(normalize(motion.angularVelocity), angle), motion.rotation);
  actor.setKinematicTarget(poseOf(motion.position, motion.rotation));
}

export function create(scene, { solver } = {}) {
  refuseSoftParts(scene);
  const world = createWorld(scene, solver);
  if (scene.ground) addBody(world, { shape: 'plane', static: true, position: ORIGIN, rotation: X_TO_Y, ...scene.ground });
  const { bodies, rods, joints } = asBodies(scene, { includeCloth: true, includeTowlines: true });
  const actors = bodies.map((body) => addBody(world, body, scene.sleep));
  for (const joint of joints) addJoint(joint, bodies, actors);
  for (const rod of rods) addRod(rod, actors);

  const motions = new Map(bodies.flatMap((body, i) => (body.kinematic ? [[i, { ...body }]] : [])));
  const readAll = (out, width, find) => actors.forEach((actor, i) => copy(out, width * i, width, find(actor)));
  // A static actor has no velocity to ask for.
  const readMotion = (out, get) => actors.forEach((actor, i) => bodies[i].static || copy(out, 3 * i, 3, wordOf(get(actor))));

  return {
    step() {
      for (const [i, motion] of motions) advance(actors[i], motion, scene.dt);
      world.simulate(scene.dt);
      world.fetchResults(true);
    },
    readPositions: (out) => readAll(out, 3, (actor) => wordOf(actor.getGlobalPose()) + POSITION_WORD),
    readRotations: (out) => readAll(out, 4, (actor) => wordOf(actor.getGlobalPose())),
    readVelocities: (out) => readMotion(out, (actor) => actor.getLinearVelocity()),
    readAngularVelocities: (out) => readMotion(out, (actor) => actor.getAngularVelocity()),
    readEachPose(out) {
      for (let i = 0; i < actors.length; i++) {
        const word = wordOf(actors[i].getGlobalPose());
        copy(out, 7 * i, 3, word + POSITION_WORD);
        copy(out, 7 * i + 3, 4, word);
      }
    },
    raycast: createRaycast(world),
    capsuleCaster: (dims) => createCapsuleCast(world, dims),
    setVelocity: (i, velocity, angularVelocity) => Object.assign(motions.get(i), { velocity, angularVelocity }),
    teleport(i, { position, rotation, velocity, angularVelocity }) {
      actors[i].setGlobalPose(poseOf(position, rotation));
      setMotion(actors[i], velocity, angularVelocity);
    },
    onContact(listener) {
      const callback = new px.PxSimulationEventCallbackImpl();
      callback.onContact = (address) => {
        const header = px.wrapPointer(address, px.PxContactPairHeader);
        listener(header.get_actors(0), header.get_actors(1));
      };
      world.setSimulationEventCallback(callback);
      actors.forEach((actor, i) => setFilter(px.SupportFunctions.prototype.PxActor_getShape(actor, 0), bodies[i], PairFlag.eNOTIFY_TOUCH_FOUND));
    },
    addJoint: (joint) => addJoint(joint, bodies, actors),
    replace(i, body) {
      actors[i].release();
      actors[i] = addBody(world, body, scene.sleep);
    },
    dispose: () => world.release(),
  };
}
