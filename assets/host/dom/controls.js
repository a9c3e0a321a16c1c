// What form controls share, and the simplest of them: the button.
const host = require("host");
const { Event, fire } = require("web/events");
const { checkReceivers } = require("web/idl");
const { focus, isDisabled, isFocusable } = require("dom/focus");
const { HTMLElement } = require("dom/html-element");
const { attributeSelector, include } = require("dom/interfaces");
const { reflect } = require("dom/reflection");
const { findUpward, idOf, isConnected, rootOf, steps, tagOf, wrap } = require("dom/registry");

const { dom } = host;
const CUSTOM_ERROR = Symbol("customError");

const FormControl = {
  get form() {
    return wrap(formIdOf(idOf(this)));
  },
  get labels() {
    const labels = dom.select(rootOf(idOf(this)), "label").filter((id) => wrap(id).control === this);
    return require("dom/collections").staticNodeList(labels);
  },
  get willValidate() {
    return !isDisabled(idOf(this)) && !this.readOnly && !["hidden", "button", "reset"].includes(this.type);
  },
  get validity() {
    return require("dom/validity").validityOf(this, Boolean(this[CUSTOM_ERROR]));
  },
  get validationMessage() {
    if (!this.willValidate || this.validity.valid) return "";
    if (this[CUSTOM_ERROR]) return this[CUSTOM_ERROR];
    // The built-in messages follow the browser's language.
    const message = host.program.locale === "en-US" && require("dom/validation-message").builtInMessage(this);
    return message || host.unsupported(`${this.constructor.name}.validationMessage`);
  },
  setCustomValidity(message) {
    Object.defineProperty(this, CUSTOM_ERROR, { value: `${message}`, configurable: true });
  },
  checkValidity() {
    return validate([this], false);
  },
  reportValidity() {
    return validate([this], true);
  },
};

/**
 * Fires `invalid` at every control that is.
 * @param {boolean} reports Whether the first whose event is not cancelled gets the focus.
 * @returns {boolean}
 */
function validate(controls, reports) {
  const invalid = controls.filter((control) => control.willValidate && !control.validity.valid);
  const unhandled = invalid.filter((control) => fire(control, new Event("invalid", { cancelable: true })));
  const first = reports ? unhandled.map(idOf).find(isFocusable) : undefined;
  if (first !== undefined) focus(first);
  return invalid.length === 0;
}

/** Gives a class the members of every form control. */
function defineControl(Class) {
  include(Class, FormControl);
  checkReceivers(Class);
  reflect(Class, { strings: ["name"], booleans: ["disabled"] });
}

class HTMLButtonElement extends HTMLElement {
  get type() {
    const type = dom.attribute(idOf(this), "type")?.toLowerCase();
    return type === "button" || type === "reset" ? type : "submit";
  }
  set type(type) {
    this.setAttribute("type", type);
  }

  [steps.activation]() {
    return buttonActivation(this);
  }
}

defineControl(HTMLButtonElement);
reflect(HTMLButtonElement, { strings: ["value"], booleans: ["formNoValidate"] });

/** A click that nobody cancels submits or resets the button's form. */
function buttonActivation(button) {
  return (canceled) => {
    const { form, type } = button;
    if (canceled || !form || isDisabled(idOf(button)) || !isConnected(idOf(button))) return;
    if (type === "submit" || type === "image") require("dom/forms").submit(form, button);
    else if (type === "reset") require("dom/forms").reset(form);
  };
}

/** @returns {number | null} */
function formIdOf(id) {
  const formName = dom.attribute(id, "form");
  if (formName === null) return findUpward(id, (each) => tagOf(each) === "form");
  return dom.select(rootOf(id), `form${attributeSelector("id", formName)}`)?.[0] ?? null;
}

function fireInputAndChange(control) {
  fire(control, new Event("input", { bubbles: true, composed: true }));
  fire(control, new Event("change", { bubbles: true }));
}

module.exports = { HTMLButtonElement, buttonActivation, defineControl, fireInputAndChange, formIdOf, validate };
