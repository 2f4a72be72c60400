// get_object, set_object, remove_object, apply_force and apply_impulse.
import { Body, type BodyType, Constraint, Joint } from '../../index';
import { wrongType } from '../../input/checks';
import { finite, friction } from '../../input/quantities';
import type { Context } from '../context';
import { flip, type Triple } from '../scene/frame';
import { massOf, NO_MASS } from '../scene/mass';
import { Type } from '../vm/exports';
import { Fields, numberAt } from '../vm/fields';
import type { HostFunction } from '../vm/machine';
import { EDIT_COST } from './adding';
import { status, truth } from './checks';
import type { Directory } from './directory';
import { CONSTRAINT, inScriptTerms, JOINT, type Options, readLinkOptions } from './links';
import type { References } from './references';
import { elasticity, mass, readMixes } from './shapes';
import { applyChanges, isFlat, isBodyOrParticle, type BodyOrParticle, readChanges, stateOf } from './states';
import type { Tables } from './tables';

const FORCE_COST = 500;

/** Sets all of `changes` or, if one is refused, none. */
function assign(thing: object, changes: Options): void {
  const target = thing as Options;
  const before = Object.fromEntries(Object.keys(changes).map((key) => [key, target[key]]));
  try {
    for (const [key, value] of Object.entries(changes)) if (value !== undefined) target[key] = value;
  } catch (error) {
    for (const [key, value] of Object.entries(before)) if (target[key] !== value) target[key] = value;
    throw error;
  }
}

/** A mass of 0 makes what is dynamic kinematic, and any other undoes that. What has no mass and is set free gets the default. */
function readMassAndType(fields: Fields, object: BodyOrParticle): [mass: number | undefined, type: BodyType | undefined] {
  const [kilograms, type] = [fields.number('mass', mass), fields.value('status', status)];
  const present = object instanceof Body ? object.type : object.pinned ? 'kinematic' : 'dynamic';
  if (kilograms === 0) return [NO_MASS, (type ?? present) === 'dynamic' ? 'kinematic' : type];
  if (massOf(object) !== 0 || object.mass === 0) return [kilograms, type];
  if (kilograms === undefined) return [type === 'dynamic' ? 1 : undefined, type];
  return [kilograms, type ?? (present === 'kinematic' ? 'dynamic' : undefined)];
}

function changeBodyOrParticle(fields: Fields, object: BodyOrParticle): void {
  const [kilograms, type] = readMassAndType(fields, object);
  const changes: Options = {
    mass: kilograms,
    friction: fields.number('friction', friction),
    restitution: fields.number('elasticity', elasticity),
  };
  const [mixes, collides] = [readMixes(fields, object), fields.value('collision', truth)];
  if (object instanceof Body) Object.assign(changes, { type, sensor: collides === undefined ? undefined : !collides });
  else if (type) changes.pinned = type !== 'dynamic';
  const motion = readChanges(fields, object, stateOf(object));
  // First, so that a shape which is set free takes its velocity.
  inScriptTerms(fields.call, () => assign(object, changes));
  Object.assign(object, mixes);
  applyChanges(object, motion);
}

function changeJoint(fields: Fields, joint: Joint): void {
  const changes = readLinkOptions(fields, JOINT);
  const { motor } = joint;
  if (motor && changes.motor) changes.motor = { mode: motor.mode, target: motor.target, maxEffort: motor.maxEffort, pid: motor.pid, ...changes.motor };
  inScriptTerms(fields.call, () => assign(joint, changes));
}

export function editingFunctions(
  { stack, machine, entities }: Context,
  tables: Tables,
  references: References,
  directory: Directory,
): Record<string, HostFunction> {
  const pushing = (call: string, push: (object: BodyOrParticle, amount: Triple) => void) => (): number => {
    const object = references.bodyOrParticle(1, call, 'its first argument');
    const part = (index: number, field: string): number => numberAt(stack, index, finite, call, field);
    const amount = flip({ x: part(2, 'x'), y: part(3, 'y'), z: stack.typeAt(4) <= Type.Nil ? 0 : part(4, 'z') });
    inScriptTerms(call, () => push(object, amount));
    machine.burn(FORCE_COST);
    return 0;
  };

  return {
    get_object() {
      const entity = references.find(1, 'get_object', 'its argument');
      if (!entity) return (stack.push(undefined), 1);
      const { thing } = entity;
      tables.push(entity);
      const more: Record<string, number> = {};
      if (thing instanceof Constraint) Object.assign(more, { length: thing.length, rest_length: thing.restLength, tension: thing.tension });
      if (thing instanceof Joint) Object.assign(more, { position: thing.position, velocity: thing.velocity });
      if (thing instanceof Body) {
        const { x, y, z } = flip(thing.angularVelocity);
        Object.assign(more, { rotvel: z }, isFlat(thing) ? {} : { x_rotvel: x, y_rotvel: y });
      }
      for (const [key, value] of Object.entries(more)) stack.setNumber(key, value);
      machine.burn(FORCE_COST);
      return 1;
    },

    set_object() {
      const { thing } = references.get(1, 'set_object', 'its first argument');
      // A shape's own table says both which it is and what to change.
      const fields = new Fields(stack, stack.top === 1 ? 1 : 2, 'set_object', 'its second argument');
      if (isBodyOrParticle(thing)) changeBodyOrParticle(fields, thing);
      else if (thing instanceof Joint) changeJoint(fields, thing);
      else if (thing instanceof Constraint) {
        const changes = readLinkOptions(fields, CONSTRAINT);
        inScriptTerms(fields.call, () => assign(thing, changes));
      } else throw wrongType(fields.call, 'its first argument', 'a shape, a constraint or a joint', thing);
      machine.burn(EDIT_COST);
      return 0;
    },

    remove_object() {
      const entity = references.find(1, 'remove_object', 'its argument');
      if (entity) {
        entities.remove(entity);
        directory.leave(entity);
        machine.burn(EDIT_COST);
      }
      stack.push(entity !== undefined);
      return 1;
    },

    apply_force: pushing('apply_force', (object, force) => object.applyForce(force)),
    apply_impulse: pushing('apply_impulse', (object, impulse) => object.applyImpulse(impulse)),
  };
}
