// Sorts a batch's contacts into spans (one for each kind in each zone), and colours them. The blocks of one kind then lie together as a set, zone after zone.
import { parallelFor } from '../../memory/parallel';
import { takeArray, takeLines, takeZeroed } from '../../memory/scratch';
import { Node, NodeFlag } from '../../state/node';
import { mixFriction } from '../../state/mixing';
import { settings } from '../../state/settings';
import { Contact, contactAt } from '../../state/work';
import { Batch } from '../batch/batch';
import { BlockSet, takeMasks } from '../batch/colouring';
import { Contacts, FIRST_RIGID, inZones, KINDS, MUTUAL, Span, SPAN_BYTES, Zone, ZONE_BYTES } from './spans';

/** In words of 64 contacts. */
const LEAST_SHARED_WORDS = 8;

export function sortContacts(batch: Batch): Contacts {
  const contacts = changetype<Contacts>(takeArray<Contacts>(1));
  const count = batch.work.contactCount;
  const words = (count >> 6) + 1;
  contacts.batch = batch;
  contacts.kinds = batch.work.hasBodies ? KINDS : FIRST_RIGID;
  contacts.zones = takeZeroed(contacts.zoneCount * ZONE_BYTES - (KINDS - contacts.kinds) * SPAN_BYTES);
  let members = takeZeroed(8 * words * contacts.kinds * contacts.zoneCount);
  for (let kind = 0; kind < contacts.kinds; kind++) {
    const masks = takeMasks(batch);
    for (let number = 1; number <= contacts.zoneCount; number++, members += 8 * words) {
      const span = contacts.zone(number).span(kind);
      span.start(batch, masks, changetype<usize>(span) + offsetof<Span>());
      span.members = members;
      span.add(count);
    }
  }
  parallelFor(words, LEAST_SHARED_WORDS, sortWords, contacts);
  inZones(contacts, colourZone);
  return contacts;
}

function sortWords(contacts: Contacts, first: i32, last: i32): void {
  const batch = contacts.batch;
  const list = batch.work.contacts;
  const zones = batch.zones;
  let flags = 0;
  let isRich = false;
  const hasMixRules = settings().hasMixRules != 0;
  for (let i = 64 * first, end = min(64 * last, batch.work.contactCount); i < end; i++) {
    const contact = contactAt(list, i);
    const a = contact.a;
    const b = contact.b;
    const kind = kindOf(contact, a, b);
    contacts.zone(zones.between(a.slot, b.slot)).span(kind).add(i);
    if (kind >= FIRST_RIGID) continue;
    flags |= a.flags | b.flags;
    if (kind != MUTUAL) continue;
    // Under a rule of its own, one rough particle may be enough.
    const friction = hasMixRules ? a.sqrtFriction + b.sqrtFriction : mixFriction(a.sqrtFriction, b.sqrtFriction);
    if (friction + a.restitution + b.restitution > 0 || (a.flags | b.flags) & NodeFlag.Cloth) isRich = true;
  }
  if (isRich) contacts.hasMaterials = true;
  if (flags & NodeFlag.Watched) contacts.isWatched = true;
}

/** A jointed body bears more than its own mass, so its manifolds are of the stiffer kind, as those with fixed things are. */
// @inline
function kindOf(contact: Contact, a: Node, b: Node): i32 {
  const isFixed = i32(b.has(NodeFlag.Fixed));
  if (contact.points == 0) return isFixed;
  const isJointed = i32(((a.flags | b.flags) & (NodeFlag.Jointed | NodeFlag.Promoted)) == NodeFlag.Jointed);
  return FIRST_RIGID + 2 * (isFixed | isJointed) + i32(contact.points > 1);
}

function colourZone(contacts: Contacts, zone: Zone): void {
  const list = contacts.batch.work.contacts;
  const count = contacts.batch.work.contactCount;
  for (let kind = 0; kind < contacts.kinds; kind++) {
    const span = zone.span(kind);
    for (let i = span.after(-1); i < count; i = span.after(i)) contactAt(list, i).colour = span.choose(contactAt(list, i).a.slot, contactAt(list, i).b.slot);
  }
}

/** Gives a set and its spans their blocks, and returns the number of blocks. */
export function layOutSet(contacts: Contacts, kind: i32, set: BlockSet, stride: usize): i32 {
  let count = 0;
  set.stride = stride;
  set.begin = set.end = takeLines(0, stride);
  for (let number = 1; number <= contacts.zoneCount; number++) {
    const span = contacts.zone(number).span(kind);
    span.begin = set.end;
    count += span.layOut();
    span.end = set.end = set.begin + count * stride;
  }
  takeLines(count, stride);
  return count;
}
