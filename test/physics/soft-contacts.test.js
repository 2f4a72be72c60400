// A world's contactTime τ makes a robot's gap r obey r″ = −(2/τ)·r′ − r/τ² for as long as that pushes.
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

describe('contactTime', () => {
  it.each([
    [0.02, 1, 1],
    [0.05, 0.5, 300],
  ])('of %f s lets a foot at %f m/s sink by v·τ/e and leave at v/e², with a mass of %d kg', (contactTime, speed, mass) => {
    const landing = foot({ contactTime, gravity: [0, 0, 0] }, { velocity: [0, -speed, 0], mass });
    expect(-Math.min(...gapsOf(landing, 3 * contactTime)) / ((speed * contactTime) / Math.E)).toBeCloseTo(1, 1);
    expect(landing.body.velocity.y / (speed / Math.E ** 2)).toBeCloseTo(1, 1);
  });

  it('is rigid at 0', () => {
    expect(Math.min(...gapsOf(foot({}, { velocity: [0, -1, 0] }), 0.1))).toBeGreaterThan(-1e-4);
  });

  it('lifts a foot that skids, which a rigid contact does not', () => {
    const highest = (contactTime) => Math.max(...gapsOf(foot({ contactTime, fixedDt: 0.01 }, { velocity: [3, 0, 0] }), 0.5));
    expect(highest(0)).toBeLessThan(1e-3);
    expect(highest(0.02)).toBeGreaterThan(0.01);
    // No higher than all of its energy would take it.
    expect(highest(0.02)).toBeLessThan(3 ** 2 / (2 * 9.81));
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
