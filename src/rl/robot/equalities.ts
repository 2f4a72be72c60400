// A <connect> is a ball joint, a <weld> a fixed one, and an equality of joints or tendons a coupling with equal limits.
import type { World } from '../../index';
import { setRatios, tuneCoupling } from '../../inside';
import { clamp } from '../../math/clamp';
import type { EqualityModel, Model } from '../mjcf/model';
import { at } from './refusals';
import type { Follower } from './tendons';
import type { Transmissions } from './transmissions';
import { addRatio, couple, LEAST_RATIO, lengthOf, type Sum, termsOf } from './transmissions/transmission';

type Polynomial = Extract<EqualityModel, { type: 'polynomial' }>;

const NOTHING: Sum = { ratios: new Map(), offset: 0 };

/** y − y₀ = p(x − x₀), from the lengths in the pose of the file. A curve is replaced by its tangent before each tick. */
function addPolynomial({ place, follower, leader, coefficients }: Polynomial, world: World, transmissions: Transmissions): Follower[] {
  const [y, x] = [transmissions.of(follower), leader && transmissions.of(leader)];
  const [y0, x0] = [lengthOf(y), x ? lengthOf(x) : 0];
  const [ySum, xSum] = [y.sum(), x?.sum() ?? NOTHING];
  const isCurved = x !== undefined && coefficients.slice(2).some(Boolean);
  /** Where y's joints less `slope` × x's are held, for the tangent at a distance from x₀. */
  const goalOf = (distance: number, value: number, slope: number): number => y0 + value - ySum.offset - slope * (x0 + distance - xSum.offset);

  const sum: Sum = { ratios: new Map(ySum.ratios), offset: 0 };
  for (const [joint, ratio] of xSum.ratios) addRatio(sum, joint, -coefficients[1] * ratio);
  const usable = (ratio: number): number => (ratio < 0 ? -1 : 1) * clamp(Math.abs(ratio), LEAST_RATIO, 1 / LEAST_RATIO);
  // A curve needs a term for every joint, even where its slope is 0.
  if (isCurved) for (const [joint, ratio] of sum.ratios) sum.ratios.set(joint, usable(ratio));
  const goal = goalOf(0, coefficients[0], coefficients[1]);
  const coupling = couple(world, place, sum, { limits: [goal, goal] });
  if (!coupling || !isCurved) return [];

  const [ys, xs] = [ySum, xSum].map(({ ratios }) => termsOf(sum).map(({ joint }) => ratios.get(joint) ?? 0));
  const ratios = new Float64Array(ys.length);
  const follow = (): void => {
    const distance = lengthOf(x) - x0;
    let [value, slope] = [0, 0];
    for (let i = coefficients.length - 1; i >= 0; i--) {
      slope = slope * distance + value;
      value = value * distance + coefficients[i];
    }
    for (let i = 0; i < ratios.length; i++) ratios[i] = usable(ys[i] - slope * xs[i]);
    setRatios(world, coupling, ratios);
    tuneCoupling(world, coupling, 'low', goalOf(distance, value, slope));
    tuneCoupling(world, coupling, 'high', goalOf(distance, value, slope));
  };
  return [{ readsJoints: x.readsJoints, follow }];
}

export function addEqualities({ equalities }: Model, world: World, transmissions: Transmissions): Follower[] {
  return equalities.flatMap((equality) => {
    if (equality.type === 'polynomial') return addPolynomial(equality, world, transmissions);
    const [a, b] = equality.ends.map((end) => transmissions.carriers.mark(end));
    const options = { type: equality.type === 'weld' ? 'fixed' : 'ball', frameA: a.frame, frameB: b.frame, collide: true } as const;
    if (a.carrier !== b.carrier) at(equality.place, () => world.addJoint(a.carrier.body, b.carrier.body, options));
    return [];
  });
}
