// What the API does not show of a world, for the package's other entries.
export { enclose, readAssembly, separate, writeAssembly } from './assemblies';
export { type BodyMotion, keepPose, measureBody, placeBodies, readBody, readContactPoints, setDensity, setShapeData, unloadJoints } from './bodies';
export { readCache, THIS_RELEASE, writeCache } from './cache';
export { addSavedCharacter, CHARACTER_DEFAULTS, chosenUpOf } from './characters';
export { equip, equipmentOf } from './equipment';
export { applyImage, type Image, takeImage } from './images';
export {
  addJointAfter,
  AXIS_NAMES,
  JOINT_NUMBERS,
  keepJointState,
  measureJoints,
  orderJoints,
  readCoupling,
  readJoint,
  writeCoupling,
  writeJoint,
} from './joints';
export { MotorLine, moveAnchor, pushBody, readLimitEffort, setRatios, tuneCoupling } from './machinery';
export { addSavedRope, readRope } from './ropes';
export { resumePin, resumeSteered } from './steering';
export {
  attach,
  type Attachment,
  type Attempt,
  type BinData,
  type Driver,
  type FocusData,
  type HeldPart,
  heldPartsOf,
  type IdKey,
  type ObjectState,
  openExactStreams,
  openStreams,
  ownMotion,
  type Progress,
  type ProxyData,
  resume,
  type SavedStream,
  stop,
  type Stopped,
  streamsOf,
  type StreamState,
} from './streams';
export { addSavedSurface, readSurface, type SkinState, solidModel } from './surfaces';
export { type Bytes, compile, INTERNAL, FIRST_PAGES, type JoinPool, kernelBytes, openPool } from './threads';
export { addSavedVehicle, VEHICLE_DEFAULTS, WHEEL_DEFAULTS } from './vehicles';
export { loadShapeStates } from '../world/custom/rewind';
export { customShape } from '../world/custom/bounds';
export { settleState, stateOf } from '../world/custom/shape-state';
export { collidersOf, exemptPairs, hasColliders, isBuilding, isMaxTicksChosen, setTime } from './world';
