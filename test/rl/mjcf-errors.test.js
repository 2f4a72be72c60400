import { loadMjcf, MjcfError, mjcfLimits } from 'tautline/rl';
import { describe, expect, it } from 'vitest';
import { bob, mjcf } from '../support/mjcf.js';

function errorOf(xml, options) {
  try {
    loadMjcf(xml, options);
  } catch (error) {
    expect(error).toBeInstanceOf(MjcfError);
    return error;
  }
  return expect.unreachable('It loaded.');
}

const inBody = (content) => mjcf(`<body>${content}<geom size="1"/></body>`);
const beside = (rest) => mjcf(bob(), rest);
const actuator = (element, defaults = '') => beside(`<default>${defaults}</default><actuator>${element}</actuator>`);

describe('a model is refused, with its line,', () => {
  it.each([
    ['', 1, 'the file is empty'],
    ['<mujoco>\n<worldbody>\n</mujoco>', 3, 'not valid XML'],
    ['<mujoco>\n<!-- never closed\n</mujoco>', 2, 'a comment begins here'],
    [mjcf('<geom size=“1”/>'), 3, 'typographic quotes'],
    [mjcf('<geom size="1" size="2"/>'), 3, 'not valid XML'],
    [mjcf('\ngeom size="1"/>'), 4, 'Is a "<" missing?'],
    ['<robot name="r"/>', 1, 'This is URDF'],
    [new Uint8Array([60, 10, 0xe9, 62]), 2, 'Save it as UTF-8'],
    [mjcf('<goem/>'), 3, 'for <geom>?'],
    [mjcf(bob('dampnig="1"')), 3, 'Did you mean "damping"?'],
    [mjcf(bob('damping="0,5"')), 3, 'Write a decimal point'],
    [mjcf(bob('damping="nan"')), 3, 'must be 1 to 3 numbers'],
    [mjcf(bob('damping="-1"')), 3, 'from 0 up'],
    [mjcf(bob('pos="1 2"')), 3, 'must be 3 numbers'],
    [mjcf(bob('axis="0 0 0"')), 3, 'must be a direction'],
    [mjcf(bob('range="1 -1" limited="true"')), 3, 'a low and then a higher'],
    [mjcf(bob('limited="true"')), 3, 'needs a range'],
    [mjcf(bob('range="0 1"'), '<compiler autolimits="false"/>'), 3, 'autolimits is false'],
    [mjcf(bob('class="lge"'), '<default><default class="leg"/></default>'), 3, 'Did you mean "leg"?'],
    [mjcf(bob('', 'quat="1 0 0 0" euler="0 0 0"')), 3, 'Give one orientation'],
    [mjcf(bob('', 'type="box"')), 3, 'must be 3 above 0'],
    [mjcf(bob('pos="1e30 0 0"')), 3, 'position'],
    [mjcf(bob() + bob()), 3, 'is already used'],
    [mjcf('<body><joint/></body>'), 3, 'needs a mass'],
    [mjcf('<joint/>'), 3, 'the world cannot have'],
    [mjcf('<camera><geom size="1"/></camera>'), 3, 'It holds no elements'],
    [inBody('<inertial pos="0 0 0" mass="1" diaginertia="1 1 3"/>'), 3, 'no real body'],
    [inBody('<inertial pos="0 0 0" mass="1"/>'.repeat(2)), 3, 'only one <inertial>'],
    [inBody('<freejoint/><joint/>'), 3, 'the only joint'],
    [beside('<default><joint axis="up"/></default>'), 2, 'axis of <joint>'],
    [beside('<option timestep="0"/>'), 2, 'timestep'],
    [actuator('<motor joint="k"/>'), 2, 'no joint named "k"'],
    [actuator('<position joint="j" kv="1" dampratio="1"/>'), 2, 'Give one'],
    [mjcf('<goem/>', '<custom><text data="🦿🦿🦿🦿🦿🦿🦿🦿🦿🦿🦿🦿🦿🦿🦿🦿"/></custom>'), 3, '<goem>'],
  ])('for the mistake in %s', (xml, line, text) => {
    const error = errorOf(xml, { name: 'bot.xml' });
    expect(error).toMatchObject({ file: 'bot.xml', line, reason: expect.stringContaining(text), message: `bot.xml:${line}: ${error.reason}` });
  });

  it.each([
    [3, mjcf(bob('', 'surfacevel="1 0 0 0 0 0"'))],
    [3, mjcf(bob('stiffness="1 2"'))],
    [3, inBody('<plugin/>')],
    [3, inBody('<attach model="m"/>')],
    [2, beside('<default><geom adhesion="1"/></default>')],
    [2, beside('<deformable><flex/></deformable>')],
    [2, beside('<option><flag override="enable"/></option>')],
    [2, beside('<equality><flex flex="f"/></equality>')],
    [2, actuator('<dcmotor joint="j"/>')],
    [2, actuator('<motor joint="j" delay=".1"/>')],
    [2, actuator('<general joint="j" dyntype="user"/>')],
    [2, actuator('<motor joint="j"/>', '<pid kp="3"/>')],
  ])('for what is not supported on line %d of %s', (line, xml) => {
    expect(errorOf(xml)).toMatchObject({ line, reason: expect.stringContaining('not supported') });
  });
});

describe('an include', () => {
  const including = (path) => `<mujoco>\n<include file="${path}"/></mujoco>`;

  it('that forms a cycle names its files', () => {
    const readFile = (path) => including(path === 'a.xml' ? 'b.xml' : './a.xml');
    expect(errorOf(including('a.xml'), { readFile }).message).toBe('b.xml:2: the includes form a cycle: a.xml → b.xml → a.xml.');
  });

  it.each(['../a.xml', 'parts/../../a.xml', '..\\a.xml', '/models/a.xml', 'C:\\a.xml', '\\\\server\\a.xml', 'file:a.xml'])('of %s is never read', (path) => {
    const asked = [];
    expect(errorOf(including(path), { readFile: (wanted) => asked.push(wanted) }).reason).toContain("outside the model's folder");
    expect(asked).toEqual([]);
  });

  it('cannot be repeated, so a few files cannot multiply', () => {
    expect(errorOf(mjcf('<include file="a.xml"/>'.repeat(2)), { readFile: () => '<mujoco/>' }).reason).toContain('included twice');
  });

  it('that cannot be read says why', () => {
    const cause = new Error('no such file');
    const readFile = () => {
      throw cause;
    };
    expect(errorOf(including('a.xml'), { readFile })).toMatchObject({ line: 2, cause, reason: expect.stringContaining('no such file') });
    expect(errorOf(including('a.xml')).reason).toContain('give the option readFile');
    expect(errorOf(including('a.xml'), { readFile: async () => '<mujoco/>' }).reason).toContain('at once');
  });

  it('reports a mistake in its own file and line', () => {
    expect(errorOf(including('a.xml'), { readFile: () => mjcf('<goem/>') })).toMatchObject({ file: 'a.xml', line: 3 });
  });
});

describe('the limits', () => {
  const nested = (levels) => mjcf('<body>'.repeat(levels) + '</body>'.repeat(levels));
  const classes = (count) => Array.from({ length: count }, (_, i) => `<default class="c${i}"><geom size="1"/>`).join('') + '</default>'.repeat(count);

  it.each([
    ['size', () => mjcf(' '.repeat(mjcfLimits.size))],
    ['nesting', () => nested(mjcfLimits.nesting - 1)],
    ['nesting', () => nested(50_000)],
    ['elements', () => mjcf('<a/>'.repeat(3_000_000))],
    ['attribute', () => mjcf(bob(`damping="${'1'.repeat(1_000_000)}x"`))],
    ['defaults', () => mjcf('', `<default>${classes(mjcfLimits.defaults + 1)}</default>`)],
  ])('name mjcfLimits.%s when it is passed', (limit, write) => {
    expect(errorOf(write()).reason).toContain(`mjcfLimits.${limit} is ${mjcfLimits[limit]}`);
  });

  it('count what is included, even from a source that never ends', () => {
    const next = (path) => `<include file="${parseInt(path) + 1}.xml"/>`;
    const xml = mjcf(next('0'));
    expect(errorOf(xml, { readFile: (path) => `<mujoco>${next(path)}</mujoco>` }).reason).toContain('mjcfLimits.nesting');
    expect(errorOf(xml, { readFile: (path) => `<mujoco>${' '.repeat(1e6)}${next(path)}</mujoco>` }).reason).toContain('mjcfLimits.size');
  });

  it('can be reached', () => {
    expect(loadMjcf(nested(mjcfLimits.nesting - 2)).bodies).toHaveLength(mjcfLimits.nesting - 1);
  });

  it('leave no way in through entities', () => {
    const doubling = Array.from({ length: 60 }, (_, i) => `<!ENTITY e${i + 1} "&e${i};&e${i};">`).join('');
    for (const entities of [`<!ENTITY e0 "x">${doubling}`, '<!ENTITY e60 SYSTEM "name.txt">']) {
      expect(errorOf(`<!DOCTYPE mujoco [${entities}]>\n<mujoco model="&e60;"/>`)).toMatchObject({ line: 2, reason: expect.stringContaining('&e60;') });
    }
  });

  // In quadratic time, each of these would outlast the test's time limit by hours.
  it.each([
    ['blank lines', '\n'],
    ['comments', '<!--\n-->'],
    ['openings of declarations in a comment', '<!--<?xml -->'],
    ['ampersands', '&a'],
  ])('let a million %s be read', (_, filler) => {
    expect(errorOf(mjcf(`${filler.repeat(1e6)}<goem/>`)).line).toBe(3 + (filler.includes('\n') ? 1e6 : 0));
  });

  it('let tens of thousands of classes, bodies and names be read', () => {
    const many = (write) => Array.from({ length: 24_000 }, (_, i) => write(i)).join('\n');
    const defaults = `<default>${many((i) => `<default class="c${i}"><site pos="${i} 0 0"/></default>`)}</default>`;
    const robot = loadMjcf(
      mjcf(
        many((i) => `<body name="b${i}"><site class="c${i}"/></body>`),
        defaults,
      ),
    );
    expect(robot.sites.at(-1).position.x).toBe(23_999);
  });
});

it.each([
  [() => loadMjcf(undefined), 'xml must be a string or a Uint8Array'],
  [() => loadMjcf('models/hopper.xml'), 'Read the file first'],
  [() => loadMjcf('<mujoco/>', { readFile: 'folder' }), 'readFile must be a function'],
  [() => loadMjcf('<mujoco/>', { readfile: () => '' }), 'readFile'],
])('loadMjcf refuses the arguments of %s', (call, text) => {
  expect(call).toThrow(TypeError);
  expect(call).toThrow(text);
});
