// In MJCF two geoms collide if the contype of either meets the conaffinity of the other. In a world, each one's layer must meet the
// other's mask. So each kind of geom gets a layer, and a mask of the kinds that it collides with.
import { MjcfError } from '../mjcf/error';
import type { GeomModel, Model } from '../mjcf/model';
import { IDLE_MATERIAL } from './materials';
import type { Member } from './welds';

const MOST_LAYERS = 32;

interface Kind {
  contype: number;
  conaffinity: number;
  /** The index of its body, if that is excluded from another. Otherwise −1. */
  body: number;
}

export interface Filters {
  of(geom: GeomModel): { layer: number; mask: number; material: number };
  /** The excluded pairs that are all of their welds that can collide, and so need no layers. */
  wholePairs: [Member, Member][];
}

const canCollide = ({ contype, conaffinity }: GeomModel): boolean => (contype | conaffinity) !== 0;

export function findFilters({ excluded }: Model, members: readonly Member[], materials: ReadonlyMap<GeomModel, number>): Filters {
  const solidCounts = new Map<Member['weld'], number>();
  const isSolid = members.map(({ model }) => model.geoms.some(canCollide));
  members.forEach(({ weld }, i) => solidCounts.set(weld, (solidCounts.get(weld) ?? 0) + Number(isSolid[i])));
  const pairs = excluded.filter(([a, b]) => isSolid[a] && isSolid[b] && members[a].weld !== members[b].weld);
  const isWhole = (pair: number[]): boolean => pair.every((i) => solidCounts.get(members[i].weld) === 1);
  const partial = pairs.filter((pair) => !isWhole(pair));
  const [apart, singled] = [new Set(partial.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`])), new Set(partial.flat())];

  const kinds: Kind[] = [];
  const places = new Map<GeomModel, number>();
  members.forEach(({ model }, i) => {
    for (const geom of model.geoms.filter(canCollide)) {
      const [{ contype, conaffinity }, body] = [geom, singled.has(i) ? i : -1];
      const known = kinds.findIndex((kind) => kind.contype === contype && kind.conaffinity === conaffinity && kind.body === body);
      places.set(geom, known >= 0 ? known : kinds.push({ contype, conaffinity, body }) - 1);
      if (kinds.length > MOST_LAYERS) throw new MjcfError(geom.place, `more than ${MOST_LAYERS} kinds of contype and conaffinity are not supported.`);
    }
  });
  const collide = (a: Kind, b: Kind): boolean => ((a.contype & b.conaffinity) | (b.contype & a.conaffinity)) !== 0 && !apart.has(`${a.body} ${b.body}`);
  const masks = kinds.map((kind) => kinds.reduce((mask, other, place) => mask | (Number(collide(kind, other)) << place), 0));
  return {
    of(geom) {
      const place = places.get(geom);
      const material = materials.get(geom) ?? IDLE_MATERIAL;
      return place === undefined ? { layer: 0, mask: 0, material } : { layer: 1 << place, mask: masks[place], material };
    },
    wholePairs: pairs.filter(isWhole).map(([a, b]) => [members[a], members[b]]),
  };
}
