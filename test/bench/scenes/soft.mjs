import { add, axisAngle, compose, distance, dot, largest, length, mean, rotate, scale, times, vectorAt } from '../lib/math.mjs';
import { countBuriedVertices, countCrossingEdges, countMergedVertices, enclosedVolume } from '../lib/mesh.mjs';
import { isInPit, stretches, watchStretch } from '../lib/quality.mjs';
import { box, makeScene, pitWalls } from '../lib/scene.mjs';
import { clothEdges, clothTriangles, cubeTriangles, ropeLinks, ropeParticles, squareCloth } from '../lib/soft.mjs';

const pointsOf = (positions, first, count) => times(count, (i) => vectorAt(positions, first + i));

const distanceAt = (now, a, b) => Math.hypot(now[3 * a] - now[3 * b], now[3 * a + 1] - now[3 * b + 1], now[3 * a + 2] - now[3 * b + 2]);

const heap = {
  sizes: [64],
  build(size, random) {
    // It leans, so that it folds, and rolls, so that a corner lands first and the columns do not all fold alike.
    const slant = compose(axisAngle([1, 0, 0], random.between(0.03, 0.06)), axisAngle([0, 0, 1], random.between(0.03, 0.06)));
    const [across, down] = [rotate(slant, [1, 0, 0]), rotate(slant, [0, -1, 0])];
    const origin = add([-2, 0.1, 0], scale(down, -4));
    return makeScene({ steps: 300, cloths: [squareCloth(size, { origin, across, down, selfCollision: true })] });
  },
  judge(sim) {
    sim.run();
    const [cloth] = sim.scene.cloths;
    const vertices = pointsOf(sim.positions(), 0, sim.start.length);
    const triangles = clothTriangles(cloth);
    return {
      'crossing edges': countCrossingEdges(vertices, triangles, cloth.spacing),
      'merged vertices': countMergedVertices(vertices, triangles, cloth.radius),
      'worst stretch %': largest(stretches(sim, clothEdges(cloth))),
      'height m': largest(vertices.map(([, y]) => y)),
    };
  },
};

export const JELLY = { size: 1, divisions: 4, mass: 100, youngModulus: 25000, poissonRatio: 0.49, radius: 0.025, friction: 0.5 };

const jelly = {
  sizes: [50],
  build(size, random) {
    const spacing = 1.3;
    const side = Math.max(1, Math.round(Math.sqrt(size / 3)));
    const across = (i) => ((i % side) - (side - 1) / 2) * spacing;
    const spot = (i) => add([across(i), 1 + Math.floor(i / side ** 2) * spacing, across(Math.floor(i / side))], random.inCube(0.1));
    return makeScene({ steps: 300, bodies: pitWalls((side * spacing) / 2, 10), softCubes: times(size, (i) => ({ ...JELLY, position: spot(i) })) });
  },
  judge(sim) {
    sim.run();
    const { bodies, softCubes } = sim.scene;
    const [now, count, triangles] = [sim.positions(), (JELLY.divisions + 1) ** 3, cubeTriangles(JELLY)];
    const cubes = softCubes.map((_, i) => pointsOf(now, bodies.length + i * count, count));
    return {
      'worst volume error %': 100 * largest(cubes.map((cube) => Math.abs(enclosedVolume(cube, triangles) / JELLY.size ** 3 - 1))),
      'vertices inside': countBuriedVertices(cubes, triangles),
      escaped: cubes.filter((cube) => !cube.every((vertex) => isInPit(vertex, Math.abs(bodies[0].position[0])))).length,
      'height m': mean(cubes.flat().map(([, y]) => y)),
    };
  },
};

export const ROPE = { segments: 50, mass: 1, radius: 0.02 };

/** Energy above that of the ropes hanging still at their rest length. Speeds are central differences over three ticks in a row. */
function swingEnergy({ ropes, gravity, dt }, [before, now, after]) {
  const parts = ropes.flatMap((rope) => {
    const hanging = ropeParticles({ ...rope, span: scale(gravity, length(rope.span) / length(gravity)) });
    return hanging.map(({ mass, position }) => ({ mass, lowest: dot(gravity, position) }));
  });
  const speed = (i) => distance(vectorAt(after, i), vectorAt(before, i)) / (2 * dt);
  return parts.reduce((sum, { mass, lowest }, i) => sum + mass * (speed(i) ** 2 / 2 + lowest - dot(gravity, vectorAt(now, i))), 0);
}

const ropes = {
  sizes: [100],
  build(size, random) {
    const released = (angle) => [5 * Math.sin(angle), -5 * Math.cos(angle), 0];
    const rope = (i) => ({
      ...ROPE,
      origin: [0, 0, (i - size / 2) / 2],
      span: released(random.between(Math.PI / 6, Math.PI / 2)),
      load: random.between(1, 100),
    });
    return makeScene({ steps: 300, ground: null, ropes: times(size, rope) });
  },
  judge(sim) {
    const linksOf = (rope, i) => ({ links: ropeLinks(rope), first: i * (ROPE.segments + 1) });
    const watches = sim.scene.ropes.map(linksOf).map(({ links, first }) => watchStretch(sim, links, first));
    const start = sim.start.flat();
    const recent = times(3, () => Float64Array.from(start));
    sim.run(() => {
      const now = sim.positions();
      for (const watch of watches) watch.look(now);
      recent.push(recent.shift());
      recent[2].set(now);
    });
    return {
      'worst link stretch %': largest(watches.map((watch) => watch.link)),
      'worst rope stretch %': largest(watches.map((watch) => watch.total)),
      'energy lost %': 100 * (1 - swingEnergy(sim.scene, recent) / swingEnergy(sim.scene, [start, start, start])),
    };
  },
};

const SLED = [0.25, 0.04, 0.25];
/** Metres from the centre of a sled to where its rope is tied, which is just clear of it. */
const HITCH = SLED[0] + 1.5 * ROPE.radius;

/** A tractor weaves, and brakes harder than friction can brake its sled. So its rope goes slack, is dragged sideways, and snaps taut. */
const towVelocity = (time, phase) => [3 * (1 - Math.cos(2.5 * time)), 0, Math.min(time, 1) * Math.cos(2 * time + phase)];

const towing = {
  sizes: [100],
  build(size, random) {
    const at = (i, x) => [x, SLED[1], 4 * (i - size / 2)];
    const tractors = times(size, (i) => box(SLED, at(i, HITCH), { kinematic: true, phase: random.between(0, 2 * Math.PI) }));
    const sleds = times(size, (i) => box(SLED, at(i, -5 - HITCH), { mass: random.between(1, 100) }));
    const towlines = times(size, (i) => ({ ...ROPE, friction: 0.5, origin: at(i, 0), span: [-5, 0, 0], from: i, to: size + i }));
    return makeScene({ steps: 300, bodies: [...tractors, ...sleds], towlines });
  },
  judge(sim) {
    const { bodies, towlines, steps, dt } = sim.scene;
    const setVelocity = sim.required('setVelocity');
    const firstOf = (i) => bodies.length + i * (ROPE.segments + 1);
    const watches = towlines.map((line, i) => watchStretch(sim, ropeLinks(line), firstOf(i)));
    let [ticks, gap, touching] = [0, 0, 0];
    const tick = () => {
      for (const { from } of towlines) setVelocity(from, towVelocity(ticks * dt, bodies[from].phase), [0, 0, 0]);
      sim.step();
    };
    sim.time(steps, tick, (count) => {
      const now = sim.positions();
      ticks = count;
      for (const watch of watches) watch.look(now);
      // A tie that holds keeps the end of a rope as far from its body's centre as it began.
      const offTie = (body, end) => Math.abs(distanceAt(now, body, end) - HITCH);
      for (let i = 0; i < towlines.length; i++) gap = Math.max(gap, offTie(towlines[i].from, firstOf(i)), offTie(towlines[i].to, firstOf(i) + ROPE.segments));
      for (let i = bodies.length; i < sim.start.length; i++) touching += Number(now[3 * i + 1] < 1.1 * ROPE.radius);
    });
    const now = sim.positions();
    return {
      'worst link stretch %': largest(watches.map((watch) => watch.link)),
      'worst rope stretch %': largest(watches.map((watch) => watch.total)),
      'worst tie gap mm': 1000 * gap,
      'on the ground %': (100 * touching) / ticks / (sim.start.length - bodies.length),
      escaped: sim.start.filter((_, i) => now[3 * i + 1] < -ROPE.radius).length,
    };
  },
};

export const softScenes = { heap, jelly, ropes, towing };
