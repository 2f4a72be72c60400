// The bytes of a split kernel, as the unpacker must give them back.
import { Kind, nameSection, Op, padded, Section, section, signed, start, text, unsigned, vector, within } from './wasm.mjs';

const [FUNCTION_TYPE, FUNCTION_REFERENCE] = [0x60, 0x70];

/** Two digits can spell a number below this. */
const SMALL = 800;

export const takesLocal = ({ opcode }) => within(opcode, Op.LocalGet, Op.LocalTee);

/** Whether its operand is a low multiple of its alignment: a field, a branch, a callee or a small constant. */
export function isSmall({ opcode, alignment, tail, index, isInteger }) {
  const isNegative = within(opcode, Op.Const, Op.LongConst) && tail.at(-1) >= 64;
  return isInteger && opcode >= Op.Branch && !isNegative && index % (1 << alignment) === 0 && index < SMALL << alignment;
}

/** The unpacker writes every small number as a signed one. */
export const tailOf = (instruction) => (isSmall(instruction) ? signed(instruction.index) : instruction.tail);

/** The host takes the exports in order, so that the bundle can shorten their names. */
const shortName = (place) => String.fromCharCode(65 + (place >> 4), 65 + (place & 15));

/** All that comes before the code. The core and the whole kernel share it. */
export function headOf({ sections, types, imports, loaderType, functions, exports, elements }) {
  const known = Object.values(Section);
  for (const id of sections.keys()) if (!known.includes(id)) throw new Error(`The kernel has a section ${id}, which packing would lose.`);
  const loader = [...text('env'), ...text('loadRest'), Kind.Function, ...unsigned(loaderType)];
  const table = [...text('env'), ...text('table'), Kind.Table, FUNCTION_REFERENCE, 0, ...unsigned(elements.length + 1)];
  return start([
    section(Section.Type, vector(types.map(({ params, results }) => [FUNCTION_TYPE, ...vector(params), ...vector(results)]))),
    section(Section.Import, vector([...imports.map(({ bytes }) => bytes), loader, table])),
    section(Section.Function, vector(functions.filter(({ code }) => code).map(({ type }) => unsigned(type)))),
    sections.has(Section.Global) ? section(Section.Global, sections.get(Section.Global)) : [],
    section(Section.Export, vector(exports.map(({ kind, index }, place) => [...text(shortName(place)), kind, ...unsigned(index)]))),
    section(Section.Element, vector([[0, Op.Const, ...signed(1), Op.End, ...vector(elements.map(unsigned))]])),
    [Section.Code],
  ]);
}

/** With its locals numbered in the order in which they appear. */
export function bodyOf({ type, locals, code }, { types }) {
  const parameters = types[type].params.length;
  const order = [...new Set(code.filter((instruction) => takesLocal(instruction) && instruction.index >= parameters).map(({ index }) => index))];
  const renumber = (index) => (index < parameters ? index : parameters + order.indexOf(index));
  const bytes = [
    ...padded(order.length),
    ...order.flatMap((index) => [1, locals[index - parameters]]),
    ...code.flatMap((instruction) => [...instruction.head, ...(takesLocal(instruction) ? signed(renumber(instruction.index)) : tailOf(instruction))]),
  ];
  return [...padded(bytes.length), ...bytes];
}

/** Only the core has the data, so that starting the whole kernel leaves a world's memory as it is. */
export const dataOf = ({ sections }) => (sections.has(Section.Data) ? section(Section.Data, sections.get(Section.Data)) : []);

export const namesOf = ({ functions }) => nameSection(functions.map(({ name }) => name));
