// <motor>, <position> and <velocity> are short forms of <general>, and each sets a part of it over what its class has set.
import { Attributes, checkAttributes, refuseChild } from './attributes';
import type { Classes } from './classes';
import type { Warnings } from './error';
import type { ActuatorModel, JointModel } from './model';
import type { Names } from './names';
import { ACTUATORS, VOCABULARY } from './vocabulary';
import type { Element } from './xml';

interface Law {
  gain: number;
  bias: number[];
  isBiased: boolean;
}

const PARAMETERS = 10;
const padded = (numbers: number[]): number[] => Array.from({ length: PARAMETERS }, (_, i) => numbers.at(i) ?? 0);

function amend({ gain, bias, isBiased }: Law, layer: Element): Law {
  const own = new Attributes(layer);
  if (layer.tag === 'motor') return { gain: 1, bias, isBiased: false };
  if (layer.tag === 'position') {
    const kp = own.number('kp', gain, 0);
    return { gain: kp, bias: [bias[0], -kp, -own.number('kv', -bias[2], 0)], isBiased: true };
  }
  if (layer.tag === 'velocity') return { gain: own.number('kv', gain, 0), bias: [0, 0, -own.number('kv', gain)], isBiased: true };
  own.word('gaintype', 'fixed');
  return {
    gain: own.finite('gainprm', padded([gain]), 1)[0],
    bias: own.finite('biasprm', padded(bias), 1).slice(0, 3),
    isBiased: own.has('biastype') ? own.word('biastype', 'none', 'affine') === 'affine' : isBiased,
  };
}

export function readActuators(section: Element, joints: Names<JointModel>, classes: Classes, warnings: Warnings): ActuatorModel[] {
  return section.children.map((element) => {
    if (!ACTUATORS.includes(element.tag)) refuseChild(section, element, ACTUATORS.join(' '));
    checkAttributes(element, VOCABULARY[element.tag as 'motor'], warnings);
    const inherited = classes.inherited(element, 'actuator');
    const attributes = new Attributes(element, inherited);
    const joint = joints.find(attributes, 'joint');
    if (joint.type === 'ball' || joint.type === 'free') attributes.fail(`an actuator on a ${joint.type} joint is not supported. Use hinges and slides.`);
    const { gain, bias, isBiased } = [...inherited, element].reduce(amend, { gain: 1, bias: [0, 0, 0], isBiased: false });
    const share = element.tag === 'position' ? attributes.number('inheritrange', 0, 0) : 0;
    const [low, high] = share === 0 ? [0, 0] : (joint.range ?? attributes.fail('inheritrange needs a joint that has a range.'));
    const [middle, reach] = [(low + high) / 2, (share * (high - low)) / 2];
    return {
      name: element.attributes.name,
      joint,
      gear: attributes.finite('gear', [1, 0, 0, 0, 0, 0], 1)[0],
      gain,
      bias: isBiased ? bias : [0, 0, 0],
      ctrlRange: share > 0 ? [middle - reach, middle + reach] : attributes.range('ctrlrange', 'ctrllimited'),
      forceRange: attributes.range('forcerange', 'forcelimited'),
    };
  });
}
