// Deals the islands into batches, and gives each batch its part of the interval's lists. Islands of one substep multiplier share a
// batch, which keeps the four SIMD lanes full. But a cut (./intervals.ts) stops a whole batch, so those that are likely to need one
// go into small batches of their own.
import { memberAfter } from '../memory/bitset';
import { clearBytes, take, takeArray } from '../memory/scratch';
import { itemAt, NONE, strideOf, TableId } from '../memory/tables';
import { deformableAt } from '../state/deformable';
import { nodeAt, NodeFlag } from '../state/node';
import { TriangleContact } from '../state/triangle-contact';
import { Contact, contactAt, freeEndOf, Island, islandOf, LiveLink, Member, Work } from '../state/work';
import { MOST_WATCHED_SIZE } from './intervals';
import { levelFor, MULTIPLIER_COUNT, multiplierOf } from './substeps';

/** In particles: such a batch takes no more islands beyond this size. */
const SMALL_BATCH = 16;

/** For each multiplier, displaced or not, and lively or not: the batch that is being filled. */
const OPEN = memory.data(4 * 4 * MULTIPLIER_COUNT, 16);

export function assignBatches(work: Work, islands: usize, count: i32): void {
  clearBytes(OPEN, 4 * 4 * MULTIPLIER_COUNT);
  for (let i = 0, last = work; i < count; i++) {
    const island = itemAt<Island>(islands, i);
    const level = levelFor(island);
    const isDisplaced = (island.flags & NodeFlag.Displaced) != 0;
    const isLively = mayBeCut(island);
    const open = OPEN + 4 * (4 * level + 2 * i32(isDisplaced) + i32(isLively));
    if (island.isInJointSpace || load<usize>(open) == 0 || (isLively && load<Work>(open).size >= SMALL_BATCH)) {
      last = last.next = changetype<Work>(takeArray<Work>(1));
      last.multiplier = multiplierOf(level);
      last.isDisplaced = isDisplaced;
      last.isInJointSpace = island.isInJointSpace;
      if (!island.isInJointSpace) store<Work>(open, last);
    }
    island.batch = island.isInJointSpace ? last : load<Work>(open);
    island.batch.size += island.size;
    if (island.flags & NodeFlag.Promoted) island.batch.hasDirect = true;
  }
}

/** Whether something in it moves so fast that a blow could throw a member out of its motion bounds. */
// @inline
function mayBeCut(island: Island): bool {
  return (island.flags & NodeFlag.Touching) != 0 && island.mostTravel > 2 * island.leastTolerance && island.size <= MOST_WATCHED_SIZE;
}

/** Sorts the members, contacts and links by batch. Each keeps its order within its batch. */
export function splitIntoBatches(work: Work): void {
  const first = work.next;
  if (first != null && first.next != null) sortLists(work);
  else if (first != null) takeLists(first, work, work.memberCount, work.contactCount, work.linkCount);
  for (let batch = first; batch != null; batch = batch!.next) {
    batch.pins = work.pins;
    batch.pinCount = work.pinCount;
    batch.hasBodies = work.hasBodies;
    batch.hasOverlap = work.hasOverlap;
    batch.hasBuried = work.hasBuried;
    batch.constraintsInAll = work.contactCount + work.linkCount;
  }
  for (let next = changetype<TriangleContact | null>(work.triangleContacts); next != null;) {
    const contact: TriangleContact = next;
    const batch = islandOf(nodeAt(contact.mover)).batch;
    next = contact.next;
    contact.next = changetype<TriangleContact | null>(batch.triangleContacts);
    batch.triangleContacts = changetype<usize>(contact);
  }
  for (let id = memberAfter(TableId.AwakeDeformables, NONE); id != NONE; id = memberAfter(TableId.AwakeDeformables, id)) {
    deformableAt(id).batch = deformableAt(id).leader == NONE ? null : islandOf(nodeAt(deformableAt(id).leader)).batch;
  }
}

function takeLists(batch: Work, from: Work, members: i32, contacts: i32, links: i32): void {
  batch.members = from.members;
  batch.contacts = from.contacts;
  batch.links = from.links;
  batch.memberCount = members;
  batch.contactCount = contacts;
  batch.linkCount = links;
}

/** A counting sort. */
function sortLists(work: Work): void {
  const unsorted = changetype<Work>(takeArray<Work>(1));
  const free = changetype<Work>(takeArray<Work>(1));
  takeLists(unsorted, work, 0, 0, 0);
  free.members = work.members = take(work.memberCount * strideOf<Member>());
  free.contacts = work.contacts = take(work.contactCount * strideOf<Contact>());
  free.links = work.links = take(work.linkCount * strideOf<LiveLink>());
  for (let i = 0; i < work.memberCount; i++) unsorted.memberAt(i).island.batch.memberCount++;
  for (let i = 0; i < work.contactCount; i++) islandOf(contactAt(unsorted.contacts, i).a).batch.contactCount++;
  for (let i = 0; i < work.linkCount; i++) islandOf(freeEndOf(unsorted.linkAt(i))).batch.linkCount++;
  for (let batch = work.next; batch != null; batch = batch!.next) {
    const members = batch.memberCount;
    const contacts = batch.contactCount;
    const links = batch.linkCount;
    takeLists(batch, free, 0, 0, 0);
    free.members += members * strideOf<Member>();
    free.contacts += contacts * strideOf<Contact>();
    free.links += links * strideOf<LiveLink>();
  }
  for (let i = 0; i < work.memberCount; i++) {
    const batch = unsorted.memberAt(i).island.batch;
    copyRecord(batch.memberAt(batch.memberCount++), unsorted.memberAt(i));
  }
  for (let i = 0; i < work.contactCount; i++) {
    const batch = islandOf(contactAt(unsorted.contacts, i).a).batch;
    copyRecord(contactAt(batch.contacts, batch.contactCount++), contactAt(unsorted.contacts, i));
  }
  for (let i = 0; i < work.linkCount; i++) {
    const batch = islandOf(freeEndOf(unsorted.linkAt(i))).batch;
    copyRecord(batch.linkAt(batch.linkCount++), unsorted.linkAt(i));
  }
}

/** Of 16 bytes. */
// @inline
function copyRecord<T>(to: T, from: T): void {
  assert(strideOf<T>() == 16);
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from)));
}
