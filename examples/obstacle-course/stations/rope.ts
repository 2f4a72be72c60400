import { chain } from 'tautline';
import type { Station } from '../site.ts';

export const rope: Station = {
  length: 12,
  build(site) {
    // The gap is too wide to jump.
    site.floor(0, 4);
    site.floor(9.5, 12);
    site.box([6.45, 6.75], [6.5, 6.8], [-4, 0.5]);
    site.box([6.45, 6.75], [-1.5, 6.5], [-4, -3.7]);
    chain(site.world, { from: site.at(6.6, 6.4), to: site.at(6.6, 2), count: 12, radius: 0.05, mass: 5, color: 0xe3c58f });
    return [{ to: site.at(4) }, { to: site.at(12), jump: true, until: () => site.hero.position.x > site.at(8.4).x }, { to: site.at(12) }];
  },
};
