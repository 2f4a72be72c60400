// Answers the requests of one client. docs/python.md has the protocol.
import { anything, type Check, flag, listOf, oneOf, outOfRange, text, wrongType } from '../../input/checks';
import { readOptions, required } from '../../input/options';
import type { Env, ResetOptions, ResetResult, VectorEnv, VectorOptions, VectorResetOptions, VectorResetResult } from '../../rl';
import type { Reply, Request } from './frames';
import { toJson } from './json';
import { readModel } from './model';
import { descriptionReply, resultReply } from './replies';
import { makeMany, makeOne } from './task';

/** Version 2 only adds to version 1, so one session serves both. */
const PROTOCOLS: unknown[] = [1, 2];

type Fields = Record<string, unknown>;

const object: Check<Fields> = (value, call, field) => {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw wrongType(call, field, 'an object', value);
  return value as Fields;
};

/** JSON's numbers lose digits past 2⁵³, so in version 2 a seed may be a string of them. Version 1 refuses one. */
const seedOf = (value: unknown): unknown => (typeof value === 'string' && /^\d{1,20}$/.test(value) ? BigInt(value) : value);
const seeds: Check<unknown> = (value) => (Array.isArray(value) ? value.map(seedOf) : seedOf(value));
const list = listOf(anything, Infinity);

const callName = oneOf('make', 'reset', 'step', 'get', 'set');
// The library checks whatever is `anything` here.
const FIELDS = {
  make: { call: anything, protocol: anything, model: text, files: object, options: object, count: anything, workers: anything, autoreset: flag },
  reset: { call: anything, seed: seeds, mask: anything },
  step: { call: anything },
  get: { call: anything, name: text, args: list },
  set: { call: anything, name: text, values: list },
};

function parse(header: string): unknown {
  try {
    return JSON.parse(header);
  } catch (cause) {
    throw new SyntaxError(`request: the header must be JSON. ${(cause as Error).message}.`, { cause });
  }
}

function reset(env: Env | VectorEnv, fields: Fields, protocol: unknown): ResetResult | Promise<VectorResetResult> {
  const { seed: given, mask } = readOptions(FIELDS.reset, fields, 'reset');
  const seed = protocol === 1 ? fields.seed : given;
  if ('count' in env) return env.reset({ seed, resetMask: mask } as VectorResetOptions);
  if (mask !== undefined) throw new TypeError('reset: only a vector takes a mask.');
  return env.reset({ seed } as ResetOptions);
}

async function get(env: Env | VectorEnv, fields: Fields): Promise<Reply> {
  const { name, args = [] } = readOptions(FIELDS.get, fields, 'get');
  const result = await env.call(name as string, ...args);
  return { header: toJson({ values: 'count' in env ? result : [result] }) };
}

async function set(env: Env | VectorEnv, fields: Fields): Promise<Reply> {
  const { name, values: given } = readOptions(FIELDS.set, fields, 'set');
  const values = required(given, 'set', 'values').map((value) => (name === 'nextSeed' ? seedOf(value) : value) ?? undefined);
  if ('count' in env) await env.setAttr(name as string, values);
  else if (values.length !== 1) throw outOfRange('set', 'values', 'a list of 1', values);
  else if (values[0] !== undefined) env.setAttr(name as string, values[0]);
  return { header: {} };
}

export class Session {
  private env: Env | VectorEnv | undefined;
  private protocol: unknown;

  constructor(private readonly task: string) {}

  async answer({ header, numbers }: Request): Promise<Reply> {
    const fields = object(parse(header), 'request', 'the header');
    const call = callName(fields.call, 'request', 'call');
    if (call !== 'step' && numbers.length > 0) throw new RangeError(`${call}: only step takes numbers, got ${numbers.length}.`);
    if (call === 'make') return this.make(fields);
    const { env } = this;
    if (!env) throw new Error(`${call}: call make first.`);
    if (call === 'get' || call === 'set') return (call === 'get' ? get : set)(env, fields);
    if (call === 'step') readOptions(FIELDS.step, fields, call);
    const result = await (call === 'step' ? env.step(numbers) : reset(env, fields, this.protocol));
    return resultReply(result, 'count' in env ? env.count : undefined);
  }

  async close(): Promise<void> {
    await this.env?.close();
  }

  private async make(fields: Fields): Promise<Reply> {
    // First, since another version may have other fields.
    if (!PROTOCOLS.includes(fields.protocol)) throw outOfRange('make', 'protocol', `${PROTOCOLS.join(' or ')} in this release of tautline`, fields.protocol);
    if (this.env) throw new Error('make: the environment is already made. Start another process for another.');
    const { model: name, files, options: given, count, workers, autoreset } = readOptions(FIELDS.make, fields, 'make');
    if (files) required(name, 'make', 'with files, model');
    if (workers !== undefined) required(count, 'make', 'with workers, count');
    if (autoreset !== undefined) required(count, 'make', 'with autoreset, count');
    const model = name === undefined ? undefined : readModel(name, files);
    const options = { ...given, ...model?.options };
    const autoresetMode = autoreset === false ? 'disabled' : 'nextStep';
    this.env = await (count === undefined ? makeOne(this.task, options) : makeMany(this.task, { ...options, count, workers, autoresetMode } as VectorOptions));
    this.protocol = fields.protocol;
    return descriptionReply(this.env, model);
  }
}
