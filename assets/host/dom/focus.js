// Which element has the focus, and which can: https://html.spec.whatwg.org/#focus
const { dom } = require("host");
const { Event, fire } = require("web/events");
const { findUpward, isConnected, tagOf, wrap } = require("dom/registry");

const CONTROLS = new Set(["button", "input", "select", "textarea"]);

/** @type {number | null} */
let focused = null;
/** The focused field's text before the user typed in it, or null. If it differs, leaving fires `change`. */
let textBeforeTyping = null;
/** What the user last left in each field. */
const typedTexts = new Map();

function isDisabled(id) {
  if (!CONTROLS.has(tagOf(id))) return false;
  const disables = (each) => (each === id || tagOf(each) === "fieldset") && dom.attribute(each, "disabled") !== null;
  return findUpward(id, disables) !== null;
}

function isFocusableByDefault(id) {
  const tag = tagOf(id);
  return CONTROLS.has(tag) || tag === "summary" || (tag === "a" && dom.attribute(id, "href") !== null);
}

function isFocusable(id) {
  if (tagOf(id) === null || !(isFocusableByDefault(id) || dom.attribute(id, "tabindex") !== null)) return false;
  return !isDisabled(id) && require("dom/rendering").isRendered(id);
}

function focusedId() {
  if (focused !== null && !isConnected(focused)) focused = textBeforeTyping = null;
  return focused;
}

function focus(id) {
  if (isFocusable(id)) moveFocus(id);
}

function blur(id) {
  if (focusedId() === id) moveFocus(null);
}

/** @param {number | null} next */
function moveFocus(next) {
  const previous = focusedId();
  if (previous === next) return;
  focused = null;
  if (previous !== null) {
    commitTyping(previous);
    fireFocusEvent(previous, "blur", next);
    fireFocusEvent(previous, "focusout", next, true);
  }
  // A listener that has put the focus elsewhere has the last word.
  if (next === null || focused !== null) return;
  focused = next;
  fireFocusEvent(next, "focus", previous);
  if (focused === next) fireFocusEvent(next, "focusin", previous, true);
}

function fireFocusEvent(id, type, relatedId, bubbles = false) {
  const { FocusEvent } = require("dom/ui-events");
  fire(wrap(id), new FocusEvent(type, { bubbles, composed: true, view: globalThis, relatedTarget: wrap(relatedId) }));
}

/** Sets the focused field's value as the user's keystroke does. */
function typeInto(field, text) {
  textBeforeTyping ??= field.value;
  field.value = text;
  typedTexts.set(field, field.value);
}

/** Whether a field's value is the user's rather than the program's. */
function wasTyped(field) {
  return typedTexts.get(field) === field.value;
}

/** Fires `change` if the user's typing has changed the field. */
function commitTyping(id) {
  const hasChanged = textBeforeTyping !== null && textBeforeTyping !== wrap(id).value;
  textBeforeTyping = null;
  if (hasChanged) fire(wrap(id), new Event("change", { bubbles: true }));
}

module.exports = {
  blur,
  commitTyping,
  focus,
  focusedId,
  isDisabled,
  isFocusable,
  isFocusableByDefault,
  moveFocus,
  typeInto,
  wasTyped,
};
