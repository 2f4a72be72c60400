import type { Character, Constraint, Vec3, World } from 'tautline';

/** What the keys or the tour ask of the hero. */
export interface Intent {
  /** Its length is the share of full speed. */
  direction: Vec3;
  /** Held in the air, it also holds the rope. */
  jump: boolean;
  crouch: boolean;
}

/** Metres per second. */
const [RUN, CREEP, JUMP] = [4, 2, 5.5];
/** Metres. */
const [STANDING, CROUCHING, REACH] = [1.8, 1, 0.8];
const HANDS = [0, 1.7, 0];

/** Returns a function to call before each tick. */
export function createMover(world: World, hero: Character): (intent: Intent) => void {
  let hasJumped = false;
  let grip: Constraint | undefined;

  function grabRope(): Constraint | undefined {
    const hands = hero.body.localToWorld(HANDS);
    const knot = world.particles.find(({ position }) => position.distanceTo(hands) < REACH);
    return knot && world.addConstraint(knot, hero.body, { anchorB: HANDS, slack: true });
  }

  return ({ direction, jump, crouch }) => {
    hero.height = crouch ? CROUCHING : STANDING;
    hero.walkVelocity = direction.scale(hero.currentHeight < (STANDING + CROUCHING) / 2 ? CREEP : RUN);
    // One jump for each press, which waits for the ground.
    hasJumped = jump && (hasJumped || hero.jump(JUMP));
    if (jump && !hero.ground) grip ??= grabRope();
    else if (grip) {
      world.remove(grip);
      grip = undefined;
    }
  };
}
