// Skinned cloth, set up as in Jolt's SoftBodySkinnedConstraintTest sample.
import { withVertices } from './jolt-soft.mjs';

const JOINT_BYTES = 64;

export function capeSettings(Jolt, { vertices, triangles, joints, weights, maxDistance, backstop, mass }) {
  const shared = withVertices(
    Jolt,
    vertices.map((position, i) => ({ position, mass: mass / vertices.length, pinned: maxDistance[i] === 0 })),
  );
  for (const triangle of triangles) shared.AddFace(new Jolt.SoftBodySharedSettingsFace(...triangle, 0));
  const attributes = new Jolt.SoftBodySharedSettingsVertexAttributes();
  attributes.mLRAType = Jolt.SoftBodySharedSettings_ELRAType_GeodesicDistance;
  // With no tolerance it takes no two triangles for a quad, so it has one edge for each side of a triangle, as tautline does.
  shared.CreateConstraints(attributes, 1, Jolt.SoftBodySharedSettings_EBendType_None, 0);

  // The scene's matrices begin from the vertices as given, so each inverse bind matrix is the identity.
  shared.mInvBindMatrices.resize(1 + Math.max(...joints.flat()));
  for (let joint = 0; joint < shared.mInvBindMatrices.size(); joint++) {
    Object.assign(shared.mInvBindMatrices.at(joint), { mJointIndex: joint, mInvBind: Jolt.Mat44.prototype.sIdentity() });
  }
  shared.mSkinnedConstraints.resize(vertices.length);
  vertices.forEach((_, i) => {
    const skinned = Object.assign(shared.mSkinnedConstraints.at(i), {
      mVertex: i,
      mMaxDistance: maxDistance[i],
      mBackStopDistance: backstop,
      mBackStopRadius: 40,
    });
    // It reads a vertex's weights up to the first that is 0.
    const used = joints[i].map((joint, k) => ({ mInvBindIndex: joint, mWeight: weights[i][k] })).filter(({ mWeight }) => mWeight > 0);
    used.forEach((weight, k) => Object.assign(skinned.get_mWeights(k), weight));
  });
  shared.CalculateSkinnedConstraintNormals();
  return shared;
}

/** Returns a function that poses a soft body which stays at the origin. It starts on its skin. */
export function capePoser(Jolt, jolt, motion, { joints }) {
  const count = 1 + Math.max(...joints.flat());
  const pose = new Jolt.ArrayMat44();
  for (let joint = 0; joint < count; joint++) pose.push_back(Jolt.Mat44.prototype.sIdentity());
  // The binding returns one shared temporary, so it gets a copy.
  const root = new Jolt.RMat44();
  Jolt.HEAPF32.copyWithin(Jolt.getPointer(root) >> 2, Jolt.getPointer(pose.data()) >> 2, (Jolt.getPointer(pose.data()) + JOINT_BYTES) >> 2);
  const [data, allocator] = [pose.data(), jolt.GetTempAllocator()];
  motion.SkinVertices(root, data, count, true, allocator);
  return (matrices) => {
    Jolt.HEAPF32.set(matrices, Jolt.getPointer(data) >> 2);
    motion.SkinVertices(root, data, count, false, allocator);
  };
}
