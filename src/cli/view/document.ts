// A file as the playground's editor shows it.
import { basename } from 'node:path';
import { decode, lineAndColumn } from '../../input/decode';
import { saveScene } from '../../scene';
import { Failure, failureOf } from '../failure';
import { simulate } from '../simulation';
import { readSource } from '../source';

/** The text need not be a valid scene or script: the page marks what is wrong. A serialized world is shown as a scene. */
export async function readDocument(path: string): Promise<{ name: string; text: string }> {
  const source = await readSource(path);
  if (source.kind !== 'world') {
    const { text, garbled } = decode(source.bytes);
    if (garbled) throw new Failure(`${path}:${lineAndColumn(text, garbled.at).join(':')}: ${garbled.reason}`);
    return { name: basename(path), text };
  }
  const { world } = await simulate(source, { exact: false });
  try {
    return { name: `${basename(path)}.yaml`, text: saveScene(world) };
  } catch (error) {
    throw failureOf(path, error);
  } finally {
    world.dispose();
  }
}
