import { makeEnv } from 'tautline/rl';
import { act, zeroPolicy } from './policy.js';

/** A slow frame runs no more steps than this, and lets the rest of its time go. */
const MOST_STEPS = 4;
const TORSO_COLOR = 0xffb454;

/** Plays one episode of Quadruped after another, by whichever `policy` it has now. It is a `Player`'s stepper. */
export class Walker {
  policy;
  #env;
  #now;
  #owed = 0;

  /** Metres, in this episode. */
  get distance() {
    return this.#now.info.distance;
  }

  get zeroPolicy() {
    return zeroPolicy(this.#env);
  }

  createWorld() {
    this.#env = makeEnv('Quadruped');
    this.#begin();
    this.#owed = 0;
    return this.#env.world;
  }

  tick() {
    const env = this.#env;
    const { observation, terminated, truncated } = this.#now;
    if (terminated || truncated) this.#begin();
    else this.#now = env.step(act(this.policy, observation, env.actionSpace));
  }

  /** The environment ticks its own world, so the time that is left over is kept here, and drawn by `alpha`. */
  step(world, seconds) {
    for (this.#owed = Math.min(this.#owed + seconds / world.fixedDt, MOST_STEPS); this.#owed >= 1; this.#owed--) this.tick();
    world.alpha = this.#owed;
  }

  #begin() {
    this.#now = this.#env.reset();
    // A reset undoes this too.
    this.#env.world.find('torso').color = TORSO_COLOR;
  }
}
