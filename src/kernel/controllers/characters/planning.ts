// Before a tick: plans each character's stride among what is firm, and gives its body the velocity that makes it. The solver then adds what
// only it can know: its momentum against walls, loose things, ropes, and its weight on its ground.
import { wake } from '../../islands/wake';
import { least, most } from '../../math/scalar';
import { add, addScaled, clampLength, dot, isZero, lengthOf, scale, sub, unitOf, withoutW, wOf, zero } from '../../math/vector';
import { NONE, table, TableId } from '../../memory/tables';
import { Character, characterAt } from '../../state/character';
import { colliderAt } from '../../state/collider';
import { farNode, firstKey, nextKey } from '../../state/edge';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { pairAt } from '../../state/pair';
import { rigidOf, rigidOfNode } from '../../state/rigid';
import { settings } from '../../state/settings';
import { surfaceVelocityOf } from '../../state/surface';
import { addLoad, armOf, comingVelocityOf, groundVelocityOf } from './ground';
import { beginMove, Firmness, holdFirm, isControlled, mover } from './mover';
import { escape, shiftCharacter, turnCharacter, wayOut } from './placing';
import { lastSlide, LONGEST_MOVE, slide, Stance, walk } from './walking';

/** A stride is cut into at most this many moves, which caps the speed of walking. */
const MOST_MOVES: f32 = 64;
/** Metres per second away from its ground at which a character has left it. Loose ground trembles, so there it takes LOOSE_LEAVING. */
export const LEAVING: f32 = 0.005;
const LOOSE_LEAVING: f32 = 0.5;
/** Metres per second at which it leans on a wall that stops it, so that the two report a touch. */
const LEANING: f32 = 1e-3;

const STANCE = memory.data(offsetof<Stance>(), 16);

// @inline
export function stance(): Stance {
  return changetype<Stance>(STANCE);
}

/** Whether a character with this velocity over a ground is leaving it. */
function isLeaving(relative: v128, normal: v128, ground: i32): bool {
  return least(dot(relative, normal), dot(relative, mover().up)) > (nodeAt(ground).has(NodeFlag.Dynamic) ? LOOSE_LEAVING : LEAVING);
}

/** Its momentum, with any velocity that its body was given since the last tick. */
export function momentumOf(character: Character): v128 {
  const up = mover().up;
  const push = sub(traitsAt(character.body).velocity, character.lastVelocity);
  // Its walk up or down a slope is part of the velocity that was changed.
  const climb: f32 = dot(push, up) > 0 ? dot(sub(character.lastVelocity, character.momentum), up) : 0;
  return withoutW(addScaled(add(character.momentum, push), up, climb));
}

/** Leaves its footing in the stance, and returns whether it stands on that. */
export function findStance(character: Character, at: v128, momentum: v128): bool {
  const now = stance();
  if (!now.stand(at)) return false;
  const ground = character.isGrounded ? character.groundVelocity : groundVelocityOf(now);
  return (now.isGrounded = !isLeaving(sub(momentum, ground), now.normal, now.obstacle.body));
}

export function planCharacters(): void {
  for (let id = 1; id <= table(TableId.Characters).count; id++) {
    const character = characterAt(id);
    character.isPlanned = false;
    if (character.body == NONE || !isControlled(character)) continue;
    if (!isZero(character.walk) || isCarriedOff(character.body)) wake(character.body);
    if (nodeAt(character.body).has(NodeFlag.Awake)) plan(character);
  }
}

/** Whether it sleeps on something that has been set moving. The solver would wake it too late to plan. */
function isCarriedOff(body: i32): bool {
  for (let key = firstKey(TableId.Pairs, body); key != NONE && nodeAt(body).isAsleep; key = nextKey(TableId.Pairs, key)) {
    if (pairAt(key >> 1).isContact && nodeAt(farNode(TableId.Pairs, key)).has(NodeFlag.Awake)) return true;
  }
  return false;
}

function plan(character: Character): void {
  const dt = settings().fixedDt as f32;
  const node = nodeAt(character.body);
  if (node.x != character.lastX || node.y != character.lastY || node.z != character.lastZ) escape(character);
  turnCharacter(character, rigidOf(character.body).rotation);
  const radius = wOf(colliderAt(rigidOfNode(node).firstCollider).solidHalf);
  const longest = longestStride(radius);
  const state = beginMove(character, least(lengthOf(character.walk) * dt, longest));
  const wish = clampLength(state.level(character.walk), longest / dt);
  const now = stance();
  const start = wayOut(zero());
  let momentum = easeHindrance(momentumOf(character), character, wish);
  character.formerGround = NONE;
  if (findStance(character, start, momentum)) {
    character.formerGround = now.obstacle.body;
    holdFirm(character.formerGround);
    const slip = state.level(sub(momentum, character.isGrounded ? character.groundVelocity : groundVelocityOf(now)));
    character.groundVelocity = comingVelocityOf(now);
    momentum = add(character.groundVelocity, slip);
  }
  stride(now, scale(wish, dt));
  notePlan(character, now, start, momentum);
  character.lastWalk = wish;
  const isLeftAlone = !character.isHindered && traitsAt(character.body).input == NONE && isZero(character.momentum);
  const isFree = now.isGrounded && isLeftAlone && !isZero(wish) && isZero(lastSlide().wall);
  character.bearing = isFree ? now.bearing : zero();
  const lean = scale(unitOf(lastSlide().wall), -LEANING);
  traitsAt(character.body).setVelocity(add(add(character.stride, character.momentum), lean));
  shiftCharacter(character, start);
  loadGround(character, now);
}

/**
 * What holds a character back gives it momentum against its walk. That must not carry it backward when it stops, so as much of it goes as the
 * walk gives up. In the air, what it kept from a moving ground stays.
 */
function easeHindrance(momentum: v128, character: Character, wish: v128): v128 {
  const isPushedBack = dot(sub(momentum, character.momentum), character.lastWalk) < 0;
  if (!character.isHindered && !character.isGrounded && !isPushedBack) return momentum;
  if (dot(sub(wish, character.lastWalk), character.effort) < 0) character.effort = zero();
  const slip = mover().level(sub(momentum, character.groundVelocity));
  const back = unitOf(slip);
  const eased = least(least(dot(sub(wish, character.lastWalk), back), -dot(character.lastWalk, back)), lengthOf(slip));
  return addScaled(momentum, back, -most(eased, 0));
}

/** Metres in a tick. */
// @inline
export function longestStride(radius: f32): f32 {
  return MOST_MOVES * LONGEST_MOVE * radius;
}

export function stride(now: Stance, by: v128): void {
  const state = mover();
  const moves = ceil(lengthOf(by) / (LONGEST_MOVE * state.radius));
  lastSlide().wall = zero();
  for (let left = moves; left > 0; left--) {
    const move = scale(by, 1 / moves);
    if (now.isGrounded) walk(now, scale(move, lengthOf(move) / lengthOf(alongGround(move, now.normal))));
    else now.at = slide(now.at, move, Firmness.Heavy);
  }
}

/** A level vector, lifted onto the plane with this normal. */
export function alongGround(level: v128, normal: v128): v128 {
  return addScaled(level, mover().up, -dot(level, normal) / dot(mover().up, normal));
}

function notePlan(character: Character, now: Stance, start: v128, momentum: v128): void {
  character.isPlanned = true;
  character.pusherSpeed = -1;
  character.isHindered = traitsAt(character.body).firstLink != NONE;
  character.stride = withoutW(scale(sub(now.at, start), (1 / settings().fixedDt) as f32));
  character.isGrounded = now.isGrounded;
  character.ground = now.isGrounded ? now.obstacle.body : NONE;
  character.momentum = momentum;
  if (!now.isGrounded) {
    character.groundVelocity = zero();
    return;
  }
  if (character.ground != character.formerGround) {
    const velocity = comingVelocityOf(now);
    character.momentum = add(momentum, sub(velocity, character.groundVelocity));
    character.groundVelocity = velocity;
  }
  character.groundCollider = now.obstacle.collider;
  character.groundNormal = now.normal;
  character.groundArm = withoutW(sub(armOf(now), start));
  character.surfaceVelocity = withoutW(surfaceVelocityOf(colliderAt(now.obstacle.collider)));
}

/** Gravity's pull on it, which is along its own `up`. */
export function fallOf(character: Character): v128 {
  const factor = traitsAt(character.body).gravityScale as f32;
  const hasUp = character.upX != 0 || character.upY != 0 || character.upZ != 0;
  return withoutW(hasUp ? scale(mover().up, -lengthOf(settings().gravity) * factor) : scale(settings().gravity, factor));
}

/** On the ground its feet hold the part of its weight that would slide it. They hand that and its effort to a ground that is loose. */
function loadGround(character: Character, now: Stance): void {
  const dt = settings().fixedDt as f32;
  const traits = traitsAt(character.body);
  const mass = traits.mass as f32;
  const fall = fallOf(character);
  if (!character.isGrounded) character.effort = zero();
  const own = addScaled(character.isGrounded ? scale(now.bearing, dot(fall, now.bearing)) : fall, character.effort, 1 / dt);
  const ground = character.ground;
  const arm = character.groundArm;
  character.ownGain = scale(own, dt);
  addLoad(character.body, withoutW(scale(addScaled(own, settings().gravity, -traits.gravityScale as f32), mass)), zero());
  if (ground != NONE && nodeAt(ground).isActive) addLoad(ground, withoutW(scale(sub(fall, own), mass)), arm);
}
