// One reply to each request on standard input, until it ends.
import type { Writable } from 'node:stream';
import { failureOf, isClosedPipe, report } from '../failure';
import { encodeReply, readRequests } from './frames';
import { errorReply } from './replies';
import { Session } from './session';

const write = (stream: Writable, bytes: Uint8Array | string): Promise<Error | null | undefined> => new Promise((resolve) => stream.write(bytes, resolve));

async function converse(session: Session, output: Writable): Promise<void> {
  for await (const request of readRequests(process.stdin)) {
    const reply = request instanceof Error ? errorReply(request) : await session.answer(request).catch(errorReply);
    const error = await write(output, encodeReply(reply));
    if (isClosedPipe(error)) return;
    if (error) throw failureOf('standard output', error);
  }
}

/** It ends the process, which a timer of the task's would keep alive. */
export async function serve(task: string, output: Writable): Promise<never> {
  const session = new Session(task);
  await converse(session, output).catch(report);
  await session.close();
  // What the task has printed may still be on its way.
  for (const stream of [process.stdout, process.stderr]) if (stream !== output) await write(stream, '');
  process.exit();
}
