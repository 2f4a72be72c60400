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

/** The title of a script's plot that takes the place of the world's energy, which knows nothing of the script's own forces. */
const OWN_ENERGY = 'energy (J)';

function energyOf(player) {
  const { samples, run } = player.timeline;
  const lines = ['kinetic', 'potential', 'total'].map((kind) => ({ label: kind, column: `${kind} energy (J)`, series: samples.whole[kind] }));
  return plotsOf(player).find(({ title }) => title === OWN_ENERGY) ?? { title: run.script ? 'Energy, J, without scripted forces' : 'Energy, J', lines };
}

/** The position and speed of the selected thing, even if it has gone, and the energy. */
export function motionOf(player) {
  const { samples, run, chosen } = player.timeline;
  const energy = energyOf(player);
  const id = chosen && isNode(chosen) ? chosen.id : samples.followed[0];
  if (!id) return [energy];
  const [entry, track] = [run.roster.entries.get(id), samples.tracks.get(id)];
  const name = entry ? labelOf(entry) : chosen.label;
  const axes = run.script && entry?.thing.lockTranslation?.[2] ? ['x', 'y'] : ['x', 'y', 'z'];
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
