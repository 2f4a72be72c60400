import { CanvasTexture, DoubleSide, MeshStandardMaterial, RepeatWrapping, SRGBColorSpace } from 'three';

/** Pixels along a pattern. */
const SIDE = 1024;

/**
 * A two-sided material for cloth. `paint(context)` draws its pattern in a square from (0, 0) at the top left to (1, 1),
 * which `repeat` tiles across and down. The other options are three.js's.
 */
export function printed(paint, { repeat = [1, 1], ...options } = {}) {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d');
  context.scale(SIDE, SIDE);
  paint(context);
  const map = Object.assign(new CanvasTexture(context.canvas), { wrapS: RepeatWrapping, wrapT: RepeatWrapping, colorSpace: SRGBColorSpace, anisotropy: 8 });
  map.repeat.set(...repeat);
  return new MeshStandardMaterial({ map, side: DoubleSide, roughness: 0.8, ...options });
}

/** Fills the path that SVG's path `data` describes. By default, that is the whole square. */
export function fill(context, color, data = 'M0 0H1V1H0Z') {
  context.fillStyle = color;
  context.fill(new Path2D(data));
}
