// What the bridge may call. src/bridge/exports.ts declares the same list.
// A pool's threads find this one by its place, which is first.
export { runPart } from './state/threads';
export { markCustom } from './custom/children';
export { wakeWithin } from './custom/edits';
export { addBox, addContact } from './custom/parts';
export { addAngularImpulse, addBody, addCollider, distanceToBody, liftBody, placeBody, removeBody, setInertia } from './edit/bodies';
export { addJoint, jointChanged, measureJoint, setMotorTarget } from './edit/joints';
export { addAnchor, addLink, firstLinkKey, linkChanged, linkLength, moveLinkEnd, nextLinkKey, removeLink, setPassThrough, wakeEnds } from './edit/links';
export { addImpulse, addNode, isSleeping, materialChanged, removeNode, setMode, setVelocity, shapeChanged, teleport } from './edit/nodes';
export { addSheet, layOutSheet, planSheet, removeSheet, unplanSheet } from './edit/sheets';
export { listContacts, watch } from './events/touches';
export { takeStirred } from './islands/sleep';
export { wake, wakeAll, wakeLinked, wakeSheet } from './islands/wake';
export { cast } from './queries/cast';
export { measureLoad } from './queries/loads';
export { blendPose, packPoses } from './queries/poses';
export { wholeTension } from './solver/sheets/loads';
export { countsAddress, settingsAddress, start, tableAddress } from './start';
export { addForce, addTorque, beginFrame, endFrame, setTarget, setTargetRotation, spanNextTick, spendFrame } from './state/inputs';
export { listPose, placeAnchor } from './state/pose';
export { probeAddress, queryAddress } from './state/query';
export { tick } from './tick';
export { resetScratch } from './state/memory';
