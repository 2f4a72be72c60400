// The public part of this folder. Builders import nothing else of it.
export { Assembly, type AssemblyOptions } from './assemblies/assembly';
export { Body } from './bodies/body';
export type { BodyOptions, BodyType, Locks } from './bodies/options';
export type { BoxShape, CapsuleShape, PlacedShape, PlaneShape, Shape, ShapeOptions, SphereShape } from './bodies/shapes';
export { Constraint } from './constraints/constraint';
export type { ConstraintOptions } from './constraints/options';
export type { Energy } from './energy';
export type { BreakEvent, WorldEvents } from './events';
export type { Handle } from './handle';
export type { HandleOptions, MaterialOptions } from './material';
export type { FloatArray } from './output';
export type { ParticleOptions } from './particles/options';
export { Particle } from './particles/particle';
export { Surface, type SurfaceOptions } from './surfaces/surface';
export { type Thing, World } from './world';
export type { GroundOptions, WorldOptions } from './world-options';
