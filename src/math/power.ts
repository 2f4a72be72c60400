/** `base` from 0 up, to an `exponent` from 0 up, with the same bits on every host: each binary place of the exponent is one more square root. */
export function power(base: number, exponent: number): number {
  let result = 1;
  for (let whole = exponent; whole >= 1; whole--) result *= base;
  for (let root = Math.sqrt(base), rest = 2 * (exponent % 1); rest > 0; root = Math.sqrt(root), rest = 2 * (rest % 1)) if (rest >= 1) result *= root;
  return result;
}
