import { CylinderGeometry, Quaternion, Vector3 } from 'three';

const UP = new Vector3(0, 1, 0);
const [start, span, scale] = [new Vector3(), new Vector3(), new Vector3()];
const turn = new Quaternion();

/** A rod of the given radius from `from` to `to`, for a geometry from `createRod`. */
export function placeRod(matrix, from, to, radius) {
  span.copy(to).sub(start.copy(from));
  scale.set(radius, span.length(), radius);
  matrix.compose(start, turn.setFromUnitVectors(UP, span.normalize()), scale);
}

export const createRod = () => new CylinderGeometry(1, 1, 1, 8, 1, true).translate(0, 0.5, 0);
