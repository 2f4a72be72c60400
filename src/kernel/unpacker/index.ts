// A module of its own, which reads the kernel from the text that .config/packing/ writes.
export { readFunction } from './functions';
export { rangesEnd } from './nibbles';
export { begin, readBytes } from './numbers';
export { readWords } from './words';

/** The memory from here on is the caller's. */
export function firstFree(): usize {
  return __heap_base;
}
