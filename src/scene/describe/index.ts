// A world as a scene's data. Every part is listed, in the world's own order, so no builder has to run again.
import { World, type WorldOptions } from '../../index';
import { flag, wrongType } from '../../input/checks';
import { exemptPairs, isBuilding, isMaxTicksChosen, streamsOf } from '../../inside';
import { type Code, CODE_OPTIONS, type CodeOptions } from '../code';
import { SCENE_VERSION, type SceneData } from '../data';
import { describeAssembly } from './assemblies';
import { describeBody } from './bodies';
import { describeCharacter } from './characters';
import { describeColliders } from './code';
import { describeCoupling, describeJoints } from './joints';
import { describeConstraint, describeParticle } from './particles';
import { listed, Saving, trimmed } from './saving';
import { ShapeTable, type WriteArray } from './shapes';
import { describeHeld, describeStreams } from './streams';
import { describeRope, describeSurface } from './deformables';
import { describeVehicle } from './vehicles';

/** What both ways of saving take. */
export interface SavingOptions extends CodeOptions {
  /** False leaves out every `userData`, and what builders of your own gave their assemblies. Default: true, and then those must be plain data. */
  userData?: boolean;
}

export const SAVING_OPTIONS = { ...CODE_OPTIONS, userData: flag };

const WORLD_DEFAULTS = {
  gravity: [0, -9.81, 0],
  fixedDt: 1 / 60,
  substeps: 'auto',
  iterations: 'auto',
  damping: 0,
  ground: false,
  sleep: true,
  wind: [0, 0, 0],
  frictionMix: 'geometric',
  contactTime: 0,
  impactSpeed: 1,
};

/** Refuses a world that cannot be saved now. */
export function beginSaving(world: World, call: string, { userData = true, ...code }: Code & { userData?: boolean }, writeArray: WriteArray): Saving {
  if (!(world instanceof World)) throw wrongType(call, 'world', 'a World', world);
  if (isBuilding(world)) throw new Error(`${call}: this cannot be done while addAssembly is building.`);
  return new Saving(world, call, userData, new ShapeTable(call, writeArray, code.shapes), describeColliders(world, call, code), streamsOf(world));
}

export function describeWorld(saving: Saving): SceneData {
  const { world } = saving;
  const options = describeOptions(world);
  const lists = {
    colliders: saving.colliders,
    bodies: world.bodies.map((body) => describeBody(saving, body)),
    characters: world.characters.map((character) => describeCharacter(saving, character)),
    particles: world.particles.map((particle) => describeParticle(saving, particle)),
    constraints: world.constraints.map((constraint) => describeConstraint(saving, constraint)),
    joints: describeJoints(saving),
    couplings: world.couplings.map((coupling) => describeCoupling(saving, coupling)),
    surfaces: world.surfaces.map((surface) => describeSurface(saving, surface)),
    ropes: world.ropes.map((rope) => describeRope(saving, rope)),
    vehicles: world.vehicles.map((vehicle) => describeVehicle(saving, vehicle)),
    assemblies: world.assemblies.map((assembly) => describeAssembly(saving, assembly)),
    passThrough: exemptPairs(world).map((pair) => pair.map((end) => saving.refer(end))),
    streams: describeStreams(saving, saving.streams),
  };
  describeHeld(saving.streams, lists.bodies, lists.particles);
  // The shapes come last, since their lines may be very long.
  const sections = Object.entries({ ...lists, shapes: saving.shapes.named }).filter(([, items]) => Object.keys(items).length > 0);
  return { version: SCENE_VERSION, world: options, ...Object.fromEntries(sections) };
}

function describeOptions(world: World): WorldOptions {
  const { gravity, fixedDt, maxTicks, substeps, iterations, damping, ground, sleep, wind, frictionMix, contactTime, jointSpace, impactSpeed } = world;
  const floor =
    ground && trimmed({ ...ground, surfaceVelocity: ground.surfaceVelocity && listed(ground.surfaceVelocity) }, { height: 0, friction: 0.5, restitution: 0 });
  return trimmed(
    {
      gravity: listed(gravity),
      fixedDt,
      maxTicks: isMaxTicksChosen(world) ? maxTicks : undefined,
      substeps,
      iterations,
      damping,
      ground: floor && (Object.keys(floor).length === 0 || floor),
      sleep,
      wind: listed(wind),
      frictionMix,
      contactTime,
      jointSpace,
      impactSpeed,
    },
    WORLD_DEFAULTS,
  );
}
