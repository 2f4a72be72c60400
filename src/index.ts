/**
 * 3D physics for games. Start with {@link World}, or with {@link sandbox} for one that is already full.
 *
 * @packageDocumentation
 */
export { type BodyAnchor, type Chain, chain, type ChainOptions } from './builders/chain';
export { speedColor, tensionColor } from './builders/colors';
export { embed } from './builders/embed';
export type { FigureOptions } from './builders/figure';
export { type Cloth, gridCloth, type GridClothOptions } from './builders/grid-cloth';
export { heavySpheres, type HeavySpheresOptions } from './builders/heavy-spheres';
export type { BuilderOptions } from './builders/parts';
export { type Quadruped, quadruped, type QuadrupedOptions } from './builders/quadruped';
export { ragdoll, type RagdollOptions } from './builders/ragdoll';
export { randomPile, type RandomPileOptions } from './builders/random-pile';
export { type RobotArm, robotArm, type RobotArmOptions } from './builders/robot-arm';
export { type Sandbox, sandbox, type SandboxOptions } from './builders/sandbox';
export { type SkeletonRagdoll, skeletonRagdoll, type SkeletonRagdollOptions } from './builders/skeleton-ragdoll';
export type { BoneJointOptions, BoneOptions } from './builders/skeleton/bones';
export type { SoftBody, Surfaced } from './builders/soft-body';
export { softCube, type SoftCubeOptions } from './builders/soft-cube';
export { softMesh, type SoftMeshOptions } from './builders/soft-mesh';
export { softSolid, type SoftSolidOptions } from './builders/soft-solid';
export { type Limits, limits } from './input/limits';
export { Quat, type QuatLike } from './math/quat';
export { Vec3, type Vec3Like } from './math/vec3';
export * from './world';
