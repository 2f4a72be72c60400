import { Color, Quaternion, Vector3 } from 'three';
import { createInstances } from './instances.js';
import { createPieces } from './shapes.js';

const TYRE = new Color(0x4a5268);
const [{ solid }] = createPieces({})({ shape: { type: 'cylinder', radius: 1, length: 1 } });
const [position, rotation, size, Y] = [new Vector3(), new Quaternion(), new Vector3(), new Vector3(0, 1, 0)];
const [axle, toAxle] = [new Vector3(), new Quaternion()];

/** The wheels of every vehicle, as cylinders. */
export function wheelsView(world) {
  const wheels = world.vehicles.flatMap((vehicle) => vehicle.wheels.map((wheel) => ({ vehicle, wheel })));
  const { mesh, update } = createInstances(solid.geometry, solid.material, wheels);

  function describe({ vehicle: { up, forward }, wheel: { renderPosition, renderQuaternion, radius, width } }, matrix, color) {
    toAxle.setFromUnitVectors(Y, axle.copy(up.cross(forward)).normalize());
    matrix.compose(position.copy(renderPosition), rotation.fromArray(renderQuaternion.toArray()).multiply(toAxle), size.set(radius, width, radius));
    color.copy(TYRE);
  }

  return { object: mesh, update: () => update(describe) };
}
