/** A custom shape. `heights[row][column]` is in metres above y = 0, at x = column × spacing and z = row × spacing. */
export function heightmap(heights, spacing) {
  const [columns, rows] = [heights[0].length - 1, heights.length - 1];
  const [width, depth] = [columns * spacing, rows * spacing];
  const clamp = (value, most) => Math.min(Math.max(value, 0), most);
  const mix = (a, b, share) => a + (b - a) * share;

  function heightAt(x, z) {
    const [u, v] = [clamp(x / spacing, columns), clamp(z / spacing, rows)];
    const [i, k] = [Math.min(Math.floor(u), columns - 1), Math.min(Math.floor(v), rows - 1)];
    return mix(mix(heights[k][i], heights[k][i + 1], u - i), mix(heights[k + 1][i], heights[k + 1][i + 1], u - i), v - k);
  }

  function distance(x, y, z) {
    // A slope is nearer than the ground straight below, by its cosine. Taken across a whole cell, that has no jumps.
    const [slopeX, slopeZ] = [heightAt(x + spacing / 2, z) - heightAt(x - spacing / 2, z), heightAt(x, z + spacing / 2) - heightAt(x, z - spacing / 2)];
    const above = ((y - heightAt(x, z)) * spacing) / Math.hypot(slopeX, spacing, slopeZ);
    return Math.max(above, -y, -x, x - width, -z, z - depth);
  }

  return { type: 'custom', name: 'heightmap', bounds: { min: [0, 0, 0], max: [width, Math.max(...heights.flat()), depth] }, distance };
}
