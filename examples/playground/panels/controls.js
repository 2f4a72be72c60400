import { cssColor } from '../../lib/css-color.js';
import { element, rounded } from '../dom.js';

/** What is no number stays text, for the library to refuse in its own words. */
export function readNumber(text) {
  const value = Number(text.replace('−', '-'));
  return text.trim() === '' || Number.isNaN(value) ? text : value;
}

/** Rounding noise would fill the box with an exponent. */
const writeNumber = (value, digits = 6) => rounded(Math.abs(value) < 1e-9 ? 0 : value, digits);

const TYPES = {
  text: { create: () => element('input'), read: ({ value }) => value, write: (value) => ({ value }) },
  number: { create: () => element('input'), read: ({ value }) => readNumber(value), write: (value) => ({ value: writeNumber(value) }) },
  flag: { create: () => element('input', { type: 'checkbox' }), read: ({ checked }) => checked, write: (checked) => ({ checked }) },
  color: {
    create: () => element('input', { type: 'color' }),
    read: ({ value }) => parseInt(value.slice(1), 16),
    write: (color = 0xc9d2e3) => ({ value: cssColor(color) }),
  },
  choice: {
    create: ({ options }) => element('select', {}, ...options.map((option) => new Option(option))),
    read: ({ value }) => value,
    write: (value) => ({ value }),
  },
};
const COMPONENT = { ...TYPES.number, write: (value) => ({ value: Math.abs(value) < 1000 ? String(Number(value.toFixed(3))) : writeNumber(value, 4) }) };

/** The inputs of a field, each `{ input, show(thing) }`. `onChange(change)` gets a function that writes the user's value to a thing. */
export function controlsOf(field, onChange) {
  const control = (type, label, get, set) => {
    const input = Object.assign(type.create(field), { ariaLabel: label, readOnly: !field.set, spellcheck: false });
    let isTyped = false;
    input.addEventListener('input', () => (isTyped = true));
    input.addEventListener('blur', () => (isTyped = false));
    input.addEventListener('change', () => {
      const value = type.read(input);
      isTyped = false;
      onChange((thing) => set(thing, value));
    });
    return {
      input,
      show(thing, isPaused) {
        // A value that moves must hold still to be typed over.
        if (isTyped || (document.activeElement === input && !isPaused)) return;
        for (const [key, value] of Object.entries(type.write(get(thing)))) if (input[key] !== value) input[key] = value;
      },
    };
  };
  if (field.type !== 'vector') return [control(TYPES[field.type], field.label, field.get, field.set)];
  // The other two components keep every digit.
  const setAxis = (axis) => (thing, value) => field.set(thing, Object.assign(field.get(thing), { [axis]: value }));
  return [...'xyz'].map((name, axis) => control(COMPONENT, `${field.label} ${name}`, (thing) => field.get(thing)[axis], setAxis(axis)));
}
