// Turns functions into the numbers that src/kernel/unpacker/ reads. The constants are those of its words.ts and locals.ts.
import { effectOf } from './arity.mjs';
import { isSmall, tailOf, takesLocal } from './assemble.mjs';

const [INTEGER, STOP, SMALL] = [17, 18, 19];
const [NEW, PARAMETER, FIRST_KNOWN] = [0, 1, 2];
const STOP_WORD = `${[STOP, 0, 0, 0]}`;
const LAST_BLOCK_OPCODE = 4;

/** The most words that hold an operand of bytes. With all others, they stay below the largest number that can be spelt. */
const WHOLE_WORDS = 130;
/** Those that hold a small one. The model packs these better, but takes time over each. */
const WHOLE_SMALL_WORDS = 4;
/** So many words are in order of frequency. Sorting the others makes the dictionary smaller. */
const FREQUENT_WORDS = 82;

/** Returns the different items, with the heaviest in total first. */
function rank(items, keyOf, weightOf) {
  const weights = new Map();
  for (const item of items) weights.set(keyOf(item), (weights.get(keyOf(item)) ?? -weightOf(item)) + weightOf(item));
  return [...weights.keys()].sort((a, b) => weights.get(b) - weights.get(a));
}

/** Returns the number of parameters, each instruction as a word with the `bytes` or the small `operand` that follows it. */
function parse({ type, locals, code }, module, isWhole) {
  const { params } = module.types[type];
  const types = [...params, ...locals];
  const lists = new Map(types.map((type) => [type, []]));

  function spellLocal({ index }) {
    const list = lists.get(types[index]);
    const place = list.indexOf(index);
    if (place >= 0) list.splice(place, 1);
    list.unshift(index);
    if (place >= 0) return [FIRST_KNOWN + place];
    return index < params.length ? [PARAMETER, index] : [NEW];
  }

  const instructions = code.map((instruction) => {
    const { alignment, head, tail, index, isInteger } = instruction;
    const word = (operand, bytes) => `${operand},${effectOf(instruction, module, types)},${bytes.length},${bytes}`;
    if (takesLocal(instruction)) return { word: word(types[index], head), operand: spellLocal(instruction) };
    if (isWhole(instruction)) return { word: word(0, [...head, ...tailOf(instruction)]) };
    if (isSmall(instruction)) return { word: word(SMALL + alignment, head), operand: [index >> alignment] };
    return { word: word(isInteger ? INTEGER : tail.length, head), bytes: tail };
  });
  return { parameters: params.length, instructions: [...instructions, { word: STOP_WORD }] };
}

/** Returns the bytes of a dictionary, and the numbers of each function. */
export function spellFunctions(functions, module) {
  // An instruction that is frequent or long is a word with its operand.
  const keyOf = ({ head, tail }) => `${head},${tail}`;
  const candidates = functions.flatMap(({ code }) => code.filter((instruction) => instruction.tail.length > 0 && !takesLocal(instruction)));
  const ranked = (isAmong) => rank(candidates.filter(isAmong), keyOf, ({ tail }) => tail.length ** 2);
  const whole = new Set([...ranked((instruction) => !isSmall(instruction)).slice(0, WHOLE_WORDS), ...ranked(isSmall).slice(0, WHOLE_SMALL_WORDS)]);
  const isWhole = (instruction) => instruction.opcode <= LAST_BLOCK_OPCODE || instruction.tail.length >= INTEGER || whole.has(keyOf(instruction));
  const parsed = functions.map((entry) => parse(entry, module, isWhole));
  const byUse = rank(
    parsed.flatMap(({ instructions }) => instructions),
    ({ word }) => word,
    () => 1,
  );
  const words = [...byUse.slice(0, FREQUENT_WORDS), ...byUse.slice(FREQUENT_WORDS).sort()];
  const ids = new Map(words.map((word, id) => [word, id]));
  return {
    dictionary: words.flatMap((word) => word.split(',').map(Number)),
    spellings: parsed.map(({ parameters, instructions }) => [
      parameters,
      ...instructions.flatMap(({ word, operand, bytes }) => [ids.get(word), ...(operand ?? bytes ?? [])]),
    ]),
  };
}
