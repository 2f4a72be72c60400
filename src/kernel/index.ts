// What the bridge may call. The build writes their types into src/bridge/generated/exports.ts.
export { isAnyCrowded } from './broadphase/bodies';
export { widenLevel } from './broadphase/grid';
export { adoptRecords, adoptTable, finishAdoption, listParticle, releaseRecord } from './edit/adoption';
export {
  addAngularImpulse,
  addBody,
  addCollider,
  distanceToBody,
  liftBody,
  placeBody,
  removeBody,
  removeColliders,
  reserveColliders,
  setInertia,
} from './edit/bodies';
export { addCharacter, faceCharacter, findGround, hasHeadroom, jump, removeCharacter, reserveCharacter, resumeWalk } from './edit/characters';
export { addCoupling, addTerm, couplingChanged, couplingOn, measureCoupling, removeCoupling, startCoupling } from './edit/couplings';
export { markCustom, wakeWithin } from './edit/custom-shapes';
export { addDeformable, cookDeformable, layOutDeformable, removeDeformable, startDeformable, uncookDeformable } from './edit/deformables';
export { explode } from './edit/explosions';
export { adoptGeometry, reserveGeometry } from './edit/geometry';
export { addForce, addTorque, beginFrame, endFrame, setTarget, setTargetRotation, spanNextTick, spendFrame } from './edit/inputs';
export { addJoint, axisPosition, axisVelocity, jointChanged, measureJoint, setMotorTarget, wakeJoint, unloadJointsOf } from './edit/joints';
export { addAnchor, addLink, firstLinkKey, linkChanged, linkLength, moveLinkEnd, nextLinkKey, removeLink, setPassThrough } from './edit/links';
export { addImpulse, addNode, isSleeping, materialChanged, removeNode, setMode, setVelocity, shapeChanged } from './edit/nodes';
export { reserveSkins, steerSkin } from './edit/skins';
export { countsAddress, rootsAddress, settingsAddress, start, tableAddress } from './edit/start';
export { carryLoads, noteTeleport, teleport } from './edit/teleports';
export { addVehicle, removeVehicle, vehicleChanged, vehicleSpeed, wakeVehicle } from './edit/vehicles';
export { cookField, cookMesh, layOutField, layOutMesh } from './geometry/cooking/triangle-meshes';
export { listPose, placeAnchor } from './geometry/transforms';
export { takeSleepChange } from './islands/sleep';
export { wake, wakeAll, wakeDeformable, wakeLinked } from './islands/wake';
export { runPart } from './memory/parallel';
export { resetScratch } from './memory/scratch';
export { addBox, addContact } from './narrowphase/custom/parts';
export { cast } from './queries/cast';
export { measureLoad } from './queries/loads';
export { blendPose, packPoses } from './queries/poses';
export { drawSkin } from './queries/skins';
export { listContacts, listContactsOf, watch } from './queries/touches';
export { wholeTension } from './solver/cloth/loads';
export { reserveMaterials } from './state/material';
export { probeAddress, queryAddress } from './state/query';
export { sealJoint } from './state/seal';
export { tick } from './tick';
