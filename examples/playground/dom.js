export const byId = (id) => document.getElementById(id);

/** Strings among `children` become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows `text` in an element, which is hidden while there is none. */
export function showText(target, text) {
  if (target.textContent !== (text ?? '')) target.textContent = text;
  target.hidden = !text;
}

/** Gives a menu these `[label, value]` pairs. It keeps the options that it has, or a click on one would be lost while a script adds things. */
export function showOptions(select, pairs) {
  select.length = pairs.length;
  pairs.forEach(([label, value], i) => {
    const option = select.options[i];
    if (option.textContent !== label || option.value !== value) Object.assign(option, { textContent: label, value });
  });
}

/** A number to `digits` significant digits, with no trailing zeros. */
export const rounded = (value, digits) => String(Number(value.toPrecision(digits)));
