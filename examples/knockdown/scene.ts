import { type Body, Vec3, World } from 'tautline';
import { dress } from './clothes.ts';
import { addFigure, type Figure } from './figure.ts';

export type BallName = keyof typeof BALLS;

export interface Pilot {
  /** It runs in a circle, and balls are thrown at it. */
  tour: boolean;
  /** From −1 to 1, as the camera looks. */
  ahead: number;
  aside: number;
  /** The camera's right, in the world. */
  right: Vec3;
  /** With which it follows its animation as it runs. */
  strength: number;
  /** To be thrown in the next tick. */
  ball?: BallName;
}

export interface Scene {
  world: World;
  figure: Figure;
  /** Call it before drawing. */
  alignClothes(): void;
}

const BALLS = {
  light: { shape: { type: 'sphere', radius: 0.13 }, mass: 6, color: 0x6fd6a8, position: [-1.5, 0.13, -1] },
  heavy: { shape: { type: 'sphere', radius: 0.24 }, mass: 35, color: 0x9aa3b8, position: [-2, 0.24, 0] },
} as const;
/** A ball flies this many metres, in this many seconds. */
const [RANGE, FLIGHT] = [4, 0.4];
/** The radius of the tour in metres, and the ticks of each round of it at which balls are thrown. */
const TRACK = 4;
const ROUND = 720;
const THROWS: Partial<Record<number, BallName>> = { 150: 'light', 300: 'heavy' };

/** `pilot` is read before every tick. */
export function createScene(pilot: Pilot): Scene {
  const world = new World({ ground: true });
  const figure = addFigure(world);
  const alignClothes = dress(world, figure.doll);
  const [hips, chest] = ['hips', 'chest'].flatMap((bone) => figure.doll.bodyOf(bone) ?? []);
  const [light, heavy] = Object.values(BALLS).map((ball) => world.addBody({ ...ball, rollingResistance: 0.15 }));

  world.on('beforeTick', () => {
    const ball = pilot.ball ?? (pilot.tour ? THROWS[world.tickCount % ROUND] : undefined);
    pilot.ball = undefined;
    if (ball) throwAt(chest, { light, heavy }[ball], world.gravity);
    figure.move(pilot.tour ? tourFrom(hips.position) : steer(pilot), pilot.strength);
  });
  return { world, figure, alignClothes };
}

function steer({ ahead, aside, right }: Pilot): Vec3 {
  return new Vec3(right.x * aside + right.z * ahead, 0, right.z * aside - right.x * ahead).normalize();
}

/** Along a circle through the origin, and back toward it. */
function tourFrom({ x, z }: Vec3): Vec3 {
  const outward = new Vec3(x - TRACK, 0, z);
  const unit = outward.normalize();
  return new Vec3(unit.z, 0, -unit.x).add(unit.scale((TRACK - outward.length()) / 2)).normalize();
}

/** From ahead and to one side, to where the target will be. */
function throwAt(target: Body, ball: Body, gravity: Vec3): void {
  const aim = target.position.add(new Vec3(target.velocity.x, 0, target.velocity.z).scale(FLIGHT));
  const { x, z } = target.quaternion.rotate([0.6, 0, 0.8]);
  const position = new Vec3(aim.x, 1.4, aim.z).add(new Vec3(x, 0, z).normalize().scale(RANGE));
  Object.assign(ball, {
    position,
    velocity: aim
      .sub(position)
      .scale(1 / FLIGHT)
      .sub(gravity.scale(FLIGHT / 2)),
    angularVelocity: [0, 0, 0],
  });
}
