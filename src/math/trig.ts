// Sine, cosine and arctangent from +, −, ×, ÷ and √ alone. The host's differ between browsers in their last bits.

const HALF_PI = Math.PI / 2;
/** π/2 in two parts. The first has few bits, so its small multiples are exact (Cody and Waite, 1980). */
const HALF_PI_HEAD = 1.5707963267341256;
const HALF_PI_TAIL = 6.077100506506192e-11;

/** Taylor's series for |x| ≤ π/4, by Horner's rule: of the cosine for `parity` 0, and of sin x / x for 1. */
function series(x: number, parity: number): number {
  let sum = 1;
  for (let n = 18 + parity; n > 1; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return sum;
}

function sineAfter(quarterTurns: number, angle: number): number {
  const bounded = Math.abs(angle) < 1e6 ? angle : angle % (2 * Math.PI);
  const turns = Math.round(bounded / HALF_PI);
  const rest = bounded - turns * HALF_PI_HEAD - turns * HALF_PI_TAIL;
  const quadrant = (turns + quarterTurns) & 3;
  const value = quadrant & 1 ? series(rest, 0) : rest * series(rest, 1);
  return quadrant & 2 ? -value : value;
}

export const sine = (angle: number): number => sineAfter(0, angle);
export const cosine = (angle: number): number => sineAfter(1, angle);

/** The angle of the point (x, y), from −π to π. */
export function angleOf(x: number, y: number): number {
  if (x < 0) return (y < 0 ? -Math.PI : Math.PI) - angleOf(-x, y);
  if (y === 0) return 0;
  // Three halvings bring the tangent below 0.2, where 13 terms of Gregory's series are exact.
  for (let i = 0; i < 3; i++) x += Math.sqrt(x * x + y * y);
  const tangent = y / x;
  let sum = 0;
  for (let n = 25; n > 0; n -= 2) sum = 1 / n - sum * tangent * tangent;
  return 8 * tangent * sum;
}

/** Of a cosine, which is first kept within ±1. */
export function arcCosine(cosine: number): number {
  return angleOf(cosine, Math.sqrt(Math.max(0, 1 - cosine * cosine)));
}
