import { looseParts } from '../loose-parts.js';
import { perContents } from '../per-contents.js';
import { drawSurface } from './surface.js';

const loosePartsOf = perContents(looseParts);

/** Draws a world's surfaces, constraints and particles, as seen along z. */
export function drawWorld(context, world) {
  const { particles, constraints } = loosePartsOf(world);
  for (const surface of world.surfaces) drawSurface(context, surface);

  const lines = world.readConstraintLines();
  context.beginPath();
  for (const { index } of constraints) {
    context.moveTo(lines[6 * index], lines[6 * index + 1]);
    context.lineTo(lines[6 * index + 3], lines[6 * index + 4]);
  }
  context.strokeStyle = '#66759a';
  context.lineWidth = 0.011;
  context.stroke();

  for (const particle of particles) drawBall(context, particle);
}

function drawBall(context, { renderPosition: { x, y }, radius, color = 0xc9d2e3 }) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = `#${color.toString(16).padStart(6, '0')}`;
  context.fill();
  const shine = context.createRadialGradient(x - 0.35 * radius, y + 0.4 * radius, 0, x, y, radius);
  shine.addColorStop(0, '#fff9');
  shine.addColorStop(0.45, '#fff0');
  shine.addColorStop(1, '#0004');
  context.fillStyle = shine;
  context.fill();
}

/** A line through `points`, which fades toward the first. */
export function drawTrail(context, points, color) {
  context.save();
  Object.assign(context, { strokeStyle: color, lineWidth: 0.014, lineCap: 'butt' });
  for (let i = 1; i < points.length; i++) {
    context.globalAlpha = i / points.length;
    context.beginPath();
    context.moveTo(points[i - 1].x, points[i - 1].y);
    context.lineTo(points[i].x, points[i].y);
    context.stroke();
  }
  context.restore();
}

export function drawLabel(context, text, { x, y }) {
  context.save();
  context.translate(x, y);
  // Text is upside down where y is up, and browsers round a font that is a fraction of a pixel high.
  context.scale(0.01, -0.01);
  Object.assign(context, { font: '12px system-ui, sans-serif', textAlign: 'center', fillStyle: '#9aa8c4' });
  context.fillText(text, 0, 0);
  context.restore();
}
