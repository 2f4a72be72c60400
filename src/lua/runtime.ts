import { addingFunctions } from './api/adding';
import { Caller } from './api/callbacks';
import { Collisions } from './api/collisions';
import { Directory } from './api/directory';
import { editingFunctions } from './api/editing';
import { Controls } from './api/input';
import type { Output } from './api/output';
import { References } from './api/references';
import { Settings } from './api/settings';
import { Tables } from './api/tables';
import { runUpdate, runUpdateFunctions } from './api/updates';
import type { Context } from './context';
import { saveColors } from './scene/appearance';
import { Geometries } from './scene/geometries';
import type { LuaScreen } from './types';

/** The script's side of things: its globals, and what runs when. Whatever uses the stack must be called through `Machine.run`. */
export class Runtime {
  readonly settings: Settings;
  readonly controls: Controls;
  readonly directory: Directory;
  readonly collisions: Collisions;
  private readonly tables: Tables;
  private readonly caller: Caller;
  private readonly geometries: Geometries;

  constructor(
    private readonly context: Context,
    readonly output: Output,
    screen: LuaScreen,
  ) {
    const tables = (this.tables = new Tables(context));
    const references = new References(context, tables);
    this.caller = new Caller(context);
    this.geometries = new Geometries(context.machine, context.entities);
    this.settings = new Settings(context, screen);
    this.controls = new Controls(context.stack);
    this.directory = new Directory(context, tables);
    this.collisions = new Collisions(context, tables, this.caller);
    context.machine.define({
      ...addingFunctions(context, tables, references, this.directory, this.geometries),
      ...editingFunctions(context, tables, references, this.directory),
      ...this.collisions.functions,
      ...this.controls.functions,
      ...output.functions,
    });
  }

  load(): void {
    this.beginTurn();
    this.directory.refresh();
    this.context.machine.execute(this.context.source.text);
    this.settings.take();
  }

  beforePhysics(): void {
    this.beginTurn();
    runUpdate(this.context, this.directory);
    this.settings.take();
  }

  afterPhysics(): void {
    this.catchUp(this.context.world.tickCount - 1);
    this.directory.refresh();
    this.collisions.deliver();
    runUpdateFunctions(this.context, this.tables, this.caller);
    this.settings.take();
  }

  /** Copies all that changes, and returns what puts it back. */
  save(): { byteLength: number; restore: () => void } {
    const { settings, controls, collisions, output, geometries } = this;
    const { machine, entities, world } = this.context;
    const [memory, known, touches, keys, restoreColors] = [machine.save(), entities.save(), collisions.save(), controls.save(), saveColors(world)];
    const [{ isPaused, gravity, width }, { text }, cooked] = [settings, output, geometries.save()];
    return {
      byteLength: memory.bytes.length,
      restore() {
        machine.restore(memory);
        entities.restore(known);
        geometries.restore(cooked);
        collisions.restore(touches);
        Object.assign(settings, { isPaused, gravity, width });
        controls.restore(keys);
        restoreColors();
        output.text = text;
      },
    };
  }

  private beginTurn(): void {
    this.context.machine.refuel();
    this.output.beginTurn();
    this.controls.sample();
    this.catchUp(this.context.world.tickCount);
  }

  private catchUp(tick: number): void {
    this.context.machine.blame = undefined;
    this.context.entities.tidy();
    this.settings.give(tick);
  }
}
