/** On one layer, and colliding with all others. */
const GROUPS = 0x0002fffd;

/** Rapier's kinematic controller, with steps and snapping on. Its `update` must run before each step. */
export function addRapierCharacter(Rapier, world, [x, y, z], { radius, height, stepHeight, maxSlope }) {
  const body = world.createRigidBody(Rapier.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y + height / 2, z));
  const collider = world.createCollider(Rapier.ColliderDesc.capsule(height / 2 - radius, radius).setCollisionGroups(GROUPS), body);
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(stepHeight, 0.1, true);
  controller.enableSnapToGround(stepHeight);
  controller.setMaxSlopeClimbAngle(maxSlope);
  controller.setMinSlopeSlideAngle(maxSlope);
  const walk = { x: 0, y: 0, z: 0 };
  const dt = world.timestep;
  return {
    update() {
      walk.y = (controller.computedGrounded() ? 0 : walk.y) + world.gravity.y * dt;
      controller.computeColliderMovement(collider, { x: walk.x * dt, y: walk.y * dt, z: walk.z * dt }, undefined, GROUPS);
      const [from, by] = [body.translation(), controller.computedMovement()];
      body.setNextKinematicTranslation({ x: from.x + by.x, y: from.y + by.y, z: from.z + by.z });
    },
    walk: (x, z) => Object.assign(walk, { x, z }),
    position: () => [body.translation().x, body.translation().y - height / 2, body.translation().z],
  };
}
