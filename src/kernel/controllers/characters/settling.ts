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
import { beginMove, holdFirm, mover } from './mover';
import { shiftCharacter, turnCharacter, wayOut } from './placing';
import { alongGround, findStance, isLeaving, stance } from './planning';
import { LONGEST_MOVE, walk } from './walking';

/** Metres per second squared: the least at which a character with nothing in its way stops slipping. */
const LEAST_BRAKING: f32 = 10;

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
  const solved = unblocked(character, withoutW(sub(traits.velocity, character.stride)));
  const groundVelocity = ground == NONE ? zero() : add(velocityAt(ground, character.groundArm), character.surfaceVelocity);
  if (ground == NONE || isLeaving(sub(solved, groundVelocity), character.groundNormal, ground)) {
    fly(character, solved, sub(scale(add(character.stride, character.momentum), dt), moved));
    return;
  }
  const slip = braked(character, state.level(sub(solved, character.groundVelocity)));
  const carried = addScaled(addScaled(travelOf(ground, character.groundArm), character.surfaceVelocity, dt), character.stride, dt);
  const miss = withoutW(sub(carried, moved));
  shiftCharacter(character, isZero(slip) ? miss : scale(state.up, dot(miss, state.up)));
  turnWithGround(character, ground);
  character.groundVelocity = groundVelocity;
  character.momentum = add(groundVelocity, slip);
  const isAsPlanned = isZero(slip) && isZero(groundVelocity) && !character.isNearMotion && !nodeAt(ground).has(NodeFlag.Awake);
  if (!isAsPlanned) setDown(character);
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

/** Its feet hold it with its `pushForce`, which is therefore also the force with which it pushes. */
function braked(character: Character, slip: v128): v128 {
  const strength = (character.pushForce as f32) * nodeAt(character.body).inverseMass;
  const speed = lengthOf(slip);
  const left = speed - (character.isHindered ? strength : most(strength, LEAST_BRAKING)) * (settings().fixedDt as f32);
  return left > 0 ? scale(slip, left / speed) : zero();
}

function turnWithGround(character: Character, ground: i32): void {
  const angle = dot(rigidOf(ground).angularVelocity, mover().up) * (settings().fixedDt as f32);
  if (angle != 0) turnCharacter(character, integrateRotation(rigidOf(character.body).rotation, scale(mover().up, angle)));
}

/** For one that has slipped or been carried: takes it out of what is firm, and down onto its ground. */
function setDown(character: Character): void {
  const state = beginMove(character, 0);
  const now = stance();
  holdFirm(character.ground);
  character.isGrounded = now.drop(wayOut(zero()), state.stepHeight + state.radius * 0.25);
  shiftCharacter(character, now.at);
  if (!character.isGrounded) character.groundVelocity = zero();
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
