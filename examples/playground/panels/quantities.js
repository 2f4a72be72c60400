import { isNode, labelOf } from '../simulation/roster.js';

// A graph is `{ title, lines }`, and a line is `{ label, column, series }`, where `column` heads it in a CSV file.

/** What a script plots. Names that are alike up to their first comma, such as "energy, left" and "energy, right", share a graph. */
export function plotsOf({ timeline: { samples } }) {
  const graphs = new Map();
  for (const [name, series] of samples.plots) {
    const [, title, label = ''] = /^(.*?)(?:, (.*))?$/s.exec(name);
    if (!graphs.has(title)) graphs.set(title, { title, lines: [] });
    graphs.get(title).lines.push({ label: label && `${label}:`, column: name, series });
  }
  return [...graphs.values()];
}

/** The position and speed of the selected thing, and the world's energy. */
export function motionOf({ timeline: { samples, run }, selected }) {
  const energies = ['kinetic', 'potential', 'total'].map((kind) => ({ label: kind, column: `${kind} energy (J)`, series: samples.whole[kind] }));
  const energy = { title: 'Energy, J', lines: energies };
  const subject = selected && isNode(selected) ? selected : run.roster.entries.get(samples.followed[0]);
  if (!subject) return [energy];
  const [name, track] = [labelOf(subject), samples.tracks.get(subject.id)];
  const axes = run.script && subject.thing.lockTranslation?.[2] ? ['x', 'y'] : ['x', 'y', 'z'];
  return [
    { title: `Position of ${name}, m`, lines: axes.map((axis) => ({ label: axis, column: `${name} ${axis} (m)`, series: track?.[axis] })) },
    { title: `Speed of ${name}, m/s`, lines: [{ label: '', column: `${name} speed (m/s)`, series: track?.speed }] },
    energy,
  ];
}

/** The ticks up to the present, at most `count` of them. */
export function ticksOf({ tick, start }, count = Infinity) {
  const first = Math.max(start, tick - count + 1);
  return Array.from({ length: tick - first + 1 }, (_, i) => first + i);
}

export const valuesOf = (series, ticks) => ticks.map((tick) => series?.at(tick) ?? null);
