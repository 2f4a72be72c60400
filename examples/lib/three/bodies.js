import { Vec3 } from 'tautline';
import { BoxGeometry, CapsuleGeometry, Group, Mesh, MeshStandardMaterial, PlaneGeometry, SphereGeometry } from 'three';

const DEFAULT_COLOR = 0xc9d2e3;
/** Metres. A plane is endless, and this much of it is drawn. */
const PLANE_SIDE = 100;

const GEOMETRIES = {
  sphere: ({ radius }) => new SphereGeometry(radius, 48, 24),
  box: ({ size }) => new BoxGeometry(...Vec3.from(size).toArray()),
  capsule: ({ radius, length }) => new CapsuleGeometry(radius, length, 8, 24),
  plane: () => new PlaneGeometry(PLANE_SIDE, PLANE_SIDE).rotateX(-Math.PI / 2),
};

const materials = new Map();

function materialOf(color) {
  if (!materials.has(color)) materials.set(color, new MeshStandardMaterial({ color, roughness: 0.55 }));
  return materials.get(color);
}

/** A mesh for each shape of a body. */
export function bodyView(body) {
  const object = new Group();
  for (const placed of body.shapes) {
    const mesh = new Mesh(GEOMETRIES[placed.shape.type](placed.shape));
    copyPose(placed, mesh);
    object.add(mesh);
  }
  return {
    object,
    update() {
      copyPose({ position: body.renderPosition, quaternion: body.renderQuaternion }, object);
      for (const mesh of object.children) mesh.material = materialOf(body.color ?? DEFAULT_COLOR);
    },
  };
}

function copyPose({ position, quaternion }, object) {
  object.position.copy(position);
  object.quaternion.fromArray(quaternion.toArray());
}
