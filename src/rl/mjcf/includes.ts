// Puts the elements of each included file in the place of its <include>.
import { describe } from '../../input/checks';
import { MjcfError } from './error';
import { fetchFile, folderOf, joined, type ReadFile } from './files';
import { type Element, readXml } from './xml';

/** As in MuJoCo, a path is tried from the model's folder, and then from that of the file that includes it. */
function pathsOf(include: Element, folder: string): string[] {
  const { file = '', ...others } = include.attributes;
  if (file === '' || Object.keys(others).length + include.children.length > 0) throw new MjcfError(include, '<include> must have a file, and nothing else.');
  return [file, joined(folder, file)];
}

export function readTree(source: string | Uint8Array, name: string, readFile: ReadFile | undefined): Element {
  const budget = { size: 0, elements: 0 };
  const included = new Set<string>();
  const chain: string[] = [];

  function include(element: Element, depth: number): Element[] {
    const [path, text] = fetchFile(element, 'include', pathsOf(element, folderOf(chain.at(-1) ?? '')), readFile);
    if (chain.includes(path)) throw new MjcfError(element, `the includes form a cycle: ${[...chain.slice(chain.indexOf(path)), path].join(' → ')}.`);
    if (included.has(path)) throw new MjcfError(element, `${describe(path)} is included twice, which MJCF does not allow.`);
    included.add(path);
    chain.push(path);
    const { children } = expand(readXml(text, path, budget, depth), depth);
    chain.pop();
    return children;
  }

  function expand(element: Element, depth: number): Element {
    element.children = element.children.flatMap((child) => (child.tag === 'include' ? include(child, depth + 1) : expand(child, depth + 1)));
    return element;
  }

  const root = readXml(source, name, budget, 1);
  if (root.tag === 'mujoco') return expand(root, 1);
  throw new MjcfError(root, `a model must be a <mujoco> element, got <${root.tag}>.${root.tag === 'robot' ? ' This is URDF: convert it to MJCF first.' : ''}`);
}
