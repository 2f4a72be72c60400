// Finds the bones of a skeleton that are flesh. The others only steer an animation: helpers, targets of inverse kinematics, and a root on the floor.
import { AXES, type Vec3, ZERO } from '../../math/vec3';
import type { Bone } from './bones';
import { type Meaning, meaningOf } from './names';

export interface Node extends Meaning {
  bone: Bone;
  position: Vec3;
  parent?: Node;
  children: Node[];
  /** Metres of bone beyond it, in all. */
  length: number;
  /** Metres of the longest path along the bones beyond it, from tip to tip. */
  size: number;
}

export interface Anatomy {
  /** Of trees that nothing joins, the largest first. */
  roots: Node[];
  /** Metres: that of the largest. A human's is 1.3 times their height. */
  size: number;
  /** Unit vectors, if the names of its limbs tell which way it faces. */
  facing?: { left: Vec3; forward: Vec3 };
}

/** Metres: the size of a skeleton whose bones are all at one point. */
const USUAL_SIZE = 2;
/** Names that call more than this share of the bones helpers follow some other convention. */
const MOST_HELPERS = 0.75;
/** The most roots, one upon another, that are looked through. */
const MOST_LOCATORS = 4;
// In sizes of the figure: what counts as one point, the least length of a second tree, and how near that must start to be a limb of the first.
export const COINCIDENT = 1e-3;
const LEAST_TREE = 0.05;
const NEAR = 0.15;

/** Whether its user has asked for a body. */
export const isChosen = ({ radius, joint }: Bone): boolean => radius !== 0 && (radius ?? joint) !== undefined;

/** It and all beyond it, with each parent before its children. */
export function descend(root: Node): Node[] {
  const nodes = [root];
  for (const { children } of nodes) for (const child of children) nodes.push(child);
  return nodes;
}

export const greatest = <T>(items: readonly T[], measure: (item: T) => number): T =>
  items.reduce((best, item) => (measure(item) > measure(best) ? item : best));

/** Parents must come before their children. */
export function anatomyOf(bones: readonly Bone[]): Anatomy {
  let trees = treesOf(bones);
  trees.forEach(measure);
  for (let round = 0; round < MOST_LOCATORS; round++) trees = trees.flatMap((root) => beyondLocator(root) ?? root);
  const main = greatest(trees, ({ length }) => length);
  const nodes = descend(main);
  const roots = [main];
  for (const root of trees) {
    if (root === main || (root.length <= LEAST_TREE * main.size && !descend(root).some(({ bone }) => isChosen(bone)))) continue;
    const nearest = greatest(nodes, ({ position }) => -position.distanceTo(root.position));
    (nearest.position.distanceTo(root.position) < NEAR * main.size ? nearest.children : roots).push(root);
  }
  measure(main);
  return { roots, size: main.size || USUAL_SIZE, facing: facingOf(descend(main)) };
}

/** The children of a bone that is left out go to its parent. */
function treesOf(bones: readonly Bone[]): Node[] {
  const meanings = new Map<number, Meaning>();
  for (const { index, name, parent } of bones) meanings.set(index, meaningOf(name, meanings.get(parent)?.role));
  const isHelper = (bone: Bone): boolean => meanings.get(bone.index)?.role === 'helper' && !isChosen(bone);
  const wanted = bones.filter(({ radius }) => radius !== 0);
  const kept = new Set(wanted.filter(isHelper).length > MOST_HELPERS * wanted.length ? wanted : wanted.filter((bone) => !isHelper(bone)));
  const roots: Node[] = [];
  const families = new Map<number, Node[]>();
  for (const bone of bones) {
    const siblings = families.get(bone.parent) ?? roots;
    const node: Node = { side: 0, ...meanings.get(bone.index), bone, position: bone.position, children: [], length: 0, size: 0 };
    if (kept.has(bone)) siblings.push(node);
    families.set(bone.index, kept.has(bone) ? node.children : siblings);
  }
  return roots;
}

function measure(root: Node): void {
  const depths = new Map<Node, number>();
  for (const node of descend(root).reverse()) {
    let depth = 0;
    node.length = node.size = 0;
    for (const child of node.children) {
      child.parent = node;
      const step = child.position.distanceTo(node.position);
      const path = step + (depths.get(child) ?? 0);
      node.length += step + child.length;
      node.size = Math.max(node.size, child.size, depth + path);
      depth = Math.max(depth, path);
    }
    depths.set(node, depth);
  }
}

/** If a root only marks where its figure stands: the trees that are that figure. */
function beyondLocator(root: Node): Node[] | undefined {
  if (isChosen(root.bone)) return undefined;
  let [locator, hips] = [root, root];
  while (hips.position.distanceTo(root.position) <= COINCIDENT * root.size) {
    if (hips.children.length === 0) return undefined;
    [locator, hips] = [hips, greatest(hips.children, ({ length }) => length)];
  }
  if (hips.length === 0) return undefined;
  const rise = hips.position.sub(root.position);
  const gap = rise.length();
  const trees = locator.children.filter((child) => child.position.distanceTo(hips.position) < gap / 2 || isChosen(child.bone));
  const isFar = gap > 2 * hips.size && descend(hips).length > 2 && locator.children.every((child) => child === hips || child.length < hips.length / 2);
  const isNamed =
    root.role === 'root' && trees.length === locator.children.length && hips.children.every(({ position }) => 1.5 * position.distanceTo(hips.position) < gap);

  /** Whether two limbs come down to its level, and nothing goes far below. */
  function isFloor(up: Vec3): boolean {
    const height = rise.dot(up);
    const shareOf = ({ position }: Node): number => position.sub(root.position).dot(up) / height;
    if (height < 0.4 * gap || height < 0.05 * hips.size || descend(root).some((node) => shareOf(node) < -0.25)) return false;
    return trees.flatMap(descend).filter((node) => node.children.length === 0 && shareOf(node) < 0.4).length >= 2;
  }
  return isFar || isNamed || [rise.normalize(), AXES[1], AXES[2]].some(isFloor) ? trees : undefined;
}

function facingOf(nodes: readonly Node[]): Anatomy['facing'] {
  const sum = (vectors: Vec3[]): Vec3 => vectors.reduce((total, each) => total.add(each), ZERO);
  const paired = nodes.filter(({ role, side }) => side !== 0 && (role === 'shin' || role === 'forearm'));
  if (paired.reduce((total, { side }) => total + side, 0) !== 0) return undefined;
  const thighs = nodes.filter(({ role }) => role === 'thigh');
  const up = sum(thighs.flatMap(({ position, children }) => children.map((knee) => position.sub(knee.position))));
  const left = sum(paired.map(({ position, side }) => position.scale(side))).normalize();
  const forward = left.cross(up.equals(ZERO) ? AXES[1] : up).normalize();
  return forward.equals(ZERO) ? undefined : { left, forward };
}
