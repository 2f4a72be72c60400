// A shard that is in a worker. It has one request out at a time.
import { wrongType } from '../../input/checks';
import { type Thread, threadOf } from '../../workers/host';
import { lostWorkerError, whenFreed } from './host';
import { type Access, type Batch, type Description, type Handshake, type Command, type ShardSpec, type Reply, type Shard } from './protocol';

/** A worker of the user's that never calls `serveEnvs` gives no other sign. */
const HANDSHAKE_SECONDS = 60;

export class RemoteShard implements Shard {
  /** Why it can no longer be used. */
  private death: Error | undefined;
  private readonly thread: Thread;
  private hasStarted = false;
  private waiting: { resolve(message: unknown): void; reject(error: Error): void } | undefined;

  constructor(
    worker: unknown,
    private readonly spec: ShardSpec,
    private readonly onDeath: (error: Error) => void,
  ) {
    if (typeof (worker as Partial<Worker> | undefined)?.terminate !== 'function')
      throw wrongType('makeVectorEnv', 'the result of startWorker', 'a Worker', worker);
    this.thread = threadOf(worker as object, {
      message: (message) => this.stopWaiting()?.resolve(message),
      death: (reason, cause) => this.die(reason || 'its script could not be loaded', cause),
    });
  }

  /** Call it at once, before the handshake can come. */
  async open(): Promise<Description> {
    const timer = setTimeout(() => this.die(`it did not call serveEnvs within ${HANDSHAKE_SECONDS} s`), 1000 * HANDSHAKE_SECONDS);
    const { lock } = await this.receive<Handshake>().finally(() => clearTimeout(timer));
    this.hasStarted = true;
    if (lock) whenFreed(lock, () => this.die('it was ended'));
    return this.ask(this.spec);
  }

  run(command: Command): Promise<Batch> {
    return this.ask(command);
  }

  access(request: Access): Promise<unknown[]> {
    return this.ask(request);
  }

  /** `reason` goes to a request that is still out. */
  async close(reason = new Error('The worker was ended.')): Promise<void> {
    this.death ??= reason;
    this.stopWaiting()?.reject(this.death);
    await this.thread.end();
  }

  private async ask<Value>(request: ShardSpec | Command | Access): Promise<Value> {
    if (this.death) throw this.death;
    this.thread.send(request);
    const reply = await this.receive<Reply<Value>>();
    if ('error' in reply) throw reply.error;
    return reply.value;
  }

  private receive<Message>(): Promise<Message> {
    this.thread.setBusy(true);
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }

  private stopWaiting(): RemoteShard['waiting'] {
    const { waiting } = this;
    this.waiting = undefined;
    if (waiting) this.thread.setBusy(false);
    return waiting;
  }

  private die(reason: string, cause?: unknown): void {
    if (this.death) return;
    const { first, count } = this.spec;
    const message = `The worker of members ${first} to ${first + count - 1} has died: ${reason}. Make a new vector environment.`;
    this.onDeath(this.hasStarted ? new Error(message, { cause }) : lostWorkerError(reason, cause));
  }
}
