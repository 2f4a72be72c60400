// The public part of this folder. Builders import nothing else of it.
export { Assembly, type AssemblyOptions } from './assemblies/assembly';
export { Body } from './bodies/body';
export type { BodyContact } from './bodies/contacts';
export type { BodyOptions, BodyType, Locks } from './bodies/options';
export type { PlacedShape, ShapeOptions } from './bodies/shapes';
export type { ContactOptions, Fluid, FluidOptions, TractionOptions } from './bodies/surface';
export { Constraint } from './constraints/constraint';
export type { ConstraintOptions } from './constraints/options';
export { Coupling } from './couplings/coupling';
export type { CouplingOptions, CouplingTerm, CouplingTermOptions } from './couplings/options';
export type { Bounds, Collider, CustomShape, PairShape, PairVector, ShapePair, ShapeState } from './custom/types';
export type { DebugLines } from './debug-lines';
export type { Energy } from './energy';
export type {
  BreakEvent,
  ConstraintBreakEvent,
  ContactBeginEvent,
  ContactEvent,
  ImpactEvent,
  JointBreakEvent,
  SensorEvent,
  SleepEvent,
  TearEvent,
  WorldEvents,
} from './events/types';
export type { ExplosionOptions } from './explosions';
export type { Handle } from './handle';
export { JointAxes, JointAxis } from './joints/axes';
export { Joint } from './joints/joint';
export { Motor } from './joints/motor';
export type {
  AxesOptions,
  AxisName,
  AxisOptions,
  AxisSetting,
  JointFrame,
  JointFrameOptions,
  JointOptions,
  JointType,
  MotorMode,
  MotorOptions,
  PidGains,
} from './joints/options';
export type { ContactMaterialOptions, ContactPairOptions, JointSpaceOptions } from './joint-space';
export type { JointSoftness, JointSoftnessOptions, Softness, SoftnessOptions } from './softness';
export type { HandleOptions, MaterialOptions } from './material';
export { Embedding, type EmbedOptions } from './models/embedding';
export { type FilledMesh, fillMesh, type FillOptions } from './models/fill';
export type { ModelOptions } from './models/model';
export type { MixOptions } from './mixing';
export type { MixRule } from '../input/quantities';
export type { FloatArray } from '../input/output';
export type { ParticleOptions } from './particles/options';
export { Particle } from './particles/particle';
export type { Grab, GrabOptions } from './queries/grab';
export type { Hit, OverlapOptions, Penetration, QueryOptions, RayOptions, ShapeCastOptions } from './queries/options';
export { Character, type CharacterGround } from './characters/character';
export type { CharacterOptions } from './characters/options';
export { Rope, type RopeMaterialOptions, type RopeOptions } from './ropes/rope';
export { prepareShape, shapeBounds, shapeMesh } from './shapes/table';
export type * from './shapes/types';
export type { Snapshot } from './snapshots/snapshot';
export type { PhaseTimes, Stats } from './stats';
export type { PoseOptions, SkinOptions, SurfaceSkinOptions } from './skins/options';
export type { FabricOptions, SurfaceOptions, VolumeOptions } from './surfaces/options';
export { Surface } from './surfaces/surface';
export type { ThreadPool } from './threads';
export type { VehicleOptions, WheelOptions } from './vehicles/options';
export { Vehicle } from './vehicles/vehicle';
export { Wheel, type WheelGround } from './vehicles/wheel';
export { type Thing, World } from './world';
export type { FrictionMix, Ground, GroundOptions, WorldOptions } from './world-options';
