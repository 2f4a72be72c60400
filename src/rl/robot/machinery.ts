// What acts between the bodies of a rig beside its own joints: tendons, equalities and actuators.
import type { Coupling } from '../../index';
import type { Warnings } from '../mjcf/error';
import type { Model, TendonModel } from '../mjcf/model';
import { Actuators } from './actuators';
import type { Visit } from './actuators/fitting';
import { addEqualities } from './equalities';
import { place } from './placing';
import type { Rig } from './rig';
import { addTendons } from './tendons';
import { Transmissions } from './transmissions';
import type { Carriers } from './transmissions/carriers';
import type { Follower, Transmission } from './transmissions/transmission';
import type { Robot } from './types';

export class Machinery {
  readonly actuators: Actuators;
  /** In the order of the model's. */
  readonly tendons: readonly Transmission[];
  /** Of each tendon that has one. */
  readonly couplings = new Map<TendonModel, Coupling>();
  readonly carriers: Carriers;
  /** Whether `beforeTick` reads qpos and qvel. */
  readonly readsState: boolean;
  /** Seconds into a tick at which the world's integrator takes its forces. */
  private readonly lead: number;
  private readonly followers: readonly Follower[];

  /** The rig and `qpos` must be in the pose of the file. */
  constructor(model: Model, rig: Rig, { qpos, qvel, ctrl }: Pick<Robot, 'qpos' | 'qvel' | 'ctrl'>, warnings: Warnings) {
    const transmissions = new Transmissions(model, rig, qpos, qvel);
    this.lead = model.settings.integrator === 'midpoint' ? model.settings.timestep / 2 : 0;
    this.carriers = transmissions.carriers;
    const move = (): void => place(rig, qpos, qvel);
    const visit: Visit = (look) => {
      const rest = qpos.slice();
      const found = look(qpos, move);
      qpos.set(rest);
      move();
      return found;
    };
    this.tendons = model.tendons.map((tendon) => transmissions.of(tendon));
    this.actuators = new Actuators(model, rig, transmissions, ctrl, visit, warnings);
    this.followers = [
      ...addTendons(model, rig.world, transmissions, visit, this.couplings, warnings),
      ...addEqualities(model, rig, transmissions),
      ...transmissions.followers,
    ];
    this.readsState = this.actuators.readsState || this.followers.some(({ readsJoints }) => readsJoints);
  }

  /** `isFirst` says that the controls may have changed. */
  beforeTick(isFirst: boolean): void {
    this.carriers.outlook.seconds = this.lead;
    try {
      for (let i = 0; i < this.followers.length; i++) this.followers[i].follow();
      this.actuators.apply(isFirst);
    } finally {
      this.carriers.outlook.seconds = 0;
    }
  }
}
