import { type Kernel, Lap } from '../bridge/kernel';

/** Milliseconds that each phase of a tick took. Your listeners are not counted. A browser may round its clock to 0.1 ms or more. */
export interface PhaseTimes {
  /** Finding what is near what. */
  readonly pairs: number;
  /** Finding where those touch. */
  readonly contacts: number;
  /** Grouping them into islands. */
  readonly islands: number;
  /** All the substeps. */
  readonly solve: number;
  /** Tearing, sleep and the lists for events. */
  readonly finish: number;
  /** The sum of the five. */
  readonly total: number;
}

/** What the last tick worked on, and how long it took. All is 0 before the first. */
export interface Stats {
  /** The particles and dynamic bodies that were awake. */
  readonly awake: number;
  /** Pairs of shapes that were near each other, and not asleep. */
  readonly pairs: number;
  /** Those of the pairs that touched, or could have within the tick. */
  readonly contacts: number;
  /** Groups of awake things that touch or are tied. */
  readonly islands: number;
  /** The most colours that contacts, joints or links of one kind needed. Those of one colour share no object. */
  readonly colors: number;
  /** The most substeps that any island took. */
  readonly substeps: number;
  /** By phase, in milliseconds. If `stats` was not read for 1,024 ticks, it is that of one of the last 128. */
  readonly time: PhaseTimes;
}

export function readStats({ counts, stopwatch }: Kernel): Stats {
  const laps = stopwatch.read();
  const until = (lap: number) => laps[lap] - laps[lap - 1];
  return {
    awake: counts.get(0, 'awake'),
    pairs: counts.get(0, 'pairs'),
    contacts: counts.get(0, 'contacts'),
    islands: counts.get(0, 'islands'),
    colors: counts.get(0, 'colors'),
    substeps: counts.get(0, 'substeps'),
    time: {
      pairs: until(Lap.Pairs),
      contacts: until(Lap.Contacts),
      islands: until(Lap.Islands),
      solve: until(Lap.Solve),
      finish: until(Lap.Finish),
      total: laps[Lap.Finish] - laps[Lap.Start],
    },
  };
}
