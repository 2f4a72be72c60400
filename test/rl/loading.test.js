import { Quat } from 'tautline';
import { loadMjcf } from 'tautline/rl';
import { describe, expect, it } from 'vitest';
import { arm, bob, mjcf, near } from '../support/mjcf.js';

const bodyOf = (content, rest) => loadMjcf(mjcf(`<body><freejoint/>${content}</body>`, rest)).bodies[1];
const BALL_VOLUME = (4 / 3) * Math.PI * 0.1 ** 3;

describe('a model', () => {
  it("keeps the file's frame and timestep, or has MuJoCo's", () => {
    const { world } = loadMjcf(mjcf('', '<option timestep=".01" gravity="1 0 -3"/>'));
    expect([world.fixedDt, ...world.gravity.toArray()]).toEqual([0.01, 1, 0, -3]);
    const usual = loadMjcf('<mujoco/>').world;
    expect([usual.fixedDt, ...usual.gravity.toArray()]).toEqual([0.002, 0, 0, -9.81]);
  });

  it('lists bodies and joints depth first, with 7, 4 or 1 numbers of qpos for each joint', () => {
    const robot = loadMjcf(
      mjcf(`<body name="trunk" pos="1 2 3" quat="0 0 0 2"><freejoint/><geom size=".1"/>
        <body name="head"><joint type="ball"/><geom size=".1"/></body>${bob('ref="90" range="0 180"')}</body>`),
    );
    expect(robot.bodies.map(({ name, parent }) => `${name} ${parent}`)).toEqual(['world 0', 'trunk 0', 'head 1', 'b 1']);
    expect(robot.joints.map(({ type, qposIndex, qvelIndex }) => `${type} ${qposIndex} ${qvelIndex}`)).toEqual(['free 0 0', 'ball 7 6', 'hinge 11 9']);
    expect([...robot.qpos]).toEqual([1, 2, 3, 0, 0, 0, 1, 1, 0, 0, 0, Math.PI / 2]);
    expect(robot.qvel).toHaveLength(10);
    expect(robot.joints[2].range).toEqual([0, Math.PI]);
    expect(robot.world.find('j')).toBe(robot.joints[2].joint);
    expect(robot.warnings).toEqual([]);
  });

  it.each([
    ['Windows line ends and a byte-order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-8 bytes', (text) => new TextEncoder().encode(text)],
    ['UTF-16 bytes', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['a comment with "--" before the declaration', (text) => `<!-- a -- b -->\n<?xml version="1.0"?>${text}`],
    ['single quotes', (text) => text.replaceAll('"', "'")],
    ['a bare ampersand', (text) => text.replace('<mujoco>', '<mujoco model="R&D">')],
  ])('may have %s', (_, rewrite) => {
    expect(loadMjcf(rewrite(mjcf(bob()))).bodies[1].mass).toBe(2);
  });
});

describe('the mass of a body', () => {
  it.each([
    ['size=".1"', 1000 * BALL_VOLUME, [0.004, 0.004, 0.004]],
    ['type="box" size=".5 1 1.5" density="2"', 12, [13 / 12, 10 / 12, 5 / 12]],
    ['type="cylinder" size="1 2" density="1"', 4 * Math.PI, [19 / 12, 19 / 12, 1 / 2]],
    ['type="cylinder" size="1" fromto="0 0 -2 0 0 2" density="1"', 4 * Math.PI, [19 / 12, 19 / 12, 1 / 2]],
    ['type="ellipsoid" size="1 2 3" mass="7"', 7, [13 / 5, 2, 1]],
  ])('is that of the textbook for a geom with %s', (attributes, mass, momentsByMass) => {
    const body = bodyOf(`<geom ${attributes}/>`);
    expect([body.mass, ...body.inertia.scale(1 / mass).toArray()]).toEqual(near([mass, ...momentsByMass]));
  });

  it('adds up its geoms and its fixed children by the parallel axis theorem', () => {
    const { body, mass } = bodyOf('<geom size=".1" mass="3"/><body pos="2 2 0"><geom size=".1" mass="1"/></body>');
    // The reduced mass is 3/4, and the balls' own moments are 0.4 m r².
    expect([mass, body.mass, ...body.centerOfMass.toArray()]).toEqual(near([3, 4, 0.5, 0.5, 0]));
    expect([...body.inertia.toArray(), ...body.inertiaProducts.toArray()]).toEqual(near([3.016, 3.016, 6.016, -3, 0, 0]));
  });

  it('comes from an <inertial> before its geoms, unless the compiler says otherwise', () => {
    const content = '<inertial pos="0 0 1" mass="5" fullinertia="3 3 4 1 0 0"/><geom size=".1" mass="1"/>';
    const { mass, inertia, body } = bodyOf(content);
    expect([mass, ...inertia.toArray().sort(), ...body.inertiaProducts.toArray()]).toEqual(near([5, 2, 4, 4, 1, 0, 0]));
    expect(bodyOf(content, '<compiler inertiafromgeom="true"/>').mass).toBe(1);
  });

  it('is scaled with its inertia by settotalmass', () => {
    const [, first, second] = loadMjcf(mjcf(`${bob()}<body><geom size=".1" mass="6"/></body>`, '<compiler settotalmass="4"/>')).bodies;
    expect([first.mass, second.mass, first.inertia.x]).toEqual(near([1, 3, 0.004]));
  });
});

describe('an orientation', () => {
  const imagesOf = (attributes, rest) => {
    const { quaternion } = loadMjcf(mjcf(`<site ${attributes}/>`, rest)).sites[0];
    return [...quaternion.rotate([1, 0, 0]).toArray(), ...quaternion.rotate([0, 1, 0]).toArray()];
  };

  it.each([
    ['quat="1 1 1 1"', ''],
    ['axisangle="1 1 1 120"', ''],
    ['xyaxes="0 2 0 0 1 1"', ''],
    ['euler="90 90 0"', ''],
    ['euler="90 0 90"', '<compiler eulerseq="XYZ"/>'],
    [`euler="${Math.PI / 2} ${Math.PI / 2} 0"`, '<compiler angle="radian"/>'],
    ['quat="1 0 0 0"', '<default><site euler="90 90 0"/></default>'],
  ])('of %s %s takes x to y, and y to z', (attributes, rest) => {
    expect(imagesOf(attributes, rest)).toEqual(near([0, 1, 0, 0, 0, 1]));
  });

  it('by zaxis is the shortest turn from z', () => {
    const { quaternion } = loadMjcf(mjcf('<site zaxis="3 0 3"/>')).sites[0];
    expect(quaternion.toArray()).toEqual(near(Quat.fromAxisAngle([0, 1, 0], Math.PI / 4).toArray()));
  });
});

describe('a default', () => {
  const DEFAULTS = `<default><default class="outer"><geom density="2"/><default class="inner"><geom size="2"/></default></default>
    <geom type="box" size=".5 .5 .5" density="1"/></default><default><geom density="9"/></default>`;

  it.each([
    ['<geom/>', 9],
    ['<geom class="outer"/>', 2],
    ['<geom class="inner"/>', 8],
    ['<geom class="inner" size="1 1"/>', 8],
    ['<frame childclass="inner"><geom/><geom class="main"/></frame>', 17],
  ])('gives %s a mass of %d', (content, mass) => {
    expect(bodyOf(content, DEFAULTS).mass).toBeCloseTo(mass, 9);
  });

  it('reaches all the bodies within a childclass', () => {
    const robot = loadMjcf(mjcf(`<body childclass="c">${arm()}</body>`, '<default><default class="c"><joint damping="3"/></default></default>'));
    expect(robot.joints.map(({ joint }) => joint.damping)).toEqual([3, 3]);
  });
});

describe('an include', () => {
  it("is asked for by a plain path from the model's folder, and then from that of the file that includes it", () => {
    const files = { 'parts/leg.xml': '<mujoco><include file="foot.xml"/></mujoco>', 'parts/foot.xml': `<mujoco>${bob()}</mujoco>` };
    const asked = [];
    const readFile = (path) => {
      asked.push(path);
      return files[path];
    };
    expect(loadMjcf(mjcf('<include file=".\\other\\..\\parts\\leg.xml"/>'), { readFile }).bodies[1].mass).toBe(2);
    expect(asked).toEqual(['parts/leg.xml', 'foot.xml', 'parts/foot.xml']);
  });
});

describe('a warning', () => {
  it.each([['<body><joint/><geom size="10" mass="1e-10"/></body>', 'this body gets the least mass']])(
    'is given once, with its line, for %s',
    (bodies, text) => {
      expect(loadMjcf(mjcf(bodies), { name: 'bot.xml' }).warnings).toEqual([expect.stringContaining(`bot.xml:3: ${text}`)]);
    },
  );

  it('is not given for what leaves the motion as it is', () => {
    const bodies = `<light/><camera/><geom type="cylinder" size="1 1" contype="0" conaffinity="0"/>${bob('stiffness="1 0 0"', 'margin="0" shellinertia="false"')}`;
    const rest = `<option><flag override="disable" energy="enable"/></option><asset><texture/></asset><sensor><jointpos joint="j"/></sensor>
      <tendon><fixed><joint joint="j" coef="1"/></fixed></tendon><equality><joint joint1="j" active="false"/></equality>`;
    expect(loadMjcf(mjcf(bodies, rest)).warnings).toEqual([]);
  });
});
