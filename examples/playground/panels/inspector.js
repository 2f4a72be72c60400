import { byId, element, showOptions, showText } from '../dom.js';
import * as actions from '../simulation/actions.js';
import { isNode, labelOf } from '../simulation/roster.js';
import { ADDITIONS, COLORS, roomNear } from './additions.js';
import { controlsOf, readNumber } from './controls.js';
import { fieldsOf } from './fields.js';
import { shapeLabel } from './shapes.ts';

/** Rows of the list. A click in the view selects any other. */
const MOST_LISTED = 300;
/** Metres above a thing, at which "a fixed point" is. */
const HANGER = 2;

function withCommaAdvice(message) {
  const [, whole, fraction] = /"(-?\d+),(\d+)"/.exec(message) ?? [];
  return whole ? `${message} If that is a decimal comma, write ${whole}.${fraction}.` : message;
}

/** The panel that adds, lists, edits and removes things. Returns a function that makes it match the world. */
export function createInspector(player, views) {
  const [list, links] = [byId('list'), byId('link')];
  let shown = {};
  let controls = [];

  /** Says whether it was done. */
  function attempt(createAction) {
    try {
      const made = player.perform(createAction());
      if (player.timeline.run.roster.idOf(made)) player.select(made);
      update();
      showText(byId('refusal'));
      return true;
    } catch (error) {
      showText(byId('refusal'), withCommaAdvice(error.message));
      return false;
    }
  }

  function addition() {
    const [size, { world, script }] = [readNumber(byId('size').value), player.timeline.run];
    if (!(size > 0)) throw new RangeError(`The size must be a number of metres above 0, such as 0.5, not "${size}".`);
    const [x, y, z] = views.view.centre();
    const position = roomNear(world, [x, Math.max(y, world.ground ? world.ground.height + size : -Infinity), script ? 0 : z], size);
    const options = { position, size, color: COLORS[(world.bodies.length + world.assemblies.length) % COLORS.length], isPlanar: Boolean(script) };
    const build = ADDITIONS[byId('addition').value];
    return actions.add((world) => build(world, options));
  }

  byId('addition').append(...Object.keys(ADDITIONS).map((name) => new Option(name)));
  byId('add').addEventListener('click', () => player.timeline && attempt(addition));
  byId('remove').addEventListener('click', () => attempt(() => actions.remove(shown.selected.id)) && player.select());
  links.addEventListener('change', () => {
    const [from, { id, thing }] = [links.value, shown.selected];
    links.value = '';
    attempt(() => actions.link(from === 'world' ? undefined : from, id, thing.position.add([0, HANGER])));
  });
  list.addEventListener('change', () => player.timeline.choose(list.value));

  function showList({ entries }, selected, chosen) {
    const { assemblies } = player.world;
    const parts = new Set(
      assemblies.flatMap(({ particles, constraints, bodies, joints, couplings }) => [...particles, ...constraints, ...bodies, ...joints, ...couplings]),
    );
    const all = [...entries.values()];
    const named = all.filter(({ thing }) => thing.name !== undefined);
    const listed = [...named, ...all.filter(({ thing }) => thing.name === undefined && !parts.has(thing))].slice(0, MOST_LISTED);
    if (selected && !listed.includes(selected)) listed.unshift(selected);
    const optionOf = (entry) => [labelOf(entry), entry.id];
    showOptions(list, [['The world', ''], ...(chosen && !selected ? [[`${chosen.label} (absent)`, chosen.id]] : []), ...listed.map(optionOf)]);
    if (list.selectedOptions[0]?.value !== (chosen?.id ?? '')) list.value = chosen?.id ?? '';
    const others = listed.filter((entry) => isNode(entry) && entry !== selected);
    showOptions(links, [['Link to…', ''], ['a fixed point above', 'world'], ...others.map(optionOf)]);
  }

  function showFields({ world, ySign }, selected, chosen) {
    const fields = chosen && !selected ? [] : fieldsOf(selected ?? { kind: 'world', thing: world }, ySign);
    const rows = fields.map((field) => ({
      field,
      own: controlsOf(field, (change) => attempt(() => actions.change(selected?.id, change))),
    }));
    controls = rows.flatMap(({ own }) => own);
    byId('fields').replaceChildren(
      ...rows.flatMap(({ field, own }) => [element('span', {}, field.label), element('div', {}, ...own.map(({ input }) => input))]),
    );
    byId('selected-tools').hidden = !selected;
    links.hidden = !selected || !isNode(selected);
    showText(byId('refusal'));
  }

  function update() {
    const { timeline, selected, paused } = player;
    const { run, chosen } = timeline;
    const shape = selected?.kind === 'body' ? shapeLabel(selected.thing) : undefined;
    // A body that a script makes anew keeps its fields, in which the user may be typing.
    const subject = selected && isNode(selected) ? selected.id : (selected ?? chosen);
    const now = { run, selected, subject, shape, entries: run.roster.entries, name: selected?.thing.name };
    if (Object.keys(now).some((key) => now[key] !== shown[key])) showList(run.roster, selected, chosen);
    if (run !== shown.run || subject !== shown.subject || shape !== shown.shape) showFields(run, selected, chosen);
    shown = now;
    for (const control of controls) control.show(selected?.thing ?? run.world, paused);
  }

  return update;
}
