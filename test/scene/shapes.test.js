import { prepareShape, shapeMesh, World } from 'tautline';
import { deserialize, loadScene, saveScene, sceneLimits, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { bumps, bumpyMesh, everyShape, TETRAHEDRON } from '../support/every-shape.js';
import { differences, readAll } from '../support/everything.js';
import { follow } from '../support/history.js';
import { schemaErrors } from '../support/scene-schema.js';

const WAYS = [
  ['YAML', (world, options) => saveScene(world, options), loadScene],
  ['JSON', (world, options) => saveScene(world, { ...options, format: 'json' }), loadScene],
  ['bytes', serialize, deserialize],
  ['bytes with no cache', (world, options) => serialize(world, { ...options, exact: false }), deserialize],
];

const base64 = (numbers) => Buffer.from(numbers.buffer).toString('base64');
const BALL = { type: 'sphere', radius: 0.5 };

/** As in history.js, but a shape is told by its name, type and userData. */
function logEvents(world) {
  const log = [];
  const plain = (_, value) => (value?.removed !== undefined ? value.index : value?.shape ? [value.name, value.shape.type, value.userData] : value);
  for (const name of ['contactBegin', 'contactEnd', 'sensorEnter', 'sensorExit'])
    world.on(name, (event) => log.push(`${name} ${JSON.stringify(event, plain)}`));
  return log;
}

function worldOf(shapes) {
  const world = new World();
  shapes.forEach((shape, i) => world.addBody({ type: 'static', shape, position: [100 * i, 0, 0] }));
  return world;
}

it('has every type of shape in the world that these tests save', () => {
  const known = /one of ([^.]*), got/.exec(messageOf('bodies: [{ shape: { type: odd } }]'))[1].split(', ');
  const used = new Set(everyShape().bodies.flatMap(({ shapes }) => shapes.map(({ shape }) => shape.type)));
  // A custom shape needs code on both sides, and test/streaming/shape-state.test.js saves those.
  expect([...used, 'custom'].sort()).toEqual(known.sort());
});

describe.each(WAYS)('shapes in %s', (_, save, load) => {
  it('come back with the same properties, and move alike', () => {
    const world = everyShape();
    const copy = load(save(world));
    expect([readAll(copy), saveScene(copy)]).toEqual([readAll(world), saveScene(world)]);
    // A description holds a body's origin, from which its centre of mass may round otherwise. Only the cache holds that last bit.
    for (const each of [world, copy]) follow(each, [], 40);
    expect(differences(readAll(copy), readAll(world))).toEqual([]);
  });

  it('are shared again, and stored once if they are equal or differ only in scale', () => {
    const level = prepareShape(bumpyMesh(40));
    const stored = save(worldOf([level, level, bumpyMesh(40), { ...level, scale: 2 }]));
    const [first, same, equal, scaled] = load(stored).bodies.map(({ shape }) => shape);
    expect([same === first, equal === first, scaled === first, scaled.scale]).toEqual([true, true, false, 2]);
    expect(scaled.vertices).toEqual(level.vertices);
    // Base64 of 32-bit coordinates and 16-bit indices, and a little for the rest.
    expect(stored.length).toBeLessThan((4 / 3) * (4 * level.vertices.length + 2 * level.indices.length) + 4000);
  });

  it('keep every bit of their arrays, however long', () => {
    const heights = bumps(300).with(5, NaN).with(6, -0);
    const { vertices } = bumpyMesh(257);
    const shapes = [
      { type: 'heightfield', heights, columns: 300, rows: 300, size: [9, 9] },
      { type: 'mesh', vertices, indices: Uint32Array.of(0, 1, 65536) },
      { type: 'hull', vertices: Float64Array.from(TETRAHEDRON.vertices, (part) => -0.1 * part) },
    ];
    const copies = load(save(worldOf(shapes))).bodies.map(({ shape }) => shape);
    const arraysOf = (shape) => [shape.heights, shape.vertices, shape.indices].map((array) => array && base64(array));
    expect(copies.map(arraysOf)).toEqual(shapes.map(arraysOf));
  });

  it("have userData under the rules of a body's", () => {
    const copy = load(save(everyShape()));
    const { shapes } = copy.find('golem');
    expect(shapes[1].userData.watches).toBe(copy.find('ball'));
    expect([shapes[2].userData, Object.isFrozen(shapes), shapes.every(Object.isFrozen)]).toEqual([null, true, true]);

    const world = new World();
    world.addBody({ name: 'odd', shapes: [{ shape: BALL }, { shape: BALL, name: 'head', userData: { hit() {} } }] });
    expect(() => save(world)).toThrow(/the body "odd", because its shapes\[1\]\.userData\.hit is a function/);
    const [, head] = load(save(world, { userData: false })).bodies[0].shapes;
    expect([head.name, head.userData]).toEqual(['head', undefined]);
  });
});

describe('exact bytes', () => {
  it.each([0, 35])('go on bit for bit from tick %i, with equal shapes that were not shared', (ticks) => {
    const world = everyShape();
    for (const y of [2, 2.8]) world.addBody({ shape: { type: 'hull', vertices: [...TETRAHEDRON.vertices] }, position: [0, y, 4] });
    const log = logEvents(world);
    follow(world, log, ticks);
    const copy = deserialize(serialize(world));
    expect(follow(copy, logEvents(copy), 50)).toEqual(follow(world, log, 50));
  });

  /** A guard's second shape senses the second shape of a visitor, who leaves within 40 ticks. */
  function visit(userData) {
    const world = new World({ gravity: [0, 0, 0] });
    const far = { name: 'far', shape: BALL, position: [0, 9, 0] };
    world.addBody({ name: 'guard', type: 'static', shapes: [far, { name: 'eye', shape: BALL, sensor: true, userData }] });
    const hand = { name: 'hand', shape: { type: 'hull', vertices: TETRAHEDRON.vertices }, userData: { of: world.find('guard') } };
    world.addBody({ name: 'visitor', shapes: [{ ...far, position: [0, -9, 0] }, hand], velocity: [2, 0, 0] });
    const log = logEvents(world);
    follow(world, log, 2);
    return [world, log];
  }

  function exitOf(world) {
    const exits = [];
    world.on('sensorExit', (event) => exits.push(event));
    follow(world, [], 40);
    expect(exits).toHaveLength(1);
    return exits[0];
  }

  it("name the bodies' own shapes when a touch with a sensor ends", () => {
    const copy = deserialize(serialize(visit()[0]));
    const { sensorShape, otherShape } = exitOf(copy);
    expect(sensorShape).toBe(copy.find('guard').shapes[1]);
    expect(otherShape).toBe(copy.find('visitor').shapes[1]);
  });

  it.each([0, 2])('name shapes that were replaced %i ticks before, as the original does', (ticks) => {
    const [world, log] = visit([1]);
    for (const body of world.bodies) body.shapes = body.shapes.map((placed) => ({ ...placed, shape: BALL }));
    follow(world, log, ticks);
    const copy = deserialize(serialize(deserializeAndListen(world)));
    const story = follow(world, log, 40);
    expect(story.flat().join()).toMatch(/sensorExit.*"eye".*"hand","hull"/);
    expect(follow(copy, logEvents(copy), 40)).toEqual(story);
  });

  /** So that what a copy holds of them is saved again. */
  function deserializeAndListen(world) {
    const copy = deserialize(serialize(world));
    logEvents(copy);
    return copy;
  }

  it('are written though a shape that was replaced holds code', () => {
    const [world] = visit(() => undefined);
    world.find('guard').shapes = world.find('guard').shapes.map((placed) => ({ ...placed, userData: undefined }));
    expect(exitOf(deserialize(serialize(world))).otherShape.name).toBe('hand');
  });
});

function messageOf(text) {
  try {
    loadScene(text);
  } catch (error) {
    return error.message;
  }
  return 'loaded';
}

describe('shapes that a person types', () => {
  const fixed = (shape) => `bodies: [{ type: static, shape: ${shape} }]`;

  it.each([
    'vertices: [0,0,0, 1,0,0, 0,1,0, 0,0,1], indices: [0,2,1, 0,1,3, 0,3,2, 1,2,3]',
    'vertices: [[0, 0, 0], [1, 0], { x: 0, y: 1, z: 0 }, [0, 0, "1"]], indices: [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]',
    `vertices: { float64: ${base64(Float64Array.from(TETRAHEDRON.vertices))} }, indices: { uint32: "${base64(Uint32Array.from(TETRAHEDRON.indices)).replace(/.{10}/g, '$& ')}" }`,
  ])('may have %s', (arrays) => {
    const text = fixed(`{ type: mesh, ${arrays} }`);
    expect(schemaErrors(parse(text))).toEqual([]);
    expect(loadScene(text).hash()).toBe(worldOf([{ type: 'mesh', ...TETRAHEDRON }]).hash());
  });

  it.each(['null', '~', '.nan', 'NaN', '"NaN"'])('may have %s for a hole', (hole) => {
    const text = fixed(`{ type: heightfield, columns: 3, rows: 2, size: [2, 1], heights: [${hole},0,0, 0,0,0] }`);
    expect(schemaErrors(parse(text))).toEqual([]);
    expect(shapeMesh(loadScene(text).bodies[0].shape).indices).toHaveLength(3 * 3);
  });

  it('are one object, whether they are named, aliased or repeated', () => {
    const hull = `{ type: hull, vertices: [${TETRAHEDRON.vertices.join(', ')}] }`;
    const { bodies } = loadScene(`
      bodies: [{ shape: ro\u0301ca }, { shapes: [{ shape: r\u00f3ca }] }, { shape: &rock ${hull} }, { shape: *rock }, { shape: { type: hull, vertices: r\u00f3ca } }, { shape: 7 }]
      shapes: { r\u00f3ca: ${hull}, 7: ${hull} }`);
    expect(new Set(bodies.map(({ shape }) => shape)).size).toBe(1);
  });

  const MESH = 'shapes:\n  ramp:\n    type: mesh\n';
  const CORNERS = '    vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0]\n';

  it.each([
    [`${MESH}    vertices: [0, 0, 0,\n      1, ▶.inf, 0, 0, 1, 0]`, 'the y of vertex 1'],
    [`${MESH}    vertices:\n      - [0, 0, 0]\n      - [1, ▶x, 0]`, 'shapes.ramp.vertices[1][1] must be a number'],
    [`${MESH}    vertices:\n      - [0, 0, 0]\n      - [1, 0, 0]\n      - ▶[0, .inf, 0]`, 'vertices[2].y'],
    [`${MESH}    vertices: ▶[0, 0, 0, 1]`, 'three numbers for each vertex'],
    [`${MESH}${CORNERS}    indices: [0, 1, 2,\n      0, ▶3, 1]`, 'of triangle 1, must be less than the number of vertices, 3'],
    [`${MESH}${CORNERS}    indices:\n      - [0, 1, 2]\n      - [0, 1, ▶-1]`, 'of triangle 1'],
    [`${MESH}${CORNERS}    indices:\n      - ▶[0, 1, 2, 0]\n      - [1, 2]`, 'three vertices of a triangle'],
    [`${MESH}${CORNERS}    ▶indices: { uint16: ${base64(Uint16Array.of(0, 1, 9))} }`, 'of triangle 0'],
    [`${MESH}    vertices: { float32: ▶AAA*AAAA }`, 'not valid base64'],
    [`${MESH}    vertices: { float32: ▶AAAA }`, '4 bytes for each number'],
    [`${MESH}    vertices: { ▶float: AAAA }`, 'Did you mean "float32"'],
    [`${MESH}    vertices: ▶ramp`, 'has no vertices of its own'],
    [`${MESH}    vertices: ▶0 0 0 1 0 0`, 'Numbers stand in brackets'],
    [`${MESH}${CORNERS}bodies: [{ shape: ▶rmap }]`, 'Did you mean "ramp"'],
    [`${MESH}${CORNERS}bodies: [{ shape: ▶constructor }]`, 'Nothing under "shapes"'],
    [`${MESH}${CORNERS}bodies: [▶{ shape: ramp }]`, 'needs a mass'],
    ['shapes: ▶[{ type: plane }]', 'a map from names to shapes'],
    ['shapes: { unused: { type: cone, radius: ▶-1, length: 1 } }', 'radius must be'],
    ['bodies: [{ shapes: [{ shape: { type: hull, vertices: ▶[0, 0, 0, 1, 1, 1] } }] }]', 'not in a line'],
    [fixed('{ type: heightfield, columns: 3, rows: 2, size: [2, 1], heights: ▶[0, 0, 0, 0] }'), 'columns × rows = 6'],
    ['bodies: [{ shapes: [{ shape: { type: sphere, radius: 1 }, userData: { $ref: ▶nobody } }] }]', 'named "nobody"'],
  ])('get an error at the mark in %j', (marked, reason) => {
    const before = marked.slice(0, marked.indexOf('▶')).split('\n');
    const message = messageOf(marked.replace('▶', ''));
    expect(message).toMatch(reason);
    expect(message).toMatch(`scene:${before.length}:${before.at(-1).length + 1}: `);
  });

  it('are refused, before any is cooked, if their copies pass the limit', () => {
    const count = 300_000;
    const copies = Array.from({ length: sceneLimits.geometry / count + 1 }, (_, i) => [`copy${i}`, { type: 'hull', vertices: 'point', scale: i + 2 }]);
    // Cooking would refuse the first, whose points are all one.
    const point = { type: 'hull', vertices: { float32: base64(new Float32Array(count)) } };
    expect(messageOf(JSON.stringify({ shapes: { point, ...Object.fromEntries(copies) } }))).toMatch('too much geometry');
  });
});
