import { type Character, Vec3, World } from 'tautline';
import { COURSE } from './course.ts';
import { createMover, type Intent } from './hero.ts';
import { Site, WIDTH } from './site.ts';
import { walk } from './tour.ts';

export interface Pilot {
  /** The one that the hero starts at. The scene then keeps it up to date. */
  station: string;
  /** It walks the course by itself. */
  tour: boolean;
  /** From −1 to 1: away from the camera, and to its right. */
  ahead: number;
  aside: number;
  jump: boolean;
  crouch: boolean;
  /** The direction of the camera's right. */
  right: Vec3;
}

export interface Scene {
  world: World;
  hero: Character;
  /** Puts the hero at the start of a station. */
  goTo(station: string): void;
}

/** Metres. Below this the hero has fallen off. */
const ABYSS = -12;
const NAMES = Object.keys(COURSE);

/** `pilot` is read before every tick. */
export function createScene(pilot: Pilot): Scene {
  const world = new World();
  const hero = world.addCharacter({ name: 'hero' });
  hero.body.color = 0x4fe0c0;
  const stations = buildStations(world, hero);
  const move = createMover(world, hero);
  let route: Generator<Intent, boolean> | undefined;

  function goTo(name: string): void {
    pilot.station = name;
    route = undefined;
    // It lets go of the rope, which would pull it back.
    move({ direction: new Vec3(), jump: false, crouch: false });
    hero.up = undefined;
    hero.position = stations[NAMES.indexOf(name)].start;
    hero.velocity = [0, 0, 0];
  }

  function tour(): Intent {
    const index = NAMES.indexOf(pilot.station);
    route ??= walk(hero, stations[index].legs, world.fixedDt);
    const { done, value } = route.next();
    if (!done) return value;
    route = undefined;
    pilot.station = NAMES[(index + 1) % NAMES.length];
    if (!value || pilot.station === NAMES[0]) goTo(pilot.station);
    return tour();
  }

  function steer(): Intent {
    route = undefined;
    if (hero.ground) pilot.station = NAMES[Math.max(1, stations.filter(({ start }) => start.x - 1 <= hero.position.x).length) - 1];
    const forward = hero.up.cross(pilot.right).normalize();
    const direction = forward.scale(pilot.ahead).add(forward.cross(hero.up).scale(pilot.aside));
    return { direction: direction.scale(1 / Math.max(direction.length(), 1)), jump: pilot.jump, crouch: pilot.crouch };
  }

  goTo(pilot.station);
  world.on('beforeTick', () => {
    if (hero.position.y < ABYSS) goTo(pilot.station);
    move(pilot.tour ? tour() : steer());
  });
  return { world, hero, goTo };
}

function buildStations(world: World, hero: Character) {
  let x = 0;
  return Object.entries(COURSE).map(([label, { length, build }]) => {
    const site = new Site(world, hero, x);
    x += length;
    site.add([1.5, 1, 0.2 - WIDTH / 2], { shape: { type: 'cylinder', radius: 0.05, length: 2 }, userData: { label } });
    const start = site.at(1);
    return { start, legs: [{ to: start }, ...build(site)] };
  });
}
