// How many values an instruction takes from the stack, and how many it leaves. It guides the model, so a wrong count only costs size.
import { Op, within } from './wasm.mjs';

/** Pairs of a first and a last opcode. */
const isAmong = (value, ranges) => ranges.some((least, i) => i % 2 === 0 && within(value, least, ranges[i + 1]));

const UNARY = [0x22, 0x22, 0x28, 0x35, 0x40, 0x40, 0x45, 0x45, 0x50, 0x50, 0x67, 0x69, 0x79, 0x7b, 0x8b, 0x91, 0x99, 0x9f, 0xa7, 0xc4];
const SOURCES = [0x20, 0x20, 0x23, 0x23, 0x3f, 0x3f, 0x41, 0x44];
const SINKS = [0x04, 0x04, 0x0d, 0x0e, 0x1a, 0x1a, 0x21, 0x21, 0x24, 0x24];
const SIMD_UNARY = [
  ...[0, 10, 15, 22, 24, 25, 27, 27, 29, 29, 31, 31, 33, 33, 77, 77, 83, 83, 92, 100, 103, 106],
  ...[124, 132, 160, 170, 192, 202, 224, 227, 236, 239, 248, 255],
];

function simdArity(extended) {
  if (extended === 11 || within(extended, 88, 91)) return [2, 0];
  if (extended === 12) return [0, 1];
  return [extended === 82 ? 3 : isAmong(extended, SIMD_UNARY) ? 1 : 2, 1];
}

export function arityOf({ opcode, extended, index }, { types, functions }) {
  if (opcode === Op.Call || opcode === Op.CallIndirect) {
    const { params, results } = types[opcode === Op.Call ? functions[index].type : index];
    return [params.length + Number(opcode === Op.CallIndirect), results.length];
  }
  if (opcode === 0xfd) return simdArity(extended);
  if (opcode === 0xfc) return extended < 8 ? [1, 1] : [3, 0];
  if (within(opcode, 0x1b, 0x1c)) return [3, 1];
  if (within(opcode, 0x36, 0x3e)) return [2, 0];
  if (isAmong(opcode, UNARY)) return [1, 1];
  if (isAmong(opcode, SOURCES)) return [0, 1];
  if (isAmong(opcode, SINKS)) return [1, 0];
  return opcode > 0x45 ? [2, 1] : [0, 0];
}
