// The symbolic factorisation: chooses the order of elimination by minimum degree (Tinney and Walker, 1967), and lists the fill-in.
// A tree is eliminated from its leaves, with no fill-in. A loop, a ladder or a truss fills a few blocks for each vertex.
// A body counts as one vertex, and its rotation is eliminated just before its translation.
import { scramble } from '../../math/scalar';
import { clearBytes, takeArray, takeZeroed } from '../../memory/scratch';
import { MatrixBlock, Fill, Group, Vertex } from './records';

/** Eliminating a vertex costs the square of its degree. Past this, iteration is cheaper. */
const MOST_DEGREE = 6;

@unmanaged
class Entry {
  vertex: Vertex;
  next: Entry | null;
}

/** For each degree, the first and last entry of a queue. An entry is stale once its vertex has another degree. */
const QUEUES = memory.data(8 * (MOST_DEGREE + 1), 4);

// @inline
function nextAt(matrixBlock: MatrixBlock, vertex: Vertex): MatrixBlock | null {
  return matrixBlock.a == vertex ? matrixBlock.nextAtA : matrixBlock.nextAtB;
}

// @inline
function across(matrixBlock: MatrixBlock, vertex: Vertex): Vertex {
  return matrixBlock.a == vertex ? matrixBlock.b : matrixBlock.a;
}

/** Finds or makes the matrix block between two vertices. */
export function blockBetween(a: Vertex, b: Vertex): MatrixBlock {
  // Between two hubs both lists are long, but the same few matrix blocks are asked for again and again.
  const recent = RECENT + 4 * (scramble((changetype<u32>(a) ^ changetype<u32>(b)) >> 3) % RECENT_COUNT);
  const known = load<MatrixBlock | null>(recent);
  if (known != null && ((known.a == a && known.b == b) || (known.a == b && known.b == a))) return known;
  const found = findMatrixBlock(a, b);
  store<MatrixBlock>(recent, found);
  return found;
}

const RECENT_COUNT = 64;
const RECENT = memory.data(4 * RECENT_COUNT, 16);

/** Before a new plan, whose records take the place of the last one's. */
export function forgetMatrixBlocks(): void {
  clearBytes(RECENT, 4 * RECENT_COUNT);
}

function findMatrixBlock(a: Vertex, b: Vertex): MatrixBlock {
  // Walks both lists in step, so that a hub with thousands of links costs no more than its neighbour.
  let atA = a.matrixBlocks;
  let atB = b.matrixBlocks;
  while (atA != null && atB != null) {
    if (across(atA, a) == b) return atA;
    if (across(atB, b) == a) return atB;
    atA = nextAt(atA, a);
    atB = nextAt(atB, b);
  }
  const matrixBlock = changetype<MatrixBlock>(takeArray<MatrixBlock>(1));
  matrixBlock.a = a;
  matrixBlock.b = b;
  matrixBlock.nextAtA = a.matrixBlocks;
  matrixBlock.nextAtB = b.matrixBlocks;
  a.matrixBlocks = b.matrixBlocks = matrixBlock;
  if (a.translation == a && b.translation == b) {
    a.degree++;
    b.degree++;
  }
  return matrixBlock;
}

function enqueue(vertex: Vertex, mustFit: bool): void {
  if ((vertex.degree > MOST_DEGREE && !mustFit) || vertex.translation != vertex) return;
  const entry = changetype<Entry>(takeZeroed(offsetof<Entry>()));
  const queue = QUEUES + 8 * min(vertex.degree, MOST_DEGREE);
  entry.vertex = vertex;
  if (load<usize>(queue) == 0) store<Entry>(queue, entry);
  else load<Entry>(queue, 4).next = entry;
  store<Entry>(queue, entry, 4);
}

/** First in, first out: a rope is then eliminated from its two ends alternately, and the processor can overlap the two. */
function dequeue(mustFit: bool): Vertex | null {
  for (let degree = 0; degree <= MOST_DEGREE; degree++) {
    const queue = QUEUES + 8 * degree;
    for (let entry = load<Entry | null>(queue); entry != null; entry = entry!.next) {
      store<Entry | null>(queue, entry.next);
      if (entry.vertex.rank == 0 && (entry.vertex.degree == degree || (mustFit && degree == MOST_DEGREE))) return entry.vertex;
    }
  }
  return null;
}

/** Puts the group's vertices in order. Returns false if it is too dense, and then `isCore` marks the dense part. */
export function orderGroup(group: Group, mustFit: bool): bool {
  let count = 0;
  for (let vertex = group.first; vertex != null; vertex = vertex!.next) {
    vertex.isCore = true;
    enqueue(vertex, mustFit);
    count++;
  }
  let rank = 0;
  let isPeeling = true;
  group.first = group.last = null;
  for (let vertex = dequeue(mustFit); vertex != null; vertex = dequeue(mustFit)) {
    if (vertex.degree > 2) isPeeling = false;
    vertex.isCore = !isPeeling;
    const body = vertex.body;
    if (body != null) eliminate(group, body.rotation, ++rank);
    eliminate(group, vertex, ++rank);
    for (let matrixBlock = vertex.column; matrixBlock != null; matrixBlock = matrixBlock!.nextInColumn) enqueue(matrixBlock.b, mustFit);
  }
  return rank == count;
}

export function append(group: Group, vertex: Vertex): void {
  const last = group.last;
  vertex.previous = last;
  vertex.next = null;
  if (last != null) last.next = vertex;
  else group.first = vertex;
  group.last = vertex;
}

function eliminate(group: Group, vertex: Vertex, rank: i32): void {
  vertex.rank = rank;
  append(group, vertex);
  for (let matrixBlock = vertex.matrixBlocks; matrixBlock != null; matrixBlock = nextAt(matrixBlock!, vertex)) {
    if (across(matrixBlock, vertex).rank != 0) continue;
    if (matrixBlock.a != vertex) flip(matrixBlock);
    if (vertex.translation == vertex) matrixBlock.b.degree--;
    for (let other = vertex.column; other != null; other = other!.nextInColumn) {
      const fill = changetype<Fill>(takeArray<Fill>(1));
      fill.first = matrixBlock;
      fill.second = other;
      fill.target = blockBetween(matrixBlock.b, other.b);
      fill.next = vertex.fills;
      vertex.fills = fill;
    }
    matrixBlock.nextInColumn = vertex.column;
    vertex.column = matrixBlock;
  }
}

function flip(matrixBlock: MatrixBlock): void {
  const a = matrixBlock.a;
  const nextAtA = matrixBlock.nextAtA;
  matrixBlock.a = matrixBlock.b;
  matrixBlock.nextAtA = matrixBlock.nextAtB;
  matrixBlock.b = a;
  matrixBlock.nextAtB = nextAtA;
}
