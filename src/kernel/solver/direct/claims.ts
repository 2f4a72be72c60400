// Notes which groups have contacts, and takes over the normal force of those with fixed things.
import { laneValue, laneVector } from '../../math/lanes';
import { cross } from '../../math/rotation';
import { addScaled, scale, xOf, yOf, zOf } from '../../math/vector';
import { itemAt, takeArray } from '../../state/memory';
import { Batch } from '../batch';
import { ContactBlock, Contacts, ContactSet } from '../contact-blocks';
import { OUT_OF_REACH, Point, RigidBlock, RigidSet, SETS, Side } from '../rigid/blocks';
import { Group, Support, Vertex } from './records';
import { addLever, makeLever } from './vertices';

/** `vertices` holds a pointer for each linked slot. */
export function claimContacts(batch: Batch, contacts: Contacts, vertices: usize): void {
  claimSet(batch, contacts.mutual, vertices, false);
  claimSet(batch, contacts.anchored, vertices, true);
  for (let index = 0; contacts.rigid != 0 && index < SETS; index++) {
    const set = itemAt<RigidSet>(contacts.rigid, index);
    for (let at = set.begin; at < set.end; at += set.stride) {
      for (let lane = at; lane < at + 16; lane += 4) {
        const a = touch(batch, vertices, load<usize>(lane));
        const b = touch(batch, vertices, load<usize>(lane, 16));
        if (index >= SETS / 2 && (a != null || b != null)) claimManifold(changetype<RigidBlock>(lane), set.points, a != null ? a : b!, i32(a == null));
      }
    }
  }
}

function claimSet(batch: Batch, set: ContactSet, vertices: usize, isAnchored: bool): void {
  for (let at = set.begin; at < set.end; at += set.stride) {
    for (let lane = at; lane < at + 16; lane += 4) {
      const vertex = touch(batch, vertices, load<usize>(lane));
      touch(batch, vertices, load<usize>(lane, 16));
      if (!isAnchored || vertex == null) continue;
      const impulse = laneValue(lane, offsetof<ContactBlock>('impulse'));
      if (mayBounce(laneValue(lane, offsetof<ContactBlock>('restitution')), impulse)) continue;
      const normal = laneVector(lane, offsetof<ContactBlock>('normalX'));
      const support = addSupport(vertex, normal, load<usize>(lane, 16), lane + offsetof<ContactBlock>('startGap'));
      support.published = lane + offsetof<ContactBlock>('support');
      store<f32>(support.published, impulse);
      store<f32>(lane, Infinity, offsetof<ContactBlock>('limit'));
    }
  }
}

/** A support does not bounce, so it waits until the contact bears a load. */
// @inline
function mayBounce(restitution: f32, impulse: f32): bool {
  return restitution > 0 && impulse == 0;
}

// @inline
function touch(batch: Batch, vertices: usize, slot: usize): Vertex | null {
  const vertex = slot < batch.linkedEnd ? load<Vertex | null>(vertices + (slot >> 2)) : null;
  if (vertex != null) changetype<Group>(vertex.group).isTouched = true;
  return vertex;
}

/** `vertex` is that of side `own`. A point with no mass keeps the impulse that it is given, and exerts none. */
function claimManifold(lane: RigidBlock, points: i32, vertex: Vertex, own: i32): void {
  const at = changetype<usize>(lane);
  let impulse: f32 = 0;
  for (let i = 0; i < points; i++) impulse += laneValue(changetype<usize>(lane.point(i)), offsetof<Point>('impulse'));
  if (mayBounce(laneValue(at, offsetof<RigidBlock>('restitution')), impulse)) return;
  const normal = scale(laneVector(changetype<usize>(lane.axis(0)), 0), own == 0 ? 1 : -1);
  for (let i = 0; i < points; i++) {
    const point = changetype<usize>(lane.point(i));
    if (laneValue(point, offsetof<Point>('mass')) == 0) continue;
    store<f32>(point, 0, offsetof<Point>('mass'));
    const support = addSupport(vertex, normal, load<usize>(at + 16 * (1 - own)), point + offsetof<Point>('startGap'));
    support.published = point + offsetof<Point>('impulse');
    support.obstacleLever = cross(armTo(lane, point, 1 - own), normal);
    support.isOfManifold = true;
    const hull = vertex.hull;
    if (hull == null) continue;
    const lever = makeLever(hull);
    lever.startArm = lever.arm = armTo(lane, point, own);
    addLever(changetype<Group>(vertex.group), lever);
    support.vertex = lever;
    support.lever = cross(lever.arm, normal);
  }
}

function armTo(lane: RigidBlock, point: usize, side: i32): v128 {
  const centre = laneVector(changetype<usize>(lane.side(side)), offsetof<Side>('armX'));
  const alongT = addScaled(centre, laneVector(changetype<usize>(lane.axis(2)), 0), laneValue(point, offsetof<Point>('leverS')));
  return addScaled(alongT, laneVector(changetype<usize>(lane.axis(1)), 0), -laneValue(point, offsetof<Point>('leverT')));
}

/** `fields` is the address of a lane's `startGap`. Both kinds of block have `gap` after it, and then `impulse`. */
function addSupport(vertex: Vertex, normal: v128, obstacle: usize, fields: usize): Support {
  const group = changetype<Group>(vertex.group);
  const support = changetype<Support>(takeArray<Support>(1));
  support.vertex = vertex;
  support.obstacle = obstacle;
  support.normalX = xOf(normal);
  support.normalY = yOf(normal);
  support.normalZ = zOf(normal);
  support.startGap = load<f32>(fields);
  support.reportedGap = fields + 16;
  support.isPressed = load<f32>(fields, 32) > 0;
  support.next = group.supports;
  group.supports = support;
  store<f32>(fields, OUT_OF_REACH);
  store<f32>(fields, OUT_OF_REACH, 16);
  store<f32>(fields, 0, 32);
  return support;
}
