// How geoms touch: the contact attributes of a <geom>, and a <pair>.
import type { ContactMaterialOptions, ContactPairOptions } from '../../index';
import type { Attributes } from './attributes';
import type { GeomModel } from './model';
import type { Names } from './names';
import { readSoftness } from './softness';

export interface PairModel {
  geoms: [GeomModel, GeomModel];
  law: Omit<ContactPairOptions, 'materials'>;
}

const condimOf = (attributes: Attributes): number =>
  [1, 3, 4, 6].find((condim) => condim === attributes.number('condim', 3)) ?? attributes.refuse('condim', 'one of 1, 3, 4, 6');

function frictionsOf(attributes: Attributes, usual: readonly number[]): number[] {
  const frictions = attributes.finite('friction', usual, 1);
  return frictions.every((friction) => friction >= 0) ? frictions : attributes.refuse('friction', 'from 0 up');
}

/** A `gap` only widens the range in which contacts exert nothing, but count for an adhesion actuator. */
export function readContact(attributes: Attributes): { friction: number; gap: number; material: ContactMaterialOptions } {
  const [friction, spinFriction, rollFriction] = frictionsOf(attributes, [1, 0.005, 0.0001]);
  const priority = attributes.number('priority', 0);
  if (!Number.isInteger(priority)) attributes.refuse('priority', 'a whole number');
  return {
    friction,
    gap: attributes.number('gap', 0),
    material: { ...readSoftness(attributes), condim: condimOf(attributes), spinFriction, rollFriction, priority, solmix: attributes.number('solmix', 1, 0) },
  };
}

/** It takes nothing from its geoms. */
export function readPair(attributes: Attributes, geoms: Names<GeomModel>): PairModel {
  const law = { ...readSoftness(attributes), condim: condimOf(attributes), friction: frictionsOf(attributes, [1, 1, 0.005, 0.0001, 0.0001]) };
  attributes.number('gap', 0);
  return { geoms: [geoms.find(attributes, 'geom1'), geoms.find(attributes, 'geom2')], law };
}
