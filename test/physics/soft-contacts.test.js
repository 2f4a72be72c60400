// A world's contactTime τ makes a robot's gap r obey r″ = −d·(2·r′/τ + r/τ²) for as long as that pushes.
// d is 1 for a limit, and 8/9 for a contact, which is 8 times as stiff as the mass.
import { describe, expect, it } from 'vitest';
import { World } from '../../src/index';

const RADIUS = 0.1;

/** A ball that slides along x and y, and cannot turn. */
function foot(worldOptions, options) {
  const world = new World({ ground: { friction: 1 }, sleep: false, fixedDt: 2e-4, ...worldOptions });
  const body = world.addBody({ shape: { type: 'sphere', radius: RADIUS }, position: [0, RADIUS, 0], friction: 1, ...options });
  world.addJoint(null, body, { type: 'slider', axis: [1, 0, 0] });
  world.addJoint(null, body, { type: 'slider', axis: [0, 1, 0] });
  return { world, body };
}

function gapsOf({ world, body }, seconds) {
  return Array.from({ length: Math.round(seconds / world.fixedDt) }, () => {
    world.tick();
    return body.position.y - RADIUS;
  });
}

/** Of a damped oscillator that starts at 0: its depth in v·τ, and the share of v with which it leaves. */
const ZETA = Math.sqrt(8 / 9);
const DECAY = Math.exp((-ZETA * Math.acos(ZETA)) / Math.sqrt(1 - ZETA ** 2));
const [DEPTH, REBOUND] = [DECAY / ZETA, DECAY ** 2];

describe('contactTime', () => {
  it.each([
    [0.02, 1, 1],
    [0.05, 0.5, 300],
  ])('of %f s lets a foot at %f m/s sink and leave as a damped spring does, with a mass of %d kg', (contactTime, speed, mass) => {
    const landing = foot({ contactTime, gravity: [0, 0, 0] }, { velocity: [0, -speed, 0], mass });
    expect(-Math.min(...gapsOf(landing, 3 * contactTime)) / (speed * contactTime * DEPTH)).toBeCloseTo(1, 1);
    expect(landing.body.velocity.y / (speed * REBOUND)).toBeCloseTo(1, 1);
  });

  it('is rigid at 0', () => {
    expect(Math.min(...gapsOf(foot({}, { velocity: [0, -1, 0] }), 0.1))).toBeGreaterThan(-1e-4);
  });

  it('lets a joint pass its limit by v·τ/e, and leave at v/e²', () => {
    const { world, body } = foot({ contactTime: 0.05, gravity: [0, 0, 0], ground: false }, { velocity: [0, -1, 0] });
    world.joints[1].limits = [0, 1];
    expect(-Math.min(...gapsOf({ world, body }, 0.15)) / (0.05 / Math.E)).toBeCloseTo(1, 1);
    expect(body.velocity.y * Math.E ** 2).toBeCloseTo(1, 1);
  });

  it.each([0.002, 0.01])('makes a skidding foot hop within the cone of friction, so it stops after v²/2μg, at steps of %f s', (fixedDt) => {
    const skid = foot({ contactTime: 0.02, fixedDt, substeps: 1 }, { velocity: [3, 0, 0] });
    expect(Math.max(...gapsOf(skid, 1))).toBeGreaterThan(1e-3);
    expect(skid.body.position.x / (3 ** 2 / (2 * 9.81))).toBeCloseTo(1, 1);
  });

  it('leaves a loose body as it was', () => {
    const [rigid, soft] = [0, 0.02].map((contactTime) => {
      const world = new World({ ground: true, contactTime });
      const body = world.addBody({ shape: { type: 'sphere', radius: RADIUS }, position: [0, 0.5, 0], velocity: [2, 0, 0] });
      return gapsOf({ world, body }, 1);
    });
    expect(soft).toEqual(rigid);
  });

  it.each([-1, 11, NaN])('refuses %f', (contactTime) => {
    expect(() => new World({ contactTime })).toThrow(/contactTime/);
  });
});
