// <compiler>, <option> and its <flag>. Where one is repeated, the later attribute holds.
import type { Vec3 } from '../../math/vec3';
import { Attributes } from './attributes';
import { checkElement } from './checks';
import type { Warnings } from './error';
import { VOCABULARY } from './vocabulary';
import type { Element } from './xml';

export interface Fluid {
  /** kg/m³, pascal-seconds, and metres per second. */
  density: number;
  viscosity: number;
  wind: Vec3;
}

const SWITCHES = ['contact', 'limit', 'frictionloss', 'equality', 'spring', 'damper', 'gravity', 'actuation', 'clampctrl', 'filterparent', 'sensor'] as const;
const CONSTRAINTS: readonly string[] = SWITCHES.slice(0, 4);

const INTEGRATORS = { Euler: 'euler', RK4: 'midpoint', implicit: 'implicit', implicitfast: 'implicit' } as const;
/** Newton's method seldom needs this many. */
const FEW_ITERATIONS = 5;

export type Settings = ReturnType<typeof readSettings>;

export function readSettings(root: Element, warnings: Warnings) {
  const merged = (tag: 'compiler' | 'option' | 'flag', parents: Element[]): Attributes => {
    const layers = parents.flatMap(({ children }) => children.filter((child) => child.tag === tag));
    for (const layer of layers) checkElement(layer, VOCABULARY[tag]);
    return new Attributes(layers.pop() ?? { ...root, tag, attributes: {} }, layers);
  };
  for (const search of root.children.flatMap(({ tag, children }) => (tag === 'compiler' ? children : [])).map((child) => new Attributes(child))) {
    if (search.flag('uselimit', false) || !search.flag('useexisting', true))
      warnings.add(search.element, 'uselimit and useexisting are left out: a muscle has its own lengthrange, or else the lengths that all limits allow.');
  }
  const options = root.children.filter(({ tag }) => tag === 'option');
  const [compiler, option, flags] = [merged('compiler', [root]), merged('option', [root]), merged('flag', options)];

  if (compiler.word('coordinate', 'local', 'global') === 'global') compiler.refuse('coordinate', '"local", as MuJoCo too demands since 2.3.4');
  const eulerOrder = compiler.text('eulerseq') ?? 'xyz';
  if (!/^[xyz]{3}$/i.test(eulerOrder)) compiler.refuse('eulerseq', 'three of the letters x, y, z, X, Y and Z');
  const timestep = option.number('timestep', 0.002);
  if (!(timestep >= 1e-6 && timestep <= 1)) option.refuse('timestep', 'from 1e-6 to 1');

  option.word('solver', 'Newton', 'CG', 'PGS');

  const isEnabled = (name: string): boolean => flags.word(name, 'enable', 'disable') === 'enable';
  const isOn = (name: string): boolean =>
    isEnabled(name) && (!CONSTRAINTS.includes(name) || isEnabled('constraint')) && (!['spring', 'damper'].includes(name) || isEnabled('passive'));
  const on = Object.fromEntries(SWITCHES.map((name) => [name, isOn(name)])) as Record<(typeof SWITCHES)[number], boolean>;
  if (flags.word('sleep', 'disable', 'enable') === 'enable')
    warnings.add(flags.sourceOf('sleep') as Element, 'the flag sleep is left out: no part of a robot sleeps.');
  const integrator = INTEGRATORS[option.word('integrator', 'Euler', 'RK4', 'implicit', 'implicitfast')];
  if (option.text('integrator') === 'implicit')
    warnings.add(option.sourceOf('integrator') as Element, 'the integrator implicit is implicitfast: the Coriolis forces of jointed bodies are explicit.');
  if (!isEnabled('refsafe')) warnings.add(flags.sourceOf('refsafe') as Element, 'the flag refsafe is left on: a time constant is at least two timesteps.');
  if (flags.word('diagexact', 'disable', 'enable') === 'enable')
    warnings.add(flags.sourceOf('diagexact') as Element, 'the flag diagexact is left out: a constraint is as soft in every pose as in that of the file.');
  if (option.number('noslip_iterations', 0) > 0)
    warnings.add(option.sourceOf('noslip_iterations') as Element, 'noslip_iterations is left out: what friction holds may creep.');
  if (option.number('iterations', 100) < FEW_ITERATIONS)
    warnings.add(option.sourceOf('iterations') as Element, 'iterations is left out: constraints are solved in full, where MuJoCo would stop early.');
  const fluid: Fluid = { density: option.number('density', 0, 0), viscosity: option.number('viscosity', 0, 0), wind: option.vector('wind') };
  return {
    place: option.element,
    /** Radians in a unit of the file's angles. */
    angleUnit: compiler.word('angle', 'degree', 'radian') === 'degree' ? Math.PI / 180 : 1,
    eulerOrder,
    infersLimits: compiler.flag('autolimits', true),
    inertiaFromGeom: compiler.word('inertiafromgeom', 'auto', 'true', 'false'),
    inertiaGroups: compiler.numbers('inertiagrouprange', [0, 5]),
    totalMass: compiler.number('settotalmass', -1),
    leastMass: compiler.number('boundmass', 0, 0),
    leastMoment: compiler.number('boundinertia', 0, 0),
    balancesInertia: compiler.flag('balanceinertia', false),
    meshFolder: compiler.text('meshdir') ?? compiler.text('assetdir') ?? '',
    stripsPaths: compiler.flag('strippath', false),
    alignsFree: compiler.flag('alignfree', false),
    magnetic: option.vector('magnetic', [0, -0.5, 0]),
    fitsBounds: compiler.flag('fitaabb', false),
    /** Of actuators. */
    disabledGroups: option.list('actuatorgroupdisable'),
    timestep,
    integrator: integrator === 'euler' && !isEnabled('eulerdamp') ? ('explicit' as const) : integrator,
    cone: option.word('cone', 'pyramidal', 'elliptic'),
    impratio: option.number('impratio', 1, 1e-6),
    gravity: option.vector('gravity', [0, 0, -9.81]).scale(Number(on.gravity)),
    // With neither springs nor dampers, MuJoCo skips all passive forces.
    fluid: fluid.density + fluid.viscosity > 0 && (on.spring || on.damper) ? fluid : undefined,
    on,
  };
}
