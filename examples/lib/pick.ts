// `world.grab` in two steps. A press picks a thing and leaves it alone, and only a drag takes hold, wherever the thing has gone by then.
import { Body, type Grab, type Hit, type Particle, type RayOptions, Vec3, type Vec3Like, type World } from 'tautline';

type Thing = Body | Particle;

/** A point of a body's surface and the normal there, in its own frame. */
interface Spot {
  point: Vec3;
  normal: Vec3;
}

/** Whether forces move it. */
export const isLoose = (thing: Thing | null): boolean => (thing instanceof Body ? thing.type === 'dynamic' : thing?.pinned === false);

const thingsOf = (world: World): Thing[] => [...world.bodies, ...world.particles];

/** The loose thing that a ray meets, or else one that it misses by less than `radius`. */
export function pickLoose(
  world: World,
  origin: Vec3Like,
  direction: Vec3Like,
  radius: number,
  options: Pick<RayOptions, 'sensors'> & { ignore?: (Thing | null)[] } = {},
): Hit | null {
  const hit = world.raycast(origin, direction, options);
  if (hit && isLoose(hit.object)) return hit;
  // What is fixed stops only the middle of the ray, or a thick one would meet the ground before what lies on it.
  const ignore = [null, ...(options.ignore ?? []), ...thingsOf(world).filter((thing) => !isLoose(thing))];
  return world.shapeCast({ type: 'sphere', radius }, origin, direction, { ...options, ignore, maxDistance: hit?.distance });
}

/** Where a grab would hold what was hit. A particle is held at its centre. */
export const heldPointOf = ({ object, point }: Hit): Vec3 => (object && !(object instanceof Body) ? object.position : point);

export function spotOf({ object, point, normal }: Hit): Spot | undefined {
  return object instanceof Body ? { point: object.worldToLocal(point), normal: object.quaternion.inverse().rotate(normal) } : undefined;
}

/** Grabs this thing and no other, by a ray from `radius` outside it. */
export function grabAt(world: World, thing: Thing, spot: Spot | undefined, radius: number): Grab | null {
  const [point, normal] =
    thing instanceof Body
      ? [thing.localToWorld(spot?.point ?? [0, 0, 0]), thing.quaternion.rotate(spot?.normal ?? [0, 0, 1])]
      : [thing.position.add([0, 0, thing.radius]), new Vec3(0, 0, 1)];
  const ignore = [null, ...thingsOf(world).filter((other) => other !== thing)];
  return world.grab(point.add(normal.scale(2 * radius)), normal.scale(-1), { radius, ignore, sensors: true });
}

/** What a press on a loose thing gives. It takes hold at the first `moveTo`. */
export function press(world: World, origin: Vec3Like, direction: Vec3Like, radius: number): Pick<Grab, 'point' | 'moveTo' | 'release'> | null {
  const hit = pickLoose(world, origin, direction, radius);
  if (!hit?.object) return null;
  const [thing, spot] = [hit.object, spotOf(hit)];
  let grab: Grab | null | undefined;
  return {
    point: heldPointOf(hit),
    moveTo(target) {
      if (grab === undefined) grab = world.disposed || thing.removed ? null : grabAt(world, thing, spot, radius);
      grab?.moveTo(target);
    },
    release: () => grab?.release(),
  };
}
