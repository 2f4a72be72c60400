// Outlines of what is simulated, for any renderer that can draw lines.
import { NodeFlag } from '../bridge/kernel';
import { Quat } from '../math/quat';
import { cosine, sine } from '../math/trig';
import { AXES, Vec3 } from '../math/vec3';
import type { BodyEntry } from './bodies/entry';
import { type BuiltInShape, placedShapes, type Shapes } from './bodies/shapes';
import type { Core } from './core';
import { boxOf } from './custom/bounds';
import { axisOf, outOf } from './joints/frames';
import type { World } from './world';

/** Line segments, as a three.js `LineSegments` with vertex colours takes them. */
export interface DebugLines {
  /** x, y and z of both ends of each line, in metres. */
  positions: Float32Array<ArrayBuffer>;
  /** Red, green and blue of both ends of each line, from 0 to 1. */
  colors: Float32Array<ArrayBuffer>;
}

const COLORS = { awake: 0xffa030, asleep: 0x4070c0, fixed: 0x909090, kinematic: 0x30c070, sensor: 0xc060e0, constraint: 0x20b0d0, contact: 0xff2020 };
/** Metres. A plane is drawn as a grid of this half width, with a line at every metre. */
const GRID = 10;
const NORMAL_LENGTH = 0.1;

/** A circle in the plane of two axes, whose halves are moved apart along y. */
function ring(first: number, second: number, radius: number, lift: number, sides: number): number[][] {
  const at = (step: number, half: number): number[] => {
    const point = [0, half < sides / 2 || second !== 1 ? lift : -lift, 0];
    point[first] += radius * cosine((2 * Math.PI * step) / sides);
    point[second] += radius * sine((2 * Math.PI * step) / sides);
    return point;
  };
  const ends = Array.from({ length: sides }, (_, step) => [at(step, step), at(step + 1, step)]).flat();
  return second === 1 && lift > 0 ? [...ends, at(0, 0), at(0, sides), at(sides / 2, 0), at(sides / 2, sides)] : ends;
}

/** The ends of its lines, in its own frame. */
function outline(shape: BuiltInShape, sides = 16): number[][] {
  if (shape.type === 'plane') {
    return Array.from({ length: 2 * GRID + 1 }, (_, i) => [
      [i - GRID, 0, -GRID],
      [i - GRID, 0, GRID],
      [-GRID, 0, i - GRID],
      [GRID, 0, i - GRID],
    ]).flat();
  }
  if (shape.type === 'box') {
    const edges = Vec3.from(shape.size).toArray();
    const corner = (bits: number): number[] => edges.map((edge, axis) => edge * (((bits >> axis) & 1) - 0.5));
    return [0, 3, 5, 6].flatMap((bits) => [1, 2, 4].flatMap((flip) => [corner(bits), corner(bits ^ flip)]));
  }
  const lift = shape.type === 'capsule' ? shape.length / 2 : 0;
  const levels = lift > 0 ? [lift, -lift] : [0];
  return [0, 2].flatMap((axis) => ring(axis, 1, shape.radius, lift, sides)).concat(levels.flatMap((level) => ring(0, 2, shape.radius, level, sides)));
}

const outlines = /* @__PURE__ */ new WeakMap<Shapes, number[]>();

function outlineOf({ state: { shapes } }: BodyEntry): number[] {
  const points =
    outlines.get(shapes) ??
    placedShapes(shapes)
      .map(boxOf)
      .flatMap(({ shape, position, quaternion }) => outline(shape).flatMap((end) => quaternion.rotate(end).add(position).toArray()));
  outlines.set(shapes, points);
  return points;
}

export function drawDebugLines(world: World, { kernel, particles, bodies, joints, settings }: Core): DebugLines {
  const positions: number[] = [];
  const colors: number[] = [];
  /** `axes` are the three columns of the matrix that turns and scales the points. */
  const draw = (
    points: ArrayLike<number>,
    color: number,
    [x, y, z]: ArrayLike<number> & Iterable<number> = [0, 0, 0],
    axes = [1, 0, 0, 0, 1, 0, 0, 0, 1],
  ): void => {
    for (let i = 0; i < points.length; i += 3) {
      const along = (axis: number): number => axes[axis] * points[i] + axes[axis + 3] * points[i + 1] + axes[axis + 6] * points[i + 2];
      positions.push(x + along(0), y + along(1), z + along(2));
      colors.push((color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255);
    }
  };
  const colorOf = (node: number): number => {
    const has = (flag: number): boolean => kernel.nodes.hasFlag(node, flag);
    if (has(NodeFlag.Sensor)) return COLORS.sensor;
    return has(NodeFlag.Kinematic) ? COLORS.kinematic : has(NodeFlag.Fixed) ? COLORS.fixed : has(NodeFlag.Awake) ? COLORS.awake : COLORS.asleep;
  };

  if (settings.ground) draw(outline({ type: 'plane' }).flat(), COLORS.fixed, [0, settings.ground.height, 0]);
  const poses = world.readRenderPoses(new Float64Array(7 * bodies.count));
  bodies.entries.forEach((body, i) => {
    const rotation = new Quat(...poses.subarray(7 * i + 3, 7 * i + 7));
    const axes = AXES.flatMap((axis) => rotation.rotate(axis).toArray());
    if (body.isEnabled) draw(outlineOf(body), colorOf(body.id), poses.subarray(7 * i), axes);
  });
  const ball = outline({ type: 'sphere', radius: 1 }, 8).flat();
  const centres = world.readRenderPositions(new Float64Array(3 * particles.count));
  particles.entries.forEach(({ id, isEnabled, handle: { radius } }, i) => {
    if (isEnabled) draw(ball, colorOf(id), centres.subarray(3 * i), [radius, 0, 0, 0, radius, 0, 0, 0, radius]);
  });
  draw(world.readConstraintLines(), COLORS.constraint);
  for (const { b, frameB } of joints.entries) {
    const [x, y, z, ...turn] = poses.subarray(7 * b.index, 7 * b.index + 7);
    const frame = outOf({ position: new Vec3(x, y, z), quaternion: new Quat(...turn) }, frameB);
    const half = axisOf(frame).scale(NORMAL_LENGTH);
    draw([...half.negate().toArray(), ...half.toArray()], COLORS.constraint, frame.position.toArray());
  }
  const { hits } = kernel.casts;
  kernel.call.listContacts();
  for (let i = 0; i < hits.count; i++) draw([0, 0, 0, ...hits.normal(i).scale(NORMAL_LENGTH).toArray()], COLORS.contact, hits.point(i).toArray());
  return { positions: Float32Array.from(positions), colors: Float32Array.from(colors) };
}
