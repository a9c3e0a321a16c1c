// Rewrites the pseudo-classes that the core lacks: https://html.spec.whatwg.org/#pseudo-classes
const host = require("host");
const { words } = require("dom/interfaces");
const { contains, hostsByRoot, isUndefined, rootOf, selectInclusive, tagOf, wrap } = require("dom/registry");

const { dom } = host;
const NOTHING = ":not(*)";
/** The core takes a fragment for an element of this name. */
const FRAGMENT = String.raw`\#document-fragment`;
const TOPMOST = `:not(${FRAGMENT}, :not(${FRAGMENT}) > *)`;
const CONTROLS = "button, input, select, textarea";
const TEXT_TYPES = words("email number password search tel text textarea url");
const DATE_TYPES = words("date datetime-local month time week");
/** Escapes and strings come first, so that their colons are passed over. */
const PSEUDO = /\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(::?)([\w-]+)(\()?/g;

const PSEUDO_ELEMENTS = words(
  "after backdrop before cue details-content file-selector-button first-letter first-line grammar-error marker " +
    "placeholder selection spelling-error target-text view-transition",
);
const WITH_ONE_COLON = words("after before first-letter first-line");
const NOT_SIMULATED = words(
  ":active :autofill :default :dir :focus-visible :fullscreen :future :host :host-context :lang :modal " +
    ":past :picture-in-picture :popover-open :state :user-invalid :user-valid :-webkit-autofill " +
    "::highlight ::part ::slotted",
);

const focusedId = () => require("dom/focus").focusedId();

/** @type {Record<string, (root: number) => string>} */
const STATES = {
  __proto__: null,
  "any-link": () => ":is(a, area)[href]",
  link: () => ":is(a, area)[href]",
  open: () => ":is(details, dialog)[open]",
  checked: (root) => those(root, "input, option", isChecked),
  indeterminate: (root) => those(root, "input, progress", isIndeterminate),
  defined: (root) => `:not(${anyOf(selectInclusive(root, "*").filter(isUndefined))})`,
  focus: (root) => only(root, focusedId()),
  "focus-within": (root) => withAncestors(root, focusedId()),
  hover: (root) => withAncestors(root, require("dom/pointer").hovered),
  target: (root) => those(root, "[id]", ({ id }) => id !== "" && `#${encodeURI(id)}` === globalThis.location.hash),
  required: (root) => those(root, CONTROLS, isRequired),
  optional: (root) => those(root, CONTROLS, (control) => !isRequired(control)),
  valid: (root) => those(root, `${CONTROLS}, fieldset, form`, (element) => validStateOf(element) === true),
  invalid: (root) => those(root, `${CONTROLS}, fieldset, form`, (element) => validStateOf(element) === false),
  "in-range": (root) => those(root, "input", (input) => hasRange(input) && !isOutOfRange(input)),
  "out-of-range": (root) => those(root, "input", (input) => hasRange(input) && isOutOfRange(input)),
  "placeholder-shown": (root) => those(root, "[placeholder]", showsPlaceholder),
  "read-write": (root) => those(root, "input, textarea, [contenteditable], [contenteditable] *", isWritable),
  "read-only": (root) => `:not(${STATES["read-write"](root)})`,
};

/**
 * @param {number} id Any node of the tree that the selector will be matched in.
 * @param {string} selector
 * @returns {string} What is not valid is left for the core to refuse.
 */
function rewrite(id, selector) {
  return selector.replace(PSEUDO, (text, colons, written, parenthesis) => {
    if (!colons) return text;
    const name = written.toLowerCase();
    if (NOT_SIMULATED.includes(colons + name)) host.unsupported(colons + name);
    if (parenthesis) return text;
    if (colons === "::") return PSEUDO_ELEMENTS.includes(name) || name.startsWith("-webkit-") ? NOTHING : text;
    return WITH_ONE_COLON.includes(name) ? NOTHING : (STATES[name]?.(rootOf(id)) ?? text);
  });
}

/** Selects the `candidates` whose objects pass `test`. */
function those(root, candidates, test) {
  return anyOf(selectInclusive(root, candidates).filter((id) => test(wrap(id))));
}

function anyOf(ids) {
  return ids.length === 0 ? NOTHING : `:is(${ids.map(pathTo).join()})`;
}

/** The element, or the host that stands for it in this tree, or null. */
function asSeenIn(root, id) {
  while (id !== null && !contains(root, id)) id = hostsByRoot.get(rootOf(id)) ?? null;
  return id;
}

function only(root, id) {
  const seen = asSeenIn(root, id);
  return anyOf(seen === null ? [] : [seen]);
}

function withAncestors(root, id) {
  const ids = [];
  for (id = asSeenIn(root, id); tagOf(id) !== null; id = dom.parent(id)) ids.push(id);
  return anyOf(ids);
}

/** Names an element by its place. Marking it with an attribute would count as a change to the page. */
function pathTo(id) {
  const parent = dom.parent(id);
  const place = parent === null ? "" : `:nth-child(${dom.childElements(parent).indexOf(id) + 1})`;
  return tagOf(parent) === null ? TOPMOST + place : `${pathTo(parent)} > ${place}`;
}

function isChecked(element) {
  return element.localName === "option"
    ? element.selected
    : ["checkbox", "radio"].includes(element.type) && element.checked;
}

function isIndeterminate(element) {
  if (element.localName === "progress") return element.position === -1;
  if (element.type !== "radio") return element.type === "checkbox" && element.indeterminate;
  return ![element, ...require("dom/fields").otherRadios(element)].some((radio) => radio.checked);
}

function isRequired({ required, type }) {
  return Boolean(required) && !words("button color hidden image range reset submit").includes(type);
}

/** @returns {boolean | null} Null for a control that is not validated. */
function validStateOf(element) {
  if (element.localName !== "form" && element.localName !== "fieldset") {
    return element.willValidate ? element.validity.valid : null;
  }
  return Array.from(element.elements).every((control) => !control.willValidate || control.validity.valid);
}

function hasRange({ willValidate, type, min, max }) {
  const hasLimit = (type === "number" || DATE_TYPES.includes(type)) && (min !== "" || max !== "");
  return willValidate && (hasLimit || type === "range");
}

function isOutOfRange({ validity }) {
  return validity.rangeUnderflow || validity.rangeOverflow;
}

function showsPlaceholder({ type, value }) {
  return TEXT_TYPES.includes(type) && value === "";
}

function isWritable(element) {
  if (element.localName !== "input" && element.localName !== "textarea") return element.isContentEditable;
  return (TEXT_TYPES.includes(element.type) || DATE_TYPES.includes(element.type)) && element.willValidate;
}

exports.rewrite = rewrite;
