/** The functions of src/kernel/index.ts. Each is documented where it is defined. Nodes, links and colliders go by id. */
export interface KernelExports {
  runPart(job: number, part: number, thread: number): void;
  start(): number;
  countsAddress(): number;
  settingsAddress(): number;
  tableAddress(table: number): number;
  tick(): number;
  resetScratch(): number;

  addNode(flags: number, x: number, y: number, z: number): number;
  removeNode(node: number): void;
  materialChanged(node: number): void;
  shapeChanged(node: number): void;
  setMode(node: number, mode: number): void;
  teleport(node: number, x: number, y: number, z: number): void;
  setVelocity(node: number, x: number, y: number, z: number): void;
  addImpulse(node: number, x: number, y: number, z: number): void;
  isSleeping(node: number): number;

  addSheet(): number;
  removeSheet(sheet: number): void;
  unplanSheet(sheet: number): void;
  layOutSheet(sheet: number, vertices: number, cells: number): number;
  planSheet(sheet: number, facets: number, tets: number): void;
  wakeSheet(sheet: number): void;

  addLink(a: number, b: number): number;
  addAnchor(key: number): number;
  placeAnchor(node: number): void;
  removeLink(link: number): void;
  linkChanged(link: number): void;
  setPassThrough(link: number, passes: boolean): void;
  linkLength(link: number): number;
  wholeTension(link: number): number;
  moveLinkEnd(link: number, from: number, to: number): void;
  firstLinkKey(node: number): number;
  nextLinkKey(key: number): number;

  addJoint(a: number, b: number): number;
  jointChanged(link: number): void;
  setMotorTarget(link: number, target: number): void;
  wakeEnds(link: number): void;
  measureJoint(link: number): void;

  addCollider(body: number): number;
  addBody(x: number, y: number, z: number): number;
  removeBody(body: number): void;
  setInertia(body: number, xx: number, yy: number, zz: number, xy: number, yz: number, zx: number): void;
  addAngularImpulse(body: number, x: number, y: number, z: number): void;
  liftBody(body: number): void;
  placeBody(body: number): void;
  distanceToBody(body: number, x: number, y: number, z: number): number;
  listPose(body: number, index: number): void;

  markCustom(body: number): void;
  wakeWithin(collider: number, lowX: number, lowY: number, lowZ: number, highX: number, highY: number, highZ: number): void;
  addBox(lowX: number, lowY: number, lowZ: number, highX: number, highY: number, highZ: number): void;
  addContact(x: number, y: number, z: number, normalX: number, normalY: number, normalZ: number, gap: number): void;

  queryAddress(): number;
  probeAddress(): number;
  cast(): number;
  measureLoad(body: number): void;
  packPoses(count: number, isBlended: boolean, isWhole: boolean, isNarrow: boolean): number;
  blendPose(node: number): number;
  listContacts(): void;
  watch(kind: number, isOn: boolean): void;
  takeStirred(after: number): number;

  wake(node: number): void;
  wakeLinked(node: number): void;
  wakeAll(): void;

  addForce(node: number, x: number, y: number, z: number): void;
  addTorque(body: number, x: number, y: number, z: number): void;
  setTarget(node: number, x: number, y: number, z: number): void;
  setTargetRotation(body: number, x: number, y: number, z: number, w: number): void;
  beginFrame(start: number, end: number): void;
  spendFrame(seconds: number): void;
  endFrame(seconds: number): void;
  spanNextTick(): void;
}
