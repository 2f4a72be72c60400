// What a number stands for, which decides how the model treats it.

/** All but the bytes are mostly small. */
export const enum Role {
  /** A byte of what is not code. */
  Data,
  Word,
  Parameters,
  /** These three are operands. The first is a byte of one that is not small. */
  Byte,
  Local,
  Small,
}

/** A slot's step, in the units of a logit, starts at `first`. As the slot errs it falls by up to `fall`, and more `slowness` delays that. */
@unmanaged
export class Rates {
  first: u16;
  fall: u16;
  slowness: u16;
}

/** By role. These and the contexts were found by a search for the smallest kernel. */
const RATES = memory.data<u16>([900, 750, 18, 700, 590, 19, 700, 590, 19, 1200, 800, 19, 850, 750, 20, 1900, 1400, 17]);

// @inline
export function ratesOf(role: Role): Rates {
  return changetype<Rates>(RATES + role * offsetof<Rates>());
}

// @inline
export function isOperand(role: Role): bool {
  return role >= Role.Byte;
}
