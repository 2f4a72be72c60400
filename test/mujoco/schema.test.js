// Odd models. MuJoCo says which are right, and what they mean.
import { describe, expect, it } from 'vitest';
import { loadMjcf, MjcfError } from '../../dist/rl/index.js';
import { arm, bob, BRICK, mjcf, ROD } from '../support/mjcf.js';
import { driftOf, massErrors, poseErrors } from './compare.js';
import { loadBoth, loadReference, UNCONSTRAINED, withOption } from './mujoco.js';

const CLASSES = '<default><default class="a"><geom size=".2"/></default><default class="b"><geom size=".3"/></default></default>';
const swinging = (content, attributes = '') => `<body ${attributes}><joint axis="1 1 0"/>${content}</body>`;
const beside = (rest) => mjcf(bob(), rest);

describe('as MuJoCo does, it takes', () => {
  it.each(
    Object.entries({
      'the class of a frame': mjcf(
        swinging('<frame class="a" pos="0 .1 0"><geom/><body><geom/></body></frame><frame class="a" childclass="b"><geom/></frame>'),
        CLASSES,
      ),
      'empty attributes': mjcf(
        swinging('<geom size=".1" pos="0 .1 0" mass="" quat=" " fromto="" name="" material="" mesh="" friction="" condim=""/>', 'pos="" name=""'),
      ),
      'a class that nothing uses': beside(
        '<default><default class="x"><geom adhesion="1"/><joint stiffness="1 2 3"/><general delay="1" nsample="2"/></default></default>',
      ),
      'a class whose every use overrides what we lack': mjcf(bob('', 'adhesion="0"'), '<default><geom adhesion="1"/></default>'),
      'ranges that limit nothing': mjcf(arm('range="1 1"', 'range="10 -10"'), '<actuator><motor joint="a" ctrlrange="1 -1"/></actuator>'),
      'empty sections': beside('<deformable/><extension/><custom/><asset/><sensor/><keyframe/><equality/><tendon/><contact/><actuator/><visual/><size/>'),
      'what is only drawn or noted': beside(`<compiler><lengthrange mode="none"/></compiler><visual><map znear=".1"/></visual><statistic extent="2"/>
        <custom><numeric name="n" data="1 2"/><tuple name="t"><element objtype="body" objname="b"/></tuple></custom>
        <asset><texture name="t" type="2d" builtin="flat" width="2" height="2"/><material name="m"><layer texture="t" role="rgb"/></material></asset>`),
      springdamper: mjcf(`<body><joint axis="0 1 0" springdamper=".1 .5" stiffness="3" armature=".01"/>${ROD}
        <body pos=".4 0 0"><joint type="ball" springdamper=".2 1"/>${BRICK}</body></body><body><joint type="free" springdamper=".3 .4"/>${BRICK}</body>`),
      'unlike gravcomp on bodies that are fixed together': mjcf(
        swinging(`${BRICK}<body pos=".3 0 0" gravcomp="1.5">${ROD}</body><body gravcomp="0">${ROD}</body>`, 'gravcomp=".3"'),
      ),
      'a free body that is aligned': mjcf(
        `<body pos="0 0 1" euler="10 0 20"><freejoint align="true"/><geom type="box" size=".1 .2 .3" pos="1 0 0" euler="10 20 0"/>${ROD}<site/></body>`,
      ),
      alignfree: mjcf(
        ['/>', ' align="false"/>', `/><body>${ROD}</body>`].map((end) => `<body pos="0 0 1">${BRICK}<freejoint${end}</body>`).join(''),
        '<compiler alignfree="true"/>',
      ),
      'copies, with all that refers to them': mjcf(
        `<site name="top" pos="0 0 1"/>${bob()}<replicate count="3" sep="-" offset="1 0 0" euler="10 20 30"><body name="leg" pos="0 1 0"><joint name="hip" axis="0 1 0"/>${ROD}
          <site name="knee" pos=".4 0 0"/><replicate count="2" offset="0 0 .2"><site name="eye"/>${ROD}</replicate></body></replicate>`,
        `<tendon><spatial name="cord" stiffness="5"><site site="top"/><site site="knee"/></spatial></tendon><contact><exclude body1="b" body2="leg"/></contact>
         <actuator><motor name="hip" joint="hip"/><motor name="own" joint="j"/><motor name="winch" tendon="cord" gear="9"/><motor name="one" joint="hip-1"/></actuator>
         <sensor><gyro name="spin" site="eye"/><actuatorfrc name="pull" actuator="winch"/></sensor>`,
      ),
      'ten copies': mjcf(`<replicate count="10" offset="0 1 0">${bob()}</replicate>`),
      'ellipsoids in a fluid': mjcf(
        ['sphere', 'capsule', 'cylinder', 'box', 'ellipsoid']
          .map(
            (type) =>
              `<body><freejoint/><geom type="${type}" size=".1 .05 .15" euler="20 30 0" fluidshape="ellipsoid" fluidcoef=".4 .3 1 .8"/><geom size=".03" pos=".1 0 0"/></body>`,
          )
          .join(''),
        '<option density="100" viscosity=".1" wind="1 2 0"/>',
      ),
    }),
  )('%s', (_, xml) => {
    const both = loadBoth(withOption(xml, UNCONSTRAINED));
    const { robot, reference } = both;
    expect(robot.warnings).toEqual([]);
    for (const [name, error] of Object.entries({ ...massErrors(both), ...poseErrors(both, 5) })) expect(error, name).toBeLessThan(1e-5);
    expect(driftOf(both, { speed: 1 })).toBeLessThan(0.02);
    const text = new TextDecoder().decode(Uint8Array.from(reference.model.names));
    for (const [list, kind] of Object.entries({ bodies: 'body', joints: 'jnt', sites: 'site', tendons: 'tendon', actuators: 'actuator', sensors: 'sensor' })) {
      const names = Array.from(reference.model[`name_${kind}adr`], (at) => text.slice(at, text.indexOf('\0', at)));
      expect(robot[list].map(({ name = '' }) => name)).toEqual(names);
    }
  });
});

describe('as MuJoCo does, it refuses', () => {
  it.each([
    [beside('<asset><geom size="1"/></asset>'), '<geom> cannot be in <asset>. It belongs in <default> or <worldbody> or <body>'],
    [beside('<sensor><motor joint="j"/></sensor>'), '<motor> cannot be in <sensor>. It belongs in <default> or <actuator>.'],
    [beside('<visual><option timestep="1"/></visual>'), 'It belongs in <mujoco>.'],
    [beside('<flag gravity="disable"/>'), 'It belongs in <option>.'],
    [beside('<compiler><flag/></compiler>'), 'cannot be in <compiler>'],
    [beside('<size><body/></size>'), 'It holds no elements.'],
    [beside('<custom><key/></custom>'), 'It belongs in <keyframe>.'],
    [beside('<actuator><exclude/></actuator>'), 'It belongs in <contact>.'],
    [beside('<sensor><gyros/></sensor>'), 'for <gyro>?'],
    [beside('<option><flag/><flag/></option>'), 'only one <flag>'],
    [beside('<default><geom/><geom/></default>'), 'only one <geom>'],
    [beside('<default><geom name="g"/></default>'), 'cannot have a name'],
    [beside('<default><default class="x"><geom tpye="box"/></default></default>'), 'Did you mean "type"?'],
    [beside('<actuator gear="2"/>'), 'unknown attribute "gear"'],
    [beside('<option solver="newton"/>'), 'one of'],
    [mjcf('<body class="a"/>', CLASSES), 'Did you mean "childclass"?'],
    [mjcf('<geom size="1" type=""/>'), 'must be one of'],
    [mjcf('<geom size="1" name="a"/><geom size="1" name="a"/>'), 'already used'],
    [mjcf('<site size="0"/>'), 'above 0'],
    [mjcf('<replicate><site/></replicate>'), 'count'],
    [mjcf(bob('springdamper="1 -1"')), 'springdamper'],
    [beside('<sensor><jointpos joint="k"/></sensor>'), 'no joint named "k"'],
    [beside('<sensor><ballquat joint="j"/></sensor>'), 'needs a ball joint'],
    [beside('<sensor><jointlimitpos joint="j"/></sensor>'), 'limited'],
    [beside('<sensor><jointpos joint="j" cutoff="-1"/></sensor>'), 'from 0 up'],
    [beside('<sensor><framequat objtype="body" objname="b" cutoff="1"/></sensor>'), 'cannot have a cutoff'],
    [beside('<sensor><framepos objtype="body" objname="b" refname="b"/></sensor>'), 'needs a reftype'],
    [beside('<keyframe><key qpos="1 2"/></keyframe>'), 'qpos of <key> must have 1 numbers for this model, got 2'],
    [beside('<keyframe><key name="a"/><key name="a"/></keyframe>'), 'already used'],
  ])('%s', (xml, reason) => {
    expect(() => loadReference(xml)).toThrow('MuJoCo Error');
    expect(() => loadMjcf(xml)).toThrow(MjcfError);
    expect(() => loadMjcf(xml)).toThrow(reason);
  });
});
