// A task that observes its last action, and misbehaves on request.
import { writeSync } from 'node:fs';
import process from 'node:process';
import { World } from '../../../dist/index.js';

const MOODS = {
  1() {
    throw new Error('It broke.');
  },
  2() {
    writeSync(2, 'Its last words.\n');
    process.exit(3);
  },
  3() {
    for (;;);
  },
  // More than a pipe holds.
  4: () => console.log('chatter '.repeat(50_000)),
};

export default function moody({ rewardScale = 1 }) {
  let last = 0;
  const attributes = { rewardScale, scaled: (number) => ({ by: attributes.rewardScale, bounds: [number, Infinity] }) };
  return {
    world: new World(),
    observationSpace: { shape: [1] },
    actionSpace: { shape: [1], low: -5, high: 5 },
    maxEpisodeSteps: 3,
    attributes,
    reset: (_, info) => (info.pid = process.pid),
    step([action], info) {
      MOODS[action]?.();
      info.pair = Float64Array.of(action, 1);
      return attributes.rewardScale * (last = action);
    },
    observe: (observation) => observation.fill(last),
  };
}
