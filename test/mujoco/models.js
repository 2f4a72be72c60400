// Small models, each for a few features of MJCF.
import { arm, BRICK, mjcf, ROD } from '../support/mjcf.js';

/** A swinging body for each. */
const each = (...contents) => contents.map((content, i) => `<body pos="${i} 0 0"><joint axis="1 1 0"/>${content}</body>`).join('');

const TURNS = [
  'quat="1 2 3 4"',
  'euler="20 -35 50"',
  'axisangle="1 2 -1 40"',
  'xyaxes="1 1 0 -1 2 1"',
  'xyaxes="-1 0 0 0 -1 .1"',
  'zaxis="1 -2 .5"',
  'zaxis="0 0 -1"',
];
const turned = TURNS.map(
  (turn) => `<body ${turn} pos="0 1 0"><joint axis="0 1 0"/><geom type="box" size=".1 .2 .3" pos=".2 0 0" ${turn}/><site pos="0 .1 .2" ${turn}/></body>`,
).join('');

const driven = (actuators, rest = '', joints = ['damping=".1"', 'damping=".1"']) => mjcf(arm(...joints), `${rest}<actuator>${actuators}</actuator>`);

/** These are compared with contacts and limits off. One that includes files is a pair of its text and those. */
export const FREE_MODELS = {
  'nested classes': mjcf(
    `<body><joint/><geom/><body pos="0 .3 0"><joint class="stiff"/><geom class="light"/><geom class="long" pos=".2 0 0"/></body></body>`,
    `<default><joint axis="1 0 0" damping=".2" armature=".01"/><geom type="capsule" size=".05 .1" density="800"/>
      <default class="light"><geom density="200"/><default class="long"><geom size=".03 .3"/></default></default>
      <default class="stiff"><joint stiffness="5"/></default></default>`,
  ),
  'a class before the defaults round it': mjcf(
    each('<geom class="inner"/>'),
    '<default><default class="inner"><geom pos="0 .1 0"/></default><geom size=".1" density="300"/></default>',
  ),
  'two sections of defaults': mjcf(
    each('<geom class="early"/>', '<geom class="late"/>', '<geom/>'),
    `<default><geom size=".1" pos="0 .1 0"/><default class="early"><geom density="500"/></default></default>
     <default><geom size=".2"/><default class="late"><geom density="700"/></default></default>`,
  ),
  childclass: mjcf(
    `<body childclass="a"><joint/><geom/><body pos=".3 0 0"><joint/><geom/><geom class="main" size=".02"/>
      <body pos=".3 0 0" childclass="b"><joint/><geom/><site/></body></body></body>`,
    `<default><default class="a"><joint axis="0 1 0" damping="1"/><geom size=".1"/></default>
      <default class="b"><joint type="slide" stiffness="90"/><geom type="box" size=".1 .05 .02"/><site pos=".1 .2 .3"/></default></default>`,
  ),
  'short lists over defaults': mjcf(
    each('<geom size=".05"/>', '<geom size=".05 .06"/>', '<geom type="capsule" size=".02"/>', '<geom density="5" class="heavy"/>'),
    '<default><geom type="box" size=".1 .2 .3" pos="0 .1 0"/><default class="heavy"><geom mass="3"/></default></default>',
  ),
  'an orientation over a default one': mjcf(
    each(...TURNS.map((turn) => `<geom ${turn}/>`), '<geom class="q"/>', '<geom class="q" zaxis="1 1 0"/>', '<geom class="z"/>'),
    `<default><geom type="box" size=".1 .2 .3" pos="0 .1 0" euler="10 20 30"/>
      <default class="q"><geom quat="1 0 1 0"/></default><default class="z"><geom zaxis="1 0 1"/></default></default>`,
  ),
  'every orientation': mjcf(turned),
  radians: mjcf(turned + arm('ref=".3" springref=".5" stiffness="4" range="-1 1"'), '<compiler angle="radian"/>'),
  ...Object.fromEntries(['zyx', 'XYZ', 'zXz'].map((order) => [`eulerseq ${order}`, mjcf(turned, `<compiler eulerseq="${order}"/>`)])),
  'every geom': mjcf(each(...['sphere', 'capsule', 'cylinder', 'box', 'ellipsoid'].map((type) => `<geom type="${type}" size=".1 .2 .15" pos="0 .2 0"/>`))),
  fromto: mjcf(
    each(
      ...['capsule', 'cylinder', 'box', 'ellipsoid'].flatMap((type) =>
        ['.1 .2 .3 -.2 .4 0', '0 0 0 0 0 .4', '0 0 0 0 0 -.4'].map((ends) => `<geom type="${type}" size=".05 .08" fromto="${ends}" euler="10 20 30"/>`),
      ),
    ),
  ),
  inertial: mjcf(
    each(
      `<inertial pos=".1 0 0" mass="2" diaginertia=".1 .2 .25" euler="10 20 30"/>${BRICK}`,
      '<inertial pos="0 .1 0" mass="3" fullinertia=".3 .25 .2 .02 -.03 .04"/>',
      '<inertial pos="0 .1 0" mass="3" diaginertia=".1 .1 .1"/><geom type="mesh" mesh="wedge" contype="0" conaffinity="0"/>',
    ),
    '<asset><mesh name="wedge" vertex="0 0 0 1 0 0 0 1 0 0 0 1"/></asset>',
  ),
  inertiafromgeom: mjcf(each(`<inertial pos=".1 0 0" mass="2" diaginertia=".1 .2 .25"/>${BRICK}`), '<compiler inertiafromgeom="true"/>'),
  inertiagrouprange: mjcf(each(`${BRICK}<geom size=".2" group="2"/><geom size=".3" mass="0"/>`), '<compiler inertiagrouprange="0 1"/>'),
  settotalmass: mjcf(`${arm()}<body pos="0 2 0">${BRICK}</body>${BRICK}`, '<compiler settotalmass="14"/>'),
  'bounds on mass': mjcf(
    each('<geom size=".01" pos="0 .1 0"/>', '<inertial pos="0 .1 0" mass="1" diaginertia=".1 .1 .5"/>', `${BRICK}<body pos="0 .2 0"/>`),
    '<compiler boundmass=".2" boundinertia=".003" balanceinertia="true" settotalmass="30"/>',
  ),
  'ref and springref': mjcf(
    `${arm('ref="30" stiffness="20" range="-10 70"', 'ref="-20" springref="25" stiffness="3"')}
     <body><joint type="slide" ref=".2" springref=".3" stiffness="900" range="0 1"/>${BRICK}</body>`,
  ),
  'damping and armature': mjcf(arm('damping="3" armature=".5"', 'damping=".2" armature=".05"')),
  'joints with different anchors': mjcf(
    `<body euler="10 20 30"><joint axis="1 0 0" pos="0 .1 0" armature=".1"/><joint axis="0 1 0" pos=".1 0 .2" ref="15" damping="1"/>
      <joint type="slide" axis="1 1 1" stiffness="2000"/>${BRICK}
      <body pos="0 0 -.6"><joint axis="0 0 1"/><joint axis="0 1 0" pos="0 0 .1"/><joint axis="1 0 0" pos="0 .1 0"/>${BRICK}</body></body>`,
  ),
  'parallel hinges on one body': mjcf(`<body><joint axis="0 1 0" pos="0 0 .4"/><joint axis="0 1 0"/>${BRICK}</body>`),
  'six joints on one body': mjcf(
    `<body>${['slide', 'hinge'].flatMap((type) => ['1 0 0', '0 1 0', '0 0 1'].map((axis) => `<joint type="${type}" axis="${axis}" stiffness="300"/>`)).join('')}${BRICK}</body>`,
  ),
  'ball joints': mjcf(
    `<body euler="10 20 30"><joint type="ball" pos="0 0 .1"/>${BRICK}
      <body pos="0 0 -.6" euler="0 30 0"><joint type="ball" damping=".5" stiffness="10" armature=".05"/>${BRICK}</body></body>`,
  ),
  'a slide and a ball on one body': mjcf(`<body><joint type="slide" axis="1 0 0"/><joint type="ball"/>${BRICK}</body>`),
  'free joints': mjcf(
    `<body pos="0 0 1" euler="10 20 30"><freejoint/>${BRICK}${arm()}</body>
     <body pos="2 0 1"><joint type="free" damping="0" armature="0"/>${BRICK}${ROD}</body>`,
    '<default><joint damping="1" armature=".1"/></default><actuator><motor joint="a" gear="5"/></actuator>',
  ),
  'bodies with no joints': mjcf(
    `<body pos="0 0 1" euler="0 20 0">${BRICK}<body pos=".2 0 0"><joint axis="0 1 0"/>
      <body pos=".1 .2 0" euler="30 0 10">${BRICK}<body pos="0 0 -.5" euler="0 0 40"><site pos=".1 0 0"/>${arm()}</body></body></body></body>`,
  ),
  frames: mjcf(
    `<frame pos="0 0 1" euler="0 20 0" childclass="c"><body pos=".1 0 0">
       <frame euler="30 0 0" pos="0 .1 0"><joint axis="0 1 0" pos=".1 0 0"/><frame pos=".1 0 0">${ROD}<site/></frame>${arm()}</frame>
       <joint axis="1 0 0"/><body pos="0 .5 0"><joint axis="1 0 0"/>${BRICK}</body></body></frame>${each(BRICK)}`,
    '<default><default class="c"><geom density="300"/></default></default>',
  ),
  'a mocap body': mjcf(`<body mocap="true" pos="0 0 1" euler="0 10 0">${BRICK}${arm()}</body>`),
  gravcomp: mjcf(`<body gravcomp=".7"><joint axis="0 1 0"/>${ROD}</body>`, '<option gravity="1 0 -5"/>'),
  'a fluid': mjcf(`<body euler="10 20 30"><freejoint/>${BRICK}${arm()}</body>`, '<option density="900" viscosity="2" wind="1 0 .5"/>'),
  motors: driven(
    '<motor joint="b" gear="-.5" ctrlrange="-.5 2"/><motor joint="a" gear="9" forcerange="-.2 .6"/><motor joint="a" ctrlrange="0 .1" ctrllimited="false"/>',
  ),
  'position actuators': driven('<position joint="a" kp="30" kv="2" gear="1.5"/><position joint="b" kp="8" forcerange="-1 1"/>', '', [
    'ref="20"',
    'damping=".1"',
  ]),
  'velocity actuators': driven('<velocity joint="a" kv="4" gear="2"/><velocity joint="b" forcerange="-.1 .4"/>'),
  'two servos on a joint': driven('<position joint="a" kp="20"/><velocity joint="a" kv="2"/><position joint="b"/>', '', ['actuatorfrcrange="-9 9"', '']),
  'general actuators': driven('<general joint="a" gainprm="20" biastype="affine" biasprm="1 -20 -2"/><general joint="b" gainprm=".5" biasprm="0 -9"/>'),
  'inheritrange from a class': driven(
    '<position joint="a" kp="9" ctrllimited="false"/><general joint="b"/><motor joint="b"/>',
    '<default><position inheritrange="1"/></default>',
    ['range="-2 6"', 'range="0 40"'],
  ),
  dampratio: mjcf(
    `<body euler="10 20 30"><joint name="s" type="slide" axis="1 0 0"/><joint name="h" pos=".1 0 0" axis="0 1 1"/>${BRICK}${arm('armature=".1"')}</body>`,
    `<actuator><position joint="s" kp="2000" dampratio="1"/><position joint="h" kp="90" dampratio=".5" gear="-2"/><position joint="a" kp="30" dampratio="2"/>
      <general joint="b" gainprm="5" biastype="affine" biasprm="0 -5 .7"/></actuator>`,
  ),
  'an inertial in a frame': mjcf(each('<frame pos="0 0 1" euler="0 20 0"><inertial pos="0 .1 0" mass="1" diaginertia=".1 .2 .25"/></frame>')),
  inheritrange: driven('<position joint="a" kp="30" inheritrange=".8"/>', '', ['range="-20 60"', '']),
  'defaults of actuators': driven(
    '<position joint="a"/><motor joint="b"/><general joint="a" class="soft"/><velocity joint="b" class="slow"/><position joint="b" class="slow"/>',
    `<default><position kp="12" kv=".5" ctrlrange="-.5 .5"/><default class="soft"><general gainprm="3"/></default>
      <default class="slow"><velocity kv=".3" gear=".5"/></default></default>`,
  ),
  'a tendon that only measures': mjcf(arm(), '<tendon><fixed><joint joint="a" coef="1"/></fixed></tendon><sensor><jointpos joint="a"/></sensor>'),
  ...Object.fromEntries(
    ['gravity', 'spring', 'damper', 'actuation', 'clampctrl', 'frictionloss', 'constraint'].map((flag) => [
      `${flag} disabled`,
      driven('<motor joint="a" gear="6" ctrlrange="-1 1"/>', `<option><flag ${flag}="disable"/></option>`, [
        `stiffness="8" damping="1" frictionloss="${/friction|constraint/.test(flag) ? 2 : 0}"`,
        '',
      ]),
    ]),
  ),
  includes: [
    mjcf('<body pos="0 0 1"><include file="parts/arm.xml"/></body>', '<include file="./parts/settings.xml"/>'),
    {
      'parts/settings.xml': '<mujoco><compiler angle="radian"/><default><joint damping=".3"/></default></mujoco>',
      'parts/arm.xml': '<mujocoinclude><joint axis="0 1 0" ref=".2"/><include file="parts/rod.xml"/><include file="brick.xml"/></mujocoinclude>',
      'parts/brick.xml': `<mujoco>${BRICK}</mujoco>`,
      'parts/rod.xml': `<mujoco>${ROD}</mujoco>`,
    },
  ],
};

const floor = (attributes = '') => `<geom type="plane" size="5 5 .1" ${attributes}/>`;
const ball = (x, attributes = '', name = `at${x}`) => `<body name="${name}" pos="${x} 0 .1"><freejoint/><geom size=".1" ${attributes}/></body>`;
const sled = (y, attributes) => `<body pos="0 ${y} .02"><freejoint/><geom type="box" size=".2 .2 .02" ${attributes}/></body>`;
const SLOPE = '<option gravity="4 0 -9" cone="elliptic"/>';
/** A ball on a slide, which rests on a plate of its parent's if they collide. */
const PLATE_AND_CHILD = '<geom type="box" size=".2 .2 .1"/><body pos="0 0 .2"><joint type="slide"/><geom size=".1"/></body>';

const atCorners = (write) => [0.3, -0.3].flatMap((x) => [0.2, -0.2].map((y) => write(`pos="${x} ${y} 0"`, `${x},${y}`))).join('');
const trunk = (height, parts) => `${floor()}<body pos="0 0 ${height}"><freejoint/><geom type="box" size=".3 .1 .02"/>${atCorners(parts)}</body>`;

/** These are compared with everything on. A wrong pair, friction or limit moves them by far more than MuJoCo's softness does. */
export const TOUCHING_MODELS = {
  'contype and conaffinity': mjcf(
    floor('contype="1" conaffinity="2"') +
      [0, 1, 2, 4].flatMap((type, i) => [0, 1, 2].map((affinity) => ball(3 * i + affinity, `contype="${type}" conaffinity="${affinity}"`))).join(''),
  ),
  exclude: mjcf(
    `<body name="left"><geom type="box" size=".9 1 .1" pos=".5 0 -.1"/></body><body name="right"><geom type="box" size=".9 1 .1" pos="2.5 0 -.1"/></body>
     ${[0, 1, 2, 3].map((x) => ball(x)).join('')}`,
    '<contact><exclude body1="left" body2="at0"/><exclude body1="at2" body2="left"/><exclude body1="at3" body2="right"/></contact>',
  ),
  // The first ball starts on the floor's margin, and the second, which is smaller, on the sum of both.
  margins: mjcf(floor('pos="0 0 -.04" margin=".04"') + ball(0) + '<body pos="1 0 .1"><freejoint/><geom size=".05" margin=".05"/></body>'),
  'exclude of the world': mjcf(floor() + ball(0) + ball(1), '<contact><exclude body1="world" body2="at1"/></contact>'),
  'parents and children': mjcf(
    `<body>${PLATE_AND_CHILD}</body><body pos="1 0 0"><joint/>${PLATE_AND_CHILD}</body><body pos="2 0 0"><joint/><body>${PLATE_AND_CHILD}</body></body>`,
  ),
  'the child of a mocap body': mjcf(`<body mocap="true">${PLATE_AND_CHILD}</body>`),
  'filterparent disabled': mjcf(`<body><joint/>${PLATE_AND_CHILD}</body>`, '<option><flag filterparent="disable"/></option>'),
  'contact disabled': mjcf(floor() + ball(0), '<option><flag contact="disable"/></option>'),
  'the larger friction': mjcf(floor('friction=".2"') + sled(0, 'friction=".05"') + sled(1, 'friction=".3 .1"') + sled(2, ''), SLOPE),
  'the larger condim': mjcf(floor('condim="1"') + sled(0, 'condim="1"') + sled(1, '') + ball(2, 'condim="1"') + ball(4), SLOPE),
  'a tilted plane': mjcf(floor('euler="0 15 0" condim="1" pos="0 0 -.0035"') + ball(0, 'condim="1"')),
  'resting shapes': mjcf(
    `${floor()}<body pos="0 0 .05"><freejoint/><geom type="capsule" size=".05" fromto="-.2 0 0 .2 .1 0"/></body>
     <body pos="1 0 .03"><freejoint/><geom type="cylinder" size=".2 .03"/></body>
     <body pos="2 0 .05"><freejoint/><geom type="cylinder" size=".05 .3" zaxis="1 0 0"/></body>`,
  ),
  'a cart on wheels': mjcf(
    trunk(0.1, (pos) => `<body ${pos}><geom type="cylinder" size=".1 .02" euler="90 0 0"/><joint axis="0 1 0"/></body>`),
    `<option gravity="2 0 -9" cone="elliptic"/>`,
  ),
  'a table on servos': mjcf(
    trunk(
      0.22,
      (pos, name) =>
        `<body ${pos}><joint name="${name}" type="slide" frictionloss="1" armature=".1"/><geom type="capsule" size=".02" fromto="0 0 0 0 0 -.2"/></body>`,
    ),
    `<actuator>${atCorners((_, name) => `<position joint="${name}" kp="900" kv="40" ctrlrange="-.02 .02" forcerange="-40 40"/>`)}</actuator>`,
  ),
  autolimits: mjcf(
    ['range="-3 3"', 'range="-3 3" limited="false"', 'range="7 13" ref="10" limited="true"', '']
      .map((limits, y) => `<body pos="0 ${y} 0"><joint axis="0 1 0" damping="4" ${limits}/>${ROD}</body>`)
      .join(''),
  ),
  frictionloss: mjcf(
    ['30', '100'].map((loss, y) => `<body pos="0 ${y} 0"><joint type="slide" frictionloss="${loss}"/><geom size=".1" mass="5"/></body>`).join(''),
  ),
};
