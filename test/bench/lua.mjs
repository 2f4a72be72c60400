// What a script adds to a tick in which 1,000 shapes each have an update function.
import { runLua } from '../../dist/lua/index.js';
import { median, times } from './lib/math.mjs';
import { startStopwatch } from './lib/stopwatch.mjs';

const COUNT = 1000;
const [WARM_UP, TICKS] = [200, 300];
const HALF_A_FRAME = 1000 / 60 / 2;

const FUNCTIONS = {
  'returns its table': 'return o',
  steers: 'o.x_vel = o.x_vel - 0.01 * o.y_vel  o.y_vel = o.y_vel + 0.01 * o.x_vel  return o',
  recolours: 'o.color.r = 127 + 127 * math.sin(o.x)  return o',
  'sets its position': 'o.y = o.y + 0.01  return o',
  'changes every field': `
    o.x, o.y, o.rot = o.x + 0.01, o.y + 0.01, o.rot + 0.01
    o.x_vel, o.y_vel = o.x_vel - 0.01 * o.y_vel, o.y_vel + 0.01 * o.x_vel
    o.color = {r = 127 + 127 * math.sin(o.x), g = 127 + 127 * math.cos(o.y), b = 200}
    return o`,
  'applies a force': 'apply_force(o, -o.y_vel, o.x_vel)',
  'reads OBJECTS': 'o.x_vel = OBJECTS.ball1.x_vel + 1e-6  return o',
};

const scriptOf = (body) => `
  GRAVITY = 0
  function move(o) ${body ?? ''} end
  for i = 1, ${COUNT} do
    add_shape{shape = "circle", name = "ball" .. i, x = i % 40, y = i // 40, r = 0.2, x_vel = 1, update_function = ${body ? '"move"' : 'nil'}}
  end`;

async function tickTimes(body) {
  const onError = (error) => {
    throw error;
  };
  const { world } = await runLua(scriptOf(body), { onError });
  const all = times(WARM_UP + TICKS, () => {
    const elapsed = startStopwatch();
    world.tick();
    return elapsed();
  });
  world.dispose();
  return all.slice(WARM_UP).sort((a, b) => a - b);
}

console.log(`Milliseconds of a whole tick with ${COUNT} moving circles. Half a 60 Hz frame is ${HALF_A_FRAME.toFixed(2)}.\n`);
console.log('| each has a function that | median | 99th percentile |\n| --- | --- | --- |');
for (const [name, body] of [['(none)'], ...Object.entries(FUNCTIONS)]) {
  const sorted = await tickTimes(body);
  console.log(`| ${name} | ${median(sorted).toFixed(2)} | ${sorted[Math.floor(0.99 * TICKS)].toFixed(2)} |`);
}
