// What stands in for a handle.
import * as z from 'zod/mini';
import { LISTS, type Member, type Reference } from '../data';
import { options, optional, parse, type Read, required, standingFor, Wrong } from './fields';
import { isMap } from './keys';
import { number, readNumber, readText, text } from './values';
import { vector } from './vectors';

const KINDS = Object.keys(LISTS);
const OF_ASSEMBLY = ['part', 'particle', 'body'];
const KEYS = [...KINDS, 'of', 'part'];
const WANTED = 'a name, a place such as { particle: 0 }, or a part such as { of: rope, part: last }';

const readPlace: Read<number> = (value) => {
  const place = readNumber(value);
  if (typeof place === 'number' && Number.isInteger(place) && place >= 0) return place;
  return new Wrong({
    wanted: 'a place in the list, from 0',
    advice: typeof value === 'string' ? 'A name stands alone, with no brackets round it.' : undefined,
  });
};

export const readReference: Read<Reference> = (value) => {
  if (!isMap(value)) return value === null || value === undefined || Array.isArray(value) ? new Wrong({ wanted: WANTED }) : readText(value);
  const keys = Object.keys(value);
  const stray = keys.find((key) => !KEYS.includes(key));
  if (stray !== undefined) return new Wrong({ known: KEYS }, [stray]);
  const fits = 'of' in value ? keys.length === 2 && OF_ASSEMBLY.some((key) => key in value) : keys.length === 1 && keys[0] !== 'part';
  if (!fits) return new Wrong({ wanted: WANTED });
  const reference: Record<string, string | number> = {};
  for (const key of keys) {
    const read = key === 'of' || key === 'part' ? readText(value[key]) : readPlace(value[key]);
    if (read instanceof Wrong) return read.within(key);
    reference[key] = read;
  }
  return reference as Reference;
};

const forms = z.union([
  text,
  ...KINDS.map((kind) => z.strictObject({ [kind]: required(number, `A place in the scene's ${LISTS[kind as keyof typeof LISTS]}, from 0.`) })),
  ...OF_ASSEMBLY.map((key) =>
    z.strictObject({
      of: required(text, 'The name of an assembly.'),
      [key]: key === 'part' ? required(text, 'One of its labels.') : required(number, 'A place among its own, from 0.'),
    }),
  ),
]);

export const reference = standingFor(forms, readReference, 'reference');

const readMember: Read<Member> = (value) => (Number.isInteger(value) && (value as number) >= 0 ? (value as number) : readReference(value));

export const member = standingFor(reference, readMember);

const onBody = options<{ body: Member; anchor?: number[] }>('bodyAnchor', {
  body: required(member, 'The body that it is tied to.'),
  anchor: optional(vector, "Where, in metres, in that body's frame. Default: [0, 0, 0]."),
});

export type ChainEnd = number[] | Reference | { body: Member; anchor?: number[] };

export const chainEnd = standingFor<ChainEnd>(
  z.union([vector, reference, onBody]),
  (value) => {
    if (Array.isArray(value) || (isMap(value) && ('x' in value || 'y' in value))) return parse(vector, value);
    return isMap(value) && !('of' in value) && ('body' in value || 'anchor' in value) ? parse(onBody, value) : readReference(value);
  },
  'chainEnd',
);
