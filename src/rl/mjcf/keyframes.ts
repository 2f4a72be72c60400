// The <key> elements: states that a robot can be reset to.
import { Attributes } from './attributes';
import { checkElement } from './checks';
import type { Place } from './error';
import { Names } from './names';
import { VOCABULARY } from './vocabulary';
import type { Element } from './xml';

/** A list may be short or empty. The rest is then as in the file. */
export interface KeyModel extends Record<'qpos' | 'qvel' | 'act' | 'ctrl' | 'mpos' | 'mquat', number[]> {
  place: Place;
  name: string | undefined;
  time: number;
}

export function readKeyframes(elements: readonly Element[]): KeyModel[] {
  const keys = elements.map((element): KeyModel => {
    checkElement(element, VOCABULARY.key);
    const own = new Attributes(element);
    const [qpos, qvel, act, ctrl, mpos, mquat] = ['qpos', 'qvel', 'act', 'ctrl', 'mpos', 'mquat'].map((name) => own.list(name));
    return { place: element, name: own.text('name'), time: own.number('time', 0), qpos, qvel, act, ctrl, mpos, mquat };
  });
  new Names('key', keys);
  return keys;
}
