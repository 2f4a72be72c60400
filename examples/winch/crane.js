import { Vec3 } from 'tautline';
import { rod } from '../lib/rod.js';

/** Where the cable leaves the winch, and the centre of the pulley. */
export const [WINCH, PULLEY] = [new Vec3(-3.1, 1.35, 0), new Vec3(2, 6.3, 0)];
/** Metres. */
export const PULLEY_RADIUS = 0.35;
const RIM_SIDES = 12;

export function addCrane(world) {
  // The cable's first particle is pinned just clear of the drum.
  const drum = WINCH.add([0.23, -0.25, 0]);
  const base = { shape: { type: 'box', size: [3.4, 0.6, 2] }, position: [-2.2, 0.3, 0] };
  world.addBody({ type: 'static', shapes: [base], color: 0x6b7794 });
  world.addBody({ type: 'static', shapes: spool(0.3, 0.7), position: drum, color: 0xf2553d });
  addJib(world);
  addPulley(world);
}

/** Two booms with a zigzag of braces between them, and a stay for each. */
function addJib(world) {
  const along = (share, side) => new Vec3(-0.9, 0.6, 0.85 * side).lerp(PULLEY.add([0, 0, 0.55 * side]), share);
  const booms = [-1, 1].flatMap((side) => [rod(along(0, side), along(1, side), 0.1), rod([-3.7, 0.6, 0.9 * side], along(0.8, side), 0.035)]);
  const braces = Array.from({ length: 7 }, (_, i) => rod(along(i / 8, (-1) ** i), along((i + 1) / 8, -((-1) ** i)), 0.045));
  world.addBody({ type: 'static', shapes: [...booms, ...braces], color: 0xffb454, group: 1 });
}

function addPulley(world) {
  const pulley = world.addBody({ name: 'pulley', shapes: spool(PULLEY_RADIUS, 0.28), position: PULLEY, mass: 80, color: 0xf2553d, group: 1 });
  world.addJoint(null, pulley, { type: 'hinge', axis: [0, 0, 1], friction: 5 });
}

/** A roller along z, with two spoked rims to keep the cable on it. */
function spool(radius, width) {
  const rim = (i, z) => new Vec3(Math.cos((2 * Math.PI * i) / RIM_SIDES), Math.sin((2 * Math.PI * i) / RIM_SIDES), 0).scale(radius + 0.2).add([0, 0, z]);
  const rims = [-width / 2, width / 2].flatMap((z) => [
    ...Array.from({ length: RIM_SIDES }, (_, i) => rod(rim(i, z), rim(i + 1, z), 0.05)),
    ...Array.from({ length: RIM_SIDES / 4 }, (_, i) => rod(rim(2 * i, z), rim(2 * i + RIM_SIDES / 2, z), 0.04)),
  ]);
  return [rod([0, 0, -width / 2], [0, 0, width / 2], radius), ...rims];
}
