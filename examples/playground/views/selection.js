import { jointPath } from '../../lib/joint-path.js';
import { cornersOf } from './framing.js';

const OUTLINES = {
  particle: cornersOf,
  body: cornersOf,
  joint: jointPath,
  coupling: ({ terms }) => terms.flatMap(({ joint }) => jointPath(joint)),
  character: ({ body }) => cornersOf(body),
  vehicle: ({ chassis }) => cornersOf(chassis),
  constraint: ({ a, b, anchorA }) => [a?.renderPosition ?? anchorA, b.renderPosition],
  assembly: ({ particles, bodies }) => [...particles, ...bodies].flatMap((part) => (part.removed ? [] : cornersOf(part))),
};

/** Points whose box marks an entry of the roster as selected. */
export const outlineOf = ({ kind, thing }) => OUTLINES[kind](thing);
