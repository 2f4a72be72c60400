// Chooses the bones that get bodies, and gives each its capsules and its share of the mass. All of it is in the world, at rest.
import type { Vec3 } from '../../math/vec3';
import { type Anatomy, COINCIDENT, descend, greatest, isChosen, type Node } from './anatomy';
import { type Bone, MOST_LIMBS } from './bones';

/** One body. */
export interface Limb {
  node: Node;
  parent?: Limb;
  children: Limb[];
  /** Where it stops, the furthest first: at the joints of its children, and at the tips of the bones that it carries. */
  ends: End[];
  radius: number;
  /** The centres of the caps of each. */
  capsules: [Vec3, Vec3][];
  /** Of the figure's mass. */
  share: number;
}

interface End {
  position: Vec3;
  limb?: Limb;
}

// In sizes of the figure. A bone that is shorter than the first is carried by its parent, as a finger is.
const SHORTEST = 0.055;
const THICKEST = 0.055;
const THINNEST = 0.012;
const HEAD_RADIUS = 0.042;
/** A skeleton has no bone for the far end of a leaf, so these are guessed. */
const LEAF_LENGTHS: Partial<Record<string, number>> = { head: 0.1, hand: 0.07, foot: 0.07 };
/** As in a tree, a limb's cross-section goes with the length of all that it bears (the pipe model). This factor gives a human's. */
const GIRTH = 0.045;
const MOST_CAPSULES = 8;
/** Of the mean mass. Lighter bodies would need a slower solver. */
const LIGHTEST = 0.3;

/** With each parent before its children. */
export function limbsOf(anatomy: Anatomy, bones: readonly Bone[], up: Vec3, call: string): Limb[] {
  let limbs: Limb[];
  for (let shortest = SHORTEST * anatomy.size; ; shortest *= 1.5) {
    limbs = anatomy.roots.map((root) => divide(root, shortest, anatomy));
    for (const { children } of limbs) for (const child of children) limbs.push(child);
    if (limbs.length <= MOST_LIMBS) break;
    if (shortest > anatomy.size)
      throw new RangeError(`${call}: bones must make at most ${MOST_LIMBS} bodies, got ${limbs.length}. Give fewer of them a radius or a joint.`);
  }
  flesh(limbs, anatomy.size);
  standOnFloor(limbs, bones, up, anatomy.size);
  return limbs;
}

/** From the tips inward, a bone gets a body once there is enough beyond it that has none. Returns the limb at the root. */
function divide(root: Node, shortest: number, anatomy: Anatomy): Limb {
  const open = new Map<Node, End[]>();
  for (const node of descend(root).reverse()) {
    const reachOf = ({ position }: End): number => position.distanceTo(node.position);
    const beyond = node.children.flatMap((child) => open.get(child) ?? []);
    const joints = beyond.filter(({ limb }) => limb);
    const tips = [...beyond.filter(({ limb }) => !limb), { position: guessTip(node, anatomy) }].sort((a, b) => reachOf(b) - reachOf(a));
    const ends = [...joints, ...tips.slice(0, MOST_CAPSULES)].sort((a, b) => reachOf(b) - reachOf(a));
    const reach = reachOf(ends[0]);
    const isCollar = node.role === 'collar' || (node.role === 'shoulder' && node.children.some(({ role }) => role === 'upperArm'));
    const isWanted = isChosen(node.bone) ? joints.length !== 1 || reach > COINCIDENT * anatomy.size : reach >= shortest && !isCollar;
    if (!isWanted && (node !== root || joints.length === 1)) {
      open.set(node, ends);
      continue;
    }
    const limb: Limb = { node, children: joints.flatMap((end) => end.limb ?? []), ends, radius: 0, capsules: [], share: 0 };
    for (const child of limb.children) child.parent = limb;
    open.set(node, [{ position: node.position, limb }]);
  }
  return (open.get(root) ?? []).flatMap((end) => end.limb ?? [])[0];
}

/** That of a head, a hand or a foot that has no bones to show its length. Any other ends where it begins. */
function guessTip(node: Node, { size, facing }: Anatomy): Vec3 {
  const length = size * (LEAF_LENGTHS[node.role ?? ''] ?? 0);
  const isBare = node.role === 'head' ? node.children.every(({ position }) => position.distanceTo(node.position) < 0.7 * length) : node.children.length === 0;
  const way = node.role === 'foot' ? facing?.forward : node.position.sub((node.parent ?? node).position).normalize();
  return way && isBare ? node.position.add(way.scale(length)) : node.position;
}

function flesh(limbs: readonly Limb[], size: number): void {
  const borne = new Map<Limb, number>();
  for (const limb of [...limbs].reverse()) {
    const { position, role, bone } = limb.node;
    const reach = limb.ends[0].position.distanceTo(position);
    const length = limb.children.reduce((sum, child) => sum + (borne.get(child) ?? 0), reach);
    borne.set(limb, length);
    const girth = Math.min(Math.max(GIRTH * Math.sqrt(length / size), THINNEST), THICKEST);
    const radius = (limb.radius = bone.radius ?? size * (role === 'head' ? HEAD_RADIUS : length === 0 ? THICKEST : girth));
    const covered: Vec3[] = [];
    for (const end of limb.ends) {
      const along = end.position.sub(position);
      const isSlight = along.length() < radius || covered.some((other) => other.distanceTo(end.position) < 2 * radius);
      if (covered.length === MOST_CAPSULES || (covered.length > 0 && isSlight)) continue;
      covered.push(end.position);
      // A cap is centred on a joint, so that the joint stays covered as it bends. At a tip, or a thinner limb, it stops short.
      const inset = Math.min(Math.max(0, radius - (end.limb?.radius ?? 0)), along.length());
      const last = end.position.sub(along.normalize().scale(inset));
      limb.capsules.push([role === 'head' ? position.lerp(last, Math.min(1, radius / (along.length() - inset + 1e-30))) : position, last]);
    }
    limb.share = radius * radius * Math.max(reach, 1.5 * radius);
  }
  for (const least of [0, LIGHTEST / limbs.length]) {
    const total = limbs.reduce((sum, limb) => sum + (limb.share = Math.max(limb.share, least)), 0);
    for (const limb of limbs) limb.share /= total;
  }
}

/** Toes are often drawn on the floor itself. In a figure that stands, no capsule that was guessed reaches below the lowest bone. */
function standOnFloor(limbs: readonly Limb[], bones: readonly Bone[], up: Vec3, size: number): void {
  const [floor, top] = [-1, 1].map((sign) => greatest(bones, ({ position }) => sign * position.dot(up)).position.dot(up));
  if (top - floor < 4 * THICKEST * size) return;
  for (const { node, radius, capsules } of limbs) {
    if (node.bone.radius !== undefined) continue;
    for (const capsule of capsules) capsule.forEach((end, i) => (capsule[i] = end.add(up.scale(Math.max(0, floor + radius - end.dot(up))))));
  }
}

/** By the index of each bone, that of the limb that carries it: its nearest ancestor's, or for a bone above them all, its first descendant's. */
export function carriersOf(bones: readonly Bone[], limbs: readonly Limb[]): number[] {
  const own = new Map(limbs.map(({ node }, i) => [node.bone.index, i]));
  const below = new Map(own);
  for (const { index, parent } of [...bones].reverse()) below.set(parent, Math.min(below.get(parent) ?? Infinity, below.get(index) ?? Infinity));
  const carriers: number[] = bones.map(() => 0);
  const isHeld = new Set<number>();
  for (const { index, parent } of bones) {
    if (own.has(index) || isHeld.has(parent)) isHeld.add(index);
    const first = isHeld.has(index) ? Infinity : (below.get(index) ?? Infinity);
    carriers[index] = own.get(index) ?? (first < Infinity ? first : parent < 0 ? 0 : carriers[parent]);
  }
  return carriers;
}
