// Cars drive in circles over rolling ground of triangles, each in a place of its own.
import { add, mean, quaternionAt, rotate, times, vectorAt } from '../lib/math.mjs';
import { speeds } from '../lib/quality.mjs';
import { box, makeScene, mesh } from '../lib/scene.mjs';
import { isOffField, makeField, meshOfField, SLOPE } from './landscapes.mjs';

/** Metres for each car, and round them all. */
const [PLOT, MARGIN] = [18, 10];
/** Metres per second. Below it a car has its throttle on. */
const SPEED = 5;

/** Its front wheels steer, and its rear wheels drive. `wheels` are their centres at full droop, and `acceleration` is at full throttle. */
const CAR = {
  wheels: [1.3, -1.3].flatMap((z) => [0.8, -0.8].map((x) => [x, -0.5, z])),
  ...{ radius: 0.35, width: 0.2, travel: 0.3, frequency: 1.5, dampingRatio: 0.5, maxSteer: 0.5, acceleration: 4 },
};

export const vehicles = {
  sizes: [1, 200],
  usualEngines: ['tautline', 'jolt-simd', 'rapier'],
  build(size, random) {
    const row = Math.ceil(Math.sqrt(size));
    const side = row * PLOT + 2 * MARGIN + 1;
    const sloping = makeField(side, 1, 20, random);
    const heights = sloping.heights.map((height, i) => 0.3 * (height + SLOPE * ((i % side) - (side - 1) / 2)));
    const field = { side, spacing: 1, heights };
    const cars = times(size, (i) => {
      const [column, line] = [i % row, Math.floor(i / row)].map((place) => MARGIN + (place + 0.5) * PLOT);
      // It turns left, about the middle of its plot.
      const position = add([column - 5, heights[line * side + column - 5] + 1, line], [-(side - 1) / 2, 0, -(side - 1) / 2]);
      return box([0.85, 0.3, 2.1], position, { mass: 1200 });
    });
    // One car's tick is so short that a run needs more of them.
    return makeScene({ steps: size < 10 ? 6000 : 600, ground: null, bodies: [mesh(meshOfField(field)), ...cars], field });
  },
  judge(sim) {
    const { bodies, field, steps } = sim.scene;
    const cars = times(bodies.length - 1, (i) => sim.required('addVehicle')(i + 1, CAR));
    sim.time(steps, () => {
      for (const car of cars) car.drive(car.speed() < SPEED ? 1 : 0, 1);
      sim.step();
    });
    const [positions, rotations] = [sim.positions(), sim.rotations()];
    const isLost = (i) => isOffField(field, vectorAt(positions, i)) || !(rotate(quaternionAt(rotations, i), [0, 1, 0])[1] > 0.5);
    return { 'mean speed m/s': mean(speeds(sim)), escaped: cars.filter((_, i) => isLost(i + 1)).length };
  },
};
