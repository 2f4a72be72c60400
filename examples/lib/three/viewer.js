import { Group } from 'three';
import { looseParts } from '../loose-parts.js';
import { perContents } from '../per-contents.js';
import { bodyView } from './bodies.js';
import { constraintsView } from './constraints.js';
import { groundView } from './ground.js';
import { particlesView } from './particles.js';
import { createStage } from './stage.js';
import { surfaceView } from './surfaces.js';

/**
 * Returns `draw(world)`, which shows whatever a world holds. The camera starts at `eye` and orbits `target`.
 * `extent` is the radius of the scene in metres, `maxSpeed` is the red end of the heat map, and `linkRadius` is in metres.
 */
export function createViewer(canvas, { eye, target, extent = 10, maxSpeed = 10, linkRadius = extent / 250 }) {
  const { scene, render } = createStage(canvas, { eye, target, extent });
  const ground = groundView(extent);
  const contents = new Group();
  scene.add(ground.object, contents);

  // A view is `{ object, update }`: a three.js object, and a function that makes it match the world.
  const viewsOf = perContents((world) => {
    release(contents);
    const { particles, constraints } = looseParts(world);
    const views = [
      particlesView(world, particles, maxSpeed),
      constraintsView(world, constraints, linkRadius),
      ...world.bodies.map(bodyView),
      ...world.surfaces.map(surfaceView),
    ];
    for (const { object } of views) contents.add(object);
    contents.traverse((object) => (object.castShadow = object.receiveShadow = true));
    return views;
  });

  return (world) => {
    ground.update(world);
    for (const view of viewsOf(world)) view.update();
    render();
  };
}

/** Frees the buffers of a group's meshes. Their materials are kept, so that no shader is compiled twice. */
function release(group) {
  group.traverse((object) => {
    object.geometry?.dispose();
    if (object.isInstancedMesh) object.dispose();
  });
  group.clear();
}
