// Which elements may hold which, from MuJoCo's XML reference. One in the wrong place would otherwise be passed by in silence.
import { nearest } from '../../input/options';
import { isAmong, words } from './checks';
import { MjcfError } from './error';
import { SENSOR_TYPES } from './sensor-kinds';
import type { Element } from './xml';

const ACTUATORS = 'general motor position velocity intvelocity damper cylinder muscle adhesion dcmotor pid orientation';
const IN_BODY = 'body frame replicate inertial? joint freejoint geom site camera light plugin attach composite flexcomp';

/** An element with a question mark comes at most once. `parent/tag` goes before `tag`, and an element with no entry holds nothing. */
const CHILDREN = new Map(
  Object.entries({
    mujoco: 'compiler option size statistic visual default extension custom asset worldbody deformable contact equality tendon actuator sensor keyframe',
    compiler: 'lengthrange?',
    option: 'flag?',
    visual: 'global? quality? headlight? map? scale? rgba?',
    default: `default ${`mesh material joint geom site camera light pair equality tendon ${ACTUATORS} `.replaceAll(' ', '? ')}`,
    'extension/plugin': 'instance',
    extension: 'plugin',
    instance: 'config',
    plugin: 'config',
    custom: 'numeric text tuple',
    tuple: 'element',
    asset: 'mesh hfield skin texture material model',
    'asset/mesh': 'plugin',
    material: 'layer',
    skin: 'bone',
    worldbody: IN_BODY,
    body: IN_BODY,
    frame: IN_BODY,
    replicate: IN_BODY,
    deformable: 'flex skin',
    'mujoco/contact': 'pair exclude',
    'mujoco/equality': 'connect weld joint tendon flex flexvert flexstrain',
    'mujoco/tendon': 'spatial fixed',
    spatial: 'site geom pulley',
    fixed: 'joint',
    actuator: `${ACTUATORS} plugin`,
    sensor: SENSOR_TYPES.join(' '),
    keyframe: 'key',
  }).map(([parent, tags]) => [parent, words(tags)]),
);

/** What MuJoCo has and we lack, by the element that it is in. */
const LACKING = new Map([
  ...['worldbody', 'body', 'frame', 'replicate', 'geom'].map((parent) => [parent, 'plugin attach composite flexcomp'] as const),
  ['deformable', 'flex'],
  ['equality', 'flex flexvert flexstrain distance'],
  ['actuator', 'dcmotor pid orientation plugin'],
]);

const plain = (tag: string): string => tag.replace('?', '');

function refuse(parent: Element, child: Element, allowed: readonly string[]): never {
  const { tag } = child;
  const homes = [...CHILDREN].filter(([, tags]) => tags.map(plain).includes(tag)).map(([home]) => `<${home.replace(/.*\//, '')}>`);
  const advice =
    allowed.length === 0
      ? 'It holds no elements.'
      : homes.length > 0
        ? `It belongs in ${[...new Set(homes)].join(' or ')}.`
        : `Is it misspelt, for <${nearest(tag, allowed.map(plain))}>?`;
  throw new MjcfError(child, `<${tag}> cannot be in <${parent.tag}>. ${advice}`);
}

export function checkStructure(element: Element, within = ''): void {
  const allowed = CHILDREN.get(`${within}/${element.tag}`) ?? CHILDREN.get(element.tag) ?? [];
  const seen = new Set<string>();
  for (const child of element.children) {
    const { tag } = child;
    if (isAmong(tag, LACKING.get(element.tag))) throw new MjcfError(child, `<${tag}> in <${element.tag}> is not supported, and it changes the motion.`);
    if (!allowed.includes(tag)) {
      if (!allowed.includes(`${tag}?`)) refuse(element, child, allowed);
      if (seen.has(tag)) throw new MjcfError(child, `<${element.tag}> may have only one <${tag}>.`);
      seen.add(tag);
    }
    checkStructure(child, element.tag);
  }
}
