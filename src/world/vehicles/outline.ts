// A wheel's debug lines.
import { cosine, sine } from '../../math/trig';
import { leftOf } from './layout';
import type { Build, WheelState } from './options';

const SIDES = 16;

/** Both rims, each with a spoke that shows it turn. They are from the wheel's centre, in the chassis's axes. */
export function wheelOutline(build: Build, { radius, width }: WheelState): number[] {
  const left = leftOf(build);
  const forward = left.cross(build.up);
  return [-0.5, 0.5].flatMap((side) => {
    const hub = left.scale(side * width);
    const corner = (i: number): number[] => {
      const angle = (2 * Math.PI * i) / SIDES;
      return hub
        .add(build.up.scale(radius * cosine(angle)))
        .add(forward.scale(radius * sine(angle)))
        .toArray();
    };
    return [...hub.toArray(), ...corner(0), ...Array.from({ length: SIDES }, (_, i) => [...corner(i), ...corner(i + 1)]).flat()];
  });
}
