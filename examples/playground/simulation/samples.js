import { isLoose } from '../../lib/pick.ts';
import { isNode } from './roster.js';

/** Ticks that are kept, for the graphs and for rewinding: five minutes at the default rate. */
export const HISTORY = 18_000;
/** Things that are sampled before anyone asks, so that choosing one shows its past. Twice as many are remembered. */
const FOLLOWED = 16;

/** The last `HISTORY` values of one quantity, by tick. */
class Series {
  #values = new Float64Array(HISTORY);
  #ticks = new Int32Array(HISTORY).fill(-1);

  set(tick, value) {
    // A script that is run again passes through ticks that are too old to keep.
    if (tick < this.#ticks[tick % HISTORY]) return;
    this.#ticks[tick % HISTORY] = tick;
    this.#values[tick % HISTORY] = value;
  }

  /** `null` where there is none, which a graph shows as a gap. */
  at(tick) {
    const value = this.#values[tick % HISTORY];
    return this.#ticks[tick % HISTORY] === tick && Number.isFinite(value) ? value : null;
  }

  dropAfter(last) {
    this.#ticks = this.#ticks.map((tick) => (tick > last ? -1 : tick));
  }
}

const seriesOf = (...names) => Object.fromEntries(names.map((name) => [name, new Series()]));

/** What the graphs show. */
export class Samples {
  whole = seriesOf('time', 'kinetic', 'potential', 'total');
  /** `{ x, y, z, speed }` by the id of a thing, with the one that was sampled longest ago first. */
  tracks = new Map();
  /** By the name that a script gave. */
  plots = new Map();
  followed = [];
  /** Counts the records. An edit changes a tick that is already drawn. */
  revision = 0;
  #entries;

  /** `chosen` is the id of a thing to sample whether or not it is followed. */
  record(tick, { world, roster, ySign }, chosen) {
    this.revision++;
    const { kinetic, potential } = world.energy();
    const values = { time: world.time, kinetic, potential, total: kinetic + potential };
    for (const name in values) this.whole[name].set(tick, values[name]);

    if (roster.entries !== this.#entries) this.#follow(roster.entries);
    // Its past must outlast it.
    if (this.tracks.has(chosen)) this.#trackOf(chosen);
    for (const id of [...this.followed, chosen]) {
      const entry = roster.entries.get(id);
      if (!entry || !isNode(entry)) continue;
      const { position, velocity } = entry.thing;
      const track = this.#trackOf(id);
      track.x.set(tick, position.x);
      track.y.set(tick, ySign * position.y);
      track.z.set(tick, position.z);
      track.speed.set(tick, velocity.length());
    }
  }

  plot(tick, name, value) {
    if (!this.plots.has(name)) this.plots.set(name, new Series());
    this.plots.get(name).set(tick, value);
  }

  dropAfter(tick) {
    for (const group of [this.whole, ...this.tracks.values(), [...this.plots.values()]]) for (const series of Object.values(group)) series.dropAfter(tick);
  }

  /** What can move comes first, and then what has a name. */
  #follow(entries) {
    const rank = ({ thing }) => (thing.pinned || thing.type === 'static' ? 4 : 0) + (thing.name === undefined ? 2 : 0) + (isLoose(thing) ? 0 : 1);
    const ranked = [...entries.values()].filter(isNode).map((entry) => [rank(entry), entry.id]);
    this.followed = ranked
      .sort(([a], [b]) => a - b)
      .slice(0, FOLLOWED)
      .map(([, id]) => id);
    this.#entries = entries;
  }

  #trackOf(id) {
    const track = this.tracks.get(id) ?? seriesOf('x', 'y', 'z', 'speed');
    this.tracks.delete(id);
    this.tracks.set(id, track);
    if (this.tracks.size > 2 * FOLLOWED) this.tracks.delete(this.tracks.keys().next().value);
    return track;
  }
}
