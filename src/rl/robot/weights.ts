// A link has one gravity scale, the mean of those of its bodies. Where their gravcomps differ, their weights also have a moment about its centre.
import { pushBody } from '../../inside';
import { ZERO } from '../../math/vec3';
import { transformPoint } from '../frames';
import type { Rig } from './rig';
import type { Carriers } from './transmissions/carriers';
import { Vector } from './transmissions/vector';

const [arm, torque] = [new Vector(), new Vector()];

export function addUnevenWeights({ world, members }: Rig, carriers: Carriers): void {
  members.forEach(({ body, weld, model }, index) => {
    const heavy = model === weld.root && body.type === 'dynamic' ? weld.members.filter((member) => member.model.inertial.mass > 0) : [];
    if (heavy.every((member) => member.model.gravityScale === heavy[0].model.gravityScale)) return;
    const moments = heavy.map(({ frame, model: { inertial, gravityScale } }) =>
      transformPoint(frame, inertial.position)
        .sub(body.centerOfMass)
        .scale(inertial.mass * gravityScale),
    );
    const [moment, carrier] = [moments.reduce((sum, part) => sum.add(part)), carriers.of(index)];
    world.on('beforeTick', () => {
      if (!body.removed) pushBody(world, body, ZERO, torque.set(0, 0, 0).addCross(carrier.measure().toWorld(arm.copy(moment)), world.gravity));
    });
  });
}
