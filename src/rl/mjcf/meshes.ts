// A <mesh>: its hull, and its mass by the rules in MuJoCo's XML reference ("asset/mesh").
import { convexHull, MOST_HULL_VERTICES, type Polyhedron } from '../../geometry/hull';
import { cornersOf, integrate } from '../../geometry/mass';
import { boundsOf } from '../../geometry/points';
import { type Shape, prepareShape } from '../../index';
import { Quat } from '../../math/quat';
import { pointOf } from '../../math/triangles';
import { AXES, Vec3 } from '../../math/vec3';
import { type Frame, rotateAt } from '../frames';
import { type Inertial, principalAxesOf } from '../inertia';
import { once } from '../once';
import type { Attributes } from './attributes';
import type { Source, Supply } from './files';
import { readMsh } from './formats/binary';
import { readObj } from './formats/obj';
import type { Triangles } from './formats/source';
import { readStl } from './formats/stl';

/** All but `inertial` is in the frame of that, which MuJoCo gives to its geoms. */
export interface Mesh {
  /** At a density of 1. */
  inertial: Inertial;
  /** Its least corner and its greatest. */
  bounds: [Vec3, Vec3];
  /** What it collides as. */
  hull(): Shape;
  /** What rays meet. */
  surface(): Shape;
}

const READERS = new Map([
  ['.stl', readStl],
  ['model/stl', readStl],
  ['.obj', readObj],
  ['model/obj', readObj],
  ['.msh', readMsh],
  ['model/vnd.mujoco.msh', readMsh],
]);

/** Vertices of a hull that gives a mass. Finding them takes the square of their number, and even a sphere's volume is then within 0.2%. */
const MOST_WEIGHED = 4096;

/** MuJoCo's bound, in m² or m³. */
const LEAST_MEASURE = 1e-15;

function parse(source: Source, format: string): Triangles {
  const read = READERS.get(format);
  if (!read) throw new Error('only STL, OBJ and MSH are supported, by their extension or their content_type.');
  return read(source);
}

function trianglesOf(attributes: Attributes, supply: Supply): Triangles {
  if (attributes.has('builtin') || attributes.element.children.length > 0)
    attributes.fail('a mesh from builtin or from a plugin is not supported. Give a file or vertices.');
  if (attributes.has('file') && attributes.has('vertex')) attributes.fail('<mesh> has both file and vertex. Give one.');
  const triangles = supply.file(parse) ?? { vertices: Float32Array.from(attributes.list('vertex')), corners: attributes.list('face') };
  const { vertices, corners } = triangles;
  if (vertices.length % 3 !== 0 || corners.length % 3 !== 0) throw new Error('its vertex and its face must each have a multiple of 3 numbers.');
  if (vertices.length < 12) throw new Error(`it needs at least 4 vertices, and has ${vertices.length / 3}.`);
  const odd = vertices.findIndex((part) => !Number.isFinite(part));
  if (odd >= 0) throw new Error(`vertex ${Math.floor(odd / 3)} is not finite.`);
  for (let i = 0; i < corners.length; i++) {
    const vertex = corners[i];
    if (!Number.isInteger(vertex) || vertex < 0 || 3 * vertex >= vertices.length)
      throw new Error(`triangle ${Math.floor(i / 3)} has vertex ${vertex}, counting from 0, and there are only ${vertices.length / 3}.`);
  }
  return triangles;
}

/** Changes the points to how they are seen from a frame. */
function relate(points: Float64Array, { position, quaternion: { x, y, z, w } }: Frame): void {
  for (let at = 0; at < points.length; at += 3) {
    points[at] -= position.x;
    points[at + 1] -= position.y;
    points[at + 2] -= position.z;
    rotateAt(points, at, -x, -y, -z, w);
  }
}

function hullOf(points: Float64Array, mostVertices: number): Polyhedron {
  const hull = convexHull(points, mostVertices);
  if (!hull) throw new Error('its vertices lie in a line.');
  return hull;
}

/** Each triangle is the base of a pyramid, or with `shell` a plate. With `legacy`, even a pyramid that faces inward adds to the mass. */
function weigh({ vertices, corners, reversed }: Omit<Triangles, 'vertices'> & { vertices: Float64Array }, mode: string, handedness: number): Inertial {
  const signOf = (triangle: number): number => (reversed?.has(triangle) ? -1 : 1);
  const points = new Float64Array(vertices.length + 3);
  points.set(vertices);
  const shell = integrate(points, corners, { thickness: 1, amend: (area, triangle) => signOf(triangle) * area });
  const amend = (volume: number, triangle: number): number => (mode === 'legacy' ? signOf(triangle) * Math.abs(volume) : handedness * volume);
  const pyramidsTo = (apex: Vec3) => {
    points.set(apex.toArray(), vertices.length);
    return integrate(points, corners, { origin: vertices.length / 3, amend });
  };
  const { centre } = mode === 'shell' ? shell : pyramidsTo(shell.centre);
  // In a concave mesh, these are other pyramids with another centre. MuJoCo takes their volume, and their inertia about the first centre.
  const { volume, centre: own, inertia } = mode === 'shell' ? shell : pyramidsTo(centre);
  if (volume < -LEAST_MEASURE) throw new Error('its volume is below 0: its triangles face inward. Turn them, or give it inertia="convex".');
  if (!(volume >= LEAST_MEASURE)) throw new Error(mode === 'shell' ? 'it has no area.' : 'it has no volume. Give it inertia="shell".');
  const [xx, yy, zz, xy, yz, zx] = inertia;
  const arm = own.sub(centre);
  const tensor = [new Vec3(xx, xy, zx), new Vec3(xy, yy, yz), new Vec3(zx, yz, zz)].map((row, i) => row.add(arm.cross(AXES[i].cross(arm)).scale(volume)));
  const axes = principalAxesOf(tensor);
  if (axes.moments.z <= 0) throw new Error('its triangles give no real inertia: some face inward. Turn them, or give it inertia="convex".');
  return { mass: volume, position: centre, ...axes };
}

export function readMesh(attributes: Attributes, supply: Supply): Mesh {
  const mode = attributes.word('inertia', 'legacy', 'exact', 'convex', 'shell');
  const most = attributes.number('maxhullvert', -1);
  if (most !== -1 && !(Number.isInteger(most) && most > 3)) attributes.refuse('maxhullvert', 'a whole number above 3, or -1');
  const [w, x, y, z] = attributes.finite('refquat', [1, 0, 0, 0]);
  const reference = { position: attributes.vector('refpos'), quaternion: Quat.from(w || x || y || z ? [x, y, z, w] : [0, 0, 0, 1]) };
  const scale = attributes.finite('scale', [1, 1, 1]);

  const given = trianglesOf(attributes, supply);
  const points = Float64Array.from(given.vertices);
  relate(points, reference);
  for (let i = 0; i < points.length; i++) points[i] *= scale[i % 3];
  const handedness = Math.sign(scale[0] * scale[1] * scale[2]);
  const mostVertices = most < 0 ? MOST_WEIGHED : Math.min(most, MOST_WEIGHED);
  const isHull = mode === 'convex' || given.corners.length === 0;
  const whole = isHull ? hullOf(points, mostVertices) : undefined;
  const inertial = whole ? weigh({ vertices: whole.vertices, corners: cornersOf(whole) }, mode, 1) : weigh({ ...given, vertices: points }, mode, handedness);

  relate(points, inertial);
  const bounds = boundsOf(points);
  const hull = once(() => prepareShape({ type: 'hull', vertices: hullOf(points, Math.min(mostVertices, MOST_HULL_VERTICES)).vertices }));
  const outward = (_: number, corner: number): number => given.corners[handedness < 0 ? corner + 2 - 2 * (corner % 3) : corner];
  const surface = once(() =>
    given.corners.length > 0 ? prepareShape({ type: 'mesh', vertices: points, indices: Uint32Array.from(given.corners, outward) }) : hull(),
  );
  return { inertial, bounds: [pointOf(bounds, 0), pointOf(bounds, 1)], hull, surface };
}
