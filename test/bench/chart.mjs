// Draws the lines of `run.mjs --json`, from standard input, as an SVG on standard output.
import { text } from 'node:stream/consumers';
import * as echarts from 'echarts';

const PEERS = { havok: 'Havok', jolt: 'Jolt', 'jolt-simd': 'Jolt', rapier: 'Rapier', crashcat: 'crashcat', 'cannon-es': 'cannon-es' };
const FAULTS = ['escaped', 'crossing edges', 'vertices inside'];
const ROW_PIXELS = 28;
const INK = '#1f2937';

const results = (await text(process.stdin))
  .split('\n')
  .filter((line) => line.startsWith('{'))
  .map((line) => JSON.parse(line));
const isSound = ({ ms, done, wanted, figures }) => ms !== undefined && !(done < wanted) && !FAULTS.some((fault) => figures?.[fault]);

const rows = results
  .filter(({ engine }) => engine === 'tautline')
  .flatMap(({ scene, ms }) => {
    const [peer] = results.filter((result) => result.scene === scene && result.engine in PEERS && isSound(result)).sort((a, b) => a.ms - b.ms);
    return peer ? { scene, ratio: peer.ms / ms, peer: PEERS[peer.engine] } : [];
  })
  .sort((a, b) => a.ratio - b.ratio);

const chart = echarts.init(null, null, { renderer: 'svg', ssr: true, width: 720, height: 90 + ROW_PIXELS * rows.length });
chart.setOption({
  animation: false,
  backgroundColor: 'white',
  title: { text: 'Times as fast as the fastest sound peer, on one thread', left: 12, top: 10, textStyle: { fontSize: 15, color: INK } },
  grid: { left: 90, right: 90, top: 50, bottom: 30 },
  xAxis: { type: 'value', interval: 1 },
  yAxis: { type: 'category', data: rows.map(({ scene }) => scene), axisLabel: { color: INK } },
  series: {
    type: 'bar',
    color: '#e08a1e',
    data: rows.map(({ ratio }) => ratio),
    label: {
      show: true,
      position: 'right',
      color: INK,
      backgroundColor: 'white',
      formatter: ({ dataIndex: i }) => `${rows[i].ratio.toFixed(1)} × ${rows[i].peer}`,
    },
    markLine: { z: 1, symbol: 'none', label: { show: false }, lineStyle: { color: INK }, data: [{ xAxis: 1 }] },
  },
});
console.log(chart.renderToSVGString());
chart.dispose();
