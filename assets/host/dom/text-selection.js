// The selected part of a field's text: https://html.spec.whatwg.org/#textFieldSelection
const host = require("host");
const { Event, fire } = require("web/events");
const { domError, words } = require("dom/interfaces");
const { labelOf } = require("dom/node");
const { idOf } = require("dom/registry");

const TYPES_WITH_RANGE = words("password search tel text textarea url");
/** `select()` works on these too, though their range can't be read. */
const SELECTABLE_TYPES = [...TYPES_WITH_RANGE, "email", "number"];
const AT_START = { start: 0, end: 0, direction: "forward" };

/** @type {WeakMap<HTMLElement, typeof AT_START>} */
const ranges = new WeakMap();

const TextSelection = {
  get selectionStart() {
    return read(this, "start");
  },
  set selectionStart(start) {
    const { end, direction } = rangeToWrite(this, "selectionStart");
    setRange(this, start, Math.max(start >>> 0, end), direction);
  },
  get selectionEnd() {
    return read(this, "end");
  },
  set selectionEnd(end) {
    const { start, direction } = rangeToWrite(this, "selectionEnd");
    setRange(this, start, end, direction);
  },
  get selectionDirection() {
    return read(this, "direction");
  },
  set selectionDirection(direction) {
    const { start, end } = rangeToWrite(this, "selectionDirection");
    setRange(this, start, end, direction);
  },
  setSelectionRange(start, end, direction = undefined) {
    if (!hasRange(this)) throw domError("InvalidStateError", "HTMLInputElement.setSelectionRange", whyNoRange(this));
    setRange(this, start, end, direction);
  },
  setRangeText(replacement, from = this.selectionStart, to = this.selectionEnd, mode = "preserve") {
    const operation = `${this.constructor.name}.setRangeText`;
    if (!hasRange(this)) throw domError("InvalidStateError", operation, whyNoRange(this));
    if (from >>> 0 > to >>> 0) {
      const reason = `The provided start value (${from >>> 0}) is larger than the provided end value (${to >>> 0}).`;
      throw domError("IndexSizeError", operation, reason);
    }
    const { value } = this;
    const old = rangeOf(this);
    const [start, end] = [from, to].map((offset) => Math.min(offset >>> 0, value.length));
    const text = `${replacement}`;
    const newEnd = start + text.length;
    this.value = value.slice(0, start) + text + value.slice(end);
    ranges.set(this, old);
    const follow = (offset, ifReplaced) =>
      offset > end ? offset + newEnd - end : offset > start ? ifReplaced : offset;
    const chosen = { select: [start, newEnd], start: [start, start], end: [newEnd, newEnd] }[mode];
    setRange(this, ...(chosen ?? [follow(old.start, start), follow(old.end, newEnd)]));
  },
  select() {
    if (SELECTABLE_TYPES.includes(this.type)) setRange(this, 0, this.value.length);
    require("dom/focus").focus(idOf(this));
  },
};

const hasRange = (field) => TYPES_WITH_RANGE.includes(field.type);
const read = (field, part) => (hasRange(field) ? rangeOf(field)[part] : null);
const whyNoRange = (field) => `The input element's type ('${field.type}') does not support selection.`;

/** A reset may have shortened the text since the range was set. */
function rangeOf(field) {
  const { start, end, direction } = ranges.get(field) ?? AT_START;
  const { length } = field.value;
  return { start: Math.min(start, length), end: Math.min(end, length), direction };
}

function rangeToWrite(field, property) {
  if (hasRange(field)) return rangeOf(field);
  const message = `Failed to set the '${property}' property on 'HTMLInputElement': ${whyNoRange(field)}`;
  throw require("web/idl").domError("InvalidStateError", message);
}

/** Each change queues a `select` event. */
function setRange(field, from, to, way) {
  const end = Math.min(to >>> 0, field.value.length);
  const start = Math.min(from >>> 0, end);
  const direction = way === "backward" ? way : "forward";
  const old = rangeOf(field);
  if (start === old.start && end === old.end && direction === old.direction) return;
  ranges.set(field, { start, end, direction });
  host.schedule({ api: "select", detail: labelOf(idOf(field)) }, "dom", 0, () => {
    fire(field, new Event("select", { bubbles: true }));
  });
}

/** Puts the caret after the text, as a new value does. */
function moveCaretToEnd(field) {
  const { length } = field.value;
  ranges.set(field, { ...AT_START, start: length, end: length });
}

module.exports = { TextSelection, moveCaretToEnd };
