import { seededRandom } from '../bench/lib/random.mjs';
import { mjcf } from '../support/mjcf.js';

/** A tree of up to seven bodies, each with up to three joints, and a motor on each hinge and slide. */
export function randomTree(seed) {
  const { between, inCube, direction, rotation } = seededRandom(seed);
  const pick = (...choices) => choices[Math.floor(between(0, choices.length))];
  const several = (count, write) => Array.from({ length: count }, write).join('');
  const pose = () => `pos="${inCube(0.3).join(' ')}" quat="${rotation().join(' ')}"`;
  const geom = () =>
    `<geom type="${pick('box', 'capsule', 'sphere', 'cylinder', 'ellipsoid')}" size="${several(3, () => `${between(0.05, 0.15)} `)}" ${pose()}/>`;
  const motors = [];

  // The loader warns that a ball's spring and armature are not MuJoCo's, so it has neither.
  const ball = () => `<joint type="ball" pos="${inCube(0.1).join(' ')}" damping="${pick(0, 1)}"/>`;

  function joint(type) {
    const name = `name="j${motors.push(`<motor joint="j${motors.length + 1}" gear="${between(-3, 3)}"/>`)}"`;
    const laws = `ref="${between(-1, 1)}" stiffness="${pick(0, 20)}" damping="${pick(0, 1)}" armature="${between(0.02, 0.2)}"`;
    return `<joint ${name} type="${type}" pos="${inCube(0.1).join(' ')}" axis="${direction().join(' ')}" ${laws}/>`;
  }

  function body(depth) {
    const simple = () => several(pick(0, 1, 1, 2, 3), () => joint(pick('hinge', 'hinge', 'slide')));
    const joints = pick(simple, simple, simple, () => (depth === 0 ? '<freejoint/>' : ball()))();
    return `<body ${pose()}>${joints}${several(pick(1, 2), geom)}${several(depth < 2 ? pick(1, 2) : 0, () => body(depth + 1))}</body>`;
  }
  const bodies = body(0);
  return mjcf(bodies, `<actuator>${motors.join('')}</actuator>`);
}
