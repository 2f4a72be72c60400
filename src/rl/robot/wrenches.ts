// The loads that joints put on links.
import type { Body, Joint } from '../../index';
import type { Rig } from './rig';
import type { Carrier } from './transmissions/carriers';
import { Vector } from './transmissions/vector';

const arm = new Vector();

/** The joints that hold each body, with a sequence by its last. */
export function jointsByBody({ world, links, joints }: Rig): Map<Body | null, Joint[]> {
  const inner = new Set(links.flatMap((link) => link.joints.slice(0, -1).map((joint) => joints.get(joint))));
  const found = new Map<Body | null, Joint[]>([null, ...links.map(({ body }) => body)].map((body) => [body, []]));
  for (const joint of world.joints) if (!inner.has(joint)) for (const end of [joint.a, joint.b]) found.get(end)?.push(joint);
  return found;
}

/** Adds what they exerted in the last tick, along the world's axes and about its centre of mass. The link must have been measured. */
export function addJointLoads({ body, centre }: Carrier, joints: readonly Joint[], force: Vector, torque: Vector): void {
  for (const joint of joints) {
    if (joint.removed) continue;
    const [sign, pull] = [joint.b === body ? 1 : -1, joint.force];
    force.add(pull, sign);
    torque.add(joint.torque, sign).addCross(arm.copy(joint.anchor).add(centre, -1), pull, sign);
  }
}
