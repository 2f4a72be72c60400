/** Jolt's CharacterVirtual, moved as its samples do. Its `update` must run before each step. */
export function addJoltCharacter(Jolt, jolt, layer, { dt, gravity }, position, { radius, height, stepHeight, maxSlope }) {
  const identity = Jolt.Quat.prototype.sIdentity();
  const settings = new Jolt.CharacterVirtualSettings();
  const capsule = new Jolt.CapsuleShapeSettings(height / 2 - radius, radius);
  settings.mShape = new Jolt.RotatedTranslatedShapeSettings(new Jolt.Vec3(0, height / 2, 0), identity, capsule).Create().Get();
  settings.mMaxSlopeAngle = maxSlope;
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -radius);
  const character = new Jolt.CharacterVirtual(settings, new Jolt.RVec3(...position), identity, jolt.GetPhysicsSystem());
  const moves = new Jolt.ExtendedUpdateSettings();
  moves.mWalkStairsStepUp = new Jolt.Vec3(0, stepHeight, 0);
  const broadPhase = new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), layer);
  const objects = new Jolt.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), layer);
  const [bodies, shapes, allocator] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter(), jolt.GetTempAllocator()];
  const [velocity, down] = [new Jolt.Vec3(), new Jolt.Vec3(...gravity)];
  const walk = { x: 0, y: 0, z: 0 };
  return {
    update() {
      walk.y = (character.GetGroundState() === Jolt.EGroundState_OnGround ? 0 : walk.y) + gravity[1] * dt;
      velocity.Set(walk.x, walk.y, walk.z);
      character.SetLinearVelocity(velocity);
      character.ExtendedUpdate(dt, down, moves, broadPhase, objects, bodies, shapes, allocator);
    },
    walk: (x, z) => Object.assign(walk, { x, z }),
    position: () => [character.GetPosition().GetX(), character.GetPosition().GetY(), character.GetPosition().GetZ()],
  };
}
