// Where to draw skinned cloth. The world is drawn between its last two ticks, but a character is drawn at the pose that was last given. So each vertex
// goes on from where it is drawn by as much as its skinned place does, and is then held outside the limbs, at their last targets.
import { searchColliders } from '../broadphase/colliders';
import { setLaneVector } from '../math/lanes';
import { blendRotations } from '../math/rotation';
import { most } from '../math/scalar';
import { addScaled, lengthOf, narrowed, splat, zero } from '../math/vector';
import { Vectors } from '../math/wide';
import { releaseScratch, scratchTop, takeArray } from '../memory/scratch';
import { endOfTables, itemAt, NONE, strideOf } from '../memory/tables';
import { addLimb, holdOutsideLimbs, Limb, placeLimb } from '../solver/cloth/limbs';
import { fillSkinQuads, limitToSkin, SkinWork, startSkinWork } from '../solver/cloth/skin-quads';
import { colliderAt } from '../state/collider';
import { Quad } from '../state/cooked';
import { deformableAt } from '../state/deformable';
import { inputAt, stampAt } from '../state/input';
import { isLimbOf } from '../state/limb';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';
import { skinAt } from '../state/skin';

/** Returns the address of a Quad for each four vertices, from the origin of the skin's `drawnMotion`. It changes no state. */
export function drawSkin(offset: usize): usize {
  const skin = skinAt(offset);
  // Queries may have left a tree on the scratch stack.
  const top = max(scratchTop(), endOfTables());
  releaseScratch(top);
  const quads = (skin.vertices + 3) >> 2;
  const work = startSkinWork(skin, skin.drawnMotion, quads, takeArray<Quad>(quads));
  const behind = (1 - settings().alpha) as f32;
  let reach: f32 = 0;
  for (let vertex = 0; vertex < skin.vertices; vertex++) {
    const binding = skin.bindingOf(vertex);
    if (binding.node == NONE) continue;
    const node = nodeAt(binding.node);
    reach = most(reach, lengthOf(work.motion.to(node)) + node.radius);
    const lane = work.predictions + strideOf<Quad>() * (vertex >> 2) + 4 * (vertex & 3);
    setLaneVector(lane, 0, addScaled(work.motion.to(node), node.to(traitsAt(binding.node).previous), behind));
    store<f32>(lane, node.has(NodeFlag.Disabled) ? 0 : node.inverseMass, offsetof<Quad>('w'));
  }
  fillSkinQuads(work, zero(), 1, 4);
  for (let i = 0; i < quads; i++) changetype<Vectors>(itemAt<Quad>(work.predictions, i)).setScaled(changetype<Vectors>(work.quadAt(i).travel), splat(1));
  work.share = 1;
  limitToSkin(work);
  // Pairs will not do, since a limb that was teleported has none until the next tick.
  searchColliders(work.motion.x, work.motion.y, work.motion.z, reach + deformableAt(skin.deformable).longest, meetCollider, changetype<i32>(work));
  holdOutsideLimbs(work);
  for (let i = 0; i < quads; i++) changetype<Vectors>(itemAt<Quad>(work.predictions, i)).addScaled(changetype<Vectors>(work.quadAt(i).start), splat(1));
  releaseScratch(top);
  return work.predictions;
}

function meetCollider(address: i32, found: i32): void {
  const work = changetype<SkinWork>(address);
  if (!isLimbOf(deformableAt(work.skin.deformable), colliderAt(found))) return;
  const limb = addLimb(work, colliderAt(found));
  if (!placeAtTarget(work, limb)) placeAsDrawn(work, limb);
}

/** Returns whether its body has one. */
function placeAtTarget(work: SkinWork, limb: Limb): bool {
  const index = traitsAt(limb.collider.body).input;
  if (index == NONE) return false;
  const input = inputAt(index);
  const motion = work.motion;
  if (input.hasTarget) placeLimb(limb, narrowed(input.targetX - motion.x, input.targetY - motion.y, input.targetZ - motion.z), input.targetRotation);
  if (input.hasTarget || input.lastStamp == NONE) return input.hasTarget;
  const last = stampAt(input.lastStamp);
  placeLimb(limb, narrowed(last.x - motion.x, last.y - motion.y, last.z - motion.z), last.rotation);
  return true;
}

/** A kinematic body is where it was last put, and a dynamic one between its last two ticks. */
function placeAsDrawn(work: SkinWork, limb: Limb): void {
  const body = limb.collider.body;
  const node = nodeAt(body);
  const behind: f32 = node.has(NodeFlag.Dynamic) ? ((1 - settings().alpha) as f32) : 0;
  placeLimb(
    limb,
    addScaled(work.motion.to(node), node.to(traitsAt(body).previous), behind),
    blendRotations(rigidOf(body).rotation, rigidOf(body).previousRotation, behind),
  );
}
