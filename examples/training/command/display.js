// What a run shows: progress on standard error, and text for its results.
import { env, stderr } from 'node:process';
import asciichart from 'asciichart';
import { SingleBar } from 'cli-progress';
import { meanOf } from '../statistics.js';
import { TASKS } from '../tasks.js';

/** Characters. */
const PLOT = { width: 64, height: 12, label: 9 };

/** A bar on a terminal. Elsewhere, a line for each check. */
export function createProgress() {
  if (!stderr.isTTY || env.TERM === 'dumb') return { show: (_share, text, isChecked) => isChecked && console.error(text), stop() {} };
  // With `linewrap` it leaves the terminal's settings alone, so Ctrl+C has none to put back.
  const bar = new SingleBar({ format: '[{bar}] {percentage}% {text}', barsize: 16, linewrap: true, clearOnComplete: true });
  bar.start(1, 0, { text: '' });
  return { show: (share, text) => bar.update(share, { text }), stop: () => bar.stop() };
}

export const describeRow = ({ seconds, steps, restarts }, mean) =>
  `${seconds.toFixed(0)} s, ${steps.toLocaleString('en')} steps, return ${mean.toFixed(1)}${restarts > 0 ? `, search ${restarts + 1}` : ''}`;

export function describeScore(task, { episodes, mean, deviation, least }) {
  const line = `${task} over ${episodes.length} episodes: return ${mean.toFixed(1)} ± ${deviation.toFixed(1)}, least ${least.toFixed(1)}`;
  const key = TASKS[task].metres;
  if (!key) return line;
  const metres = episodes.map(({ info }) => info[key]);
  return `${line}; distance ${meanOf(metres).toFixed(1)} m, least ${Math.min(...metres).toFixed(1)} m`;
}

/** The mean return against steps. */
export function plot(curve) {
  const [first, last] = [curve[0].steps, curve.at(-1).steps];
  const columns = Array.from({ length: PLOT.width }, (_, i) => {
    const steps = first + ((last - first) * i) / (PLOT.width - 1);
    const next = curve.findIndex((row, index) => index > 0 && row.steps >= steps);
    const [a, b] = [curve[next - 1], curve[next]];
    return a.mean + ((b.mean - a.mean) * (steps - a.steps)) / (b.steps - a.steps);
  });
  const lines = asciichart.plot(columns, { height: PLOT.height, format: (value) => value.toFixed(1).padStart(PLOT.label) });
  return `${'return'.padStart(PLOT.label)}\n${lines}\n${`${last.toLocaleString('en')} steps`.padStart(PLOT.label + PLOT.width + 1)}`;
}
