// Divides the kernel into a core that every world starts on, and the rest.
// In the core, a function of the rest is a stub: it has the host start the whole kernel on the same memory and table, and
// calls itself through that table. So the kernel is right wherever the line falls, and the line only decides who waits.
import { Kind, Op, readInstructions, signed, unsigned } from './wasm.mjs';

/** In instructions. A function this short is worth no stub, if it calls nothing but the host. */
const SHORT = 40;

/** It runs only in instances that a pool of threads has started, which keep nothing from one call to the next. */
const POOL_ENTRY = 'state/threads/runPart';

const calleesOf = ({ code }) => code.filter(({ opcode }) => opcode === Op.Call).map(({ index }) => index);
const isAmong = ({ name }, paths) => paths.some((path) => `${name}/`.includes(`src/kernel/${path}/`));

/**
 * The core is what the host can reach without entering a late function. A late function that an early one calls is in it too,
 * unless it is guarded, though its late callees are not: the tick calls such functions to learn that they have nothing to do.
 */
function findCore({ functions }, entries, { late, guarded }) {
  const core = new Set();
  const stubbed = new Set();
  const isHost = (index) => !functions[index].code || isAmong(functions[index], ['host']);
  const visit = (index, isCallerEarly) => {
    const target = functions[index];
    if (!target.code || core.has(index)) return;
    const callees = calleesOf(target);
    const isGuarded = isAmong(target, guarded);
    const isLate = isGuarded || isAmong(target, late);
    const isShort = target.code.length <= SHORT && callees.every(isHost);
    if (isLate && !isShort && (isGuarded || !isCallerEarly)) return void stubbed.add(index);
    core.add(index);
    stubbed.delete(index);
    for (const callee of callees) visit(callee, !isLate);
  };
  for (const index of entries) visit(index, false);
  return { core, stubbed };
}

function assertStateless({ functions }) {
  const culprit = functions.find((entry) => entry.code?.some(({ opcode }) => opcode === Op.GlobalSet) && !isAmong(entry, [POOL_ENTRY]));
  if (culprit) throw new Error(`${culprit.name} sets a global, which two instances cannot share. Keep the value in memory.data().`);
}

/**
 * Returns the module with one more imported function, of type `loaderType`, and with its functions in a new order: the imported, the
 * `coreCount` of the core, and the rest. `stubs` stand for the rest. `rules` has the lists of .config/late-code.mjs.
 */
export function split(module, rules) {
  assertStateless(module);
  const entries = [...module.exports.filter(({ kind }) => kind === Kind.Function).map(({ index }) => index), ...module.elements];
  const { core, stubbed } = findCore(module, entries, rules);
  const types = [...module.types, { params: [], results: [] }];
  const loaderType = types.length - 1;
  const all = [...module.functions, { name: 'loadRest', type: loaderType }];
  // By name, like code lies together, where gzip can match it.
  const indices = [...all.keys()].sort((a, b) => Number(all[a].name > all[b].name) - Number(all[a].name < all[b].name));
  const imported = [...all.keys()].filter((index) => !all[index].code);
  const rest = indices.filter((index) => all[index].code && !core.has(index));
  const order = [...imported, ...indices.filter((index) => core.has(index)), ...rest];
  const moved = new Map(order.map((index, place) => [index, place]));
  const call = (index) => [Op.Call, ...unsigned(moved.get(index))];
  const elements = [...module.elements, ...rest.filter((index) => stubbed.has(index))];

  function stubOf(index) {
    const { type } = all[index];
    const parameters = types[type].params.flatMap((_, i) => [Op.LocalGet, ...unsigned(i)]);
    const forward = [...call(all.length - 1), ...parameters, Op.Const, ...signed(elements.indexOf(index) + 1), Op.CallIndirect, ...unsigned(type), 0];
    // Nothing in the core refers to a function that has no stub.
    return { type, locals: [], code: readInstructions([...(stubbed.has(index) ? forward : [Op.Unreachable]), Op.End]) };
  }

  const relink = (instruction) => (instruction.opcode === Op.Call ? readInstructions(call(instruction.index))[0] : instruction);
  return {
    ...module,
    types,
    loaderType,
    functions: order.map((index) => ({ ...all[index], code: all[index].code?.map(relink) })),
    exports: module.exports.map((entry) => (entry.kind === Kind.Function ? { ...entry, index: moved.get(entry.index) } : entry)),
    elements: elements.map((index) => moved.get(index)),
    coreCount: core.size,
    stubs: rest.map(stubOf),
  };
}
