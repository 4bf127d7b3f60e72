// Building the page. Strings only ever become text nodes, so a name is never read as markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

// The key finds the button again when its part of the page is redrawn.
export const button = (key, onclick, attributes, ...children) =>
  h("button", { type: "button", "data-key": key, onclick, ...attributes }, children);

// Focuses the control with that key or, if it is gone or disabled, the part of the page that held it.
export function focusKey(key, within = document.body) {
  const control = key && within.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control) control.focus({ preventScroll: true });
  if (document.activeElement === control) return;
  within.tabIndex = -1;
  within.focus({ preventScroll: true });
}

// Replaces an element's children and keeps the keyboard's place.
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...present(children));
  if (focused) focusKey(focused.dataset.key, element);
}

const drawn = new WeakMap();

// Redraw only when the facts have changed, so that nothing is swapped from under a finger.
export function redraw(element, facts, draw) {
  const print = JSON.stringify([document.documentElement.lang, facts]);
  if (drawn.get(element) === print) return false;
  drawn.set(element, print);
  fill(element, draw());
  return true;
}
