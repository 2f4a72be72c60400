// Every query is a cast: of a ray or a shape, over a distance that may be 0. None changes anything but the scratch stack.
import { extentOf } from '../broadphase/colliders';
import { Branch, rootOfTree } from '../broadphase/tree';
import { narrowed, zero } from '../math/vector';
import { Collider, colliderAt, sphereOf } from '../state/collider';
import { Hit } from '../state/hit';
import { releaseScratch, table, TableId, take } from '../state/memory';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { probe, query } from '../state/query';
import { aimAt, descend } from './descent';
import { prepareParticles, searchParticles } from './particles';
import { castRay, rayNormal } from './rays';
import { castShape, describeTouch } from './shapes';

/** Returns the number of hits, one for each shape that it met. */
export function cast(): i32 {
  const asked = query();
  const shape = probe();
  if (!asked.isRay) shape.narrow();
  prepareParticles();
  const stack = take(4 * table(TableId.Branches).count + 8 * table(TableId.Nodes).count + offsetof<Branch>());
  asked.hits = take(offsetof<Hit>());
  asked.count = 0;
  if (asked.wantsAll) releaseScratch(asked.hits);
  aimAt(narrowed(shape.x, shape.y, shape.z), narrowed(asked.directionX, asked.directionY, asked.directionZ), asked.isRay ? zero() : extentOf(shape));
  const planes = table(TableId.Planes);
  for (let i = 0; i < planes.count; i++) meetCollider(planes.idAt(i));
  descend(table(TableId.Branches).base, rootOfTree(), stack, meetCollider);
  searchParticles(stack, meetParticle);
  return asked.count;
}

function meetCollider(id: i32): void {
  const collider = colliderAt(id);
  meet(collider, collider.body, collider.layer);
}

function meetParticle(id: i32): void {
  meet(sphereOf(id), id, traitsAt(id).layer);
}

function meet(target: Collider, node: i32, layer: u32): void {
  const asked = query();
  const from = probe();
  if ((layer & asked.mask) == 0) return;
  const x = asked.directionX;
  const y = asked.directionY;
  const z = asked.directionZ;
  const distance = asked.isRay ? castRay(from, x, y, z, target) : castShape(from, x, y, z, 0, asked.reach, target);
  if (!(distance <= asked.reach && distance < Infinity) || nodeAt(node).has(asked.skips | NodeFlag.Ignored)) return;
  const hit = changetype<Hit>(asked.wantsAll ? take(offsetof<Hit>()) : asked.hits);
  if (!asked.wantsAll) {
    // A tie must not depend on the order of the search.
    if (asked.count > 0 && distance == asked.reach && node > hit.node) return;
    asked.reach = distance;
    asked.count = 0;
  }
  asked.count++;
  hit.node = node;
  hit.amount = distance;
  hit.x = from.x + distance * x;
  hit.y = from.y + distance * y;
  hit.z = from.z + distance * z;
  if (asked.isRay) rayNormal(target, hit);
  else describeTouch(hit);
}
