import { Quat, Vec3 } from 'tautline';
import { describe, expect, it } from 'vitest';
import { angleOf, cosine, sine } from '../../src/math/trig';
import { seeded } from '../support/scenes.js';

describe('Vec3', () => {
  const v = new Vec3(1, 2, 2);

  it('does arithmetic with any form of vector', () => {
    expect(
      [v.add([1, 1]), v.sub({ x: 1, y: 1, z: 1 }), v.scale(2), v.negate(), v.cross([1, 0, 0]), v.lerp([3, 2, 0], 0.5)].map((result) => result.toArray()),
    ).toEqual([
      [2, 3, 2],
      [0, 1, 1],
      [2, 4, 4],
      [-1, -2, -2],
      [0, 2, -2],
      [2, 2, 1],
    ]);
    expect([v.dot([1, 1, 1]), v.length(), v.lengthSquared(), v.distanceTo([1, 5, 6])]).toEqual([5, 3, 9, 5]);
    expect([v.equals([1, 2, 2]), v.equals([1, 2, 2.1]), v.equals([1, 2, 2.1], 0.2)]).toEqual([true, false, true]);
  });

  it.each([1, 1e300, 1e-300])('normalizes a vector of size %d', (size) => {
    expect(
      v
        .scale(size)
        .normalize()
        .equals([1 / 3, 2 / 3, 2 / 3], 1e-15),
    ).toBe(true);
  });

  it('is frozen, and leaves zero as zero', () => {
    expect(() => (v.x = 5)).toThrow(TypeError);
    expect(new Vec3().normalize().negate().toArray()).toEqual([0, 0, 0]);
    expect(() => new Vec3([1, 2, 3])).toThrow(/use Vec3.from/);
  });
});

describe('Quat', () => {
  const turn = (axis, angle) => Quat.fromAxisAngle(axis, angle);

  it('turns as Rodrigues’ formula says', () => {
    const random = seeded(1);
    for (let i = 0; i < 100; i++) {
      const [axis, v] = [0, 1].map(() => new Vec3(random(-1, 1), random(-1, 1), random(-1, 1)));
      const [k, angle] = [axis.normalize(), random(-10, 10)];
      const expected = v
        .scale(Math.cos(angle))
        .add(k.cross(v).scale(Math.sin(angle)))
        .add(k.scale(k.dot(v) * (1 - Math.cos(angle))));
      expect(turn(axis, angle).rotate(v).equals(expected, 1e-14)).toBe(true);
      expect(turn(axis, angle).inverse().rotate(expected).equals(v, 1e-14)).toBe(true);
    }
  });

  it('applies the right-hand factor first, as its Euler angles do', () => {
    const quarter = Math.PI / 2;
    expect(
      turn([1, 0, 0], quarter)
        .multiply(turn([0, 0, 1], quarter))
        .rotate([1, 0, 0])
        .equals([0, 0, 1], 1e-15),
    ).toBe(true);
    expect(Quat.fromEuler(quarter, 0, quarter).rotate([1, 0, 0]).equals([0, 0, 1], 1e-15)).toBe(true);
  });

  it('slerps the short way at a steady rate', () => {
    expect(
      turn([0, 1, 0], 1)
        .slerp(turn([0, 1, 0], 3), 0.25)
        .equals(turn([0, 1, 0], 1.5), 1e-14),
    ).toBe(true);
    expect(new Quat().slerp(turn([0, 1, 0], 2 * Math.PI - 1), 0.5).equals(turn([0, 1, 0], -0.5), 1e-14)).toBe(true);
  });
});

it('has a sine, cosine and arctangent that agree with the host’s', () => {
  const random = seeded(9);
  for (let i = 0; i < 2000; i++) {
    const [angle, x, y] = [random(-1000, 1000), random(), random()];
    expect(Math.abs(sine(angle) - Math.sin(angle)) + Math.abs(cosine(angle) - Math.cos(angle)) + Math.abs(angleOf(x, y) - Math.atan2(y, x))).toBeLessThan(
      2e-15,
    );
  }
});
