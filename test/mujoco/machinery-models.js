// Small models with tendons, equalities and every kind of actuator.
import { mjcf, ROD } from '../support/mjcf.js';

const QUIET = '<default><geom contype="0" conaffinity="0"/></default>';
const section = (tag, content) => (content ? `<${tag}>${content}</${tag}>` : '');

const model = (bodies, { tendon, equality, actuator, rest = '' }) =>
  mjcf(bodies, QUIET + rest + section('tendon', tendon) + section('equality', equality) + section('actuator', actuator));

/** Three rods, with sites along them, and a cylinder and a sphere at the joints. */
const finger = (a = '', b = '', c = '') => `
  <site name="base" pos="-.2 0 .1"/><site name="high" pos=".3 .1 .6" euler="10 20 30"/><site name="far" pos=".9 -.1 .4"/>
  <geom name="drum" type="cylinder" size=".09 .1" euler="80 0 10"/><site name="over" pos="0 0 .3"/><site name="under" pos="0 0 -.3"/>
  <body name="one"><joint name="a" axis="0 1 0" damping=".3" ${a}/>${ROD}<site name="s1" pos=".2 .02 .05"/>
    <geom name="knuckle" size=".07" pos=".4 0 0" mass="0"/><site name="top" pos=".4 0 .2"/>
    <geom name="ring" size=".03" pos=".35 0 .15" mass="0"/><site name="within" pos=".35 0 .15"/>
    <body name="two" pos=".4 0 0"><joint name="b" axis="0 1 .3" damping=".2" ${b}/>${ROD}<site name="s2" pos=".25 0 .04"/>
      <body name="three" pos=".4 0 0"><joint name="c" axis="0 1 0" damping=".1" ${c}/>${ROD}<site name="tip" pos=".4 0 0" euler="30 -20 10"/></body>
    </body>
  </body>`;

const RANGES = ['range="-50 40"', 'range="-30 70"', 'range="-60 60"'];
const BOX = '<geom type="box" size=".1 .15 .05" pos=".05 0 -.1"/>';
const LOOSE = `<body name="loose" pos=".5 .1 -.3" euler="10 20 30"><freejoint name="free"/>${BOX}<site name="hook" pos=".1 0 .05" euler="20 0 40"/></body>`;
const SHOULDER = `<body euler="0 20 10"><joint axis="1 0 0" damping=".3"/>${ROD}
  <body pos=".4 0 0" euler="30 10 0"><joint name="ball" type="ball" pos="0 .05 0" damping=".1"/>${BOX}</body></body>`;

const fixed = (name, own = '', terms = { a: 0.5, b: -1.5 }) =>
  `<fixed name="${name}" ${own}>${Object.entries(terms)
    .map(([joint, coef]) => `<joint joint="${joint}" coef="${coef}"/>`)
    .join('')}</fixed>`;

/** A step is a site's name, or an element. */
const spatial = (name, own, ...steps) =>
  `<spatial name="${name}" ${own}>${steps.map((step) => (step[0] === '<' ? step : `<site site="${step}"/>`)).join('')}</spatial>`;
const round = (geom, side) => `<geom geom="${geom}" ${side ? `sidesite="${side}"` : ''}/>`;
const WRAPPED = ['base', round('drum', 'over'), 's1', round('knuckle', 'top'), 's2'];
const driven = (actuator, ...joints) => model(finger(...joints), { actuator });

export const MACHINERY_MODELS = {
  'an uneven forcerange': driven('<position joint="a" kp="200" kv="10" forcerange="-30 5"/><velocity joint="b" kv="3" gear="-2" forcerange=".2 1"/>'),
  'a forcerange with no end': driven('<position joint="a" kp="200" kv="10" forcerange="-1e9 0"/>'),
  'several actuators on a joint': driven(
    '<position joint="a" kp="100" forcerange="-20 20"/><velocity joint="a" kv="5" forcerange="-3 6"/><motor joint="a" gear="4" forcerange="-.5 1"/><position joint="a" kp="9" gear="2"/>',
    'ref="20"',
  ),
  'a range on the sum of several': driven(
    '<position joint="a" kp="100" forcerange="-20 20"/><velocity joint="a" kv="5" forcerange="-3 6"/><motor joint="a" gear="4"/><position joint="b" kp="20" forcerange="-3 3"/><motor joint="b" gear="3"/>',
    'actuatorfrcrange="-22 9"',
    'actuatorfrcrange="-4 4"',
  ),
  filters: driven(
    `<general joint="a" dyntype="filter" dynprm=".05" gainprm="20"/><general joint="b" dyntype="filterexact" dynprm=".01" gainprm="5" actearly="true" actrange="-.4 .6"/>
     <position joint="c" kp="10" kv=".5" timeconst=".1"/>`,
  ),
  integrators: driven(
    '<intvelocity joint="a" kp="200" dampratio="1" actrange="-.05 .1"/><general joint="b" dyntype="integrator" gainprm="30"/><intvelocity joint="c" kp="20" kv="1" inheritrange=".1"/>',
    '',
    '',
    RANGES[2],
  ),
  'a damper, a cylinder and affine gains': driven(
    `<damper joint="a" kv="8" ctrlrange="0 1"/><cylinder joint="b" timeconst=".05" diameter="3" bias=".5 -4 -.2"/>
     <general joint="c" gaintype="affine" gainprm="1 .5 -.05" biastype="affine" biasprm="0 .3 -.1"/>`,
  ),
  'a rotor': driven('<motor joint="a" gear="5" armature=".02" damping=".03"/>'),
  'a group that is off': model(finger(), {
    actuator: '<motor joint="a" gear="9" group="2"/><motor joint="b"/><cylinder joint="c" group="2"/>',
    rest: '<option actuatorgroupdisable="2"/>',
  }),
  'muscles on joints': driven(
    '<muscle joint="a" gear=".1" force="300"/><muscle joint="a" gear="-.1" scale="20" tausmooth=".3"/><muscle joint="b" scale="30" lengthrange="-1 .5"/>',
    ...RANGES,
  ),
  'muscles on tendons': model(finger(...RANGES), {
    tendon: spatial('t', '', ...WRAPPED) + fixed('f'),
    actuator: '<muscle tendon="t" scale="100"/><muscle tendon="f" scale="30" timeconst=".02 .06" range=".6 1.4"/>',
  }),
  'a fixed tendon with a spring': model(finger('ref="10" springref="-20"'), { tendon: fixed('t', 'stiffness="20" damping=".5" armature=".05"') }),
  'a dead band': model(finger(), {
    tendon: fixed('t', 'stiffness="50" springlength="-.1 .2"') + spatial('s', 'stiffness="400" springlength=".5 1.2"', 'high', 'tip'),
  }),
  'a fixed tendon with limits and friction': model(finger('ref="10"'), {
    tendon: fixed('t', 'range="-.2 .4"') + fixed('f', 'frictionloss=".5"', { b: 1, c: 1 }),
  }),
  'actuators on fixed tendons': model(finger('', 'ref="15"'), {
    tendon: fixed('t') + fixed('u', 'actuatorfrclimited="true" actuatorfrcrange="-1 .5"', { b: 0, c: 1 }),
    actuator:
      '<position tendon="t" kp="30" dampratio=".7" gear="1.5" forcerange="-9 9"/><motor tendon="t"/><motor tendon="u" gear="2"/><velocity tendon="u" gear="2" kv=".2"/>',
  }),
  'a string': model(finger() + LOOSE, { tendon: spatial('t', 'range="0 1"', 'high', 'hook') + spatial('u', 'range="0 1.15"', 'high', 'tip') }),
  'a spatial tendon with a spring': model(finger() + LOOSE, {
    tendon: spatial('t', 'stiffness="300" damping="5" frictionloss="2"', 'high', 's1', 's2', 'hook') + spatial('u', 'armature="1"', 'far', 'tip'),
  }),
  pulleys: model(finger() + LOOSE, {
    tendon: spatial('t', 'stiffness="500"', 'high', 's1', '<pulley divisor="2"/>', 'far', 'tip', '<pulley divisor="3"/>', 'far', 'hook'),
    actuator: '<motor tendon="t" gear="20"/>',
  }),
  'wrapping with side sites': model(finger(), { tendon: spatial('t', 'stiffness="2000" damping="20"', ...WRAPPED) }),
  'wrapping the shorter way': model(finger(), { tendon: spatial('t', 'stiffness="500"', 'base', round('drum'), 's1', round('knuckle'), 's2') }),
  'wrapping the longer way': model(finger(), { tendon: spatial('t', 'stiffness="500"', 'base', round('drum', 'under'), 's1') }),
  'a ring': model(finger(), { tendon: spatial('t', 'stiffness="800"', 'base', round('ring', 'within'), 's2') }),
  'a servo on a wrapped tendon': model(finger(), {
    tendon: spatial('t', '', ...WRAPPED) + spatial('u', '', 'high', 'tip'),
    actuator: '<position tendon="t" kp="3000" kv="40" ctrlrange=".8 .9" forcerange="-400 0"/><motor tendon="u" gear="10"/>',
  }),
  thrusters: model(finger() + LOOSE, {
    actuator: '<motor site="hook" gear="0 0 30 0 0 .3"/><motor site="tip" gear="1 2 3 .3 .2 .1"/><velocity site="hook" gear="1 0 0 0 .1 0" kv="4"/>',
  }),
  'a reference site': model(finger() + LOOSE, {
    actuator: `<position site="tip" refsite="s1" gear="0 0 1 0 0 0" kp="40" dampratio=".05"/><position site="hook" refsite="high" gear="1 .5 0 0 0 0" kp="30"/>
      <position site="s2" refsite="base" gear="0 0 0 0 1 .2" kp="5" kv=".2"/><position site="s2" refsite="s1" gear="0 0 0 .5 1 .3" kp=".5"/>`,
  }),
  'a ball joint': model(SHOULDER, {
    actuator:
      '<position joint="ball" gear="1 0 0" kp="5" dampratio=".3"/><motor joint="ball" gear="0 1 .5"/><position jointinparent="ball" gear="0 .5 1" kp="3"/>',
  }),
  'stiff servos on a ball joint and between sites': model(SHOULDER + finger(), {
    actuator: `<position joint="ball" gear="1 0 0" kp="3000" kv="400"/><position joint="ball" gear="0 1 .5" kp="2000" kv="300"/>
      <position site="tip" refsite="s1" gear="0 0 1 0 0 0" kp="9000" kv="4000" ctrlrange="-.3 .3"/>`,
    rest: '<option integrator="implicitfast"/>',
  }),
  'a range on a joint that tendons and sites reach': model(finger('actuatorfrcrange="-3 2"', 'actuatorfrcrange="-1 .5"'), {
    tendon: fixed('t'),
    actuator: '<position tendon="t" kp="4"/><motor site="tip" gear="0 0 5 0 0 0"/><position joint="a" kp="9" forcerange="-4 4"/>',
  }),
  'gravcomp by the actuators': model(
    finger('actuatorgravcomp="true" actuatorfrcrange="-15 15"', 'actuatorgravcomp="true"').replaceAll('<body ', '<body gravcomp=".8" '),
    {
      actuator: '<motor joint="a" gear="9"/>',
    },
  ),
  'a tendon over a mocap body': model(`${finger()}<body mocap="true" pos=".5 0 .8"><site name="held"/></body>`, {
    tendon: spatial('t', 'range="0 1.3" stiffness="50"', 'high', 'held', 'tip'),
  }),
  'servos that take the shorter way round': model(SHOULDER, {
    actuator: '<position joint="ball" gear=".1 0 0" kp="90"/><intvelocity joint="ball" gear="0 .02 0" kp="2000"/>',
  }),
  'a free joint': model(LOOSE, { actuator: '<motor joint="free" gear="10 0 20 .3 0 .1"/><motor jointinparent="free" gear="0 9 0 0 .3 .1"/>' }),
  'a slider-crank': driven(
    '<position cranksite="s1" slidersite="high" cranklength=".7" kp="40"/><motor cranksite="tip" slidersite="s1" cranklength=".1" gear="3"/>',
  ),
  'a connect': model(finger() + LOOSE, {
    equality: '<connect body1="three" anchor=".3 0 .1"/><connect body1="loose" body2="two" anchor="0 0 .2"/>',
    actuator: '<motor joint="a" gear="5"/>',
  }),
  'a weld': model(finger() + LOOSE, { equality: '<weld body1="loose" body2="two" anchor=".1 0 0"/>' }),
  'a soft weld of a part of a body': model(finger() + LOOSE.replace('</body>', '<body name="part" pos=".3 0 0"><geom size=".03"/></body></body>'), {
    equality: '<weld body1="part" body2="two" torquescale=".3" solref=".05 .7" solimp=".5 .8 .1"/>',
  }),
  'soft limits of a wrapped tendon': model(finger(), {
    tendon: spatial('t', 'range="0 .9" margin=".01" solreflimit=".04 .5" frictionloss="3" solimpfriction=".7 .8"', ...WRAPPED),
  }),
  adhesion: mjcf(
    `<geom type="plane" size="1 1 1" zaxis="0 .2 -1" pos="0 0 .11" gap=".004"/><body name="b"><freejoint/><geom size=".1" gap=".006"/></body>
     <body pos="0 0 -.135"><freejoint/><geom size=".03"/></body>`,
    '<option gravity="0 0 -1"/><actuator><adhesion body="b" gain="30" ctrlrange=".5 1"/></actuator>',
  ),
  'a weld with no torque': model(finger() + LOOSE, { equality: '<weld body1="loose" body2="two" anchor=".1 0 0" torquescale="0"/>' }),
  'equal joints': model(finger('ref="10"', 'ref="-20"'), { equality: '<joint joint1="b" joint2="a" polycoef="0 -.7"/><joint joint1="c"/>' }),
  'a curve between joints': model(finger('ref="10"', 'ref="-20"'), { equality: '<joint joint1="b" joint2="a" polycoef="0 0 .8 -.3 .1"/>' }),
  'equal tendons': model(finger('ref="10"'), {
    tendon: fixed('t') + fixed('u', '', { b: 1, c: 1 }) + spatial('s', '', 'high', 'tip'),
    equality: '<tendon tendon1="t" tendon2="u" polycoef="0 .5 .2"/><tendon tendon1="s"/>',
  }),
  'an equality that its class turns off': model(finger(), {
    equality: '<weld body1="two" class="off"/>',
    rest: '<default><default class="off"><equality active="false"/></default></default>',
  }),
};

/** These do not hold in the pose of the file, so they begin with a jerk. */
export const SETTLING_MODELS = {
  'a connect of sites': model(finger() + LOOSE, { equality: '<connect site1="hook" site2="tip"/>' }),
  'a weld of sites': model(LOOSE + finger(), { equality: '<weld site1="hook" site2="high"/>' }),
  'a weld with a relpose': model(LOOSE, { equality: '<weld body1="world" body2="loose" anchor=".1 0 .2" relpose=".5 0 -.1 2 .3 .2 .5"/>' }),
  'an offset between joints': model(finger(), { equality: '<joint joint1="b" joint2="a" polycoef=".3 .5"/><joint joint1="c" polycoef="-.4"/>' }),
};
