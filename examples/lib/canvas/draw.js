import { cssColor } from '../css-color.js';
import { outerJoints } from '../joint-path.js';
import { looseParts } from '../loose-parts.js';
import { perContents } from '../per-contents.js';
import { drawBodies, drawJoints } from './bodies.js';
import { drawSurface } from './surface.js';
import { drawWheels } from './wheels.js';

const loosePartsOf = perContents(looseParts);
const outerJointsOf = perContents(outerJoints);

/** Pixels. A smaller ball is a plain dot of at least half this radius. */
const SHINY_RADIUS = 3;

/** Draws all that a world holds, as seen along z. `opacityOf(body)` is from 0 to 1. */
export function drawWorld({ context, pixel }, world, opacityOf) {
  const { particles, constraints } = loosePartsOf(world);
  drawBodies(context, world.bodies, pixel, opacityOf);
  drawWheels(context, world.vehicles);
  for (const surface of world.surfaces) drawSurface(context, surface, pixel);

  const lines = world.readConstraintLines();
  context.beginPath();
  for (const { index } of constraints) {
    context.moveTo(lines[6 * index], lines[6 * index + 1]);
    context.lineTo(lines[6 * index + 3], lines[6 * index + 4]);
  }
  context.strokeStyle = '#7c8bb0';
  context.lineWidth = 1.5 * pixel;
  context.stroke();

  for (const particle of particles) drawBall(context, particle, pixel);
  drawJoints(context, outerJointsOf(world), pixel);
}

function drawBall(context, { renderPosition: { x, y }, radius, color = 0xc9d2e3 }, pixel) {
  context.beginPath();
  context.arc(x, y, Math.max(radius, (SHINY_RADIUS / 2) * pixel), 0, 2 * Math.PI);
  context.fillStyle = cssColor(color);
  context.fill();
  if (radius < SHINY_RADIUS * pixel) return;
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
