// Which element has the focus, and which can: https://html.spec.whatwg.org/#focus
const host = require("host");
const { Event, fire } = require("web/events");
const { watchers } = require("dom/mutations");
const { findAround, findUpward, isConnected, rootsByHost, shadowIncludingContains, tagOf, wrap } = require("dom/registry");

const { dom } = host;
const CONTROLS = new Set(["button", "input", "select", "textarea"]);
const FRAME_MS = 17;

/** @type {number | null} */
let focused = null;
/** The focused field's text before the user typed in it, or null. If it differs, leaving fires `change`. */
let textBeforeTyping = null;
/** What the user last left in each field. */
const typedTexts = new Map();
let isFixupPending = false;
/** The dialogs that have been shown as modal, the topmost last. */
let modals = [];

function isDisabled(id) {
  if (!CONTROLS.has(tagOf(id))) return false;
  return dom.attribute(id, "disabled") !== null || findUpward(id, isDisabledByParent) !== null;
}

/** A disabled fieldset disables all that it holds, except its legend. */
function isDisabledByParent(id) {
  const parent = dom.parent(id);
  if (tagOf(parent) !== "fieldset" || dom.attribute(parent, "disabled") === null) return false;
  return id !== dom.children(parent).find((child) => tagOf(child) === "legend");
}

/** @returns {"true" | "false" | "plaintext-only" | "inherit"} */
function editableState(id) {
  const state = tagOf(id) === null ? null : dom.attribute(id, "contenteditable")?.toLowerCase();
  if (state === "") return "true";
  return ["true", "false", "plaintext-only"].includes(state) ? state : "inherit";
}

function isEditable(id) {
  const decider = findUpward(id, (each) => editableState(each) !== "inherit");
  return decider !== null && editableState(decider) !== "false";
}

function isFocusableByDefault(id) {
  const tag = tagOf(id);
  return CONTROLS.has(tag) || tag === "summary" || (tag === "a" && dom.attribute(id, "href") !== null);
}

/** @param {number} id */
function setModal(id, isModal) {
  modals = modals.filter((other) => other !== id).concat(isModal ? [id] : []);
}

/** @returns {number | undefined} */
function topModal() {
  return modals.findLast(isConnected);
}

/** Whether it takes neither the focus nor the user's input: it is behind a modal dialog, or marked so. */
function isInert(id) {
  const modal = topModal();
  const barrier = findAround(id, (each) => each === modal || (tagOf(each) !== null && dom.attribute(each, "inert") !== null));
  return modal === undefined ? barrier !== null : barrier !== modal;
}

function isFocusable(id) {
  if (tagOf(id) === null) return false;
  const isEditor = !["inherit", "false"].includes(editableState(id));
  const takesFocus = isFocusableByDefault(id) || isEditor || dom.matches(id, "dialog, [tabindex]");
  return takesFocus && !isDisabled(id) && !isInert(id) && dom.hasBox(id);
}

/** @returns {number | undefined} The first descendant that matches `selector` and can take the focus. */
function firstFocusable(root, selector) {
  return dom.select(root, selector).find(isFocusable);
}

/** Focuses the element that the markup asks for, unless the focus is already somewhere. */
function autofocus() {
  const id = firstFocusable(dom.root, "[autofocus]");
  if (id !== undefined && focusedId() === null) moveFocus(id);
}

function focusedId() {
  if (focused !== null && !isConnected(focused)) focused = textBeforeTyping = null;
  return focused;
}

function focus(id) {
  const root = rootsByHost.get(id);
  const target = wrap(root)?.delegatesFocus ? (firstFocusable(root, "*") ?? id) : id;
  if (isFocusable(target)) moveFocus(target);
}

function blur(id) {
  if (focusedId() === id || shadowIncludingContains(rootsByHost.get(id), focused)) moveFocus(null);
}

/** @param {number | null} next */
function moveFocus(next) {
  const previous = focusedId();
  if (previous === next) return;
  setFocused(null);
  if (previous !== null) {
    commitTyping(previous);
    fireFocusEvent(previous, "blur", next);
    fireFocusEvent(previous, "focusout", next, true);
  }
  // A listener that has put the focus elsewhere has the last word.
  if (next === null || focused !== null || !isFocusable(next)) return;
  setFocused(next);
  fireFocusEvent(next, "focus", previous);
  if (focused === next) fireFocusEvent(next, "focusin", previous, true);
}

/** Changes to the tree are of interest only while something has the focus. */
function setFocused(id) {
  focused = id;
  dom.setPointed("focus", id);
  watchers.removing = id === null ? null : blurWithin;
  watchers.attributeChanged = id === null ? null : scheduleFixup;
}

function blurWithin(root) {
  if (shadowIncludingContains(root, focused)) moveFocus(null);
}

/** An element that is disabled or hidden keeps the focus until the next frame's callbacks have run. */
function scheduleFixup(changed) {
  if (isFixupPending || !shadowIncludingContains(changed, focused) || isFocusable(focused)) return;
  isFixupPending = true;
  host.schedule({ api: "blur", detail: require("dom/node").labelOf(focused) }, "dom", FRAME_MS, () => {
    isFixupPending = false;
    if (focused !== null && !isFocusable(focused)) moveFocus(null);
  });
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
  autofocus,
  blur,
  commitTyping,
  editableState,
  firstFocusable,
  focus,
  focusedId,
  isDisabled,
  isEditable,
  isFocusable,
  isFocusableByDefault,
  isInert,
  moveFocus,
  setModal,
  topModal,
  typeInto,
  wasTyped,
};
