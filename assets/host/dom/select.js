// <select> and <option>.
const { dom } = require("host");
const { HTMLCollection, liveCollection, liveList } = require("dom/collections");
const { defineControl } = require("dom/controls");
const { HTMLElement } = require("dom/html-element");
const { words } = require("dom/interfaces");
const { reflect } = require("dom/reflection");
const { ELEMENT, findUpward, idOf, steps, tagOf, wrap } = require("dom/registry");

/** Whether an option was picked, by id, once the program or the user has overruled its attribute. */
const picked = new Map();
/** The lists that were told to show nothing, and so don't fall back on their first option. */
const emptied = new Set();
const SELECT = Symbol("select");

class HTMLOptionsCollection extends HTMLCollection {
  get length() {
    return super.length;
  }
  set length(length) {
    for (const option of Array.from(this).slice(length)) option.remove();
  }
  get selectedIndex() {
    return this[SELECT].selectedIndex;
  }
  add(option, before) {
    this[SELECT].add(option, before);
  }
  remove(index) {
    this[SELECT].remove(index);
  }
}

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
    this.insertBefore(option, typeof before === "number" ? this.item(before) : before);
  }
  remove(index = undefined) {
    if (index === undefined) super.remove();
    else this.item(index)?.remove();
  }
  [Symbol.iterator]() {
    return this.options[Symbol.iterator]();
  }

  [steps.reset]() {
    for (const id of optionIds(idOf(this))) picked.delete(id);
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
    const select = selectIdOf(idOf(this));
    if (value && select !== null && !wrap(select).multiple) pickOnly(select, idOf(this));
    picked.set(idOf(this), Boolean(value));
    if (select !== null) paint(select);
  }
}

defineControl(HTMLSelectElement);
reflect(HTMLSelectElement, { booleans: ["multiple", "required"], integers: { size: 0 } });
reflect(HTMLOptionElement, { booleans: ["defaultSelected", "disabled"] });

function Option(text = "", value = undefined, defaultSelected = false, selected = false) {
  const option = wrap(dom.create(ELEMENT, "option"));
  option.text = text;
  if (value !== undefined) option.value = value;
  option.defaultSelected = defaultSelected;
  if (selected) option.selected = true;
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
  const only = chosen.at(-1) ?? options.find((id) => dom.attribute(id, "disabled") === null);
  return only === undefined ? [] : [only];
}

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
