// The render poses of chosen bodies, as matrices for instanced drawing.
import { copyBlendedPose, POSE_NUMBERS } from '../../bridge/poses';
import { wrongType } from '../../input/checks';
import { MATRIX_NUMBERS, writeMatrix } from '../../math/matrix';
import type { Core } from '../core';
import { liveEntryOf } from '../handle';
import { type FloatArray, output } from '../../input/output';
import { BodyEntry } from './entry';

const CALL = 'readRenderMatrices';
const pose = /* @__PURE__ */ new Float64Array(POSE_NUMBERS);

function entryAt(core: Core, bodies: readonly unknown[], index: number): BodyEntry {
  try {
    return liveEntryOf(core, BodyEntry, bodies[index], CALL, 'bodies', 'a Body');
  } catch {
    // Only an error needs the index in its text, which would be an allocation for each body.
    return liveEntryOf(core, BodyEntry, bodies[index], CALL, `bodies[${index}]`, 'a Body');
  }
}

export function readRenderMatrices<Out extends FloatArray>(core: Core, bodies: unknown, out: Out | undefined): Out {
  if (!Array.isArray(bodies)) throw wrongType(CALL, 'bodies', 'an array of bodies', bodies);
  const filled = output(out, MATRIX_NUMBERS * bodies.length, CALL);
  for (let i = 0; i < bodies.length; i++) entryAt(core, bodies, i);
  for (let i = 0; i < bodies.length; i++) {
    copyBlendedPose(core.kernel, entryAt(core, bodies, i).id, core.clock, POSE_NUMBERS, pose, 0);
    writeMatrix(pose, 0, filled, MATRIX_NUMBERS * i);
  }
  return filled;
}
