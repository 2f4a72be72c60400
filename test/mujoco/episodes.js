// Episodes under random actions, by the rules of Gymnasium's v5 tasks. They run on a robot and on MuJoCo alike.
import { seededRandom } from '../bench/lib/random.mjs';
import { randomControls } from './compare.js';

const inside = (value, low, high) => value > low && value < high;

function placeGoal(qpos, qvel, { between }) {
  const [radius, angle] = [0.2 * Math.sqrt(between(0, 1)), between(0, 2 * Math.PI)];
  qpos.set([radius * Math.cos(angle), radius * Math.sin(angle)], 2);
  qvel.fill(0, 2);
}

/** `noise` is the half width of that on qpos. That on qvel is the same, or `speedNoise` wide, or normal with that deviation. */
export const RULES = {
  inverted_pendulum: { skip: 2, noise: 0.01, isHealthy: ({ qpos }) => Math.abs(qpos[1]) <= 0.2 },
  inverted_double_pendulum: { skip: 5, noise: 0.1, isNormal: true, isHealthy: ({ sites }) => sites[0].position.z > 1 },
  reacher: { skip: 2, noise: 0.1, speedNoise: 0.005, longest: 50, amend: placeGoal },
  hopper: {
    skip: 4,
    noise: 0.005,
    isHealthy: ({ qpos, qvel }) => qpos[1] > 0.7 && inside(qpos[2], -0.2, 0.2) && [...qpos.slice(2), ...qvel].every((number) => inside(number, -100, 100)),
  },
  walker2d_v5: { skip: 4, noise: 0.005, isHealthy: ({ qpos }) => inside(qpos[1], 0.8, 2) && inside(qpos[2], -1, 1) },
  half_cheetah: { skip: 5, noise: 0.1, isNormal: true },
  ant: { skip: 5, noise: 0.1, isNormal: true, isHealthy: ({ qpos }) => inside(qpos[2], 0.2, 1) },
  humanoid: { skip: 5, noise: 0.01, isHealthy: ({ qpos }) => inside(qpos[2], 1, 2) },
};

/** Box and Muller's method. */
export const normal = ({ between }) => Math.sqrt(-2 * Math.log(1 - between(0, 1))) * Math.cos(between(0, 2 * Math.PI));

/** Returns a function that plays one episode on `side` and gives its length. It calls any `watch` after each timestep. */
export function playerOf(side, robot, { skip, noise, speedNoise = noise, isNormal, longest = 1000, amend, isHealthy = () => true }, watch) {
  const rest = side.qpos.slice();
  return (seed) => {
    const random = seededRandom(seed);
    const qpos = rest.map((number) => number + random.between(-noise, noise));
    const qvel = side.qvel.map(() => speedNoise * (isNormal ? normal(random) : random.between(-1, 1)));
    amend?.(qpos, qvel, random);
    side.setState(qpos, qvel);
    for (let length = 1; ; length++) {
      side.ctrl.set(randomControls(robot, random));
      if (!watch) side.step(skip);
      for (let tick = 0; watch && tick < skip; tick++) {
        side.step();
        watch();
      }
      if (length === longest || !isHealthy(side)) return length;
    }
  };
}

/** The mean length of the episodes, and the standard deviation of each number of qvel. */
export function statisticsOf(side, robot, rules, episodes) {
  const [sums, squares] = [0, 1].map(() => new Float64Array(side.qvel.length));
  let [samples, actions] = [0, 0];
  const play = playerOf(side, robot, rules, () => {
    samples++;
    side.qvel.forEach((speed, i) => {
      sums[i] += speed;
      squares[i] += speed * speed;
    });
  });
  for (let seed = 0; seed < episodes; seed++) actions += play(seed);
  return { length: actions / episodes, spreads: Array.from(sums, (sum, i) => Math.sqrt(squares[i] / samples - (sum / samples) ** 2)) };
}
