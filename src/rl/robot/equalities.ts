// A <connect> is a ball joint, a <weld> a fixed one, and an equality of joints or tendons a coupling with equal limits.
import type { World } from '../../index';
import { setRatios, tuneCoupling } from '../../inside';
import { AXES } from '../../math/vec3';
import { IDENTITY } from '../frames';
import type { EqualityModel, Model } from '../mjcf/model';
import { at } from './refusals';
import type { Rig } from './rig';
import type { Transmissions } from './transmissions';
import { Thruster } from './transmissions/mechanisms';
import { addRatio, couple, type Follower, lengthOf, type Sum, termsOf, usableRatio, weighed } from './transmissions/transmission';

type Polynomial = Extract<EqualityModel, { type: 'polynomial' }>;

const NOTHING: Sum = { ratios: new Map(), offset: 0, couplings: [] };

/** y − y₀ = p(x − x₀), from the lengths in the pose of the file. A curve is replaced by its tangent before each tick. */
function addPolynomial({ place, softness, follower, leader, coefficients }: Polynomial, world: World, transmissions: Transmissions): Follower[] {
  const [y, x] = [transmissions.of(follower), leader && transmissions.of(leader)];
  const [y0, x0] = [lengthOf(y), x ? lengthOf(x) : 0];
  const [ySum, xSum] = [y.sum(), x?.sum() ?? NOTHING];
  const isCurved = x !== undefined && coefficients.slice(2).some(Boolean);
  /** Where y's joints less `slope` × x's are held, for the tangent at a distance from x₀. */
  const goalOf = (distance: number, value: number, slope: number): number => y0 + value - ySum.offset - slope * (x0 + distance - xSum.offset);

  const sum: Sum = { ratios: new Map(ySum.ratios), offset: 0, couplings: [] };
  for (const [joint, ratio] of xSum.ratios) addRatio(sum, joint, -coefficients[1] * ratio);
  // A curve needs a term for every joint, even where its slope is 0.
  if (isCurved) for (const [joint, ratio] of sum.ratios) sum.ratios.set(joint, usableRatio(ratio));
  const goal = goalOf(0, coefficients[0], coefficients[1]);
  const inverseMass = transmissions.inverseMassOf(y) + (x ? transmissions.inverseMassOf(x) : 0);
  const coupling = couple(world, place, sum, { limits: [goal, goal], softness: weighed(softness, inverseMass) });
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
    for (let i = 0; i < ratios.length; i++) ratios[i] = usableRatio(ys[i] - slope * xs[i]);
    setRatios(world, coupling, ratios);
    tuneCoupling(world, coupling, 'low', goalOf(distance, value, slope));
    tuneCoupling(world, coupling, 'high', goalOf(distance, value, slope));
  };
  return [{ readsJoints: x.readsJoints, follow }];
}

/** Of a body's centre of mass, as a mean over three directions. */
function inverseMassAt(body: number, { members }: Rig, transmissions: Transmissions): number {
  const { carriers } = transmissions;
  const centre = carriers.mark({ ...IDENTITY, body, position: members[body].model.inertial.position });
  return AXES.reduce((sum, axis) => sum + transmissions.inverseMassOf(new Thruster(centre, carriers.all[0], [...axis.toArray(), 0, 0, 0])) / 3, 0);
}

export function addEqualities({ equalities }: Model, rig: Rig, transmissions: Transmissions): Follower[] {
  return equalities.flatMap((equality) => {
    if (equality.type === 'polynomial') return addPolynomial(equality, rig.world, transmissions);
    const { place, type, ends, torqueScale } = equality;
    const [a, b] = ends.map((end) => transmissions.carriers.mark(end));
    if (a.carrier === b.carrier) return [];
    // MuJoCo weighs it at the centres of its two <body>s, even where one is fixed to another.
    const isMerged = ends.some(({ body }) => rig.members[body].weld.parent && rig.members[body].weld.members.length > 1);
    const inverseMass = isMerged ? ends.reduce((sum, { body }) => sum + inverseMassAt(body, rig, transmissions), 0) : 0;
    const softness = { ...weighed(equality.softness, inverseMass), ...(type === 'weld' && { torqueScale }) };
    const options = { type: type === 'weld' ? 'fixed' : 'ball', frameA: a.frame, frameB: b.frame, collide: true, softness } as const;
    at(place, () => rig.world.addJoint(a.carrier.body, b.carrier.body, options));
    return [];
  });
}
