// MuJoCo is put in the state from which the robot took its last step, and in the one that it came to. The first gives the forces and
// accelerations of that step, and the second all else. So these compare sensors, and not how two trajectories part.
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../bench/lib/random.mjs';
import { objOf, ring } from '../support/asset-files.js';
import { mjcf } from '../support/mjcf.js';
import { distance, randomControls } from './compare.js';
import { loadBoth, mj } from './mujoco.js';

const OF_A_STEP = /^(touch|accelerometer|force|torque|frame(lin|ang)acc|.*limitfrc|jointactuatorfrc)$/;
const each = (types, attributes) => types.split(' ').map((type) => `<${type} ${attributes}/>`);

/** For each type of sensor, its largest difference and its largest value. */
function compare({ robot, reference }, { seed = 1, steps = 200, every = 10, spread = 0 } = {}) {
  const random = seededRandom(seed);
  const { model, data } = reference;
  const readAt = (qpos, qvel, act) => {
    reference.setState(qpos, qvel);
    data.ctrl.set(robot.ctrl);
    data.act.set(act);
    data.time = robot.world.time;
    mj.mj_forward(model, data);
    return data.sensordata.slice();
  };
  expect(robot.warnings).toEqual([]);
  expect(robot.sensors.map(({ dataIndex, size }) => [dataIndex, size])).toEqual(Array.from(model.sensor_adr, (index, i) => [index, model.sensor_dim[i]]));
  robot.setState(...[robot.qpos, robot.qvel].map((numbers) => numbers.map((number) => number + random.between(-spread, spread))));
  const found = {};
  for (let step = 0; step < steps; step += every) {
    robot.ctrl.set(randomControls(robot, random));
    robot.step(every - 1);
    const before = readAt(robot.qpos, robot.qvel, robot.act);
    robot.step();
    const after = readAt(robot.qpos, robot.qvel, robot.act);
    for (const { type, dataIndex, size, data: ours } of robot.sensors) {
      const theirs = (OF_A_STEP.test(type) ? before : after).slice(dataIndex, dataIndex + size);
      // A quaternion and its negative are one rotation.
      const error = Math.min(
        distance(ours, theirs),
        size === 4
          ? distance(
              ours,
              theirs.map((part) => -part),
            )
          : Infinity,
      );
      const own = (found[type] ??= { error: 0, most: 0 });
      [own.error, own.most] = [Math.max(own.error, error), Math.max(own.most, ...theirs.map(Math.abs))];
    }
  }
  return found;
}

/** Our accelerations are means over a step, and MuJoCo's are at its start. The difference shrinks with the timestep. */
function expectAgreement(found) {
  for (const [type, { error, most }] of Object.entries(found)) {
    expect(most, type).toBeGreaterThan(0);
    expect.soft(error / most, type).toBeLessThan(OF_A_STEP.test(type) ? 0.03 : 1e-4);
  }
}

const SEEDS = [1, 2, 3, 4, 5];
const PARTS = '<geom type="box" size=".1 .06 .04" pos=".1 0 0" euler="10 20 30"/><geom size=".05" pos=".2 .05 0"/>';

describe('MuJoCo agrees on the sensors of', () => {
  const FIGURE = `<site name="post" pos="1 0 1" euler="0 30 0"/>
    <body name="trunk" pos="0 0 1"><freejoint/>${PARTS}<site name="chest" pos=".1 .1 0" euler="40 0 10"/><camera name="eye" pos="0 .1 0" zaxis="1 2 3"/>
      <body name="arm" pos=".3 0 0" euler="0 0 40"><joint name="ball" type="ball" range="0 20"/>${PARTS}<site name="upper" pos=".1 0 .1"/>
        <body name="cuff" pos=".2 0 0" euler="20 0 0"><geom name="cuff" type="capsule" size=".03 .05" euler="0 50 0"/><site name="cuff" pos="0 .02 0" euler="0 10 80"/>
          <body name="hand" pos=".1 0 0"><joint name="slide" type="slide" range="-.05 .05" margin=".01"/><joint name="hinge" axis="0 1 1" range="-10 20" ref="5" stiffness=".1"/>
            ${PARTS}<site name="hand" pos=".2 0 0" euler="5 6 7" type="box" size=".6 .5 .6"/></body></body></body></body>`;
  const MACHINERY = `<option timestep=".00002" magnetic=".1 .2 -.3"><flag contact="disable"/></option>
    <tendon><fixed name="sum" range="-.4 -.3" margin=".005"><joint joint="slide" coef="1"/><joint joint="hinge" coef=".5"/></fixed>
      <spatial name="cord"><site site="chest"/><site site="hand"/></spatial></tendon>
    <actuator><motor name="motor" joint="hinge" gear="2"/><position name="servo" joint="slide" kp="50" gear="2" forcerange="-20 30"/>
      <general name="winch" tendon="cord" gear="3" dyntype="filter" dynprm=".01"/></actuator>`;
  const OBJECTS = ['"body" objname="hand"', '"xbody" objname="cuff"', '"geom" objname="cuff"', '"site" objname="hand"', '"camera" objname="eye"'];
  const REFERENCES = ['', 'reftype="site" refname="upper"', 'reftype="body" refname="trunk"', 'reftype="site" refname="post"'];
  it.each(
    Object.entries({
      joints: [
        ...['hinge', 'slide'].flatMap((name) => each('jointpos jointvel jointactuatorfrc', `joint="${name}"`)),
        ...each('ballquat ballangvel', 'joint="ball"'),
      ],
      limits: [
        ...['hinge', 'slide', 'ball'].flatMap((name) => each('jointlimitpos jointlimitvel jointlimitfrc', `joint="${name}"`)),
        ...each('tendonlimitpos tendonlimitvel tendonlimitfrc', 'tendon="sum"'),
      ],
      'tendons and actuators': [
        ...['sum', 'cord'].flatMap((name) => each('tendonpos tendonvel tendonactuatorfrc', `tendon="${name}"`)),
        ...['motor', 'servo', 'winch'].flatMap((name) => each('actuatorpos actuatorvel actuatorfrc', `actuator="${name}"`)),
      ],
      frames: OBJECTS.flatMap((object) => [
        ...REFERENCES.flatMap((reference) =>
          each('framepos framequat framexaxis frameyaxis framezaxis framelinvel frameangvel', `objtype=${object} ${reference}`),
        ),
        ...each('framelinacc frameangacc', `objtype=${object}`),
        ...each('insidesite', `objtype=${object} site="hand"`),
      ]),
      sites: ['chest', 'upper', 'cuff', 'hand', 'post'].flatMap((name) => each('gyro velocimeter accelerometer magnetometer force torque', `site="${name}"`)),
      subtrees: ['world', 'trunk', 'cuff', 'hand'].flatMap((name) => each('subtreecom subtreelinvel subtreeangmom', `body="${name}"`)),
      'cutoffs, among those with no subject': ['<clock/>', '<gyro site="hand" cutoff=".3"/>', '<jointpos joint="hinge" cutoff=".1"/>'],
    }),
  )('%s', (_, sensors) => {
    for (const seed of SEEDS) {
      const both = loadBoth(mjcf(FIGURE, `${MACHINERY}<sensor>${sensors.join('')}</sensor>`));
      expectAgreement(compare(both, { seed, spread: 0.6, steps: 2000, every: 100 }));
    }
  });

  it.each(['sphere', 'capsule', 'box', 'cylinder', 'ellipsoid'])('a foot whose heel and toe are each a %s', (type) => {
    const zone = (name, x) => `<site name="${name}" type="${type}" size=".06 .06 .07" pos="${x} 0 0"/>`;
    const bodies = `<body name="scale"><geom type="plane" size="3 3 .1"/><site name="scale" type="box" size="1 1 .1"/></body>
      <body pos="0 0 .35"><freejoint/><geom size=".1" pos=".03 0 0"/><body pos="0 0 -.3"><joint axis="0 1 0" stiffness="200"/>
        <geom size=".02" pos="0 0 .05"/><site name="ankle"/><body><geom type="capsule" size=".05" fromto="-.2 0 0 .2 0 0"/>${zone('heel', -0.2)}${zone('toe', 0.2)}</body></body></body>`;
    const sensors = ['heel', 'toe', 'ankle', 'scale'].flatMap((name) => each('touch force torque', `site="${name}"`));
    expectAgreement(compare(loadBoth(mjcf(bodies, `<option timestep=".001"/><sensor>${sensors.join('')}</sensor>`))));
  });

  it('an arm whose hand an equality holds', () => {
    const bodies = `<body name="a"><joint type="ball"/>${PARTS}<site name="a" pos=".1 0 0"/><body name="b" pos=".3 0 0"><joint type="ball"/>${PARTS}<site name="b" pos="0 .1 0"/></body></body>`;
    const sensors = ['a', 'b'].flatMap((name) => each('force torque', `site="${name}"`)).join('');
    expectAgreement(
      compare(loadBoth(mjcf(bodies, `<option timestep=".0005"/><equality><connect body1="b" anchor=".2 .2 0"/></equality><sensor>${sensors}</sensor>`))),
    );
  });

  it.each(SEEDS)('rangefinders among geoms of every type, %i', (seed) => {
    const { between } = seededRandom(seed);
    const several = (count, low, high) => Array.from({ length: count }, () => between(low, high)).join(' ');
    const pose = () => `pos="${several(3, -0.7, 0.7)}" euler="${several(3, -180, 180)}"`;
    const kinds = ['sphere', 'capsule', 'box', 'cylinder', 'ellipsoid'].map((type) => `type="${type}" size="${several(3, 0.1, 0.4)}"`);
    const geoms = [...kinds, 'type="mesh" mesh="m"', 'type="mesh" mesh="m"', 'size=".5" rgba="1 1 1 0"', 'size=".5" material="glass"'];
    const rays = Array.from({ length: 100 }, (_, i) => [
      `<site name="r${i}" ${pose()}/>`,
      `<rangefinder site="r${i}" ${['', 'cutoff=".5"', 'data="dist dir origin point normal depth"'][i % 3]}/>`,
    ]);
    const bodies = `<geom type="plane" size="1 1.5 .1" pos="0 0 -.8"/><geom type="hfield" hfield="h" pos="0 2 0" euler="90 0 0"/>
      ${geoms.map((geom) => `<body ${pose()}><joint/><geom ${geom} margin=".05"/></body>`).join('')}
      <body><joint/><geom size=".3"/>${rays.map(([site]) => site).join('')}</body>`;
    const rest = `<option><flag contact="disable"/></option><sensor>${rays.map(([, sensor]) => sensor).join('')}</sensor>
      <asset><mesh file="m.obj" scale="3 3 3"/><material name="glass" rgba="0 0 1 0"/><hfield name="h" nrow="3" ncol="3" size="9 9 .5 .1" elevation="${several(9, 0, 1)}"/></asset>`;
    expectAgreement(compare(loadBoth(mjcf(bodies, rest), { 'm.obj': objOf(ring(seed)) }), { seed, steps: 50, spread: 1 }));
  });
});

it('MuJoCo agrees on the state after a reset to each keyframe', () => {
  const bodies = `<body mocap="true" pos="1 2 3"/><body pos="0 0 1"><freejoint/>${PARTS}<body><joint name="j" ref="10"/>${PARTS}</body></body>`;
  const keys = `<key name="all" time="2" qpos="1 2 3 .5 .5 .5 .5 .3" qvel="1 2 3 4 5 6 7" act=".4" ctrl=".2" mpos="3 2 1" mquat="0 1 0 0"/><key name="none"/><key ctrl="1" qvel=""/>`;
  const rest = `<actuator><general joint="j" dyntype="integrator"/></actuator><sensor><clock/><framepos objtype="xbody" objname="world"/></sensor><keyframe>${keys}</keyframe>`;
  const { robot, reference } = loadBoth(mjcf(bodies, rest));
  for (const index of [0, 1, 2, 0]) {
    robot.step(3);
    robot.reset(index);
    mj.mj_resetDataKeyframe(reference.model, reference.data, index);
    mj.mj_forward(reference.model, reference.data);
    for (const name of ['qpos', 'qvel', 'act', 'ctrl', 'sensordata']) expect(distance(robot[name], reference.data[name]), name).toBeLessThan(1e-12);
    const { position, quaternion: q } = robot.bodies[1];
    expect(distance([...position.toArray(), q.w, q.x, q.y, q.z], [...reference.data.mocap_pos, ...reference.data.mocap_quat])).toBeLessThan(1e-12);
  }
});
