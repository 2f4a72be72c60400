// A <joint> or a <freejoint>.
import { type Frame, transformPoint } from '../frames';
import type { Attributes } from './attributes';
import { type JointModel, WIDTHS } from './model';
import { unit } from './poses';
import type { Settings } from './settings';
import { readSoftness } from './softness';

/** Its places in qpos and qvel are filled in later. */
export function readJoint(attributes: Attributes, around: Frame, { angleUnit, infersLimits, alignsFree, on }: Settings): JointModel {
  const { element } = attributes;
  const type = element.tag === 'freejoint' ? 'free' : attributes.word('type', ...(Object.keys(WIDTHS) as JointModel['type'][]));
  const isSimple = type === 'hinge' || type === 'slide';
  const scale = type === 'slide' ? 1 : angleUnit;
  const written = type === 'free' ? undefined : attributes.range('range', 'limited', infersLimits);
  if (type === 'ball' && written && written[0] !== 0) attributes.refuse('range', '0 and then the largest angle, for a ball joint');
  const range = written && ([written[0] * scale, written[1] * scale] as const);
  const align = attributes.word('align', 'auto', 'true', 'false');
  const springDamper = attributes.finite('springdamper', [0, 0]);
  if (springDamper.some(Boolean) && springDamper.some((part) => part <= 0)) attributes.refuse('springdamper', 'two numbers above 0');
  return {
    place: element,
    name: attributes.text('name'),
    type,
    anchor: transformPoint(around, attributes.vector('pos')),
    axis: around.quaternion.rotate(isSimple ? unit(attributes, 'axis', attributes.vector('axis', [0, 0, 1])) : [0, 0, 1]),
    range: on.limit ? range : undefined,
    writtenRange: range,
    ref: isSimple ? attributes.number('ref', 0) * scale : 0,
    stiffness: attributes.linear('stiffness') * Number(on.spring),
    springDamper: springDamper[0] > 0 ? springDamper : undefined,
    isAligned: align === 'auto' ? alignsFree : align === 'true',
    springRef: isSimple ? attributes.number('springref', 0) * scale : 0,
    damping: attributes.linear('damping') * Number(on.damper),
    armature: attributes.number('armature', 0, 0),
    friction: attributes.number('frictionloss', 0, 0) * Number(on.frictionloss),
    softness: readSoftness(attributes, 'limit'),
    frictionSoftness: readSoftness(attributes, 'friction'),
    effortRange: attributes.range('actuatorfrcrange', 'actuatorfrclimited', infersLimits),
    countsGravcomp: attributes.flag('actuatorgravcomp', false),
    qposIndex: 0,
    qvelIndex: 0,
  };
}
