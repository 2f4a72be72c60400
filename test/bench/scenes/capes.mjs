// Figures run side by side and weave. Each wears a skinned cape, which its back and its legs push about.
import { add, axisAngle, compose, distance, rotate, subtract, times, vectorAt } from '../lib/math.mjs';
import { watchStretch } from '../lib/quality.mjs';
import { capsule, makeScene } from '../lib/scene.mjs';
import { clothTriangles, clothVertices } from '../lib/soft.mjs';

const GRID = { columns: 12, rows: 16, spacing: 0.06, across: [-1, 0, 0], down: [0, -1, 0] };
/** Metres between lanes, metres per second, the seconds to reach that, and strides per second. */
const [LANE, SPEED, RUN_UP, CADENCE] = [4, 5, 1, 1.5];
const [PELVIS, CHEST] = [0, 1];
const WAIST = [0, 1, 0];
/** Capsules at rest, each with the point about which it swings. */
const LIMBS = [
  { radius: 0.15, halfHeight: 0.15, centre: [0, 1.25, 0], pivot: WAIST },
  ...[0.1, -0.1].map((x) => ({ radius: 0.08, halfHeight: 0.35, centre: [x, 0.5, 0], pivot: [x, 0.9, 0] })),
];

/** It hangs from the shoulders, and faces away from the back. Further down it has more freedom, and follows the pelvis more than the chest. */
function capeAt(home) {
  const vertices = clothVertices({ ...GRID, origin: add(home, [0.33, 1.5, -0.18]) });
  const depths = vertices.map((_, i) => Math.floor(i / GRID.columns) / (GRID.rows - 1));
  return {
    vertices,
    triangles: clothTriangles(GRID),
    joints: depths.map(() => [PELVIS, CHEST, 0, 0]),
    weights: depths.map((depth) => [depth, 1 - depth, 0, 0]),
    maxDistance: depths,
    backstop: 0.1,
    mass: 0.5,
    radius: 0.015,
    friction: 0.5,
  };
}

/** The matrices of a figure's joints and the poses of its limbs, for each tick. */
function runFrom(home, { steps, dt }, random) {
  const [stride, weave] = times(2, () => random.between(0, 2 * Math.PI));
  let travel = [0, 0, 0];
  return times(steps, (tick) => {
    const time = (tick + 1) * dt;
    const effort = Math.min(time / RUN_UP, 1);
    const phase = stride + 2 * Math.PI * CADENCE * time;
    const heading = axisAngle([0, 1, 0], 0.25 * effort * Math.sin(weave + 2 * time));
    travel = add(travel, rotate(heading, [0, 0, SPEED * effort * dt]));
    const feet = add(add(home, travel), [0, 0.03 * effort * (1 + Math.sin(2 * phase)), 0]);
    const chest = compose(axisAngle([1, 0, 0], 0.2 * effort), axisAngle([0, 1, 0], 0.15 * effort * Math.sin(phase)));
    const swings = [chest, ...[1, -1].map((side) => axisAngle([1, 0, 0], 0.7 * side * effort * Math.sin(phase)))];
    const place = (swing, pivot, point) => add(feet, rotate(heading, add(pivot, rotate(swing, subtract(point, pivot)))));
    const matrixOf = (swing) => [
      ...times(3, (axis) => [
        ...rotate(
          compose(heading, swing),
          times(3, (k) => Number(k === axis)),
        ),
        0,
      ]).flat(),
      ...place(swing, WAIST, subtract([0, 0, 0], home)),
      1,
    ];
    return {
      matrices: Float32Array.from([[0, 0, 0, 1], chest].flatMap(matrixOf)),
      limbs: LIMBS.map(({ centre, pivot }, i) => [place(swings[i], pivot, centre), compose(heading, swings[i])]),
    };
  });
}

const edgesOf = (triangles) => triangles.flatMap((corners) => corners.map((a, i) => ({ a, b: corners[(i + 1) % 3] })));

export const capes = {
  sizes: [50],
  usualEngines: ['tautline', 'jolt-simd'],
  build(size, random) {
    const homes = times(size, (i) => [(i - size / 2) * LANE, 0, 0]);
    const bodies = homes.flatMap((home) => LIMBS.map(({ radius, halfHeight, centre }) => capsule(radius, halfHeight, add(home, centre), { kinematic: true })));
    const scene = makeScene({ bodies, capes: homes.map(capeAt) });
    return { ...scene, runs: homes.map((home) => runFrom(home, scene, random)) };
  },
  judge(sim) {
    const { bodies, capes, runs, steps } = sim.scene;
    const [poseCape, moveTo] = ['poseCape', 'moveTo'].map(sim.required);
    const firstOf = (figure) => bodies.length + figure * GRID.columns * GRID.rows;
    const watches = capes.map(({ triangles }, figure) => watchStretch(sim, edgesOf(triangles), firstOf(figure)));
    let tick = 0;
    const run = () => {
      for (let figure = 0; figure < runs.length; figure++) {
        const { matrices, limbs } = runs[figure][tick];
        for (let i = 0; i < limbs.length; i++) moveTo(LIMBS.length * figure + i, limbs[i][0], limbs[i][1]);
        poseCape(figure, matrices);
      }
      sim.step();
      tick++;
    };
    sim.time(steps, run, () => {
      const now = sim.positions();
      for (const watch of watches) watch.look(now);
    });
    const now = sim.positions();
    const isLeftBehind = ({ vertices }, figure) =>
      vertices.some((_, i) => !(distance(vectorAt(now, firstOf(figure) + i), runs[figure][tick - 1].limbs[0][0]) < 2));
    return { 'worst stretch %': Math.max(...watches.map(({ link }) => link)), escaped: capes.filter(isLeftBehind).length };
  },
};
