// All the sensors of a robot. They measure nothing until their data is first read, except the velocities that accelerations need.
import { clamp } from '../../../math/clamp';
import type { Warnings } from '../../mjcf/error';
import type { Model } from '../../mjcf/model';
import type { SensorModel, Subject, Zone } from '../../mjcf/sensors';
import type { Machinery } from '../machinery';
import type { Rig } from '../rig';
import { Vector } from '../transmissions/vector';
import type { RobotSensor } from '../types';
import { Coordinates, numberReader, type State } from './coordinates';
import { spanOf } from './crossings';
import { accelerationOf, frameReader, vectorReader } from './frames';
import { Motions, type Reader } from './motions';
import { Pressures } from './pressures';
import { Rays } from './rays';
import { Subtrees } from './subtrees';

const [from, along, spare] = [new Vector(), new Vector(), new Vector()];

export class Sensors {
  readonly parts: readonly RobotSensor[];
  private readonly numbers: Float64Array;
  private readonly readers: Reader[];
  private readonly bounded: SensorModel[];
  private readonly motions: Motions;
  private readonly pressures: Pressures;
  private readonly subtrees: Subtrees;
  private readonly coordinates: Coordinates;
  private rays: Rays | undefined;
  /** The clock's time at some tick, and that tick. It is the state of an assembly, so snapshots have it. */
  private epoch: Float64Array | undefined;
  private isWatched = false;

  constructor(
    private readonly model: Model,
    private readonly rig: Rig,
    machinery: Machinery,
    state: State,
    private readonly warnings: Warnings,
  ) {
    const { sensors, settings } = model;
    this.numbers = new Float64Array(sensors.reduce((sum, { size }) => sum + size, 0));
    this.motions = new Motions(rig, machinery.carriers);
    this.pressures = new Pressures(rig);
    this.subtrees = new Subtrees(model, rig, this.motions, this.pressures);
    this.coordinates = new Coordinates(model, rig, machinery, state);
    this.readers = settings.on.sensor ? sensors.map((sensor) => this.readerOf(sensor)) : [];
    this.bounded = sensors.filter(({ cutoff }) => cutoff < Infinity);
    this.parts = Object.freeze(sensors.map((sensor) => this.show(sensor)));
    this.motions.sample();
  }

  /** From its first use on, every `update` fills it. */
  get data(): Float64Array {
    this.watch();
    return this.numbers;
  }

  /** Before the last tick of a step. */
  prepare(): void {
    this.motions.sample();
  }

  /** After the world has gone on, and qpos and qvel have been read. */
  update(): void {
    this.motions.sample();
    if (this.isWatched) this.fill();
  }

  /** After the bodies have been placed. With a `time`, the clock is set. */
  restart(time?: number): void {
    if (time !== undefined) this.epoch?.set([time, this.rig.world.tickCount]);
    this.motions.sample();
    this.update();
  }

  private watch(): void {
    if (!this.isWatched) this.fill();
    this.isWatched = true;
  }

  private fill(): void {
    const { numbers, readers, model } = this;
    this.motions.measure();
    this.pressures.forget();
    this.rays?.measure();
    for (let i = 0; i < readers.length; i++) readers[i](numbers, model.sensors[i].index);
    for (const { index, size, cutoff } of this.bounded) for (let at = index; at < index + size; at++) numbers[at] = clamp(numbers[at], -cutoff, cutoff);
  }

  private show({ name, type, index, size }: SensorModel): RobotSensor {
    const view = this.numbers.subarray(index, index + size);
    const values = (): Float64Array => {
      this.watch();
      return view;
    };
    return Object.freeze({
      name,
      type,
      dataIndex: index,
      size,
      get data() {
        return values();
      },
    });
  }

  private readerOf({ subject, size }: SensorModel): Reader {
    const { motions, coordinates } = this;
    const { world } = this.rig;
    switch (subject.of) {
      case 'joint':
        return coordinates.ofJoint(subject);
      case 'tendon':
        return coordinates.ofTendon(subject);
      case 'actuator':
        return coordinates.ofActuator(subject);
      case 'frame':
        return frameReader(subject, motions);
      case 'subtree':
        return this.subtrees.reader(subject);
      case 'site':
        return this.siteReader(subject);
      case 'ray':
        return (this.rays ??= new Rays(this.model, this.rig, motions, this.warnings)).reader(subject);
      case 'zone': {
        const [{ type, size: halves }, zone, spot] = [subject.site, motions.spot(subject.site), motions.spot(subject.frame)];
        return numberReader(() => Number(!spanOf(type, halves, zone.toLocal(spot.position(from).add(zone.position(spare), -1)), along.set(0, 0, 0)).isEmpty));
      }
      case 'clock': {
        const epoch = (this.epoch ??= world.addAssembly({ kind: 'clock', state: [0, 0] }, () => undefined).state);
        return numberReader(() => epoch[0] + (world.tickCount - epoch[1]) * world.fixedDt);
      }
      default:
        return (data, at) => void data.fill(subject.value, at, at + size);
    }
  }

  private siteReader({ type, site }: Extract<Subject, { of: 'site' }>): Reader {
    if (type === 'force' || type === 'torque') return this.subtrees.loadReader(site, type);
    if (type === 'touch') return this.touchReader(site);
    const spot = this.motions.spot(site);
    const read: (into: Vector) => Vector =
      type === 'accelerometer'
        ? accelerationOf(spot, this.motions)
        : type === 'velocimeter'
          ? (into) => spot.velocity(into)
          : (into) => into.copy(type === 'gyro' ? spot.carrier.spin : this.model.settings.magnetic);
    return vectorReader((into) => spot.toLocal(read(into)));
  }

  /** As in MuJoCo, a contact counts if the ray from it, away from the body, meets the site. */
  private touchReader(site: Zone): Reader {
    const { pressures } = this;
    const spot = this.motions.spot(site);
    return numberReader(() => {
      let total = 0;
      for (const contact of pressures.on(spot.carrier.body)) {
        if (pressures.ownerOf(contact) !== site.body) continue;
        spot.toLocal(from.copy(contact.point).add(spot.position(spare), -1));
        const span = spanOf(site.type, site.size, from, spot.toLocal(along.copy(contact.normal).scale(-1)));
        if (!span.isEmpty && span.leave >= 0) total += Math.max(contact.force.dot(contact.normal), 0);
      }
      return total;
    });
  }
}
