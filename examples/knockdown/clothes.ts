import { type Body, type SkeletonRagdoll, softMesh, type SoftMeshOptions, Vec3, type World } from 'tautline';
import { pieceOf, SATIN } from '../lib/fabrics.js';
import { boneAt, BONES, type Frame } from './skeleton.ts';

interface Vertex {
  position: number[];
  /** By the name of the bone. At most four. */
  weights: Record<string, number>;
  /** Metres. */
  maxDistance: number;
  /** Metres that it may sink toward the figure. */
  backstop?: number;
}

/** `vertexAt(u, v)` is asked across and then down, from 0 to 1. */
function garment(columns: number, rows: number, vertexAt: (u: number, v: number) => Vertex) {
  const places = Array.from({ length: columns * rows }, (_, i) => [(i % columns) / (columns - 1), Math.floor(i / columns) / (rows - 1)]);
  const all = places.map(([u, v]) => vertexAt(u, v));
  const four = (numbers: number[]): number[] => [...numbers, 0, 0, 0].slice(0, 4);
  return {
    vertices: all.flatMap(({ position }) => position),
    uvs: places.flatMap(([u, v]) => [u, 1 - v]),
    indices: places.flatMap(([u, v], i) => (u < 1 && v < 1 ? [i, i + columns, i + 1, i + 1, i + columns, i + columns + 1] : [])),
    skin: {
      joints: all.flatMap(({ weights }) => four(Object.keys(weights).map(boneAt))),
      weights: all.flatMap(({ weights }) => four(Object.values(weights))),
      maxDistance: all.map(({ maxDistance }) => maxDistance),
      backstop: all.map(({ backstop = Infinity }) => backstop),
    },
  } satisfies SoftMeshOptions;
}

/** Its waist is on the hips, and its hem goes with the thighs. */
const SKIRT = garment(29, 9, (u, v) => {
  const [x, z] = [Math.sin(2 * Math.PI * (u % 1)), Math.cos(2 * Math.PI * (u % 1))];
  const flare = Math.sqrt(v);
  const legs = 0.7 * v;
  return {
    position: [(0.135 + 0.2 * flare) * x, 1.06 - 0.48 * v, (0.13 + 0.19 * flare) * z],
    weights: { hips: 1 - legs, 'thigh.L': (legs * (1 + x)) / 2, 'thigh.R': (legs * (1 - x)) / 2 },
    maxDistance: 0.3 * v,
  };
});

/** Its collar is on the chest, and its hem is the most free. Its backstop keeps it off the skirt. */
const CAPE = garment(11, 14, (u, v) => {
  const [angle, flare] = [2.1 * (0.5 - u), Math.sqrt(v)];
  return {
    position: [(0.15 + 0.3 * flare) * Math.sin(angle), 1.5 - 0.9 * v, -0.04 - (0.1 + 0.32 * flare) * Math.cos(angle)],
    weights: { chest: 1 },
    maxDistance: 0.6 * v,
    backstop: 0.15 * v,
  };
});

const ARMS = 2;

/** The clothes follow the doll in every tick. Returns a function that poses them as the doll is drawn. */
export function dress(world: World, doll: SkeletonRagdoll): () => void {
  // As in most games, the garments pass through each other and the arms, which would catch in them in a fall.
  const filter = { mask: ~ARMS, group: 1 };
  const garments = [
    softMesh(world, { ...SKIRT, ...pieceOf(SATIN, 0.8), ...filter, name: 'skirt', userData: { material: 'skirt' } }),
    softMesh(world, { ...CAPE, ...pieceOf(SATIN, 0.6), ...filter, name: 'cape', userData: { material: 'cape' } }),
  ];
  const bodies = BONES.flatMap((_, bone) => doll.bodyOf(bone) ?? []);
  for (const body of bodies.filter((_, bone) => /arm/i.test(BONES[bone].name))) body.layer = ARMS;

  function pose(frameOf: (body: Body) => Frame): void {
    const matrices = bodies.flatMap((body, bone) => matrixOf(frameOf(body), BONES[bone].position));
    for (const cloth of garments) cloth.pose(matrices);
  }
  world.on('beforeTick', () => pose((body) => body));
  return () => pose((body) => ({ position: body.renderPosition, quaternion: body.renderQuaternion }));
}

const AXES = [new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1)];

/** It takes a bone from where it is at `rest` to a frame. */
function matrixOf({ position, quaternion }: Frame, rest: Vec3): number[] {
  return [...AXES.flatMap((axis) => [...quaternion.rotate(axis).toArray(), 0]), ...position.sub(quaternion.rotate(rest)).toArray(), 1];
}
