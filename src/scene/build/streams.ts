// The indexes of bins that a scene lists. Each waits in the world for a `new BinIndex` to take it over.
import { between, wholeBetween } from '../../input/checks';
import { limits } from '../../input/limits';
import { size as checkSize } from '../../input/quantities';
import type { StreamState } from '../../inside';
import { point } from '../../math/vectors';
import { DataFault, type Path, type StreamData } from '../data';
import { assertFewBins } from '../limits';
import { attempt, type Loading } from './loading';

const CALL = 'BinIndex';

export const binDistance = between(0, 32);
export const binIndex = wholeBetween(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
export const partIndex = wholeBetween(0, limits.bodies + limits.particles);

export function buildStreams(loading: Loading, streams: readonly StreamData[] = []): StreamState[] {
  const owned = new Set<unknown>();
  const states = streams.map((stream, i) => buildStream(loading, stream, ['streams', i], owned));
  attempt(['streams'], () => assertFewBins(states, CALL));
  return states;
}

function buildStream(loading: Loading, { size, objects = [], foci = [] }: StreamData, root: Path, owned: Set<unknown>): StreamState {
  const ids = new Set<unknown>();
  return {
    size: attempt(root, () => checkSize(size, CALL, 'size')),
    objects: objects.map(({ id = null, object: reference, bin, ties = [] }, i) => {
      const path = [...root, 'objects', i];
      const object = loading.among(['body', 'particle', 'assembly'], reference, [...path, 'object']);
      if (id !== null && ids.has(id)) throw new DataFault([...path, 'id'], 'Another object has this id.');
      if (owned.has(object)) throw new DataFault([...path, 'object'], 'This object already has another id.');
      ids.add(id);
      owned.add(object);
      return {
        id,
        object,
        bin: attempt(path, () => bin.map((index, axis) => binIndex(index, CALL, `bin[${axis}]`))),
        ties: ties.map((tie, j) => loading.among(['constraint', 'joint'], tie, [...path, 'ties', j])),
      };
    }),
    foci: foci.map(({ target, position, radius, awaits, awaitsPart = 0 }, i) => {
      const path = [...root, 'foci', i];
      return attempt(path, () => ({
        target: target === undefined ? null : loading.end(target, [...path, 'target']),
        position: point(position, CALL, 'position').toArray(),
        radius: binDistance(radius, CALL, 'radius'),
        awaited: awaits === undefined ? null : { id: awaits, part: partIndex(awaitsPart, CALL, 'awaitsPart') },
        isRemoved: false,
      }));
    }),
  };
}
