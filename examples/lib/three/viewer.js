import { Group } from 'three';
import { outerJoints } from '../joint-path.js';
import { looseParts } from '../loose-parts.js';
import { perContents } from '../per-contents.js';
import { bodiesView } from './bodies.js';
import { constraintsView } from './constraints.js';
import { debugLinesView } from './debug-lines.js';
import { enableDragging } from './drag.js';
import { createFollower } from './follow.js';
import { groundView } from './ground.js';
import { jointsView } from './joints.js';
import { labelView } from './labels.js';
import { particlesView } from './particles.js';
import { GHOST } from './shapes.js';
import { createStage } from './stage.js';
import { embeddedView, surfaceView } from './surfaces.js';
import { wheelsView } from './wheels.js';

/**
 * Returns `{ draw, camera, scene, debugLines, … }`. `draw(world)` shows whatever a world holds, or only its outlines while
 * `debugLines` is true, and lets the pointer drag it. The camera starts at `eye` and orbits `target`.
 * `extent` is the radius of the scene in metres, and `aspect` its width over its height on screen.
 * `maxSpeed` is the red end of the heat map, and `linkRadius` is in metres. `follow` names a body for the camera to travel with, and `chase` makes it turn with that too.
 * `materials` holds three.js materials, which an assembly's `userData.material` may name for its surfaces.
 * `customSolids` holds a `{ geometry, material }` under the name of each custom shape to draw, or of any entry of `body.shapes` to draw your way.
 * `embedded(world)` lists more to draw, each as `{ mesh, color }` with a mesh from `embed`.
 * `joints` draws those too.
 * `hand` stands in for the world when the pointer takes something: it has `press(origin, direction, { radius })` and the world's `ground`.
 * `opacityOf(body)` is from 0 to 1.
 */
export function createViewer(
  canvas,
  {
    eye,
    target,
    extent = 10,
    aspect = 1.5,
    maxSpeed = 10,
    linkRadius = extent / 250,
    follow = '',
    chase = false,
    materials = {},
    customSolids = {},
    embedded = /** @type {(world: import('tautline').World) => object[]} */ (() => []),
    joints = false,
    hand = undefined,
    opacityOf = /** @type {(body: import('tautline').Body) => number} */ (() => 1),
  },
) {
  const { scene, camera, controls, render, shift, dispose } = createStage(canvas, { eye, target, extent, aspect });
  const followPointer = enableDragging(canvas, { camera, controls, hand });
  const followBody = follow ? createFollower(follow, { controls, shift, chase }) : undefined;
  const outlines = debugLinesView();
  const ground = groundView(extent, controls.target);
  const materialsByName = new Map(Object.entries(materials));
  const contents = new Group();
  const solids = new Group().add(ground.object, contents);
  scene.add(solids, outlines.object);

  // A view is `{ object, update }`: a three.js object, and a function that makes it match the world.
  const viewsOf = perContents((world) => {
    const { particles, constraints } = looseParts(world);
    const views = [
      particlesView(world, particles, maxSpeed),
      constraintsView(world, constraints, linkRadius),
      bodiesView(world, customSolids, opacityOf),
      wheelsView(world),
      ...(joints ? [jointsView(outerJoints(world), linkRadius)] : []),
      ...world.bodies.filter((body) => body.userData?.label).map((body) => labelView(body, extent / 16)),
      ...world.surfaces.map((surface) => surfaceView(surface, materialsByName.get(ownerOf(world, surface)?.userData?.material))),
      ...embedded(world).map(embeddedView),
    ];
    replace(
      contents,
      views.map(({ object }) => object),
    );
    contents.traverse((object) => (object.castShadow = object.receiveShadow = object.material !== GHOST));
    return views;
  });

  function draw(world) {
    followPointer(world);
    followBody?.(world);
    outlines.object.visible = viewer.debugLines;
    solids.visible = !viewer.debugLines;
    for (const view of viewer.debugLines ? [outlines] : [ground, ...viewsOf(world)]) view.update(world);
    render();
  }

  const viewer = { draw, camera, controls, scene, shift, dispose, debugLines: false };
  // For the browser's console and the tests.
  globalThis.viewer = viewer;
  return viewer;
}

const ownerOf = (world, surface) => world.assemblies.find(({ surfaces }) => surfaces.includes(surface));

/** Frees the buffers that only a group's old meshes use. Their materials are kept, so that no shader is compiled twice. */
function replace(group, objects) {
  const unused = new Set();
  group.traverse((object) => {
    if (object.geometry) unused.add(object.geometry);
    if (object.isInstancedMesh) object.dispose();
  });
  group.clear();
  for (const object of objects) group.add(object);
  group.traverse(({ geometry }) => unused.delete(geometry));
  for (const geometry of unused) geometry.dispose();
}
