import { stringify } from 'csv-stringify/browser/esm/sync';
import { motionOf, plotsOf, ticksOf } from './quantities.js';

/** All that the graphs hold up to the present, with a row for each tick. */
export function csvOf(player) {
  const { timeline } = player;
  const drawn = [...plotsOf(player), ...motionOf(player)].flatMap((graph) => graph.lines);
  // A script's energy is in both sets of graphs.
  const once = drawn.filter(({ series }, i) => !series || drawn.findIndex((line) => line.series === series) === i);
  const lines = [{ column: 'time (s)', series: timeline.samples.whole.time }, ...once];
  const rows = ticksOf(timeline).map((tick) => lines.map(({ series }) => series?.at(tick)));
  // Excel needs the mark to read UTF-8. Where a spreadsheet parts cells at a semicolon or a tab, the quotes keep a name whole.
  return stringify([lines.map(({ column }) => column), ...rows], { bom: true, escape_formulas: true, quoted_string: true });
}
