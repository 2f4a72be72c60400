// The sensors of a frame's pose and motion.
import { AXES } from '../../../math/vec3';
import type { Subject } from '../../mjcf/sensors';
import { Vector } from '../transmissions/vector';
import type { Motions, Reader, Spot } from './motions';

const [value, other, arm] = [new Vector(), new Vector(), new Vector()];

export const vectorReader =
  (read: (into: Vector) => Vector): Reader =>
  (data, at) =>
    read(value).write(data, at);

function rotationOf({ carrier, frame }: Spot) {
  return carrier.body.quaternion.multiply(frame.quaternion);
}

export function frameReader({ type, frame, reference: mount }: Extract<Subject, { of: 'frame' }>, motions: Motions): Reader {
  const [spot, reference] = [motions.spot(frame), mount && motions.spot(mount)];
  const { spin } = spot.carrier;
  switch (type) {
    case 'framepos':
      return vectorReader((into) => (reference ? reference.toLocal(spot.position(into).add(reference.position(other), -1)) : spot.position(into)));
    case 'framequat':
      return (data, at) => {
        const rotation = reference ? rotationOf(reference).inverse().multiply(rotationOf(spot)) : rotationOf(spot);
        data[at] = rotation.w;
        value.copy(rotation).write(data, at + 1);
      };
    case 'framelinvel':
      return vectorReader((into) => {
        spot.velocity(into);
        if (!reference) return into;
        spot.position(arm).add(reference.position(other), -1);
        return reference.toLocal(into.add(reference.velocity(other), -1).addCross(arm, reference.carrier.spin));
      });
    case 'frameangvel':
      return vectorReader((into) => (reference ? reference.toLocal(into.copy(spin).add(reference.carrier.spin, -1)) : into.copy(spin)));
    case 'framelinacc':
      return vectorReader(accelerationOf(spot, motions));
    case 'frameangacc': {
      const { angular } = motions.accelerationsOf(spot);
      return vectorReader((into) => into.copy(angular));
    }
    default: {
      const axis = AXES[['framexaxis', 'frameyaxis', 'framezaxis'].indexOf(type)];
      return vectorReader((into) => (reference ? reference.toLocal(spot.toWorld(into.copy(axis))) : spot.toWorld(into.copy(axis))));
    }
  }
}

/** As in MuJoCo, what no joint moves does not even feel gravity. */
export function accelerationOf(spot: Spot, motions: Motions): (into: Vector) => Vector {
  const accelerations = motions.accelerationsOf(spot);
  return spot.carrier.body.type === 'dynamic' ? (into) => spot.acceleration(accelerations, into) : (into) => into.set(0, 0, 0);
}
