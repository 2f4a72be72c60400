// Rangefinders. As in MuJoCo, a ray meets what is drawn and not what collides: every geom that is not clear, and a mesh's own triangles.
import { type Body, type Shape, shapeBounds, shapeMesh, Vec3, World } from '../../../index';
import { normalAt } from '../../../math/triangles';
import { MjcfError, type Warnings } from '../../mjcf/error';
import type { GeomModel, Model } from '../../mjcf/model';
import type { Subject } from '../../mjcf/sensors';
import { once } from '../../once';
import type { Rig } from '../rig';
import { Vector } from '../transmissions/vector';
import { spanOf } from './crossings';
import type { Motions, Reader, Spot } from './motions';

/** Returns the distance, or Infinity, and writes the normal. All is in the frame of the target. */
type Cast = (from: Vector, along: Vector, normal: Vector) => number;

interface Target {
  body: number;
  spot: Spot;
  /** Of a sphere round its origin that holds it. */
  radius: number;
  cast: Cast;
  /** Where its origin is, as of the last `measure`. */
  centre: Vector;
}

const [origin, direction, from, along, normal, nearestNormal, spare] = Array.from({ length: 7 }, () => new Vector());

/** Only from above, and within its `size` where that is above 0. */
const planeCast =
  (size: readonly number[]): Cast =>
  (from, along, normal) => {
    const distance = -from.z / along.z;
    const isWithin = Math.abs(from.x + distance * along.x) <= (size[0] || Infinity) && Math.abs(from.y + distance * along.y) <= (size[1] || Infinity);
    normal.set(0, 0, 1);
    return along.z < 0 && distance >= 0 && isWithin ? distance : Infinity;
  };

export class Rays {
  private readonly targets: Target[] = [];
  /** Holds each mesh and height field once, in a row along x, with room between them. It is made when a ray first comes near one. */
  private readonly gallery = once(() => new World());
  private galleryEnd = 0;
  private readonly casts = new Map<Shape, [Cast, radius: number]>();
  private readonly ownBodies: Body[];

  constructor(
    { bodies }: Model,
    private readonly rig: Rig,
    private readonly motions: Motions,
    warnings: Warnings,
  ) {
    this.ownBodies = [...rig.world.bodies];
    bodies.forEach(({ geoms }, body) => {
      for (const geom of geoms.filter(({ isClear }) => !isClear)) {
        try {
          this.add(geom, body);
        } catch (error) {
          // It is only drawn, or the model would have been refused.
          if (!(error instanceof MjcfError)) throw error;
          warnings.add(geom.place, `rangefinders do not see this geom: ${error.reason}`);
        }
      }
    });
  }

  measure(): void {
    for (const { spot, centre } of this.targets) spot.position(centre);
  }

  reader({ site, fields }: Extract<Subject, { of: 'ray' }>): Reader {
    const spot = this.motions.spot(site);
    return (data, first) => {
      spot.position(origin);
      spot.toWorld(direction.set(0, 0, 1));
      const distance = this.cast(site.body);
      const isHit = distance < Infinity;
      let at = first;
      for (const field of fields) {
        if (field === 'dist' || field === 'depth') {
          data[at++] = isHit ? distance : -1;
          continue;
        }
        if (field === 'origin') spare.copy(origin);
        else if (!isHit) spare.set(0, 0, 0);
        else if (field === 'point') spare.copy(origin).add(direction, distance);
        else spare.copy(field === 'dir' ? direction : nearestNormal.normalize());
        spare.write(data, at);
        at += 3;
      }
    };
  }

  private cast(skipped: number): number {
    const { world } = this.rig;
    const stranger =
      world.bodies.length > this.ownBodies.length || world.particles.length > 0
        ? world.raycast(origin, direction, { ignore: this.ownBodies.filter(({ removed }) => !removed) })
        : null;
    let nearest = stranger ? stranger.distance : Infinity;
    if (stranger) nearestNormal.copy(stranger.normal);
    for (const { body, spot, radius, cast, centre } of this.targets) {
      const ahead = -from.copy(origin).add(centre, -1).dot(direction);
      if (body === skipped || ahead < -radius || ahead - radius > nearest || from.dot(from) - ahead * ahead > radius * radius) continue;
      const distance = cast(spot.toLocal(from), spot.toLocal(along.copy(direction)), normal);
      if (distance >= nearest) continue;
      nearest = distance;
      spot.toWorld(nearestNormal.copy(normal));
    }
    return nearest;
  }

  private add({ type, solid }: GeomModel, body: number): void {
    const own = solid();
    const add = (frame: typeof own.frame, [cast, radius]: [Cast, number]): void =>
      void this.targets.push({ body, spot: this.motions.spot({ ...frame, body }), radius, cast, centre: new Vector() });
    if (type === 'plane') add(own.frame, [planeCast(own.size), Infinity]);
    else if (type === 'mesh' || type === 'hfield') {
      const placed = own.surface?.() ?? own.shape();
      add(placed, this.casts.get(placed.shape) ?? this.exhibit(placed.shape));
    } else {
      const cast: Cast = (from, along, normal) => {
        const span = spanOf(type, own.size, from, along);
        normal.copy(span.enter >= 0 ? span.enterNormal : span.leaveNormal);
        return span.isEmpty || span.leave < 0 ? Infinity : span.enter >= 0 ? span.enter : span.leave;
      };
      add(own.frame, [cast, own.size.reduce((sum, half) => sum + 1.5 * Math.abs(half), 0)]);
    }
  }

  private exhibit(shape: Shape): [Cast, radius: number] {
    const { min, max } = shapeBounds(shape);
    const radius = 1.01 * Vec3.from(max.toArray().map((end, i) => Math.max(end, -min.toArray()[i]))).length();
    const x = this.galleryEnd + 2 * radius;
    this.galleryEnd = x + 2 * radius;
    const place = once(() => this.gallery().addBody({ type: 'static', shape, position: [x, 0, 0] }));
    const mesh = shape.type === 'mesh' ? shapeMesh(shape) : undefined;
    const cast: Cast = (from, along, normal) => {
      place();
      // Only the stretch that passes this one.
      const ahead = -from.dot(along);
      const skip = Math.max(ahead - radius, 0);
      const hit = this.gallery().raycast(from.add(along, skip).set(from.x + x, from.y, from.z), along, { maxDistance: ahead + radius - skip });
      if (!hit) return Infinity;
      // That of a hit faces the ray, even from within.
      normal.copy(mesh ? normalAt(mesh.vertices, mesh.indices, 3 * (hit.triangle ?? 0)) : hit.normal);
      return skip + hit.distance;
    };
    this.casts.set(shape, [cast, radius]);
    return [cast, radius];
  }
}
