import { Casts } from './casts';
import type { KernelExports } from './generated/exports';
import {
  Anchor,
  Character,
  Collider,
  Counts,
  Joint,
  Link,
  Material,
  Node,
  Pose,
  Rigid,
  Settings,
  Skin,
  Deformable,
  TableId,
  Term,
  Traits,
  Vehicle,
  Wheel,
} from './generated/layout';
import { GeometryStore } from './geometry';
import { Heap } from './heap';
import { type Executor, type JoinPool, singleThreaded } from './module';
import { LoneRecord, TableRecords } from './records';
import { AskedColliders, type ShapeHost } from './shape-host';
import { Stopwatch } from './stopwatch';

export { Choice, FrictionMix, Integrator, Lap, LinkFlag, MotorMode, NodeFlag, ShapeType, DeformableFlag, Watch } from './generated/layout';

/** The id of nothing. */
export const NONE = 0;

const ID_LIST = { id: 0 };

/** One running instance of the kernel. */
export class Kernel {
  readonly call: KernelExports;
  /** The static body that stands for the world. */
  readonly world: number;
  readonly settings: LoneRecord<typeof Settings>;
  readonly nodes: TableRecords<typeof Node>;
  readonly traits: TableRecords<typeof Traits>;
  readonly links: TableRecords<typeof Link>;
  readonly deformables: TableRecords<typeof Deformable>;
  /** An id is an offset in bytes. */
  readonly skins: TableRecords<typeof Skin>;
  readonly joints: TableRecords<typeof Joint>;
  readonly terms: TableRecords<typeof Term>;
  readonly materials: TableRecords<typeof Material>;
  readonly vehicles: TableRecords<typeof Vehicle>;
  readonly wheels: TableRecords<typeof Wheel>;
  readonly anchors: TableRecords<typeof Anchor>;
  readonly colliders: TableRecords<typeof Collider>;
  readonly geometry: GeometryStore;
  readonly asked: AskedColliders;
  readonly rigids: TableRecords<typeof Rigid>;
  /** From index 1, in the order of the world's bodies. */
  readonly poses: TableRecords<typeof Pose>;
  readonly characters: TableRecords<typeof Character>;
  readonly casts: Casts;
  /** Both nodes, and the sensor code, of each pair that was dropped while it was reported as touching. */
  readonly endedTouches: TableRecords<typeof ID_LIST>;
  /** The links that broke or tore in the last tick. */
  readonly broken: TableRecords<typeof ID_LIST>;
  private readonly inputs: TableRecords<Record<string, never>>;
  readonly counts: LoneRecord<typeof Counts>;
  readonly stopwatch = new Stopwatch();
  /** Throws, once, if a thread of its pool has died. */
  readonly checkThreads: () => void;

  constructor(
    host: ShapeHost,
    touchesReported: () => void,
    readonly pool?: JoinPool,
  ) {
    const executor = (pool ?? singleThreaded)();
    const heap = new Heap(executor.memory);
    const call = executor.instantiate({ ...importsFor(heap, host, this.stopwatch, executor), touchesReported }).exports as unknown as KernelExports;
    this.checkThreads = executor.checkThreads;
    this.counts = new LoneRecord(heap, Counts, call.countsAddress());
    this.world = call.start();
    this.call = call;
    this.settings = new LoneRecord(heap, Settings, call.settingsAddress());
    this.nodes = new TableRecords(heap, Node, call.tableAddress(TableId.Nodes));
    this.traits = new TableRecords(heap, Traits, call.tableAddress(TableId.Traits));
    this.links = new TableRecords(heap, Link, call.tableAddress(TableId.Links));
    this.deformables = new TableRecords(heap, Deformable, call.tableAddress(TableId.Deformables));
    this.skins = new TableRecords(heap, Skin, call.tableAddress(TableId.Skins));
    this.joints = new TableRecords(heap, Joint, call.tableAddress(TableId.Joints));
    this.terms = new TableRecords(heap, Term, call.tableAddress(TableId.Terms));
    this.materials = new TableRecords(heap, Material, call.tableAddress(TableId.Materials));
    this.vehicles = new TableRecords(heap, Vehicle, call.tableAddress(TableId.Vehicles));
    this.wheels = new TableRecords(heap, Wheel, call.tableAddress(TableId.Wheels));
    this.anchors = new TableRecords(heap, Anchor, call.tableAddress(TableId.Traits));
    this.colliders = new TableRecords(heap, Collider, call.tableAddress(TableId.Colliders));
    this.geometry = new GeometryStore(heap, call, this.colliders);
    this.asked = new AskedColliders(heap);
    this.rigids = new TableRecords(heap, Rigid, call.tableAddress(TableId.Rigids));
    this.poses = new TableRecords(heap, Pose, call.tableAddress(TableId.Poses));
    this.characters = new TableRecords(heap, Character, call.tableAddress(TableId.Characters));
    this.casts = new Casts(heap, this);
    this.endedTouches = new TableRecords(heap, ID_LIST, call.tableAddress(TableId.EndedTouches));
    this.broken = new TableRecords(heap, ID_LIST, call.tableAddress(TableId.Broken));
    this.inputs = new TableRecords(heap, {}, call.tableAddress(TableId.Inputs));
  }

  /** Whether any force or target waits for a tick. */
  get hasInputs(): boolean {
    return this.inputs.count > 0;
  }

  get bytes(): number {
    return this.nodes.heap.memory.buffer.byteLength;
  }

  /** The ids of a node's links. */
  linksOf(node: number): number[] {
    const ids = [];
    for (let key = this.call.firstLinkKey(node); key !== NONE; key = this.call.nextLinkKey(key)) ids.push(key >> 1);
    return ids;
  }

  /** Those between two nodes, newest first. It walks both lists in step, so that the shorter one sets the cost. */
  linksBetween(a: number, b: number): number[] {
    const { call } = this;
    let [atA, atB] = [call.firstLinkKey(a), call.firstLinkKey(b)];
    while (atA !== NONE && atB !== NONE) [atA, atB] = [call.nextLinkKey(atA), call.nextLinkKey(atB)];
    const [near, far] = atA === NONE ? [a, b] : [b, a];
    return this.linksOf(near).filter((link) => this.across(link, near) === far);
  }

  /** The node at the other end of a link. */
  across(link: number, node: number): number {
    return this.links.get(link, 'a') + this.links.get(link, 'b') - node;
  }
}

function importsFor(heap: Heap, host: ShapeHost, { lap }: Stopwatch, { countThreads, fork }: Executor): WebAssembly.ModuleImports {
  return {
    memory: heap.memory,
    memoryGrew: () => heap.refresh(),
    lap,
    countThreads,
    fork,
    distanceInside: host.distanceInside.bind(host),
    chooseCollider: host.chooseCollider.bind(host),
    runCollider: host.runCollider.bind(host),
    outOfMemory() {
      throw new RangeError('The world is out of memory: it may use 2 GB, or less if the device has less. Remove something, or spread it over several worlds.');
    },
    assertionFailed(file: number, line: number) {
      throw new Error(`An assertion failed in ${heap.stringAt(file)}:${line}.`);
    },
  };
}
