// Takes custom shapes back to the states that they had at a snapshot.
import type { Core } from '../core';
import { type JournalEntry, notesSince } from '../snapshots/journal';
import { stateOf } from './shape-state';
import type { CustomShape, ShapeState } from './types';

export type ShapeStates = ReadonlyMap<CustomShape, ShapeState>;

export const saveShapeStates = ({ customs }: Core, call: string): ShapeStates =>
  new Map(Array.from(customs.stateful.keys(), (shape) => [shape, stateOf(shape, call) as ShapeState]));

/** A snapshot from while a shape was out of the world does not hold it. For those, this notes the state with which it comes in. */
export function noteArrival({ journal, customs }: Core, shape: CustomShape): void {
  if (journal.isKept && !customs.stateful.has(shape)) journal.add(customs, [shape, stateOf(shape, 'Body')]);
}

/** Before the kernel's memory is loaded, which undoes the waking that this causes. If a shape refuses, all are left as they were. */
export function rewindShapes(core: Core, saved: ShapeStates, mark: JournalEntry): void {
  const arrivals = notesSince(mark, core.customs) as [CustomShape, ShapeState][];
  const states = new Map([...arrivals.reverse(), ...saved]);
  for (const shape of states.keys()) noteArrival(core, shape);
  loadShapeStates(states, 'restore');
}

/** Returns a function that undoes it. If a shape refuses its state, all are left as they were. */
export function loadShapeStates(states: ShapeStates, call: string): () => void {
  const former: [CustomShape, ShapeState][] = [];
  const undo = (): void => former.forEach(([shape, state]) => shape.loadState?.(state));
  try {
    for (const [shape, state] of states) {
      const present = stateOf(shape, call) as ShapeState;
      if (present === state) continue;
      former.push([shape, present]);
      shape.loadState?.(state);
    }
  } catch (error) {
    undo();
    throw error;
  }
  return undo;
}
