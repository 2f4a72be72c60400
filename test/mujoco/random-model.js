// Random small models. Each has a few of the FEATURES, so that a failure names what may have caused it.
// To add a feature, add an entry. Each of its functions gets the Draft, and returns MJCF:
//   option, flag, body, joint, ball, free, geom   attributes for each such element
//   floor                                         elements for the worldbody
//   tendon, equality, actuator, contact, asset    elements for that section, once the bodies are made
import { seededRandom } from '../bench/lib/random.mjs';
import { mjcf } from '../support/mjcf.js';

const SECTIONS = ['asset', 'tendon', 'equality', 'actuator', 'contact'];

class Draft {
  /** Names. `joints` are the hinges and slides, and each body has a site of its own name. */
  bodies = [];
  joints = [];
  balls = [];
  geoms = [];

  constructor(seed) {
    Object.assign(this, seededRandom(seed));
  }

  pick = (...choices) => choices[Math.floor(this.between(0, choices.length))];
  sometimes = (text) => this.pick(text, '');
  several = (count, write) => Array.from({ length: count }, write).join('');
  pose = (half) => `pos="${this.inCube(half).join(' ')}" quat="${this.rotation().join(' ')}"`;
  name = (list, prefix) => list[list.push(prefix + list.length) - 1];

  /** Calls `write` with two different members of a list, if it has them. */
  withTwo(list, write) {
    const first = this.pick(...list);
    return list.length < 2 ? '' : write(first, this.pick(...list.filter((other) => other !== first)));
  }

  softness(suffix = '') {
    const { between, pick } = this;
    const solref = pick(`${between(0.002, 0.05)} ${between(0.4, 1.5)}`, `${-between(500, 5000)} ${-between(10, 100)}`);
    const solimp = [between(0, 0.95), between(0.5, 0.99), between(0.001, 0.03), between(0.2, 0.8), pick(1, 2, between(1, 4))];
    return `solref${suffix}="${solref}" solimp${suffix}="${solimp.join(' ')}"`;
  }

  onJoints = (write) => this.joints.map((joint) => this.sometimes(write(`joint="${joint}"`))).join('');
}

const resistance = ({ pick, between }) => `stiffness="${pick(0, between(1, 30))}" damping="${pick(0, between(0.1, 2))}"`;
const friction = ({ sometimes, between }) =>
  sometimes(`frictionloss="${between(0.1, 3)}" ${sometimes(`solreffriction="${between(0.01, 0.1)} 1" solimpfriction="${between(0.5, 0.99)} .99 .001"`)}`);
const limit = (draft) => draft.sometimes(`margin="${draft.between(0, 0.05)}" ${draft.softness('limit')}`);
const servo = ({ between, sometimes }) => `kp="${between(1, 60)}" kv="${between(0, 2)}" ${sometimes(`forcerange="${-between(1, 9)} ${between(1, 9)}"`)}`;
const tendonLaws = (draft) => `${resistance(draft)} ${friction(draft)} ${limit(draft)}`;
const TETRAHEDRON = '<mesh name="tetrahedron" vertex="-.1 -.1 0 .1 -.1 0 0 .12 0 .02 0 .15"/>';

export const FEATURES = {
  integrator: { option: ({ pick }) => `integrator="${pick('RK4', 'implicit', 'implicitfast')}"` },
  eulerdamp: { flag: () => 'eulerdamp="disable"' },
  cone: { option: () => 'cone="elliptic"' },
  impratio: { option: ({ between }) => `impratio="${between(1, 20)}"` },
  fluid: {
    geom: ({ sometimes, several, between }) => sometimes(`fluidshape="ellipsoid" fluidcoef="${several(5, () => `${between(0.2, 1.5)} `)}"`),
    option: ({ between, inCube }) => `density="${between(0, 300)}" viscosity="${between(0, 1)}" wind="${inCube(1).join(' ')}"`,
  },
  gravcomp: { body: ({ pick }) => `gravcomp="${pick(0, 0.7, 1.2)}"` },
  springs: { joint: (draft) => `${resistance(draft)} springref="${draft.between(-0.3, 0.3)}"`, ball: resistance, free: resistance },
  frictionloss: { joint: friction, ball: friction, free: friction },
  limits: {
    joint: (draft) => `range="${-draft.between(0.1, 0.3)} ${draft.between(0.1, 0.3)}" ${limit(draft)}`,
    ball: (draft) => `range="0 ${draft.between(0.1, 0.5)}" ${limit(draft)}`,
  },
  softness: { geom: (draft) => `${draft.softness()} solmix="${draft.between(0, 3)}"` },
  margin: { geom: ({ between }) => `margin="${between(0, 0.02)}" gap="${between(0, 0.02)}"` },
  priority: { geom: ({ pick }) => `priority="${pick(-1, 0, 1)}"` },
  friction: { geom: ({ between }) => `friction="${between(0.1, 1.5)} ${between(0, 0.05)} ${between(0, 0.02)}"` },
  condim: { geom: ({ pick }) => `condim="${pick(1, 3, 4, 6)}"` },
  pair: {
    contact: (draft) =>
      draft.withTwo(['floor', ...draft.geoms.filter((name) => name.startsWith('round'))], (a, b) => {
        const frictions = [1, 1, 0.03, 0.01, 0.01].map((most) => draft.between(0.1, 1) * most).join(' ');
        return `<pair geom1="${a}" geom2="${b}" condim="${draft.pick(1, 3, 4, 6)}" friction="${frictions}" margin=".01" ${draft.softness()}/>`;
      }),
  },
  exclude: { contact: (draft) => draft.withTwo(draft.bodies, (a, b) => `<exclude body1="${a}" body2="${b}"/>`) },
  // On a plane, MuJoCo leaves out some of a mesh's corners, by the order of its hull. So this one falls on a ball.
  mesh: {
    asset: () => TETRAHEDRON,
    floor: ({ pose }) => `<geom size=".5" pos="3 0 .5"/><body pos="3 0 1.2"><freejoint/><geom type="mesh" mesh="tetrahedron" ${pose(0.02)}/></body>`,
  },
  'mesh inertia': {
    asset: ({ pick, between, inCube }) =>
      `<mesh name="lump" vertex="${Array.from({ length: 12 }, () => inCube(0.1).join(' ')).join(' ')}" inertia="${pick('legacy', 'exact', 'convex', 'shell')}" scale="1 ${between(0.5, 2)} 1"/>`,
    floor: ({ pick, pose }) =>
      `<body pos="0 3 2"><joint type="ball"/><geom type="${pick('mesh', 'mesh', 'box', 'capsule', 'ellipsoid')}" mesh="lump" ${pose(0.1)}/></body>`,
  },
  // The ball stays within one triangle. MuJoCo has a contact for each that it touches.
  'height field': {
    asset: ({ between, several }) => `<hfield name="slope" nrow="2" ncol="2" size="2 2 .2 .1" elevation="${several(4, () => `${between(0, 1)} `)}"/>`,
    floor: () => '<geom type="hfield" hfield="slope" pos="-5 0 1"/><body pos="-4 -1 1.31"><freejoint/><geom size=".1"/></body>',
  },
  shellinertia: { geom: ({ sometimes }) => sometimes('shellinertia="true" density="30"') },
  springdamper: { joint: ({ sometimes, between }) => sometimes(`springdamper="${between(0.1, 0.5)} ${between(0.3, 1)}"`) },
  motors: { actuator: (draft) => draft.onJoints((joint) => `<motor ${joint} gear="${draft.between(-8, 8)}"/>`) },
  servos: { actuator: (draft) => draft.onJoints((joint) => `<position ${joint} ${servo(draft)}/>`) },
  'velocity servos': { actuator: (draft) => draft.onJoints((joint) => `<velocity ${joint} kv="${draft.between(0.1, 4)}"/>`) },
  filters: {
    actuator: (draft) =>
      draft.onJoints((joint) => `<general ${joint} dyntype="${draft.pick('filter', 'filterexact', 'integrator')}" dynprm=".05" gainprm="5"/>`),
  },
  'ball motors': { actuator: ({ balls, inCube }) => balls.map((joint) => `<motor joint="${joint}" gear="${inCube(3).join(' ')}"/>`).join('') },
  thrusters: { actuator: ({ pick, bodies, inCube }) => `<motor site="${pick(...bodies)}" gear="${[...inCube(20), ...inCube(2)].join(' ')}"/>` },
  'fixed tendon': {
    tendon: (draft) =>
      draft.withTwo(
        draft.joints,
        (a, b) => `<fixed name="fixed" range="-.3 .3" ${tendonLaws(draft)}><joint joint="${a}" coef="1"/><joint joint="${b}" coef="-.7"/></fixed>`,
      ),
    actuator: (draft) => (draft.joints.length < 2 ? '' : `<position tendon="fixed" ${servo(draft)}/>`),
  },
  'spatial tendon': {
    tendon: (draft) => `<spatial name="spatial" ${tendonLaws(draft)}><site site="hook"/><site site="${draft.pick(...draft.bodies)}"/></spatial>`,
    actuator: () => '<motor tendon="spatial" gear="10"/>',
  },
  connect: {
    equality: (draft) => `<connect body1="${draft.pick(...draft.bodies)}" anchor="${draft.inCube(0.2).join(' ')}" ${draft.sometimes(draft.softness())}/>`,
  },
  weld: { equality: (draft) => draft.withTwo(draft.bodies, (a, b) => `<weld body1="${a}" body2="${b}" ${draft.sometimes(draft.softness())}/>`) },
  'joint equality': {
    equality: (draft) =>
      draft.withTwo(draft.joints, (a, b) => `<joint joint1="${a}" joint2="${b}" polycoef="0 ${draft.between(-2, 2)} ${draft.pick(0, 1)} 0 0"/>`),
  },
};

/** One or two trees of up to four bodies each, just above a floor. Each feature is in about one model in four. */
export function randomModel(seed, chosen) {
  const draft = new Draft(seed);
  const { between, pick, several, pose, name, inCube, direction } = draft;
  const drawn = Object.keys(FEATURES).filter(() => between(0, 1) < 0.25);
  const features = chosen ?? drawn;
  const all = (part) => features.map((feature) => FEATURES[feature][part]?.(draft) ?? '').join(' ');

  // Flat faces and true round shapes touch each other at other points than MuJoCo's, so those meet only the floor.
  function geom() {
    const type = pick('sphere', 'capsule', 'capsule', 'box', 'cylinder', 'ellipsoid');
    const isRound = type === 'sphere' || type === 'capsule';
    const own = `name="${name(draft.geoms, isRound ? 'round' : 'other')}" ${isRound ? '' : 'contype="2" conaffinity="0"'}`;
    return `<geom ${own} type="${type}" size="${several(3, () => `${between(0.04, 0.09)} `)}" ${pose(0.05)} ${all('geom')}/>`;
  }

  const armature = () => `armature="${between(0.02, 0.2)}"`;
  const ball = () => `<joint name="${name(draft.balls, 'ball')}" type="ball" pos="${inCube(0.1).join(' ')}" ${armature()} ${all('ball')}/>`;
  const simple = () =>
    `<joint name="${name(draft.joints, 'joint')}" type="${pick('hinge', 'hinge', 'slide')}" pos="${inCube(0.1).join(' ')}" axis="${direction().join(' ')}" ref="${between(-0.1, 0.1)}" ${armature()} ${all('joint')}/>`;
  const free = () => `<joint type="free" ${draft.sometimes(armature())} ${all('free')}/>`;

  function body(place, depth) {
    const own = name(draft.bodies, 'body');
    const some = () => several(pick(1, 1, 2, 3, 4), simple);
    const joints = (
      depth === 0
        ? pick(free, free, some)
        : pick(
            simple,
            some,
            ball,
            () => simple() + ball(),
            () => '',
          )
    )();
    const below = () =>
      body(
        direction().map((part, i) => (i === 2 ? 0.05 : 0.3) * part),
        depth + 1,
      );
    return `<body name="${own}" pos="${place.join(' ')}" euler="0 0 ${between(-3, 3)}" ${all('body')}><site name="${own}" ${pose(0.1)}/>${joints}${several(pick(1, 2), geom)}${several(depth < 2 ? pick(0, 1, 2 - depth) : 0, below)}</body>`;
  }

  const floor = `<geom name="floor" type="plane" size="5 5 .1" conaffinity="3" ${all('geom')}/><site name="hook" pos="0 .2 1"/>`;
  const bodies = several(pick(1, 2), (_, i) => body([0.3 * i, 0, between(0.15, 0.22) + 0.2 * i], 0)) + all('floor');
  const sections = SECTIONS.map((tag) => `<${tag}>${all(tag)}</${tag}>`).join('');
  return { features, xml: mjcf(floor + bodies, `<compiler angle="radian"/><option ${all('option')}><flag ${all('flag')}/></option>${sections}`) };
}
