// Packs the links of a deformable into aligned link batches. Links that are damped or can break, and all those of a mesh that packs badly, are left to
// the general solver.
import { splat, zero } from '../../math/vector';
import { take, takeZeroed } from '../../memory/scratch';
import { addTo, itemAt, NONE, strideOf } from '../../memory/tables';
import { ENDLESS, LinkBatch, LinkBatchCold, Quad } from '../../state/cooked';
import { Deformable } from '../../state/deformable';
import { COMPRESSION_SHARE, linkAt, LinkFlag } from '../../state/link';
import { Mesh, Tie, TIE_BYTES } from './mesh';
import { extendCooked } from './storage';

/** A LinkBatch costs about a third of a block that gathers its ends, so batching pays from this mean number of links in each. */
const LEAST_FILL: f32 = 1.6;
/** A link tries this many of its quad's batches, so that a vertex with many links does not take quadratic time. */
const MOST_TRIES = 32;
const COLOURS = 64;

@unmanaged
class Draft {
  links: v128;
  a: usize;
  b: usize;
  /** The next draft that starts at the same quad. */
  next: Draft | null;
  colour: i32;
}

/** The most bytes of cooked data that its batches may take. */
export function roomForBatches(mesh: Mesh): usize {
  return (((mesh.links as f32) / LEAST_FILL) as usize) * (strideOf<LinkBatch>() + strideOf<LinkBatchCold>());
}

export function batchLinks(mesh: Mesh): void {
  const deformable = mesh.deformable;
  const drafts = take(mesh.links * strideOf<Draft>());
  const count = draftBatches(mesh, drafts);
  const bytes = (strideOf<LinkBatch>() + strideOf<LinkBatchCold>()) * count;
  if (bytes > roomForBatches(mesh)) return;
  deformable.linkBatchesAt = extendCooked(deformable, bytes);
  deformable.linkBatches = count;

  // Batches of one colour share no quad, so the processor can overlap them, and cloth sags evenly.
  const cursors = takeZeroed(4 * (COLOURS + 1));
  for (let i = 0; i < count; i++) addTo(cursors + 4 * (itemAt<Draft>(drafts, i).colour + 1), 1);
  for (let at = cursors; at < cursors + 4 * COLOURS; at += 4) store<i32>(at, load<i32>(at) + load<i32>(at, 4), 4);
  for (let i = 0; i < count; i++) {
    const draft = itemAt<Draft>(drafts, i);
    const index = addTo(cursors + 4 * draft.colour, 1);
    writeBatch(deformable, deformable.linkBatchAt(index), deformable.coldDataAt(index), draft);
  }
}

function draftBatches(mesh: Mesh, drafts: usize): i32 {
  const deformable = mesh.deformable;
  const heads = takeZeroed(4 * deformable.quads);
  const masks = takeZeroed(8 * deformable.quads);
  let count = 0;
  for (let vertex = 0; vertex < deformable.vertices; vertex++) mesh.fanOf(vertex).mark = deformable.placeOf(vertex);
  for (let place = 0; place < 4 * deformable.quads; place++) {
    const quad = place >> 2;
    const lane = place & 3;
    const vertex = quad + lane * deformable.quads;
    for (let at = mesh.fanOf(min(vertex, deformable.vertices)).ties; vertex < deformable.vertices && at < mesh.fanOf(vertex + 1).ties; at += TIE_BYTES) {
      const tie = changetype<Tie>(at);
      if (!tie.isBatchable) continue;
      const far = mesh.fanOf(tie.far).mark;
      if (far < place) continue;
      const b = (far >> 2) * strideOf<Quad>() + 4 * ((far & 3) - lane);
      let draft = findDraft(load<Draft | null>(heads + 4 * quad), b, lane);
      if (draft == null) {
        draft = itemAt<Draft>(drafts, count++);
        draft.links = zero();
        draft.a = quad * strideOf<Quad>();
        draft.b = b;
        draft.colour = takeColour(masks + 8 * quad, masks + 8 * (far >> 2));
        draft.next = load<Draft | null>(heads + 4 * quad);
        // A batch within a single quad is not listed for other links to join, since they would share a vertex.
        if (far >> 2 != quad) store<Draft>(heads + 4 * quad, draft);
      }
      store<i32>(changetype<usize>(draft) + 4 * lane, tie.key >> 1);
    }
  }
  return count;
}

function findDraft(draft: Draft | null, b: usize, lane: i32): Draft | null {
  for (let tries = 0; draft != null && tries < MOST_TRIES; tries++) {
    if (draft.b == b && load<i32>(changetype<usize>(draft) + 4 * lane) == NONE) return draft;
    draft = draft.next;
  }
  return null;
}

function takeColour(maskA: usize, maskB: usize): i32 {
  const colour = ctz(~(load<u64>(maskA) | load<u64>(maskB)) | ((1 as u64) << (COLOURS - 1)));
  store<u64>(maskA, load<u64>(maskA) | ((1 as u64) << colour));
  store<u64>(maskB, load<u64>(maskB) | ((1 as u64) << colour));
  return colour as i32;
}

function writeBatch(deformable: Deformable, linkBatch: LinkBatch, cold: LinkBatchCold, draft: Draft): void {
  linkBatch.a = draft.a;
  linkBatch.b = draft.b;
  linkBatch.restLength = cold.restLength = splat(ENDLESS);
  for (let offset: usize = 0; offset < 16; offset += 4) {
    const id = load<i32>(changetype<usize>(draft) + offset);
    if (id == NONE) continue;
    const link = linkAt(id);
    const lane = changetype<usize>(linkBatch) + offset;
    store<f32>(changetype<usize>(cold) + offset, link.restLength as f32, offsetof<LinkBatchCold>('restLength'));
    store<f32>(changetype<usize>(cold) + offset, link.compliance as f32, offsetof<LinkBatchCold>('compliance'));
    store<f32>(lane, (link.restLength as f32) + link.compensation, offsetof<LinkBatch>('restLength'));
    store<f32>(lane, link.has(LinkFlag.Slack) ? 0 : link.compliance > 0 ? 1 : COMPRESSION_SHARE, offsetof<LinkBatch>('compressionShare'));
    store<f32>(lane, link.tension, offsetof<LinkBatch>('lambdaSum'));
    link.flags |= LinkFlag.Batched;
    link.lane = lane - deformable.cooked;
  }
}
