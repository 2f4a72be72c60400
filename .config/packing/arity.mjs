// How many values an instruction takes from the stack, and the kind that it leaves. It guides the model, so a wrong answer only costs size.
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

function arityOf({ opcode, extended, index }, { types, functions }) {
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

const [V128, F64, F32, I32] = [0x7b, 0x7c, 0x7d, 0x7f];
const [SELECTED, TRUTH] = [0x79, 0x7a];
const F32_MAKERS = [0x2a, 0x2a, 0x43, 0x43, 0x8b, 0x98, 0xb2, 0xb6, 0xbe, 0xbe];
const F64_MAKERS = [0x2b, 0x2b, 0x44, 0x44, 0x99, 0xa6, 0xb7, 0xbb, 0xbf, 0xbf];
const SIMD_SCALARS = { 27: I32, 31: F32, 33: F64, 83: I32, 163: I32, 164: I32 };

function typeOf({ opcode, extended, index }, { types, functions }, localTypes) {
  if (within(opcode, Op.LocalGet, Op.LocalTee)) return localTypes[index];
  if (opcode === Op.Call) return types[functions[index].type].results[0];
  if (opcode === 0xfd) return SIMD_SCALARS[extended] ?? V128;
  if (opcode === 0x1b) return SELECTED;
  if (within(opcode, 0x45, 0x66)) return TRUTH;
  return isAmong(opcode, F32_MAKERS) ? F32 : isAmong(opcode, F64_MAKERS) ? F64 : I32;
}

/** The number that it takes, and the kind that it leaves: from 1 to 7, or 0 for none. */
export function effectOf(instruction, module, localTypes) {
  const [pops, pushes] = arityOf(instruction, module);
  return [pops, pushes && typeOf(instruction, module, localTypes) & 7];
}
