// https://dom.spec.whatwg.org/#mutation-observers
const host = require("host");
const { Event, fire } = require("web/events");
const { checkReceivers } = require("web/idl");
const { staticNodeList } = require("dom/collections");
const { inspectCustom, typeError } = require("dom/interfaces");
const { watchers } = require("dom/mutations");
const { labelOf, nodeArgument } = require("dom/node");
const { wrap } = require("dom/registry");

require("dom/parsed-nodes");

const { dom } = host;
const OBSERVE = "MutationObserver.observe";

/**
 * @typedef {object} Observer
 * @property {MutationObserver} object
 * @property {Function} callback
 * @property {number} serial
 * @property {MutationRecord[]} records
 * @property {Map<number, number>} cardIds By the id of each observed node.
 *
 * @typedef {{ observer: Observer, options: object }} Registration
 */

/** @type {Map<number, Registration[]>} By node. */
const registrations = new Map();
/** @type {Map<number, Registration[]>} Those that follow a node out of an observed subtree, until the next delivery. */
const transients = new Map();
/** @type {Set<Observer>} */
const pending = new Set();
/** @type {Set<number>} The slots whose `slotchange` is due. */
const signalledSlots = new Set();
let isMicrotaskQueued = false;
let nextSerial = 0;

class MutationObserver {
  #observer;

  constructor(callback) {
    if (typeof callback !== "function") {
      const reason =
        arguments.length === 0 ? "1 argument required, but only 0 present." : "parameter 1 is not of type 'Function'.";
      throw new TypeError(`Failed to construct 'MutationObserver': ${reason}`);
    }
    this.#observer = { object: this, callback, serial: nextSerial++, records: [], cardIds: new Map() };
  }

  observe(target, init = undefined) {
    const id = nodeArgument(OBSERVE, target);
    const options = readOptions(init ?? {});
    const observer = this.#observer;
    unregister(registrations, id, observer);
    register(registrations, id, { observer, options });
    if (!observer.cardIds.has(id)) {
      observer.cardIds.set(
        id,
        host.watch({ api: "MutationObserver", detail: labelOf(id), callback: observer.callback }),
      );
    }
    watchers.record = queueRecord;
  }

  disconnect() {
    const observer = this.#observer;
    for (const [id, cardId] of observer.cardIds) {
      unregister(registrations, id, observer);
      host.cancel(cardId);
    }
    dropTransients(observer);
    observer.cardIds.clear();
    observer.records = [];
    if (registrations.size === 0) watchers.record = null;
  }

  takeRecords() {
    return this.#observer.records.splice(0);
  }

  get [Symbol.toStringTag]() {
    return "MutationObserver";
  }
}

checkReceivers(MutationObserver);

class MutationRecord {
  #change;
  #oldValue;
  #addedNodes;
  #removedNodes;

  constructor(change, oldValue) {
    this.#change = change;
    this.#oldValue = oldValue;
  }
  get type() {
    return this.#change.type;
  }
  get target() {
    return wrap(this.#change.target);
  }
  get addedNodes() {
    return (this.#addedNodes ??= staticNodeList(this.#change.added ?? []));
  }
  get removedNodes() {
    return (this.#removedNodes ??= staticNodeList(this.#change.removed ?? []));
  }
  get previousSibling() {
    return wrap(this.#change.previous);
  }
  get nextSibling() {
    return wrap(this.#change.next);
  }
  get attributeName() {
    return this.#change.attributeName ?? null;
  }
  get attributeNamespace() {
    return null;
  }
  get oldValue() {
    return this.#oldValue;
  }
  get [Symbol.toStringTag]() {
    return "MutationRecord";
  }
  [inspectCustom](depth) {
    const { type, target, addedNodes, removedNodes, attributeName, oldValue } = this;
    const shown = type === "childList" ? { addedNodes, removedNodes } : { attributeName, oldValue };
    return `MutationRecord ${host.inspect({ type, target, ...shown }, depth ?? 2)}`;
  }
}

/** Fills in the options that others imply, and rejects contradictions. */
function readOptions({ childList, attributes, characterData, subtree, attributeFilter, ...wants }) {
  attributes ??= wants.attributeOldValue !== undefined || attributeFilter !== undefined;
  characterData ??= wants.characterDataOldValue !== undefined;
  const check = (isFine, rule) => {
    if (!isFine) throw typeError(OBSERVE, `The options object ${rule}.`);
  };
  const needs = (option) => `when '${option}' is true or not present`;
  check(attributes || !wants.attributeOldValue, `may only set 'attributeOldValue' to true ${needs("attributes")}`);
  check(attributes || !attributeFilter, `may only set 'attributeFilter' ${needs("attributes")}`);
  check(
    characterData || !wants.characterDataOldValue,
    `may only set 'characterDataOldValue' to true ${needs("characterData")}`,
  );
  check(
    childList || attributes || characterData,
    "must set at least one of 'attributes', 'characterData', or 'childList' to true",
  );
  return {
    subtree,
    types: { childList, attributes, characterData },
    oldValues: { attributes: wants.attributeOldValue, characterData: wants.characterDataOldValue },
    attributeFilter: attributeFilter && Array.from(attributeFilter),
  };
}

function register(table, id, registration) {
  table.set(id, [...(table.get(id) ?? []), registration]);
}

function unregister(table, id, observer) {
  const others = table.get(id)?.filter((registration) => registration.observer !== observer);
  if (others?.length > 0) table.set(id, others);
  else table.delete(id);
}

function dropTransients(observer) {
  for (const id of transients.keys()) unregister(transients, id, observer);
}

/** The registrations on a node, and those on its ancestors that cover their subtrees. */
function registrationsCovering(target) {
  const found = [];
  for (let id = target; id !== null; id = dom.parent(id)) {
    if (registrations.has(id))
      found.push(...registrations.get(id).filter(({ options }) => id === target || options.subtree));
    if (transients.has(id)) found.push(...transients.get(id));
  }
  return found;
}

/** https://dom.spec.whatwg.org/#queue-a-mutation-record */
function queueRecord(change) {
  const { type, attributeName, removed } = change;
  const oldValues = new Map();
  for (const registration of registrationsCovering(change.target)) {
    const { observer, options } = registration;
    if (options.subtree && removed?.length > 0) {
      for (const id of removed) register(transients, id, registration);
      notifySoon(observer, change.target);
    }
    if (!options.types[type] || (attributeName && options.attributeFilter?.includes(attributeName) === false)) continue;
    oldValues.set(observer, options.oldValues[type] ? change.oldValue : (oldValues.get(observer) ?? null));
  }
  for (const [observer, oldValue] of oldValues) {
    observer.records.push(new MutationRecord(change, oldValue));
    notifySoon(observer, change.target);
  }
}

/** The first change queues one microtask for all observers; later ones only add records. */
function notifySoon(observer, target) {
  pending.add(observer);
  if (isMicrotaskQueued) return;
  isMicrotaskQueued = true;
  host.microtask({ api: "MutationObserver", detail: labelOf(target), callback: observer.callback }, notifyObservers);
}

/** Slots share the observers' microtask, and come after them. */
function signalSlot(id) {
  signalledSlots.add(id);
  if (isMicrotaskQueued) return;
  isMicrotaskQueued = true;
  host.microtask({ api: "slotchange", detail: labelOf(id) }, notifyObservers);
}

function notifyObservers() {
  isMicrotaskQueued = false;
  // The standard goes by first record, but browsers go by creation.
  const observers = [...pending].sort((a, b) => a.serial - b.serial);
  const slots = [...signalledSlots];
  pending.clear();
  signalledSlots.clear();
  for (const observer of observers) {
    dropTransients(observer);
    const records = observer.records.splice(0);
    if (records.length > 0) host.call(observer.callback, observer.object, [records, observer.object]);
  }
  for (const id of slots) fire(wrap(id), new Event("slotchange", { bubbles: true }));
}

module.exports = { MutationObserver, MutationRecord, signalSlot };
