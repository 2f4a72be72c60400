import { Body, type SkeletonRagdoll, skeletonRagdoll, Vec3, type World } from 'tautline';
import { rod } from '../lib/rod.js';
import { crouching, running, type Stance } from './animation.ts';
import { blend, boneAt, BONES, numbersOf, poseOf } from './skeleton.ts';

export type Doing = 'running' | 'falling' | 'getting up';

export interface Figure {
  doll: SkeletonRagdoll;
  doing: Doing;
  /** Call it before each tick. The length of `direction` is the share of full speed, and `strength` is that with which it runs. */
  move(direction: Vec3, strength: number): void;
}

const COLORS = { head: 0xf0c9a0, forearm: 0xf0c9a0, shin: 0xf4f1ea, thigh: 0xf4f1ea, foot: 0x7a4a2b };
const [TUNIC, SKIRT] = [0x2f6fd6, 0xffb454];
/** Metres per second, that per second, and radians per second. */
const [SPEED, ACCELERATION, TURN_RATE] = [3.5, 7, 5];
/** Metres in two steps. */
const STRIDE = 2.4;
/** It falls from a blow of this many newton-seconds, or when it is this many metres from its animation. */
const [HARD_BLOW, ASTRAY] = [150, 0.45];
/** Seconds: the least that it lies, and then to crouch and to stand. */
const [LYING, CROUCHING, RISING] = [2, 1, 0.7];
const RISING_STRENGTH = 0.7;

const within = (value: number, most: number): number => Math.max(-most, Math.min(value, most));

export function addFigure(world: World): Figure {
  const doll = skeletonRagdoll(world, { name: 'figure', bones: BONES, mass: 60, color: TUNIC, friction: 0.4 });
  const hips = paint(doll);
  const stance: Stance = { place: new Vec3(), heading: 0 };
  let [speed, phase, since] = [0, 0, 0];
  let pose = running(stance, 0, 0);
  let fallen = pose;
  doll.setPose(numbersOf(pose));

  function begin(doing: Doing): void {
    [figure.doing, since, speed] = [doing, world.time, 0];
  }

  function run(direction: Vec3, seconds: number): void {
    const turn = Math.atan2(direction.x, direction.z) - stance.heading;
    if (direction.length() > 0) stance.heading += within(Math.atan2(Math.sin(turn), Math.cos(turn)), TURN_RATE * seconds);
    speed += within(SPEED * direction.length() - speed, ACCELERATION * seconds);
    stance.place = stance.place.add(new Vec3(Math.sin(stance.heading), 0, Math.cos(stance.heading)).scale(speed * seconds));
    phase += (2 * Math.PI * speed * seconds) / STRIDE;
    pose = running(stance, phase, speed / SPEED);
  }

  /** It gets up where it lies: toward its head from its front, and toward its feet from its back. */
  function startToRise(): void {
    fallen = poseOf(doll.readRenderPoses());
    const left = hips.quaternion.rotate([1, 0, 0]);
    Object.assign(stance, { place: new Vec3(hips.position.x, 0, hips.position.z), heading: Math.atan2(-left.z, left.x) });
    begin('getting up');
  }

  function move(direction: Vec3, strength: number): void {
    if (figure.doing !== 'falling' && hips.position.distanceTo(pose.hips) > ASTRAY) begin('falling');
    else if (figure.doing === 'falling' && world.time - since > LYING && hips.velocity.length() < 0.3 && hips.position.y < 1) startToRise();
    else if (figure.doing === 'getting up' && world.time - since > CROUCHING + RISING) begin('running');

    const time = world.time - since;
    if (figure.doing === 'running') run(direction, world.fixedDt);
    if (figure.doing === 'getting up') {
      const crouch = crouching(stance);
      pose = time < CROUCHING ? blend(fallen, crouch, time / CROUCHING) : blend(crouch, running(stance, 0, 0), (time - CROUCHING) / RISING);
    }
    doll.follow(numbersOf(pose), { running: strength, falling: 0, 'getting up': RISING_STRENGTH * Math.min(1, 0.3 + time / CROUCHING) }[figure.doing]);
  }

  world.on('impact', ({ a, b, speed: approach }) => {
    const [own, other] = doll.bodies.some((body) => body === a) ? [a, b] : [b, a];
    const isBlow = other instanceof Body && doll.bodies.some((body) => body === own) && !doll.bodies.includes(other);
    if (isBlow && other.mass * approach > HARD_BLOW) begin('falling');
  });

  const figure: Figure = { doll, doing: 'running', move };
  return figure;
}

/** Returns its hips. */
function paint(doll: SkeletonRagdoll): Body {
  const bodies = BONES.flatMap(({ name }) => doll.bodyOf(name) ?? []);
  const colors: Partial<Record<string, number>> = { ...COLORS, hips: SKIRT };
  BONES.forEach(({ name, radius }, bone) => {
    if (radius) bodies[bone].color = colors[name.split('.')[0]] ?? TUNIC;
  });
  const head = bodies[boneAt('head')];
  head.shapes = [rod([0, 0.1, 0], [0, 0.14, 0], 0.11), rod([0, 0.12, 0.1], [0, 0.1, 0.115], 0.022)];
  return Object.assign(bodies[0], { name: 'hips' });
}
