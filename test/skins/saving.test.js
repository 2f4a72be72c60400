import { softMesh, World } from 'tautline';
import { deserialize, loadScene, saveScene, serialize } from 'tautline/scene';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { schemaErrors } from '../support/scene-schema.js';
import { capeMesh, dancer, matrixOf, pointsOf, topSpeed } from '../support/skins.js';

/** A torn skirt in mid-stride, between two ticks, with a pose that waits for its frame. */
function tornSkirt() {
  const world = new World({ wind: [2, 0, 0] });
  const figure = dancer(world, { around: 10, rows: 5, name: 'skirt', drag: 1, tearForce: 150 });
  for (let frame = 0; frame < 40; frame++) {
    figure.pose(frame / 144);
    world.step(1 / 144);
  }
  world.remove(figure.cloth.particles[23]);
  figure.pose(40 / 144);
  expect(figure.cloth.particles.length).toBeGreaterThan(50);
  return world;
}

function goOn(world) {
  const skirt = world.find('skirt');
  return Array.from({ length: 12 }, (_, frame) => {
    if (frame % 4 > 0) skirt.pose([0, 1, 2].flatMap((joint) => matrixOf(undefined, [0.01 * frame, 0.002 * joint, 0])));
    world.step(1 / 90);
    return [world.hash(), skirt.readVertices()];
  });
}

describe('skinned cloth', () => {
  it('goes on exactly from its bytes', () => {
    const world = tornSkirt();
    const copy = deserialize(serialize(world));
    expect(copy.hash()).toBe(world.hash());
    expect(goOn(copy)).toEqual(goOn(world));
  });

  it('goes on exactly from a snapshot, though it was removed since', () => {
    const world = tornSkirt();
    const snapshot = world.snapshot();
    const play = () => Array.from({ length: 8 }, () => (world.tick(), [world.hash(), world.find('skirt').readVertices()]));
    const first = play();
    world.remove(world.find('skirt'));
    softMesh(world, capeMesh()).pose(matrixOf());
    world.tick();
    world.restore(snapshot);
    expect(play()).toEqual(first);
  });

  it('has its pose, its weights and its limits in the hash', () => {
    const mesh = capeMesh(3, 3);
    const hashOf = (skin, shift) => {
      const world = new World();
      const cloth = softMesh(world, { ...mesh, skin: { ...mesh.skin, ...skin } });
      cloth.pose([matrixOf(), matrixOf()].flat());
      cloth.pose([matrixOf(undefined, shift), matrixOf()].flat());
      return world.hash();
    };
    const hashes = [hashOf(), hashOf({}, [1e-9, 0, 0]), hashOf({ backstop: 1 }), hashOf({ joints: mesh.skin.joints.map(() => 1) })];
    expect(new Set(hashes).size).toBe(4);
  });

  it.each(['yaml', 'json'])('is saved as %s in the pose of its last tick', (format) => {
    const world = tornSkirt();
    world.tick();
    const text = saveScene(world, { format });
    expect(schemaErrors(parse(text))).toEqual([]);
    const copy = loadScene(text);
    expect(saveScene(copy, { format })).toBe(text);
    const [pins, copied] = [world, copy].map((each) => {
      each.find('skirt').pose([0, 1, 2].flatMap(() => matrixOf(undefined, [0.02, 0, 0])));
      each.tick();
      return each.particles.filter(({ pinned }) => pinned).map(({ velocity }) => velocity.x);
    });
    expect(copied).toEqual(pins.map(() => expect.closeTo(1.2, 4)));
  });

  it('is saved before its first pose, which is then still a teleport', () => {
    const world = new World();
    softMesh(world, { ...capeMesh(), name: 'cape', position: [3, 0, 0] });
    const copy = loadScene(saveScene(world));
    const cape = copy.find('cape');
    copy.tick();
    expect(pointsOf(cape.readVertices())[0].x).toBeCloseTo(3.3, 5);
    cape.pose(matrixOf());
    copy.tick();
    expect(topSpeed(cape)).toBeLessThan(0.5);
  });

  it('is built from a scene file', () => {
    const world = loadScene(`build:
  - builder: softMesh
    name: flag
    vertices: [0, 2, 0, 1, 2, 0, 0, 1, 0]
    skin: { joints: [0,0,0,0, 0,0,0,0, 0,0,0,0], weights: [1,0,0,0, 1,0,0,0, 1,0,0,0], maxDistance: [0, 0, .inf] }`);
    world.find('flag').pose(matrixOf(undefined, [0, 5, 0]));
    expect(world.particles.map(({ position }) => position.y)).toEqual([7, 7, 6]);
  });
});
