// Outlines of what is simulated, for any renderer that can draw lines.
import { NodeFlag } from '../bridge/kernel';
import { POSE_NUMBERS } from '../bridge/poses';
import { MATRIX_NUMBERS, writeMatrix } from '../math/matrix';
import { NO_ROTATION, Quat } from '../math/quat';
import { AXES, Vec3, ZERO } from '../math/vec3';
import type { BodyState } from './bodies/entry';
import { placedShapes } from './bodies/shapes';
import { unitOf } from './bodies/surface';
import type { Core } from './core';
import { outOf } from './joints/frames';
import type { JointFrame } from './joints/options';
import { ballOutline } from './shapes/revolution';
import { descriptorOf } from './shapes/table';
import type { Shape } from './shapes/types';
import { wheelOutline } from './vehicles/outline';
import type { World } from './world';

/** Line segments, as a three.js `LineSegments` with vertex colours takes them. */
export interface DebugLines {
  /** x, y and z of both ends of each line, in metres. */
  positions: Float32Array<ArrayBuffer>;
  /** Red, green and blue of both ends of each line, from 0 to 1. */
  colors: Float32Array<ArrayBuffer>;
}

const COLORS = {
  awake: 0xffa030,
  asleep: 0x4070c0,
  fixed: 0x909090,
  kinematic: 0x30c070,
  sensor: 0xc060e0,
  fluid: 0x30a0ff,
  constraint: 0x20b0d0,
  contact: 0xff2020,
};
const NORMAL_LENGTH = 0.1;
/** Seconds: the line of a surface velocity or a current is as long as the way that it goes in this time. */
const FLOW_TIME = 0.25;
const ONE_WAY_LENGTH = 0.5;

const outlines = /* @__PURE__ */ new WeakMap<Shape, ArrayLike<number>>();

function outlineOf(shape: Shape): ArrayLike<number> {
  if (!outlines.has(shape)) outlines.set(shape, descriptorOf(shape).outline(shape));
  return outlines.get(shape) as ArrayLike<number>;
}

/** Lines in a frame of their own: that of a pose, which is seven numbers from `at`, after they are scaled. */
interface Drawing {
  points: ArrayLike<number>;
  color: number;
  poses: ArrayLike<number>;
  at: number;
  scale: number;
}

const matrix = /* @__PURE__ */ new Float64Array(MATRIX_NUMBERS);

function place({ points, color, poses, at, scale }: Drawing, { positions, colors }: DebugLines, to: number): void {
  writeMatrix(poses, at, matrix, 0);
  const red = (color >> 16) / 255;
  const green = ((color >> 8) & 255) / 255;
  const blue = (color & 255) / 255;
  for (let i = 0; i < points.length; i += 3, to += 3) {
    const x = scale * points[i];
    const y = scale * points[i + 1];
    const z = scale * points[i + 2];
    positions[to] = matrix[12] + (matrix[0] * x + matrix[4] * y + matrix[8] * z);
    positions[to + 1] = matrix[13] + (matrix[1] * x + matrix[5] * y + matrix[9] * z);
    positions[to + 2] = matrix[14] + (matrix[2] * x + matrix[6] * y + matrix[10] * z);
    colors[to] = red;
    colors[to + 1] = green;
    colors[to + 2] = blue;
  }
}

function flatten(drawings: readonly Drawing[]): DebugLines {
  const length = drawings.reduce((sum, { points }) => sum + points.length, 0);
  const lines = { positions: new Float32Array(length), colors: new Float32Array(length) };
  let to = 0;
  for (const drawing of drawings) {
    place(drawing, lines, to);
    to += drawing.points.length;
  }
  return lines;
}

const poseAt = (poses: Float64Array, at: number): JointFrame => ({
  position: new Vec3(poses[at], poses[at + 1], poses[at + 2]),
  quaternion: new Quat(poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]),
});

const lineAlong = (from: Vec3, way: Vec3): number[] => [...from.toArray(), ...from.add(way).toArray()];

/** A line from each shape of a body along its surface velocity, and one toward the side from which it is solid, in the body's frame. */
function directionsOf(state: Readonly<BodyState>): number[] {
  return placedShapes(state.shapes).flatMap(({ position, surfaceVelocity = state.surfaceVelocity, oneWay = state.oneWay }) => [
    ...(surfaceVelocity.equals(ZERO) ? [] : lineAlong(position, surfaceVelocity.scale(FLOW_TIME))),
    ...(oneWay ? lineAlong(position, unitOf(oneWay).scale(ONE_WAY_LENGTH)) : []),
  ]);
}

export function drawDebugLines(world: World, { kernel, particles, bodies, joints, couplings, vehicles, settings }: Core): DebugLines {
  const drawings: Drawing[] = [];
  const draw = (points: ArrayLike<number>, color: number, { x, y, z } = ZERO, turn = NO_ROTATION, scale = 1): void =>
    void drawings.push({ points, color, poses: [x, y, z, turn.x, turn.y, turn.z, turn.w], at: 0, scale });
  const colorOf = (node: number): number => {
    const has = (flag: number): boolean => kernel.nodes.hasFlag(node, flag);
    return has(NodeFlag.Kinematic) ? COLORS.kinematic : has(NodeFlag.Fixed) ? COLORS.fixed : has(NodeFlag.Awake) ? COLORS.awake : COLORS.asleep;
  };

  if (settings.ground) draw(outlineOf({ type: 'plane' }), COLORS.fixed, new Vec3(0, settings.ground.height, 0));
  const poses = world.readRenderPoses(new Float64Array(POSE_NUMBERS * bodies.count));
  bodies.entries.forEach(({ id, isEnabled, state }, i) => {
    if (!isEnabled) return;
    const { shapes, sensor, fluid } = state;
    const color = fluid ? COLORS.fluid : sensor ? COLORS.sensor : colorOf(id);
    const points = directionsOf(state);
    if (points.length > 0) drawings.push({ points, color: COLORS.constraint, poses, at: POSE_NUMBERS * i, scale: 1 });
    if (fluid && fluid.velocity.length() > 0) draw(lineAlong(ZERO, fluid.velocity.scale(FLOW_TIME)), color, poseAt(poses, POSE_NUMBERS * i).position);
    if ('type' in shapes) return void drawings.push({ points: outlineOf(shapes), color, poses, at: POSE_NUMBERS * i, scale: 1 });
    for (const placed of shapes) {
      const { position, quaternion } = outOf(poseAt(poses, POSE_NUMBERS * i), placed);
      draw(outlineOf(placed.shape), placed.sensor ? COLORS.sensor : color, position, quaternion);
    }
  });
  const ball = ballOutline(1, 8);
  for (const { id, isEnabled, handle } of particles.entries) if (isEnabled) draw(ball, colorOf(id), handle.renderPosition, NO_ROTATION, handle.radius);
  draw(world.readConstraintLines(), COLORS.constraint);
  const frames = joints.entries.map(({ b, frameB }) => outOf(poseAt(poses, POSE_NUMBERS * b.index), frameB));
  frames.forEach(({ position, quaternion }, i) => {
    const { type, a, frameA } = joints.entries[i];
    if (type === 'distance') {
      const start = a ? outOf(poseAt(poses, POSE_NUMBERS * a.index), frameA) : frameA;
      draw([...start.position.toArray(), ...position.toArray()], COLORS.constraint);
      return;
    }
    for (const axis of type === 'generic' ? AXES : AXES.slice(0, 1)) {
      const half = quaternion.rotate(axis).scale(NORMAL_LENGTH);
      draw([...half.negate().toArray(), ...half.toArray()], COLORS.constraint, position);
    }
  });
  for (const { terms } of couplings.entries) {
    const anchors = terms.map(({ joint }) => frames[joint.index].position.toArray());
    for (let i = 1; i < anchors.length; i++) draw([...anchors[i - 1], ...anchors[i]], COLORS.constraint);
  }
  for (const { chassis, build, handle } of vehicles.entries) {
    if (!chassis.isEnabled) continue;
    handle.wheels.forEach((wheel, i) => draw(wheelOutline(build, build.wheels[i]), colorOf(chassis.id), wheel.renderPosition, wheel.renderQuaternion));
  }
  const { hits } = kernel.casts;
  kernel.call.listContacts();
  for (let i = 0; i < hits.count; i++) draw([0, 0, 0, ...hits.normal(i).scale(NORMAL_LENGTH).toArray()], COLORS.contact, hits.point(i));
  return flatten(drawings);
}
