// A model as it is read: in metres and radians, with every default filled in. Frames are in that of the body that has them.
import type { ContactMaterialOptions, Shape, Softness, Vec3 } from '../../index';
import type { Frame } from '../frames';
import type { Inertial } from '../inertia';
import type { PairModel } from './contacts';
import type { Place } from './error';
import type { KeyModel } from './keyframes';
import type { Primitive } from './primitives';
import type { SensorModel } from './sensors';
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
  gap: number;
  material: ContactMaterialOptions;
  color: number | undefined;
  /** It is not drawn, so rays pass it. */
  isClear: boolean;
  /** Its `fluidcoef`, if a fluid takes it for an ellipsoid. */
  fluidCoefficients: readonly number[] | undefined;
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
  /** A free one moves its body's frame to that of its inertia, unless that body has children. */
  isAligned: boolean;
  /** A time constant and a damping ratio, from which its stiffness and its damping follow. */
  springDamper: readonly number[] | undefined;
  damping: number;
  armature: number;
  friction: number;
  softness: Softness;
  frictionSoftness: Softness;
  /** Of all its actuators together. */
  effortRange: Range | undefined;
  /** Its share of gravcomp counts as an actuator's effort. */
  countsGravcomp: boolean;
  qposIndex: number;
  qvelIndex: number;
}

export interface SiteModel extends Frame {
  place: Place;
  name: string | undefined;
  type: Primitive;
  size: readonly number[];
}

interface CameraModel extends Frame {
  place: Place;
  name: string | undefined;
  isFixed: boolean;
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
  cameras: CameraModel[];
}

/** A frame on a body, which is an index in the model's bodies. */
export interface Mount extends Frame {
  body: number;
}

export interface Term {
  joint: JointModel;
  coefficient: number;
}

/** A sphere, or a cylinder along its z. */
export interface Obstacle extends Mount {
  radius: number;
  isCylinder: boolean;
  side: Mount | undefined;
}

/** The part of a spatial tendon from one site to the next. */
export interface Leg {
  from: Mount;
  to: Mount;
  obstacle: Obstacle | undefined;
  /** How much of its length counts, after a pulley. */
  share: number;
}

export interface TendonModel extends Pick<
  JointModel,
  'place' | 'name' | 'range' | 'writtenRange' | 'stiffness' | 'damping' | 'armature' | 'friction' | 'softness' | 'frictionSoftness' | 'effortRange'
> {
  /** A fixed one has terms, and its length is the sum of coefficient × qpos. A spatial one has legs. */
  terms: Term[];
  legs: Leg[];
  /** The lengths between which its spring is relaxed. None if that is its length with the joints at their springref. */
  slack: Range | undefined;
}

export type EqualityModel = { place: Place; softness: Softness } & (
  | { type: 'connect' | 'weld'; ends: [Mount, Mount]; torqueScale: number }
  | { type: 'polynomial'; follower: JointModel | TendonModel; leader: JointModel | TendonModel | undefined; coefficients: number[] }
);

export type TransmissionModel =
  | { type: 'joint'; joint: JointModel; isInParent: boolean }
  | { type: 'tendon'; tendon: TendonModel }
  | { type: 'site'; site: Mount; reference: Mount | undefined }
  | { type: 'crank'; crank: Mount; slider: Mount; rod: number }
  | { type: 'body'; body: number };

/** Its force is its gain × its state, or its control if it has none, plus its bias. The lists are MJCF's dynprm, gainprm and biasprm. */
export interface ActuatorLaw {
  dynType: 'none' | 'integrator' | 'filter' | 'filterexact' | 'muscle';
  gainType: 'fixed' | 'affine' | 'muscle';
  biasType: 'none' | 'affine' | 'muscle';
  dyn: number[];
  gain: number[];
  bias: number[];
}

export interface ActuatorModel extends ActuatorLaw {
  place: Place;
  name: string | undefined;
  transmission: TransmissionModel;
  gear: readonly number[];
  /** In the place of the last of its bias. */
  dampingRatio: number | undefined;
  /** For a servo on a rotation: the length of a whole turn. It takes the shorter way to its goal. Otherwise 0. */
  period: number;
  ctrlRange: Range | undefined;
  actRange: Range | undefined;
  forceRange: Range | undefined;
  lengthRange: Range | undefined;
  /** Its place in `act`, if it has a state. */
  actIndex: number | undefined;
  /** Its force follows the state that a step ends with. */
  isEarly: boolean;
  /** Neither a flag nor its group turns it off. */
  isOn: boolean;
}

export interface Model {
  settings: Settings;
  /** Each comes after its parent. */
  bodies: BodyModel[];
  joints: JointModel[];
  actuators: ActuatorModel[];
  tendons: TendonModel[];
  sensors: SensorModel[];
  keyframes: KeyModel[];
  /** Those that are active. */
  equalities: EqualityModel[];
  pairs: PairModel[];
  /** Pairs of indices of bodies that do not collide. */
  excluded: [number, number][];
}

/** How many numbers of qpos and of qvel each kind of joint has. */
export const WIDTHS = { hinge: [1, 1], slide: [1, 1], ball: [4, 3], free: [7, 6] } as const;
