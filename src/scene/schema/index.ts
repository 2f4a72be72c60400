import { describe } from '../../input/checks';
import { DataFault, SCENE_VERSION, type SceneData } from '../data';
import { sceneLimits } from '../limits';
import { countBuilt, countItems } from './counts';
import { explain } from './explain';
import { parse, Wrong } from './fields';
import { isMap, isTemplateKey } from './keys';
import { matchNames } from './names';
import { scene } from './scene';
import { readNumber } from './values';

/** Before all else, since a newer file may have keys that this release does not know. */
function checkVersion(written: unknown): void {
  const version = readNumber(written);
  if (written === undefined || version === SCENE_VERSION) return;
  const isNewer = typeof version === 'number' && version > SCENE_VERSION;
  const newer = `this scene has version ${describe(version)}, which is newer than the ${SCENE_VERSION} that this release reads. Upgrade tautline.`;
  throw new DataFault(['version'], isNewer ? newer : `version must be ${SCENE_VERSION}, got ${describe(written)}.`);
}

/** Clean data from plain values in any form that a file may have, or a `DataFault`. It leaves ranges and references to `buildScene`. */
export function checkScene(plain: unknown, mostObjects = sceneLimits.objects): SceneData {
  if (plain === null) return {};
  if (!isMap(plain)) throw explain(new Wrong({ wanted: 'a map of sections, such as "bodies:" and "particles:"' }), plain);
  checkVersion(plain.version);
  const sections = Object.fromEntries(Object.entries(plain).filter(([key]) => key !== '$schema' && !isTemplateKey(key)));
  const items = countItems(sections, mostObjects);
  const data = parse(scene, sections);
  if (data instanceof Wrong) throw explain(data, sections);
  countBuilt(data, items, mostObjects);
  matchNames(data, sections);
  return data;
}
