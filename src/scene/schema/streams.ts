import type { StreamData } from '../data';
import { list, optional, options, required, typed, Wrong } from './fields';
import { reference } from './references';
import { number } from './values';
import { vector } from './vectors';

/** It is taken as it is written, since the ids 7 and "7" are not the same. */
const id = typed<string | number>({ type: ['string', 'number'] as never }, (value) =>
  typeof value === 'string' || Number.isFinite(value) ? (value as string | number) : new Wrong({ wanted: 'a text or a number' }),
);

const streamed = options<NonNullable<StreamData['objects']>[number]>('streamed', {
  id: optional(id, 'Its id in the store. Without one, no index can take over.'),
  object: required(reference, 'The body, particle or assembly.'),
  bin: required(vector, 'The bin that it belongs to.'),
  ties: optional(list(reference), "The constraints and joints that the store's create made with it."),
});

const focus = options<NonNullable<StreamData['foci']>[number]>('focus', {
  target: optional(reference, 'The body or particle that it follows. Default: none.'),
  position: required(vector, 'Where it is, in metres.'),
  radius: required(number, 'How far it loads along each axis, in bins.'),
  awaits: optional(id, 'The id of an unloaded object, which it follows once that is back. Default: none.'),
  awaitsPart: optional(number, "Which of that object's bodies and particles. Default: 0."),
});

export const stream = options<StreamData>('stream', {
  size: required(number, 'The edge of a bin, in metres.'),
  foci: optional(list(focus), 'The places round which bins are loaded.'),
  objects: optional(list(streamed), 'The objects of the scene that came from the store.'),
});
