// The meshes and height fields of <asset>. Each is read when a geom first needs it, so what is only drawn costs nothing.
import { messageOf } from '../../input/thrown';
import { once } from '../once';
import { Attributes } from './attributes';
import type { Classes } from './classes';
import { MjcfError, type Place } from './error';
import { type Field, readField } from './fields';
import { fetchFile, folderOf, joined, type ReadFile, type Source, type Supply } from './files';
import { mjcfLimits } from './limits';
import { type Mesh, readMesh } from './meshes';
import { Names } from './names';
import type { Settings } from './settings';
import type { Element } from './xml';

interface Asset<Data> {
  name: string | undefined;
  place: Place;
  data: () => Data;
}

export interface Assets {
  meshes: Names<Asset<Mesh>>;
  fields: Names<Asset<Field>>;
  /** The names of the materials whose alpha is 0. */
  clearMaterials: ReadonlySet<string>;
}

const leafOf = (path: string): string => path.slice(folderOf(path).length);

export function readAssets(root: Element, settings: Settings, classes: Classes, readFile: ReadFile | undefined): Assets {
  let total = 0;

  function claim(bytes: number): void {
    if (bytes > mjcfLimits.asset) throw new RangeError(`it is too large: it takes ${bytes} bytes, and mjcfLimits.asset is ${mjcfLimits.asset}.`);
    if ((total += bytes) > mjcfLimits.assets) throw new RangeError(`the model is too large: mjcfLimits.assets is ${mjcfLimits.assets}.`);
  }

  function assetOf<Data>(kind: string, attributes: Attributes, read: (attributes: Attributes, supply: Supply) => Data): Asset<Data> {
    const { element } = attributes;
    const written = attributes.text('file');
    const file = written && settings.stripsPaths ? leafOf(written) : written;
    const name = attributes.text('name') ?? (file && leafOf(file).replace(/\.[^.]*$/, ''));
    if (!name) attributes.fail(`<${element.tag}> needs a name or a file.`);
    let label = name;

    function readOwn<Content>(parse: (source: Source, format: string) => Content): Content | undefined {
      if (!file) return undefined;
      const folder = element.file === root.file ? '' : folderOf(element.file);
      const tried = [
        joined(settings.meshFolder, file),
        joined(folder, joined(settings.meshFolder, file)),
        joined(settings.meshFolder, joined(folder, file)),
        joined(folder, file),
      ];
      const [path, source] = fetchFile(element, kind, folder ? tried : tried.slice(0, 1), readFile);
      label = path;
      claim(source.length);
      return parse(source, attributes.text('content_type') ?? path.slice(path.lastIndexOf('.')).toLowerCase());
    }

    const data = once(() => {
      try {
        return read(attributes, { file: readOwn, claim });
      } catch (cause) {
        if (cause instanceof MjcfError) throw cause;
        throw new MjcfError(element, `the ${kind} ${JSON.stringify(label)} cannot be read: ${messageOf(cause).replace(/^prepareShape: /, '')}`, cause);
      }
    });
    return { name, place: element, data };
  }

  const elements = root.children.filter(({ tag }) => tag === 'asset').flatMap(({ children }) => children);
  const meshes = elements.filter(({ tag }) => tag === 'mesh').map((element) => assetOf('mesh', classes.attributesOf(element, 'mesh'), readMesh));
  const fields = elements.filter(({ tag }) => tag === 'hfield').map((element) => assetOf('height field', classes.attributesOf(element, 'hfield'), readField));
  const isClear = (element: Element): boolean => new Attributes(element, classes.inherited(element, 'material')).numbers('rgba', [1, 1, 1, 1])[3] === 0;
  const clearMaterials = new Set(elements.filter((element) => element.tag === 'material' && isClear(element)).map(({ attributes }) => attributes.name));
  return { clearMaterials, meshes: new Names('mesh', meshes), fields: new Names('hfield', fields) };
}
