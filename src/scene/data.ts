// A scene as plain data: what a file becomes once it is read and checked, and what a world becomes before it is written.
// Numbers are numbers in the API's units, and may be infinite. Vectors and quaternions are whole arrays.
import type {
  AxisName,
  AxisOptions,
  BodyOptions,
  CouplingOptions,
  CouplingTermOptions,
  CharacterOptions,
  CustomShape,
  Shape,
  ShapeOptions,
  ConstraintOptions,
  FabricOptions,
  HandleOptions,
  JointOptions,
  ModelOptions,
  ParticleOptions,
  RopeMaterialOptions,
  SurfaceSkinOptions,
  VehicleOptions,
  WorldOptions,
} from '../index';
import type { ArrayKey, Numbers } from './arrays';

export const SCENE_VERSION = 2;

/** The lists of a scene, by what a reference calls one of their items. */
export const LISTS = {
  particle: 'particles',
  body: 'bodies',
  constraint: 'constraints',
  joint: 'joints',
  coupling: 'couplings',
  surface: 'surfaces',
  rope: 'ropes',
  character: 'characters',
  vehicle: 'vehicles',
  assembly: 'assemblies',
} as const;

export type Kind = keyof typeof LISTS;
export type ListName = (typeof LISTS)[Kind];

/** A name; a place in one of the scene's lists, as `{ body: 3 }`; or a labelled part of a named assembly, or its particle or body at a place. */
export type Reference =
  string | { [K in Kind]: Record<K, number> }[Kind] | { of: string; part: string } | { of: string; particle: number } | { of: string; body: number };

/** Where only one kind can stand, a whole number is a place in the scene's list of that kind. */
export type Member = number | Reference;

/** A flat list, a list of threes, what was packed, or the name of the shape whose array under the same key it shares. */
export type ArrayData = number[] | number[][] | Numbers | string;

type AsData<S> = { [Key in keyof S]: Key extends ArrayKey ? ArrayData | Extract<S[Key], undefined> : S[Key] };

/** `key` is what the program calls it, in the option `shapes`. */
export interface CustomShapeData {
  type: 'custom';
  key: string;
  /** What its `saveState` gave, written as `userData` is. Default: the shape stays as it is. */
  state?: unknown;
}

export type ShapeData = AsData<Exclude<Shape, CustomShape>> | CustomShapeData;

/** `world.setCollider`, with the function that has this key in the option `colliders`. */
export interface ColliderData {
  a: string;
  b: string;
  key: string;
}

/** A `BinIndex`. */
export interface StreamData {
  size: number;
  foci?: { target?: Reference; position: number[]; radius: number; awaits?: string | number; awaitsPart?: number }[];
  objects?: { id?: string | number; object: Reference; bin: number[]; ties?: Reference[] }[];
}

/** Here and in a body, a text in the place of a shape names one of the scene's `shapes`. */
export interface PlacedShapeData extends Omit<ShapeOptions, 'shape'> {
  shape: ShapeData | string;
}

interface Steerable {
  /** Its velocity is that of its last `moveTo`, and lasts until the next tick. */
  steered?: boolean;
}

export interface ParticleData extends ParticleOptions, Steerable {}

export interface BodyData extends Omit<BodyOptions, 'shape' | 'shapes'>, Steerable {
  shape?: ShapeData | string;
  shapes?: PlacedShapeData[];
}

/** The options of that builder. Where a chain's `from` and `to` take a handle, they take a reference, or `{ body: Member, anchor }`. */
export interface BuildData extends Record<string, unknown> {
  builder:
    'chain' | 'gridCloth' | 'randomPile' | 'heavySpheres' | 'softCube' | 'softMesh' | 'softSolid' | 'ragdoll' | 'skeletonRagdoll' | 'quadruped' | 'robotArm';
}

export interface ConstraintData extends ConstraintOptions {
  /** None is the world. */
  a?: Reference | null;
  b: Reference;
}

export interface AxisData extends AxisOptions {
  /** As those of a joint. */
  nearPosition?: number;
  integral?: number;
}

export interface CouplingData extends CouplingOptions {
  terms: (Omit<CouplingTermOptions, 'joint'> & { joint: Member })[];
  /** The position that it keeps, if it is held. Default: the one that it has. */
  heldAt?: number;
  integral?: number;
}

export interface JointData extends Omit<JointOptions, 'axes'> {
  axes?: Partial<Record<AxisName, AxisData | 'locked' | 'free'>>;
  a?: Member | null;
  b: Member;
  /** Its whole turns are counted from here, and the positions of a sequence are sought from here. Default: 0. */
  nearPosition?: number;
  /** What its motor's integral gain has built up. That of an orientation motor is a vector, in the frame of `a`. */
  integral?: number | number[];
  /** The joint that it follows in a sequence, or `null` for none. Default: as `addJoint` decides, in the order of the list. */
  after?: Member | null;
}

/** In the world's frame, where its solid was made. */
export interface ModelData extends Pick<ModelOptions, 'position' | 'quaternion'> {
  vertices: ArrayData;
  indices?: ArrayData;
  normals?: ArrayData;
  uvs?: ArrayData;
  volume?: number;
}

/** With `tetrahedra` it is made by `addVolume`, and otherwise by `addSurface`. */
export interface SurfaceData extends FabricOptions, HandleOptions {
  /** `null` is one that was removed. */
  particles: (Member | null)[];
  indices?: number[];
  tetrahedra?: number[];
  uvs?: number[];
  pressure?: number;
  compliance?: number;
  solid?: boolean;
  bending?: 'creases' | 'threads';
  /** x, y and z of each of `particles` at rest, from any origin. Required with `cut`, `torn`, `restVolume` or a `null` particle. Default: where they are. */
  rest?: number[];
  /** Where the origin of `rest` was in the world, for `model` and `embed`. Default: (0, 0, 0). */
  origin?: number[];
  model?: ModelData;
  /** The triangles that have lost the constraint along a side. */
  cut?: number[];
  /** It has been torn or cut, so it holds no air. */
  torn?: boolean;
  /** Cubic metres, below 0 if it faces inward. Default: from `rest`. */
  restVolume?: number;
  skin?: SkinData;
}

/** The skin of a surface. */
export interface SkinData extends SurfaceSkinOptions {
  /** The pose that it is in: 16 numbers for each joint. It needs the surface's `rest`. Default: it has had none. */
  pose?: number[];
}

export interface RopeData extends RopeMaterialOptions, HandleOptions {
  /** `null` is one that was removed. */
  particles: (Member | null)[];
  /** From each particle to the next. `null` is one that broke. Give it with `length`, `spacing` and `particleMass`, or give at most `length`. Default: those that join them. */
  constraints?: (Member | null)[];
  /** Metres: the length that it is to have, the one that it has, and that of each link that it pays out. Default: from its constraints. */
  length?: number;
  lengthNow?: number;
  spacing?: number;
  /** Kilograms, of each particle that it pays out. Default: that of its second. */
  particleMass?: number;
}

export interface CharacterData extends CharacterOptions {
  /** One of the scene's, which then has its pose, mass and filter. Default: it makes its own. */
  body?: Member;
  /** With `body`: the height that it has while it waits for room to stand up. */
  currentHeight?: number;
}

export interface VehicleData extends VehicleOptions {
  chassis: Member;
}

export interface AssemblyData extends HandleOptions {
  kind?: string;
  selfCollision?: boolean;
  state?: number[];
  /** In order. Within one of these, the assemblies come last. */
  parts?: Partial<Record<ListName, Member[]>>[];
  labels?: Record<string, Reference>;
  /** Gives it the properties of the library's builder of its kind, from these of that builder's options: `columns` and `rows`, `length`, or none. */
  builtWith?: Record<string, number>;
  /** What another builder gave it beyond its parts, as plain data. */
  properties?: Record<string, unknown>;
}

/** It is built in this order. */
export interface SceneData {
  version?: number;
  world?: WorldOptions;
  shapes?: Record<string, ShapeData>;
  colliders?: ColliderData[];
  bodies?: BodyData[];
  characters?: CharacterData[];
  particles?: ParticleData[];
  build?: BuildData[];
  constraints?: ConstraintData[];
  /** `world.attach`. */
  attach?: { particle: Member; body: Member }[];
  joints?: JointData[];
  couplings?: CouplingData[];
  surfaces?: SurfaceData[];
  ropes?: RopeData[];
  vehicles?: VehicleData[];
  assemblies?: AssemblyData[];
  /** `world.setCollision(a, b, false)`. */
  passThrough?: [Reference, Reference][];
  streams?: StreamData[];
}

export type Path = readonly (string | number)[];

/** What is wrong at one place in a scene's data. The reader of a file turns its path into a line and a column. */
export class DataFault extends Error {
  constructor(
    readonly path: Path,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
