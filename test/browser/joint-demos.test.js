import { describe, expect, it } from 'vitest';
import { control, enter, named, nextFrame, onScreen, PATIENCE, positionOf, press, runTicks, useGallery, VIEWPORT, visit } from './gallery.js';

useGallery();

describe('the ragdolls', { timeout: PATIENCE }, () => {
  const pelvises = (page) => page.evaluate(() => globalThis.player.world.assemblies.map((doll) => doll.part('pelvis').position));

  it('tumble down the stairs in one piece, and more can be thrown', async () => {
    const page = await visit('ragdolls/?paused');
    const start = await pelvises(page);
    await runTicks(page, 120);
    await press(page, 'throw another');
    const widestGap = await page.evaluate(() => {
      const { world } = globalThis.player;
      const gaps = Array.from({ length: 300 }, () => {
        world.tick();
        return world.joints.map(({ a, frameA, anchor }) => a.localToWorld(frameA.position).distanceTo(anchor));
      });
      return Math.max(...gaps.flat());
    });
    // Under half the radius of a forearm, so that no gap shows.
    expect(widestGap).toBeLessThan(0.02);
    const end = await pelvises(page);
    expect(end).toHaveLength(start.length + 1);
    for (const { y } of end) expect(y).toBeLessThan(start[0].y / 2);
  });

  it('can be lifted by the chest, and the rest comes along', async () => {
    const page = await visit('ragdolls/?paused');
    await runTicks(page, 300);
    const chest = await page.evaluateHandle(() => globalThis.player.world.assemblies[0].part('chest'));
    const { x, y } = await onScreen(page, await positionOf(chest));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 150);
    await runTicks(page, 120);
    expect((await pelvises(page))[0].y).toBeGreaterThan(1.5);
  });
});

describe('the quadruped', { timeout: PATIENCE }, () => {
  async function walk(speed, turnRate, seconds) {
    const page = await visit('quadruped/?paused');
    await enter(page, 'speed, m/s', speed);
    await enter(page, 'turn left, rad/s', turnRate);
    await runTicks(page, 60 * seconds);
    return { page, torso: await named(page, 'torso') };
  }

  it('walks near the speed that is set, and stays in view', async () => {
    const { page, torso } = await walk(0.7, 0, 10);
    const position = await positionOf(torso);
    // The gait senses nothing, so it only comes near.
    expect(Math.abs(Math.hypot(position.x, position.z) / 7 - 1)).toBeLessThan(0.2);
    await nextFrame(page);
    const { x, y } = await onScreen(page, position);
    expect(Math.hypot(x - VIEWPORT.width / 2, y - VIEWPORT.height / 2)).toBeLessThan(VIEWPORT.height / 4);
  });

  it('turns left at the rate that is set', async () => {
    const { torso } = await walk(0, 1, 2);
    const { x, z } = await torso.evaluate(({ quaternion }) => quaternion.rotate([1, 0, 0]));
    expect(Math.abs(Math.atan2(-z, x) / 2 - 1)).toBeLessThan(0.2);
  });
});

describe('the robot arm', { timeout: PATIENCE }, () => {
  // Inside the ring of stacks, so that the hand does not come down on one.
  const TARGET = { x: -0.35, y: 0.16, z: 0.45 };

  async function pointAtTarget(maxEffort) {
    const page = await visit('robot-arm/?paused');
    await enter(page, 'maxEffort, N·m', maxEffort);
    await nextFrame(page);
    const { x, y } = await onScreen(page, TARGET);
    await page.mouse.move(x, y);
    await runTicks(page, 240);
    const arm = await named(page, 'arm');
    return { page, arm, miss: await arm.evaluate(({ tip }, target) => tip.distanceTo(target), TARGET) };
  }

  it('brings its tip to the pointer', async () => {
    // A pixel is under a centimetre there.
    expect((await pointAtTarget(100)).miss).toBeLessThan(0.02);
  });

  it('gives way when its motors are weak', async () => {
    const { arm, miss } = await pointAtTarget(10);
    expect(miss).toBeGreaterThan(0.1);
    expect(await arm.evaluate(({ joints }) => Math.max(...joints.map(({ motor }) => Math.abs(motor.effort))))).toBeCloseTo(10, 2);
  });

  it('knocks stacks over as it sweeps', async () => {
    const page = await visit('robot-arm/?paused');
    const onGround = () => page.evaluate(() => globalThis.player.world.bodies.filter(({ position }) => position.y < 0.06).length);
    const before = await onGround();
    await runTicks(page, 300);
    expect(await onGround()).toBeGreaterThan(before + 5);
  });
});

describe('the bridge', { timeout: PATIENCE }, () => {
  const hingeCount = (page) => page.evaluate(() => globalThis.player.world.find('bridge').joints.length);

  it('carries the truck across, and shows the tension of a sagging line', async () => {
    const page = await visit('bridge/?paused');
    const [hinges, truck] = [await hingeCount(page), await named(page, 'truck')];
    await runTicks(page, 250);
    expect(Math.abs((await positionOf(truck)).x)).toBeLessThan(0.5);
    const sag = await (await named(page, 'bridge')).evaluate(({ joints }) => joints[0].anchor.y - Math.min(...joints.map(({ anchor }) => anchor.y)));
    // Moments about the middle of the 10 m span: 2,100 kg on axles 4.2 m from the banks, and 400 kg of planks.
    const kilonewtons = (9.81 * ((2100 * 4.2) / 2 + (400 * 10) / 8)) / sag / 1000;
    await nextFrame(page);
    // Each plank jolts the wheels.
    expect(Math.abs(parseFloat(await control(page, 'hinge force').inputValue()) / kilonewtons - 1)).toBeLessThan(0.15);

    await runTicks(page, 240);
    expect((await positionOf(truck)).x).toBeGreaterThan(5.5);
    expect(await hingeCount(page)).toBe(hinges);
  });

  it.each([
    [120, true],
    [400, false],
  ])('under 4 t, with hinges of %d kN, breaks: %s', async (kilonewtons, breaks) => {
    const page = await visit('bridge/?paused');
    const hinges = await hingeCount(page);
    await enter(page, 'load, t', 4);
    await enter(page, 'breakForce, kN', kilonewtons);
    await runTicks(page, 360);
    expect((await hingeCount(page)) < hinges).toBe(breaks);
    expect((await positionOf(await named(page, 'truck'))).y < 2).toBe(breaks);
  });
});
