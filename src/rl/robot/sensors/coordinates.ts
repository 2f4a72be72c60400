// The sensors of joints, tendons and actuators.
import type { Coupling, Joint } from '../../../index';
import { readLimitEffort } from '../../../inside';
import { angleOf } from '../../../math/trig';
import type { JointModel, Model, Range, TendonModel } from '../../mjcf/model';
import type { Subject } from '../../mjcf/sensors';
import { type Actuator, clampTo } from '../actuators/actuator';
import type { Machinery } from '../machinery';
import type { Rig } from '../rig';
import { lengthOf, speedOf } from '../transmissions/transmission';
import type { Robot } from '../types';
import type { Reader } from './motions';

export type State = Pick<Robot, 'qpos' | 'qvel' | 'actuatorEfforts'>;

interface Coordinate {
  position(): number;
  speed(): number;
}

export const numberReader =
  (read: () => number): Reader =>
  (data, at) =>
    void (data[at] = read());

const copier =
  (numbers: Float64Array, first: number, count: number): Reader =>
  (data, at) => {
    for (let i = 0; i < count; i++) data[at + i] = numbers[first + i];
  };

/** The angle of a ball joint, about the axis of its whole rotation. */
function turnOf({ qposIndex: at, qvelIndex }: JointModel, { qpos, qvel }: State): Coordinate {
  const along = (numbers: Float64Array, first: number): number =>
    qpos[at + 1] * numbers[first] + qpos[at + 2] * numbers[first + 1] + qpos[at + 3] * numbers[first + 2];
  const halfSine = (): number => Math.sqrt(along(qpos, at + 1));
  return { position: () => 2 * angleOf(Math.abs(qpos[at]), halfSine()), speed: () => (qpos[at] < 0 ? -1 : 1) * (along(qvel, qvelIndex) / halfSine() || 0) };
}

export class Coordinates {
  private readonly actuators: Map<Actuator['model'], Actuator>;
  private readonly tendons: Map<TendonModel, number>;

  constructor(
    model: Model,
    private readonly rig: Rig,
    private readonly machinery: Machinery,
    private readonly state: State,
  ) {
    this.actuators = new Map(machinery.actuators.all.map((own) => [own.model, own]));
    this.tendons = new Map(model.tendons.map((tendon, i) => [tendon, i]));
  }

  ofJoint({ type, joint }: Extract<Subject, { of: 'joint' }>): Reader {
    const { qpos, qvel, actuatorEfforts } = this.state;
    const { qposIndex, qvelIndex, range } = joint;
    const isBall = joint.type === 'ball';
    if (type === 'jointpos' || type === 'ballquat') return copier(qpos, qposIndex, isBall ? 4 : 1);
    if (type === 'jointvel' || type === 'ballangvel') return copier(qvel, qvelIndex, isBall ? 3 : 1);
    if (type === 'jointactuatorfrc') return copier(actuatorEfforts, qvelIndex, 1);
    const coordinate = isBall ? turnOf(joint, this.state) : { position: () => qpos[qposIndex], speed: () => qvel[qvelIndex] };
    return this.ofLimit(type, coordinate, range && isBall ? [-Infinity, range[1]] : range, joint.softness.margin, this.rig.joints.get(joint));
  }

  ofTendon({ type, tendon }: Extract<Subject, { of: 'tendon' }>): Reader {
    const { machinery } = this;
    const transmission = machinery.tendons[this.tendons.get(tendon) as number];
    const coordinate = { position: () => lengthOf(transmission), speed: () => speedOf(transmission) };
    if (type === 'tendonpos' || type === 'tendonvel') return numberReader(type === 'tendonpos' ? coordinate.position : coordinate.speed);
    if (type !== 'tendonactuatorfrc') return this.ofLimit(type, coordinate, tendon.range, tendon.softness.margin, machinery.couplings.get(tendon));
    const actuators = machinery.actuators.all.filter((own) => own.transmission === transmission);
    return numberReader(() =>
      clampTo(
        actuators.reduce((sum, { force }) => sum + force, 0),
        tendon.effortRange,
      ),
    );
  }

  ofActuator({ type, actuator }: Extract<Subject, { of: 'actuator' }>): Reader {
    const own = this.actuators.get(actuator) as Actuator;
    const measure = type === 'actuatorpos' ? lengthOf : speedOf;
    return numberReader(type === 'actuatorfrc' ? () => own.force : () => own.gear * measure(own.transmission));
  }

  /** All three are 0 until a limit is within its margin. They are then its distance, how fast that grows, and its push. */
  private ofLimit(type: string, coordinate: Coordinate, range: Range | undefined, margin: number, owner: Joint | Coupling | undefined): Reader {
    if (!range) return numberReader(() => 0);
    if (type.endsWith('frc')) return numberReader(() => (owner && !owner.removed ? readLimitEffort(this.rig.world, owner) : 0));
    const isSpeed = type.endsWith('vel');
    return numberReader(() => {
      const position = coordinate.position();
      const isLow = position - range[0] < margin;
      const distance = (isLow ? position - range[0] : range[1] - position) - margin;
      return distance >= 0 ? 0 : isSpeed ? (isLow ? 1 : -1) * coordinate.speed() : distance;
    });
  }
}
