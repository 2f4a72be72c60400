// Forces and targets that wait for their tick.
import { NodeFlag } from '../generated/layout';
import { NONE } from '../kernel';
import { wrenchesOf } from '../state/kinds';
import { clamp, conform, makeUnit } from '../state/lanes';
import { INPUT, TARGET } from '../state/rules';
import { impossible } from '../state/tables';
import type { Claims } from './claims';

/** Newtons, or newton-metres. Sums of these, and their squares, are still finite. */
const MOST_WRENCH = 1e100;

export function adoptInputs(claims: Claims): void {
  const { stored } = claims;
  const { Inputs, Nodes, Traits } = stored;
  for (let id = 1; id <= Inputs.last; id++) {
    const node = Inputs.word(id, 'node');
    if (!claims.has('Nodes', node) || Nodes.word(node, 'flags') & (NodeFlag.Anchor | NodeFlag.Proxy) || Traits.word(node, 'input') !== NONE) {
      throw impossible('a force or a target for nothing', id);
    }
    Traits.setWord(node, 'input', id);
    conform(INPUT, Inputs, id);
    wrenchesOf(stored, id).forEach((value, i, all) => (all[i] = clamp(value, -MOST_WRENCH, MOST_WRENCH)));
    const isBody = Traits.word(node, 'rigid') !== NONE;
    const former = Inputs.at(id, 'formerRotation') >> 2;
    if (isBody && Inputs.byte(id, 'wasTeleported')) makeUnit(Inputs.f32, former, 4);
    else if (!isBody) Inputs.f32.fill(0, former, former + 4);
    adoptPath(claims, id, Nodes.word(node, 'flags'));
  }
}

function adoptPath(claims: Claims, input: number, flags: number): void {
  const { Inputs, Stamps } = claims.stored;
  const canTurn = (flags & NodeFlag.Kinematic) !== 0;
  const canFollow = canTurn || (flags & NodeFlag.Fixed && flags & NodeFlag.Particle);
  let last = NONE;
  for (let id = Inputs.word(input, 'firstStamp'); id !== NONE; id = Stamps.word(id, 'next')) {
    claims.claim('Stamps', id);
    conform(TARGET, Stamps, id);
    if (canTurn) makeUnit(Stamps.f32, Stamps.at(id, 'rotation') >> 2, 4);
    last = id;
  }
  Inputs.setWord(input, 'lastStamp', last);
  const hasTarget = Inputs.byte(input, 'hasTarget');
  if (canTurn && hasTarget) makeUnit(Inputs.f32, Inputs.at(input, 'targetRotation') >> 2, 4);
  if (!canFollow && (hasTarget || last !== NONE)) throw impossible('a target for something that cannot follow one', input);
}
