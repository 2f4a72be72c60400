// Overlap that no load has caused, as when particles are made inside each other, is undone by moving them and
// gives them no speed. Left to the contacts' springs, the pushes would add up through a crowd and scatter it.
//
// On entry a lane's `startGap` is the true gap, and its `gap` is less than 0 by the depth that is to be undone.
import { add, dot, greater, mul, scale, sub, withoutW, withW, wOf, zero } from '../math/vector';
import { releaseScratch, takeZeroed } from '../state/memory';
import { settings } from '../state/settings';
import { Batch, SLOT } from './batch';
import { ContactBlock, Contacts, ContactSet } from './contact-blocks';
import { MOST_PUSH_SPEED, widening } from './contacts';
import { scatter } from './gather';

const PASSES = 4;

export function partOverlaps(batch: Batch, contacts: Contacts): void {
  if (contacts.mutual.hasOverlap || contacts.anchored.hasOverlap) {
    // w: inverse mass. Linked particles stay, or their links would yank them back.
    const shifts = takeZeroed(batch.end);
    for (let slot = batch.linkedEnd; slot < batch.freeEnd; slot += SLOT) v128.store(shifts + slot, withW(zero(), wOf(batch.velocity(slot))));
    for (let pass = 0; pass < PASSES; pass++) {
      runPass(shifts, contacts.mutual);
      runPass(shifts, contacts.anchored);
      limitShifts(batch, shifts);
    }
    for (let slot = batch.linkedEnd; slot < batch.freeEnd; slot += SLOT) v128.store(batch.offsets + slot, withoutW(v128.load(shifts + slot)));
    hideRest(shifts, contacts.mutual);
    hideRest(shifts, contacts.anchored);
    releaseScratch(shifts);
  } else {
    resetGaps(contacts.mutual);
    resetGaps(contacts.anchored);
  }
}

function runPass(shifts: usize, set: ContactSet): void {
  for (let at = set.begin; at < set.end; at += set.stride) {
    const block = changetype<ContactBlock>(at);
    const push = mul(greater(f32x4.neg(add(block.gap, widening(shifts, block))), zero()), block.mass);
    scatter(shifts, at, mul(push, block.normalX), mul(push, block.normalY), mul(push, block.normalZ), true);
  }
}

function limitShifts(batch: Batch, shifts: usize): void {
  const most = MOST_PUSH_SPEED * (settings().fixedDt as f32);
  for (let slot = batch.linkedEnd; slot < batch.freeEnd; slot += SLOT) {
    const shift = v128.load(shifts + slot);
    const squared = dot(shift, shift);
    if (squared > most * most) v128.store(shifts + slot, withW(scale(shift, most / sqrt<f32>(squared)), wOf(shift)));
  }
}

/** What is left waits for the next tick. The contacts see only the depth that their load had caused. */
function hideRest(shifts: usize, set: ContactSet): void {
  for (let at = set.begin; at < set.end; at += set.stride) {
    const block = changetype<ContactBlock>(at);
    const widened = widening(shifts, block);
    block.gap = greater(add(block.startGap, widened), sub(block.startGap, block.gap));
    block.startGap = sub(block.gap, widened);
  }
}

function resetGaps(set: ContactSet): void {
  for (let at = set.begin; at < set.end; at += set.stride) changetype<ContactBlock>(at).gap = changetype<ContactBlock>(at).startGap;
}
