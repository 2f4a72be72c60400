import { Assembly, Body, Character, Constraint, Coupling, Joint, Particle, Rope, Surface, Vehicle } from '../index';
import type { Kind } from './data';

/** The handle of each kind. */
export interface Handles {
  particle: Particle;
  body: Body;
  constraint: Constraint;
  joint: Joint;
  coupling: Coupling;
  surface: Surface;
  rope: Rope;
  character: Character;
  vehicle: Vehicle;
  assembly: Assembly;
}

const CLASSES = {
  particle: Particle,
  body: Body,
  constraint: Constraint,
  joint: Joint,
  coupling: Coupling,
  surface: Surface,
  rope: Rope,
  character: Character,
  vehicle: Vehicle,
  assembly: Assembly,
};

export const KINDS = Object.keys(CLASSES) as Kind[];

export const kindOf = (value: unknown): Kind | undefined => KINDS.find((kind) => value instanceof CLASSES[kind]);
