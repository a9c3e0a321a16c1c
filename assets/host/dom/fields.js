// <input> and <textarea>. Their value and tick follow the markup until the program or the user sets them.
const { dom, show, unsupported } = require("host");
const { buttonActivation, defineControl, fireInputAndChange, formIdOf } = require("dom/controls");
const { HTMLElement } = require("dom/html-element");
const { attributeSelector, include, refuse, textOrEmpty, words } = require("dom/interfaces");
const { reflect } = require("dom/reflection");
const { idOf, isConnected, rootOf, steps, wrap } = require("dom/registry");
const { TextSelection, moveCaretToEnd } = require("dom/text-selection");

const STYLES_VALIDITY = dom.stylesValidity();
const TICKED_TYPES = words("checkbox radio");
const ATTRIBUTE_VALUED_TYPES = [...TICKED_TYPES, ...words("button hidden image reset submit")];
const DATE_TYPES = words("date datetime-local month time week");
const TYPES = [
  ...ATTRIBUTE_VALUED_TYPES,
  ...DATE_TYPES,
  ...words("color email file number password range search tel text url"),
];

class HTMLInputElement extends HTMLElement {
  #value = null;
  #checked = null;
  #indeterminate = false;

  get type() {
    const type = dom.attribute(idOf(this), "type")?.toLowerCase();
    return TYPES.includes(type) ? type : "text";
  }
  set type(type) {
    this.setAttribute("type", type);
  }

  get value() {
    const { type } = this;
    const attribute = dom.attribute(idOf(this), "value");
    if (ATTRIBUTE_VALUED_TYPES.includes(type)) return attribute ?? (TICKED_TYPES.includes(type) ? "on" : "");
    return sanitize(this, type, this.#value ?? attribute ?? "");
  }
  set value(value) {
    const before = this.value;
    if (ATTRIBUTE_VALUED_TYPES.includes(this.type)) this.setAttribute("value", textOrEmpty(value));
    else this.#value = textOrEmpty(value);
    if (this.value !== before) moveCaretToEnd(this);
    this.#paint();
  }
  get valueAsNumber() {
    return require("dom/stepping").toNumber(this.type, this.value);
  }
  set valueAsNumber(number) {
    if (DATE_TYPES.includes(this.type)) unsupported(`HTMLInputElement.valueAsNumber = … (type="${this.type}")`);
    this.value = number;
  }
  stepUp(count = 1) {
    require("dom/stepping").stepBy(this, "stepUp", count | 0);
  }
  stepDown(count = 1) {
    require("dom/stepping").stepBy(this, "stepDown", -(count | 0));
  }

  get checked() {
    return this.#checked ?? this.defaultChecked;
  }
  set checked(value) {
    if (value) for (const other of otherRadios(this)) if (other.checked) other.checked = false;
    this.#checked = Boolean(value);
    this.#paint();
  }
  get indeterminate() {
    return this.#indeterminate;
  }
  set indeterminate(value) {
    this.#indeterminate = Boolean(value);
  }

  #paint() {
    paint(this, this.value, this.checked);
    this[steps.show]();
  }

  [steps.show]() {
    show(this, TICKED_TYPES.includes(this.type) ? { checked: this.checked, value: this.value } : { value: this.value });
    super[steps.show]();
  }

  /** A box is already ticked while the click's listeners run, and a canceled click undoes that. */
  [steps.activation]() {
    const { type, checked: wasChecked } = this;
    if (!TICKED_TYPES.includes(type)) return buttonActivation(this);
    const previousRadio = otherRadios(this).find((radio) => radio.checked);
    this.checked = type === "radio" || !wasChecked;
    this.#indeterminate = false;
    return (canceled) => {
      if (!canceled) {
        if (this.checked !== wasChecked && isConnected(idOf(this))) fireInputAndChange(this);
      } else if (previousRadio) {
        previousRadio.checked = true;
      } else {
        this.checked = wasChecked;
      }
    };
  }
  [steps.attributeChanged](name, value, oldValue) {
    super[steps.attributeChanged](name, value, oldValue);
    if (name === "value" || name === "checked" || name === "type") this.#paint();
  }
  [steps.cloned](copy) {
    copy.#value = this.#value;
    copy.#checked = this.#checked;
    copy.#paint();
  }
  [steps.reset]() {
    this.#value = this.#checked = null;
    this.#paint();
  }
}

class HTMLTextAreaElement extends HTMLElement {
  #value = null;

  get type() {
    return "textarea";
  }
  get value() {
    return this.#value ?? this.defaultValue;
  }
  set value(value) {
    const before = this.value;
    this.#value = textOrEmpty(value).replace(/\r\n?/g, "\n");
    if (this.#value !== before) moveCaretToEnd(this);
    paint(this, this.#value, false);
    this[steps.show]();
  }
  get defaultValue() {
    return this.textContent;
  }
  set defaultValue(text) {
    this.textContent = text;
  }
  get textLength() {
    return this.value.length;
  }

  [steps.cloned](copy) {
    if (this.#value !== null) copy.value = this.#value;
  }
  [steps.reset]() {
    this.#value = null;
    paint(this, this.value, false);
    this[steps.show]();
  }
  [steps.show]() {
    show(this, { value: this.value });
    super[steps.show]();
  }
}

for (const Class of [HTMLInputElement, HTMLTextAreaElement]) {
  reflect(Class, {
    strings: ["placeholder", "autocomplete"],
    booleans: ["readOnly", "required"],
    integers: { maxLength: -1, minLength: -1 },
  });
  include(Class, TextSelection);
  defineControl(Class);
}

reflect(HTMLTextAreaElement, { integers: { rows: 2, cols: 20 } });
reflect(HTMLInputElement, {
  strings: ["accept", "defaultValue", "max", "min", "pattern", "step"],
  booleans: ["defaultChecked", "formNoValidate", "multiple"],
  integers: { size: 20 },
});
refuse(HTMLInputElement, { methods: ["showPicker"], properties: ["files", "valueAsDate"] });

/** https://html.spec.whatwg.org/#value-sanitization-algorithm, for the everyday types. */
function sanitize(input, type, text) {
  const isNumber = (type === "number" || type === "range") && /^-?(\d+|\d*\.\d+)(e[+-]?\d+)?$/i.test(text);
  if (type === "number") return isNumber ? text : "";
  if (type === "range") return `${clampToRange(input, isNumber ? Number(text) : null)}`;
  if (type === "color") return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : "#000000";
  if (DATE_TYPES.includes(type)) return require("dom/date-values")[type](text);
  const line = text.replace(/[\r\n]/g, "");
  return type === "email" || type === "url" ? line.trim() : line;
}

/** @param {number | null} value Null for the middle of the range. */
function clampToRange(input, value) {
  const min = Number(input.min || 0);
  const max = Math.max(min, Number(input.max || 100));
  const clamped = Math.min(max, Math.max(min, value ?? (min + max) / 2));
  if (input.step === "any") return clamped;
  const step = Number(input.step) || 1;
  const stepped = min + Math.round((clamped - min) / step) * step;
  return Number((stepped > max ? stepped - step : stepped).toPrecision(15));
}

/** The rest of a radio button's group. */
function otherRadios(input) {
  if (input.type !== "radio" || input.name === "") return [];
  const id = idOf(input);
  const namesakes = dom.select(rootOf(id), `input${attributeSelector("name", input.name)}`) ?? [];
  const others = namesakes.filter((other) => other !== id && formIdOf(other) === formIdOf(id));
  return others.map(wrap).filter((other) => other.type === "radio");
}

module.exports = { HTMLInputElement, HTMLTextAreaElement, otherRadios };

function paint(field, value, isChecked) {
  dom.setField(idOf(field), value, isChecked);
  if (STYLES_VALIDITY) dom.setValid(idOf(field), field.validity.valid);
}
