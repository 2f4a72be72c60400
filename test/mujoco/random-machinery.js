// Adds random tendons, equalities and actuators to any model.
import { seededRandom } from '../bench/lib/random.mjs';

const attributeOf = (tag, name) => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1];

/** Each body gets two sites, a geom to wrap round and a name, and each joint a name. Returns the new text, and those names. */
function mark(xml, { between, inCube, rotation }) {
  const names = { sites: [], bodies: [], geoms: [], simple: [], others: [] };
  const site = () => `<site name="m_s${names.sites.push(`m_s${names.sites.length + 1}`)}" pos="${inCube(0.5).join(' ')}"/>`;
  const geom = () =>
    `<geom name="m_g${names.geoms.push(`m_g${names.geoms.length + 1}`)}" type="${between(0, 1) < 0.5 ? 'sphere' : 'cylinder'}" size="${between(0.05, 0.15)} .1"
      pos="${inCube(0.1).join(' ')}" quat="${rotation().join(' ')}" mass="0" contype="0" conaffinity="0"/>`;
  const named = (tag, list) => {
    const name = attributeOf(tag, 'name') ?? `m_${Object.values(names).flat().length}`;
    list.push(name);
    return tag.includes(' name=') ? tag : tag.replace(/^<\w+/, `$& name="${name}"`);
  };
  const text = xml.replace(/<worldbody>[^]*<\/worldbody>/, (tree) =>
    tree
      .replace(/<(free)?joint[^>]*>/g, (tag) => named(tag, /freejoint|"free"|"ball"/.test(tag) ? names.others : names.simple))
      .replace(/<body[^>]*[^/]>|<body>/g, (tag) => named(tag, names.bodies) + site() + site() + geom())
      .replace('<worldbody>', (tag) => tag + site() + geom()),
  );
  return { text, ...names };
}

export function withMachinery(xml, seed) {
  const random = seededRandom(seed + 1e6);
  const { between, inCube } = random;
  const pick = (...choices) => choices[Math.floor(between(0, choices.length))];
  const some = (list, count) =>
    list
      .map((item) => [between(0, 1), item])
      .sort(([a], [b]) => a - b)
      .slice(0, count)
      .map(([, item]) => item);
  const maybe = (text, chance = 0.3) => (between(0, 1) < chance ? text : '');
  const several = (count, write) => Array.from({ length: count }, write).join('\n');
  const range = (most) => `${between(-most, 0)} ${between(0, most)}`;
  const { text, sites, bodies, geoms, simple, others } = mark(xml, random);
  const tendons = [];

  function tendon() {
    const name = `name="m_t${tendons.push(`m_t${tendons.length + 1}`)}"`;
    const spring = maybe(`stiffness="${between(0, 100)}" ${maybe(`springlength="${between(0, 0.5)} ${maybe(between(0.5, 1), 0.5)}"`, 0.5)}`);
    const laws = `${name} ${spring} ${maybe(`damping="${between(0, 3)}"`)} ${maybe(`frictionloss="${between(0, 2)}"`)} ${maybe(`solreflimit="${between(0.01, 0.1)} 1"`)}`;
    if (simple.length > 0 && between(0, 1) < 0.4) {
      const terms = some(simple, pick(1, 2, 3)).map((joint) => `<joint joint="${joint}" coef="${between(-1, 1)}"/>`);
      return `<fixed ${laws} ${maybe(`range="${range(1)}"`)}>${terms.join('')}</fixed>`;
    }
    const obstacle = () => maybe(`<geom geom="${pick(...geoms)}" ${maybe(`sidesite="${pick(...sites)}"`)}/>`);
    const branch = () =>
      some(sites, pick(2, 3))
        .map((site, i) => `${i > 0 ? obstacle() : ''}<site site="${site}"/>`)
        .join('');
    return `<spatial ${laws} ${maybe(`range="0 ${between(1, 3)}"`)}>${branch()}${maybe(`<pulley divisor="2"/>${branch()}`)}</spatial>`;
  }

  function equality() {
    const softness = `${maybe(`solref="${between(0.01, 0.1)} ${between(0.7, 1.5)}"`)} ${maybe('solimp=".8 .97 .01"')} ${maybe('active="false"', 0.1)}`;
    const polynomial = (tag, [first, second]) =>
      first ? `<${tag} ${tag}1="${first}" ${second ? `${tag}2="${second}"` : ''} polycoef="0 ${between(-1, 1)} ${maybe(between(-1, 1))}" ${softness}/>` : '';
    const [a, b] = some(bodies, pick(1, 2, 2));
    const ends = `body1="${a}" ${b ? `body2="${b}"` : ''} anchor="${inCube(0.2).join(' ')}" ${softness}`;
    return pick(
      `<connect ${ends}/>`,
      `<weld ${ends} ${maybe(`torquescale="${between(0, 2)}"`)}/>`,
      polynomial('joint', some(simple, pick(1, 2))),
      polynomial('tendon', some(tendons, pick(1, 2))),
    );
  }

  function actuator() {
    const [site, second] = some(sites, 2);
    const [gear, gears] = [`gear="${between(-2, 2)}"`, `gear="${[...inCube(1), ...inCube(0.3)].join(' ')}"`];
    const scalar = [...simple.map((joint) => `joint="${joint}"`), ...tendons.map((name) => `tendon="${name}"`)].map((target) => `${target} ${gear}`);
    const spatial = [`site="${site}"`, `site="${site}" refsite="${second}"`, ...others.map((joint) => `${pick('joint', 'jointinparent')}="${joint}"`)];
    const target = pick(pick(...scalar), pick(...scalar), `${pick(...spatial)} ${gears}`, `cranksite="${site}" slidersite="${second}" cranklength="3" ${gear}`);
    const law = pick(
      'motor',
      `position kp="${between(0, 50)}" ${maybe(`kv="${between(0, 3)}"`, 0.5)} ${maybe('timeconst=".05"')}`,
      `velocity kv="${between(0, 3)}"`,
      `intvelocity kp="${between(0, 50)}" actrange="${range(0.2)}"`,
      `damper kv="${between(0, 3)}" ctrlrange="0 1"`,
      `cylinder timeconst="${between(0.02, 0.2)}" area="${between(0, 9)}" bias="1 -2 -.1"`,
      `muscle lengthrange="-2 3" ${pick('force="20"', 'force="60" vmax=".5"')}`,
      `general dyntype="filterexact" dynprm=".03" actearly="${pick(true, false)}" gaintype="affine" gainprm="3 1 -.2" biastype="affine" biasprm="${inCube(0.5).join(' ')}"`,
    );
    return `<${law} ${law.startsWith('muscle') ? pick(...scalar) : target} ${maybe(`forcerange="${range(10)}"`)}/>`;
  }

  const sections = `<tendon>${several(pick(1, 2, 3), tendon)}</tendon>
    <equality>${several(pick(0, 0, 1, 2), equality)}</equality><actuator>${several(pick(1, 3, 6), actuator)}</actuator>`;
  return text.replace('</mujoco>', `${sections}</mujoco>`);
}
