// Prints the tables of README.md and docs/performance.md from a saved run. A table whose rows were not run is left out.
import { nameOf } from './lib/options.mjs';
import { engineName, fastestSoundPeer, faultOf, FAULTS, isOfShapes, isPeer, isRigid, oursIn, ratioOf, rigidSummary, timedPeers } from './lib/results.mjs';
import { readSaved } from './lib/saved.mjs';
import { format, formatFigure, formatRatio, markdownTable } from './lib/table.mjs';
import { accuracyScenes } from './scenes/accuracy.mjs';
import { shapeScenes } from './scenes/shapes.mjs';

const OVERLAP = ['overlap mm', 'worst overlap mm'];
/** For each scene, what it is, with # for its size, and the figures that the docs quote. The README quotes the first. */
const SCENES = {
  mixed: ['# mixed bodies in a pit', ...OVERLAP],
  drum: ['# bodies in a turning drum', ...OVERLAP],
  rain: ['# bodies that come and go', ...OVERLAP],
  cubes: ['# cubes, with teleports and events', ...OVERLAP],
  pyramids: ['About # boxes in pyramids', 'top drift mm', 'overlap mm'],
  ragdolls: ['Ragdolls of about # bodies in all', 'worst joint gap mm', 'overlap mm'],
  hulls: ['# hulls in a pit', ...OVERLAP],
  cylinders: ['# cylinders in a pit', ...OVERLAP],
  level: ['# bodies tumble through a level', 'depth mm', 'worst depth mm', 'escaped'],
  terrain: ['# bodies tumble over a height field', 'depth mm', 'worst depth mm', 'escaped'],
  'level-rays': ['5,000 rays at about # triangles', 'right %'],
  'level-casts': ['500 capsule casts at about # triangles', 'right %'],
  cooking: ['Preparing a mesh of # triangles', 'bytes a triangle', 'JS bytes a triangle', 'right %'],
  'cloth-mesh': ['Cloth of #², sliding over a mesh', 'worst stretch %', 'mean stretch %', 'worst in run %'],
  characters: ['# walking and jumping on a level', 'mean speed m/s', 'escaped'],
  vehicles: ['# driving on a level', 'mean speed m/s', 'escaped'],
  sleepers: ['100 balls roll past # boxes', 'box drift mm'],
  voxels: ['# bodies tumble on blocks', 'deepest in run mm', 'deepest at end mm'],
  sandbox: ['A chain and about # spheres', 'worst stretch %', 'overlap mm'],
  pile: ['# spheres in a pit', 'overlap mm', 'mean speed m/s'],
  cloth: ['Cloth of #², hung by two corners', 'worst stretch %', 'mean stretch %', 'worst in run %'],
  drape: ['Cloth of #², over a sphere', 'worst stretch %', 'mean stretch %'],
  heap: ['Cloth of #², folding on itself', 'crossing edges', 'merged vertices'],
  jelly: ['# soft cubes in a pit', 'worst volume error %', 'vertices inside'],
  ropes: ['# ropes with loads', 'worst link stretch %', 'energy lost %'],
  towing: ['# ropes that tow sleds over the ground', 'worst link stretch %', 'worst rope stretch %'],
  capes: ['# skinned capes on running figures', 'worst stretch %'],
  rays: ['10,000 rays among # shapes', 'wrong of 500'],
  readback: ['Reading # positions', 'wrong'],
  rollback: ['Snapshot and restore of # bodies', 'of a tick %', 'wrong after replay'],
  startup: ['From import to the first tick', 'gzip kB'],
};
const HEADLINE_ERRORS = {
  'A rope under 1,000 kg': ['loadedChain', '1000: worst stretch %'],
  'A box under 1,000 times its mass': ['massRatio', '1000: worst sink mm'],
  'A jointed chain under 1,000 kg': ['rigidChain', 'ball: worst joint gap mm'],
};
const HEADLINE_ROWS = ['pile', 'cloth:64', 'jelly', 'ropes', 'mixed:300', 'drum:300', 'cubes:300', 'ragdolls:300', 'rollback', 'startup'];

const { host, seed, repeats, rows } = readSaved();
const timedRows = rows.filter(({ scene, results }) => scene in SCENES && oursIn(results));
const rowCalled = (name) => rows.find((row) => row.scene === name || nameOf(row) === name);

const titleOf = ({ scene, size }) => SCENES[scene][0].replace('#', format(size));
const quotedFigures = ({ scene }, { figures = {} }) =>
  SCENES[scene].slice(1).flatMap((label) => (label in figures ? formatFigure([label, figures[label]]) : []));

function qualityOf(row, result) {
  const fault = faultOf(result);
  const isQuoted = FAULTS.some((label) => fault?.startsWith(`${label}:`) && SCENES[row.scene].includes(label));
  return `${fault ? `Not sound${isQuoted ? '' : ` (${fault})`}: ` : ''}${quotedFigures(row, result).join('; ')}`;
}

/** Ours, the fastest sound peer, and any peer that is faster but not sound. */
function speedLines(row) {
  const peers = timedPeers(row.results);
  const shown = peers.slice(0, peers.indexOf(fastestSoundPeer(row.results)) + 1 || undefined);
  const ours = oursIn(row.results);
  return [ours, ...shown].map((result) => ({
    Scene: result === ours ? `\`${row.scene}\`: ${titleOf(row).replace(/^./, (first) => first.toLowerCase())}` : '',
    Engine: result === ours ? '**tautline**' : engineName(result),
    'Mean, ms': result.ms,
    p99: result.p99,
    Worst: result.worst,
    "Times tautline's": result === ours ? '' : formatRatio(ours.ms && result.ms / ours.ms),
    Quality: qualityOf(row, result),
  }));
}

function headlineError([title, [scene, label]]) {
  const results = rowCalled(scene)?.results.filter(({ figures }) => typeof figures?.[label] === 'number') ?? [];
  const [best] = results.filter(isPeer).sort((a, b) => a.figures[label] - b.figures[label]);
  const cellOf = ({ figures }) => formatFigure([label.split(': ')[1], figures[label]]);
  return best && oursIn(results) ? [[title, cellOf(oursIn(results)), `${engineName(best)}: ${cellOf(best)}`]] : [];
}

function headlineTime(name) {
  const row = rowCalled(name);
  if (!row || !ratioOf(row)) return [];
  const peer = fastestSoundPeer(row.results);
  const cellOf = (result) => [`${format(result.ms)} ms`, ...quotedFigures(row, result).slice(0, 1)].join('; ');
  return [[titleOf(row), cellOf(oursIn(row.results)), `${engineName(peer)}: ${cellOf(peer)}`]];
}

const headlineLines = [...Object.entries(HEADLINE_ERRORS).flatMap(headlineError), ...HEADLINE_ROWS.flatMap(headlineTime)].map(([title, ours, peer]) => ({
  'Scene, at default settings': title,
  tautline: ours,
  'The best peer': peer,
}));

/** A line for each scene, and a column for each size. */
function ratioLines(isWanted, columnOf) {
  const lines = {};
  for (const row of timedRows.filter(isWanted)) {
    const line = (lines[row.scene] ??= { Scene: `\`${row.scene}\`` });
    if (ratioOf(row)) Object.assign(line, columnOf(row, `${formatRatio(ratioOf(row))}, ${engineName(fastestSoundPeer(row.results))}`));
  }
  return Object.values(lines).filter((line) => Object.keys(line).length > 1);
}

const byBodies = ({ size }, cell) => ({ [`${format(size)} bodies`]: cell });
/** These scenes count different things, so each cell names its size. */
const byRank = ({ scene, size }, cell) => ({
  [['Small', 'Medium', 'Large'][shapeScenes[scene].sizes.indexOf(size)] ?? format(size)]: `${cell} (${format(size)})`,
});

const threadLines = timedRows.flatMap((row) => {
  const [one, two] = [oursIn(row.results), row.results.find(({ engine }) => engine === 'tautline-2')];
  if (!one.ms || !two?.ms) return [];
  const gain = { 'Times as fast as one thread': formatRatio(one.ms / two.ms), Hash: one.hash && (one.hash === two.hash ? 'Same' : 'Differs') };
  return { Scene: `\`${nameOf(row)}\``, 'Mean, ms': two.ms, p99: two.p99, Worst: two.worst, ...gain };
});

/** A line for each figure, and a column for each engine. */
function figureLines({ results }, title) {
  const labels = new Set(results.flatMap(({ figures = {} }) => Object.keys(figures)));
  return [...labels].map((label, i) => ({
    ...(title && { Scene: i ? '' : title }),
    Figure: label,
    ...Object.fromEntries(results.map((result) => [engineName(result), result.failure ?? result.figures[label] ?? ''])),
  }));
}

const sections = {
  'README.md': headlineLines,
  'Rigid scenes: times as fast as the fastest sound peer': ratioLines(isRigid, byBodies),
  'Rigid scenes': timedRows.filter(isRigid).flatMap(speedLines),
  'Shapes: times as fast as the fastest sound peer': ratioLines(isOfShapes, byRank),
  Shapes: timedRows.filter(isOfShapes).flatMap(speedLines),
  'Other scenes': timedRows.filter((row) => !isRigid(row) && !isOfShapes(row)).flatMap(speedLines),
  'First calls': rows.filter(({ scene }) => scene === 'firsts').flatMap((row) => figureLines(row)),
  Threads: threadLines,
  Accuracy: rows.filter(({ scene }) => scene in accuracyScenes).flatMap((row) => figureLines(row, `\`${row.scene}\``)),
};

console.log(`${host}, with seed ${seed} and ${repeats} repeats.\n`);
for (const [title, lines] of Object.entries(sections)) if (lines.length) console.log(`## ${title}\n\n${markdownTable(lines)}`);
console.log(rigidSummary(rows, ratioOf, 'the fastest sound peer'));
