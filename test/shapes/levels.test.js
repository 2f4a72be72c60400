// Two modelled levels, from a folder that is not part of the project. LEVELS_DIR names it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { prepareShape } from 'tautline';
import { describe, expect, it } from 'vitest';
import { add, cross, distance, length, normalize, scale, subtract, times } from '../bench/lib/math.mjs';
import { seededRandom } from '../bench/lib/random.mjs';
import { runs, seeds } from '../support/long.js';
import { run } from '../support/scenes.js';
import { meshBox, soupOf, worldOn } from './support/props.js';
import { cloud, crossingOf, gapBetween } from './support/reference.js';
import { CONVEX } from './support/samples.js';

const FOLDER = process.env.LEVELS_DIR ?? fileURLToPath(new URL('../../../shared/levels', import.meta.url));
const MAKERS = { ...CONVEX, mesh: ({ between }, size) => meshBox(...times(3, () => between(0.2, 1) * size)), particle: null };

/** The triangles of a Wavefront file, each with its bounds. */
function readLevel(file) {
  const lines = readFileSync(join(FOLDER, file), 'utf8').split('\n');
  const rowsOf = (key) => lines.filter((line) => line.startsWith(`${key} `)).map((line) => line.trim().split(/\s+/).slice(1).map(parseFloat));
  const points = rowsOf('v');
  return rowsOf('f')
    .flatMap((face) => times(face.length - 2, (i) => [face[0], face[i + 1], face[i + 2]].map((index) => points[index - 1])))
    .map((corners) => ({ corners, ...boundsOf(corners, 0) }));
}

function boundsOf(points, margin) {
  const along = (axis) => points.map((point) => point[axis]);
  return { low: times(3, (axis) => Math.min(...along(axis)) - margin), high: times(3, (axis) => Math.max(...along(axis)) + margin) };
}

const within = (triangles, { low, high }) =>
  triangles.filter(({ low: l, high: h }) => l[0] <= high[0] && h[0] >= low[0] && l[2] <= high[2] && h[2] >= low[2] && l[1] <= high[1] && h[1] >= low[1]);

/** Gives the triangles near each step of a path. It searches them all only when the path has gone some way. */
function neighbourhoodOf(triangles) {
  const radius = 5;
  let [middle, near] = [[Infinity, 0, 0], []];
  return (from, to) => {
    if (Math.max(distance(from, middle), distance(to, middle)) > radius) [middle, near] = [from, within(triangles, boundsOf([from, to], radius))];
    return near;
  };
}

/** A point on the level, and a place in the open from which to aim at it. A drop starts above it. */
function aimAt(triangles, { between, direction }, size, isDrop) {
  for (;;) {
    const [a, b, c] = triangles[Math.floor(between(0, triangles.length))].corners;
    // A third are aimed at an edge, and some at a vertex.
    const [u, v] = [Math.max(between(-0.1, 1), 0), Math.max(between(-0.5, 1), 0)];
    const target = add(a, add(scale(subtract(b, a), u * (1 - v)), scale(subtract(c, a), u * v)));
    const start = add(target, scale(isDrop ? [0, 1, 0] : direction(), 1.5 * size + between(0.2, 3)));
    const isClear = within(triangles, boundsOf([start], 1.5 * size)).every(({ corners }) => gapBetween(cloud([start]), cloud(corners)).gap > 1.5 * size);
    if (isClear && length(cross(subtract(b, a), subtract(c, a))) > 0) return { start, target };
  }
}

/** The triangles that a straight step crosses. */
function crossedBy(triangles, from, to) {
  const way = normalize(subtract(to, from));
  return within(triangles, boundsOf([from, to], 0))
    .map(({ corners }) => ({ corners, ...crossingOf(corners, from, way) }))
    .filter((crossing) => crossing.margin >= 0 && crossing.distance > 0 && crossing.distance <= distance(from, to));
}

/**
 * A path that bends within a tick may go round a corner that its chord cuts. So a step is taken as a fault only if no way from one end to the other
 * is open that has one bend, and is no longer than the thing could have gone.
 */
function hasWayRound(triangles, from, to, reach, { inCube }) {
  const near = within(triangles, boundsOf([from, to], reach));
  const middle = scale(add(from, to), 0.5);
  return times(2000, () => add(middle, inCube(reach / 2))).some(
    (bend) => distance(from, bend) + distance(bend, to) <= reach && crossedBy(near, from, bend).length + crossedBy(near, bend, to).length === 0,
  );
}

/** Whether no way of walking and jumping takes it half a metre in a second. It leaves the world as it was. */
function isStuck(world, hero) {
  const [snapshot, start] = [world.snapshot(), hero.position];
  return times(8, (i) => i).every((way) => {
    hero.walkVelocity = [3 * Math.cos((way * Math.PI) / 4), 0, 3 * Math.sin((way * Math.PI) / 4)];
    run(world, 1, () => hero.jump(4));
    const isHeld = Math.hypot(hero.position.x - start.x, hero.position.z - start.z) < 0.5 && start.y - hero.position.y < 0.5;
    world.restore(snapshot);
    return isHeld;
  });
}

describe.skipIf(!existsSync(FOLDER)).each(['dungeon.obj', 'nav_test.obj'])('the level %s, from LEVELS_DIR', (file) => {
  it('never has a random walker inside it, under it or stuck', () => {
    const triangles = readLevel(file);
    const world = worldOn(prepareShape(soupOf(triangles.map(({ corners }) => corners))));
    const random = seededRandom(Number(process.env.SEED ?? 1));
    const nearTo = neighbourhoodOf(triangles);
    const bottom = Math.min(...triangles.map(({ low }) => low[1]));
    const hero = world.addCharacter();
    const at = (height) => hero.position.add([0, height, 0]).toArray();
    const faults = [];
    let [from, grounded] = [null, 0];
    const ticks = runs(2000, 100_000);
    for (let tick = 0; tick < ticks; tick++) {
      if (tick % 1500 === 0 || hero.position.y < bottom - 2) {
        Object.assign(hero, { position: add(aimAt(triangles, random, 0.7, true).start, [0, -0.9, 0]), velocity: [0, 0, 0] });
        from = at(0.9);
      }
      if (tick % 25 === 0) hero.walkVelocity = scale(random.direction(), random.between(0.5, 10));
      if (random.between(0, 1) < 0.02) hero.jump(random.between(2, 7));
      world.tick();
      const to = at(0.9);
      const core = [at(0.3), at(1.5)];
      const near = within(nearTo(from, to), boundsOf([...core, from], 0.3));
      if (crossedBy(near, from, to).length > 0) faults.push(`tick ${tick}: through`);
      if (near.some(({ corners }) => gapBetween(cloud(core), cloud(corners)).gap < 0.295)) faults.push(`tick ${tick}: inside`);
      if (tick % 250 === 249 && isStuck(world, hero)) faults.push(`tick ${tick}: stuck`);
      if (hero.ground) grounded++;
      from = to;
    }
    expect([faults.slice(0, 10), grounded > ticks / 5]).toEqual([[], true]);
  });

  it('lets no drop or shot of any shape through', () => {
    const triangles = readLevel(file);
    const world = worldOn(prepareShape(soupOf(triangles.map(({ corners }) => corners))));
    const names = Object.keys(MAKERS);
    const faults = [];
    let met = 0;
    const list = seeds(44, 5000);
    for (const seed of list) {
      const random = seededRandom(seed);
      const [name, isDrop] = [names[seed % names.length], seed % 2 === 0];
      const size = 0.05 * 20 ** random.between(0, 1);
      const { start, target } = aimAt(triangles, random, size, isDrop);
      const velocity = scale(normalize(subtract(target, start)), isDrop ? 0 : 10 * 20 ** random.between(0, 1));
      const options = { position: start, velocity, restitution: seed % 5 === 0 ? 0.6 : 0 };
      const thing = MAKERS[name]
        ? world.addBody({ ...options, shape: MAKERS[name](random, size), quaternion: random.rotation(), angularVelocity: random.inCube(10) })
        : world.addParticle({ ...options, radius: size / 2, contactEvents: true });
      const centreOf = () => (thing.centerOfMass ? thing.localToWorld(thing.centerOfMass) : thing.position).toArray();
      let [from, speed, hasMet] = [centreOf(), length(velocity), false];
      const nearTo = neighbourhoodOf(triangles);
      const stopListening = world.on('contactBegin', () => (hasMet = true));
      run(world, isDrop ? 1.5 : 0.6, () => {
        const to = centreOf();
        const reach = Math.max(speed, thing.velocity.length()) * world.fixedDt + 0.01 * size;
        if (crossedBy(nearTo(from, to), from, to).length > 0 && !hasWayRound(triangles, from, to, reach, random)) faults.push(`seed ${seed}: a ${name}`);
        [from, speed] = [to, thing.velocity.length()];
      });
      stopListening();
      world.remove(thing);
      if (hasMet) met++;
    }
    world.dispose();
    expect(faults).toEqual([]);
    expect(met / list.length).toBeGreaterThan(0.8);
  });
});
