// Draws a saved run as an SVG on standard output.
import * as echarts from 'echarts';
import { engineName, fastestSoundPeer, isOfShapes, isRigid, ratioOf } from './lib/results.mjs';
import { readSaved } from './lib/saved.mjs';
import { format } from './lib/table.mjs';

const ROW_PIXELS = 20;
const INK = '#1f2937';

const rows = readSaved()
  .rows.filter((row) => ratioOf(row))
  .map((row) => ({
    name: isRigid(row) || isOfShapes(row) || row.scene === 'cloth' ? `${row.scene}, ${format(row.size)}` : row.scene,
    ratio: ratioOf(row),
    peer: engineName(fastestSoundPeer(row.results)),
  }))
  .sort((a, b) => a.ratio - b.ratio);

const chart = echarts.init(null, null, { renderer: 'svg', ssr: true, width: 720, height: 90 + ROW_PIXELS * rows.length });
chart.setOption({
  animation: false,
  backgroundColor: 'white',
  title: { text: 'Times as fast as the fastest sound peer, by the mean tick on one thread', left: 12, top: 10, textStyle: { fontSize: 15, color: INK } },
  grid: { left: 135, right: 90, top: 50, bottom: 30 },
  xAxis: { type: 'value', interval: 1 },
  yAxis: { type: 'category', data: rows.map(({ name }) => name), axisLabel: { interval: 0, color: INK } },
  series: {
    type: 'bar',
    color: '#e08a1e',
    data: rows.map(({ ratio }) => ratio),
    label: {
      show: true,
      position: 'right',
      color: INK,
      backgroundColor: 'white',
      formatter: ({ dataIndex: i }) => `${rows[i].ratio.toPrecision(2)} × ${rows[i].peer}`,
    },
    markLine: { z: 1, symbol: 'none', label: { show: false }, lineStyle: { color: INK }, data: [{ xAxis: 1 }] },
  },
});
console.log(chart.renderToSVGString());
chart.dispose();
