import { World } from 'tautline';
import { BinIndex } from 'tautline/streaming';

export const SIZE = 10;
export const CRATE = { type: 'box', size: [1, 1, 1] };
export const BALL = { type: 'sphere', radius: 0.5 };

export const binAt = (position) => position.map((x) => Math.floor(x / SIZE) + 0);

/** The middle of bin [i, 0, 0]. */
export const middleOf = (i) => [SIZE * (i + 0.5), SIZE / 2, SIZE / 2];

/** Ground for the bins [i, 0, 0], with its top at y = 0. It lives in the bin below. */
export const tile = (i, options) => ({
  type: 'static',
  shape: { type: 'box', size: [SIZE, 1, SIZE] },
  position: [SIZE * (i + 0.5), -0.5, SIZE / 2],
  ...options,
});

export function tick(world, count = 1) {
  for (let i = 0; i < count; i++) world.tick();
}

/** Lets promises that are due settle. */
export const settle = () => new Promise((resolve) => setImmediate(resolve));

/** Keeps each object as the options of `addBody` or, without a shape, of `addParticle`. A record with `build` is made by that. */
export class MemoryStore {
  listed = [];
  created = [];
  saved = [];

  constructor(records = {}) {
    this.records = new Map();
    this.homes = new Map();
    for (const [id, record] of Object.entries(records)) this.put(id, record);
  }

  put(id, record, bin = binAt(record.position)) {
    this.records.set(id, record);
    this.homes.set(id, String(bin));
  }

  delete(id) {
    this.records.delete(id);
    this.homes.delete(id);
  }

  list(bin) {
    this.listed.push(bin);
    const key = String(bin);
    return [...this.homes.keys()].filter((id) => this.homes.get(id) === key);
  }

  create(id, world) {
    const record = this.records.get(id);
    const object = record.build?.(world, record) ?? (record.shape ? world.addBody(record) : world.addParticle(record));
    object.userData = id;
    this.created.push(id);
    return object;
  }

  save(id, object, bin) {
    const record = { ...this.records.get(id) };
    const fields = record.shape ? ['type', 'quaternion', 'angularVelocity'] : ['pinned'];
    for (const field of record.build ? [] : [...fields, 'position', 'velocity', 'enabled']) record[field] = object[field]?.toArray?.() ?? object[field];
    this.put(id, record, bin);
    this.saved.push(id);
  }
}

/** An index over a store of `records`, with a list of its events. Gravity is off unless `world` is given. */
export function streamed(records, { world: worldOptions = { gravity: [0, 0, 0] }, ...options } = {}) {
  const world = new World(worldOptions);
  const store = new MemoryStore(records);
  const bins = new BinIndex(world, { size: SIZE, store, ...options });
  const events = { load: [], unload: [], move: [], error: [] };
  for (const name in events) bins.on(name, (event) => events[name].push(event));
  return { world, store, bins, events };
}

/** Makes the store answer for the bins that `isSlow` picks only when told to, with what was true when it was asked. */
export function delayLists(store, isSlow = () => true) {
  const list = store.list.bind(store);
  const waiting = [];
  store.list = (bin) => {
    const ids = list(bin);
    return isSlow(bin) ? new Promise((resolve, reject) => waiting.push({ bin, answer: () => resolve(ids), reject })) : ids;
  };
  return {
    waiting,
    answerAll() {
      for (const { answer } of waiting.splice(0)) answer();
      return settle();
    },
  };
}

/** Calls `hook` with the arguments before each call to a method of the store. */
export function before(store, method, hook) {
  const original = store[method].bind(store);
  store[method] = (...parameters) => {
    hook(...parameters);
    return original(...parameters);
  };
}

/** The ids of the bodies and particles in a world, sorted. */
export const idsIn = (world) => [...world.bodies, ...world.particles].map(({ userData }) => userData).sort();

/** Another store with what this one has now. */
export function copyOf({ records, homes }) {
  return Object.assign(new MemoryStore(), { records: new Map(records), homes: new Map(homes) });
}
