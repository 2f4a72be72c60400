// Makes the transmissions of a model. All that acts on one joint or tendon shares one.
import type { ActuatorModel, JointModel, Model, TendonModel } from '../../mjcf/model';
import type { Rig } from '../rig';
import { Adhesion, reachesOf } from './adhesion';
import { type Carrier, Carriers } from './carriers';
import { Loads } from './loads';
import { Masses } from './masses';
import { BallDrive, FreeDrive, RelativeDrive, SliderCrank, Thruster } from './mechanisms';
import { Path } from './paths';
import { Struts } from './struts';
import { type Follower, JointSum, SpatialTransmission, type Sum, type Transmission } from './transmission';

export class Transmissions {
  readonly carriers: Carriers;
  readonly loads: Loads;
  private readonly shared = new Map<JointModel | TendonModel, JointSum | Path>();
  private readonly carrierOf = new Map<JointModel, Carrier>();
  private readonly struts: Struts[] = [];
  private knownMasses: Masses | undefined;
  private reaches: ReturnType<typeof reachesOf> | undefined;

  constructor(
    private readonly model: Model,
    private readonly rig: Rig,
    private readonly qpos: Float64Array,
    private readonly qvel: Float64Array,
  ) {
    this.carriers = new Carriers(rig);
    this.loads = new Loads(rig.links, qpos);
    rig.links.forEach(({ joints }, i) => joints.forEach((joint) => this.carrierOf.set(joint, this.carriers.all[i])));
  }

  get masses(): Masses {
    return (this.knownMasses ??= new Masses(this.model.bodies));
  }

  get dofCount(): number {
    return this.qvel.length;
  }

  /** Those whose joints must be moved before each tick. */
  get followers(): Follower[] {
    return [...[...this.shared.values()].filter((own): own is Path => own instanceof Path && own.slides), ...this.struts];
  }

  /** This may add joints to the world. */
  sumOf(transmission: Transmission): Sum {
    if (transmission instanceof Path || !(transmission instanceof SpatialTransmission)) return (transmission as Path | JointSum).sum();
    const struts = new Struts(transmission);
    this.struts.push(struts);
    return struts.sum;
  }

  /** Of a hinge, a slide or a tendon. */
  of(owner: JointModel | TendonModel): JointSum | Path {
    const [terms, legs] = 'legs' in owner ? [owner.terms, owner.legs] : [[{ joint: owner, coefficient: 1 }], []];
    const own =
      this.shared.get(owner) ??
      (legs.length > 0 ? new Path(legs, this.carriers) : new JointSum(terms, this.rig.joints, this.qpos, this.qvel, this.carriers.outlook));
    this.shared.set(owner, own);
    return own;
  }

  /** Also returns what its length and its force are multiplied by. One that takes all of a gear has 1. */
  ofActuator({ transmission: own, gear }: ActuatorModel): [Transmission, gear: number] {
    const { carriers } = this;
    if (own.type === 'tendon') return [this.of(own.tendon), gear[0]];
    if (own.type === 'crank') return [new SliderCrank(carriers.mark(own.crank), carriers.mark(own.slider), own.rod), gear[0]];
    if (own.type === 'body') return [new Adhesion(own.body, this.model, this.rig, carriers, (this.reaches ??= reachesOf(this.rig))), 1];
    if (own.type === 'site') {
      const site = carriers.mark(own.site);
      return [own.reference ? new RelativeDrive(site, carriers.mark(own.reference), gear) : new Thruster(site, carriers.all[0], gear), 1];
    }
    const { joint, isInParent } = own;
    const carrier = this.carrierOf.get(joint) as Carrier;
    if (joint.type === 'ball') return [new BallDrive(joint, carrier, gear, isInParent, this.qpos, carriers.outlook), 1];
    return joint.type === 'free' ? [new FreeDrive(carrier, gear, isInParent), 1] : [this.of(joint), gear[0]];
  }

  /** The acceleration along it that a unit force gives. The rig must be in the pose of the file. */
  inverseMassOf(transmission: Transmission): number {
    const moment = this.momentOf(transmission);
    return this.masses.solve(moment).reduce((sum, part, i) => sum + part * moment[i], 0);
  }

  /** What a unit force along a transmission exerts for each number of qvel, in the present pose. */
  momentOf(transmission: Transmission): Float64Array {
    const moment = new Float64Array(this.qvel.length);
    transmission.measure();
    transmission.project(1, moment, this.loads);
    this.loads.drain(moment);
    return moment;
  }
}
