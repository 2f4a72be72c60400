// The sensors of a body with all that hangs from it: its centre of mass, its momentum, and the load that its parent bears.
import { type Vec3, ZERO } from '../../../math/vec3';
import type { Model } from '../../mjcf/model';
import type { Subject, Zone } from '../../mjcf/sensors';
import type { Rig } from '../rig';
import { Vector } from '../transmissions/vector';
import { addJointLoads, jointsByBody } from '../wrenches';
import { vectorReader } from './frames';
import type { Motions, Reader, Spot } from './motions';
import type { Pressures } from './pressures';

interface Mass {
  mass: number;
  moments: Vec3;
  /** At its centre, and along its principal axes. */
  spot: Spot;
}

const [centre, arm, spare, force, torque, ownForce, ownTorque] = Array.from({ length: 7 }, () => new Vector());

/** The inertia tensor of a mass, times a vector, in place. */
function timesInertia({ spot, moments }: Mass, vector: Vector): Vector {
  const { x, y, z } = spot.toLocal(vector);
  return spot.toWorld(vector.set(x * moments.x, y * moments.y, z * moments.z));
}

export class Subtrees {
  private readonly masses = new Map<number, Mass>();
  /** The bodies are in the order of a walk, so a subtree is those from its root up to this. */
  private readonly ends: number[];
  private joints: ReturnType<typeof jointsByBody> | undefined;

  constructor(
    private readonly model: Model,
    private readonly rig: Rig,
    private readonly motions: Motions,
    private readonly pressures: Pressures,
  ) {
    const { bodies } = model;
    this.ends = bodies.map((_, i) => i + 1);
    for (let i = bodies.length - 1; i > 0; i--) this.ends[bodies[i].parent] = Math.max(this.ends[bodies[i].parent], this.ends[i]);
  }

  reader({ type, body }: Extract<Subject, { of: 'subtree' }>): Reader {
    const masses = this.massesFrom(body);
    const total = masses.reduce((sum, { mass }) => sum + mass, 0);
    const mean = (into: Vector, of: 'position' | 'velocity'): Vector => {
      if (total === 0) return masses[0].spot[of](into);
      into.set(0, 0, 0);
      for (const { mass, spot } of masses) into.add(spot[of](spare), mass / total);
      return into;
    };
    if (type !== 'subtreeangmom') return vectorReader((into) => mean(into, type === 'subtreecom' ? 'position' : 'velocity'));
    return vectorReader((into) => {
      mean(centre, 'position');
      into.set(0, 0, 0);
      for (const part of masses) {
        const { mass, spot } = part;
        into.add(timesInertia(part, spare.copy(spot.carrier.spin))).addCross(spot.position(arm).add(centre, -1), spot.velocity(spare), mass);
      }
      return into;
    });
  }

  /** What the parent of a site's body exerts on it, by Newton's and Euler's laws for the subtree, less its contacts and its equalities. */
  loadReader(site: Zone, type: 'force' | 'torque'): Reader {
    const { motions, pressures, rig } = this;
    const own = motions.spot(site);
    const masses = this.massesFrom(site.body).map((part) => ({ ...part, accelerations: motions.accelerationsOf(part.spot) }));
    const isWithin = (body: number): boolean => body >= site.body && body < this.ends[site.body];
    const joints = (this.joints ??= jointsByBody(rig));
    const inTree = new Set(rig.joints.values());
    const held = new Set(
      this.model.equalities
        .flatMap((equality) => ('ends' in equality ? equality.ends : []))
        .flatMap(({ body }) => (isWithin(body) ? rig.members[body].body : [])),
    );
    const links = [...new Set(masses.map(({ spot }) => spot.carrier))].map((carrier) => ({
      carrier,
      isWhole: carrier.body.type === 'dynamic' && (carrier !== own.carrier || rig.members[site.body].weld.root === rig.members[site.body].model),
      closures: held.has(carrier.body)
        ? (joints.get(carrier.body) ?? []).filter((joint) => !inTree.has(joint) && (joint.type === 'ball' || joint.type === 'fixed'))
        : [],
    }));
    const add = (point: Vector | Vec3, pull: Vector | Vec3, sign: number): void => {
      force.add(pull, sign);
      torque.addCross(arm.copy(point).add(centre, -1), pull, sign);
    };
    return vectorReader((into) => {
      own.position(centre);
      force.set(0, 0, 0);
      torque.set(0, 0, 0);
      for (const part of masses) {
        const { mass, spot, accelerations } = part;
        add(spot.position(spare), spot.acceleration(accelerations, ownForce), mass);
        torque.add(timesInertia(part, spare.copy(accelerations.angular)));
        torque.addCross(spot.carrier.spin, timesInertia(part, spare.copy(spot.carrier.spin)));
      }
      for (const { carrier, isWhole, closures } of links) {
        const { body } = carrier;
        if (body.removed) continue;
        ownForce.copy(isWhole ? body.contactForce : ZERO);
        ownTorque.copy(isWhole ? body.contactTorque : ZERO);
        addJointLoads(carrier, closures, ownForce, ownTorque);
        add(carrier.centre, ownForce, -1);
        torque.add(ownTorque, -1);
        if (!isWhole) for (const contact of pressures.on(body)) if (isWithin(pressures.ownerOf(contact))) add(contact.point, contact.force, -1);
      }
      return own.toLocal(into.copy(type === 'force' ? force : torque));
    });
  }

  private massesFrom(root: number): Mass[] {
    return this.model.bodies.slice(root, this.ends[root]).map(({ inertial }, i) => {
      const body = root + i;
      const mass = this.masses.get(body) ?? { mass: inertial.mass, moments: inertial.moments, spot: this.motions.spot({ ...inertial, body }) };
      this.masses.set(body, mass);
      return mass;
    });
  }
}
