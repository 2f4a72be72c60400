import { isList, outOfRange, wrongType } from '../input/checks';
import { finite } from '../input/quantities';

/** Throws unless it is a list of `length` finite numbers. It allocates nothing. */
export function assertNumbers(value: unknown, length: number, call: string, field: string): asserts value is ArrayLike<number> {
  if (!isList(value)) throw wrongType(call, field, `an array of ${length} numbers`, value);
  if (value.length !== length) throw outOfRange(call, field, `a list of ${length}`, value);
  for (let i = 0; i < length; i++) if (!Number.isFinite(value[i])) finite(value[i], call, `${field}[${i}]`);
}
