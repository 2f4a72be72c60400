import { Quat, skeletonRagdoll, Vec3, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/math/random';
import { hasKnight, readKnight } from '../support/knight.js';
import { runs, seeds, withSeeds } from '../support/long.js';
import { fallsAsleep, G, run, worst } from '../support/scenes.js';
import { bonesOf, dog, human, nameless, placeIn, posesOf, scaled, scrambled, snake, spider, turnIn } from '../support/skeletons.js';

const KINDS = { human, nameless: () => nameless(human()), dog, spider, snake, 'one bone': () => snake(1), 'two bones': () => snake(2) };
const EACH_KIND = withSeeds(Object.keys(KINDS), seeds(1, 8));
const WEIGHTLESS = { gravity: [0, 0, 0] };

function make(bones, worldOptions = { ground: true }, options = {}) {
  const world = new World(worldOptions);
  const doll = skeletonRagdoll(world, { bones, ...options });
  return { world, doll, limbs: doll.bodies.filter(({ enabled }) => enabled), read: () => doll.readRenderPoses(new Float64Array(7 * bones.length)) };
}

const most = (poses, measure) => Math.max(...Array.from({ length: poses.length / 7 }, (_, bone) => measure(bone)));
const distance = (a, b) => most(a, (bone) => placeIn(a, bone).distanceTo(placeIn(b, bone)));
const angle = (a, b) => most(a, (bone) => 2 * Math.acos(Math.min(1, Math.abs(turnIn(a, bone).inverse().multiply(turnIn(b, bone)).w))));
const speedOf = (bodies) => Math.max(...bodies.map(({ velocity }) => velocity.length()));
const momentumOf = (bodies) => bodies.reduce((sum, { mass, velocity }) => sum.add(velocity.scale(mass)), new Vec3());
const directionFrom = (random) => new Vec3(random() - 0.5, random() - 0.5, random() - 0.5).normalize();

/** Every bone swings about an axis of its own, by up to `reach` radians, while the whole travels. */
function danceOf(bones, random, reach, velocity = [0, 0, 0]) {
  const swings = bones.map(() => [directionFrom(random), 6 * random()]);
  return (time) => posesOf(bones, (i) => Quat.fromAxisAngle(swings[i][0], reach * Math.sin(3 * time + swings[i][1])), Vec3.from(velocity).scale(time));
}

describe('skeletonRagdoll', () => {
  it.each(EACH_KIND)('makes a %s in any order, at any scale, that falls and sleeps in one piece (seed %i)', (kind, seed) => {
    const random = seededRandom(seed);
    const scale = kind === 'one bone' ? 1 : 10 ** (2 * random() - 1);
    const bones = scaled(scrambled(KINDS[kind](), random), scale);
    const { world, doll, limbs, read } = make(bones, { ground: true }, { mass: 40 });
    expect(limbs.reduce((sum, { mass }) => sum + mass, 0)).toBeCloseTo(40, 4);
    expect(distance(read(), posesOf(bones))).toBeLessThan(1e-6 * scale);
    expect(angle(read(), posesOf(bones))).toBeLessThan(1e-3);
    limbs[0].velocity = [0, 0, Math.sqrt(scale)];
    expect(fallsAsleep(world, limbs, 20 * Math.max(1, Math.sqrt(scale)))).toBe(true);
    expect(Math.max(...limbs.map(({ position }) => position.y))).toBeLessThan(0.7 * scale);
    for (const { a, anchor, frameA } of doll.joints.filter(({ type }) => type === 'ball'))
      expect(a.localToWorld(frameA.position).distanceTo(anchor)).toBeLessThan(0.005 * scale);
  });

  it("gives a human's limbs about the shares of its mass that Plagenhoef et al. (1983) measured", () => {
    const { doll } = make(human(), {}, { mass: 100 });
    for (const [bone, percent] of Object.entries({ Head: 8.2, LeftArm: 3.1, LeftForeArm: 1.7, LeftUpLeg: 11.1, LeftLeg: 5.1, LeftFoot: 1.4 })) {
      expect(doll.bodyOf(bone).mass / percent, bone).toBeGreaterThan(1 / 1.5);
      expect(doll.bodyOf(bone).mass / percent, bone).toBeLessThan(1.5);
    }
  });

  it.each([
    ['named', (bones) => bones],
    ['nameless', nameless],
  ])('gives no body to the fingers, helpers or root of a %s human, wherever that root is', (_, rename) => {
    const named = human();
    const at = (name) => named.findIndex((bone) => bone.name === name);
    for (const root of [
      [0, 0, 0],
      [0.3, 0, -0.5],
      [40, 0, 0],
    ]) {
      const { doll, limbs } = make(rename(named.with(0, { ...named[0], position: root })));
      for (const bone of ['Root', 'LeftFootIK', 'RightKneePole']) expect(doll.bodyOf(at(bone)), bone).toBe(doll.bodyOf(at('Hips')));
      expect(doll.bodyOf(at('LeftHandIndex2'))).toBe(doll.bodyOf(at('LeftHand')));
      expect(limbs).toHaveLength(16);
      expect(Math.min(...limbs.map((limb) => limb.distanceTo([0, 0, 0])))).toBeGreaterThan(0.04);
    }
  });

  it.each(seeds(2, 10))('bends knees back and elbows forward, whichever way it faces (seed %i)', (seed) => {
    const facing = Quat.fromAxisAngle(directionFrom(seededRandom(seed)), seed);
    const { world, doll } = make(
      human().map((bone) => ({ ...bone, position: facing.rotate(bone.position) })),
      WEIGHTLESS,
    );
    const joints = ['LeftLeg', 'RightLeg', 'LeftForeArm', 'RightForeArm'].map((bone) => doll.jointOf(bone));
    for (const joint of joints) joint.motor = { target: 1, maxEffort: 50 };
    run(world, 1);
    const ahead = (upper, end) =>
      doll
        .bodyOf(upper)
        .worldToLocal(doll.bodyOf(end).position)
        .dot(facing.rotate([0, 0, 1]));
    for (const side of ['Left', 'Right']) {
      expect(ahead(`${side}UpLeg`, `${side}Foot`)).toBeCloseTo(-0.43 * Math.sin(1), 2);
      expect(ahead(`${side}Arm`, `${side}Hand`)).toBeCloseTo(0.26 * Math.sin(1), 2);
    }
  });

  it('joins roots that start beside each other, and leaves figures that stand apart free', () => {
    const legless = human().map((bone) => (bone.name.endsWith('UpLeg') ? { ...bone, parent: -1 } : bone));
    legless[0] = { ...legless[0], radius: 0 };
    const { doll } = make(legless);
    expect(doll.jointOf('LeftUpLeg')).toBeDefined();
    const one = human();
    const pair = [
      ...one,
      ...one.map(({ name, parent, position }) => ({ name, parent: parent < 0 ? -1 : parent + one.length, position: Vec3.from(position).add([5, 0, 0]) })),
    ];
    const both = make(pair);
    expect(both.limbs).toHaveLength(32);
    expect(both.doll.jointOf(one.length + 1)).toBeUndefined();
    expect(both.doll.bodyOf(one.length)).toBe(both.doll.bodyOf(one.length + 1));
    expect(both.doll.bodyOf('Hips')).toBe(both.doll.bodyOf(1));
  });

  it('takes the radius and the joint that a bone is given', () => {
    const bones = bonesOf([
      ['base', '', 0, 2, 0],
      ['arm', 'base', 1, 2, 0],
      ['stiff', 'arm', 2, 2, 0],
      ['ball', 'stiff', 3, 2, 0],
      ['tag', 'ball', 9, 2, 0],
    ]);
    Object.assign(bones[1], { radius: 0.07, joint: { type: 'hinge', axis: [0, 0, 1], limits: [-0.4, 0.1] } });
    bones[2].joint = { type: 'fixed' };
    Object.assign(bones[3], { radius: 0.3, joint: { swingLimit: 0.2 } });
    bones[4].radius = 0;
    const { world, doll, read } = make(bones, {});
    expect([doll.bodyOf('arm').shape.radius, doll.bodyOf('ball').shape, doll.jointOf('ball').swingLimit]).toEqual([0.07, { type: 'sphere', radius: 0.3 }, 0.2]);
    expect(doll.bodyOf('tag')).toBe(doll.bodyOf('ball'));
    doll.bodyOf('base').type = 'static';
    run(world, 3);
    expect(placeIn(read(), 3).distanceTo([1 + 2 * Math.cos(0.4), 2 - 2 * Math.sin(0.4), 0])).toBeLessThan(0.005);
  });

  it('makes few bodies of a chain or a star of very many bones', () => {
    const random = seededRandom(1);
    const star = Array.from({ length: 5000 }, (_, i) => ({
      parent: i > 0 ? Math.floor((i - 1) / 2) * (i % 2 ? 0 : 1) : -1,
      position: directionFrom(random).scale(i > 0 ? 1 : 0),
    }));
    expect(make(snake(16_384)).limbs.length).toBeLessThan(20);
    expect(make(star).limbs.length).toBeLessThanOrEqual(256);
  });
});

describe('setPose', () => {
  it.each(EACH_KIND)('puts every bone of a %s in any pose at once, with no speed, at each strength (seed %i)', (kind, seed) => {
    const random = seededRandom(seed);
    const bones = scrambled(KINDS[kind](), random);
    const { world, doll, limbs, read } = make(bones, WEIGHTLESS);
    for (const strength of [0, 0.5, 1]) {
      doll.follow(danceOf(bones, random, 0.2)(0), strength);
      world.step(0.02);
      const poses = danceOf(bones, random, strength === 0.5 ? 1 : 3, [100, 5, 0])(1);
      doll.setPose(poses);
      expect(distance(read(), poses)).toBeLessThan(1e-5);
      expect(angle(read(), poses)).toBeLessThan(2e-3);
      expect(worst(world, 0.25, () => speedOf(limbs))).toBeLessThan(0.02);
      expect(distance(read(), poses)).toBeLessThan(0.005);
      doll.setPose(posesOf(bones));
    }
  });
});

describe('follow', () => {
  it.each([24, 60, 144])('at 1 is carried through frames at %i a second, and pushes a crate at its own speed', (rate) => {
    const bones = human();
    const { world, doll, read } = make(bones);
    const crate = world.addBody({ shape: { type: 'box', size: [1, 1.2, 1] }, position: [0, 0.6, 1], mass: 200, friction: 0.1 });
    const walk = (time) => posesOf(bones, undefined, [0, 0, 2 * time]);
    for (let frame = 1; frame <= 2 * rate; frame++) {
      doll.follow(walk(frame / rate), 1);
      world.step(1 / rate);
      // What is drawn is one tick behind.
      if (frame > 4) expect(distance(read(), walk(frame / rate - world.fixedDt))).toBeLessThan(1e-4);
    }
    expect(crate.velocity.z).toBeCloseTo(2, 0);
    expect(crate.position.z).toBeGreaterThan(4.5);
  });

  it.each(withSeeds([30, 144], seeds(1, 6)))('between 0 and 1 keeps up with a runner at %i frames a second, at any scale (seed %i)', (rate, seed) => {
    const random = seededRandom(seed);
    const scale = [1, 100, 0.1][seed % 3];
    const bones = scaled(human(), scale);
    const dance = danceOf(bones, random, 0.15, [6 * scale, 0, 0]);
    const { world, doll, limbs } = make(bones, {});
    doll.follow(dance(0), 1);
    doll.setPose(dance(0));
    const hand = bones.findIndex(({ name }) => name === 'LeftHand');
    for (let frame = 1; frame <= 2 * rate; frame++) {
      doll.follow(dance(frame / rate), frame < rate / 4 ? 1 : 0.7);
      world.step(1 / rate);
      expect(doll.bodyOf(hand).position.distanceTo(placeIn(dance(world.time), hand))).toBeLessThan(0.12 * scale);
    }
    expect(limbs.every(({ type }) => type === 'dynamic')).toBe(true);
  });

  it.each(EACH_KIND)('lets a %s take a hit and recover, with bounded motors (seed %i)', (kind, seed) => {
    const random = seededRandom(seed);
    const bones = scrambled(KINDS[kind](), random);
    const { world, doll, limbs } = make(bones, {});
    const poses = posesOf(bones);
    world.on('beforeTick', () => doll.follow(poses, 0.5));
    run(world, 0.5);
    const settled = limbs.map(({ position }) => position);
    const strayed = () => Math.max(...limbs.map(({ position }, i) => position.distanceTo(settled[i])));
    const struck = limbs[Math.floor(random() * limbs.length)];
    struck.applyImpulse(directionFrom(random).scale(Math.max(10 * struck.mass, 150)));
    expect(worst(world, 0.5, strayed)).toBeGreaterThan(0.03);
    run(world, 2.5);
    expect(strayed()).toBeLessThan(0.01);
    for (const { motor } of doll.joints.filter(({ type }) => type === 'ball')) expect(motor.maxEffort).toBeLessThan(Infinity);
  });

  it.each([1, -1])('follows a limb that twists through whole turns (%i)', (way) => {
    const bones = human();
    const { world, doll, read } = make(bones, WEIGHTLESS);
    const wrung = (time) => posesOf(bones, (i) => Quat.fromAxisAngle([1, 0, 0], bones[i].name === 'LeftArm' ? 4 * way * time : 0));
    world.on('beforeTick', (dt) => doll.follow(wrung(world.time + dt), 0.8));
    expect(worst(world, 3, () => angle(read(), wrung(world.time)))).toBeLessThan(0.2);
  });

  it('is stopped by a wall while it strives, and falls when it is weak', () => {
    const bones = human();
    const hipsAfter = (strength, shift) => {
      const { world, doll } = make(bones, { ground: true }, { velocity: [0, 0, -1] });
      world.addBody({ type: 'static', shape: { type: 'box', size: [9, 9, 1] }, position: [0, 0, 1.5] });
      world.on('beforeTick', () => doll.follow(posesOf(bones, undefined, [0, 0, shift * world.time]), strength));
      run(world, 3);
      return doll.bodyOf('Hips').position;
    };
    expect(hipsAfter(0.8, 1).z).toBeLessThan(1);
    expect(hipsAfter(0.5, 0).y).toBeCloseTo(1, 1);
    expect(hipsAfter(0.01, 0).y).toBeLessThan(0.5);
  });

  it.each(seeds(3, 40))('gets up from any fall, upside down too (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const bones = human();
    const { world, doll, limbs, read } = make(bones);
    const tumble = Quat.fromAxisAngle(seed % 3 === 0 ? [random(), 0, random()] : directionFrom(random), seed % 3 === 0 ? Math.PI : 6 * random());
    doll.setPose(posesOf(bones, (i) => (i === 1 ? tumble : Quat.fromAxisAngle(directionFrom(random), 0.3)), [random(), 0.5, random()]));
    if (seed % 3 > 0) run(world, 2);
    // Clear of the floor, on which friction could wedge a toe.
    const upright = posesOf(bones, undefined, [0, 0.25, 0]);
    world.on('beforeTick', () => doll.follow(upright, 0.6));
    expect(worst(world, 3, () => Math.max(...limbs.map(({ position }) => position.length())))).toBeLessThan(4);
    expect(distance(read(), upright)).toBeLessThan(0.08);
  });

  it.each(EACH_KIND)('at 0 lets a %s go from any pose with no pop, and with its momentum (seed %i)', (kind, seed) => {
    const random = seededRandom(seed);
    const bones = scrambled(KINDS[kind](), random);
    const { world, doll, limbs, read } = make(bones, {});
    const knot = danceOf(bones, random, 3)(0);
    const flight = (time, fall = 0) => knot.map((value, i) => value + ([3 * time, -fall, 0][i % 7] ?? 0));
    doll.setPose(knot);
    for (let tick = 1; tick <= 20; tick++) {
      doll.follow(flight(tick / 60), tick <= 5 ? 1 : 0);
      world.tick();
    }
    // Nothing but gravity has acted, so it is still in that pose. Substeps of h add g·t·h/2 to the fall.
    expect(distance(read(), flight(20 / 60, (G * 0.25 ** 2) / 2))).toBeLessThan(0.008);
    expect(
      momentumOf(limbs)
        .scale(1 / 70)
        .distanceTo([3, -G * 0.25, 0]),
    ).toBeLessThan(1e-3);
  });

  it('at 0 keeps the speed of each centre of mass in a spin', () => {
    const bones = human();
    const { world, doll, limbs } = make(bones, WEIGHTLESS);
    const spun = (time) => posesOf(bones, (i) => (i === 0 ? Quat.fromAxisAngle([0, 1, 0], 2 * time) : new Quat()));
    for (let tick = 1; tick <= 5; tick++) {
      doll.follow(spun(tick / 60), 1);
      world.tick();
    }
    doll.follow(spun(1), 0);
    for (const limb of limbs) expect(limb.velocity.distanceTo(new Vec3(0, 2, 0).cross(limb.localToWorld(limb.centerOfMass)))).toBeLessThan(0.03);
  });

  it('gives back limits and contacts once its limbs have left a pose that broke them', () => {
    const bones = human();
    const { world, doll } = make(bones, WEIGHTLESS);
    const turns = { LeftLeg: Quat.fromAxisAngle([1, 0, 0], -1), LeftUpLeg: Quat.fromAxisAngle([0, 0, 1], -0.45) };
    const [knee, rest] = [doll.jointOf('LeftLeg'), posesOf(bones)];
    const passing = () => JSON.parse(saveScene(world, { format: 'json' })).passThrough?.length ?? 0;
    const atRest = passing();
    doll.setPose(posesOf(bones, (i) => turns[bones[i].name] ?? new Quat()));
    expect(knee.limits[0]).toBeLessThanOrEqual(-0.999);
    expect(passing()).toBeGreaterThan(atRest);
    world.on('beforeTick', () => doll.follow(rest, 0.5));
    run(world, 2);
    doll.follow(rest, 0);
    expect(knee.limits[0]).toBeGreaterThanOrEqual(-0.1);
    expect(passing()).toBe(atRest);
  });

  it('lets it sleep, limp or striving, while it is called in every frame', () => {
    for (const strength of [0, 0.5]) {
      const { world, doll, limbs } = make(human());
      const poses = posesOf(human());
      world.on('beforeTick', () => doll.follow(poses, strength));
      expect(fallsAsleep(world, limbs, 15)).toBe(true);
    }
  });

  it('goes on without a limb that was removed or has come off', () => {
    const bones = human().map((bone) => (bone.name === 'Head' ? { ...bone, joint: { breakForce: 5000 } } : bone));
    const { world, doll, read } = make(bones);
    const poses = posesOf(bones);
    world.remove(doll.bodyOf('LeftHand'));
    doll.bodyOf('Head').applyImpulse([0, 0, 500]);
    for (const strength of [0, 0.5, 1]) {
      doll.follow(poses, strength);
      run(world, 0.2);
    }
    expect([doll.bodyOf('LeftHand'), doll.jointOf('Head')]).toEqual([undefined, undefined]);
    expect(distance(read(), poses)).toBeLessThan(1e-4);
    expect(distance(deserialize(serialize(world)).assemblies[0].readRenderPoses(), poses)).toBeLessThan(1e-4);
    world.remove(doll);
    expect([world.bodies, world.joints]).toEqual([[], []]);
    expect(() => doll.follow(poses, 1)).toThrow('was removed');
    expect(() => doll.readRenderPoses()).toThrow('was removed');
  });
});

describe('the state of a skeleton ragdoll', () => {
  const STRENGTHS = [1, 0.5, 0, 0.2, 0.9, 1, 0];
  const bones = human();
  const dance = danceOf(bones, seededRandom(1), 0.7, [1, 0, 0]);

  /** Ten frames at each strength. Returns what each frame gave. */
  function play(world, from, to) {
    const doll = world.find('doll');
    return Array.from({ length: to - from }, (_, i) => {
      doll.follow(dance((from + i) / 50), STRENGTHS[Math.floor((from + i) / 10)]);
      world.tick();
      return [world.hash(), doll.readRenderPoses().join()];
    });
  }

  it.each([0, 5, 10, 15, 25, 35, 60])('comes back exactly from a snapshot and from bytes of frame %i', (frame) => {
    const { world } = make(bones, { ground: true }, { name: 'doll' });
    play(world, 0, frame);
    const [snapshot, bytes] = [world.snapshot(), serialize(world)];
    const expected = play(world, frame, 70);
    world.restore(snapshot);
    expect(play(world, frame, 70)).toEqual(expected);
    expect(play(deserialize(bytes), frame, 70)).toEqual(expected);
  });

  it.each([5, 15, 25])('is in a scene file of frame %i', (frame) => {
    // In the air, since a scene file leaves out the history of contacts.
    const { world, doll, read } = make(bones, {}, { name: 'doll' });
    play(world, 0, frame);
    const loaded = loadScene(saveScene(world));
    const twin = loaded.find('doll');
    expect([twin.strength, twin.boneCount, twin.bodyOf('Head').index]).toEqual([doll.strength, bones.length, doll.bodyOf('Head').index]);
    twin.bodies.forEach(({ position }, i) => expect(position.distanceTo(doll.bodies[i].position)).toBeLessThan(1e-9));
    for (const each of [world, loaded]) play(each, frame, frame + 5);
    expect(distance(twin.readRenderPoses(), read())).toBeLessThan(0.02);
  });

  it('is built by a scene file, and is refused from one that has spoilt it', () => {
    const world = loadScene(JSON.stringify({ build: [{ builder: 'skeletonRagdoll', name: 'doll', bones }] }));
    expect(world.find('doll').boneCount).toBe(bones.length);
    const scene = JSON.parse(saveScene(world, { format: 'json' }));
    scene.assemblies[0].state[7] = 99;
    expect(() => loadScene(JSON.stringify(scene))).toThrow('state must be as this builder left it');
  });
});

describe('bad input', () => {
  const changed = (index, change) => snake(4).map((bone, i) => (i === index ? { ...bone, ...change } : bone));

  it.each([
    [changed(1, { parent: 3, name: 'spine' }), 'bones[1].parent is 3, which makes a cycle: "spine" is its own ancestor.'],
    [changed(2, { parent: 2 }), 'bones[2].parent is 2, which makes a cycle'],
    [changed(2, { parent: 4 }), 'bones[2].parent must be a whole number from -1 to 3, got 4.'],
    [changed(3, { position: [0, NaN, 0] }), 'bones[3].position.y must be a number, got NaN.'],
    [changed(3, { position: undefined }), 'bones[3].position is required'],
    [changed(0, { radius: -1 }), 'bones[0].radius must be above 0'],
    [changed(1, { joint: { type: 'hinge', swingLimit: 1 } }), 'bones[1].joint is a hinge joint, and cannot have swingLimit.'],
    [changed(1, { joint: { limits: [1, 0] } }), 'bones[1].joint.limits must be [low, high]'],
    [[], 'bones must hold at least one bone'],
    [undefined, 'bones is required'],
    [{ length: 1e9 }, 'bones must be a list of at most 16384'],
    [snake(300).map((bone) => ({ ...bone, radius: 0.1 })), 'bones must make at most 256 bodies, got 300.'],
  ])('in a skeleton says where, and adds nothing (%#)', (bones, message) => {
    const world = new World();
    const before = world.hash();
    expect(() => skeletonRagdoll(world, { bones })).toThrow(`skeletonRagdoll: ${message}`);
    expect(world.hash()).toBe(before);
  });

  const poses = posesOf(snake(4), undefined, [1, 1, 1]);

  it.each([
    [poses.with(22, NaN), 'poses[22], the position.y of bone 3, must be a number, got NaN.'],
    [poses.with(19, Infinity), 'poses[19], the quaternion.z of bone 2, must be finite'],
    [poses.with(27, 0), 'poses[24] to poses[27], the quaternion of bone 3, must be a rotation'],
    [poses.slice(1), 'poses must be 28 numbers, which is 7 for each bone, got a list of 27.'],
    [null, 'poses must be an array of numbers, got null.'],
  ])('in poses says where, and changes nothing (%#)', (bad, message) => {
    const { world, doll } = make(snake(4));
    const before = world.hash();
    expect(() => doll.setPose(bad)).toThrow(`setPose: ${message}`);
    expect(() => doll.follow(bad, 1)).toThrow(`follow: ${message}`);
    expect(() => doll.follow(poses, 1.5)).toThrow('follow: strength must be at most 1, got 1.5.');
    expect(() => doll.readRenderPoses(new Float32Array(27))).toThrow('out must hold at least 28 numbers');
    expect(world.hash()).toBe(before);
  });
});

describe.skipIf(!hasKnight)('the knight', () => {
  const { bones, animations } = hasKnight ? readKnight() : { animations: [] };
  /** Every animation in the long run, and otherwise one in eight. */
  const chosen = animations.filter((_, i) => i % runs(8, 1) === 0);

  it('has a body for each limb, and none for its twenty controls', () => {
    const { doll, limbs } = make(bones);
    expect(limbs).toHaveLength(16);
    for (const { name } of bones.filter((bone) => /IK|control|root/.test(bone.name))) expect(doll.bodyOf(name)).toBe(doll.bodyOf('hips'));
  });

  it.each(chosen)('is carried through $name, strives for it, and goes limp from it', ({ poses, duration }) => {
    const [carried, striving] = [make(bones), make(bones)];
    const errors = [];
    for (const { doll } of [carried, striving]) doll.setPose(poses(0));
    for (let time = 0; time <= duration; time += 1 / 30) {
      const now = poses(time);
      carried.doll.follow(now, 1);
      striving.doll.follow(now, 0.9);
      carried.world.tick();
      striving.world.step(1 / 30);
      expect(distance(carried.read(), now)).toBeLessThan(1e-4);
      errors.push(
        Math.max(
          ...['head', 'hand.l', 'hand.r', 'foot.l', 'foot.r'].map((bone) => striving.doll.bodyOf(bone).position.distanceTo(carried.doll.bodyOf(bone).position)),
        ),
      );
    }
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.1);

    const { world, doll, limbs, read } = make(bones, WEIGHTLESS);
    doll.setPose(poses(duration / 2));
    run(world, 0.2);
    expect(distance(read(), poses(duration / 2))).toBeLessThan(1e-3);
    Object.assign(world, { ground: true, gravity: [0, -G, 0] });
    expect(fallsAsleep(world, limbs, 20)).toBe(true);
  });
});
