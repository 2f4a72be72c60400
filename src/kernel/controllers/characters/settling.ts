// After a tick: keeps what the solver did to each character beyond its plan, as far as its feet cannot hold that, and sets it on its ground.
import { coverBody } from '../../broadphase/bodies';
import { integrateRotation } from '../../math/rotation';
import { least, most } from '../../math/scalar';
import { add, addScaled, clampLength, dot, isZero, lengthOf, scale, sub, unitOf, withoutW, zero } from '../../math/vector';
import { NONE, table, TableId } from '../../memory/tables';
import { Character, characterAt } from '../../state/character';
import { colliderAt } from '../../state/collider';
import { nodeAt, NodeFlag, traitsAt } from '../../state/node';
import { rigidOf } from '../../state/rigid';
import { settings } from '../../state/settings';
import { groundVelocityOf, travelOf, velocityAt } from './ground';
import { beginMove, Firmness, holdFirm, mover } from './mover';
import { shiftCharacter, turnCharacter, wayOut } from './placing';
import { alongGround, fallOf, findStance, LEAVING, longestStride, stance, stride } from './planning';
import { lastSlide, LONGEST_MOVE, slide, walk } from './walking';

/** Metres per second squared: the least at which a character with nothing in its way stops slipping. */
const LEAST_BRAKING: f32 = 10;
/** In radii: a wall that is this near takes its momentum. */
const WALL_REACH: f32 = 0.02;

export function settleCharacters(): void {
  for (let id = 1; id <= table(TableId.Characters).count; id++) {
    const character = characterAt(id);
    if (!character.isPlanned) continue;
    const node = nodeAt(character.body);
    const traits = traitsAt(character.body);
    if (node.has(NodeFlag.Awake)) settle(character);
    else character.momentum = character.groundVelocity = zero();
    character.lastVelocity = traits.velocity;
    character.lastX = node.x;
    character.lastY = node.y;
    character.lastZ = node.z;
    coverBody(character.body);
  }
}

function settle(character: Character): void {
  const dt = settings().fixedDt as f32;
  const state = mover();
  const traits = traitsAt(character.body);
  const ground = character.ground;
  state.up = withoutW(colliderAt(rigidOf(character.body).firstCollider).solidV);
  const moved = traits.previous.to(nodeAt(character.body));
  const solved = withoutW(sub(traits.velocity, character.stride));
  const outside = sub(sub(solved, character.momentum), character.ownGain);
  if (ground == NONE || dot(addScaled(outside, fallOf(character), dt), state.up) > LEAVING) {
    fly(character, unblocked(character, solved), sub(scale(add(character.stride, character.momentum), dt), moved));
    return;
  }
  const slip = state.level(add(add(sub(character.momentum, character.groundVelocity), outside), character.effort));
  const left = clampLength(brake(character, slip), mostSlipOf(character));
  const carried = addScaled(addScaled(travelOf(ground, character.groundArm), character.surfaceVelocity, dt), character.stride, dt);
  shiftCharacter(character, withoutW(sub(carried, moved)));
  turnWithGround(character, ground);
  character.groundVelocity = add(velocityAt(ground, character.groundArm), character.surfaceVelocity);
  character.momentum = add(character.groundVelocity, left);
  const isAsPlanned = isZero(left) && isZero(character.groundVelocity) && !nodeAt(ground).has(NodeFlag.Awake);
  // What struck it late in the tick has not moved it far.
  const slipped = character.isHindered ? most(dot(sub(moved, carried), unitOf(slip)), 0) : Infinity;
  if (!isAsPlanned) setDown(character, isZero(left) ? left : clampLength(scale(slip, dt), slipped));
  traits.setVelocity(add(character.momentum, alongGround(state.level(character.stride), character.groundNormal)));
}

/** A fixed thing that stops a character's stride together with its momentum does not send it backward. */
function unblocked(character: Character, momentum: v128): v128 {
  if (character.isHindered) return momentum;
  const level = mover().level(character.stride);
  const ahead = unitOf(level);
  const lost = least(dot(character.momentum, ahead), 0) - dot(momentum, ahead);
  return addScaled(momentum, ahead, least(most(lost, 0), lengthOf(level)));
}

/** Its feet hold it with its `pushForce`, which is therefore also the force with which it pushes. Returns the slip that they cannot stop. */
function brake(character: Character, slip: v128): v128 {
  const strength = (character.pushForce as f32) * nodeAt(character.body).inverseMass;
  const limit = (character.isHindered ? strength : most(strength, LEAST_BRAKING)) * (settings().fixedDt as f32);
  const wanted = sub(character.effort, slip);
  const effort = clampLength(wanted, limit);
  character.effort = character.isHindered ? effort : zero();
  return lengthOf(wanted) <= limit ? zero() : sub(effort, wanted);
}

/** Its round head makes a wedge of what comes down on it. That moves it aside, but gives it no more speed than it has itself. */
function mostSlipOf(character: Character): f32 {
  if (character.pusherSpeed < 0 || traitsAt(character.body).firstLink != NONE) return Infinity;
  return most(character.pusherSpeed + lengthOf(character.lastWalk), lengthOf(sub(character.momentum, character.groundVelocity)));
}

function turnWithGround(character: Character, ground: i32): void {
  const angle = dot(rigidOf(ground).angularVelocity, mover().up) * (settings().fixedDt as f32);
  if (angle != 0) turnCharacter(character, integrateRotation(rigidOf(character.body).rotation, scale(mover().up, angle)));
}

/** For one that has been carried, or slips by this much: takes it out of what is firm, over its ground, and down onto that. */
function setDown(character: Character, slip: v128): void {
  const state = beginMove(character, lengthOf(slip));
  const now = stance();
  holdFirm(character.ground);
  now.drop(wayOut(zero()), state.stepHeight + state.radius * 0.25);
  stride(now, clampLength(slip, longestStride(state.radius)));
  shiftCharacter(character, now.at);
  const left = sub(character.momentum, character.groundVelocity);
  // What presses it against a wall moves it too little to meet that.
  if (character.isHindered && !isZero(left)) slide(now.at, scale(unitOf(left), WALL_REACH * state.radius), Firmness.Ground);
  const wall = unitOf(lastSlide().wall);
  const into = dot(left, wall);
  character.momentum = addScaled(character.momentum, wall, -least(into, 0));
  character.isGrounded = now.isGrounded;
  if (!now.isGrounded) character.groundVelocity = zero();
}

/** `miss` is from where the solver left it to where its plan would have. */
function fly(character: Character, solved: v128, miss: v128): void {
  const state = beginMove(character, least(lengthOf(miss), LONGEST_MOVE * nodeAt(character.body).radius));
  const now = stance();
  const before = character.momentum;
  let at = wayOut(zero());
  character.isGrounded = false;
  character.groundVelocity = zero();
  character.momentum = solved;
  if (findStance(character, at, solved)) {
    // Its contacts have no friction, so a slope has turned its fall into a slide. That is undone.
    const groundVelocity = groundVelocityOf(now);
    const slip = state.level(sub(solved, groundVelocity));
    const earlier = state.level(sub(before, groundVelocity));
    character.isGrounded = true;
    character.groundVelocity = groundVelocity;
    character.momentum = add(groundVelocity, character.isHindered || dot(slip, slip) < dot(earlier, earlier) ? slip : earlier);
    if (!character.isHindered && dot(now.bearing, state.up) < 1) {
      walk(now, clampLength(state.level(miss), LONGEST_MOVE * state.radius));
      if (now.isGrounded) at = now.at;
    }
  }
  shiftCharacter(character, at);
  traitsAt(character.body).setVelocity(add(character.momentum, state.level(character.stride)));
}
