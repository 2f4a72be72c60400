// What the panel shows of each kind of thing. A field is `{ label, type, get(thing), set(thing, value) }`, and has no `set` if it is read-only.
import { Quat } from 'tautline';
import { shapeFields } from './shapes.ts';

const DEGREES = 180 / Math.PI;

const field = (type, key, label = key) => ({ type, label, get: (thing) => thing[key], set: (thing, value) => (thing[key] = value) });
const number = (key, label) => field('number', key, label);
const flag = (key, label) => field('flag', key, label);
const choice = (key, options) => ({ ...field('choice', key), options });
/** An option that is either `value` or unset. */
const switched = (key, label, value) => ({
  type: 'flag',
  label,
  get: (thing) => thing[key] !== undefined,
  set: (thing, isOn) => (thing[key] = isOn ? value : undefined),
});
const readOnly = ({ type, label, get }) => ({ type, label, get });
const partOf = (key, { get, set, ...rest }) => ({ ...rest, get: (thing) => get(thing[key]), set: set && ((thing, value) => set(thing[key], value)) });

/** A script's vectors have y down, in the panel as in its text. */
function vector(key, label, ySign) {
  const flip = ([x, y, z]) => [x, typeof y === 'number' ? ySign * y : y, z];
  return { type: 'vector', label, get: (thing) => flip(thing[key].toArray()), set: (thing, value) => (thing[key] = flip(value)) };
}

/** The turn about z. Writing it keeps the rest of the rotation. */
function angle(ySign) {
  const get = ({ quaternion: { z, w } }) => ySign * 2 * Math.atan2(w < 0 ? -z : z, Math.abs(w)) * DEGREES;
  function set(body, degrees) {
    const turn = typeof degrees === 'number' ? (ySign * (degrees - get(body))) / DEGREES : degrees;
    body.quaternion = Quat.fromAxisAngle([0, 0, 1], turn).multiply(body.quaternion);
  }
  return { type: 'number', label: 'angle, °', get, set };
}

/** The last ground of each world, with its height and material. */
const grounds = new WeakMap();
const GROUND = {
  type: 'flag',
  label: 'ground',
  get: ({ ground }) => ground !== false,
  set(world, isOn) {
    if (world.ground) grounds.set(world, world.ground);
    world.ground = isOn && (grounds.get(world) ?? true);
  },
};

const NAME = { type: 'text', label: 'name', get: ({ name }) => name ?? '', set: (thing, name) => (thing.name = name || undefined) };
const MATERIAL = [
  number('mass', 'mass, kg'),
  number('friction'),
  number('restitution'),
  number('gravityScale', 'gravity scale'),
  field('color', 'color', 'colour'),
];
const motion = (ySign) => [vector('position', 'position, m', ySign), vector('velocity', 'velocity, m/s', ySign)];
const BREAK_FORCE = number('breakForce', 'breaks at, N');
/** Those that a builder's assembly may have. */
const OF_BUILDERS = [
  number('length', 'length, m'),
  number('bendCompliance', 'bend compliance'),
  number('drag'),
  number('tearForce', 'tears at, N/m'),
  number('pressure'),
];

const AXES = ['x', 'y', 'z', 'aboutX', 'aboutY', 'aboutZ'];
const READINGS = [readOnly(number('position')), readOnly(number('velocity'))];

function motorFields({ orientation }) {
  const aim = orientation ? [] : [choice('mode', ['position', 'velocity', 'effort']), number('target', 'motor target')];
  return [...aim, number('maxEffort', 'most effort')].map((of) => partOf('motor', of));
}

const motionFields = (motor) => [number('stiffness'), number('damping'), number('friction'), ...(motor ? motorFields(motor) : [])];

const axisFields = (name, { motor }) =>
  [...READINGS, ...motionFields(motor)].map((of) => ({ ...partOf('axes', partOf(name, of)), label: `${name} ${of.label}` }));

const FIELDS = {
  world: (_, ySign) => [
    vector('gravity', 'gravity, m/s²', ySign),
    vector('wind', 'wind, m/s', ySign),
    number('damping', 'damping, 1/s'),
    GROUND,
    flag('sleep'),
  ],
  particle: (_, ySign) => [NAME, ...motion(ySign), number('radius', 'radius, m'), ...MATERIAL, flag('pinned')],
  body: (body, ySign) => [
    NAME,
    ...shapeFields(body),
    choice('type', ['dynamic', 'static', 'kinematic']),
    ...motion(ySign),
    angle(ySign),
    // A mirror in y turns a spin about z round, as it does an angle.
    {
      type: 'number',
      label: 'spin, rad/s',
      get: ({ angularVelocity }) => ySign * angularVelocity.z,
      set: (body, z) => (body.angularVelocity = { ...body.angularVelocity, z: typeof z === 'number' ? ySign * z : z }),
    },
    ...MATERIAL,
    number('rollingResistance', 'rolling resistance'),
    vector('surfaceVelocity', 'conveyor, m/s', ySign),
    switched('oneWay', 'solid from above only', [0, 1, 0]),
    switched('fluid', 'water', {}),
    flag('sensor'),
  ],
  constraint: () => [
    NAME,
    number('restLength', 'rest length, m'),
    number('compliance', 'compliance, m/N'),
    number('damping', 'damping, N·s/m'),
    BREAK_FORCE,
    flag('slack'),
    readOnly(number('length', 'length, m')),
    readOnly(number('tension', 'tension, N')),
  ],
  joint: ({ type, motor, axes }) => [
    NAME,
    readOnly(field('text', 'type')),
    ...(['hinge', 'slider', 'distance'].includes(type) ? READINGS : []),
    ...(type === 'generic' ? AXES.filter((name) => !axes[name].locked).flatMap((name) => axisFields(name, axes[name])) : []),
    ...(type === 'fixed' || type === 'generic' ? [] : motionFields(motor)),
    BREAK_FORCE,
  ],
  coupling: ({ motor }) => [NAME, ...READINGS, readOnly(number('effort')), ...motionFields(motor)],
  character: (_, ySign) => [
    NAME,
    ...motion(ySign),
    vector('walkVelocity', 'walk, m/s', ySign),
    number('radius', 'radius, m'),
    number('height', 'height, m'),
    number('mass', 'mass, kg'),
    number('stepHeight', 'step height, m'),
    number('maxSlope', 'steepest slope, rad'),
    number('pushForce', 'push force, N'),
    { type: 'text', label: 'on the ground', get: ({ ground }) => (ground ? 'yes' : 'no') },
  ],
  vehicle: () => [
    NAME,
    ...['throttle', 'steer', 'brake', 'handbrake'].map((key) => number(key)),
    number('torque', 'torque, N·m'),
    number('power', 'power, W'),
    number('topSpeed', 'top speed, m/s'),
    readOnly(number('speed', 'speed, m/s')),
  ],
  assembly: (assembly) => [NAME, readOnly(field('text', 'kind')), ...OF_BUILDERS.filter(({ get }) => get(assembly) !== undefined)],
};

export const fieldsOf = ({ kind, thing }, ySign) => FIELDS[kind](thing, ySign);
