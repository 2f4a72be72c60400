// Pairs, with their manifolds and their parts of custom shapes. The twin has nothing to measure them against, so each id in them is checked.
import { NodeFlag, PairKind, ShapeType } from '../generated/layout';
import { NONE } from '../kernel';
import { pointsOf, rulesOfCollider, rulesOfPair } from '../state/kinds';
import { clamp, conform } from '../state/lanes';
import { MANIFOLD, MOST_LENGTH } from '../state/rules';
import { impossible } from '../state/tables';
import type { Claims } from './claims';

export function adoptPairs(claims: Claims): void {
  const { Pairs } = claims.stored;
  for (let id = 1; id <= Pairs.last; id++) {
    if (Pairs.word(id, 'b') === NONE || Pairs.byte(id, 'kind') === PairKind.Extra) continue;
    claims.claim('Pairs', id);
    checkEnds(claims, id);
    conformPair(claims, id);
    if (Pairs.byte(id, 'kind') === PairKind.Mesh) adoptExtras(claims, id);
  }
}

function checkEnds(claims: Claims, id: number): void {
  const { Pairs, Nodes, Colliders } = claims.stored;
  const [a, b, kind] = [Pairs.word(id, 'a'), Pairs.word(id, 'b'), Pairs.byte(id, 'kind')];
  const [first, second] = [kind === PairKind.Plain ? NONE : Pairs.word(id, 'forceX'), Pairs.word(id, 'collider')];
  // One of the two may be a part, which belongs to this pair alone.
  const part = [second, first].find((collider) => Colliders.has(collider) && !claims.has('Colliders', collider));
  if (part !== undefined) adoptPart(claims, part);
  const fits = (node: number, collider: number): boolean => {
    if (!claims.has('Nodes', node)) return false;
    if (collider === NONE) return (Nodes.word(node, 'flags') & NodeFlag.Particle) !== 0;
    return claims.has('Colliders', collider) && Colliders.word(collider, 'body') === node && (collider === part || Colliders.word(collider, 'owner') === NONE);
  };
  const isOfParticles = second === NONE;
  if (a === b || kind > PairKind.Extra || !fits(a, first) || !fits(b, second) || (isOfParticles && kind !== PairKind.Plain)) {
    throw impossible('a pair whose ends do not fit', id);
  }
  if (part === first && Colliders.word(part, 'type') === ShapeType.Contact) throw impossible('a contact part that comes first in its pair', id);
}

function adoptPart(claims: Claims, id: number): void {
  const { stored, storedId } = claims;
  const { Colliders, Nodes } = stored;
  const [owner, type] = [Colliders.word(id, 'owner'), Colliders.word(id, 'type')];
  const isOwned = claims.has('Colliders', owner) && Colliders.word(owner, 'owner') === NONE && Colliders.word(owner, 'type') !== ShapeType.Proxy;
  const hasCustoms = claims.twin.Settings.byte(0, 'hasCustoms');
  if (!isOwned || !hasCustoms || (type !== ShapeType.Box && type !== ShapeType.Contact)) throw impossible('a collider that belongs to nothing', id);
  if (type === ShapeType.Box && !(Nodes.word(Colliders.word(owner, 'body'), 'flags') & NodeFlag.Custom)) throw impossible('a part of a plain shape', id);
  claims.claim('Colliders', id);
  conform(rulesOfCollider(stored, id), Colliders, id, { rows: Colliders, id: owner, storedId });
  if (type === ShapeType.Contact) pointsOf(stored, id).forEach((value, i, points) => (points[i] = clamp(value, -MOST_LENGTH, MOST_LENGTH)));
}

function conformPair(claims: Claims, id: number): void {
  const { stored } = claims;
  const { Pairs, Manifolds } = stored;
  const inverseMass = claims.inverseMassAt(Pairs.word(id, 'a'), Pairs.word(id, 'b'));
  conform(rulesOfPair(stored, id), Pairs, id, undefined, inverseMass);
  const manifold = Pairs.word(id, 'depth');
  if (Pairs.byte(id, 'kind') === PairKind.Plain || manifold === NONE) return;
  claims.claim('Manifolds', manifold);
  conform(MANIFOLD, Manifolds, manifold, undefined, inverseMass);
}

/** They hold the further manifolds of a pair with a mesh, and have its ends. */
function adoptExtras(claims: Claims, main: number): void {
  const { Pairs } = claims.stored;
  for (let id = Pairs.word(main, 'forceY'); id !== NONE; id = Pairs.word(id, 'forceY')) {
    claims.claim('Pairs', id);
    const hasSameEnds = (['a', 'b', 'collider', 'forceX'] as const).every((field) => Pairs.word(id, field) === Pairs.word(main, field));
    if (!hasSameEnds || Pairs.byte(id, 'kind') !== PairKind.Extra) throw impossible('an extra pair that is unlike its own', id);
    conformPair(claims, id);
  }
}
