import { vertexColors } from '../vertex-colors.js';

/** The unit vector toward the light. */
const LIGHT = [-0.6, 0.48, 0.64];

/** Fills a surface's triangles from back to front, shaded so that its folds show. */
export function drawSurface(context, surface, pixel) {
  const drawn = surface.model ?? surface;
  const { indices } = drawn;
  const vertices = drawn.readVertices();
  const normals = drawn.readNormals();
  const colors = vertexColors(surface).flatMap((hex) => [hex >> 16, (hex >> 8) & 255, hex & 255]);
  const mean = (corners, values, axis) => corners.reduce((sum, at) => sum + values[at + axis], 0) / 3;

  const triangles = [];
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const facing = LIGHT.reduce((sum, component, axis) => sum + component * mean(corners, normals, axis), 0);
    triangles.push({ corners, depth: mean(corners, vertices, 2), brightness: 0.4 + 0.7 * Math.abs(facing) });
  }

  context.lineWidth = 1.5 * pixel;
  for (const { corners, brightness } of triangles.sort((a, b) => a.depth - b.depth)) {
    context.beginPath();
    for (const at of corners) context.lineTo(vertices[at], vertices[at + 1]);
    context.closePath();
    context.fillStyle = context.strokeStyle = `rgb(${[0, 1, 2].map((channel) => Math.round(mean(corners, colors, channel) * brightness))})`;
    context.fill();
    // The outline covers the seams that antialiasing leaves between triangles.
    context.stroke();
  }
}
