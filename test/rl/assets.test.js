import { encode } from 'fast-png';
import { shapeMesh } from 'tautline';
import { loadMjcf, MjcfError, mjcfLimits } from 'tautline/rl';
import { describe, expect, it } from 'vitest';
import { brick, gridOf, mshOf, objOf, ring, stlOf, textStlOf } from '../support/asset-files.js';
import { mjcf, near } from '../support/mjcf.js';

const BRICK = brick(1, 2, 3);
const [OBJ, STL] = [objOf(BRICK), textStlOf(BRICK)];
const bytesOf = (text, encoding = 'utf8') => new Uint8Array(Buffer.from(text, encoding));
const withMesh = (asset, geom = '') =>
  mjcf(`<body><freejoint/><geom type="mesh" mesh="m" density="1" ${geom}/></body>`, `<asset><mesh name="m" ${asset}/></asset>`);
const withField = (asset) => mjcf('<geom type="hfield" hfield="h"/>', `<asset><hfield name="h" size="1 1 1 1" ${asset}/></asset>`);
const loadFile = (file, content) => loadMjcf((/png|bin/.test(file) ? withField : withMesh)(`file="${file}"`), { readFile: () => content });

it.each([
  ['binary STL', 'm.stl', stlOf(BRICK)],
  ['binary STL whose header begins with "solid"', 'm.stl', stlOf(BRICK, 'solid part')],
  ['binary STL within a larger buffer', 'm.stl', Buffer.concat([Buffer.alloc(3), stlOf(BRICK)]).subarray(3)],
  ['STL as text', 'm.stl', STL],
  ['STL in capitals, with the line ends of Windows', 'M.STL', bytesOf(STL.toUpperCase().replaceAll('\n', '\r\n'))],
  ['STL in UTF-16', 'm.stl', bytesOf(`\ufeff${STL}`, 'utf16le')],
  ['STL of two solids with odd names', 'm.stl', bytesOf(STL.replace('endfacet\n', 'endfacet\nendsolid\nsolid vertex facet é\n'), 'latin1')],
  ['OBJ', 'm.obj', bytesOf(OBJ)],
  [
    'OBJ with all else that it may hold',
    'm.obj',
    `# é\nmtllib a b.mtl\ng\ng a b\ns\nvt 0 0\nvn 0 0 1\n${OBJ.replace(/^v.*/gm, '\t$& 1 0 0 # red').replace(/(?<=^f.*)\d+/gm, '$&/1/1')}l 1 2\n`,
  ],
  ['OBJ that counts back, over two lines', 'm.obj', OBJ.replace(/(?<=^f.*)\d+/gm, (index) => `\\\n${index - 9}`)],
  ['MSH', 'm.msh', mshOf(BRICK)],
])('a brick has the mass of a box in %s', (_, file, content) => {
  const [, { mass, centerOfMass, inertia, body }] = loadFile(file, content).bodies;
  expect([mass, ...centerOfMass.toArray(), ...inertia.toArray()]).toEqual(near([6, 0.5, 1, 1.5, (4 + 9) / 2, (1 + 9) / 2, (1 + 4) / 2]));
  expect(body.shapes[0].shape.type).toBe('hull');
});

describe('a file is refused, by its name,', () => {
  const image = encode({ width: 40, height: 40, channels: 1, data: new Uint8Array(1600).map((_, i) => i * i) });
  const resized = (width, height) => Uint8Array.from([...image.subarray(0, 16), 0, 0, width >> 8, width, 0, 0, height >> 8, height, ...image.subarray(24)]);
  it.each([
    ['m.stl', 'readFile must return text or bytes', undefined],
    ['m.stl', 'cut short: a header and 12 triangles take 684 bytes, and it has 600', stlOf(BRICK, 'solid').subarray(0, 600)],
    ['m.stl', 'it is empty', new Uint8Array(0)],
    ['m.stl', 'cut short', bytesOf(STL.slice(0, 400))],
    ['m.stl', 'line 5 must be "vertex" and three numbers', STL.replace('vertex 0 2 0', 'vertex 0 2,5 0')],
    ['m.stl', 'each facet must have three vertices', STL.replace('vertex 0 2 0', '')],
    ['m.stl', 'Git LFS', bytesOf(`version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 684\n`)],
    ['m.stl', 'vertex 0 is not finite', stlOf(brick(1, 2, 3)).fill(0xff, 96, 100)],
    ['m.stl', `mjcfLimits.asset is ${mjcfLimits.asset}`, new Uint8Array(mjcfLimits.asset + 1)],
    ['m.obj', 'line 8 must be "v" and three numbers, got "v 1 2"', OBJ.slice(0, OBJ.indexOf(' 3\nf'))],
    ['m.obj', 'line 9 must be "f" and at least three vertices', OBJ.slice(0, OBJ.indexOf('f') + 5)],
    ['m.obj', 'has vertex 8, counting from 0, and there are only 8', `${OBJ}f 1 2 9`],
    ['m.obj', 'at least 4 vertices', '<html>Not found</html>'],
    ['m.obj', 'no volume', objOf(brick(1, 2, 0))],
    ['m.msh', 'cut short', mshOf(BRICK).subarray(0, 100)],
    ['m.msh', 'must return its bytes', 'text'],
    ['m.dae', 'only STL, OBJ and MSH', OBJ],
    ['h.bin', 'cut short: 3 rows of 2 heights', gridOf(3, 2, [1, 2, 3])],
    ['h.bin', 'height 1 is not finite', gridOf(2, 2, [1, NaN, 3, 4])],
    ['h.png', 'not a PNG image', gridOf(2, 2, [1, 2, 3, 4])],
    ['h.png', 'cut short', image.subarray(0, image.length - 20)],
    ['h.png', 'CRC', resized(40, 39)],
    ['h.png', 'more pixels than its header says', resized(2, 2)],
    ['h.png', 'mjcfLimits.asset', resized(60_000, 60_000)],
  ])('%s: %s', (file, reason, content) => {
    expect(() => loadFile(file, content)).toThrow(MjcfError);
    expect(() => loadFile(file, content)).toThrow(`model:2: the ${file[0] === 'm' ? 'mesh' : 'height field'} "${file}" cannot be read: `);
    expect(() => loadFile(file, content)).toThrow(reason);
  });
});

it.each([
  ['m.stl', stlOf(BRICK)],
  ['m.stl', bytesOf(STL.trimEnd().slice(0, -' part'.length))],
  ['m.msh', mshOf(BRICK)],
  ['h.bin', gridOf(2, 3, [1, 2, 3, 4, 5, 6])],
  ['h.png', encode({ width: 2, height: 2, channels: 1, data: Uint8Array.of(1, 2, 3, 4) })],
])('refuses %s wherever it is cut', (file, bytes) => {
  loadFile(file, bytes);
  for (let length = 0; length < bytes.length; length++)
    expect(() => loadFile(file, bytes.subarray(0, length)), String(length)).toThrow(`"${file}" cannot be read`);
});

it.each([
  [withMesh('file="../m.stl"'), "outside the model's folder"],
  [withMesh('file="m.stl"'), 'to read the mesh "m.stl", give the option readFile'],
  [withMesh('vertex="0 0 0 1 0 0 2 0 0 3 0 0"'), 'lie in a line'],
  [withMesh('builtin="sphere" params="2"'), 'is not supported'],
  [withMesh('vertex="0 0 0 1 0 0 0 1 0 0 0 1" face="0 1 2 0 3 1 0 2 3 1 3 2" inertia="exact"'), 'face inward'],
  [mjcf('<geom type="mesh" mesh="hnad"/>', '<asset><mesh file="parts/hand.stl"/></asset>'), 'Did you mean "hand"?'],
  [withField('nrow="2" ncol="2" elevation="1 2 3"'), 'nrow × ncol = 4 numbers, got 3'],
  [withField('nrow="100000" ncol="100000"'), 'mjcfLimits.asset'],
])('refuses %s', (xml, reason) => {
  expect(() => loadMjcf(xml)).toThrow(reason);
});

it('reads a file once, and only if it collides or gives mass', () => {
  const geom = (mesh, more = 'contype="0" conaffinity="0"') => `<geom type="mesh" mesh="${mesh}" ${more}/>`;
  const bodies = `${geom('wall')}<body>${geom('plinth')}<body><joint/>${geom('arm', '')}${geom('arm', 'pos="1 0 0"')}${geom('skin', 'contype="0" conaffinity="0" mass="0"')}
    <body><joint/><inertial pos="0 0 0" mass="1" diaginertia="1 1 1"/>${geom('glove')}</body></body></body>`;
  const assets = ['wall', 'plinth', 'arm', 'skin', 'glove', 'spare'].map((name) => `<mesh file="${name}.obj"/>`).join('');
  const read = [];
  loadMjcf(mjcf(bodies, `<asset>${assets}</asset>`), { readFile: (path) => (read.push(path), OBJ) });
  expect(read.sort()).toEqual(['arm.obj', 'plinth.obj']);
});

it("finds a mesh beside the file that names it, if it is not in the model's folder", () => {
  const files = { 'arm/arm.xml': withMesh('file="m.obj"'), 'arm/m.obj': OBJ };
  expect(loadMjcf('<mujoco><include file="arm/arm.xml"/></mujoco>', { readFile: (path) => files[path] }).bodies[1].mass).toBeCloseTo(6, 9);
});

it('finds the meshes of a model that is included from a folder above them', () => {
  const files = { 'models/arm.xml': withMesh('file="m.obj"').replace('<asset>', '<compiler meshdir="../meshes"/><asset>'), 'meshes/m.obj': OBJ };
  expect(loadMjcf('<mujoco><include file="models/arm.xml"/></mujoco>', { readFile: (path) => files[path] }).bodies[1].mass).toBeCloseTo(6, 9);
});

it.each(['legacy', 'exact', 'convex'])('mirrors a mesh whose inertia is %s', (mode) => {
  const [, { mass, centerOfMass }] = loadMjcf(withMesh(`file="m.obj" scale="-2 1 1" inertia="${mode}"`), { readFile: () => OBJ }).bodies;
  expect([mass, centerOfMass.x]).toEqual(near([12, -1]));
});

it('gives a ball of very many vertices nearly the mass of a sphere', () => {
  const count = 20_000;
  const vertices = Array.from({ length: count }, (_, i) => {
    const [z, angle] = [(2 * i + 1) / count - 1, i * Math.PI * (3 - Math.sqrt(5))];
    return [Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z];
  });
  expect(loadFile('m.obj', objOf({ vertices, faces: [] })).bodies[1].mass / ((4 / 3) * Math.PI)).toBeGreaterThan(0.998);
});

it('keeps at most maxhullvert vertices', () => {
  const robot = loadMjcf(withMesh('file="m.obj" maxhullvert="10"'), { readFile: () => objOf(ring(1)) });
  expect(shapeMesh(robot.bodies[1].body.shapes[0].shape).vertices).toHaveLength(3 * 10);
});
