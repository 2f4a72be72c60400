// Reads the knight of KayKit Adventurers (Kay Lousberg, CC0), which is not part of this repository: its skeleton, meshes and animations.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Quat, Vec3 } from 'tautline';

const FILE = `${process.env.CHARACTERS_DIR ?? fileURLToPath(new URL('../../../shared/characters', import.meta.url))}/Knight.glb`;

export const hasKnight = existsSync(FILE);
if (!hasKnight) console.warn(`Skipping the tests of the knight: there is no ${FILE}. Set CHARACTERS_DIR to the folder that holds it.`);

const ARRAYS = { 5121: Uint8Array, 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array };
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/**
 * - `bones` are as `skeletonRagdoll` takes them, in the order of the skin's joints.
 * - `mesh(name)` gives `{ vertices, indices, joints, weights }`, in the world at rest. One that hangs on a bone, as `cape` does, is skinned to that.
 * - Each of `animations` has a `name`, a `duration` in seconds, and `poses(time)`: 7 numbers a bone. It holds its ends beyond them.
 * - `matrices(poses)` gives 16 numbers a bone, from the world at rest to those poses.
 *
 * The file's keys are all linear, and its scales are left out.
 */
export function readKnight() {
  const bytes = new Uint8Array(readFileSync(FILE));
  const jsonLength = new DataView(bytes.buffer).getUint32(12, true);
  const { nodes, skins, meshes, animations, accessors, bufferViews } = JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + jsonLength)));
  const read = (index) => {
    const { bufferView, byteOffset = 0, componentType, count, type } = accessors[index];
    return new ARRAYS[componentType](bytes.buffer, 28 + jsonLength + (bufferViews[bufferView].byteOffset ?? 0) + byteOffset, count * WIDTHS[type]);
  };
  const { joints } = skins[0];
  const parents = nodes.map((_, node) => nodes.findIndex(({ children }) => children?.includes(node)));

  /** The frame of each node in the world. `moved` has what an animation changes of each. */
  function framesOf(moved = []) {
    const frames = [];
    const frameOf = (node) => {
      if (node < 0) return { position: new Vec3(), quaternion: new Quat() };
      if (frames[node]) return frames[node];
      const { translation = [0, 0, 0], rotation = [0, 0, 0, 1] } = { ...nodes[node], ...moved[node] };
      const { position, quaternion } = frameOf(parents[node]);
      return (frames[node] = { position: position.add(quaternion.rotate(translation)), quaternion: quaternion.multiply(rotation) });
    };
    return frameOf;
  }

  const restOf = framesOf();
  const bones = joints.map((node) => ({ name: nodes[node].name, parent: joints.indexOf(parents[node]), ...restOf(node) }));

  function mesh(name) {
    const node = nodes.findIndex((each) => each.name === name);
    const [{ attributes, indices }] = meshes[nodes[node].mesh].primitives;
    const given = { vertices: read(attributes.POSITION).slice(), indices: read(indices) };
    if (nodes[node].skin !== undefined) return { ...given, joints: read(attributes.JOINTS_0), weights: read(attributes.WEIGHTS_0) };
    const { position, quaternion } = restOf(node);
    const { vertices } = given;
    for (let at = 0; at < vertices.length; at += 3) vertices.set(position.add(quaternion.rotate(vertices.subarray(at, at + 3))).toArray(), at);
    const first = (value) => Array.from({ length: (4 * vertices.length) / 3 }, (_, i) => (i % 4 === 0 ? value : 0));
    return { ...given, joints: Uint8Array.from(first(joints.indexOf(parents[node]))), weights: Float32Array.from(first(1)) };
  }

  function sample({ input, output }, path, time) {
    const [times, values] = [read(input), read(output)];
    const width = path === 'rotation' ? 4 : 3;
    const before = Math.max(
      0,
      times.findLastIndex((key) => key <= time),
    );
    const after = Math.min(before + 1, times.length - 1);
    const share = after === before ? 0 : Math.max(0, (time - times[before]) / (times[after] - times[before]));
    const [from, to] = [before, after].map((key) => values.subarray(width * key, width * (key + 1)));
    return path === 'rotation' ? Quat.from(from).slerp(to, share) : Vec3.from(from).lerp(to, share);
  }

  const animationOf = ({ name, channels, samplers }) => ({
    name,
    duration: Math.max(...samplers.map(({ input }) => read(input).at(-1))),
    poses(time) {
      const moved = [];
      for (const { sampler, target } of channels)
        if (target.path !== 'scale') (moved[target.node] ??= {})[target.path] = sample(samplers[sampler], target.path, time);
      return Float64Array.from(joints.map(framesOf(moved)).flatMap(({ position, quaternion }) => [...position.toArray(), ...quaternion.toArray()]));
    },
  });

  const matrices = (poses) =>
    Float64Array.from(
      bones.flatMap((rest, i) => {
        const turn = Quat.from(poses.slice(7 * i + 3, 7 * i + 7)).multiply(rest.quaternion.inverse());
        const shift = Vec3.from(poses.slice(7 * i, 7 * i + 3)).sub(turn.rotate(rest.position));
        return [
          ...[
            [1, 0, 0],
            [0, 1, 0],
            [0, 0, 1],
          ].flatMap((axis) => [...turn.rotate(axis).toArray(), 0]),
          ...shift.toArray(),
          1,
        ];
      }),
    );

  return { bones, mesh, cape: mesh('Knight_Cape'), animations: animations.map(animationOf), matrices };
}
