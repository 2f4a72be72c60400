// Adding, changing and removing links.
import { forgetPairs } from '../broadphase/pairs';
import { wake, wakeIfFree, wakeTouched } from '../islands/wake';
import { squaredLength } from '../math/scalar';
import { acquireMember, exclude, include } from '../memory/bitset';
import { table, TableId } from '../memory/tables';
import { anchorAt } from '../state/anchor';
import { connect, disconnect, firstKey, nextKey } from '../state/edge';
import { displaceEnds, linkAt, LinkFlag, pointAt } from '../state/link';
import { MOVING_BODY, nodeAt, NodeFlag } from '../state/node';
import { checkCouplings } from './couplings';
import { isJointOpen, releaseJoint } from './joints';
import { addNode, releaseNode } from './nodes';

/** If an edit leaves a rigid link with more strain than this, its length is restored by projection, which adds no velocity. */
const PROJECTED_STRAIN = 1e-3;

export function addLink(a: i32, b: i32): i32 {
  table(TableId.Broken).reserve(table(TableId.Links).count + 1);
  const id = acquireMember(TableId.Links, TableId.AwakeLinks);
  connect(TableId.Links, id, a, b);
  linkAt(id).pointA = a;
  linkAt(id).pointB = b;
  return id;
}

/** Gives the end of a link at a body its anchor. A key is 2 × the link's id + the side. */
export function addAnchor(key: i32): i32 {
  const id = addNode(NodeFlag.Fixed | NodeFlag.Anchor, 0, 0, 0);
  const link = linkAt(key >> 1);
  anchorAt(id).body = pointAt(key);
  anchorAt(id).link = key >> 1;
  if (key & 1) link.pointB = id;
  else link.pointA = id;
  return id;
}

/** Moves one end of a link from one particle to another. */
export function moveLinkEnd(id: i32, from: i32, to: i32): void {
  const link = linkAt(id);
  const isFirst = link.a == from;
  disconnect(TableId.Links, id);
  connect(TableId.Links, id, isFirst ? to : link.a, isFirst ? link.b : to);
  if (isFirst) link.pointA = to;
  else link.pointB = to;
  nodeAt(to).flags |= nodeAt(from).flags & NodeFlag.HasPassThrough;
  // It was idle if both its ends were fixed.
  if (!link.has(LinkFlag.Inert)) include(TableId.AwakeLinks, id);
}

/** After the bridge has written a link's fields. */
export function linkChanged(id: i32): void {
  const link = linkAt(id);
  if (link.has(LinkFlag.Inert)) return;
  wakeEnds(id);
  include(TableId.AwakeLinks, id);
  checkLength(id);
}

export function wakeEnds(id: i32): void {
  wakeIfFree(linkAt(id).a);
  wakeIfFree(linkAt(id).b);
}

export function setPassThrough(id: i32, passes: bool): void {
  const link = linkAt(id);
  link.flags = passes ? link.flags | LinkFlag.PassThrough : link.flags & ~LinkFlag.PassThrough;
  nodeAt(link.a).flags |= NodeFlag.HasPassThrough;
  nodeAt(link.b).flags |= NodeFlag.HasPassThrough;
  // One end must search for its pairs again. A particle does so at the least cost, and a static body never does.
  const seeker = nodeAt(link.b).has(NodeFlag.Particle) || !nodeAt(link.a).has(NodeFlag.Particle | MOVING_BODY) ? link.b : link.a;
  if (!nodeAt(seeker).has(NodeFlag.Particle | MOVING_BODY)) return;
  wakeTouched(seeker);
  forgetPairs(seeker);
  wake(seeker);
}

export function linkLength(id: i32): f64 {
  const a = nodeAt(linkAt(id).pointA);
  const b = nodeAt(linkAt(id).pointB);
  return sqrt(squaredLength(b.x - a.x, b.y - a.y, b.z - a.z));
}

export function isViolated(id: i32): bool {
  const link = linkAt(id);
  const stretch = linkLength(id) - link.restLength + link.reeled;
  return link.has(LinkFlag.Joint) ? isJointOpen(id) : (link.has(LinkFlag.Slack) ? stretch : abs(stretch)) > PROJECTED_STRAIN * link.restLength;
}

export function checkLength(id: i32): void {
  const link = linkAt(id);
  if (link.has(LinkFlag.Inert) || link.compliance > 0) return;
  if (link.has(LinkFlag.Coupled)) checkCouplings(link);
  if (isViolated(id)) displaceEnds(id);
}

export function removeLink(id: i32): void {
  const link = linkAt(id);
  if (link.has(LinkFlag.PassThrough)) setPassThrough(id, false);
  if (!link.has(LinkFlag.Inert)) {
    loosen(link.a);
    loosen(link.b);
  }
  if (link.pointB != link.b) releaseNode(link.pointB);
  if (link.pointA != link.a) releaseNode(link.pointA);
  if (link.has(LinkFlag.Joint)) releaseJoint(link.joint);
  disconnect(TableId.Links, id);
  exclude(TableId.AwakeLinks, id);
  table(TableId.Links).release(id);
}

// @inline
function loosen(id: i32): void {
  wakeIfFree(id);
  nodeAt(id).flags = (nodeAt(id).flags & ~(NodeFlag.Jointed | NodeFlag.Held)) | NodeFlag.Rewired;
}

/** For walking a node's links. A key is 2 × a link's id + the side, and 0 ends the walk. */
export function firstLinkKey(node: i32): i32 {
  return firstKey(TableId.Links, node);
}

export function nextLinkKey(key: i32): i32 {
  return nextKey(TableId.Links, key);
}
