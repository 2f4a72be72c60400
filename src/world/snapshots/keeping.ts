// Keeps what the private objects of a world hold, and puts it back in place, so that every handle stays the same object.
// It follows fields by itself, so a new field needs no line here. What is frozen never changes, and is not copied.
import { Kernel } from '../../bridge/kernel';
import type { Core } from '../core';
import { Customs } from '../custom/customs';
import { Entry } from '../entry';
import { Events } from '../events/events';
import { Handle } from '../handle';

/** Each object, and then a shallow copy of it. That of a Map or a Set is a list. */
export type Kept = object[];

type List = Record<number, unknown> & { length: number; slice(): List };

export function keepObjects(core: Core): Kept {
  const kept: Kept = [];
  const keep = (object: object): void => {
    // A list holds only numbers and entries.
    if ('slice' in object) return void kept.push(object, (object as List).slice());
    const isCollection = object instanceof Map || object instanceof Set;
    kept.push(object, isCollection ? [...object] : { ...object });
    for (const value of isCollection ? object.values() : Object.values(object)) {
      const isApart = value === core || [Entry, Handle, Kernel, Events, Customs].some((kind) => value instanceof kind);
      if (typeof value === 'object' && !isApart && !Object.isFrozen(value)) keep(value as object);
    }
  };
  for (const object of [core, core.customs.registered]) keep(object);
  // Particles, constraints and bodies are many, and replace what they hold instead of changing it.
  core.registries.forEach(({ entries }, kind) => entries.forEach(kind < 3 ? (entry: object) => kept.push(entry, { ...entry }) : keep));
  return kept;
}

export function putBack(kept: Kept): void {
  for (let at = 0; at < kept.length; at += 2) {
    const object = kept[at];
    const copy = kept[at + 1] as List;
    if (object instanceof Map || object instanceof Set) {
      object.clear();
      for (const item of copy as unknown as [unknown, unknown][]) {
        if (object instanceof Map) object.set(...item);
        else object.add(item);
      }
    } else if ('slice' in object) {
      if (Array.isArray(object)) object.length = copy.length;
      for (let i = 0; i < copy.length; i++) (object as List)[i] = copy[i];
    } else {
      Object.assign(object, copy);
    }
  }
}
