// Skeletons of several kinds, and poses for them.
import { Quat, Vec3 } from 'tautline';

/** Each row is `[name, parent's name, x, y, z]`. */
export const bonesOf = (rows) => rows.map(([name, parent, ...position]) => ({ name, parent: rows.findIndex(([other]) => other === parent), position }));

const SIDES = [
  ['Left', 1],
  ['Right', -1],
];

/** As Mixamo names one: 1.8 m tall in a T, with a root on the floor, fingers, end bones, a bone of no length and targets for its feet. */
export const human = () =>
  bonesOf([
    ['Root', '', 0, 0, 0],
    ['Hips', 'Root', 0, 1, 0],
    ['Pelvis', 'Hips', 0, 1, 0],
    ['Spine', 'Pelvis', 0, 1.1, 0],
    ['Spine1', 'Spine', 0, 1.22, 0],
    ['Spine2', 'Spine1', 0, 1.34, 0],
    ['Neck', 'Spine2', 0, 1.5, 0],
    ['Head', 'Neck', 0, 1.58, 0],
    ['HeadTop_End', 'Head', 0, 1.8, 0],
    ...SIDES.flatMap(([side, x]) => [
      [`${side}Shoulder`, 'Spine2', 0.06 * x, 1.44, 0],
      [`${side}Arm`, `${side}Shoulder`, 0.19 * x, 1.44, 0],
      [`${side}ForeArm`, `${side}Arm`, 0.47 * x, 1.44, 0],
      [`${side}Hand`, `${side}ForeArm`, 0.73 * x, 1.44, 0],
      ...['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'].flatMap((finger, i) =>
        [1, 2, 3].map((n) => [
          `${side}Hand${finger}${n}`,
          n > 1 ? `${side}Hand${finger}${n - 1}` : `${side}Hand`,
          (0.78 + 0.04 * n) * x,
          1.44,
          0.04 - 0.02 * i,
        ]),
      ),
      [`${side}UpLeg`, 'Pelvis', 0.1 * x, 0.94, 0],
      [`${side}Leg`, `${side}UpLeg`, 0.1 * x, 0.52, 0],
      [`${side}Foot`, `${side}Leg`, 0.1 * x, 0.09, 0],
      [`${side}ToeBase`, `${side}Foot`, 0.1 * x, 0, 0.12],
      [`${side}Toe_End`, `${side}ToeBase`, 0.1 * x, 0, 0.2],
      [`${side}FootIK`, 'Root', 0.1 * x, 0.09, 0],
      [`${side}KneePole`, '', 0.1 * x, 0.52, 0.6],
    ]),
  ]);

/** Rows for a chain through `places`. */
const chainOf = (name, parent, places) => places.map((place, i) => [`${name}${i}`, i > 0 ? `${name}${i - 1}` : parent, ...place]);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const nameless = (bones) => bones.map((bone) => ({ ...bone, name: undefined }));

export const dog = () =>
  nameless(
    bonesOf([
      ['floor', '', 0, 0, 0],
      ...chainOf('back', 'floor', [
        [0, 0.5, -0.3],
        [0, 0.52, 0],
        [0, 0.5, 0.3],
        [0, 0.65, 0.45],
        [0, 0.65, 0.7],
      ]),
      ...chainOf(
        'tail',
        'back0',
        times(8, (i) => [0, 0.55, -0.38 - 0.05 * i]),
      ),
      ...SIDES.flatMap(([side, x]) =>
        [
          ['back0', -0.3],
          ['back2', 0.3],
        ].flatMap(([parent, z]) =>
          chainOf(side + parent, parent, [
            [0.1 * x, 0.45, z],
            [0.1 * x, 0.25, z + 0.05],
            [0.1 * x, 0, z],
          ]),
        ),
      ),
    ]),
  );

export const spider = () =>
  nameless(
    bonesOf([
      ['body', '', 0, 0.4, 0],
      ...times(8, (leg) => {
        const [x, z] = [Math.cos((leg * Math.PI) / 4), Math.sin((leg * Math.PI) / 4)];
        return chainOf(`leg${leg}.`, 'body', [
          [0.2 * x, 0.4, 0.2 * z],
          [0.6 * x, 0.6, 0.6 * z],
          [0.9 * x, 0, 0.9 * z],
        ]);
      }).flat(),
    ]),
  );

export const snake = (count = 60) => times(count, (i) => ({ parent: i - 1, position: [(3 * i) / count, 0.2, 0] }));

/** The same skeleton in a random order, with random frames for its bones. */
export function scrambled(bones, random) {
  const order = bones
    .map((_, i) => [random(), i])
    .sort(([a], [b]) => a - b)
    .map(([, i]) => i);
  return order.map((i) => ({ ...bones[i], parent: order.indexOf(bones[i].parent), quaternion: Quat.from(times(4, () => random() - 0.5)) }));
}

export const scaled = (bones, scale) => bones.map((bone) => ({ ...bone, position: Vec3.from(bone.position).scale(scale) }));

/** Turns each bone about its own joint by `turnOf(index)`, which is along the world's axes at rest, and shifts them all. */
export function posesOf(bones, turnOf = () => new Quat(), shift = [0, 0, 0]) {
  const frames = [];
  function frameOf(i) {
    const { parent, position } = bones[i];
    if (parent < 0) return (frames[i] ??= { place: Vec3.from(position).add(shift), turn: turnOf(i) });
    const { place, turn } = frames[parent] ?? frameOf(parent);
    return (frames[i] ??= { place: place.add(turn.rotate(Vec3.from(position).sub(bones[parent].position))), turn: turn.multiply(turnOf(i)) });
  }
  return Float64Array.from(
    bones.flatMap(({ quaternion = new Quat() }, i) => [...frameOf(i).place.toArray(), ...frameOf(i).turn.multiply(quaternion).toArray()]),
  );
}

export const placeIn = (poses, bone) => Vec3.from(poses.slice(7 * bone, 7 * bone + 3));
export const turnIn = (poses, bone) => Quat.from(poses.slice(7 * bone + 3, 7 * bone + 7));
