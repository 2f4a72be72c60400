// Prepares a batch's particle contacts for ./solve.ts: lays them out in blocks, and finds their normals, masses and warm-start impulses.
import { findPlanes } from '../../../geometry/spheres';
import { allW, allX, allY, allZ, laneValue, setLaneVector } from '../../../math/lanes';
import { add, div, greater, lesser, mul, splat, sub, wOf, zero } from '../../../math/vector';
import { Vectors, vectorsAt } from '../../../math/wide';
import { threadLocal } from '../../../memory/parallel';
import { LINE, prefetchRange } from '../../../memory/prefetch';
import { takeArray } from '../../../memory/scratch';
import { NONE } from '../../../memory/tables';
import { planeOf } from '../../../narrowphase/particles';
import { colliderAt } from '../../../state/collider';
import { OVERLAP_SLOP } from '../../../state/manifold';
import { frictionByRules, mixFrictions, restitutionByRules } from '../../../state/mixing';
import { Node, nodeAt, NodeFlag, traitsAt } from '../../../state/node';
import { Pair, pairAt } from '../../../state/pair';
import { settings } from '../../../state/settings';
import { contactAt } from '../../../state/work';
import { layOutSet } from '../sorting';
import { ANCHORED, Contacts, ContactSet, inParticleZones, MUTUAL, Zone } from '../spans';
import { ContactBlock } from './blocks';

/** What 'auto' may spend on impacts in an interval, in passes over one block. */
const SPARE_BLOCKS = 16384;
/** With more contacts of bodies than this, some impact would spend the whole budget in every interval. So such a batch gets a smaller one. */
const HEAP_CONTACTS = 128;

/** What a block reads of four nodes. */
@unmanaged
class Ends {
  nodes: v128;
  slots: v128;
  inverseMasses: v128;
  sqrtFrictions: v128;
  restitutions: v128;
  spareZ: v128;
  spareW: v128;
  radii: v128;
  flags: v128;

  read(nodes: v128): void {
    const at = changetype<usize>(this);
    // An empty lane reads node NONE, which is all zero.
    this.nodes = i32x4.max_u(nodes, i32x4.splat(changetype<i32>(nodeAt(NONE))));
    this.restitutions = inline.always(vectorsAt(at + offsetof<Ends>('slots'), 0).gather(at, offsetof<Node>('slot')));
    this.flags = inline.always(vectorsAt(at + offsetof<Ends>('spareZ'), 0).gather(at, offsetof<Node>('z')));
  }

  @inline
  node(lane: i32): Node {
    return load<Node>(changetype<usize>(this) + 4 * lane);
  }

  /** All bits set in each lane that has a flag. */
  @inline
  have(flag: i32): v128 {
    return i32x4.ne(v128.and(this.flags, i32x4.splat(flag)), zero());
  }
}

const ENDS = memory.data(2 * offsetof<Ends>(), 16);
const PAIRS = memory.data(16, 16);
const VECTORS = memory.data(3 * offsetof<Vectors>(), 16);

export function prepareContacts(contacts: Contacts): void {
  const work = contacts.batch.work;
  contacts.mutual = changetype<ContactSet>(takeArray<ContactSet>(1));
  contacts.anchored = changetype<ContactSet>(takeArray<ContactSet>(1));
  contacts.mutual.isTallied = contacts.isWatched;
  contacts.mutual.isPlain = !contacts.hasMaterials && !contacts.isWatched;
  contacts.anchored.isTallied = true;
  contacts.anchored.hasConveyors = settings().hasConveyors != 0;
  const blocks = allocateBlocks(contacts, MUTUAL) + allocateBlocks(contacts, ANCHORED);
  const bodyCost = work.hasBodies ? work.constraintsInAll : 0;
  if (settings().iterations == 0) contacts.sparePasses = SPARE_BLOCKS / (blocks + bodyCost + 1) / max(1, bodyCost / HEAP_CONTACTS);
  inParticleZones(contacts, fillZone);
}

function allocateBlocks(contacts: Contacts, kind: i32): i32 {
  const set = contacts.setOf(kind);
  const talliedBytes = set.hasConveyors ? offsetof<ContactBlock>() : offsetof<ContactBlock>('surfaceX');
  return layOutSet(contacts, kind, set, set.isPlain ? offsetof<ContactBlock>('friction') : set.isTallied ? talliedBytes : offsetof<ContactBlock>('totalX'));
}

/** Until a block is filled, it holds its nodes in the slot fields, each pair's force and depth from `normalX` on, and the pairs in `startSeparation`. */
function fillZone(contacts: Contacts, zone: Zone): void {
  const list = contacts.batch.work.contacts;
  const count = contacts.batch.work.contactCount;
  for (let kind = MUTUAL; kind <= ANCHORED; kind++) {
    const set = contacts.setOf(kind);
    const span = zone.span(kind);
    if (contacts.zoneCount > 1) prefetchRange(span.begin, span.end, LINE);
    for (let i = span.after(-1); i < count; i = span.after(i)) {
      const contact = contactAt(list, i);
      const lane = span.nextLane(contact.colour, span.begin, set.stride);
      store<Node>(lane, contact.a, offsetof<ContactBlock>('slotsA'));
      store<Node>(lane, contact.b, offsetof<ContactBlock>('slotsB'));
      store<Pair>(lane, pairAt(contact.pair), offsetof<ContactBlock>('startSeparation'));
      v128.store(lane + 3 * (lane & 15), v128.load(changetype<usize>(pairAt(contact.pair)), offsetof<Pair>('forceX')), offsetof<ContactBlock>('normalX'));
      contact.setLane(lane);
    }
    span.pad(span.begin, set.stride, offsetof<ContactBlock>('normalX'));
    for (let at = span.begin; at < span.end; at += set.stride) fillBlock(set, changetype<ContactBlock>(at), kind == MUTUAL, contacts.batch.h);
    if (set.hasBounce) contacts.hasBounce = true;
  }
}

/** The warm start is the last interval's force, split into its parts along and across the new normal. */
function fillBlock(set: ContactSet, block: ContactBlock, isMutual: bool, seconds: f32): void {
  const a = changetype<Ends>(threadLocal(ENDS));
  const b = changetype<Ends>(threadLocal(ENDS) + offsetof<Ends>());
  const isUsed = i32x4.ne(block.slotsA, zero());
  const force = vectorsAt(threadLocal(VECTORS), 2);
  const depth = v128.and(allW(block.normalX, block.normalY, block.normalZ, block.mass), isUsed);
  force.x = v128.and(allX(block.normalX, block.normalY, block.normalZ, block.mass), isUsed);
  force.y = v128.and(allY(block.normalX, block.normalY, block.normalZ, block.mass), isUsed);
  force.z = v128.and(allZ(block.normalX, block.normalY, block.normalZ, block.mass), isUsed);
  v128.store(threadLocal(PAIRS), block.startSeparation);
  a.read(block.slotsA);
  b.read(block.slotsB);
  block.slotsA = a.slots;
  block.slotsB = b.slots;
  block.mass = v128.and(div(splat(1), add(a.inverseMasses, b.inverseMasses)), isUsed);
  const reach = findNormals(block, a, b, isMutual, isUsed);

  const pressing = force.dot(block.normal);
  // Initial overlap, which no load has caused, is left to ./depenetration.ts, unless links hold the particles.
  const room = add(block.startSeparation, depth);
  const isLinked = v128.or(a.have(NodeFlag.Linked), isMutual ? b.have(NodeFlag.Linked) : zero());
  const hasInitialOverlap = v128.andnot(f32x4.lt(room, mul(a.radii, splat(-OVERLAP_SLOP))), isLinked);
  block.separation = v128.bitselect(room, greater(block.startSeparation, zero()), hasInitialOverlap);
  if (v128.any_true(hasInitialOverlap) && !set.hasOverlap) set.hasOverlap = true;
  let h = splat(seconds);
  if (!set.isPlain) {
    const isCloth = v128.or(a.have(NodeFlag.Cloth), b.have(NodeFlag.Cloth));
    block.limit = v128.bitselect(limitOf(block, isMutual ? lesser(a.radii, b.radii) : a.radii, reach, h), splat(Infinity), isMutual ? isCloth : isLinked);
    // Fewer substeps than in the last interval make the same force a larger impulse.
    if (v128.any_true(isCloth)) h = v128.bitselect(lesser(h, div(block.limit, add(f32x4.sqrt(force.dot(force)), splat(1e-30)))), h, isCloth);
    block.friction = mixFrictions(a.sqrtFrictions, b.sqrtFrictions);
    block.restitution = greater(a.restitutions, b.restitutions);
    if (settings().hasMixRules) applyMixRules(block, a, b, isUsed);
    if (v128.any_true(block.restitution) && !set.hasBounce) set.hasBounce = true;
    block.support = zero();
    if (set.isTallied) block.totalX = block.totalY = block.totalZ = zero();
    if (set.hasConveyors) block.surfaceX = block.surfaceY = block.surfaceZ = zero();
    block.frictionImpulse.setScaled(force.addScaled(block.normal, f32x4.neg(pressing)), v128.and(h, f32x4.gt(block.friction, zero())));
  }
  block.impulse = mul(greater(pressing, zero()), h);
}

function applyMixRules(block: ContactBlock, a: Ends, b: Ends, isUsed: v128): void {
  for (let lanes = i32x4.bitmask(isUsed); lanes != 0; lanes &= lanes - 1) {
    const offset = 4 * ctz(lanes);
    const pair = load<Pair>(threadLocal(PAIRS) + offset);
    const rulesA = traitsAt(pair.a).mixRules;
    const rulesB = pair.collider == NONE ? traitsAt(pair.b).mixRules : colliderAt(pair.collider).mixRules;
    const laneA = changetype<usize>(a) + offset;
    const laneB = changetype<usize>(b) + offset;
    const friction = frictionByRules(laneValue(laneA, offsetof<Ends>('sqrtFrictions')), laneValue(laneB, offsetof<Ends>('sqrtFrictions')), rulesA, rulesB);
    const restitution = restitutionByRules(laneValue(laneA, offsetof<Ends>('restitutions')), laneValue(laneB, offsetof<Ends>('restitutions')), rulesA, rulesB);
    store<f32>(changetype<usize>(block) + offset, friction, offsetof<ContactBlock>('friction'));
    store<f32>(changetype<usize>(block) + offset, restitution, offsetof<ContactBlock>('restitution'));
  }
}

/** Also finds the separations, and gives `b` the materials of its colliders. Returns how far the two ends may travel in this interval. */
// @inline
function findNormals(block: ContactBlock, a: Ends, b: Ends, isMutual: bool, isUsed: v128): v128 {
  const between = vectorsAt(threadLocal(VECTORS), 0);
  const approach = vectorsAt(threadLocal(VECTORS), 1);
  const d0 = a.node(0).to(b.node(0));
  const d1 = a.node(1).to(b.node(1));
  const d2 = a.node(2).to(b.node(2));
  const d3 = a.node(3).to(b.node(3));
  const reach = add(
    inline.always(approach.gather(changetype<usize>(b), offsetof<Node>('travel'))),
    inline.always(between.gather(changetype<usize>(a), offsetof<Node>('travel'))),
  );
  approach.set(sub(approach.x, between.x), sub(approach.y, between.y), sub(approach.z, between.z));
  between.set(allX(d0, d1, d2, d3), allY(d0, d1, d2, d3), allZ(d0, d1, d2, d3));
  block.startSeparation = findPlanes(between, approach, add(a.radii, b.radii), block.normal);
  const needsScalarPath = isMutual ? f32x4.eq(block.normal.dot(block.normal), zero()) : isUsed;
  for (let lanes = i32x4.bitmask(v128.and(needsScalarPath, isUsed)); lanes != 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const pair = load<Pair>(threadLocal(PAIRS) + 4 * lane);
    const plane = planeOf(pair, a.node(lane), b.node(lane));
    setLaneVector(changetype<usize>(block) + 4 * lane, offsetof<ContactBlock>('normalX'), plane);
    store<f32>(changetype<usize>(block) + 4 * lane, wOf(plane), offsetof<ContactBlock>('startSeparation'));
    if (pair.collider == NONE) continue;
    store<f32>(changetype<usize>(b) + 4 * lane, colliderAt(pair.collider).sqrtFriction, offsetof<Ends>('sqrtFrictions'));
    store<f32>(changetype<usize>(b) + 4 * lane, colliderAt(pair.collider).restitution, offsetof<Ends>('restitutions'));
  }
  return reach;
}

/**
 * Links may hold a particle where a plane forbids it, and the warm start would then grow until it flung the whole mesh.
 * So a linked particle's impulse is limited to what stops it and moves it by its radius in a substep.
 */
// @inline
function limitOf(block: ContactBlock, radii: v128, reach: v128, h: v128): v128 {
  return mul(add(div(radii, h), mul(reach, splat((2 / settings().timeLeft) as f32))), block.mass);
}
