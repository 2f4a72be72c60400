// Random programs with every feature, over voxels and a store that is slow and fails. One world mispredicts and rolls back, and others join it late.
// All must keep the hash of a twin that does neither. SEED and RUNS widen it.
import fc from 'fast-check';
import { Quat, World } from 'tautline';
import { deserialize, serialize } from 'tautline/scene';
import { BinIndex, Voxels } from 'tautline/streaming';
import { expect, it } from 'vitest';
import { scramble, seededRandom } from '../../src/math/random';
import { ifLong, seeds } from '../support/long.js';
import { asBalls, ends, EVERYDAY_CALL, perform } from '../support/programs.js';
import { BALL, before, copyOf, CRATE, idsIn, MemoryStore, settle, SIZE } from '../support/streaming.js';

const [TICKS = 90] = ifLong(200);
/** Metres. Streamed objects begin within this of the origin along x. */
const EXTENT = 40;
/** Metres per second. */
const MOST_SPEED = 500;
const colliders = { asBalls };

const digest = (...parts) => [...parts.join()].reduce((sum, letter) => scramble(sum + letter.charCodeAt(0)) >>> 0, 0);

function flake() {
  throw new Error('flaky');
}

/** A world and its index. The store's delays and failures follow from the tick, so they are the same for every peer. */
class Peer {
  requests = [];
  failures = new Set();
  /** What a user writes to the store is theirs to take back. */
  undos = [];
  isReliable = false;

  constructor(seed, world, store) {
    Object.assign(this, { seed, world, store });
    const fails = (tick, ...key) => !this.isReliable && digest(seed, tick, ...key) % 7 === 0;
    for (const call of ['create', 'save']) before(store, call, (id) => fails(world.tickCount, call, id) && flake());
    const list = store.list.bind(store);
    store.list = (bin) => {
      const period = [1, 1, 2, 5][digest(seed, bin) % 4];
      const due = Math.ceil(world.tickCount / period) * period;
      const answer = () => (fails(due, bin) ? flake() : list(bin));
      return due === world.tickCount ? answer() : new Promise((resolve) => this.requests.push({ due, resolve })).then(answer);
    };
    this.bins = new BinIndex(world, { size: SIZE, store, budget: ['auto', 12][seed % 2], hysteresis: seed % 3 === 0 ? 1 : 0 });
    this.bins.on('error', ({ call, error }) => this.failures.add(error.message === 'flaky' ? call : error));
  }

  async play({ call, dig, camera, push, spawn, fling, flush }) {
    const { world, bins, store } = this;
    const loaded = bins.ids;
    if (call) perform(world, [call]);
    for (const id of loaded.filter((id) => !bins.get(id))) this.write(id, () => (store.delete(id), bins.forget(id)));
    world.find('terrain')?.shape.set?.(...dig);
    if (camera) bins.foci[1].moveTo(camera);
    if (world.find('player')) world.find('player').velocity = push;
    if (spawn) this.write(spawn.id, () => (store.put(spawn.id, spawn.record), bins.notify(spawn.id, spawn.record.position)));
    if (fling && bins.ids.length > 0) bins.get(bins.ids[fling.which % bins.ids.length]).position = fling.to;
    if (flush) bins.flush();
    const due = this.requests.filter((request) => request.due <= world.tickCount);
    this.requests = this.requests.filter((request) => request.due > world.tickCount);
    for (const { resolve } of due) resolve();
    // Voxels give a thing every block along its path, which would take minutes for one that a random program has flung.
    for (const thing of ends(world)) if (!thing.pinned && thing.velocity.length() > MOST_SPEED) thing.velocity = [0, 0, 0];
    await settle();
    world.tick();
  }

  write(id, work) {
    const { store } = this;
    const [record, home] = [store.records.get(id), store.homes.get(id)];
    this.undos.push(() => (record ? store.put(id, record, home) : store.delete(id)));
    work();
  }

  /** Plays other inputs, and takes them back. */
  async mispredict(inputs) {
    const snapshot = this.world.snapshot();
    this.undos = [];
    for (const input of inputs) await this.play(input);
    for (const undo of this.undos.reverse()) undo();
    this.isReliable = true;
    this.world.restore(snapshot);
    this.isReliable = false;
  }

  /** The joiner's voxels begin with no edits. */
  join() {
    const customs = new Set(this.world.bodies.flatMap(({ shapes }) => shapes.map(({ shape }) => shape).filter(({ type }) => type === 'custom')));
    const blank = (shape) => {
      const copy = shape.clone();
      for (const [i, j, k, solid] of copy.edits()) copy.set(i, j, k, !solid);
      return copy;
    };
    const bytes = serialize(this.world, { shapes: { ...[...customs] }, colliders });
    const shapes = { ...Array.from(customs, (shape) => (shape instanceof Voxels ? blank(shape) : shape)) };
    return new Peer(this.seed, deserialize(bytes, { shapes, colliders }), copyOf(this.store));
  }

  /** Saves all, and loads a wide range again from a store that no longer fails. Returns each id with its bin. */
  async finish() {
    const { bins, store } = this;
    this.isReliable = true;
    bins.flush();
    const homes = [...store.homes].sort();
    bins.budget = Infinity;
    bins.addFocus([0, 0, 0], 3);
    do await this.play({ dig: [0, 9, 0, false], push: [0, 0, 0] });
    while (bins.loading);
    const loaded = new Set(bins.loadedBins.map(String));
    expect([...store.homes].filter(([id, home]) => loaded.has(home) && !bins.get(id))).toEqual([]);
    return homes;
  }
}

class Inputs {
  count = 0;

  constructor(seed) {
    this.random = seededRandom(seed);
    // Bytes leave grabs out, and a peer does its own ticking.
    this.calls = fc.sample(EVERYDAY_CALL, { seed, numRuns: TICKS }).filter(([name]) => !['grab', 'step', 'ticks'].includes(name));
  }

  chance = (share) => this.random() < share;
  below = (end) => Math.floor(this.random() * end);
  within = (half) => (2 * this.random() - 1) * half;
  place = () => [this.within(EXTENT), 2 + this.within(2), this.within(8)];

  object() {
    const body = { shape: this.chance(0.5) ? BALL : CRATE, quaternion: Quat.fromAxisAngle([1, 2, 3], this.within(3)) };
    return { id: `o${this.count++}`, record: { position: this.place(), velocity: [this.within(25), 0, this.within(5)], ...(this.chance(0.7) && body) } };
  }

  next() {
    return {
      call: this.chance(0.4) && this.calls[this.below(this.calls.length)],
      dig: [this.below(12) - 6, -2 - this.below(2), this.below(4) - 2, this.chance(0.3)],
      camera: this.chance(0.1) && this.place(),
      push: [this.within(60), 0, 0],
      spawn: this.chance(0.2) && this.object(),
      fling: this.chance(0.2) && { which: this.below(100), to: this.place() },
      flush: this.chance(0.02),
    };
  }
}

function begin(seed, objects) {
  const world = new World();
  world.addBody({ name: 'terrain', type: 'static', shape: new Voxels({ size: 2, solid: (i, j) => j < -1 }) });
  const peer = new Peer(seed, world, new MemoryStore(Object.fromEntries(objects.map(({ id, record }) => [id, record]))));
  peer.bins.addFocus(world.addBody({ name: 'player', shape: BALL, position: [5, 1, 3] }), 1);
  peer.bins.addFocus([-20, 1, 0], 0.6);
  return peer;
}

it.each(seeds(1, 4))('a world that rolls back, and those that join it, keep the hash of a twin and lose nothing (seed %i)', async (seed) => {
  const inputs = new Inputs(seed);
  const objects = Array.from({ length: 40 }, () => inputs.object());
  const script = Array.from({ length: TICKS }, () => inputs.next());
  const [twin, rewinder] = [begin(seed, objects), begin(seed, objects)];
  let joiner = null;
  for (const [tick, input] of script.entries()) {
    // It foresees some inputs rightly, and the rest wrongly.
    const guess = (length) => script.slice(tick, tick + length).map((right) => (inputs.chance(0.6) ? right : inputs.next()));
    if (inputs.chance(0.12)) await (joiner && inputs.chance(0.3) ? joiner : rewinder).mispredict(guess(inputs.chance(0.2) ? 30 : 1 + inputs.below(6)));
    if (tick % 25 === 12) joiner = rewinder.join();
    const peers = [twin, rewinder, joiner ?? twin];
    for (const peer of new Set(peers)) await peer.play(input);
    expect([tick, ...peers.map(({ world }) => world.hash())]).toEqual([tick, ...Array(3).fill(twin.world.hash())]);
    for (const { world, bins } of peers) expect(idsIn(world).filter(Boolean)).toEqual(bins.ids.sort());
  }
  expect(rewinder.failures).toEqual(new Set(['list', 'create', 'save']));
  const homes = await twin.finish();
  expect([await rewinder.finish(), await joiner.finish()]).toEqual([homes, homes]);
  expect(twin.store.saved.length).toBeGreaterThan(10);
});
