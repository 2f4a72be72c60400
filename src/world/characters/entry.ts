import { limits } from '../../input/limits';
import { readOptions } from '../../input/options';
import type { Quat } from '../../math/quat';
import { Vec3, ZERO } from '../../math/vec3';
import { addBody, type BodyEntry } from '../bodies/entry';
import type { ShapeOptions } from '../bodies/shapes';
import type { Core } from '../core';
import { Entry, type SavedEntry } from '../entry';
import { makeHandle } from '../handle';
import type { Registry } from '../registry';
import { Character } from './character';
import { assertProportions, CHARACTER_OPTIONS, type CharacterState } from './options';

const DEFAULT_MASS = 70;

export const CHARACTER_DEFAULTS = { radius: 0.3, height: 1.8, stepHeight: 0.3, maxSlope: Math.PI / 4, pushForce: 500 };

export interface SavedCharacter extends SavedEntry {
  readonly state: Readonly<CharacterState>;
}

/** Its body's origin is at its feet. */
const capsuleOf = (radius: number, height: number): ShapeOptions[] => [
  { shape: { type: 'capsule', radius, length: Math.max(height - 2 * radius, limits.leastSize) }, position: [0, height / 2, 0] },
];

export class CharacterEntry extends Entry<Character> {
  readonly handle: Character = makeHandle(Character, this);

  constructor(
    core: Core,
    readonly body: BodyEntry,
    public state: Readonly<CharacterState>,
  ) {
    super(core, core.kernel.call.addCharacter(body.id));
    core.controlled.set(body, this);
    this.write();
  }

  get noun(): string {
    return 'Character';
  }

  get registry(): Registry<CharacterEntry> {
    return this.core.characters;
  }

  change(changes: Partial<CharacterState>): void {
    const before = this.state;
    const state = Object.freeze({ ...before, ...changes });
    this.assertAlive();
    assertProportions(state, 'Character', Object.keys(changes)[0]);
    this.state = state;
    this.write();
    if (state.radius !== before.radius) this.resize(Math.max(Math.min(state.height, state.currentHeight), 2 * state.radius));
    this.followHeight();
    if (state.up !== before.up) this.face(this.body.quaternion);
    this.kernel.call.wake(this.body.id);
  }

  /** It crouches at once, and stands up once there is room. */
  followHeight(): void {
    const { height, currentHeight } = this.state;
    if (height < currentHeight || (height > currentHeight && this.kernel.call.hasHeadroom(this.id, height - currentHeight))) this.resize(height);
  }

  face({ x, y, z, w }: Quat): void {
    this.kernel.call.faceCharacter(this.id, x, y, z, w);
  }

  save(): SavedCharacter {
    const { id, name, assembly, state } = this;
    return { id, name, assembly, state };
  }

  override load(saved: SavedCharacter): void {
    super.load(saved);
    this.state = saved.state;
    this.core.controlled.set(this.body, this);
  }

  protected release(): void {
    this.kernel.call.removeCharacter(this.id);
    // If its body is what is being removed, that has let go of it already.
    if (this.core.controlled.delete(this.body)) this.body.remove();
  }

  private write(): void {
    const { characters } = this.core.kernel;
    const { id, state } = this;
    for (const field of ['stepHeight', 'maxSlope', 'pushForce'] as const) characters.set(id, field, state[field]);
    characters.setVector(id, 'upX', state.up ?? ZERO);
    characters.setVector(id, 'walkX', state.walkVelocity);
  }

  private resize(currentHeight: number): void {
    const { handle } = this.body;
    const [{ name, userData }] = handle.shapes;
    handle.shapes = capsuleOf(this.state.radius, currentHeight).map((placed) => ({ ...placed, name, userData }));
    this.state = Object.freeze({ ...this.state, currentHeight });
  }
}

/** Checks the options that are not its body's. */
export function characterState(given: Partial<CharacterState>, call: string): Readonly<CharacterState> {
  const height = given.height ?? CHARACTER_DEFAULTS.height;
  const state = Object.freeze({ ...CHARACTER_DEFAULTS, currentHeight: height, up: undefined, walkVelocity: new Vec3(), ...given });
  assertProportions(state, call);
  return state;
}

export function addCharacter(core: Core, options: unknown): Character {
  core.assertAlive();
  const checked = readOptions(CHARACTER_OPTIONS, options, 'addCharacter');
  const { position, quaternion, mass = DEFAULT_MASS, layer, mask, group, name, userData, ...given } = checked;
  const state = characterState(given, 'addCharacter');
  core.characters.assertRoom('addCharacter');
  core.bodies.assertRoom('addCharacter');
  core.names.assertFree(name, 'addCharacter');
  core.kernel.call.reserveCharacter();
  const body = addBody(core, { shapes: capsuleOf(state.radius, state.height), position, mass, layer, mask, group, friction: 0, lockRotation: true });
  const entry = new CharacterEntry(core, core.bodies.entries[body.index], state);
  const character = entry.enlist(name, userData);
  entry.face(quaternion ?? body.quaternion);
  return character;
}
