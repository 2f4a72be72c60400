// Makes a world of a scene's data. What a later step refuses is a DataFault, and nobody gets the half-made world.
import { type ThreadPool, World } from '../../index';
import { addSavedVehicle, keepPose, openStreams } from '../../inside';
import type { Code } from '../code';
import type { SceneData } from '../data';
import { addAssemblies, finishAssemblies } from './assemblies';
import { addBody, giveShapeData } from './bodies';
import { runBuilder } from './builders';
import { addColliders, CustomShapes } from './code';
import { addCharacter } from './characters';
import { addCoupling, addJoints } from './joints';
import { attempt, Loading } from './loading';
import { addParticle } from './particles';
import { addRope } from './ropes';
import { Shapes } from './shapes';
import { buildStreams } from './streams';
import { addSurface } from './surfaces';

/** `finish` adds what a serialized world holds beyond its scene. */
export function buildScene(data: SceneData, { threads, ...code }: Code & { threads?: ThreadPool }, finish?: (loading: Loading, shapes: Shapes) => void): World {
  const customs = new CustomShapes(code);
  let world: World | undefined;
  try {
    const shapes = new Shapes(data, customs);
    world = attempt(['world'], () => new World({ ...data.world, threads }));
    const loading = new Loading(world);
    addColliders(world, data, code);
    fill(loading, shapes, data);
    openStreams(world, buildStreams(loading, data.streams));
    finish?.(loading, shapes);
    return world;
  } catch (error) {
    world?.dispose();
    customs.undo();
    throw error;
  }
}

function fill(loading: Loading, shapes: Shapes, data: SceneData): void {
  const { world } = loading;
  const bodies = loading.addAll('body', data.bodies, (options, path) => addBody(loading, shapes, options, path));
  loading.addAll('character', data.characters, (options, path) => addCharacter(loading, options, path));
  loading.addAll('particle', data.particles, (options) => addParticle(world, options));
  data.build?.forEach((options, i) => runBuilder(loading, options, ['build', i]));
  addAssemblies(loading, data.assemblies);
  loading.addAll('constraint', data.constraints, ({ a, b, ...options }, path) =>
    world.addConstraint(a === undefined || a === null ? null : loading.end(a, [...path, 'a']), loading.end(b, [...path, 'b']), options),
  );
  data.attach?.forEach(({ particle, body }, i) =>
    attempt(['attach', i], () =>
      world.attach(loading.member('particle', particle, ['attach', i, 'particle']), loading.member('body', body, ['attach', i, 'body'])),
    ),
  );
  addJoints(loading, data.joints);
  loading.addAll('coupling', data.couplings, (options, path) => addCoupling(loading, options, path));
  loading.addAll('surface', data.surfaces, (options, path) => addSurface(loading, options, path));
  loading.addAll('rope', data.ropes, (options, path) => addRope(loading, options, path));
  loading.addAll('vehicle', data.vehicles, ({ chassis, ...options }, path) =>
    addSavedVehicle(world, loading.member('body', chassis, [...path, 'chassis']), options),
  );
  finishAssemblies(loading, data.assemblies);
  data.passThrough?.forEach(([a, b], i) =>
    attempt(['passThrough', i], () => world.setCollision(loading.end(a, ['passThrough', i, 0]), loading.end(b, ['passThrough', i, 1]), false)),
  );
  data.bodies?.forEach((options, i) => keepPose(world, bodies[i], options));
  loading.giveUserData();
  data.bodies?.forEach((options, i) => giveShapeData(loading, bodies[i], options, ['bodies', i]));
}
