// Pieces of MJCF, for tests.
import { expect } from 'vitest';

/** `rest` is on line 2 and `bodies` on line 3, unless `rest` has several lines. */
export const mjcf = (bodies, rest = '') => `<mujoco>\n${rest}\n<worldbody>${bodies}</worldbody>\n</mujoco>`;

export const BRICK = '<geom type="box" size=".1 .2 .3" pos=".1 .05 -.3"/>';
export const ROD = '<geom type="capsule" size=".04" fromto="0 0 0 .4 0 0"/>';

/** Two rods on the hinges `a` and `b`, with more attributes for each. */
export const arm = (a = '', b = '') =>
  `<body><joint name="a" axis="0 1 0" ${a}/>${ROD}<body pos=".4 0 0"><joint name="b" axis="0 1 1" ${b}/>${ROD}</body></body>`;

/** A ball of 2 kg on the joint `j`, in the body `b`. */
export const bob = (joint = '', geom = '') => `<body name="b"><joint name="j" ${joint}/><geom size=".1" mass="2" ${geom}/></body>`;

/** Matches a list of these numbers, to so many decimals. */
export const near = (numbers, digits = 9) => numbers.map((number) => expect.closeTo(number, digits));
