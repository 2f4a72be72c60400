import { rounded } from '../dom.js';

/** Pixels. */
const LEAST_SPACING = 44;

/** The smallest of 1, 2, 5, 10, 20… times a power of ten that is at least `least`. */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}

function multiples(step, low, high) {
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

function edgesOf(view) {
  const { x: left, y: top } = view.toWorld({ offsetX: 0, offsetY: 0 });
  const { x: right, y: bottom } = view.toWorld({ offsetX: view.canvas.clientWidth, offsetY: view.canvas.clientHeight });
  const step = roundStep(LEAST_SPACING * view.pixel);
  return { left, right, top, bottom, columns: multiples(step, left, right), rows: multiples(step, bottom, top) };
}

/** Graph paper, with the ground. */
export function drawBackdrop(view, { world }) {
  const { context, pixel } = view;
  const { left, right, top, bottom, columns, rows } = edgesOf(view);
  context.fillStyle = '#18223a';
  context.fillRect(left, bottom, right - left, top - bottom);
  context.fillStyle = '#36415c';
  if (world.ground && world.ground.height > bottom) context.fillRect(left, bottom, right - left, Math.min(world.ground.height, top) - bottom);
  context.fillStyle = '#ffffff0d';
  for (const x of columns) context.fillRect(x - pixel / 2, bottom, pixel, top - bottom);
  for (const y of rows) context.fillRect(left, y - pixel / 2, right - left, pixel);
}

/** Dims all that is off a script's screen. */
export function drawVeil(view, { width, height }) {
  const { context } = view;
  const { left, right, top, bottom } = edgesOf(view);
  context.beginPath();
  context.rect(left, bottom, right - left, top - bottom);
  context.rect(0, -height, width, height);
  context.fillStyle = '#0c111cc8';
  context.fill('evenodd');
}

/** The numbers of the paper's lines, along its left and lower edges. */
export function drawRulers(view, { ySign }) {
  const { context, pixel, canvas } = view;
  const { left, top, columns, rows } = edgesOf(view);
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(context, { font: '11px system-ui, sans-serif', fillStyle: '#8795b5', textAlign: 'center', textBaseline: 'middle' });
  for (const x of columns) if (x - left > 24 * pixel) context.fillText(rounded(x, 9), (x - left) / pixel, canvas.clientHeight - 8);
  context.textAlign = 'left';
  for (const y of rows) if (top - y < (canvas.clientHeight - 12) * pixel) context.fillText(rounded(ySign * y, 9), 4, (top - y) / pixel);
  context.restore();
}
