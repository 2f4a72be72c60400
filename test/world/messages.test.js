import { chain, gridCloth, heavySpheres, limits, quadruped, ragdoll, randomPile, robotArm, softCube, softMesh, World } from 'tautline';
import { describe, expect, it } from 'vitest';

const TRIANGLE = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] };
const BUILDERS = { chain, gridCloth, heavySpheres, quadruped, ragdoll, randomPile, robotArm, softCube, softMesh };

describe('an error', () => {
  it.each(Object.keys(BUILDERS))('names %s, and says "an Assembly", when the name is taken', (name) => {
    const world = new World();
    world.addAssembly({ name: 'taken' }, () => {});
    const options = { name: 'taken', ...(name === 'softMesh' && TRIANGLE) };
    expect(() => BUILDERS[name](world, options)).toThrow(new RegExp(`^${name}: name must be unique .* which an Assembly already has`));
  });

  it('names the builder when one of its parts is refused, and leaves none of them', () => {
    const world = new World();
    expect(() => ragdoll(world, { position: [0, limits.coordinate, 0] })).toThrow(/^ragdoll: position/);
    expect([world.bodies, world.assemblies]).toEqual([[], []]);
  });

  it('says "an Assembly" of one that is misused', () => {
    const [world, other] = [new World(), new World()];
    const [first, second] = [chain(world), chain(world)];
    expect(() => other.remove(first)).toThrow('is an Assembly of another world');
    expect(() => world.addConstraint(null, first)).toThrow('got an Assembly');
    expect(() => first.label('other', second)).toThrow('got an Assembly that does not');
    world.remove(second);
    expect(() => first.label('other', second)).toThrow('is an Assembly that was removed');
  });
});
