// Gives one link its drag for the next tick. A force that is held for a tick is stable only while it changes a speed by less than that speed.
// Past that, it is taken later in the tick: (M + θhD) Δv = h (f + other forces), and the drag is f − θD Δv, for a mass matrix M and a damping D.
// The other forces are the weight, and the loads of the last tick. So a steady motion has exactly its drag, however light the link.
import type { Joint, Vec3 } from '../../../index';
import { pushBody } from '../../../inside';
import { solveSymmetric } from '../../../math/matrix';
import { AXES, ZERO } from '../../../math/vec3';
import type { Frame } from '../../frames';
import type { Carrier } from '../transmissions/carriers';
import { Vector } from '../transmissions/vector';
import { addJointLoads } from '../wrenches';
import type { Law } from './laws';

interface Part {
  law: Law;
  /** Six rows, from the motion of the link to that of the part. */
  rows: Float64Array;
  /** For each row, one over the mass that a force along it meets. */
  mobilities: number[];
  damping: Float64Array;
}

const [own, motion, wrench, total, change] = Array.from({ length: 5 }, () => new Float64Array(6));
const [dampers, matrix] = [new Float64Array(36), new Float64Array(36)];
const [force, torque] = [new Vector(), new Vector()];

function dotRow(rows: Float64Array, row: number, vector: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < 6; i++) sum += rows[6 * row + i] * vector[i];
  return sum;
}

/** Solves for `change` in place, by elimination. The matrix is positive definite, so it needs no pivots. */
function solve(): void {
  for (let i = 0; i < 6; i++) {
    for (let j = i + 1; j < 6; j++) {
      const share = matrix[6 * j + i] / matrix[7 * i];
      for (let k = i; k < 6; k++) matrix[6 * j + k] -= share * matrix[6 * i + k];
      change[j] -= share * change[i];
    }
  }
  for (let i = 5; i >= 0; i--) {
    for (let j = i + 1; j < 6; j++) change[i] -= matrix[6 * i + j] * change[j];
    change[i] /= matrix[7 * i];
  }
}

/** All its numbers are along its own axes, and about its centre of mass. */
export class Immersed {
  private readonly parts: Part[] = [];
  private readonly inertia: number[];
  private readonly masses = new Float64Array(36);

  constructor(
    private readonly carrier: Carrier,
    private readonly joints: readonly Joint[],
  ) {
    const { mass, inertia, inertiaProducts: products } = carrier.body;
    const [xx, yy, zz, xy, yz, zx] = (this.inertia = [...inertia.toArray(), ...products.toArray()]);
    const rows = [
      [xx, xy, zx],
      [xy, yy, yz],
      [zx, yz, zz],
    ];
    for (let i = 0; i < 3; i++) {
      this.masses[7 * i] = mass;
      this.masses.set(rows[i], 6 * (3 + i) + 3);
    }
  }

  add({ position, quaternion }: Frame, law: Law): void {
    const { centerOfMass, mass } = this.carrier.body;
    const axes = AXES.map((axis) => quaternion.rotate(axis));
    const rows = [...axes.map((axis) => [axis, position.sub(centerOfMass).cross(axis)]), ...axes.map((axis) => [ZERO, axis])];
    const mobilities = rows.map(([linear, angular]) => linear.dot(linear) / mass + angular.dot(solveSymmetric(this.inertia, angular.toArray())));
    this.parts.push({ law, rows: Float64Array.from(rows.flat().flatMap((part) => part.toArray())), mobilities, damping: new Float64Array(6) });
  }

  drag(wind: Vec3, h: number): void {
    const { carrier, parts } = this;
    if (carrier.body.removed) return;
    carrier.measure().toLocal(force.copy(carrier.velocity).add(wind, -1)).write(own, 0);
    carrier.toLocal(torque.copy(carrier.spin)).write(own, 3);
    total.fill(0);
    // The trace of h M⁻¹ D, which bounds the share that any motion loses.
    let share = 0;
    for (let p = 0; p < parts.length; p++) {
      const { law, rows, mobilities, damping } = parts[p];
      for (let row = 0; row < 6; row++) motion[row] = dotRow(rows, row, own);
      law(motion, wrench, damping);
      for (let row = 0; row < 6; row++) {
        share += h * damping[row] * mobilities[row];
        for (let i = 0; i < 6; i++) total[i] += rows[6 * row + i] * wrench[row];
      }
    }
    if (share > 1) this.postpone(1 - 1 / share, h);
    pushBody(carrier.world, carrier.body, carrier.toWorld(force.set(total[0], total[1], total[2])), carrier.toWorld(torque.set(total[3], total[4], total[5])));
  }

  private postpone(theta: number, h: number): void {
    const { carrier } = this;
    const { body, world } = carrier;
    dampers.fill(0);
    for (const { rows, damping } of this.parts) {
      for (let row = 0; row < 6; row++) {
        for (let i = 0; i < 6; i++) for (let j = 0; j < 6; j++) dampers[6 * i + j] += theta * damping[row] * rows[6 * row + i] * rows[6 * row + j];
      }
    }
    addJointLoads(carrier, this.joints, force.copy(body.contactForce).add(world.gravity, body.mass * body.gravityScale), torque.copy(body.contactTorque));
    carrier.toLocal(force).write(change, 0);
    carrier.toLocal(torque).write(change, 3);
    for (let i = 0; i < 6; i++) change[i] = h * (change[i] + total[i]);
    for (let i = 0; i < 36; i++) matrix[i] = this.masses[i] + h * dampers[i];
    solve();
    for (let i = 0; i < 6; i++) total[i] -= dotRow(dampers, i, change);
  }
}
