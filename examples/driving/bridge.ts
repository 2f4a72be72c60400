import { chain, Vec3, type World } from 'tautline';
import { BEND, GORGE } from './terrain.ts';

const PLANKS = 18;
/** Metres. */
const [WIDTH, THICKNESS, GAP, SAG, RAIL] = [4.4, 0.1, 0.08, 0.4, 1.1];
const WOODS = [0xc98f56, 0xb57a45, 0xd9a066];
const HEMP = 0xe3c58f;

/** Planks that two ropes join, and a hand rope at each side. */
export function addBridge(world: World): void {
  const pitch = GORGE / PLANKS;
  const planks = Array.from({ length: PLANKS }, (_, i) => {
    const along = (2 * i + 1) / PLANKS - 1;
    return world.addBody({
      shape: { type: 'box', size: [WIDTH, THICKNESS, pitch - GAP] },
      position: [BEND, -THICKNESS / 2 - SAG * (1 - along ** 2), (along * GORGE) / 2],
      quaternion: [Math.sin((-2 * SAG * along) / GORGE), 0, 0, Math.cos((2 * SAG * along) / GORGE)],
      mass: 40,
      // It stands for the rubbing of the ropes.
      angularDamping: 2,
      color: WOODS[i % WOODS.length],
    });
  });
  for (const x of [0.1 - WIDTH / 2, WIDTH / 2 - 0.1]) {
    const [back, front] = [-1, 1].map((end) => new Vec3(x, 0, (end * (pitch - GAP)) / 2));
    const [near, far] = [-1, 1].map((end) => new Vec3(BEND + x, 0, end * (GORGE / 2 + GAP)));
    world.addConstraint(null, planks[0], { anchorA: near, anchorB: back });
    planks.slice(1).forEach((plank, i) => world.addConstraint(planks[i], plank, { anchorA: front, anchorB: back }));
    world.addConstraint(null, planks[PLANKS - 1], { anchorA: far, anchorB: front });

    const [from, to] = [near, far].map((foot) => foot.add([Math.sign(x) * 0.3, RAIL, 0]));
    for (const top of [from, to]) {
      const shape = { type: 'cylinder', radius: 0.1, length: 2 * RAIL + 0.3 } as const;
      world.addBody({ type: 'static', shape, position: top.sub([0, RAIL, 0]), group: 1, color: 0x8a5a34 });
    }
    chain(world, { from, to, length: 1.01 * from.distanceTo(to), count: 16, radius: 0.04, pinned: 'both', solid: true, group: 1, color: HEMP });
  }
}
