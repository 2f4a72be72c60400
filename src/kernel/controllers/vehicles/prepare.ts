// At the start of an interval: casts the wheels of the awake vehicles, wakes what they stand on, and sets up their rows. Each wheel's ground is then
// a plane for the interval, as a contact is.
import { wake } from '../../islands/wake';
import { isGroundAwake } from '../../islands/wheels';
import { cross, rotate } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, dot, greater, lengthOf, lesser, narrowed, scale, splat, sub, unitOf, zero } from '../../math/vector';
import { releaseScratch, scratchTop, take } from '../../memory/scratch';
import { NONE } from '../../memory/tables';
import { Collider, colliderAt } from '../../state/collider';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { Place } from '../../state/place';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';
import { surfaceVelocityOf } from '../../state/surface';
import { lastVehicle, Vehicle, vehicleAt, wheelAt } from '../../state/vehicle';
import { islandOf, Work } from '../../state/work';
import { Drop, STEEPEST } from './drop';
import { findGround, listGrounds, sweptExtent } from './ground';
import { LiveVehicle, LiveWheel, VEHICLE_BYTES, WHEEL_BYTES } from './records';
import { DEFLECTION } from './suspension';

/** The friction of ground on which a tyre has the grip that it was given. */
const USUAL_FRICTION: f32 = 0.5;
/** The share of the chassis's mass that the inertia of all its wheels weighs at their treads. */
const TREADS_MASS: f32 = 0.015;
/** However far off the centre of mass is, a spring is made for this much of an even share of the weight. */
const LEAST_SHARE: f32 = 0.1;
/** In radii: how far past full droop a wheel looks, beyond the way that it is falling. */
const LOOK_AHEAD: f32 = 0.05;
/** In radii: if its plane would lift a wheel by more in this interval, the wheel looks where it is going. */
const TRUSTED_RISE: f32 = 0.1;
/** Under roll control: the share of what would tip the vehicle over that its tyres' side forces may reach. */
const MOST_TIPPING: f32 = 0.7;

const DROP = memory.data(offsetof<Drop>(), 16);
const ORIGIN = memory.data(offsetof<Place>(), 16);

/** Lists the awake vehicles from `work.vehicles`. If it wakes anything, the contacts must be found again, and this with them. */
export function prepareVehicles(work: Work): void {
  for (let id = lastVehicle(); id > 0; id--) {
    const vehicle = vehicleAt(id);
    if (vehicle.chassis == NONE) continue;
    const chassis = nodeAt(vehicle.chassis);
    if (chassis.isAsleep && isGroundAwake(vehicle)) wake(vehicle.chassis);
    if (settings().isFirstInterval) rememberWheels(vehicle, chassis.isAsleep);
    if (!chassis.isActive) continue;
    const live = prepareVehicle(vehicle);
    live.next = changetype<LiveVehicle | null>(work.vehicles);
    work.vehicles = changetype<usize>(live);
  }
}

/** Hands each to the batch of its island. */
export function dealVehicles(work: Work): void {
  for (let next = changetype<LiveVehicle | null>(work.vehicles); next != null;) {
    const live: LiveVehicle = next;
    const batch = islandOf(nodeAt(live.vehicle.chassis)).batch;
    next = live.next;
    live.next = changetype<LiveVehicle | null>(batch.vehicles);
    batch.vehicles = changetype<usize>(live);
  }
}

function rememberWheels(vehicle: Vehicle, isAsleep: bool): void {
  const turn = (2 * Math.PI) as f32;
  for (let id = vehicle.firstWheel; id != NONE; id = wheelAt(id).next) {
    const wheel = wheelAt(id);
    if (abs(wheel.angle) > turn) wheel.angle -= turn * trunc(wheel.angle / turn);
    wheel.previousAngle = wheel.angle;
    wheel.previousCompression = wheel.compression;
    if (isAsleep) wheel.spin = 0;
  }
}

function prepareVehicle(vehicle: Vehicle): LiveVehicle {
  const live = changetype<LiveVehicle>(take(VEHICLE_BYTES + 2 * WHEEL_BYTES * vehicle.wheelCount));
  const rigid = rigidOf(vehicle.chassis);
  const rotation = rigid.rotation;
  const origin = narrowed(rigid.originX, rigid.originY, rigid.originZ);
  const drop = changetype<Drop>(DROP);
  live.vehicle = vehicle;
  live.rigid = rigid;
  live.wheelCount = live.recordCount = vehicle.wheelCount;
  live.mass = traitsAt(vehicle.chassis).mass as f32;
  live.treadMass = TREADS_MASS / (vehicle.wheelCount as f32);
  live.freedom = rigid.linearFreedom;
  live.forward = rotate(rotation, vehicle.forward);
  live.up = rotate(rotation, vehicle.up);
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let i = 0, id = vehicle.firstWheel; id != NONE; i++, id = wheelAt(id).next) {
    const wheel = wheelAt(id);
    const own = live.wheelAt(i);
    const rate = wheel.frequency * ((2 * Math.PI) as f32);
    own.clear();
    own.wheel = wheel;
    own.partner = live.wheelAt(wheel.partner);
    own.share = least(most((wheel.share as f32) - dot(wheel.shareGradient, origin), LEAST_SHARE / (vehicle.wheelCount as f32)), 1);
    own.stiffness = own.share * rate * rate;
    own.damping = own.share * rate * wheel.dampingRatio * 2;
    own.treadSpeed = (wheel.spin as f32) * wheel.radius;
    own.top = addScaled(rotate(rotation, add(wheel.narrowed, origin)), live.up, wheel.travel);
    own.reach = wheel.travel + LOOK_AHEAD * wheel.radius + most(-dot(velocityAt(vehicle.chassis, own.top), live.up), 0) * (settings().timeLeft as f32);
    aimDrop(drop, live, own);
    const depth = (own.reach + wheel.radius) * 0.5;
    const middle = addScaled(own.top, live.up, -depth);
    low = lesser(low, sub(middle, sweptExtent(drop, depth)));
    high = greater(high, add(middle, sweptExtent(drop, depth)));
  }
  const list = listGrounds(vehicle.chassis, addScaled(nodeAt(vehicle.chassis).narrowed, add(low, high), 0.5), scale(sub(high, low), 0.5));
  for (let i = 0, end = scratchTop(); i < live.wheelCount; i++) castWheel(live, live.wheelAt(i), list, end);
  releaseScratch(changetype<usize>(live.wheelAt(live.recordCount)));
  return live;
}

// @inline
function velocityAt(body: i32, lever: v128): v128 {
  return add(traitsAt(body).velocity, cross(rigidOf(body).angularVelocity, lever));
}

// @inline
function aimDrop(drop: Drop, live: LiveVehicle, own: LiveWheel): void {
  drop.v = live.up;
  drop.w = addScaled(scale(live.forward, own.wheel.cosine), cross(live.up, live.forward), own.wheel.sine);
  drop.u = cross(drop.v, drop.w);
  drop.radius = own.wheel.radius;
  drop.halfWidth = own.wheel.width * 0.5;
}

function castWheel(live: LiveVehicle, own: LiveWheel, list: usize, end: usize): void {
  const chassis = live.vehicle.chassis;
  const node = nodeAt(chassis);
  const wheel = own.wheel;
  const drop = changetype<Drop>(DROP);
  const origin = changetype<Place>(ORIGIN);
  aimDrop(drop, live, own);
  origin.set(node.x, node.y, node.z);
  origin.shift(own.top);
  drop.velocity = traitsAt(chassis).velocity;
  const last = (drop.lastGround = wheel.ground);
  const lastOther = wheel.otherGround;
  const wasLoose = nodeAt(wheel.groundBody(0)).has(NodeFlag.Dynamic) || lastOther != NONE;
  wheel.ground = findGround(drop, origin, own.reach, list, end);
  wheel.otherGround = NONE;
  own.groundSpeed = dot(drop.velocity, drop.w);
  if (wheel.ground == NONE) return;
  if (wheel.ground == lastOther) {
    const kept = wheel.accelerations;
    wheel.accelerations = wheel.otherAccelerations;
    wheel.otherAccelerations = kept;
  }
  wheel.normal.widen(drop.normal);
  const isLoose = nodeAt(wheel.groundBody(0)).has(NodeFlag.Dynamic);
  if (!standOn(live, own, colliderAt(wheel.ground), true) || !(isLoose || wasLoose)) return;

  const other = findGround(drop, origin, own.reach, list, end, own.ground);
  if (other == NONE || wheel.travel - drop.distance < own.compression - 2 * DEFLECTION * wheel.radius) return;
  if (!isLoose && !nodeAt(colliderAt(other).body).has(NodeFlag.Dynamic)) return;
  if (other != last && other != lastOther) wheel.otherAccelerations = zero();
  wheel.otherGround = other;
  const twin = live.wheelAt(live.recordCount++);
  memory.copy(changetype<usize>(twin), changetype<usize>(own), WHEEL_BYTES);
  twin.clear();
  twin.twin = own;
  own.twin = twin;
  standOn(live, twin, colliderAt(other), false);
}

/** Sets up the rows for the contact that the last drop found. Returns false if the wheel looked ahead, which moves the drop. */
function standOn(live: LiveVehicle, own: LiveWheel, collider: Collider, mayLookAhead: bool): bool {
  const chassis = live.vehicle.chassis;
  const wheel = own.wheel;
  const drop = changetype<Drop>(DROP);
  const origin = changetype<Place>(ORIGIN);
  const ground = nodeAt(collider.body);
  // On the chassis the load acts in the wheel's middle plane, or it would jump from rim to rim.
  const lever = add(own.top, addScaled(drop.point, drop.u, -dot(drop.point, drop.u)));
  const groundLever = add(ground.to(origin), drop.point);
  let normal = drop.normal;
  let velocity = velocityAt(chassis, lever);
  if (ground.isAsleep) wake(collider.body);
  if (ground.has(NodeFlag.Awake)) velocity = sub(velocity, velocityAt(collider.body, groundLever));
  own.ground = collider.body;
  own.startCompression = own.compression = wheel.travel - drop.distance;
  own.grip = (wheel.friction * collider.sqrtFriction * collider.sqrtFriction) / USUAL_FRICTION;
  const way = scale(addScaled(velocity, drop.v, -dot(velocity, drop.v)), settings().timeLeft as f32);
  const looksAhead = mayLookAhead && least(-dot(way, normal), -dot(velocity, normal) * (settings().timeLeft as f32)) > TRUSTED_RISE * wheel.radius;
  if (looksAhead) normal = chordNormal(chassis, own, way);
  own.cosine = dot(normal, drop.v);
  own.heading = unitOf(cross(drop.u, normal));
  own.sideways = cross(normal, own.heading);
  if (settings().hasConveyors) {
    own.beltRolling = dot(surfaceVelocityOf(collider), own.heading);
    own.beltSide = dot(surfaceVelocityOf(collider), own.sideways);
  }
  own.groundSpeed = dot(velocity, own.heading) - own.beltRolling;
  own.sideSpeed = dot(velocity, own.sideways) - own.beltSide;
  own.normal.aim(normal, live, lever);
  own.rolling.aim(own.heading, live, lever);
  own.side.aim(own.sideways, live, addScaled(lever, live.up, rollCentreOf(live, own, lever)));
  if (!ground.has(NodeFlag.Awake)) return !looksAhead;
  const rigid = rigidOf(collider.body);
  own.mobility = ground.isActive ? scale(rigid.linearFreedom, ground.inverseMass * live.mass) : zero();
  own.normal.addGround(rigid, own.mobility, live.mass, groundLever);
  own.rolling.addGround(rigid, own.mobility, live.mass, groundLever);
  own.side.addGround(rigid, own.mobility, live.mass, groundLever);
  return !looksAhead;
}

/**
 * A fast wheel is over a kerb long before the interval ends, and the plane of the kerb's edge would throw it like a ramp. So it is cast again after
 * its `way`, and the plane is tilted to pass through both places. That of a real ramp stays as it is.
 */
function chordNormal(chassis: i32, own: LiveWheel, way: v128): v128 {
  const drop = changetype<Drop>(DROP);
  const origin = changetype<Place>(ORIGIN);
  const normal = drop.normal;
  const distance = drop.distance;
  // It starts as much higher as the plane has risen, so that a ramp is not taken for a roof.
  const shift = addScaled(way, drop.v, least(-dot(way, normal) / dot(normal, drop.v), lengthOf(way)));
  const reach = own.reach + dot(shift, drop.v);
  const depth = (reach + drop.radius) * 0.5;
  origin.shift(shift);
  const list = listGrounds(chassis, addScaled(origin.narrowed, drop.v, -depth), sweptExtent(drop, depth));
  findGround(drop, origin, reach, list, scratchTop());
  releaseScratch(list);
  const chord = unitOf(addScaled(shift, drop.v, distance - drop.distance));
  const tilted = unitOf(addScaled(normal, chord, -dot(normal, chord)));
  return dot(chord, normal) < 0 && dot(tilted, drop.v) >= STEEPEST ? tilted : normal;
}

/** Metres above the ground at which the side force acts on the chassis. With grip μ, at h below the centre of mass, it tips at μ·h = half the track. */
// @inline
function rollCentreOf(live: LiveVehicle, own: LiveWheel, lever: v128): f32 {
  if (live.vehicle.rollControl == 0) return 0;
  return most(-dot(lever, live.up) - (MOST_TIPPING * (live.vehicle.halfTrack as f32)) / (own.grip + 1e-9), 0);
}
