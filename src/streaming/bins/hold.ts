import { Body, Vec3 } from '../../index';
import { type HeldPart, resume, stop } from '../../inside';
import type { Part } from './parts';

interface Motion {
  velocity: Vec3;
  angularVelocity: Vec3;
}

const STILL = /* @__PURE__ */ new Vec3();

/**
 * Keeps parts in place, and their motion for later. A body becomes kinematic, and a particle pinned.
 * Were they disabled instead, whatever rests on them or hangs from them would fall, and `enabled` would no longer be the user's.
 */
export class Hold {
  private readonly motions = new Map<Part, Motion>();

  constructor(held: readonly HeldPart[] = []) {
    for (const { part, velocity, angularVelocity } of held)
      this.motions.set(part, { velocity: Vec3.from(velocity), angularVelocity: Vec3.from(angularVelocity) });
  }

  get isEmpty(): boolean {
    return this.motions.size === 0;
  }

  velocityOf(part: Part): Vec3 {
    return this.motions.get(part)?.velocity ?? part.velocity;
  }

  /** Stops each part that is free, or was given a velocity while held. Returns whether there was one. */
  freeze(parts: readonly Part[]): boolean {
    let hasFrozen = false;
    for (const part of parts) {
      if (part instanceof Body ? part.type === 'dynamic' : !part.pinned) {
        this.motions.set(part, { velocity: part.velocity, angularVelocity: part instanceof Body ? part.angularVelocity : STILL });
        stop(part);
        hasFrozen = true;
      } else if (part instanceof Body && !part.sleeping && this.takeWrites(part)) hasFrozen = true;
    }
    return hasFrozen;
  }

  release(): void {
    this.save().forEach(resume);
  }

  save(): HeldPart[] {
    const living = [...this.motions].filter(([part]) => !part.removed);
    return living.map(([part, { velocity, angularVelocity }]) => ({ part, velocity: velocity.toArray(), angularVelocity: angularVelocity.toArray() }));
  }

  private takeWrites(body: Body): boolean {
    const motion = this.motions.get(body);
    if (!motion) return false;
    const { velocity, angularVelocity } = body;
    const [isPushed, isSpun] = [!velocity.equals(STILL), !angularVelocity.equals(STILL)];
    if (isPushed) motion.velocity = velocity;
    if (isSpun) motion.angularVelocity = angularVelocity;
    if (isPushed || isSpun) body.velocity = body.angularVelocity = STILL;
    return isPushed || isSpun;
  }
}
