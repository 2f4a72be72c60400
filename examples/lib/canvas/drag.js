import { isDrag } from '../press.ts';

/** Metres from a particle's edge within which a press takes it. */
const REACH = 0.15;
/** The grip's spring, for each kilogram held: newtons per metre, and newton-seconds per metre (critical damping). */
const STIFFNESS = 900;
const DAMPING = 60;

/**
 * Lets the pointer drag particles. It moves a pinned particle, the hand, that holds the chosen one by a spring.
 * Pinning the chosen one itself would let the pointer take it further than its rigid links can follow.
 * Returns a function to call once a frame.
 */
export function enableDragging(view, currentWorld) {
  const { canvas } = view;
  let hand;
  let pointer;
  /** `{ event, particle }`, until a press becomes a drag. */
  let pressed;

  function release() {
    // A reset removes the hand along with its world.
    if (hand && !hand.removed) currentWorld().remove(hand);
    hand = pressed = undefined;
  }

  canvas.addEventListener('pointerdown', (event) => {
    release();
    pointer = view.toWorld(event);
    const particle = nearest(currentWorld(), pointer);
    if (!particle) return;
    pressed = { event, particle };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener('pointermove', (event) => {
    pointer = view.toWorld(event);
    if (pressed && isDrag(pressed.event, event)) {
      if (!pressed.particle.removed) hand = grip(currentWorld(), pressed.particle);
      pressed = undefined;
    }
    canvas.style.cursor = hand ? 'grabbing' : nearest(currentWorld(), pointer) ? 'grab' : '';
  });
  canvas.addEventListener('lostpointercapture', release);

  return () => {
    if (hand && !hand.removed) hand.moveTo({ ...pointer, z: hand.position.z });
  };
}

function grip(world, particle) {
  const hand = world.addParticle({ position: particle.position, pinned: true, radius: 0.03, mask: 0, color: 0xffffff });
  // A light particle has its neighbours to carry too.
  const mass = Math.max(particle.mass, 1);
  world.addConstraint(hand, particle, { compliance: 1 / (STIFFNESS * mass), damping: DAMPING * mass });
  return hand;
}

function nearest(world, { x, y }) {
  let found;
  let least = REACH;
  for (const particle of world.particles) {
    const { position, radius, pinned } = particle;
    const gap = Math.hypot(position.x - x, position.y - y) - radius;
    if (!pinned && gap < least) [found, least] = [particle, gap];
  }
  return found;
}
