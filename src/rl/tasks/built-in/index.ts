import type { Task } from '../../env/types';
import { cartPole } from './cart-pole';
import { walk } from './quadruped';
import { reach } from './reach';
import { stand } from './stand';

/** The tasks that need no model. */
export type BuiltInName = 'CartPole' | 'Reach' | 'Quadruped' | 'Stand';

export const BUILT_IN: Record<BuiltInName, () => Task> = { CartPole: cartPole, Reach: reach, Quadruped: walk, Stand: stand };
