// Finds the custom shapes and colliders that a scene names among those that the program gave.
import type { CustomShape, World } from '../../index';
import { describe } from '../../input/checks';
import { loadShapeStates, settleState } from '../../inside';
import type { Code } from '../code';
import { type CustomShapeData, DataFault, type Path, type SceneData } from '../data';
import { decodeUserData } from '../user-data';
import { attempt } from './loading';

/** The scene may be sound, and the program has not given what it needs. */
export class CodeFault extends DataFault {}

function find<T>(given: ReadonlyMap<string, T> | undefined, option: keyof Code, key: string, path: Path): T {
  const found = given?.get(key);
  if (found) return found;
  throw new CodeFault([...path, 'key'], `${describe(key)} is code, which the program must give, as in { ${option}: { ${describe(key)}: … } }.`);
}

export class CustomShapes {
  private readonly loaded = new Set<CustomShape>();
  private readonly undos: (() => void)[] = [];

  constructor(private readonly code: Code) {}

  has({ key }: CustomShapeData): boolean {
    return this.code.shapes?.has(key) ?? false;
  }

  /** It gives the shape its state, if there is one. */
  get({ key, state }: CustomShapeData, path: Path): CustomShape {
    const shape = find(this.code.shapes, 'shapes', key, path);
    if (state === undefined) return shape;
    const at = [...path, 'state'];
    if (this.loaded.has(shape)) throw new DataFault(at, `The shape ${describe(key)} has been given a state already. Write it once, under "shapes".`);
    if (!shape.loadState) throw new CodeFault(at, `The shape ${describe(key)} was saved with a state, and the one that was given has no loadState.`);
    this.loaded.add(shape);
    const decoded = decodeUserData(state, at, (_, where) => {
      throw new DataFault(where, "A shape's state cannot refer to an object.");
    });
    try {
      this.undos.push(loadShapeStates(new Map([[shape, settleState(decoded, 'loadState', 'state')]]), 'loadState'));
    } catch (cause) {
      throw new CodeFault(at, `The shape ${describe(key)} refuses this state: ${cause instanceof Error ? cause.message : describe(cause)}`, { cause });
    }
    return shape;
  }

  /** Gives every shape the state that it had. */
  undo(): void {
    for (const undo of this.undos.splice(0)) undo();
  }
}

export function addColliders(world: World, { colliders = [] }: SceneData, code: Code): void {
  colliders.forEach(({ a, b, key }, i) => attempt(['colliders', i], () => world.setCollider(a, b, find(code.colliders, 'colliders', key, ['colliders', i]))));
}
