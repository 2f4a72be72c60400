import { gridCloth, World } from 'tautline';
import { describe, expect, it } from 'vitest';
import { run } from '../support/scenes.js';
import { box, sphere } from '../support/shapes.js';

const isHandle = (value) => typeof value?.removed === 'boolean';
const handlesOf = (event) => Object.values(event).filter(isHandle);

/** All that a handle's getters and readers give. */
function readAll(handle) {
  const values = {};
  for (let holder = handle; holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) if (get && key !== 'removed') values[key] = handle[key];
  }
  // An earlier removal may have woken it, relieved it or moved it in the world's list.
  for (const key of ['index', 'sleeping', 'contactForce', 'contactTorque']) if (key in values) values[key] = typeof values[key];
  for (const key of ['readVertices', 'readNormals', 'readPositions']) if (key in handle) values[key] = handle[key]();
  for (const key of ['localToWorld', 'worldToLocal', 'velocityAt'])
    if (key in handle)
      values[key] = handle[key]([1, 2, 3])
        .toArray()
        .map((part) => part.toFixed(5));
  if (values.motor) values.motor = values.motor.target;
  return values;
}

const ball = (world, options) => world.addBody({ shape: sphere(0.1), position: [0, 0.5, 0], mass: 2, ...options });
const bead = (world, options) => world.addParticle({ position: [0, 0.5, 0], contactEvents: true, ...options });
const zone = (world) => world.addBody({ type: 'static', sensor: true, shape: box(1, 0.05, 1), position: [0, 0.3, 0] });

function woken(world, thing) {
  world.on('afterTick', () => thing.removed || !thing.sleeping || thing.applyImpulse([0, 1, 0]));
}

const SCENES = [
  ...[ball, bead].flatMap((add) => [
    ['contactBegin', add.name, (world) => add(world)],
    ['contactEnd', add.name, (world) => add(world, { restitution: 0.8 })],
    ['sensorEnter', add.name, (world) => void [zone(world), add(world)]],
    ['sensorExit', add.name, (world) => void [zone(world), add(world)]],
    ['sleep', add.name, (world) => add(world)],
    ['wake', add.name, (world) => woken(world, add(world))],
  ]),
  ['break', 'constraint', (world) => world.addConstraint(bead(world, { position: [0, 2, 0], pinned: true }), ball(world), { breakForce: 1 })],
  [
    'break',
    'joint',
    (world) => {
      const post = ball(world, { type: 'static', position: [0, 2, 0] });
      world.addJoint(post, ball(world), { type: 'hinge', axis: [0, 1, 0], breakForce: 1, motor: { mode: 'velocity', target: 2 } });
    },
  ],
  [
    'tear',
    'cloth',
    (world) => {
      const cloth = gridCloth(world, { columns: 4, rows: 4, tearForce: 1 });
      cloth.particles[0].pinned = true;
      cloth.particles[15].velocity = [50, 50, 50];
    },
  ],
];

const ROUTES = {
  itself: (world, event) => handlesOf(event).forEach((handle) => world.remove(handle)),
  'its assembly': (world) => world.remove(world.assemblies[0]),
  clear: (world) => world.clear(),
};

describe.each(Object.entries(ROUTES))('after an earlier listener has removed a handle through %s', (_, remove) => {
  it.each(SCENES)('the later listeners of %s read the %s as the first did', (name, _, build) => {
    const world = new World({ ground: true });
    world.addAssembly({}, () => void build(world));
    const heard = [];
    const listen = (event) =>
      heard.push({ handles: handlesOf(event), removed: handlesOf(event).map(({ removed }) => removed), values: handlesOf(event).map(readAll) });
    world.on(name, listen);
    world.on(name, (event) => heard.length === 1 && remove(world, event));
    world.on(name, listen);
    world.on(name, listen);
    run(world, 2);
    const [first, ...later] = heard.slice(0, 3);
    expect(later).toHaveLength(2);
    for (const { removed, values } of later) expect([removed.every(Boolean), values]).toEqual([true, first.values]);
    for (const handle of first.handles) expect(() => handle.index).toThrow('was removed');
  });
});

describe('a removed handle', () => {
  it('is read by a later event of the same tick', () => {
    const world = new World();
    const load = ball(world);
    for (const x of [-1, 1]) world.addConstraint(null, load, { anchorA: [x, 2, 0], breakForce: 1 });
    const heard = [];
    world.on('break', ({ b, constraint }) => {
      heard.push([b.removed, b.mass, constraint.breakForce]);
      world.remove(b);
    });
    world.tick();
    expect(heard).toEqual([
      [false, 2, 1],
      [true, 2, 1],
    ]);
  });

  it.each([(world, body) => world.remove(body), (world) => world.clear()])('is read in the events that its removal fires (%#)', (remove) => {
    const world = new World({ ground: true });
    const body = ball(world, { position: [0, 0.3, 0], shape: sphere(0.3) });
    zone(world);
    const heard = [];
    world.on('contactEnd', ({ a }) => heard.push(a.position));
    world.on('sensorExit', ({ other }) => heard.push(other.position));
    run(world, 0.2);
    const { position } = body;
    remove(world, body);
    expect(heard).toEqual([position, position]);
  });

  it('is gone from the world at once, refuses writes, and lives again after a restore', () => {
    const world = new World({ ground: true });
    const body = ball(world, { name: 'bullet' });
    const start = world.snapshot();
    const seen = [];
    world.on('contactBegin', ({ a }) => {
      world.remove(a);
      seen.push(world.find('bullet'), world.bodies.length, world.queryPoint([0, 0.1, 0]));
    });
    world.on('contactBegin', ({ a }) => {
      for (const write of [() => (a.mass = 2), () => a.applyImpulse([1, 0, 0]), () => (a.name = 'other')]) expect(write).toThrow('was removed');
      seen.push(a.mass);
    });
    run(world, 1);
    expect(seen).toEqual([undefined, 0, [], 2]);
    world.restore(start);
    body.mass = 5;
    expect([body.mass, body.position.y, Object.getOwnPropertyNames(body)]).toEqual([5, 0.5, ['userData']]);
  });
});
