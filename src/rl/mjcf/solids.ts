// The geometry of a <geom>, of whichever type.
import { withArticle } from '../../input/checks';
import type { Shape } from '../../index';
import { NO_ROTATION, type Quat } from '../../math/quat';
import { type Vec3, ZERO } from '../../math/vec3';
import { type Frame, compose } from '../frames';
import { type Inertial, MASSLESS } from '../inertia';
import { once } from '../once';
import type { Assets } from './assets';
import type { Attributes } from './attributes';
import type { Field } from './fields';
import type { Mesh } from './meshes';
import { readPose } from './poses';
import { fitPrimitive, measureShell, measureSolid, type Primitive, PRIMITIVES, readPrimitive, shapeOfPrimitive, Y_TO_Z } from './primitives';
import type { Settings } from './settings';

export type GeomType = Primitive | 'plane' | 'mesh' | 'hfield';

export interface PlacedShape extends Frame {
  shape: Shape;
}

/** Its frames are in that of its body. */
export interface Solid {
  /** MuJoCo's `geom_pos` and `geom_quat`. */
  frame: Frame;
  /** MuJoCo's `geom_size`. */
  size: readonly number[];
  /** What it collides as. */
  shape(): PlacedShape;
  /** What rays meet, where that is not its shape. */
  surface?(): PlacedShape;
  /** At a density of 1. */
  unitInertial(): Inertial;
}

const placed = (frame: Frame, shape: Shape, quaternion: Quat): PlacedShape => ({ shape, ...compose(frame, { position: ZERO, quaternion }) });

const inertialOf = (frame: Frame, [mass, moments]: [number, Vec3]): Inertial => ({ ...frame, mass, moments: moments.scale(mass) });

export const primitiveSolid = (type: Primitive, frame: Frame, size: readonly number[], isShell = false): Solid => ({
  frame,
  size,
  shape: () => placed(frame, ...shapeOfPrimitive(type, size)),
  unitInertial: () => inertialOf(frame, (isShell ? measureShell : measureSolid)(type, size)),
});

const planeSolid = (frame: Frame, size: readonly number[]): Solid => ({
  frame,
  size,
  shape: () => placed(frame, { type: 'plane' }, Y_TO_Z),
  unitInertial: () => MASSLESS,
});

const fieldSolid = (frame: Frame, { shape, size }: Field): Solid => ({
  frame,
  size,
  shape: () => placed(frame, shape, Y_TO_Z),
  unitInertial: () => inertialOf(frame, measureSolid('box', size)),
});

function meshSolid(written: Frame, mesh: Mesh): Solid {
  const frame = compose(written, mesh.inertial);
  const [low, high] = mesh.bounds.map((corner) => corner.toArray());
  return {
    frame,
    size: high.map((end, i) => Math.max(end, -low[i])),
    shape: () => ({ shape: mesh.hull(), ...frame }),
    surface: () => ({ shape: mesh.surface(), ...frame }),
    unitInertial: () => ({ ...mesh.inertial, ...frame }),
  };
}

export function readSolid(
  attributes: Attributes,
  around: Frame,
  settings: Settings,
  assets: Assets,
): { type: GeomType; solid: () => Solid; isFromAsset: boolean } {
  const type = attributes.word('type', ...PRIMITIVES, 'plane', 'mesh', 'hfield', 'sdf');
  if (type === 'sdf') return attributes.fail('a geom of the type sdf is not supported.');
  if (attributes.has('hfield') && type !== 'hfield') attributes.fail('a geom with an hfield needs type="hfield".');
  const isShell = attributes.flag('shellinertia', false);
  const isFromMesh = type === 'mesh' || attributes.has('mesh');
  if (type !== 'plane' && type !== 'hfield' && type !== 'mesh' && !isFromMesh) {
    const { frame, size } = readPrimitive(attributes, type, 0, settings);
    return { type, solid: once(() => primitiveSolid(type, compose(around, frame), size, isShell)), isFromAsset: false };
  }
  if (attributes.has('fromto')) attributes.fail(`${isFromMesh ? 'a geom with a mesh' : withArticle(type)} cannot have fromto.`);
  const frame = compose(around, readPose(attributes, settings));
  const size = attributes.finite('size', [0, 0, 0], 1);
  if (type === 'plane' || type === 'hfield') {
    if (isFromMesh) attributes.fail(`${withArticle(type)} cannot be fitted to a mesh.`);
    if (type === 'plane') return { type, solid: once(() => planeSolid(frame, size)), isFromAsset: false };
    const field = assets.fields.find(attributes, 'hfield');
    return { type, solid: once(() => fieldSolid(frame, field.data())), isFromAsset: true };
  }
  const mesh = assets.meshes.find(attributes, 'mesh');
  if (type === 'mesh' && isShell) attributes.fail('a mesh cannot have shellinertia. Give its <mesh> inertia="shell".');
  const scale = attributes.number('fitscale', 1);
  const solid = once(() => {
    if (type === 'mesh') return meshSolid(frame, mesh.data());
    const fit = fitPrimitive(type, mesh.data(), settings.fitsBounds);
    const fitted = fit.size.map((part) => part * scale);
    if (fitted.some((part) => part <= 0)) attributes.fail(`${withArticle(type)} that is fitted to this mesh has a size that is not above 0.`);
    return primitiveSolid(type, compose(compose(frame, mesh.data().inertial), { position: fit.centre, quaternion: NO_ROTATION }), fitted, isShell);
  });
  return { type, solid, isFromAsset: true };
}
