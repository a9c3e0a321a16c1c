// <select> and <option>.
const { dom } = require("host");
const { enumerate } = require("web/idl");
const { HTMLCollection, SET_ITEM, liveCollection, liveList } = require("dom/collections");
const { defineControl } = require("dom/controls");
const { HTMLElement } = require("dom/html-element");
const { inspectCustom, isIndex, words } = require("dom/interfaces");
const { watchers } = require("dom/mutations");
const { Node } = require("dom/node");
const { reflect } = require("dom/reflection");
const { ELEMENT, findUpward, idOf, isElement, selectInclusive, steps, tagOf, wrap } = require("dom/registry");

/** Whether an option was picked, by id, once something has overruled its attribute. */
const picked = new Map();
/** The options that the program or the user has set, which no longer follow their attribute. */
const dirty = new Set();
/** The lists that were told to show nothing, and so don't fall back on their first option. */
const emptied = new Set();
const SELECT = Symbol("select");

class HTMLOptionsCollection extends HTMLCollection {
  get length() {
    return super.length;
  }
  set length(length) {
    for (const option of Array.from(this).slice(length)) option.remove();
    for (let i = this.length; i < length; i++) this.add(new Option());
  }
  get selectedIndex() {
    return this[SELECT].selectedIndex;
  }
  set selectedIndex(index) {
    this[SELECT].selectedIndex = index;
  }
  add(option, before) {
    this[SELECT].add(option, before);
  }
  remove(index) {
    this[SELECT].remove(index);
  }

  [SET_ITEM](index, option) {
    if (option === null || option === undefined) return this.remove(index);
    if (!(option instanceof HTMLOptionElement)) {
      const failed = `Failed to set an indexed property [${index}] on 'HTMLOptionsCollection'`;
      throw new TypeError(`${failed}: parameter 2 is not of type 'HTMLOptionElement'.`);
    }
    if (index > this.length) this.length = index;
    const next = this.item(index + 1);
    this.remove(index);
    this.add(option, next);
  }
}

enumerate(HTMLOptionsCollection, ["length", "selectedIndex", "add", "remove"]);

class HTMLSelectElement extends HTMLElement {
  #options;

  get type() {
    return this.multiple ? "select-multiple" : "select-one";
  }
  get options() {
    if (this.#options) return this.#options;
    const options = liveList(HTMLOptionsCollection, () => optionIds(idOf(this)));
    return (this.#options = Object.defineProperty(options, SELECT, { value: this, configurable: true }));
  }
  get selectedOptions() {
    return liveCollection(() => selectedIds(idOf(this)));
  }
  get length() {
    return this.options.length;
  }
  set length(length) {
    this.options.length = length;
  }
  get selectedIndex() {
    return optionIds(idOf(this)).indexOf(selectedIds(idOf(this))[0]);
  }
  set selectedIndex(index) {
    pickOnly(idOf(this), optionIds(idOf(this))[index]);
  }
  get value() {
    return wrap(selectedIds(idOf(this))[0])?.value ?? "";
  }
  set value(value) {
    const match = optionIds(idOf(this)).find((id) => wrap(id).value === `${value}`);
    pickOnly(idOf(this), match);
  }

  item(index) {
    return this.options.item(index);
  }
  add(option, before = null) {
    const next = typeof before === "number" ? this.item(before) : before;
    (this.contains(next) ? next.parentNode : this).insertBefore(option, next);
  }
  remove(index = undefined) {
    if (index === undefined) super.remove();
    else this.item(index)?.remove();
  }
  [Symbol.iterator]() {
    return this.options[Symbol.iterator]();
  }

  [steps.reset]() {
    for (const id of optionIds(idOf(this))) {
      picked.delete(id);
      dirty.delete(id);
    }
    emptied.delete(idOf(this));
    paint(idOf(this));
  }
}

class HTMLOptionElement extends HTMLElement {
  get text() {
    return words(this.textContent).join(" ");
  }
  set text(text) {
    this.textContent = text;
  }
  get label() {
    return this.getAttribute("label") ?? this.text;
  }
  get value() {
    return this.getAttribute("value") ?? this.text;
  }
  set value(value) {
    this.setAttribute("value", value);
  }
  get index() {
    const select = selectIdOf(idOf(this));
    return select === null ? 0 : optionIds(select).indexOf(idOf(this));
  }
  get selected() {
    const select = selectIdOf(idOf(this));
    return select === null ? isPicked(idOf(this)) : selectedIds(select).includes(idOf(this));
  }
  set selected(value) {
    setSelected(idOf(this), Boolean(value));
    dirty.add(idOf(this));
  }

  [steps.attributeChanged](name, value, oldValue) {
    super[steps.attributeChanged](name, value, oldValue);
    const isToggled = name === "selected" && (value === null) !== (oldValue === null);
    if (isToggled && !dirty.has(idOf(this))) setSelected(idOf(this), value !== null);
  }
}

/** Gives every <select> the indices of its options. */
const optionsByIndex = new Proxy(Object.create(HTMLElement.prototype), {
  get: (target, key, select) => (isIndex(key) ? select.options[key] : Reflect.get(target, key, select)),
  set: (target, key, value, select) =>
    isIndex(key) ? Reflect.set(select.options, key, value) : Reflect.set(target, key, value, select),
});

// The console does not look through a proxy, so what it needs stands in front.
for (const key of [inspectCustom, Symbol.toStringTag]) {
  Object.defineProperty(HTMLSelectElement.prototype, key, Object.getOwnPropertyDescriptor(Node.prototype, key));
}
Object.setPrototypeOf(HTMLSelectElement.prototype, optionsByIndex);

defineControl(HTMLSelectElement);
reflect(HTMLSelectElement, { booleans: ["multiple", "required"], integers: { size: 0 } });
reflect(HTMLOptionElement, { booleans: ["defaultSelected", "disabled"] });

function Option(text = "", value = undefined, defaultSelected = false, selected = false) {
  const option = wrap(dom.create(ELEMENT, "option"));
  option.text = text;
  if (value !== undefined) option.value = value;
  option.defaultSelected = defaultSelected;
  picked.set(idOf(option), Boolean(selected));
  return option;
}

Option.prototype = HTMLOptionElement.prototype;

const optionIds = (select) => dom.select(select, "option");
const selectIdOf = (option) => findUpward(option, (id) => tagOf(id) === "select");
const isPicked = (option) => picked.get(option) ?? dom.attribute(option, "selected") !== null;

/** https://html.spec.whatwg.org/#selectedness-setting-algorithm */
function selectedIds(select) {
  const options = optionIds(select);
  const chosen = options.filter(isPicked);
  if (dom.attribute(select, "multiple") !== null || emptied.has(select)) return chosen;
  const isDropDown = !(dom.attribute(select, "size") > 1);
  const only = chosen.at(-1) ?? options.find((id) => isDropDown && dom.attribute(id, "disabled") === null);
  return only === undefined ? [] : [only];
}

function setSelected(option, isSelected) {
  const select = selectIdOf(option);
  if (isSelected && select !== null && !wrap(select).multiple) pickOnly(select, option);
  picked.set(option, isSelected);
  if (select !== null) paint(select);
}

/** What a list shows stays selected while options come and go, unless a selected one arrives. */
watchers.splicing = (parent, added, isAppend) => {
  const select = tagOf(parent) === "optgroup" ? dom.parent(parent) : parent;
  if (tagOf(select) !== "select" || dom.attribute(select, "multiple") !== null) return null;
  const arriving = added
    .filter(isElement)
    .flatMap((id) => selectInclusive(id, "option"))
    .findLast(isPicked);
  // Filling a list one option at a time must not search it each time.
  const changesNothing = isAppend && parent === select && dom.firstChild(select) !== null && !emptied.has(select);
  if (changesNothing && arriving === undefined) return null;
  const [shown] = selectedIds(select);
  for (const id of optionIds(select)) picked.set(id, id === shown);
  return () => {
    emptied.delete(select);
    if (arriving === undefined) paint(select);
    else pickOnly(select, arriving);
  };
};

/** @param {number | undefined} option */
function pickOnly(select, option) {
  const options = optionIds(select);
  for (const id of options) picked.set(id, id === option);
  if (option === undefined && options.length > 0) emptied.add(select);
  else emptied.delete(select);
  paint(select);
}

function paint(select) {
  const selected = selectedIds(select);
  for (const id of optionIds(select)) dom.setField(id, wrap(id).value, selected.includes(id));
  dom.setField(select, wrap(select).value, false);
}

module.exports = { HTMLOptionElement, HTMLSelectElement, Option };
