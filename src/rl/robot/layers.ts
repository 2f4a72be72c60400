// In MJCF two geoms collide if the contype of either meets the conaffinity of the other. In a world, each one's layer must meet the
// other's mask. So each kind of geom gets a layer, and a mask of the kinds that it collides with.
import { MjcfError } from '../mjcf/error';
import type { GeomModel, Model } from '../mjcf/model';
import { IDLE_MATERIAL } from './materials';
import { MOST_LAYERS, packLayers } from './packing';
import type { Member } from './welds';

/** Packing them takes the cube of their number. */
const MOST_KINDS = 300;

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
      if (kinds.length > MOST_KINDS) throw new MjcfError(geom.place, `more than ${MOST_KINDS} kinds of contype and conaffinity are not supported.`);
    }
  });
  const collide = (a: Kind, b: Kind): boolean => ((a.contype & b.conaffinity) | (b.contype & a.conaffinity)) !== 0 && !apart.has(`${a.body} ${b.body}`);
  const withBit = (field: 'contype' | 'conaffinity'): number[][] =>
    Array.from({ length: 32 }, (_, bit) => kinds.flatMap((kind, i) => ((kind[field] >> bit) & 1 ? [i] : [])));
  const filters =
    kinds.length <= MOST_LAYERS
      ? kinds.map((kind, own) => ({ layer: 1 << own, mask: kinds.reduce((mask, other, place) => mask | (Number(collide(kind, other)) << place), 0) }))
      : packLayers(kinds.length, (a, b) => collide(kinds[a], kinds[b]), [...withBit('contype'), ...withBit('conaffinity')]);
  if (!filters)
    throw new MjcfError(
      [...places.keys()][0].place,
      `so many kinds of contype, conaffinity and <exclude> are not supported: they do not fit in a world's ${MOST_LAYERS} layers.`,
    );
  return {
    of(geom) {
      const place = places.get(geom);
      const material = materials.get(geom) ?? IDLE_MATERIAL;
      return place === undefined ? { layer: 0, mask: 0, material } : { ...filters[place], material };
    },
    wholePairs: pairs.filter(isWhole).map(([a, b]) => [members[a], members[b]]),
  };
}
