// <form>, its submission, and the elements that only describe controls.
const host = require("host");
const { Event, dispatch, fire } = require("web/events");
const { checkReceivers } = require("web/idl");
const { ENTRIES, HTMLCollection, NodeList, liveList, staticNodeList } = require("dom/collections");
const { formIdOf, validate } = require("dom/controls");
const { focus, isDisabled } = require("dom/focus");
const { HTMLElement } = require("dom/html-element");
const { attributeSelector, inspectCustom } = require("dom/interfaces");
const { reflect } = require("dom/reflection");
const { contains, findUpward, idOf, isConnected, rootOf, steps, tagOf, wrap } = require("dom/registry");
const { SubmitEvent, syntheticClick } = require("dom/ui-events");

const { dom } = host;
const LISTED = "button, fieldset, input, output, select, textarea";
const LABELABLE = "button, input, meter, output, progress, select, textarea";
const TEXTLESS_TYPES = ["button", "checkbox", "hidden", "image", "radio", "reset", "submit"];

/** The forms whose `submit` event is under way. */
const submitting = new Set();

class RadioNodeList extends NodeList {
  get value() {
    return Array.from(this).find((input) => input.type === "radio" && input.checked)?.value ?? "";
  }
  set value(value) {
    const radio = Array.from(this).find((input) => input.type === "radio" && input.value === `${value}`);
    if (radio) radio.checked = true;
  }
}

class HTMLFormControlsCollection extends HTMLCollection {
  namedItem(name) {
    return named(this[ENTRIES](), name);
  }
}

class HTMLFormElement extends HTMLElement {
  get elements() {
    return liveList(HTMLFormControlsCollection, () => controlIds(idOf(this)));
  }
  get length() {
    return controlIds(idOf(this)).length;
  }
  get method() {
    return methodOf(this);
  }
  set method(method) {
    this.setAttribute("method", method);
  }

  submit() {
    navigate(this, null);
  }
  requestSubmit(submitter = null) {
    submit(this, submitter);
  }
  reset() {
    reset(this);
  }
  checkValidity() {
    return validate(controlsOf(this), false);
  }
  reportValidity() {
    return validate(controlsOf(this), true);
  }
  [Symbol.iterator]() {
    return controlsOf(this).values();
  }

  /** Puts the controls in front of the form's own members: `form.title` is the field named "title". */
  [steps.wrapped]() {
    super[steps.wrapped]();
    const id = idOf(this);
    const lookUp = (key) => {
      if (typeof key !== "string") return null;
      return /^\d+$/.test(key) ? wrap(controlIds(id)[key]) : named(controlIds(id), key);
    };
    const controlsByName = new Proxy(Object.create(HTMLFormElement.prototype), {
      get: (target, key, receiver) => lookUp(key) ?? Reflect.get(target, key, receiver),
      has: (target, key) => key in target || lookUp(key) !== null,
    });
    // The console does not look through a proxy, so what it needs stands in front.
    const printable = { constructor: { value: HTMLFormElement }, [inspectCustom]: { value: this[inspectCustom] } };
    Object.setPrototypeOf(this, Object.create(controlsByName, printable));
  }
}

class HTMLLabelElement extends HTMLElement {
  get control() {
    const id = idOf(this);
    const name = dom.attribute(id, "for");
    if (name === null) return wrap(dom.select(id, LABELABLE)[0]);
    return wrap(dom.select(rootOf(id), attributeSelector("id", name))?.find((each) => dom.matches(each, LABELABLE)));
  }

  /** A click on a label becomes a second click, on its control. */
  [steps.activation](click) {
    // Afterwards the target may be a shadow root's host.
    const clicked = idOf(click.target);
    return (canceled) => {
      const { control } = this;
      if (canceled || !control || isDisabled(idOf(control)) || contains(idOf(control), clicked)) return;
      focus(idOf(control));
      dispatch(control, syntheticClick(), click.isTrusted);
    };
  }
}

class HTMLFieldSetElement extends HTMLElement {
  get elements() {
    return liveList(HTMLCollection, () => dom.select(idOf(this), LISTED));
  }
}

class HTMLOutputElement extends HTMLElement {
  get value() {
    return this.textContent;
  }
  set value(text) {
    this.textContent = text;
  }
}

checkReceivers(HTMLFormElement);
reflect(HTMLFormElement, { strings: ["name", "target"], booleans: ["noValidate"], urls: ["action"] });
reflect(HTMLLabelElement, { strings: ["htmlFor"] });
reflect(HTMLFieldSetElement, { strings: ["name"], booleans: ["disabled"] });
reflect(HTMLOutputElement, { strings: ["name"] });

function controlIds(form) {
  const root = rootOf(form);
  const candidates = dom.select(dom.select(root, "[form]").length > 0 ? root : form, LISTED);
  return candidates.filter((id) => formIdOf(id) === form);
}

function controlsOf(form) {
  return controlIds(idOf(form)).map(wrap);
}

/** The control with that name or id, a list if there are several, or null. */
function named(ids, name) {
  const found = ids.filter((id) => dom.attribute(id, "name") === name || dom.attribute(id, "id") === name);
  return found.length > 1 ? staticNodeList(found, RadioNodeList) : wrap(found[0]);
}

function methodOf(form) {
  const method = dom.attribute(idOf(form), "method")?.toLowerCase();
  return method === "post" || method === "dialog" ? method : "get";
}

/** https://html.spec.whatwg.org/#form-submission-algorithm */
function submit(form, submitter) {
  if (!isConnected(idOf(form)) || submitting.has(form)) return;
  const validates = dom.attribute(idOf(form), "novalidate") === null && !submitter?.formNoValidate;
  if (validates && !validate(controlsOf(form), true)) return;
  submitting.add(form);
  const goesAhead = fire(form, new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter }));
  submitting.delete(form);
  if (goesAhead) navigate(form, submitter);
}

/** What pressing Enter in a field does. */
function submitImplicitly(form) {
  const controls = controlsOf(form);
  const button = controls.find((control) => control.type === "submit");
  if (button) {
    if (!isDisabled(idOf(button))) fire(button, syntheticClick());
    return;
  }
  const takesText = ({ localName, type }) => localName === "input" && !TEXTLESS_TYPES.includes(type);
  if (controls.filter(takesText).length === 1) submit(form, null);
}

function navigate(form, submitter) {
  if (!isConnected(idOf(form))) return;
  if (methodOf(form) === "dialog") {
    wrap(findUpward(idOf(form), (id) => tagOf(id) === "dialog"))?.close(submitter?.value);
    return;
  }
  // The page would be replaced in a later task, so the current one still finishes.
  host.schedule({ api: "submit", detail: "form" }, "dom", 0, () => host.unsupported("HTMLFormElement.submit"));
}

function reset(form) {
  if (!fire(form, new Event("reset", { bubbles: true, cancelable: true }))) return;
  for (const control of controlsOf(form)) control[steps.reset]?.();
}

module.exports = {
  HTMLFieldSetElement,
  HTMLFormElement,
  HTMLLabelElement,
  HTMLOutputElement,
  RadioNodeList,
  controlsOf,
  reset,
  submit,
  submitImplicitly,
};
