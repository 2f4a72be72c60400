// Adding, changing and asking characters. The bridge writes the fields of a record, and then tells the kernel here.
import { coverBody } from '../broadphase/bodies';
import { groundVelocityOf, pushOff } from '../controllers/characters/ground';
import { beginMove, isControlled, mover } from '../controllers/characters/mover';
import { turnCharacter } from '../controllers/characters/placing';
import { findStance, momentumOf, stance } from '../controllers/characters/planning';
import { castUpright } from '../controllers/characters/walking';
import { substepsOf } from '../islands/substeps';
import { wake } from '../islands/wake';
import { add, addScaled, lengthOf, sub, zero } from '../math/vector';
import { takeArray } from '../memory/scratch';
import { itemAt, keepScratch, table, TableId } from '../memory/tables';
import { Character, characterAt } from '../state/character';
import { Hit } from '../state/hit';
import { MOST_COORDINATE } from '../state/limits';
import { nodeAt, NodeFlag, traitsAt } from '../state/node';
import { placeAt } from '../state/place';
import { query } from '../state/query';
import { settings } from '../state/settings';

export function reserveCharacter(): void {
  table(TableId.Characters).reserve(table(TableId.Characters).count + 2);
}

export function addCharacter(body: i32): i32 {
  const id = table(TableId.Characters).acquire();
  characterAt(id).body = body;
  // No place equals this one, so its first tick takes it out of what it was put in.
  characterAt(id).lastX = 2 * MOST_COORDINATE;
  return id;
}

export function removeCharacter(id: i32): void {
  table(TableId.Characters).release(id);
}

/** Takes its body's velocity as one that its walk is already part of. */
export function resumeWalk(id: i32): void {
  const character = characterAt(id);
  character.lastVelocity = character.lastWalk = character.walk;
}

/** Turns it to a rotation, as far as it stays upright. */
export function faceCharacter(id: i32, x: f32, y: f32, z: f32, w: f32): void {
  const character = characterAt(id);
  const node = nodeAt(character.body);
  const isWhereLeft = node.x == character.lastX && node.y == character.lastY && node.z == character.lastZ;
  keepScratch(false);
  turnCharacter(character, f32x4(x, y, z, w));
  if (isWhereLeft) placeAt(changetype<usize>(character) + offsetof<Character>('lastX')).set(node.x, node.y, node.z);
  if (!node.has(NodeFlag.Disabled)) coverBody(character.body);
  wake(character.body);
}

/** Leaves its footing in the stance. It changes nothing. */
function isStanding(character: Character): bool {
  if (!isControlled(character)) return false;
  beginMove(character, 0);
  return findStance(character, zero(), momentumOf(character));
}

/** Returns the number of Hits: none in the air, and else one for its ground and one whose place is the velocity of that. */
export function findGround(id: i32): i32 {
  if (!isStanding(characterAt(id))) return 0;
  const footing = stance();
  const hit = changetype<Hit>((query().hits = takeArray<Hit>(2)));
  hit.node = footing.obstacle.body;
  hit.collider = footing.obstacle.collider;
  hit.set(mover().shape.x, mover().shape.y, mover().shape.z);
  hit.shift(footing.point);
  hit.setNormal(footing.normal);
  itemAt<Hit>(query().hits, 1).widen(groundVelocityOf(footing));
  return (query().count = 2);
}

/** Returns false if it is in the air. */
export function jump(id: i32, speed: f32): bool {
  const character = characterAt(id);
  if (!isStanding(character)) return false;
  const state = mover();
  const traits = traitsAt(character.body);
  const ground = groundVelocityOf(stance());
  const slip = state.level(sub(momentumOf(character), character.isGrounded ? character.groundVelocity : ground));
  // Each substep adds gravity before it moves, which would cost the jump half a substep of its climb.
  const lag = (lengthOf(settings().gravity) * ((traits.gravityScale * settings().fixedDt) as f32)) / ((substepsOf(1) << 1) as f32);
  character.momentum = addScaled(add(ground, slip), state.up, speed > 0 ? speed + lag : 0);
  character.groundVelocity = zero();
  character.isGrounded = false;
  traits.setVelocity(add(character.momentum, state.level(character.walk)));
  character.lastVelocity = traits.velocity;
  pushOff(stance(), speed);
  wake(character.body);
  return true;
}

/** Whether it could be this much taller. */
export function hasHeadroom(id: i32, metres: f32): bool {
  const character = characterAt(id);
  if (!isControlled(character)) return true;
  beginMove(character, metres);
  return castUpright(zero(), 1, metres) >= metres - mover().touch;
}
