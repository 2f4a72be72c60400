// Finds the free chains of a batch, which ./stages.ts defines, and solves them before the rest of the batch.
import { withW, wOf } from '../../math/vector';
import { releaseScratch, scratchTop, take, takeZeroed } from '../../memory/scratch';
import { linkAt, LinkFlag, LinkKind } from '../../state/link';
import { Node, nodeAt, NodeFlag } from '../../state/node';
import { pairAt } from '../../state/pair';
import { contactAt, LiveLink } from '../../state/work';
import { Batch, SLOT } from '../batch/batch';
import { boundsAt } from '../batch/bounds';
import { Immersion } from '../batch/fluids';
import { Cloth } from '../cloth/cloth';
import { POINT_LENGTH } from '../groups/plan';
import { ChainNode, chainNodeAt, runChain } from './chain';

/** The links at a slot. */
@unmanaged
class Junction {
  /** The exclusive or of their addresses, so that each of two gives the other. */
  links: usize;
  count: i32;
}

/** A link count that rules a particle out of any free chain. */
const BARRED = 3;

// @inline
function junctionAt(junctions: usize, slot: usize): Junction {
  return changetype<Junction>(junctions + (slot >> 1));
}

/** Returns the outcomes that `saveChains` needs, or 0. */
export function runChains(batch: Batch, cloths: Cloth | null): usize {
  const work = batch.work;
  const top = scratchTop();
  const outcomes = takeZeroed(2 * batch.end);
  const junctions = listJunctions(batch, cloths);
  const chainNodes = take(offsetof<ChainNode>() * (work.linkCount + 1));
  const stages = scratchTop();
  let hasAny = false;
  for (let i = 0; i < 2 * work.linkCount; i++) {
    const live = work.linkAt(i >> 1);
    const start = i & 1 ? live.b : live.a;
    if (live.isSolved || !(start.has(NodeFlag.Fixed) || junctionAt(junctions, start.slot).count == 1)) continue;
    const links = trace(junctions, start, live, chainNodes);
    releaseScratch(stages);
    if (links == 0 || !runChain(batch, chainNodes, links, outcomes)) continue;
    hasAny = true;
    for (let link = 0; link < links; link++) chainNodeAt(chainNodes, link).live.isSolved = true;
  }
  releaseScratch(hasAny ? junctions : top);
  if (hasAny) finishIslands(batch, outcomes);
  return hasAny ? outcomes : 0;
}

/** A free chain has had its whole interval, so no cut concerns it. */
function finishIslands(batch: Batch, outcomes: usize): void {
  batch.isWatched = false;
  for (let slot: usize = SLOT; slot < batch.freeEnd; slot += SLOT) {
    if (wOf(v128.load(outcomes + 2 * slot)) != 0) batch.islandIn(slot).isFinished = true;
    else if (boundsAt(batch, slot).cutTolerance < Infinity) batch.isWatched = true;
  }
}

function listJunctions(batch: Batch, cloths: Cloth | null): usize {
  const work = batch.work;
  const junctions = takeZeroed(batch.end >> 1);
  for (let i = 0; i < work.linkCount; i++) {
    const live = work.linkAt(i);
    const count = isPlain(live) ? 1 : BARRED;
    for (let side = 0; side < 2; side++) {
      const junction = junctionAt(junctions, (side ? live.b : live.a).slot);
      junction.links ^= changetype<usize>(live);
      junction.count += count;
    }
  }
  for (let i = 0; i < work.contactCount; i++) {
    const contact = contactAt(work.contacts, i);
    const pair = pairAt(contact.pair);
    junctionAt(junctions, nodeAt(pair.a).slot).count = junctionAt(junctions, nodeAt(pair.b).slot).count = BARRED;
  }
  for (let triangleContact = batch.triangleContacts; triangleContact != null; triangleContact = triangleContact!.next)
    for (let end: usize = 0; end < 4; end++) junctionAt(junctions, triangleContact.slot(end)).count = BARRED;
  for (let immersion = changetype<Immersion | null>(batch.immersions); immersion != null; immersion = immersion!.next)
    junctionAt(junctions, immersion.slot).count = BARRED;
  for (let cloth = cloths; cloth != null; cloth = cloth!.next) {
    for (let vertex = 0; vertex < cloth.deformable.vertices; vertex++) junctionAt(junctions, nodeAt(cloth.deformable.nodeOf(vertex)).slot).count = BARRED;
  }
  return junctions;
}

/** Whether a link may be part of a free chain. A slack link may while it is taut. */
// @inline
function isPlain(live: LiveLink): bool {
  if (!live.isDirect || live.kind == LinkKind.Joint || (live.a.flags | live.b.flags) & NodeFlag.Dynamic) return false;
  const link = linkAt(live.link);
  const isLoose = link.has(LinkFlag.Slack) && link.lastTension <= 0;
  return link.compliance == 0 && link.reeled == 0 && link.restLength >= POINT_LENGTH && !isLoose;
}

/** Lists the path that starts with `live` at `node`, and marks its particles as BARRED. Returns the number of its links, or 0 if it is no free chain. */
function trace(junctions: usize, node: Node, live: LiveLink, chainNodes: usize): i32 {
  for (let links = 0; ; links++) {
    const chainNode = chainNodeAt(chainNodes, links);
    const junction = junctionAt(junctions, node.slot);
    const count = node.has(NodeFlag.Fixed) ? 1 : junction.count;
    chainNode.node = node;
    junction.count = BARRED;
    if (count >= BARRED) break;
    if (links > 0 && count == 1) return links;
    if (links > 0) live = changetype<LiveLink>(junction.links ^ changetype<usize>(live));
    chainNode.live = live;
    node = live.a == node ? live.b : live.a;
  }
  return 0;
}

/** The batch's substeps have let the particles of free chains fall freely. This overwrites their velocities and offsets with the chains' own results. */
export function saveChains(batch: Batch, outcomes: usize): void {
  for (let slot: usize = SLOT; slot < batch.linkedEnd; slot += SLOT) {
    const velocity = v128.load(outcomes + 2 * slot);
    if (wOf(velocity) == 0) continue;
    v128.store(batch.velocities + slot, withW(velocity, wOf(batch.velocity(slot))));
    v128.store(batch.offsets + slot, v128.load(outcomes + 2 * slot, 16));
  }
}
