// The records that the twin has too: those of particles, bodies, links and deformables. Only their ids and their history are taken from the bytes.
import { LinkFlag, NodeFlag } from '../generated/layout';
import { NONE } from '../kernel';
import { rulesOfCollider } from '../state/kinds';
import { conform } from '../state/lanes';
import * as rules from '../state/rules';
import { impossible } from '../state/tables';
import type { Claims } from './claims';

/** Claims all that belongs to the nodes, links and deformables that are claimed already. */
export function claimParts(claims: Claims): void {
  const { stored, twin } = claims;
  for (const id of claims.claimed('Deformables')) {
    claims.claim('Nodes', stored.Deformables.word(id, 'proxy'), twin.Deformables.word(claims.twinId('Deformables', id), 'proxy'));
  }
  for (const id of claims.claimed('Nodes')) claimRigid(claims, id);
  claimExemptions(claims);
  for (const id of claims.claimed('Links')) {
    const given = (field: 'a' | 'b' | 'pointA' | 'pointB' | 'joint'): number => twin.Links.word(claims.twinId('Links', id), field);
    if (given('pointA') !== given('a')) claims.claim('Nodes', stored.Links.word(id, 'pointA'), given('pointA'));
    if (given('pointB') !== given('b')) claims.claim('Nodes', stored.Links.word(id, 'pointB'), given('pointB'));
    if (given('joint') !== NONE) claims.claim('Joints', stored.Links.word(id, 'joint'), given('joint'));
  }
  for (const id of claims.claimed('Joints')) claimAxesAndTerms(claims, id);
}

/** Those of a generic joint, or of a coupling. */
function claimAxesAndTerms(claims: Claims, id: number): void {
  const { stored, twin } = claims;
  const twinId = claims.twinId('Joints', id);
  let axis = id;
  for (let other = twin.Joints.word(twinId, 'next'); twin.Joints.word(twinId, 'isGeneric') && other !== NONE; other = twin.Joints.word(other, 'next')) {
    axis = stored.Joints.word(axis, 'next');
    claims.claim('Joints', axis, other);
  }
  let term = stored.Joints.word(id, 'firstSummand');
  for (let other = twin.Joints.word(twinId, 'firstSummand'); other !== NONE; other = twin.Terms.word(other, 'nextSummand')) {
    claims.claim('Terms', term, other);
    term = stored.Terms.word(term, 'nextSummand');
  }
}

function claimRigid(claims: Claims, node: number): void {
  const { stored, twin } = claims;
  const twinRigid = twin.Traits.word(claims.twinId('Nodes', node), 'rigid');
  if (twinRigid === NONE) return;
  const rigid = stored.Traits.word(node, 'rigid');
  claims.claim('Rigids', rigid, twinRigid);
  let collider = stored.Rigids.word(rigid, 'firstCollider');
  for (let other = twin.Rigids.word(twinRigid, 'firstCollider'); other !== NONE; other = twin.Colliders.word(other, 'nextOfBody')) {
    claims.claim('Colliders', collider, other);
    collider = stored.Colliders.word(collider, 'nextOfBody');
  }
}

/** The links that only let two things pass through each other have no handles, so they are known by their ends. */
function claimExemptions(claims: Claims): void {
  const { stored, twin } = claims;
  const unclaimed = new Map<string, number>();
  const keyOf = (a: number, b: number): string => `${Math.min(a, b)},${Math.max(a, b)}`;
  for (let id = 1; id <= twin.Links.last; id++) {
    if (twin.Links.word(id, 'flags') & LinkFlag.Inert && claims.storedId('Links', id) === NONE) {
      unclaimed.set(keyOf(twin.Links.word(id, 'a'), twin.Links.word(id, 'b')), id);
    }
  }
  for (let id = 1; id <= stored.Links.last; id++) {
    if (claims.has('Links', id)) continue;
    const [a, b] = (['a', 'b'] as const).map((end) => claims.twinId('Nodes', stored.Links.word(id, end)));
    const twinId = unclaimed.get(keyOf(a, b));
    if (twinId === undefined) continue;
    unclaimed.delete(keyOf(a, b));
    claims.claim('Links', id, twinId);
    // A description does not say which end came first.
    for (const field of ['a', 'pointA'] as const) twin.Links.setWord(twinId, field, a);
    for (const field of ['b', 'pointB'] as const) twin.Links.setWord(twinId, field, b);
  }
  if (unclaimed.size > 0) throw impossible('no link for a pair that passes through each other');
}

/** `stale` holds the stored ids of the deformables that wait to be cooked again. */
export function conformObjects(claims: Claims, stale: ReadonlySet<number>): void {
  const { stored, twin, storedId } = claims;
  const { Nodes, Traits, Links } = stored;
  const anchors = Traits.as('Anchor');
  for (const id of claims.claimed('Nodes')) {
    conform(rules.TRAITS, Traits, id, claims.twinOf('Nodes', id, 'Traits'));
    conform(stale.has(Traits.word(id, 'deformable')) ? rules.STALE_VERTEX : rules.NODE, Nodes, id, claims.twinOf('Nodes', id));
    if (!(Nodes.word(id, 'flags') & NodeFlag.Anchor)) continue;
    anchors.setWord(id, 'body', storedId('Nodes', anchors.word(id, 'body')));
    anchors.setWord(id, 'link', storedId('Links', anchors.word(id, 'link')));
  }
  for (const id of claims.claimed('Rigids')) conform(rules.RIGID, stored.Rigids, id, claims.twinOf('Rigids', id));
  for (const id of claims.claimed('Colliders')) {
    conform(rulesOfCollider(twin, claims.twinId('Colliders', id)), stored.Colliders, id, claims.twinOf('Colliders', id));
  }
  for (const id of claims.claimed('Links')) {
    const [a, b] = (['a', 'b'] as const).map((end) => storedId('Nodes', twin.Links.word(claims.twinId('Links', id), end)));
    conform(rules.LINK, Links, id, claims.twinOf('Links', id), claims.inverseMassAt(a, b));
  }
  for (const id of claims.claimed('Joints')) {
    const link = storedId('Links', twin.Joints.word(claims.twinId('Joints', id), 'link'));
    const inverseMass = link === NONE ? 0 : claims.inverseMassAt(Links.word(link, 'a'), Links.word(link, 'b'));
    conform(rules.JOINT, stored.Joints, id, claims.twinOf('Joints', id), inverseMass);
  }
  for (const id of claims.claimed('Terms')) conform(rules.TERM, stored.Terms, id, claims.twinOf('Terms', id));
  for (const id of claims.claimed('Characters')) conform(rules.CHARACTER, stored.Characters, id, claims.twinOf('Characters', id));
  if (stored.Poses.last !== twin.Poses.last) throw impossible('more or fewer poses than there are bodies');
  for (let id = 1; id <= twin.Poses.last; id++) conform(rules.BODY_POSE, stored.Poses, id, { rows: twin.Poses, id, storedId });
}

/** Each end of each claimed edge must be in its node's list, once. The edges' ends are claimed nodes. */
export function checkLists(claims: Claims, pool: 'Links' | 'Pairs'): void {
  const edges = claims.stored[pool].as('Link');
  let ends = 0;
  for (const node of claims.claimed('Nodes')) {
    let key = claims.stored.Traits.word(node, pool === 'Links' ? 'firstLink' : 'firstPair');
    // A list that ran in a circle would reach some end from a second predecessor.
    for (let previous = NONE; key !== NONE; ends++) {
      const [id, isB] = [key >> 1, key & 1];
      const isInPlace = claims.has(pool, id) && edges.word(id, isB ? 'b' : 'a') === node && edges.word(id, isB ? 'previousAtB' : 'previousAtA') === previous;
      if (!isInPlace) throw impossible(`a broken list of ${pool} at a node`, node);
      previous = key;
      key = edges.word(id, isB ? 'nextAtB' : 'nextAtA');
    }
  }
  if (ends !== 2 * claims.claimed(pool).length) throw impossible(`${pool} that are in no list`);
}
