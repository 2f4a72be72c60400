// Sorts items into blocks of four that share no free particle, by greedy colouring with a bit mask for each particle.
// Use: `choose` for every item, `layOut`, then `nextLane` for every item, which must write all its fields, and `pad`.
import { takeZeroed } from '../state/memory';
import { Batch } from './batch';

/** Items that find all the other colours taken get a block each. */
const SOLITARY = 63;
const CURSOR_BYTES: usize = 4 * (SOLITARY + 1);

@unmanaged
export class Colouring {
  masks: usize;
  /** For each colour: its number of items, and after `layOut` its next lane. */
  cursors: usize;
  freeEnd: usize;
  /** One more than the highest that is taken. */
  colours: i32;

  /** `a` and `b` are slots. Any number of lanes may share one that is not free. */
  @inline
  choose(a: usize, b: usize): u8 {
    const maskA = this.masks + (a < this.freeEnd ? a >> 1 : 0);
    const maskB = this.masks + (b < this.freeEnd ? b >> 1 : 0);
    const colour = ctz(~(load<u64>(maskA) | load<u64>(maskB)) | ((1 as u64) << SOLITARY));
    store<u64>(maskA, load<u64>(maskA) | ((1 as u64) << colour));
    store<u64>(maskB, load<u64>(maskB) | ((1 as u64) << colour));
    store<u64>(this.masks, 0);
    const cursor = this.cursors + ((colour as usize) << 2);
    store<i32>(cursor, load<i32>(cursor) + 1);
    this.colours = max(this.colours, (colour as i32) + 1);
    return colour as u8;
  }

  /** The number of items at a free slot. */
  @inline
  countAt(slot: usize): i32 {
    return popcnt(load<u64>(this.masks + (slot >> 1))) as i32;
  }

  /** Returns the number of blocks. */
  layOut(): i32 {
    let blocks = 0;
    for (let colour = 0; colour < this.colours; colour++) {
      const count = load<i32>(this.cursors + (colour << 2));
      store<i32>(this.cursors + (colour << 2), 4 * blocks);
      blocks += colour == SOLITARY ? count : (count + 3) >> 2;
    }
    return blocks;
  }

  /** After the last `nextLane`: zeroes the lanes that no item took. That is far less to write than all the blocks. */
  pad(blocks: usize, stride: usize): void {
    for (let colour = 0; colour < min(this.colours, SOLITARY); colour++) {
      for (let lane = load<i32>(this.cursors + (colour << 2)); (lane & 3) != 0; lane++) clearLane(blocks + (lane >> 2) * stride + ((lane & 3) << 2), stride);
    }
  }

  /** The address of a block, plus 4 bytes for each lane before the item's own. */
  @inline
  nextLane(colour: u8, blocks: usize, stride: usize): usize {
    const cursor = this.cursors + ((colour as usize) << 2);
    const lane = load<i32>(cursor);
    store<i32>(cursor, lane + (colour == SOLITARY ? 4 : 1));
    if (colour == SOLITARY) memory.fill(blocks + (lane >> 2) * stride, 0, stride);
    return blocks + (lane >> 2) * stride + ((lane & 3) << 2);
  }
}

function clearLane(lane: usize, stride: usize): void {
  for (let field = lane; field < lane + stride; field += 16) store<i32>(field, 0);
}

export function startColouring(batch: Batch): Colouring {
  const colouring = changetype<Colouring>(takeZeroed(offsetof<Colouring>() + CURSOR_BYTES + (batch.freeEnd >> 1)));
  colouring.cursors = changetype<usize>(colouring) + offsetof<Colouring>();
  colouring.masks = colouring.cursors + CURSOR_BYTES;
  colouring.freeEnd = batch.freeEnd;
  return colouring;
}
