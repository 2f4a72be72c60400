import { Vec3, World } from 'tautline';
import { addRope, WIRE_ROPE } from '../lib/cordage.js';
import { rod } from '../lib/rod.js';
import { addCrane, PULLEY, PULLEY_RADIUS, WINCH } from './crane.js';

/** Metres of cable that the winch can take in. */
export const MOST_LIFT = 3.6;
/** Of the winch: metres per second, and that per second. */
const [SPEED, ACCELERATION] = [0.8, 1];
/** Metres between its particles. */
const SPACING = 0.2;
/** Where the cable ends, at the top of the slings. */
const HOOK = new Vec3(PULLEY.x + PULLEY_RADIUS + WIRE_ROPE.radius, 1.8, 0);

/** `options` is `{ lift, tonnes }`, and is read before every tick. */
export function createScene(options) {
  const world = new World({ ground: true });
  addCrane(world);
  const load = addLoad(world);
  const cable = addCable(world);
  world.attach(cable.last, load);

  const paidOut = cable.length;
  let speed = 0;
  world.on('beforeTick', (dt) => {
    load.mass = 1000 * options.tonnes;
    const way = paidOut - options.lift - cable.length;
    speed += within(within(1.5 * way, SPEED) - speed, ACCELERATION * dt);
    cable.length += speed * dt;
  });
  return world;
}

/** Newtons, at the winch. */
export const tension = (world) => world.find('cable').constraints[0].tension;

const within = (value, most) => Math.max(-most, Math.min(most, value));

function addLoad(world) {
  const slings = [-0.6, 0.6].flatMap((x) => [-0.45, 0.45].map((z) => rod([x, 0.5, z], [0, HOOK.y - 0.55, 0], 0.02)));
  const crate = { shape: { type: 'box', size: [1.4, 1, 1.1] } };
  return world.addBody({ name: 'load', shapes: [crate, ...slings], position: [HOOK.x, 0.5, 0], color: 0x5ad1a5 });
}

/** It is built straight, and then laid up to the pulley, round it and down to the hook. */
function addCable(world) {
  const radius = PULLEY_RADIUS + WIRE_ROPE.radius;
  const toWinch = WINCH.sub(PULLEY);
  const wrap = Math.atan2(toWinch.y, toWinch.x) + 2 * Math.PI - Math.acos(radius / toWinch.length());
  const onPulley = (angle) => PULLEY.add([radius * Math.cos(angle), radius * Math.sin(angle), 0]);
  const [rise, arc] = [WINCH.distanceTo(onPulley(wrap)), radius * wrap];
  const length = rise + arc + PULLEY.y - HOOK.y;
  const count = Math.round(length / SPACING) + 1;
  const cable = addRope(world, WIRE_ROPE, { name: 'cable', from: WINCH, length, count });
  cable.particles.forEach((particle, i) => {
    const along = (length * i) / (count - 1);
    if (along < rise) particle.position = WINCH.lerp(onPulley(wrap), along / rise);
    else if (along < rise + arc) particle.position = onPulley(wrap - (along - rise) / radius);
    else particle.position = HOOK.add([0, length - along, 0]);
  });
  return cable;
}
