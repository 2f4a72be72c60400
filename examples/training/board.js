import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import './board.css';

const HTML = `
  <section id="board" aria-label="Training">
    <p id="status"></p>
    <div id="curve" role="img" aria-label="The learning curve: the best return so far, and that of each check, against steps"></div>
    <div id="buttons"><button id="train"></button><button id="discard">Saved policy</button><output id="distance"></output></div>
  </section>`;
const HEIGHT = 150;
/** The least that the axes span, so that a young curve is not magnified. */
const [LEAST_STEPS, LEAST_RETURN] = [50_000, 300];
const brief = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 2 });

/** Adds the learning curve and its buttons to the page. Returns those elements by id, and `plot(rows)`, for rows of `{ steps, mean }`. */
export function createBoard() {
  document.body.insertAdjacentHTML('beforeend', HTML);
  const elements = Object.fromEntries([...document.querySelectorAll('#board [id]')].map((element) => [element.id, element]));
  const color = (name) => getComputedStyle(document.body).getPropertyValue(name);
  const axis = { stroke: color('--muted'), grid: { stroke: color('--edge'), width: 1 }, ticks: { show: false }, labelSize: 16, labelFont: '12px system-ui' };
  const size = () => ({ width: elements.curve.clientWidth, height: HEIGHT });
  const options = {
    ...size(),
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_chart, _least, most) => [0, Math.max(most, LEAST_STEPS)] },
      y: { range: (_chart, least, most) => [Math.min(least, 0), Math.max(1.05 * most, LEAST_RETURN)] },
    },
    axes: [
      { ...axis, label: 'steps', size: 22, values: (_chart, ticks) => ticks.map(brief.format) },
      { ...axis, label: 'best return', size: 42, space: 24 },
    ],
    series: [
      {},
      { stroke: 'transparent', paths: () => null, points: { show: true, size: 4, width: 0, fill: color('--muted') } },
      { points: { show: false }, stroke: color('--accent'), width: 2 },
    ],
  };
  const chart = new uPlot(options, [[], [], []], elements.curve);
  new ResizeObserver(() => chart.setSize(size())).observe(elements.curve);

  /** A dot for each check, and a line for the best of them so far. */
  function plot(rows) {
    let best = -Infinity;
    chart.setData([rows.map(({ steps }) => steps), rows.map(({ mean }) => mean), rows.map(({ mean }) => (best = Math.max(best, mean)))]);
  }
  return { ...elements, plot };
}
