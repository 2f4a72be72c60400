import { add, distance, times } from '../lib/math.mjs';
import { sixVolume } from '../lib/mesh.mjs';
import { clothVertices, cubeTriangles, cubeVertices, gridIndex, gridPlace, ropeLinks, ropeParticles } from '../lib/soft.mjs';

export function withVertices(Jolt, particles) {
  const shared = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  for (const { position, mass, pinned } of particles) {
    [vertex.mPosition.x, vertex.mPosition.y, vertex.mPosition.z] = position;
    vertex.mInvMass = pinned ? 0 : 1 / mass;
    shared.mVertices.push_back(vertex);
  }
  return shared;
}

export function clothSettings(Jolt, cloth) {
  const { columns, rows } = cloth;
  const mass = cloth.mass / (columns * rows);
  const particles = clothVertices(cloth).map((position, i) => ({ position, mass, pinned: cloth.pinned.includes(i) }));
  const shared = withVertices(Jolt, particles);
  for (let i = 0; i < columns * (rows - 1); i++) {
    if (i % columns === columns - 1) continue;
    shared.AddFace(new Jolt.SoftBodySharedSettingsFace(i, i + columns, i + columns + 1, 0));
    shared.AddFace(new Jolt.SoftBodySharedSettingsFace(i, i + columns + 1, i + 1, 0));
  }
  const attributes = new Jolt.SoftBodySharedSettingsVertexAttributes();
  // The scenes leave shear free, and with this Jolt makes no diagonals.
  attributes.mShearCompliance = Infinity;
  // Long-range attachments are Jolt's own remedy for stretch in pinned cloth.
  if (cloth.pinned.length) attributes.mLRAType = Jolt.SoftBodySharedSettings_ELRAType_EuclideanDistance;
  shared.CreateConstraints(attributes, 1, Jolt.SoftBodySharedSettings_EBendType_None);
  return shared;
}

/** The five tetrahedra of a cell, as corner numbers x + 2y + 4z. Neighbouring cells are mirrored, so that their diagonals agree. */
function tetrahedraOf([x, y, z]) {
  const mirror = (x + y + z) % 2;
  const tips = [1, 2, 4, 7].map((tip) => [tip, tip ^ 1, tip ^ 2, tip ^ 4]);
  return [[0, 3, 5, 6], ...tips].map((corners) => corners.map((corner) => corner ^ mirror));
}

// Jolt has springs and volumes but no modulus. With cells of edge h that keep their volume, equal energy under uniform strain gives
// E = (6 kₐ + 3 k_d) / 4h and G = E / 3 = k_d / 2h, so kₐ = Eh / 3 along an axis and k_d = 2Eh / 3 along a face diagonal.
// Inside the cube 4 tetrahedra share the first and 6 the second, so each adds Eh / 12 or Eh / 9.
export function cubeSettings(Jolt, cube) {
  const { size, divisions, mass, youngModulus, poissonRatio } = cube;
  const vertices = cubeVertices(cube);
  const particles = vertices.map((position) => ({ position, mass: mass / vertices.length }));
  const shared = withVertices(Jolt, particles);
  const h = size / divisions;
  const bulkModulus = youngModulus / (3 - 6 * poissonRatio);
  const springs = new Map();
  for (const cell of times(divisions ** 3, (i) => gridPlace(i, divisions))) {
    for (const corners of tetrahedraOf(cell)) {
      const indices = corners.map((corner) => gridIndex(add(cell, gridPlace(corner, 2)), divisions + 1));
      const sixfold = sixVolume(...indices.map((i) => vertices[i]));
      // Jolt's gradient assumes a positive volume.
      if (sixfold < 0) indices.push(indices.shift());
      // Jolt constrains six times the volume, so the energy K ΔV² / 2V takes a compliance of 36 V / K.
      const compliance = (6 * Math.abs(sixfold)) / bulkModulus;
      shared.mVolumeConstraints.push_back(new Jolt.SoftBodySharedSettingsVolume(...indices, compliance));
      for (const [a, b] of indices.flatMap((a) => indices.filter((b) => a < b).map((b) => [a, b]))) {
        const spring = springs.get(`${a},${b}`) ?? { a, b, stiffness: 0 };
        spring.stiffness += (youngModulus * h) / (distance(vertices[a], vertices[b]) < 1.2 * h ? 12 : 9);
        springs.set(`${a},${b}`, spring);
      }
    }
  }
  for (const { a, b, stiffness } of springs.values()) shared.mEdgeConstraints.push_back(new Jolt.SoftBodySharedSettingsEdge(a, b, 1 / stiffness));
  for (const triangle of cubeTriangles(cube)) shared.AddFace(new Jolt.SoftBodySharedSettingsFace(...triangle, 0));
  shared.CalculateEdgeLengths();
  shared.CalculateVolumeConstraintVolumes();
  return shared;
}

// Edges with long-range attachments stretch far less than edges alone or jointed bodies.
export function ropeSettings(Jolt, rope) {
  const shared = withVertices(Jolt, ropeParticles(rope));
  for (const { a, b } of ropeLinks(rope)) {
    shared.mEdgeConstraints.push_back(new Jolt.SoftBodySharedSettingsEdge(a, b, 0));
    shared.mLRAConstraints.push_back(new Jolt.SoftBodySharedSettingsLRA(0, b, 0));
  }
  shared.CalculateEdgeLengths();
  shared.CalculateLRALengths();
  return shared;
}
