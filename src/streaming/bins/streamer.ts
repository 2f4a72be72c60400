import type { Vec3, World } from '../../index';
import { attach, type Attachment, type Driver, type SavedStream, type StreamState } from '../../inside';
import { AutoBudget } from './auto-budget';
import { Context } from './context';
import { Edge } from './edge';
import { Factory } from './factory';
import { Foci } from './foci';
import { withIds, withKeys } from './keys';
import { Loader } from './loader';
import type { Settings } from './options';
import { Records } from './records';
import { Registry } from './registry';
import { saveState } from './saved';
import { Timeline } from './timeline';
import { Unloader } from './unloader';

/** The private side of an index: what it does in each tick, and in what order. */
export class Streamer<Id> implements Driver {
  readonly context: Context<Id>;
  readonly registry: Registry<Id>;
  readonly foci: Foci<Id>;
  readonly edge: Edge<Id>;
  readonly autoBudget = new AutoBudget();
  private readonly loader: Loader<Id>;
  private readonly unloader: Unloader<Id>;
  private readonly timeline: Timeline<Id>;
  private readonly attachment: Attachment;
  /** The store may be on the stack. What it asks for then is put off, if it cannot be done in the middle of a call. */
  private isBusy = false;
  /** The store is being written back. What it asks for then belongs to no tick, and is ignored. */
  private isRewinding = false;
  private owesFlush = false;
  /** The work of each kind that this tick may do. */
  private allowance = 0;

  constructor(world: World, settings: Settings<Id>) {
    this.attachment = attach(world, settings.size, (state) => void withIds(state, settings.store));
    const context = (this.context = new Context(world, settings));
    const registry = (this.registry = new Registry(context));
    const factory = new Factory(context, registry);
    const records = new Records(context, factory, this.attachment);
    this.edge = new Edge(context, registry);
    this.foci = new Foci(context, registry, this.edge);
    this.loader = new Loader(context, registry, this.edge, factory, records);
    this.unloader = new Unloader(context, registry, this.edge, this.foci, records);
    this.timeline = new Timeline(this, records);
    this.attachment.start(this);
  }

  notify(id: Id, { x, y, z }: Vec3): void {
    const { size } = this.context.settings;
    const mayCreate = !this.isBusy;
    this.perform(() => this.loader.notify(id, [Math.floor(x / size), Math.floor(y / size), Math.floor(z / size)], mayCreate));
  }

  forget(id: Id): void {
    this.perform(() => this.loader.forget(id));
  }

  flush(): void {
    this.perform(() => (this.owesFlush = true));
  }

  dispose(): void {
    const { context, registry } = this;
    context.isDisposed = true;
    context.events.clear();
    this.attachment.end();
    for (const focus of this.foci.list) focus.isRemoved = true;
    for (const proxy of [...registry.proxies]) {
      proxy.release();
      registry.drop(proxy);
    }
  }

  beforeTick(): void {
    const { context } = this;
    if (this.isBusy) return;
    context.now++;
    this.exclusively(this.stream);
    if (!context.isOver) this.edge.update(this.allowance);
    context.events.rethrow();
  }

  afterTick(): void {
    this.perform(this.scan);
  }

  describe(): StreamState {
    return withKeys(saveState(this), this.context.settings.store);
  }

  assertAtRest(call: string): void {
    if (this.isBusy) throw new Error(`${call}: this cannot be done while a BinIndex is calling its store.`);
  }

  save(): SavedStream {
    return this.timeline.save();
  }

  rewind(saved: SavedStream | undefined, notes: unknown[]): void {
    this.isBusy = this.isRewinding = true;
    try {
      this.timeline.rewind(saved, notes);
    } finally {
      this.isBusy = this.isRewinding = false;
    }
  }

  load(saved: SavedStream | undefined): void {
    this.timeline.load(saved);
    this.unloader.forgetConnections();
  }

  announce(): void {
    this.perform(() => this.timeline.announce());
  }

  private readonly scan = (): void => {
    this.registry.scan();
  };

  private readonly stream = (): void => {
    this.edge.prepare();
    this.registry.scan();
    this.foci.update();
    const { budget } = this.context.settings;
    this.allowance = budget === 'auto' ? this.autoBudget.allow(this.registry.members.size, this.foci.isUrgent) : budget;
    const left = Math.min(this.unloader.run(this.allowance), this.loader.run(this.allowance));
    if (left > 0) this.autoBudget.rest();
  };

  private perform(work: () => unknown): void {
    if (this.isBusy) {
      if (!this.isRewinding) work();
      return;
    }
    this.exclusively(work);
    this.context.events.rethrow();
  }

  /** Does work that may call the store, and then tells the listeners. */
  private exclusively(work: () => unknown): void {
    const { context } = this;
    this.isBusy = true;
    try {
      work();
      if (this.owesFlush && !context.isOver) context.events.throwUnheard('flush', () => this.unloader.flush());
    } finally {
      this.isBusy = this.owesFlush = false;
    }
    if (!context.isOver) context.events.deliver();
  }
}
