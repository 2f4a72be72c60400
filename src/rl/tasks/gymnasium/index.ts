// The MuJoCo tasks of Gymnasium 1.2 (Farama Foundation), version 5, whose definitions these files follow.
import type { Task } from '../../env/types';
import { ant, humanoid } from './free-runners';
import type { GymnasiumOptions } from './options';
import { doublePendulum, pendulum } from './pendulums';
import { halfCheetah, hopper, walker } from './planar-runners';
import { pusher } from './pusher';
import { reacher } from './reacher';
import { standup } from './standup';
import { swimmer } from './swimmer';

export const GYMNASIUM: Record<keyof GymnasiumOptions, (options: object) => Task> = {
  'InvertedPendulum-v5': pendulum,
  'InvertedDoublePendulum-v5': doublePendulum,
  'Reacher-v5': reacher,
  'Pusher-v5': pusher,
  'Swimmer-v5': swimmer,
  'Hopper-v5': hopper,
  'Walker2d-v5': walker,
  'HalfCheetah-v5': halfCheetah,
  'Ant-v5': ant,
  'Humanoid-v5': humanoid,
  'HumanoidStandup-v5': standup,
};
