// Answers the requests of one client. docs/python.md has the protocol.
import { anything, type Check, oneOf, outOfRange, text, wrongType } from '../../input/checks';
import { readOptions, required } from '../../input/options';
import type { Env, VectorEnv, VectorOptions } from '../../rl';
import type { Reply, Request } from './frames';
import { readModel } from './model';
import { descriptionReply, resultReply } from './replies';
import { makeMany, makeOne } from './task';

const PROTOCOL = 1;

type Fields = Record<string, unknown>;

const object: Check<Fields> = (value, call, field) => {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw wrongType(call, field, 'an object', value);
  return value as Fields;
};

const callName = oneOf('make', 'reset', 'step');
// The library checks whatever is `anything` here.
const FIELDS = {
  make: { call: anything, protocol: anything, model: text, files: object, options: object, count: anything, workers: anything },
  reset: { call: anything, seed: anything },
  step: { call: anything },
};

function parse(header: string): unknown {
  try {
    return JSON.parse(header);
  } catch (cause) {
    throw new SyntaxError(`request: the header must be JSON. ${(cause as Error).message}.`, { cause });
  }
}

export class Session {
  private env: Env | VectorEnv | undefined;

  constructor(private readonly task: string) {}

  async answer({ header, numbers }: Request): Promise<Reply> {
    const fields = object(parse(header), 'request', 'the header');
    const call = callName(fields.call, 'request', 'call');
    if (call !== 'step' && numbers.length > 0) throw new RangeError(`${call}: only step takes numbers, got ${numbers.length}.`);
    if (call === 'make') return this.make(fields);
    const { env } = this;
    if (!env) throw new Error(`${call}: call make first.`);
    readOptions(FIELDS[call], fields, call);
    const result = await (call === 'step' ? env.step(numbers) : env.reset({ seed: fields.seed as number | undefined }));
    return resultReply(result, 'count' in env ? env.count : undefined);
  }

  async close(): Promise<void> {
    await this.env?.close();
  }

  private async make(fields: Fields): Promise<Reply> {
    // First, since another version may have other fields.
    if (fields.protocol !== PROTOCOL) throw outOfRange('make', 'protocol', `${PROTOCOL} in this release of tautline`, fields.protocol);
    if (this.env) throw new Error('make: the environment is already made. Start another process for another.');
    const { model: name, files, options: given, count, workers } = readOptions(FIELDS.make, fields, 'make');
    if (files) required(name, 'make', 'with files, model');
    if (workers !== undefined) required(count, 'make', 'with workers, count');
    const model = name === undefined ? undefined : readModel(name, files);
    const options = { ...given, ...model?.options };
    this.env = await (count === undefined ? makeOne(this.task, options) : makeMany(this.task, { ...options, count, workers } as VectorOptions));
    return descriptionReply(this.env, model);
  }
}
