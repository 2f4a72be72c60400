import { COLORS, type Station } from '../site.ts';

/** Metres: its radius, and how far above the ground its pull reaches. */
const [RADIUS, PULL] = [3, 3];

export const planet: Station = {
  length: 10,
  build(site) {
    const { world, hero } = site;
    site.floor(0, 2);
    site.box([2, 5], [-0.1, 0], [-0.7, 0.7]);
    const centre = site.add([6, -RADIUS, 0], { shape: { type: 'sphere', radius: RADIUS }, color: COLORS.grass }).position;
    world.on('beforeTick', () => {
      const offset = hero.position.sub(centre);
      const isOverPier = offset.x < -1 && offset.y > RADIUS - 0.1;
      hero.up = offset.length() < RADIUS + PULL && !isOverPier ? offset : undefined;
    });
    // Once round, by way of a point at every eighth.
    const eighths = Array.from({ length: 9 }, (_, i) => (i * Math.PI) / 4);
    return eighths.map((angle) => ({ to: centre.add([0, RADIUS * Math.cos(angle), RADIUS * Math.sin(angle)]) }));
  },
};
