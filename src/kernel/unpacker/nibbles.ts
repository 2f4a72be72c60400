// Codes four bits at a time, under a model that learns as it goes.
// Each context owns 16 logits, and their sums go through a softmax: multinomial logistic regression, by gradient descent.
// The coder is rANS (Duda 2013). The even nibbles are the lanes of one vector, and the odd ones those of another.
import { readDigit } from './digits';
import { isOperand, Rates, ratesOf, Role } from './roles';

export const UNKNOWN = -1;

/** An operand has only the first half, which saves time at start-up. */
const CONTEXT_COUNT = 8;
const CONTEXTS = memory.data(4 * CONTEXT_COUNT, 4);
/** Where the logits of each context are. */
const SLOTS = memory.data(4 * CONTEXT_COUNT, 4);
const OPERAND_SLOTS = 1 << 15;
/** More would collide less, but fresh memory takes time. */
const WORD_SLOTS = 6 << 15;
const SLOT_COUNT = OPERAND_SLOTS + WORD_SLOTS;
/** For each slot, 16 logits as i16, in 1/1024 of a doubling. */
const LOGITS = memory.data(32 * SLOT_COUNT, 64);
/** For each slot, how far its rate of learning has fallen, as u16. */
const CAUTION = memory.data(2 * SLOT_COUNT, 4);
/** Where each nibble's range starts, and then its share, as u16. */
const RANGES = memory.data(64, 64);

const SHARE_BITS = 15;
/** Short of 2¹⁵ by what the shares can gain: each is rounded, and has 1 added so that none is 0. */
const CERTAIN = 32740;
/** A nibble that was given more than this teaches too little to be worth the time. */
const EXPECTED = 28000;

/** Huffman's code, which gzip will apply, wastes nothing on a power of two. */
const RADIX = 64;
const LEAST_STATE = 1 << 24;

let state = 0;
let record: usize = 0;

/** From now on the start and the share of each nibble are listed at `to`, unless that is 0. */
// @inline
export function beginNibbles(to: usize): void {
  state = 0;
  record = to;
}

/** Fresh memory takes two faults for a page if it is first read, and one if it is first written. */
// @inline
export function clearModel(): void {
  memory.fill(LOGITS, 0, 32 * SLOT_COUNT);
}

export function rangesEnd(): usize {
  return record;
}

// @inline
export function mix(a: i32, b: i32): i32 {
  return (rotl(a, 13) + b + 1) * 0x2c1b3c6d;
}

// @inline
export function setContexts(a: i32, b: i32, c: i32, d: i32): void {
  store<i32>(CONTEXTS, a);
  store<i32>(CONTEXTS, b, 4);
  store<i32>(CONTEXTS, c, 8);
  store<i32>(CONTEXTS, d, 12);
}

// @inline
export function setWordContexts(e: i32, f: i32, g: i32, h: i32): void {
  store<i32>(CONTEXTS, e, 16);
  store<i32>(CONTEXTS, f, 20);
  store<i32>(CONTEXTS, g, 24);
  store<i32>(CONTEXTS, h, 28);
}

/** Learns from the nibble, and first reads it if it is UNKNOWN. `place` says which nibble of the number it is. */
export function codeNibble(role: Role, place: i32, known: i32): i32 {
  const end = (4 * CONTEXT_COUNT) >> i32(isOperand(role));
  const slotCount: u64 = isOperand(role) ? OPERAND_SLOTS : WORD_SLOTS;
  const firstSlot = isOperand(role) ? WORD_SLOTS : 0;
  const salt = (place * 8 + role) * 32;
  let even = i32x4.splat(0);
  let odd = even;
  for (let at = 0; at < end; at += 4) {
    const hash: u32 = (load<i32>(at, CONTEXTS) + (salt + at) * 0x61c88647) * 0x85ebca6b;
    const slot = (firstSlot + i32(((hash as u64) * slotCount) >> 32)) << 5;
    store<i32>(at, slot, SLOTS);
    even = i16x8.add_sat_s(even, v128.load(slot, LOGITS));
    odd = i16x8.add_sat_s(odd, v128.load(slot, LOGITS + 16));
  }
  even = exponentials(even);
  odd = exponentials(odd);
  const scale = f32x4.splat((CERTAIN as f32) / totalOf(even, odd));
  even = sharesOf(even, scale);
  odd = sharesOf(odd, scale);

  const oddEnds = runningSum(i16x8.add(even, odd));
  const oddStarts = i16x8.sub(oddEnds, odd);
  const evenStarts = i16x8.sub(oddStarts, even);
  v128.store(RANGES, evenStarts);
  v128.store(RANGES, oddStarts, 16);
  v128.store(RANGES, even, 32);
  v128.store(RANGES, odd, 48);
  const point = known == UNKNOWN ? nextPoint() : (load<u16>(rangeOf(known), RANGES) as i32);
  const points = i16x8.splat(point as i16);
  const isBeforeOdd = i16x8.gt_s(oddStarts, points);
  const isBeforeNext = i16x8.gt_s(oddEnds, points);
  const nibble = 16 - popcnt(i8x16.bitmask(i8x16.narrow_i16x8_s(isBeforeOdd, isBeforeNext)));
  const start = load<u16>(rangeOf(nibble), RANGES) as i32;
  const share = load<u16>(rangeOf(nibble), RANGES + 32) as i32;
  if (known == UNKNOWN) state = (state >> SHARE_BITS) * share + point - start;
  if (record) {
    store<i32>(record, start | (share << 16));
    record += 4;
  }
  if (share > EXPECTED) return nibble;

  // The gradient is the shares, less certainty for the nibble that came.
  const certain = i16x8.splat(CERTAIN as i16);
  even = i16x8.sub(even, v128.and(certain, v128.xor(isBeforeOdd, i16x8.gt_s(evenStarts, points))));
  odd = i16x8.sub(odd, v128.and(certain, v128.xor(isBeforeNext, isBeforeOdd)));
  const rates = ratesOf(role);
  for (let at = 0; at < end; at += 4) learn(load<usize>(at, SLOTS), rates, even, odd, CERTAIN - share);
  return nibble;
}

// @inline
function rangeOf(nibble: i32): usize {
  return ((nibble & 1) << 4) | (nibble & 14);
}

/** 2^logit, linear between powers of two (Schraudolph 1999), as the upper halves of f32s. */
// @inline
function exponentials(logits: v128): v128 {
  return i16x8.add(i16x8.shr_s(logits, 3), i16x8.splat(0x3f80));
}

/** Every other half is in place as an f32 already. Its neighbour only adds to its last bits. */
// @inline
function totalOf(even: v128, odd: v128): f32 {
  let sum = f32x4.add(f32x4.add(even, i32x4.shl(even, 16)), f32x4.add(odd, i32x4.shl(odd, 16)));
  sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
  return f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
}

/** Adding 2²³ leaves the nearest integer in the low bits. */
// @inline
function sharesOf(halves: v128, scale: v128): v128 {
  const bias = f32x4.splat(0x800001);
  const low = f32x4.add(f32x4.mul(i32x4.shl(halves, 16), scale), bias);
  const high = f32x4.add(f32x4.mul(halves, scale), bias);
  return v128.or(i32x4.shr_u(i32x4.shl(low, 16), 16), i32x4.shl(high, 16));
}

// @inline
function runningSum(lanes: v128): v128 {
  lanes = i16x8.add(lanes, i64x2.shl(lanes, 16));
  lanes = i16x8.add(lanes, i64x2.shl(lanes, 32));
  return i16x8.add(lanes, v128.shuffle<i16>(lanes, i32x4.splat(0), 8, 8, 8, 8, 3, 3, 3, 3));
}

// @inline
function nextPoint(): i32 {
  while (state < LEAST_STATE) state = state * RADIX + readDigit();
  return state & ((1 << SHARE_BITS) - 1);
}

// @inline
function learn(slot: usize, rates: Rates, even: v128, odd: v128, error: i32): void {
  const caution = load<u16>(slot >> 4, CAUTION) as i32;
  store<u16>(slot >> 4, caution + ((((rates.fall as i32) - caution) * error) >> rates.slowness), CAUTION);
  const rate = i16x8.splat((rates.first - caution) as i16);
  v128.store(slot, i16x8.sub_sat_s(v128.load(slot, LOGITS), i16x8.q15mulr_sat_s(even, rate)), LOGITS);
  v128.store(slot, i16x8.sub_sat_s(v128.load(slot, LOGITS + 16), i16x8.q15mulr_sat_s(odd, rate)), LOGITS + 16);
}
