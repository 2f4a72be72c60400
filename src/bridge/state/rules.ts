// What each field of a lasting record is to the world's state. It decides what the hash takes in, and what is believed of stored bytes.
// Bytes are opened beside a twin: a world that was built from their description, and whose every value has been checked.
import { MOST_CONTACT_POINTS, MOST_COORDINATE, MOST_SPIN } from '../../kernel/state/limits';
import { LinkFlag, NodeFlag } from '../generated/layout';
import type { FieldOf, RecordName } from './rows';
import type { Pool } from './tables';

export type Rule = { readonly isHashed: boolean } & (
  | { kind: 'described' | 'temporary' | 'checked' | 'force' }
  | { kind: 'unit'; lanes: number }
  | { kind: 'rounded'; tolerance: number }
  | { kind: 'range'; least: number; most: number }
  | { kind: 'bits'; mask: number }
  | { kind: 'id'; pool: Pool }
);

export type Rules<R extends RecordName> = { readonly record: R; readonly fields: Readonly<Record<FieldOf<R>, Rule>> };

/** Metres. It is far more than any distance, as a solver that is given absurd loads may store. Its square still fits in single precision. */
export const MOST_LENGTH = 1e16;

/** It follows from the description, so the twin's is taken. */
const DESCRIBED: Rule = { kind: 'described', isHashed: false };
/** The same, but for the rounding of the description. The stored value is taken if it is that near to the twin's. */
const rounded = (tolerance: number): Rule => ({ kind: 'rounded', tolerance, isHashed: true });
/** It is written before it is read, or is made anew from the rest. It becomes zero. */
const TEMPORARY: Rule = { kind: 'temporary', isHashed: false };
/** Any bits are safe, or the code that adopts its record checks them. */
const CHECKED: Rule = { kind: 'checked', isHashed: true };
/** The id of the record that stands for the one that the twin's names. */
const idIn = (pool: Pool): Rule => ({ kind: 'id', pool, isHashed: true });

// The rest is history. It is clamped to what the solver can take.
const range = (least: number, most: number): Rule => ({ kind: 'range', least, most, isHashed: true });
const within = (most: number): Rule => range(-most, most);
/** Those of `mask` are history, and the others are described. */
const bits = (mask: number): Rule => ({ kind: 'bits', mask, isHashed: true });
/** Its bound follows from the masses that it acts on. */
const FORCE: Rule = { kind: 'force', isHashed: true };
const DIRECTION: Rule = { kind: 'unit', lanes: 3, isHashed: true };
const ROTATION: Rule = { kind: 'unit', lanes: 4, isHashed: true };
const COORDINATE = within(10 * MOST_COORDINATE);
const LENGTH = within(MOST_LENGTH);
const DISTANCE = range(0, MOST_LENGTH);
/** What is steered has no limit to its speed, and may cross the whole world in the shortest tick. */
const SPEED = within(1e16);
const FINITE = within(1e30);
const POSITIVE = range(0, 1e30);
/** An inverse mass, or 0 until it is found. */
const WEIGHT = range(0, 2e30);
const ANY_FLOAT = within(Infinity);
const SHARE = range(0, 1);
const FLAG = SHARE;
const MULTIPLIER = range(0, 1e6);
const POSE = rounded(1e-5);

/** It is kept, but no tick's outcome depends on it. */
const unhashed = (rule: Rule): Rule => ({ ...rule, isHashed: false });
/** The number of a tick or an interval. The clock is no part of the hash. */
const STAMP = unhashed(CHECKED);

function all<const Field extends string>(rule: Rule, ...fields: Field[]): Record<Field, Rule> {
  return Object.fromEntries(fields.map((field) => [field, rule])) as Record<Field, Rule>;
}

const xyz = <const Name extends string>(rule: Rule, name: Name): Record<`${Name}${'X' | 'Y' | 'Z'}`, Rule> => all(rule, `${name}X`, `${name}Y`, `${name}Z`);

/** The compiler asks for every field, so a new one cannot be left out of the state. */
const rulesFor = <R extends RecordName>(record: R, fields: Record<FieldOf<R>, Rule>): Rules<R> => ({ record, fields });

export const SETTINGS = rulesFor('Settings', {
  ...xyz(DESCRIBED, 'gravity'),
  ...xyz(DESCRIBED, 'wind'),
  ...all(DESCRIBED, 'fixedDt', 'damping', 'contactTime', 'alpha', 'substeps', 'iterations', 'allowSleep', 'frictionMix', 'replacedPairs'),
  ...all(DESCRIBED, 'hasCustoms', 'hasMeshPairs', 'hasMixRules', 'hasConveyors', 'hasOneWay', 'hasRolling', 'hasFluids', 'impactSpeed'),
  ...all(DESCRIBED, 'integrator', 'isPyramidal', 'impratio', 'mostMargin'),
  ...all(STAMP, 'tick', 'interval'),
  intervalStart: TEMPORARY,
  watched: unhashed(range(0, 7)),
  hasSensors: FLAG,
});

export const ROOTS = rulesFor('Roots', { ...all(TEMPORARY, 'occupiedLevels', 'unusedCooked'), tree: unhashed(CHECKED), newPairs: CHECKED });

const NODE_HISTORY = [
  ...['Awake', 'Crowded', 'Displaced', 'Rewired', 'FollowsPath', 'Jointed', 'Held'],
  ...['Linked', 'Frictional', 'Promoted', 'Touching', 'Pushed', 'Strayed'],
].reduce((mask, name) => mask | NodeFlag[name as keyof typeof NodeFlag], 0);

export const NODE = rulesFor('Node', {
  ...all(POSE, 'x', 'y', 'z'),
  ...all(DESCRIBED, 'radius', 'inverseMass', 'sqrtFriction', 'restitution'),
  flags: bits(NODE_HISTORY),
  travel: LENGTH,
  slot: TEMPORARY,
});

/** Until its deformable is cooked again, a vertex has the role that it had before the edit. */
export const STALE_VERTEX = rulesFor('Node', { ...NODE.fields, flags: bits(NODE_HISTORY | NodeFlag.Cloth | NodeFlag.MeshVertex | NodeFlag.Deferred) });

/** An anchor's own fields overlay described ones. */
export const TRAITS = rulesFor('Traits', {
  ...xyz(COORDINATE, 'previous'),
  ...xyz(SPEED, 'velocity'),
  ...all(DESCRIBED, 'gravityScale', 'radius', 'mass', 'friction', 'restitution', 'layer', 'mask', 'group', 'family', 'mixRules'),
  ...all(CHECKED, 'firstPair', 'firstLink'),
  rigid: unhashed(idIn('Rigids')),
  deformable: unhashed(idIn('Deformables')),
  ...all(TEMPORARY, 'input', 'temporary', 'timeLeft'),
  ...all(POSITIVE, 'sleepTime', 'accelerationTime'),
  ...xyz(LENGTH, 'drift'),
  ...xyz(LENGTH, 'path'),
  ...xyz(FINITE, 'acceleration'),
  ...all(MULTIPLIER, 'contactMultiplier', 'linkMultiplier'),
});

export const FAT_SPHERE = rulesFor('FatSphere', {
  ...all(LENGTH, 'x', 'y', 'z'),
  radius: DISTANCE,
  ...all(TEMPORARY, 'next', 'previous', 'cell', 'filterKey', 'region', 'peers', 'level', 'isListed', 'isPaired'),
});

export const RIGID = rulesFor('Rigid', {
  ...all(POSE, 'x', 'y', 'z', 'w'),
  ...xyz(SPEED, 'angularVelocity'),
  ...all(LENGTH, 'lastDeltaRotation', 'lastDeltaPosition'),
  sweep: DISTANCE,
  smoothedAngularVelocity: SPEED,
  previousRotation: ROTATION,
  intervalRotation: within(2),
  ...all(TEMPORARY, 'olderRotation', 'olderShift'),
  ...all(STAMP, 'interval', 'sinceInterval', 'loadTick'),
  ...all(unhashed(FINITE), 'earlierForce', 'earlierTorque'),
  firstCollider: idIn('Colliders'),
  ...all(DESCRIBED, 'reach', 'boundingRadius', 'pose', 'damping', 'angularDamping', 'locks', 'hasNoGyroscopicTorque'),
  ...all(DESCRIBED, 'inertiaU', 'inertiaV', 'inertiaW', 'inverseInertiaU', 'inverseInertiaV', 'inverseInertiaW'),
  ...all(DESCRIBED, 'worldInverseInertiaU', 'worldInverseInertiaV', 'worldInverseInertiaW'),
  ...xyz(DESCRIBED, 'origin'),
});

export const BODY_POSE = rulesFor('Pose', { ...all(POSE, 'x', 'y', 'z', 'rotationW'), ...xyz(POSE, 'rotation') });

const AXES = ['ux', 'uy', 'uz', 'vx', 'vy', 'vz', 'wx', 'wy', 'wz', 'solidU', 'solidV', 'solidW'] as const;

/** Its place and its axes follow from its body's pose. */
export const COLLIDER = rulesFor('Collider', {
  ...all(DESCRIBED, 'x', 'y', 'z', ...AXES, 'solidHalf', 'radius', 'rotationW', 'geometry', 'innerRadius', 'outerRadius', 'holdsCentreOfMass'),
  ...all(DESCRIBED, 'type', 'sqrtFriction', 'restitution', 'isFrictionless', 'index', 'sensor', 'layer', 'mask', 'mixRules', 'owner'),
  ...all(DESCRIBED, 'rollingResistance', 'fluidDensity', 'fluidDrag', 'material'),
  ...all(WEIGHT, 'weight', 'angularWeight'),
  ...xyz(DESCRIBED, 'surface'),
  ...xyz(DESCRIBED, 'oneWay'),
  ...xyz(DESCRIBED, 'flow'),
  ...xyz(DESCRIBED, 'form'),
  ...xyz(DESCRIBED, 'local'),
  ...xyz(DESCRIBED, 'rotation'),
  ...xyz(DESCRIBED, 'half'),
  body: idIn('Nodes'),
  nextOfBody: idIn('Colliders'),
  leaf: unhashed(CHECKED),
  drift: range(0, Infinity),
  // NaN makes the box empty.
  ...all(CHECKED, 'pairedLow', 'pairedHigh'),
  ...all(TEMPORARY, 'isPaired', 'hasMoved', 'isUnpaired', 'isOrphan'),
});

/** That of a deformable is fitted to its vertices. */
export const PROXY = rulesFor('Collider', { ...COLLIDER.fields, ...all(LENGTH, 'x', 'y', 'z'), ...xyz(DISTANCE, 'half'), solidHalf: DISTANCE });

/** A part of a custom pair. Its twin is the collider that it stands for. */
export const BOX_PART = rulesFor('Collider', {
  ...PROXY.fields,
  ...all(within(1.001), ...AXES),
  ...all(CHECKED, 'type', 'owner'),
  ...all(DESCRIBED, 'body', 'nextOfBody'),
  ...all(TEMPORARY, 'radius', 'leaf', 'drift', 'pairedLow', 'pairedHigh'),
});

/** Its points overlay the fields from `wx` to `radius`, and their number `nextOfBody`. */
export const CONTACT_PART = rulesFor('Collider', {
  ...BOX_PART.fields,
  ...all(unhashed(CHECKED), 'wx', 'wy', 'wz', 'rotationW', 'radius'),
  ...xyz(unhashed(CHECKED), 'local'),
  ...xyz(unhashed(CHECKED), 'rotation'),
  ...xyz(unhashed(CHECKED), 'half'),
  solidV: DIRECTION,
  solidHalf: range(0, 1e30),
  nextOfBody: range(1, MOST_CONTACT_POINTS),
});

/** The box of a leaf. The others follow from their leaves. */
export const BRANCH = rulesFor('Branch', { ...all(ANY_FLOAT, 'low', 'high'), ...all(unhashed(CHECKED), 'parent', 'left', 'right', 'leaves') });

const EDGE = all(CHECKED, 'nextAtA', 'previousAtA', 'nextAtB', 'previousAtB');

export const LINK = rulesFor('Link', {
  ...EDGE,
  ...all(idIn('Nodes'), 'a', 'b', 'pointA', 'pointB'),
  joint: idIn('Joints'),
  ...all(DESCRIBED, 'restLength', 'compliance', 'damping', 'breakForce', 'lane', 'width'),
  flags: bits(LinkFlag.Dense),
  ...all(FORCE, 'tension', 'lastTension'),
  tetherTension: unhashed(FINITE),
  ...xyz(SPEED, 'smoothedVelocity'),
  ...all(LENGTH, 'compensation', 'reeled'),
});

export const JOINT = rulesFor('Joint', {
  ...all(FORCE, 'forces0', 'forces1', 'forces2', 'forces3', 'forces4', 'forces5', 'lastForce'),
  ...xyz(DESCRIBED, 'frameA'),
  ...xyz(DESCRIBED, 'frameB'),
  ...xyz(DESCRIBED, 'step'),
  ...all(DESCRIBED, 'frameAW', 'frameBW', 'low', 'high', 'swingLimit', 'stiffness', 'restPosition', 'damping', 'friction', 'armature'),
  ...all(DESCRIBED, 'breakForce', 'breakTorque', 'target', 'maxEffort', 'p', 'i', 'd', 'integral', 'hasGains', 'mode', 'type'),
  ...all(DESCRIBED, 'free', 'axisSteps', 'hasLimits', 'isGeneric', 'orientationW', 'integralY', 'integralZ'),
  ...xyz(DESCRIBED, 'orientation'),
  next: idIn('Joints'),
  link: idIn('Links'),
  firstSummand: idIn('Terms'),
  lastPosition: LENGTH,
  ...xyz(FINITE, 'force'),
  ...xyz(FINITE, 'torque'),
  effort: FINITE,
  ...all(TEMPORARY, 'position', 'velocity', 'swing', 'firstTerm', 'liveIndex'),
  ...all(FINITE, 'openTime', 'directTime'),
  lastSpeed: SPEED,
  ...all(DESCRIBED, 'givenWeight', 'torqueScale'),
  ...all(DESCRIBED, 'limitSolref0', 'limitSolref1', 'limitSolimp0', 'limitSolimp1', 'limitSolimp2', 'limitSolimp3', 'limitSolimp4', 'limitMargin'),
  ...all(
    DESCRIBED,
    'frictionSolref0',
    'frictionSolref1',
    'frictionSolimp0',
    'frictionSolimp1',
    'frictionSolimp2',
    'frictionSolimp3',
    'frictionSolimp4',
    'frictionMargin',
  ),
  seal: FINITE,
  limitEffort: POSITIVE,
  weight: WEIGHT,
  ...all(FLAG, 'hasSpeed', 'wasDirect', 'isAlone'),
});

/** It follows from the description, and the hash takes it from here alone. */
const GIVEN: Rule = { ...DESCRIBED, isHashed: true };

export const VEHICLE = rulesFor('Vehicle', {
  ...xyz(GIVEN, 'forward'),
  ...xyz(GIVEN, 'up'),
  ...all(GIVEN, 'throttle', 'steer', 'brake', 'handbrake', 'torque', 'power', 'topSpeed', 'brakeTorque', 'maxSteer', 'antiRoll'),
  ...all(GIVEN, 'wheelbase', 'halfTrack', 'tractionControl', 'stabilityControl', 'rollControl', 'wheelCount'),
  chassis: idIn('Nodes'),
  firstWheel: unhashed(idIn('Wheels')),
});

export const WHEEL = rulesFor('Wheel', {
  ...all(GIVEN, 'x', 'y', 'z', 'radius', 'width', 'travel', 'frequency', 'dampingRatio', 'friction', 'rollingResistance'),
  ...all(GIVEN, 'driveShare', 'handbrakeShare', 'isSteered'),
  ...xyz(DESCRIBED, 'share'),
  ...all(DESCRIBED, 'share', 'ahead', 'aside', 'partner', 'isLeading', 'cosine', 'sine'),
  next: unhashed(idIn('Wheels')),
  ...all(CHECKED, 'ground', 'otherGround'),
  ...xyz(within(2), 'normal'),
  spin: within(MOST_SPIN),
  ...all(FINITE, 'angle', 'previousAngle'),
  ...all(DISTANCE, 'compression', 'previousCompression'),
  load: POSITIVE,
  slip: SHARE,
  ...all(within(1e16), 'accelerations', 'otherAccelerations'),
});

export const TERM = rulesFor('Term', { ratio: DESCRIBED, ...all(idIn('Joints'), 'coupling', 'joint'), nextSummand: idIn('Terms'), nextOfJoint: TEMPORARY });

export const INPUT = rulesFor('Input', {
  ...xyz(COORDINATE, 'target'),
  targetRotation: within(2),
  node: CHECKED,
  ...all(unhashed(CHECKED), 'firstStamp', 'lastStamp'),
  ...xyz(COORDINATE, 'former'),
  formerRotation: within(2),
  ...all(FLAG, 'hasTarget', 'wasTeleported'),
});

export const TARGET = rulesFor('Stamp', { ...all(COORDINATE, 'x', 'y', 'z'), rotation: within(2), time: FINITE, next: unhashed(CHECKED) });

export const PLAIN_PAIR = rulesFor('Pair', {
  ...EDGE,
  ...all(CHECKED, 'a', 'b', 'collider', 'kind'),
  ...xyz(FORCE, 'force'),
  depth: LENGTH,
  ...all(FLAG, 'isContact', 'isSeen'),
  isReported: unhashed(FLAG),
});

/** Its own collider, its clearance, a stamp and its manifold overlay these. */
export const RIGID_PAIR = rulesFor('Pair', { ...PLAIN_PAIR.fields, forceX: CHECKED, forceY: ANY_FLOAT, forceZ: STAMP, depth: unhashed(CHECKED) });
/** It has the next of its extra pairs in place of a clearance. */
export const MESH_PAIR = rulesFor('Pair', { ...RIGID_PAIR.fields, forceY: CHECKED });
export const PROXY_PAIR = rulesFor('Pair', { ...RIGID_PAIR.fields, forceY: TEMPORARY });

export const MANIFOLD = rulesFor('Manifold', {
  ...all(LENGTH, 'point0', 'point1', 'point2', 'point3', 'fromB'),
  normal: DIRECTION,
  count: range(1, 4),
  minExtent: range(1e-9, Infinity),
  friction: range(0, 1e12),
  restitution: SHARE,
  separation: range(-MOST_LENGTH, Infinity),
  time: range(0, 1e6),
  features: CHECKED,
  ...all(FORCE, 'normalForces', 'frictionForce', 'rollingTorque'),
  ...all(FINITE, 'force', 'torque'),
  ...all(STAMP, 'interval', 'promotedInterval'),
  ...all(ANY_FLOAT, 'reuseDistance', 'range'),
  ...all(FLAG, 'rollsFirst', 'rollsSecond'),
  wasStruck: unhashed(FLAG),
});

export const CHARACTER = rulesFor('Character', {
  ...all(SPEED, 'momentum', 'groundVelocity', 'lastVelocity', 'lastWalk', 'effort'),
  ...xyz(COORDINATE, 'last'),
  ...xyz(DESCRIBED, 'up'),
  ...xyz(DESCRIBED, 'walk'),
  ...all(DESCRIBED, 'stepHeight', 'maxSlope', 'pushForce'),
  body: idIn('Nodes'),
  ...all(FLAG, 'isGrounded', 'isHindered'),
  ...all(TEMPORARY, 'isPlanned', 'stride', 'ownGain', 'groundNormal', 'groundArm', 'surfaceVelocity', 'formerGround', 'ground', 'pusherSpeed'),
  ...all(TEMPORARY, 'bearing', 'groundCollider'),
});

/** What cooking makes of its mesh is made again. */
export const DEFORMABLE = rulesFor('Deformable', {
  ...all(DESCRIBED, 'bendCompliance', 'drag', 'tearForce', 'pressure', 'damping', 'shearCompliance', 'flags'),
  ...all(DESCRIBED, 'start', 'cellsAt', 'nodesAt', 'linkBatchesAt', 'bendsAt', 'tetsAt', 'vertices', 'triangles', 'quads', 'linkBatches', 'bends', 'tetBlocks'),
  ...all(DESCRIBED, 'routesAt', 'orderAt', 'routes', 'mass', 'longest', 'thinnest', 'selfDistance', 'padding', 'restVolume', 'shearResponse'),
  ...all(DESCRIBED, 'isElastic', 'hasFreePins', 'hasCarriers', 'isBounded'),
  proxy: idIn('Nodes'),
  leader: CHECKED,
  ...all(FINITE, 'lastVolume', 'tangledTime', 'threadedTime', 'slowTime', 'yieldTime', 'compensationTime'),
  spread: DISTANCE,
  leastStep: range(0, Infinity),
  loadMultiplier: POSITIVE,
  h: range(0, 1e3),
  ...all(SHARE, 'compensationRate', 'compensationKept'),
  ...all(FLAG, 'isLoaded', 'needsSubsteps', 'isOutOfGrid', 'seeksParticles', 'isAwake'),
  // Reading a tension routes the loads.
  isRouted: unhashed(FLAG),
  active: unhashed(range(0, 1e9)),
  ...all(TEMPORARY, 'batch', 'triangleTree', 'skin', 'formerRoutes', 'isCooked'),
});

/** In cooked data the twin is what cooking has just made. It is hashed, so that a world in which cooking made something else shows. */
const COOKED: Rule = { ...DESCRIBED, isHashed: true };

export const TETHERS = rulesFor('Tethers', {
  ...all(COOKED, 'pins', 'length', 'compliance'),
  compensation: LENGTH,
  load: unhashed(FINITE),
});

export const LINK_BATCH = rulesFor('LinkBatch', {
  ...all(COOKED, 'a', 'b', 'compressionShare'),
  ...all(TEMPORARY, 'x', 'y', 'z', 'mass'),
  restLength: rounded(MOST_LENGTH),
  lambdaSum: FORCE,
});

export const TET_BLOCK = rulesFor('TetBlock', {
  ...all(COOKED, 'a', 'b', 'c', 'd', 'rest', 'splitFactor', 'bb', 'cc', 'dd', 'bc', 'cd', 'bd'),
  lastVolume: TEMPORARY,
  addedVolume: FINITE,
});
