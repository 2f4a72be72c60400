import type { Station } from './site.ts';
import { coins } from './stations/coins.ts';
import { beam, corners, ledges, slopes, stairs } from './stations/fixed.ts';
import { crates, press, ram, seesaw, stranger } from './stations/forces.ts';
import { heightField, mesh, voxels } from './stations/grounds.ts';
import { planet } from './stations/planet.ts';
import { boat, conveyors, lift, turntable, vehicle } from './stations/rides.ts';
import { rope } from './stations/rope.ts';

/** The stations in their order, by the names on their signs. */
export const COURSE: Record<string, Station> = {
  stairs,
  slopes,
  corners,
  'low beam': beam,
  coins,
  ledges,
  lift,
  turntable,
  conveyors,
  boat,
  vehicle,
  crates,
  seesaw,
  ram,
  press,
  stranger,
  rope,
  mesh,
  'height field': heightField,
  voxels,
  planet,
};
