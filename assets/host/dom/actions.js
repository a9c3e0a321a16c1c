// A real user's clicks and keystrokes. Each is a series of events with an empty stack between listeners.
const host = require("host");
const { fire } = require("web/events");
const focus = require("dom/focus");
const pointer = require("dom/pointer");
const { drawn, findAround, isConnected, isElement, rootsByHost, surrounds, tagOf, wrap } = require("dom/registry");
const { InputEvent, KeyboardEvent, MouseEvent, PointerEvent } = require("dom/ui-events");

const { dom } = host;
const BUBBLING = { bubbles: true, cancelable: true, composed: true, view: globalThis };
const MOUSE = { pointerId: 1, pointerType: "mouse", isPrimary: true };
const NAMED_KEYS = {
  Backspace: { code: "Backspace", keyCode: 8 },
  Enter: { code: "Enter", keyCode: 13 },
  " ": { code: "Space", keyCode: 32 },
};

host.on("action", (node, kind, text, x, y) => {
  let id = findAround(node, isElement);
  if (id === null || !isConnected(id)) return;
  pointer.lastActionMs = host.time();
  if (kind === "click") id = aim(id, x, y);
  // A click on what is inert lands on the modal dialog's backdrop, or on the page behind.
  if (kind === "click") click(focus.isInert(id) ? (focus.topModal() ?? findAround(id, (each) => !focus.isInert(each))) : id);
  else if (!focus.isDisabled(id) && !focus.isInert(id)) enter(id, text);
});

/** The pointer's place in the viewport. */
let place = { clientX: 0, clientY: 0 };

/** Moves the pointer to an element, and returns the one that a click there lands on. */
function aim(id, x, y) {
  // A user scrolls to what is out of sight.
  const isOutside = ([, top, , height]) => top + height <= 0 || top >= dom.viewport()[1];
  if (isOutside(dom.boxes(id)?.bounding ?? [0, 0, 1, 1])) wrap(id).scrollIntoView({ block: "center" });
  const [left, top, width, height] = dom.boxes(id)?.bounding ?? [0, 0, 0, 0];
  const [clientX, clientY] = [Math.floor(left + (x ?? width / 2)), Math.floor(top + (y ?? height / 2))];
  place = { clientX, clientY, screenX: clientX, screenY: clientY };
  // No selector of the page's can name what a component draws, so the pointer has to find it.
  const hit = rootsByHost.size === 0 ? null : dom.elementAt(clientX, clientY);
  const component = findAround(hit, (each) => rootsByHost.has(each));
  return surrounds(id, component) ? hit : id;
}

function click(id) {
  hover(id);
  const wasRendered = dom.hasBox(id);
  const isEnabled = () => findAround(id, focus.isDisabled) === null;
  const wantsMouseEvents = firePointer(id, "pointerdown", { buttons: 1 });
  const mayMoveFocus = !wantsMouseEvents || !isEnabled() || fireMouse(id, "mousedown", { buttons: 1, detail: 1 });
  if (mayMoveFocus) focus.moveFocus(findAround(id, focus.isFocusable));
  if (!isConnected(id)) return;
  // If the press has hidden the element, the button comes up over the page behind it.
  if (wasRendered && !dom.hasBox(id)) id = dom.children(dom.root).find(isElement);
  firePointer(id, "pointerup");
  if (wantsMouseEvents && isEnabled()) fireMouse(id, "mouseup", { detail: 1 });
  if (isConnected(id) && isEnabled()) firePointer(id, "click", { detail: 1, isPrimary: false });
}

/** Brings the pointer from the last clicked element to this one. */
function hover(id) {
  const { hovered } = pointer;
  if (id === hovered) return;
  const left = hovered !== null && isConnected(hovered) ? hovered : null;
  pointer.hovered = id;
  dom.setPointed("hover", id);
  for (const [device, fireAt] of [
    ["pointer", firePointer],
    ["mouse", fireMouse],
  ]) {
    const alone = { bubbles: false, cancelable: false, composed: false };
    if (left !== null) fireAt(left, `${device}out`, { relatedTarget: wrap(id) });
    for (const each of ancestorsApart(left, id)) fireAt(each, `${device}leave`, { ...alone, relatedTarget: wrap(id) });
    fireAt(id, `${device}over`, { relatedTarget: wrap(left) });
    for (const each of ancestorsApart(id, left).reverse())
      fireAt(each, `${device}enter`, { ...alone, relatedTarget: wrap(left) });
  }
  firePointer(id, "pointermove");
  fireMouse(id, "mousemove");
}

/** `id` and its ancestors, up to those that hold `other` too. */
function ancestorsApart(id, other) {
  const ids = [];
  for (; id !== null && !surrounds(id, other); id = drawn.parent(id)) ids.push(id);
  return ids;
}

function firePointer(id, type, init) {
  return fire(wrap(id), new PointerEvent(type, { ...BUBBLING, ...MOUSE, ...place, ...init }));
}

function fireMouse(id, type, init) {
  return fire(wrap(id), new MouseEvent(type, { ...BUBBLING, ...place, ...init }));
}

/** Leaves `text` in a field by one keystroke, or picks it from a list. */
function enter(id, text) {
  const field = wrap(id);
  focus.focus(id);
  if (tagOf(id) === "select" || field.type === "range") {
    field.value = text;
    require("dom/controls").fireInputAndChange(field);
    return;
  }
  const key = keyThatLeaves(text, field.value);
  const types = key !== "Backspace";
  if (fireKey(field, "keydown", key) && (!types || fireKey(field, "keypress", key))) {
    if (key === "Enter" && tagOf(id) === "input") pressEnter(id);
    else if (!field.readOnly) edit(field, key, text);
  }
  fireKey(wrap(focus.focusedId()) ?? field, "keyup", key);
}

function keyThatLeaves(text, before) {
  if (text === "" || (text.length < before.length && before.startsWith(text))) return "Backspace";
  return text.endsWith("\n") ? "Enter" : [...text].at(-1);
}

function pressEnter(id) {
  if (!fire(wrap(id), new InputEvent("beforeinput", { ...BUBBLING, view: null, inputType: "insertLineBreak", data: null }))) return;
  focus.commitTyping(id);
  const { form } = wrap(id);
  if (form) require("dom/forms").submitImplicitly(form);
}

function edit(field, key, text) {
  const inputType = { Backspace: "deleteContentBackward", Enter: "insertLineBreak" }[key] ?? "insertText";
  const init = { ...BUBBLING, view: null, inputType, data: inputType === "insertText" ? key : null };
  if (!fire(field, new InputEvent("beforeinput", init))) return;
  if (field.maxLength >= 0 && text.length > field.maxLength && key !== "Backspace") return;
  focus.typeInto(field, text);
  fire(field, new InputEvent("input", { ...init, cancelable: false }));
}

function fireKey(target, type, key) {
  const physical = NAMED_KEYS[key] ?? physicalKey(key);
  const charCode = type !== "keypress" ? 0 : key === "Enter" ? physical.keyCode : key.codePointAt(0);
  const keyCode = charCode || physical.keyCode;
  const init = {
    ...BUBBLING,
    key,
    code: physical.code,
    keyCode,
    charCode,
    shiftKey: /^[A-Z]$/.test(key),
  };
  return fire(target, new KeyboardEvent(type, init));
}

/** The key of a US keyboard that types a letter or a digit. */
function physicalKey(character) {
  if (!/^[a-z\d]$/i.test(character)) return { code: "", keyCode: 0 };
  const upper = character.toUpperCase();
  return { code: (/\d/.test(upper) ? "Digit" : "Key") + upper, keyCode: upper.charCodeAt(0) };
}
