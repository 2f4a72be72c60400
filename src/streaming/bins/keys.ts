// Files and bytes hold an id as a number or a text.
import { wrongType } from '../../input/checks';
import type { IdKey, StreamState } from '../../inside';
import { mapIds } from './saved';
import type { BinStore } from './types';

const isKey = (value: unknown): value is string | number => typeof value === 'string' || Number.isFinite(value);

export function withKeys<Id>(state: StreamState<Id>, store: BinStore<Id>): StreamState {
  return mapIds(state, (id): IdKey => {
    if (!store.keyOf) return isKey(id) ? id : null;
    const key: unknown = store.keyOf(id);
    if (isKey(key)) return key;
    throw wrongType('store.keyOf', 'the result', 'a string or a finite number', key);
  });
}

/** It refuses a state whose objects it could not tell from those in the store, which it would create a second time. */
export function withIds<Id>(state: StreamState, store: BinStore<Id>): StreamState<Id> {
  const needed = [...state.objects.filter(({ object }) => object?.removed === false), ...(state.progress?.bins.flatMap(({ arrivals }) => arrivals) ?? [])];
  if (needed.some(({ id }) => id === null)) {
    throw new TypeError(
      'new BinIndex: this world was saved with ids that are not strings or numbers. Give both stores keyOf and idOf, or flush before saving.',
    );
  }
  // An id that is past may be unknown by now. A new object matches no other.
  const ids = mapIds(state, (key) => (key === null ? {} : store.idOf ? (store.idOf(key) ?? {}) : key) as Id);
  const lost = store.idOf && needed.find(({ id }) => (store.idOf?.(id as string | number) ?? null) === null);
  if (lost) throw new RangeError(`new BinIndex: store.idOf must know every object of the saved world, and has no id for ${JSON.stringify(lost.id)}.`);
  return ids;
}
