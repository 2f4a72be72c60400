import { Quat } from 'tautline';
import type { Station } from '../site.ts';

export const COIN = 'coin';

export const coins: Station = {
  length: 11,
  build(site) {
    const { world, hero } = site;
    site.floor(0, 11);
    const shapes = [{ shape: { type: 'cylinder', radius: 0.3, length: 0.08 }, quaternion: Quat.fromEuler(Math.PI / 2, 0, 0) }] as const;
    [1, 1, 1, 2.3, 2.8, 2.8, 2.3].forEach((y, i) =>
      site.add([3 + i, y, 0], { type: 'kinematic', sensor: true, shapes, angularVelocity: [0, 3, 0], color: 0xffe14d, userData: COIN }),
    );
    world.on('sensorEnter', ({ sensor, other }) => {
      if (sensor.userData === COIN && other === hero.body) world.remove(sensor);
    });
    return [{ to: site.at(5.4) }, { to: site.at(11), jump: true }];
  },
};
