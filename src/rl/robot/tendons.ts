// The limits, spring, damper, friction and armature of a tendon are those of a coupling.
import type { Coupling, World } from '../../index';
import { tuneCoupling } from '../../inside';
import { clamp } from '../../math/clamp';
import type { Warnings } from '../mjcf/error';
import type { Model, Range, TendonModel } from '../mjcf/model';
import type { Visit } from './actuators/fitting';
import type { Transmissions } from './transmissions';
import { couple, type Follower, LEAST_RATIO, lengthOf, type Transmission, weighed } from './transmissions/transmission';

const ENDLESS: Range = [-Infinity, Infinity];

/** The length of each tendon with every joint at its springref. */
function relaxedLengths({ joints, tendons }: Model, transmissions: Transmissions, visit: Visit): number[] {
  const measure = (): number[] => tendons.map((tendon) => lengthOf(transmissions.of(tendon)));
  const bent = joints.filter(({ ref, springRef }) => ref !== springRef);
  if (bent.length === 0) return measure();
  return visit((qpos, move) => {
    for (const { qposIndex, springRef } of bent) qpos[qposIndex] = springRef;
    move();
    return measure();
  });
}

/** A spring with a dead band is at rest at the nearer end of that band, and has no stiffness within it. */
function deadBand(world: World, coupling: Coupling, transmission: Transmission, stiffness: number, [low, high]: Range, offset: number): Follower {
  return {
    readsJoints: transmission.readsJoints,
    follow() {
      const length = lengthOf(transmission);
      tuneCoupling(world, coupling, 'stiffness', length < low || length > high ? stiffness : 0);
      tuneCoupling(world, coupling, 'restPosition', clamp(length, low, high) - offset);
    },
  };
}

const isIdle = ({ range, stiffness, damping, friction, armature }: TendonModel): boolean => !range && stiffness + damping + friction + armature === 0;

/** Fills in `couplings`. */
export function addTendons(
  model: Model,
  world: World,
  transmissions: Transmissions,
  visit: Visit,
  couplings: Map<TendonModel, Coupling>,
  warnings: Warnings,
): Follower[] {
  const relaxed = model.tendons.some(({ stiffness, slack }) => stiffness > 0 && !slack) ? relaxedLengths(model, transmissions, visit) : [];
  return model.tendons.flatMap((tendon, i) => {
    if (isIdle(tendon)) return [];
    const { place, range = ENDLESS, stiffness, damping, friction, armature, slack = [relaxed.at(i) ?? 0, relaxed.at(i) ?? 0] } = tendon;
    const transmission = transmissions.of(tendon);
    const sum = transmission.sum();
    const limits = range.map((limit) => limit - sum.offset);
    if (armature > 0 && !transmissions.masses.isOneBranch(transmissions.momentOf(transmission), LEAST_RATIO))
      warnings.add(place, "this tendon's armature passes forces between branches of the tree, which MuJoCo leaves out.");
    const softness = weighed(tendon.softness, tendon.legs.length > 0 ? transmissions.inverseMassOf(transmission) : 0);
    const spring = { stiffness, restPosition: slack[0] - sum.offset, damping, armature };
    const coupling = couple(world, place, sum, { limits, ...spring, friction, softness, frictionSoftness: tendon.frictionSoftness });
    if (coupling) couplings.set(tendon, coupling);
    return coupling && stiffness > 0 && slack[0] < slack[1] ? [deadBand(world, coupling, transmission, stiffness, slack, sum.offset)] : [];
  });
}
