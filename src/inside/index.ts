// What the API does not show of a world, for the package's other entries.
export { enclose, readAssembly, separate, writeAssembly } from './assemblies';
export { type BodyMotion, keepPose, measureBody, placeBodies, readBody, setDensity, setShapeData } from './bodies';
export { readCache, THIS_RELEASE, writeCache } from './cache';
export { equip, equipmentOf } from './equipment';
export { addJointAfter, JOINT_NUMBERS, measureJoints, orderJoints, readJoint, writeJoint } from './joints';
export { addSavedRope, readRope } from './ropes';
export { resumePin, resumeSteered } from './steering';
export { addSavedSurface, readSurface } from './surfaces';
export { type Bytes, compile, INTERNAL, FIRST_PAGES, type JoinPool, kernelBytes, openPool } from './threads';
export { exemptPairs, hasColliders, isBuilding, isMaxTicksChosen, setTime } from './world';
