import type { Cooked } from '../../bridge/geometry';
import { type Kernel, NodeFlag, NONE } from '../../bridge/kernel';
import { readOptions, required } from '../../input/options';
import { ALL_BITS } from '../../input/quantities';
import { NO_ROTATION, type Quat } from '../../math/quat';
import { Vec3, ZERO } from '../../math/vec3';
import type { Core } from '../core';
import { makeHandle } from '../handle';
import { DEFAULT_FRICTION, DEFAULT_LAYER } from '../material';
import { NodeEntry, type SavedNode } from '../node-entry';
import type { Registry } from '../registry';
import { Body } from './body';
import { type ColliderMaterial, writeCollider } from './colliders';
import { cookedOf } from '../shapes/table';
import { type MassOptions, type MassProperties, massPropertiesOf } from './mass';
import { BODY_OPTIONS, bodyMass, type BodyType, type Locks, unlessLocked } from './options';
import { type PlacedShape, placedShapes, type Shapes, shownShapes, successorsOfSensors } from './shapes';

/** The options that the simulation never changes. */
export interface BodyState extends ColliderMaterial, MassOptions {
  type: BodyType;
  group: number;
  enabled: boolean;
  sensor: boolean;
  rollingResistance: number;
  surfaceVelocity: Vec3;
  damping: number;
  angularDamping: number;
  gravityScale: number;
  lockTranslation: Locks;
  lockRotation: Locks;
}

export interface SavedBody extends SavedNode {
  readonly rigid: number;
  /** Those that were given. */
  readonly options: Readonly<Partial<BodyState>>;
  readonly centre: Vec3;
  readonly weighed: Readonly<MassProperties> | null;
}

interface Pose {
  position: Vec3;
  quaternion: Quat;
}

/** Cubic metres. */
const ENDLESS_VOLUME = 1e18;

const UNLOCKED: Locks = /* @__PURE__ */ Object.freeze([false, false, false]);

const DEFAULTS = {
  type: 'dynamic',
  density: 1000,
  friction: DEFAULT_FRICTION,
  restitution: 0,
  rollingResistance: 0,
  surfaceVelocity: ZERO,
  layer: DEFAULT_LAYER,
  mask: ALL_BITS,
  group: 0,
  enabled: true,
  sensor: false,
  damping: 0,
  angularDamping: 0,
  gravityScale: 1,
  lockTranslation: UNLOCKED,
  lockRotation: UNLOCKED,
} as const;

/** It holds only what was given, and inherits the rest, which saves a tenth of a body's memory. */
const stateOf = (given: Partial<BodyState>): BodyState => Object.assign(Object.create(DEFAULTS) as BodyState, given);

export class BodyEntry extends NodeEntry<Body> {
  readonly handle: Body = makeHandle(Body, this);
  /** The id of its record of what only bodies have. */
  rigid: number;
  /** Of its node, in its own frame. Unless it is dynamic, that is its origin, which then reads back exactly. */
  centre = ZERO;
  /** Kept only for several shapes. For one, it takes more memory than time. */
  private weighed: Readonly<MassProperties> | null = null;

  constructor(
    core: Core,
    public state: Readonly<BodyState>,
    massProperties: MassProperties,
    pose: Pose,
  ) {
    const { call, traits } = core.kernel;
    super(core, call.addBody(0, 0, 0));
    this.rigid = traits.get(this.id, 'rigid');
    this.addColliders();
    call.listPose(this.id, core.bodies.count + 1);
    this.place(pose, massProperties, true);
  }

  get noun(): string {
    return 'Body';
  }

  get registry(): Registry<BodyEntry> {
    return this.core.bodies;
  }

  get isDynamic(): boolean {
    return this.state.type === 'dynamic';
  }

  /** Whether the whole of it is one sensor, as a fluid is. */
  get isAllSensor(): boolean {
    return this.state.sensor || this.state.fluid !== undefined;
  }

  /** Whether its velocity is only that of its last `moveTo`. */
  get isSteered(): boolean {
    return this.kernel.nodes.hasFlag(this.id, NodeFlag.FollowsPath);
  }

  get massProperties(): MassProperties {
    return this.weighed ?? massPropertiesOf(this.state);
  }

  /** In the order of its shapes. The kernel lists them last first. */
  get colliders(): number[] {
    const { rigids, colliders } = this.core.kernel;
    const ids = [];
    for (let id = rigids.get(this.rigid, 'firstCollider'); id !== NONE; id = colliders.get(id, 'nextOfBody')) ids.push(id);
    return ids.reverse();
  }

  /** Adds its colliders that have cooked geometry to a list. */
  listGeometry(users: [number, Cooked][]): void {
    const { shapes } = this.state;
    if ('type' in shapes ? !cookedOf(shapes) : !shapes.some(({ shape }) => cookedOf(shape))) return;
    const placed = placedShapes(shapes);
    this.colliders.forEach((collider, i) => {
      const cooked = cookedOf(placed[i].shape);
      if (cooked) users.push([collider, cooked]);
    });
  }

  /** Of its frame. */
  get origin(): Vec3 {
    return this.kernel.poses.getVector(this.index + 1, 'x');
  }

  get quaternion(): Quat {
    return this.kernel.poses.getQuat(this.index + 1, 'rotationX');
  }

  get pose(): Pose {
    return { position: this.origin, quaternion: this.quaternion };
  }

  get velocity(): Vec3 {
    return this.kernel.traits.getVector(this.id, 'velocityX');
  }

  get spin(): Vec3 {
    return this.kernel.rigids.getVector(this.rigid, 'angularVelocityX');
  }

  /** A static body, and a locked axis, ignore it. */
  setMotion(velocity: Vec3, spin: Vec3): void {
    const { call, traits, rigids } = this.kernel;
    const canMove = this.state.type !== 'static';
    const { x, y, z } = canMove ? unlessLocked(velocity, this.state.lockTranslation) : ZERO;
    traits.setVector(this.id, 'velocityX', ZERO);
    rigids.setVector(this.rigid, 'angularVelocityX', canMove ? unlessLocked(spin, this.state.lockRotation) : ZERO);
    call.setVelocity(this.id, x, y, z);
  }

  change(changes: Partial<BodyState>): void {
    const { pose, velocity, spin, isSteered } = this;
    const state = stateOf({ ...this.state, ...changes });
    const massProperties = weigh(state, 'Body');
    if (changes.shapes) makeRoom(this.kernel, changes.shapes);
    this.kernel.call.liftBody(this.id);
    // The forces of its joints were those of its motion, and would kick it when it next moved.
    if (this.isDynamic && state.type === 'static') this.kernel.call.unloadJointsOf(this.id);
    const before = this.state.shapes;
    this.state = state;
    if (changes.shapes) {
      this.forgetColliders();
      this.kernel.call.removeColliders(this.id);
      this.addColliders();
      if (!this.isAllSensor) this.core.touches.renumberSensors(this, successorsOfSensors(placedShapes(before), placedShapes(state.shapes)));
    }
    this.place(pose, massProperties, false);
    if (!isSteered || this.isDynamic) this.setMotion(velocity, spin);
    // Its path has ended. That speed was not its own, and would carry it on for ever.
    else if (state.type === 'static' || !state.enabled) this.setMotion(ZERO, ZERO);
  }

  /** Its density then counts only against that of a shape. Otherwise it is forgotten, as in a saved scene. */
  setMass(mass: number): void {
    this.change({ mass, density: (placedShapes(this.state.shapes).some(({ density }) => density) ? this.state : DEFAULTS).density });
  }

  /** As `change`, without weighing the body and writing its colliders again. The part of its pose that does not jump is still blended. */
  teleport(jump: Partial<Pose>): void {
    const { call } = this.kernel;
    const { position = this.origin, quaternion = this.quaternion } = jump;
    call.noteTeleport(this.id);
    call.liftBody(this.id);
    this.writePose(position, quaternion);
    call.placeBody(this.id, jump.position !== undefined, jump.quaternion !== undefined);
    if (jump.position && this.isSteered) this.setMotion(ZERO, ZERO);
  }

  writePose(position: Vec3, quaternion: Quat): void {
    const { nodes, traits, rigids } = this.core.kernel;
    const node = this.centre === ZERO ? position : position.add(quaternion.rotate(this.centre));
    // Its node may shift while its origin stays. Blending then goes by the same travel as before.
    traits.setVector(this.id, 'previousX', node.sub(nodes.getVector(this.id, 'x').sub(traits.getVector(this.id, 'previousX'))));
    nodes.setVector(this.id, 'x', node);
    rigids.setVector(this.rigid, 'x', quaternion);
    rigids.set(this.rigid, 'w', quaternion.w);
  }

  save(): SavedBody {
    const { id, name, assembly, color, rigid, state, centre, weighed } = this;
    return { id, name, assembly, color, rigid, options: state, centre, weighed };
  }

  override load(saved: SavedBody): void {
    super.load(saved);
    this.rigid = saved.rigid;
    if (saved.options !== this.state) this.state = stateOf(saved.options);
    this.centre = saved.centre;
    this.weighed = saved.weighed;
  }

  private addColliders(): void {
    for (let left = placedShapes(this.state.shapes).length; left > 0; left--) this.core.kernel.call.addCollider(this.id);
  }

  private forgetColliders(): void {
    this.core.customs.forget(this);
    for (const collider of this.colliders) this.kernel.geometry.unlink(collider);
  }

  private place({ position, quaternion }: Pose, massProperties: MassProperties, isNew: boolean): void {
    const { kernel } = this.core;
    const { call, nodes, traits, rigids } = kernel;
    const { id, rigid, state } = this;
    const shapes = placedShapes(state.shapes);
    const centre = this.isDynamic && !massProperties.centre.equals(ZERO) ? massProperties.centre : ZERO;
    this.centre = centre;
    this.weighed = shapes.length > 1 && this.isDynamic ? massProperties : null;
    if (!this.isRemoved) for (const tie of [...this.ties, ...this.core.holds]) tie.followBodies();
    this.writePose(position, quaternion);
    nodes.setFlag(id, NodeFlag.Disabled, !state.enabled);
    nodes.setFlag(id, NodeFlag.Sensor, this.isAllSensor || shapes.some(({ sensor }) => sensor));
    nodes.setFlag(id, NodeFlag.Dynamic, this.isDynamic);
    nodes.setFlag(id, NodeFlag.Kinematic, state.type === 'kinematic');
    nodes.setFlag(id, NodeFlag.Fixed, !this.isDynamic);
    traits.set(id, 'mass', massProperties.mass);
    traits.set(id, 'group', state.group);
    traits.set(id, 'gravityScale', state.gravityScale);
    rigids.set(rigid, 'damping', state.damping);
    rigids.set(rigid, 'angularDamping', state.angularDamping);
    rigids.setVector(rigid, 'originX', centre.negate());
    rigids.set(
      rigid,
      'locks',
      [...state.lockTranslation, ...state.lockRotation].reduce((bits, isLocked, axis) => bits | (Number(isLocked) << axis), 0),
    );
    if (this.isDynamic) call.setInertia(id, ...massProperties.inertia);
    this.colliders.forEach((collider, i) => {
      const placed = shapes[i];
      this.core.customs.place(this, collider, placed);
      const { friction = state.friction, restitution = state.restitution, layer = state.layer, mask = state.mask } = placed;
      const { frictionMix = state.frictionMix, restitutionMix = state.restitutionMix } = placed;
      const { rollingResistance = state.rollingResistance, surfaceVelocity = state.surfaceVelocity, oneWay = state.oneWay } = placed;
      const material = { friction, restitution, frictionMix, restitutionMix, layer, mask, rollingResistance, surfaceVelocity, oneWay, fluid: state.fluid };
      writeCollider(kernel, collider, placed.shape, placed.position.sub(centre), placed.quaternion, material);
      kernel.colliders.set(collider, 'isFrictionless', Number(placed.slick === true));
      kernel.colliders.set(collider, 'material', (placed.material ?? -1) + 1);
      kernel.colliders.set(collider, 'index', i);
      kernel.colliders.set(collider, 'sensor', this.isAllSensor ? 1 : placed.sensor ? i + 1 : 0);
    });
    call.placeBody(id, isNew, isNew);
  }

  protected releaseNode(): void {
    const { call } = this.kernel;
    this.forgetColliders();
    // The last body is about to take its place in the list.
    call.listPose(this.core.bodies.ids[this.core.bodies.count - 1], this.index + 1);
    call.removeBody(this.id);
  }
}

/** The entry of a body's shapes that a collider stands for. A node that is no body has none. */
export function shapeAt({ nodeOwners, kernel }: Core, node: number, collider: number): PlacedShape | undefined {
  const owner = nodeOwners[node];
  return owner instanceof BodyEntry ? shownShapes(owner.state.shapes)[kernel.colliders.get(collider, 'index')] : undefined;
}

/** Comes first, so that running out of memory leaves nothing half done. */
function makeRoom({ call, geometry }: Kernel, shapes: Shapes): void {
  const placed = placedShapes(shapes);
  geometry.hold(placed.map(({ shape }) => cookedOf(shape)).filter((cooked) => cooked !== undefined));
  call.reserveColliders(placed.length);
}

function weigh(state: BodyState, call: string): MassProperties {
  const properties = massPropertiesOf(state, state.type !== 'dynamic' && !state.inertiaProducts);
  if (state.type === 'dynamic' && placedShapes(state.shapes).some(({ shape }) => shape.type === 'heightfield')) {
    throw new RangeError(`${call}: type must be 'static' or 'kinematic' for a height field, got "dynamic".`);
  }
  if (state.type === 'dynamic' && properties.needsMass && state.mass === undefined) {
    throw new TypeError(`${call}: a dynamic body with a mesh that is not closed needs a mass. For scenery, use type: 'static'.`);
  }
  if (state.type !== 'static' && placedShapes(state.shapes).some(({ shape }) => shape.type === 'plane')) {
    throw new RangeError(`${call}: type must be 'static' for a plane, got "${state.type}".`);
  }
  if (state.type === 'dynamic' && placedShapes(state.shapes).some(({ shape }) => shape.type === 'custom')) {
    if (state.mass === undefined || properties.volume > ENDLESS_VOLUME) {
      throw new TypeError(`${call}: a dynamic body with a custom shape needs a mass, and bounds with an end. For scenery, use type: 'static'.`);
    }
  }
  if (state.fluid && placedShapes(state.shapes).some(({ shape }) => shape.type === 'custom')) {
    throw new TypeError(`${call}: a body with a fluid cannot have a custom shape. Use boxes, a hull or a height field.`);
  }
  if (state.type === 'dynamic') bodyMass(properties.mass, call, 'the mass that its shapes and density give');
  const [xx, yy, zz, xy, yz, zx] = properties.inertia;
  // Sylvester's criterion.
  if (state.inertiaProducts && !(xx * yy > xy * xy && xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * zx) + zx * (xy * yz - yy * zx) > 0)) {
    throw new RangeError(`${call}: inertiaProducts must leave every moment of inertia above 0.`);
  }
  return properties;
}

export function addBody(core: Core, options: unknown): Body {
  core.assertAlive();
  const { shape, shapes, color, name, userData, ...rest } = readOptions(BODY_OPTIONS, options, 'addBody');
  const { position = ZERO, quaternion = NO_ROTATION, velocity = ZERO, angularVelocity = ZERO, ...given } = rest;
  if (shape && shapes) throw new TypeError('addBody: give shape or shapes, not both.');
  if (given.mass !== undefined && given.density !== undefined) throw new TypeError('addBody: give mass or density, not both.');
  const state = stateOf({ shapes: shapes ?? required(shape, 'addBody', 'shape'), ...given });
  const massProperties = weigh(state, 'addBody');
  core.bodies.assertRoom('addBody');
  core.names.assertFree(name, 'addBody');
  makeRoom(core.kernel, state.shapes);
  const entry = new BodyEntry(core, state, massProperties, { position, quaternion });
  entry.color = color;
  entry.enlist(name, userData);
  entry.setMotion(velocity, angularVelocity);
  return entry.handle;
}
