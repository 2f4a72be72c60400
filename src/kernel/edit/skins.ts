// Makes room for skins, and before each tick gives their pins the targets that their poses ask for.
import { withinWorld } from '../islands/kinematic';
import { keepSkinAwake } from '../islands/skins';
import { add, clampLength, lengthOf, scale, sub, xOf, yOf, zero, zOf } from '../math/vector';
import { table, TableId } from '../memory/tables';
import { deformableAt } from '../state/deformable';
import { MOST_SPEED } from '../state/limits';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { settings } from '../state/settings';
import { Skin, skinAt, Skinned, skinVertex } from '../state/skin';
import { cancelTargets, setTickTarget } from './inputs';

/**
 * Metres per second. Where the pins change their velocity by more in one tick, the rest is given to all the cloth. It swings as after a hard stop,
 * and is spared a whip that would take many more substeps.
 */
const MOST_JOLT: f32 = 2;

const SKINNED = memory.data(offsetof<Skinned>(), 16);

/** Gives the Skins table this many bytes, all zero. */
export function reserveSkins(bytes: i32): void {
  table(TableId.Skins).reserve(bytes);
  memory.fill(table(TableId.Skins).base, 0, table(TableId.Skins).capacity);
}

/** The tables that this may grow lie after all those whose records it holds. */
export function steerSkin(offset: usize): void {
  const skin = skinAt(offset);
  const deformable = deformableAt(skin.deformable);
  if (skin.isMoving) keepSkinAwake(skin);
  if (!deformable.isAwake) return;
  const motion = skin.tickMotion;
  const rate = (1 / settings().fixedDt) as f32;
  const skinned = changetype<Skinned>(SKINNED);
  let jolt = zero();
  let pins: f32 = 0;
  for (let vertex = 0; vertex < skin.vertices; vertex++) {
    const binding = skin.bindingOf(vertex);
    const node = nodeAt(binding.node);
    if ((node.flags & (NodeFlag.Fixed | NodeFlag.Disabled)) != NodeFlag.Fixed) continue;
    skinVertex(binding, motion, skinned);
    const target = add(skinned.place, skinned.travel);
    jolt = add(jolt, sub(scale(skinned.travel, rate), traitsAt(binding.node).velocity));
    pins++;
    // What rounding alone has left off the skin stays there, and may sleep.
    const miss = sub(target, motion.to(node));
    if (!skin.isMoving && lengthOf(miss) <= 1e-6 * (lengthOf(target) + deformable.longest)) cancelTargets(binding.node);
    else setTickTarget(binding.node, withinWorld(motion.x + xOf(target)), withinWorld(motion.y + yOf(target)), withinWorld(motion.z + zOf(target)));
  }
  const speed = lengthOf(jolt);
  if (speed > MOST_JOLT * pins) carry(skin, scale(jolt, (1 - (MOST_JOLT * pins) / speed) / pins));
}

function carry(skin: Skin, change: v128): void {
  for (let vertex = 0; vertex < skin.vertices; vertex++) {
    const id = skin.bindingOf(vertex).node;
    if (nodeAt(id).isActive) traitsAt(id).setVelocity(clampLength(add(traitsAt(id).velocity, change), MOST_SPEED as f32));
  }
}
