// Scenes that never settle, so that no engine gains by reusing resting contacts.
import { add, axisAngle, mean, scale, subtract, times, vectorAt } from '../lib/math.mjs';
import { movingIndices, speeds, worstOverlap } from '../lib/quality.mjs';
import { box, makeScene } from '../lib/scene.mjs';
import { droppedInPit, mixedBody, pitFigures } from './pit.mjs';

const SPACING = 1.1;
const STAVES = 16;
/** Every so many staves has a bar that lifts the load. */
const STAVES_PER_LIFTER = 4;
/** ω²R / g. It is a quarter of the speed of a centrifuge, and the load cascades. */
const FROUDE = 0.06;

const onRim = (distance, angle) => [distance * Math.cos(angle), distance * Math.sin(angle), 0];

/** It lies along z. Its ends stand still. */
const drum = {
  size: 2000,
  build(size, random) {
    const side = Math.ceil(Math.cbrt(size / 1.4));
    const radius = (SPACING * (side + 0.5)) / Math.SQRT2 + 0.5;
    const layers = Math.ceil(size / side ** 2);
    const halfLength = (SPACING * (layers + 1)) / 2;
    const spin = Math.sqrt((FROUDE * 9.81) / radius);
    const part = (halfExtents, distance, angle) => ({
      ...box(halfExtents, onRim(distance, angle), { rotation: axisAngle([0, 0, 1], angle), kinematic: true }),
      distance,
      angle,
    });
    const angles = times(STAVES, (i) => (2 * Math.PI * i) / STAVES);
    const staves = angles.map((angle) => part([0.5, (radius + 1) * Math.tan(Math.PI / STAVES), halfLength], radius + 0.5, angle));
    const lifters = angles.filter((_, i) => i % STAVES_PER_LIFTER === 0).map((angle) => part([0.5, 0.25, halfLength], radius - 0.5, angle));
    const ends = [-1, 1].map((end) => box([radius + 2, radius + 2, 1], [0, 0, end * (halfLength + 1)], { static: true }));
    const place = (i) => [(i % side) - (side - 1) / 2, (Math.floor(i / side) % side) - (side - 1) / 2, Math.floor(i / side ** 2) - (layers - 1) / 2];
    const load = times(size, (i) => mixedBody(i, add(scale(place(i), SPACING), random.inCube(0.045)), random));
    return makeScene({ ground: null, bodies: [...staves, ...lifters, ...ends, ...load], drum: { radius, halfLength, spin } });
  },
  judge(sim) {
    const {
      bodies,
      dt,
      drum: { radius, halfLength, spin },
    } = sim.scene;
    const setVelocity = sim.required('setVelocity');
    const parts = bodies.filter(({ kinematic }) => kinematic);
    let turned = 0;
    sim.time(sim.scene.steps, () => {
      // Along the chord, which ends on the circle.
      parts.forEach(({ distance, angle }, i) =>
        setVelocity(i, scale(subtract(onRim(distance, angle + turned + spin * dt), onRim(distance, angle + turned)), 1 / dt), [0, 0, spin]),
      );
      turned += spin * dt;
      sim.step();
    });
    const now = sim.positions();
    const isInside = ([x, y, z]) => Math.hypot(x, y) < radius + 0.5 && Math.abs(z) < halfLength;
    return {
      'overlap %': worstOverlap(sim),
      escaped: movingIndices(sim.scene).filter((i) => !isInside(vectorAt(now, i))).length,
      'mean speed m/s': mean(speeds(sim)),
    };
  },
};

const RAIN_LAYERS = 8;
const LIFE_TICKS = 200;
/** Above the highest of those that are there at the start. */
const RAIN_HEIGHT = 11;
const RAIN_VELOCITY = [0, -5, 0];

/** In every tick the oldest bodies are removed, from the bottom of the heap, and as many new ones fall from above. */
const rain = {
  size: 2000,
  build(size, random) {
    const { spots, walls } = droppedInPit(size, RAIN_LAYERS, random);
    const scene = makeScene({ bodies: [...walls, ...spots.map((spot, i) => mixedBody(i, spot, random))] });
    const sources = spots
      .slice(0, Math.ceil(size / RAIN_LAYERS))
      .map(([x, , z]) => ({ spot: [x, RAIN_HEIGHT, z], order: random.between(0, 1) }))
      .sort((a, b) => a.order - b.order);
    const drop = (i) => mixedBody(i, add(sources[i % sources.length].spot, random.inCube(0.005)), random, { velocity: RAIN_VELOCITY });
    return { ...scene, drops: times(Math.ceil((scene.steps * size) / LIFE_TICKS), drop) };
  },
  judge(sim) {
    const { bodies, drops, steps } = sim.scene;
    const replace = sim.required('replace');
    const slots = movingIndices(sim.scene);
    let [tick, dropped] = [0, 0];
    sim.time(steps, () => {
      for (tick++; dropped < (tick * slots.length) / LIFE_TICKS; dropped++) {
        const slot = slots[dropped % slots.length];
        replace(slot, (bodies[slot] = drops[dropped]));
      }
      sim.step();
    });
    return pitFigures(sim);
  },
};

export const restlessScenes = { drum, rain };
