// The drag of the medium that a robot is in.
import { compose } from '../../frames';
import type { Fluid } from '../../mjcf/settings';
import type { Rig } from '../rig';
import type { Carrier, Carriers } from '../transmissions/carriers';
import { jointsByBody } from '../wrenches';
import { Immersed } from './immersed';
import { boxLaw, ellipsoidLaw } from './laws';

/** Returns what gives each link its drag for the next tick. */
export function dragOf(rig: Rig, carriers: Carriers, fluid: Fluid): () => void {
  const { world, members } = rig;
  const joints = jointsByBody(rig);
  const byCarrier = new Map<Carrier, Immersed>();
  members.forEach(({ body, frame, model: { inertial, geoms } }, index) => {
    if (body.type !== 'dynamic' || inertial.mass === 0) return;
    const carrier = carriers.of(index);
    const link = byCarrier.get(carrier) ?? new Immersed(carrier, joints.get(body) ?? []);
    byCarrier.set(carrier, link);
    if (!geoms.some(({ fluidCoefficients }) => fluidCoefficients)) link.add(compose(frame, inertial), boxLaw(inertial, fluid));
    for (const { type, solid, fluidCoefficients } of geoms) {
      if (!fluidCoefficients) continue;
      const [a, b, c] = solid().size;
      const radii = type === 'sphere' ? [a, a, a] : type === 'capsule' ? [a, a, a + b] : type === 'cylinder' ? [a, a, b] : [a, b, c];
      link.add(compose(frame, solid().frame), ellipsoidLaw(radii, fluidCoefficients, fluid, world.fixedDt));
    }
  });
  const links = [...byCarrier.values()];
  return () => {
    for (let i = 0; i < links.length; i++) links[i].drag(fluid.wind, world.fixedDt);
  };
}
