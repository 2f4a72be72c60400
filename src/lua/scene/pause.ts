import { Body, type Particle, type World } from '../../index';

const canMove = (object: Body | Particle): boolean => object.enabled && !object.sleeping && !(object instanceof Body && object.type === 'static');

/** Holds a world still for one tick. Between ticks all is enabled, so that it can be picked, drawn and saved as ever. */
export class Pause {
  private held: (Body | Particle)[] = [];

  constructor(private readonly world: World) {}

  hold(): void {
    const objects = [...this.world.bodies, ...this.world.particles];
    // Disabling something wakes what it touches, which must then be held too.
    for (let awake = objects.filter(canMove); awake.length > 0; awake = objects.filter(canMove)) {
      for (const object of awake) {
        object.enabled = false;
        this.held.push(object);
      }
    }
  }

  release(): void {
    if (this.held.length === 0) return;
    for (const object of this.held) if (!object.removed) object.enabled = true;
    this.held = [];
  }
}
