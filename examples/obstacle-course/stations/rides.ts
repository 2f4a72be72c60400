import type { Body } from 'tautline';
import { COLORS, type Site, type Station, WIDTH } from '../site.ts';

export const lift: Station = {
  length: 11,
  build(site) {
    site.floor(0, 11);
    const cage = site.box([3, 5.5], [0, 0.15], [-1.25, 1.25], { type: 'kinematic', color: COLORS.moving });
    const bottom = cage.position;
    site.cycle(6, (share) => cage.moveTo(bottom.add([0, 2.85 * share, 0])));
    site.box([5.55, 8], [0, 3], [-1.25, 1.25]);
    return [{ to: site.at(2.3) }, { until: () => cage.position.y < 0.15 }, { to: site.at(4.25), until: () => cage.position.y > 2.85 }, { to: site.at(11) }];
  },
};

export const turntable: Station = {
  length: 9,
  build(site) {
    site.floor(0, 9);
    site.add([5.5, 0.1, 0], { type: 'kinematic', shape: { type: 'cylinder', radius: 3, length: 0.2 }, angularVelocity: [0, 1.2, 0], color: COLORS.moving });
    return [{ to: site.at(3.5) }, { until: () => site.hero.position.x > site.at(7.2).x }, { to: site.at(9) }];
  },
};

export const conveyors: Station = {
  length: 10,
  build(site) {
    site.floor(0, 10);
    site.box([3, 9], [0, 0.15], [-1, 1], { surfaceVelocity: [2.5, 0, 0], color: 0x4fe0c0 });
    site.box([3, 9], [0, 0.15], [-3.5, -1.5], { surfaceVelocity: [-2.5, 0, 0], color: COLORS.barred });
    return [{ to: site.at(3.5) }, { seconds: 0.5 }, { jump: true, until: () => site.hero.position.x > site.at(9).x }];
  },
};

/** Metres per second that take a ferry to `far` while the hero is over it, and else back to where it began. */
function shuttle(site: Site, ferry: Body, far: number): () => number {
  const home = ferry.position.x;
  return () => {
    const { x, z } = site.hero.position.sub(ferry.position);
    const goal = Math.abs(x) < 1.5 && Math.abs(z) < 1.2 ? site.at(far).x : home;
    return Math.max(-3, Math.min(1.5 * (goal - ferry.position.x), 3));
  };
}

export const boat: Station = {
  length: 15,
  build(site) {
    site.floor(0, 3);
    site.floor(14, 15);
    const across: [number, number] = [-WIDTH / 2, WIDTH / 2];
    site.box([3, 14], [-1.7, -1.5], across, { color: COLORS.floor });
    site.box([3, 14], [-1.5, -0.25], across, { fluid: { density: 1000 }, color: 0x2f9bff });
    // A slipway at each end, for whoever falls in.
    for (const [bank, foot] of [
      [3, 7],
      [14, 10],
    ])
      site.prism(
        [
          [bank, 0],
          [bank, -1.5],
          [foot, -1.5],
        ],
        [2.5, 4.05],
        { color: COLORS.floor },
      );
    const hull = site.box([3.1, 6.1], [-0.4, 0.1], [-1.2, 1.2], { type: 'dynamic', density: 250, color: COLORS.loose });
    const wanted = shuttle(site, hull, 12.4);
    // Its engine, which also keeps it in its lane.
    site.world.on('beforeTick', () => hull.applyForce([2500 * wanted(), 0, -1000 * hull.position.z]));
    return [{ to: () => hull.position }, { until: () => hull.position.x > site.at(12.2).x }, { to: site.at(15) }];
  },
};

export const vehicle: Station = {
  length: 18,
  build(site) {
    site.floor(0, 18);
    const deck = site.box([3.5, 6.5], [0.45, 0.7], [-0.9, 0.9], { type: 'dynamic', mass: 600, color: 0x4aa8ff });
    const wheels = [-1, 1].flatMap((x) => [-1.05, 1.05].map((z) => ({ position: [x, -0.33, z], radius: 0.35 })));
    const cart = site.world.addVehicle(deck, { wheels, forward: [1, 0, 0] });
    const wanted = shuttle(site, deck, 14);
    site.world.on('beforeTick', () => (cart.throttle = Math.max(-1, Math.min(wanted() - cart.speed, 1))));
    return [
      { to: site.at(2.2) },
      { to: () => deck.position, jump: true, until: () => site.carries(deck) },
      { until: () => deck.position.x > site.at(13.5).x },
      { to: site.at(18) },
    ];
  },
};
