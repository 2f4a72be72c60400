// What contacts have exerted on a body, as a mean over the last tick in which each was awake.
import { cross } from '../math/rotation';
import { add, addScaled, sub, zero } from '../math/vector';
import { firstKey, nextKey } from '../state/edge';
import { Hit } from '../state/hit';
import { manifoldAt } from '../state/manifold';
import { NONE, TableId } from '../state/memory';
import { Node, nodeAt } from '../state/node';
import { pairAt } from '../state/pair';
import { query } from '../state/query';
import { rigidOf } from '../state/rigid';
import { settings } from '../state/settings';

const LOAD = memory.data(offsetof<Hit>(), 8);

/** Reports one hit, with the force as its place, and the torque about the body's node as its normal. */
export function measureLoad(body: i32): void {
  const rigid = rigidOf(body);
  const isJolted = rigid.joltTick == settings().tick;
  let force = isJolted ? rigid.jolt.u : zero();
  let torque = isJolted ? rigid.jolt.v : zero();
  for (let key = firstKey(TableId.Pairs, body); key != NONE; key = nextKey(TableId.Pairs, key)) {
    const pair = pairAt(key >> 1);
    if (!pair.isContact) continue;
    const manifold = manifoldAt(pair.isRigid ? pair.manifold : NONE);
    const push = pair.isRigid ? manifold.force : pair.force;
    const arm = pair.a == body ? zero() : pair.isRigid ? manifold.fromB : nodeAt(body).to(nodeAt(pair.a));
    const sign: f32 = pair.a == body ? 1 : -1;
    force = addScaled(force, push, sign);
    torque = addScaled(torque, add(manifold.torque, cross(arm, push)), sign);
  }
  const hit = changetype<Hit>(LOAD);
  hit.x = hit.y = hit.z = 0;
  hit.shift(force);
  hit.setNormal(torque);
  query().hits = LOAD;
  query().count = 1;
}

/** A particle's pair keeps only the force of the last substep. This notes for a static body by how much the mean was more. */
export function addJolt(body: i32, particle: Node, excess: v128): void {
  const rigid = rigidOf(body);
  if (rigid.joltTick != settings().tick) rigid.jolt.u = rigid.jolt.v = zero();
  rigid.joltTick = settings().tick;
  rigid.jolt.u = sub(rigid.jolt.u, excess);
  rigid.jolt.v = sub(rigid.jolt.v, cross(nodeAt(body).to(particle), excess));
}
