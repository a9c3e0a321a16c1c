// Making elements. Text only ever becomes a text node, so no program or lesson can add markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null>} Attributes */

const ICONS = {
  play: "M7 4.5v11l9-5.5z",
  pause: "M6.5 5v10h1V5zM12.5 5v10h1V5z",
  back: "M12.5 4.5 7 10l5.5 5.5",
  forward: "M7.5 4.5 13 10l-5.5 5.5",
  right: "M4 10.5l4 4 8-9",
  wrong: "M5 5l10 10M15 5 5 15",
  open: "M6 10h8",
  contents: "M3.5 5h13M3.5 10h13M3.5 15h13",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string | Attributes} [attributes] A string is the class. @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, typeof attributes === "string" ? { class: attributes } : attributes);
  fill(element, ...children);
  return element;
}

/** @template {keyof SVGElementTagNameMap} Tag @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children */
export function svgEl(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

/** `false` and `null` remove one. @param {Element} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== null && child !== undefined));
}

/** @param {string | Attributes} attributes @param {() => void} onPress @param {Child[]} children */
export function button(attributes, onPress, ...children) {
  const element = el("button", attributes, ...children);
  element.addEventListener("click", onPress);
  return element;
}

/** @param {keyof typeof ICONS} name @param {string} [label] Without one it is only decoration. */
export function icon(name, label) {
  const meaning = /** @type {Attributes} */ (label ? { role: "img", "aria-label": label } : { "aria-hidden": true });
  return svgEl("svg", { class: `icon icon-${name}`, viewBox: "0 0 20 20", ...meaning }, svgEl("path", { d: ICONS[name] }));
}

/**
 * Scrolls `pane` alone, since `scrollIntoView` would also move a page that embeds this one.
 * @param {Element} pane @param {Element} target
 */
export function bringIntoSight(pane, target, margin = 0) {
  const [outer, inner] = [pane.getBoundingClientRect(), target.getBoundingClientRect()];
  const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(pane);
  const [above, below] = [scrollPaddingTop, scrollPaddingBottom].map((covered) => margin + (parseFloat(covered) || 0));
  const [toTop, toBottom] = [inner.top - above - outer.top, inner.bottom + below - outer.bottom];
  if (toTop < 0) pane.scrollTop += toTop;
  else if (toBottom > 0) pane.scrollTop += Math.min(toTop, toBottom);
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Whether player.css has put the panels in one column. */
export function isOneColumn() {
  return matchMedia("(max-width: 759px)").matches;
}
