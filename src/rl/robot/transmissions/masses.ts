// The mass matrix in the pose of the file, from the inertia of all that each joint carries (Featherstone's composite rigid bodies). A row has entries
// only for the degrees of freedom that carry its own, and factoring it from the last row to the first keeps it so.
import { AXES, type Vec3, ZERO } from '../../../math/vec3';
import { compose, transformPoint, worldFramesOf } from '../../frames';
import { combine, type Inertial, tensorOf } from '../../inertia';
import type { BodyModel } from '../../mjcf/model';

/** Its motion is a spin, and the velocity that goes with it at the world's origin. */
interface Dof {
  spin: Vec3;
  velocity: Vec3;
  armature: number;
  body: number;
  /** The one that carries it, or −1. */
  parent: number;
}

export class Masses {
  private readonly dofs: Dof[] = [];
  /** Of each body with all beyond it, in the world. */
  private readonly carried: Inertial[] = [];
  /** Each begins at the diagonal. */
  private factors: number[][] | undefined;

  constructor(bodies: readonly BodyModel[]) {
    const frames = worldFramesOf(bodies);
    const lastDofs: number[] = [];
    bodies.forEach(({ joints, parent: outer }, body) => {
      let parent = lastDofs.at(outer) ?? -1;
      for (const { type, axis, anchor, armature } of joints) {
        const pivot = transformPoint(frames[body], type === 'free' ? ZERO : anchor);
        const axes = (type === 'ball' || type === 'free' ? AXES : [axis]).map((own) => frames[body].quaternion.rotate(own));
        const slides = (type === 'free' ? AXES : type === 'slide' ? axes : []).map((velocity) => ({ spin: ZERO, velocity }));
        const turns = (type === 'slide' ? [] : axes).map((spin) => ({ spin, velocity: pivot.cross(spin) }));
        for (const motion of [...slides, ...turns]) parent = this.dofs.push({ ...motion, armature, body, parent }) - 1;
      }
      lastDofs.push(parent);
    });
    const parts = bodies.map(({ inertial }, i) => [{ ...inertial, ...compose(frames[i], inertial) }]);
    for (let i = bodies.length - 1; i > 0; i--) parts[bodies[i].parent].push((this.carried[i] = combine(parts[i])));
  }

  /** What a degree of freedom moves if all others are held. */
  diagonal(index: number): number {
    return this.rowOf(index, 1)[0];
  }

  /** Whether all the degrees of freedom that have one of these efforts lie on one way to a root. */
  isOneBranch(efforts: Float64Array, least: number): boolean {
    let next = efforts.length;
    for (let i = efforts.length - 1; i >= 0; i--) {
      const counts = Math.abs(efforts[i]) > least;
      if (i === next || (counts && next === efforts.length)) next = this.dofs[i].parent;
      else if (counts) return false;
    }
    return true;
  }

  /** The accelerations that these efforts give. */
  solve(efforts: Float64Array): Float64Array {
    const rows = (this.factors ??= this.factor());
    const { dofs } = this;
    const x = efforts.slice();
    for (let i = dofs.length - 1; i >= 0; i--) for (let j = dofs[i].parent, k = 1; j >= 0; j = dofs[j].parent) x[j] -= rows[i][k++] * x[i];
    for (let i = 0; i < dofs.length; i++) {
      x[i] /= rows[i][0];
      for (let j = dofs[i].parent, k = 1; j >= 0; j = dofs[j].parent) x[i] -= rows[i][k++] * x[j];
    }
    return x;
  }

  private rowOf(index: number, most: number): number[] {
    const { spin, velocity, armature, body } = this.dofs[index];
    const whole = this.carried[body];
    const linear = velocity.add(spin.cross(whole.position)).scale(whole.mass);
    const angular = whole.position.cross(linear).add(tensorOf([whole], whole.position).map((row) => row.dot(spin)));
    const row: number[] = [];
    for (let j = index; j >= 0 && row.length < most; j = this.dofs[j].parent) row.push(this.dofs[j].spin.dot(angular) + this.dofs[j].velocity.dot(linear));
    row[0] += armature;
    return row;
  }

  /** Lᵀ·D·L, with D on the diagonal. */
  private factor(): number[][] {
    const { dofs } = this;
    const rows = dofs.map((_, i) => this.rowOf(i, Infinity));
    for (let i = dofs.length - 1; i >= 0; i--) {
      const row = rows[i];
      row[0] = Math.max(row[0], 1e-15);
      for (let j = dofs[i].parent, k = 1; j >= 0; j = dofs[j].parent, k++) {
        const share = row[k] / row[0];
        for (let n = k; n < row.length; n++) rows[j][n - k] -= share * row[n];
        row[k] = share;
      }
    }
    return rows;
  }
}
