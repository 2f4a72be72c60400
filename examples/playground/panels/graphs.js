import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { cssColor } from '../../lib/css-color.js';
import { byId, element, rounded } from '../dom.js';
import { COLORS } from './additions.js';
import { motionOf, plotsOf, ticksOf, valuesOf } from './quantities.js';

/** Ticks on show: half a minute at the default rate. */
const SHOWN = 1800;
/** Seconds across a graph that has only begun. */
const LEAST_SPAN = 2;
const AXIS = { stroke: '#9aa8c4', font: '10px system-ui, sans-serif', grid: { stroke: '#ffffff12', width: 1 }, ticks: { show: false }, gap: 3 };

function brief(value, digits = 4) {
  if (value === null || value === undefined) return '–';
  const size = Math.abs(value);
  return size !== 0 && (size < 1e-3 || size >= 1e6) ? Number(value.toPrecision(2)).toExponential() : rounded(value, digits);
}

/** A quantity that is constant but for rounding is drawn as constant. */
function rangeOf(_plot, least, most) {
  if (least === null) return [0, 1];
  const margin = Math.max(0.1 * (most - least), 2e-3 * Math.max(-least, most)) || 1;
  return [least - margin, most + margin];
}

function createChart({ lines }) {
  const colors = lines.map((_, i) => cssColor(COLORS[i % COLORS.length]));
  const readouts = colors.map((color) => element('span', { style: `color: ${color}` }));
  const [caption, frame] = [element('figcaption'), element('div')];
  /** The latest values, up to the pointer if it is there. A script need not plot in every tick. */
  const readOut = ({ data, cursor }) =>
    lines.forEach(
      ({ label }, i) =>
        (readouts[i].textContent = `${label} ${brief(
          data[i + 1]?.slice(0, (cursor.idx ?? Infinity) + 1).findLast((value) => value !== null),
          3,
        )}`),
    );
  const options = {
    width: 200,
    height: 100,
    padding: [6, 12, 0, 0],
    // Rounding to whole pixels would make steps of a gentle slope.
    pxAlign: 0,
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: false, range: (_plot, first, last) => [first, Math.max(last, first + LEAST_SPAN)] }, y: { range: rangeOf } },
    axes: [
      { ...AXIS, size: 20, space: 44, values: (_plot, times) => times.map((time) => `${rounded(time, 6)} s`) },
      { ...AXIS, size: 46, space: 22, values: (_plot, values) => values.map((value) => brief(value, 5)) },
    ],
    series: [{}, ...colors.map((stroke) => ({ stroke, width: 1.5, pxAlign: 0, spanGaps: true, points: { show: false } }))],
    hooks: { setCursor: [readOut], setData: [readOut] },
  };
  return {
    caption,
    frame,
    plot: new uPlot(options, [[], ...lines.map(() => [])], frame),
    figure: element('figure', { className: 'chart' }, caption, element('p', {}, ...readouts), frame),
  };
}

/** Returns a function that makes the graphs match the player's tick. */
export function createGraphs(player) {
  let charts = [];
  let layout;
  let drawn = [];
  const tabs = document.querySelectorAll('[data-graphs]');
  let chosenTab = 'plots';
  for (const tab of tabs) tab.addEventListener('click', () => (chosenTab = tab.dataset.graphs));

  return () => {
    const { timeline } = player;
    const plots = plotsOf(player);
    for (const tab of tabs) Object.assign(tab, { hidden: plots.length === 0, ariaPressed: tab.dataset.graphs === chosenTab });
    const graphs = chosenTab === 'plots' && plots.length > 0 ? plots : motionOf(player);
    const wanted = JSON.stringify(graphs.map(({ lines }) => lines.map(({ label }) => label)));
    if (wanted !== layout) {
      layout = wanted;
      for (const { plot } of charts) plot.destroy();
      charts = graphs.map(createChart);
      byId('charts').replaceChildren(...charts.map(({ figure }) => figure));
    }

    const sizes = charts.map(({ frame }) => ({ width: frame.clientWidth, height: frame.clientHeight }));
    const state = [charts, timeline, timeline.tick, timeline.samples.revision, JSON.stringify(sizes), ...graphs.map(({ title }) => title)];
    if (state.every((part, i) => part === drawn[i])) return;
    drawn = state;

    const ticks = ticksOf(timeline, SHOWN);
    const times = valuesOf(timeline.samples.whole.time, ticks);
    charts.forEach(({ caption, plot }, i) => {
      caption.textContent = caption.title = graphs[i].title;
      if (plot.width !== sizes[i].width || plot.height !== sizes[i].height) plot.setSize(sizes[i]);
      plot.setData([times, ...graphs[i].lines.map(({ series }) => valuesOf(series, ticks))]);
    });
  };
}
