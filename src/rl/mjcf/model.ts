// A model as it is read: in metres and radians, with every default filled in. Frames are in that of the body that has them.
import type { Shape, Vec3 } from '../../index';
import type { Frame } from '../frames';
import type { Inertial } from '../inertia';
import type { Place } from './error';
import type { Settings } from './settings';
import type { GeomType, Solid } from './solids';

export type Range = readonly [low: number, high: number];

/** Its frame is that of its shape, which for a capsule, a cylinder, a plane or a height field has y where MJCF has z. */
export interface GeomModel extends Frame {
  place: Place;
  name: string | undefined;
  type: GeomType;
  /** Its own frame and size. The first call may read a file. */
  solid: () => Solid;
  /** None for one from a mesh or a height field that is only drawn. */
  shape: Shape | undefined;
  contype: number;
  conaffinity: number;
  friction: number;
  /** Its condim is 1. */
  isSlick: boolean;
  color: number | undefined;
}

export interface JointModel {
  place: Place;
  name: string | undefined;
  type: 'hinge' | 'slide' | 'ball' | 'free';
  anchor: Vec3;
  axis: Vec3;
  range: Range | undefined;
  /** The same, even if a flag turns limits off. */
  writtenRange: Range | undefined;
  /** Its qpos in the pose of the file. */
  ref: number;
  stiffness: number;
  springRef: number;
  damping: number;
  armature: number;
  friction: number;
  /** Of all its actuators together. */
  effortRange: Range | undefined;
  qposIndex: number;
  qvelIndex: number;
}

interface SiteModel extends Frame {
  name: string | undefined;
}

/** Its frame is in that of its parent. */
export interface BodyModel extends Frame {
  place: Place;
  name: string | undefined;
  /** An index in the model's bodies. The world is the first, and its own parent. */
  parent: number;
  isMocap: boolean;
  gravityScale: number;
  inertial: Inertial;
  joints: JointModel[];
  geoms: GeomModel[];
  sites: SiteModel[];
}

/** Its force is gain × ctrl + bias[0] + bias[1] × gear × qpos + bias[2] × gear × qvel, and its joint gets gear × that. */
export interface ActuatorModel {
  name: string | undefined;
  joint: JointModel;
  gear: number;
  gain: number;
  bias: readonly number[];
  ctrlRange: Range | undefined;
  forceRange: Range | undefined;
}

export interface Model {
  settings: Settings;
  /** Each comes after its parent. */
  bodies: BodyModel[];
  joints: JointModel[];
  actuators: ActuatorModel[];
  /** The terms of each fixed tendon, whose length is the sum of coefficient × qpos. */
  tendons: { joint: JointModel; coefficient: number }[][];
  /** Pairs of indices of bodies that do not collide. */
  excluded: [number, number][];
}

/** How many numbers of qpos and of qvel each kind of joint has. */
export const WIDTHS = { hinge: [1, 1], slide: [1, 1], ball: [4, 3], free: [7, 6] } as const;
