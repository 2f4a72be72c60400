import { COLORS, type Station } from '../site.ts';

export const crates: Station = {
  length: 11,
  build(site) {
    site.floor(0, 11);
    // With a friction of 0.5, the hero's 500 N move up to 100 kg.
    for (const [mass, z, color] of [
      [30, -1.5, COLORS.loose],
      [300, 1.5, COLORS.barred],
    ])
      site.box([4, 5.1], [0, 0.9], [z - 0.55, z + 0.55], { type: 'dynamic', name: `${mass} kg`, mass, color, userData: { label: `${mass} kg` } });
    return [
      { to: site.at(3, 0, 1.5) },
      { to: site.at(6, 0, 1.5), seconds: 1.2 },
      { to: site.at(3, 0, -1.5) },
      { to: site.at(6, 0, -1.5), seconds: 1.5 },
      { to: site.at(5.7, 0, 0) },
      { to: site.at(11, 0, 0.5) },
    ];
  },
};

export const seesaw: Station = {
  length: 13,
  build(site) {
    const { world } = site;
    site.floor(0, 13);
    site.prism(
      [
        [5.6, 0],
        [6.4, 0],
        [6, 0.4],
      ],
      [-0.8, 0.8],
    );
    // Its weight is toward the start, so that this end comes down again.
    const plank = site.box([3, 9], [0.5, 0.62], [-0.8, 0.8], { type: 'dynamic', mass: 40, centerOfMass: [-0.3, 0, 0], color: COLORS.loose });
    world.addJoint(null, plank, { type: 'hinge', anchor: plank.position, axis: [0, 0, 1], damping: 100 });
    const pad = site.box([10, 12], [0.2, 0.28], [-1, 1], { type: 'dynamic', mass: 10, color: COLORS.moving });
    world.addJoint(null, pad, { type: 'slider', anchor: pad.position, axis: [0, 1, 0], stiffness: 5000, damping: 150 });
    return [{ to: site.at(7) }, { seconds: 1.2 }, { to: site.at(11) }, { seconds: 1 }, { to: site.at(13) }];
  },
};

export const ram: Station = {
  length: 8,
  build(site) {
    site.floor(0, 8);
    const block = site.box([3.5, 6], [0.05, 1.5], [-4, -2.5], { type: 'dynamic', mass: 2000, color: COLORS.barred });
    const rail = site.world.addJoint(null, block, { type: 'slider', anchor: block.position, axis: [0, 0, 1] });
    site.cycle(4, (share) => (rail.motor = { target: 4.5 * share, maxEffort: 30_000 }));
    return [
      { to: site.at(2.7) },
      { until: () => rail.position < 0.5 },
      { to: site.at(4.75) },
      { until: () => rail.position > 4.4 },
      { to: site.at(8, 0, 2.4) },
    ];
  },
};

export const press: Station = {
  length: 8,
  build(site) {
    site.floor(0, 8);
    for (const x of [3.2, 6]) site.box([x, x + 0.3], [0, 4], [-1.5, -1.2]);
    // It is dynamic, so it stops on the hero's head. A kinematic one would pass through.
    const block = site.box([3.5, 6], [2.8, 3.6], [-1.2, 1.2], { type: 'dynamic', mass: 500, color: COLORS.barred });
    const rail = site.world.addJoint(null, block, { type: 'slider', anchor: block.position, axis: [0, -1, 0] });
    site.cycle(4, (share) => (rail.motor = { target: 2.7 * share, maxEffort: 10_000 }));
    return [{ to: site.at(2.9) }, { until: () => rail.position < 0.05 }, { to: site.at(4.75) }, { seconds: 3 }, { to: site.at(8) }];
  },
};

export const stranger: Station = {
  length: 9,
  build(site) {
    site.floor(0, 9);
    const other = site.world.addCharacter({ name: 'stranger', position: site.at(4), pushForce: 200 });
    other.body.color = 0xc58bff;
    // It walks back to its post, but pushes less hard than the hero.
    site.world.on('beforeTick', () => {
      const { x, z } = site.at(4).sub(other.position);
      other.walkVelocity = [x, 0, z];
    });
    return [{ to: site.at(2.5) }, { to: site.at(6), seconds: 1.5 }, { to: site.at(6, 0, 1.5) }, { to: site.at(9) }];
  },
};
