import { BufferGeometry, Color, Float32BufferAttribute, Group, Mesh, MeshLambertMaterial } from 'three';
import { fill, printed } from '../lib/three/printed.js';
import { BIN, BLOCK, chance, HIGHEST, levelAt, LOWEST } from './terrain.js';

/** Blocks along a chunk, which is as wide as a bin. */
const SIDE = BIN / BLOCK;
/** Metres from the ball to the furthest chunk, which is lost in the fog. */
const SIGHT = 56;
const [LOW, HIGH, SOIL, BRICK] = [0x1f7a62, 0x9cbf62, 0xa88563, 0xd8dfee].map((hex) => new Color(hex));

const outline = printed((context) => {
  fill(context, '#9fe8ff');
  fill(context, 'black', 'M.006 .006H.994V.994H.006Z');
}).map;
const LOADED = new MeshLambertMaterial({ vertexColors: true, emissive: 0xffffff, emissiveMap: outline });
const UNLOADED = new MeshLambertMaterial({ vertexColors: true, color: 0x7c84b4, emissive: 0x1a2444 });

/** The six faces of a block: the way out of each, and its corners, anticlockwise. */
const FACES = [0, 1, 2].flatMap((axis) =>
  [0, 1].map((side) => {
    const turned = (triple) => triple.map((_, n) => triple[(n + 3 - axis) % 3]);
    const corners = [0, 1, 3, 2].map((n) => turned([side, n & 1, n >> 1]));
    return { out: turned([2 * side - 1, 0, 0]), corners: side ? corners : corners.reverse() };
  }),
);

/** The blocks round the ball, as a mesh for each column of bins. Those that are loaded are lit and outlined. */
export function chunksView({ world, voxels, bins }) {
  const object = new Group();
  const chunks = new Map();

  function drop(key) {
    chunks.get(key)?.removeFromParent().geometry.dispose();
    chunks.delete(key);
  }

  // A block at the edge of a chunk hides a face of the next.
  voxels.watch(({ min, max }) => {
    for (const x of [min[0] - BLOCK, max[0]]) for (const z of [min[2] - BLOCK, max[2]]) drop([Math.floor(x / BIN), Math.floor(z / BIN)].join());
  });

  function update() {
    const inSight = chunksRound(world.find('ball').position);
    const loaded = new Set(bins.loadedBins.map(([i, , k]) => [i, k].join()));
    for (const key of chunks.keys()) if (!inSight.has(key)) drop(key);
    for (const [key, [i, k]] of inSight) {
      if (!chunks.has(key)) object.add(chunks.set(key, meshOf(voxels, i * SIDE, k * SIDE)).get(key));
      chunks.get(key).material = loaded.has(key) ? LOADED : UNLOADED;
    }
  }

  return { object, update, dispose: () => [...chunks.keys()].forEach(drop) };
}

function chunksRound({ x, z }) {
  const found = new Map();
  for (let i = Math.floor((x - SIGHT) / BIN); i * BIN < x + SIGHT; i++) {
    for (let k = Math.floor((z - SIGHT) / BIN); k * BIN < z + SIGHT; k++) {
      if (Math.hypot((i + 0.5) * BIN - x, (k + 0.5) * BIN - z) < SIGHT) found.set([i, k].join(), [i, k]);
    }
  }
  return found;
}

/** The faces between a solid block and an empty one. */
function meshOf(voxels, firstI, firstK) {
  const [position, normal, color, uv, index] = [[], [], [], [], []];
  for (let n = 0; n < SIDE ** 2; n++) {
    const [across, along] = [n % SIDE, Math.floor(n / SIDE)];
    const [i, k] = [firstI + across, firstK + along];
    for (let j = LOWEST - 1; j <= HIGHEST; j++) {
      if (!voxels.get(i, j, k)) continue;
      for (const { out, corners } of FACES) {
        if (voxels.get(i + out[0], j + out[1], k + out[2])) continue;
        const shade = colorOf(i, j, k, out[1] > 0);
        index.push(...[0, 1, 2, 0, 2, 3].map((corner) => position.length / 3 + corner));
        for (const [x, y, z] of corners) {
          position.push(across + x, j + y, along + z);
          normal.push(...out);
          color.push(...shade);
          // Seen from above. A wall takes the middle of its block, or one on a border would be all outline.
          uv.push((across + (out[0] ? 0.5 : x)) / SIDE, (along + (out[2] ? 0.5 : z)) / SIDE);
        }
      }
    }
  }
  const geometry = new BufferGeometry().setIndex(index);
  for (const [name, values] of Object.entries({ position, normal, color, uv }))
    geometry.setAttribute(name, new Float32BufferAttribute(values, name === 'uv' ? 2 : 3));
  const mesh = Object.assign(new Mesh(geometry), { castShadow: true, receiveShadow: true });
  mesh.position.set(firstI * BLOCK, 0, firstK * BLOCK);
  mesh.scale.setScalar(BLOCK);
  return mesh;
}

/** Grass on top, soil below and brick above. No two blocks are quite alike, so that each can be told from the next. */
function colorOf(i, j, k, isTop) {
  const depth = levelAt(i, k) - 1 - j;
  const base =
    depth < 0
      ? BRICK
      : depth === 0
        ? LOW.clone()
            .lerp(HIGH, (j + 6) / 10)
            .lerp(SOIL, isTop ? 0 : 0.6)
        : SOIL;
  return base.clone().multiplyScalar(0.85 + 0.25 * chance(i, k, j));
}
