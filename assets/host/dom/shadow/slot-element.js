// https://html.spec.whatwg.org/#the-slot-element
const { dom } = require("host");
const { HTMLElement } = require("dom/html-element");
const { refuse } = require("dom/interfaces");
const { reflect } = require("dom/reflection");
const { COMMENT, hostsByRoot, idOf, isElement, rootOf, tagOf, wrap } = require("dom/registry");
const { assignedTo, isFilled } = require("dom/shadow/slots");

class HTMLSlotElement extends HTMLElement {
  /** @param {{ flatten?: boolean }} [options] */
  assignedNodes(options = undefined) {
    return assignedIds(idOf(this), options).map(wrap);
  }
  /** @param {{ flatten?: boolean }} [options] */
  assignedElements(options = undefined) {
    return assignedIds(idOf(this), options).filter(isElement).map(wrap);
  }
}

reflect(HTMLSlotElement, { strings: ["name"] });
refuse(HTMLSlotElement, { methods: ["assign"] });

const isWorkingSlot = (/** @type {number} */ id) => tagOf(id) === "slot" && hostsByRoot.has(rootOf(id));

/** @type {(slot: number, options?: { flatten?: boolean }) => number[]} */
function assignedIds(slot, options) {
  if (!options?.flatten || !isWorkingSlot(slot)) return assignedTo(slot);
  const isSlottable = (/** @type {number} */ id) => dom.type(id) !== COMMENT;
  /** @type {number[]} */
  const ids = isFilled(slot) ? assignedTo(slot) : dom.children(slot).filter(isSlottable);
  return ids.flatMap((id) => (isWorkingSlot(id) ? assignedIds(id, options) : [id]));
}

module.exports = { HTMLSlotElement };
