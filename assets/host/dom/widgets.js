// Elements with a little behaviour of their own.
const host = require("host");
const { Event, fire } = require("web/events");
const { checkReceivers } = require("web/idl");
const { HTMLElement } = require("dom/html-element");
const { attributeSelector, textOrEmpty } = require("dom/interfaces");
const mutations = require("dom/mutations");
const { labelOf } = require("dom/node");
const { reflect } = require("dom/reflection");
const { FRAGMENT, TEMPLATES, idOf, owners, rootOf, steps, wrap } = require("dom/registry");

const { dom } = host;

class HTMLAnchorElement extends HTMLElement {
  get text() {
    return this.textContent;
  }
  set text(text) {
    this.textContent = text;
  }
  toString() {
    return this.href;
  }

  [steps.activation]() {
    return (canceled) => {
      if (!canceled && this.hasAttribute("href")) follow(this, this.getAttribute("href").trim());
    };
  }
}

for (const part of ["origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"]) {
  Object.defineProperty(HTMLAnchorElement.prototype, part, {
    get() {
      return host.parseUrl(this.href)?.[part] ?? "";
    },
    configurable: true,
  });
}

function follow(link, href) {
  if (href.startsWith("#")) {
    globalThis.location.href = href;
  } else if (href.startsWith("javascript:")) {
    queueTask("click", link, () => host.call(host.runScript, undefined, [href.slice("javascript:".length)]));
  } else if (link.target !== "_blank" && !link.hasAttribute("download")) {
    // The page would be replaced in a later task, so the current one still finishes.
    queueTask("click", link, () => host.unsupported(`<a href="${href}">`));
  }
}

class HTMLDialogElement extends HTMLElement {
  #returnValue = "";
  /** @type {number | null} */
  #focusedBefore = null;

  get returnValue() {
    return this.#returnValue;
  }
  set returnValue(value) {
    this.#returnValue = `${value}`;
  }
  show() {
    this.#show(false);
  }
  showModal() {
    this.#show(true);
  }
  close(returnValue = undefined) {
    if (!this.open) return;
    this.#announce("open", "closed");
    this.open = false;
    require("dom/focus").setModal(idOf(this), false);
    if (returnValue !== undefined) this.returnValue = returnValue;
    if (this.#focusedBefore !== null) require("dom/focus").focus(this.#focusedBefore);
    this.#focusedBefore = null;
    queueTask("close", this, () => fire(this, new Event("close")));
  }

  #show(isModal) {
    if (this.open || !this.#announce("closed", "open")) return;
    this.open = true;
    const { firstFocusable, focus, focusedId, setModal } = require("dom/focus");
    const id = idOf(this);
    setModal(id, isModal);
    this.#focusedBefore = focusedId();
    focus(firstFocusable(id, "[autofocus]") ?? firstFocusable(id, "*") ?? id);
  }

  /** @returns {boolean} Whether the change may go ahead. Only opening can be prevented. */
  #announce(oldState, newState) {
    const { ToggleEvent } = require("dom/ui-events");
    const cancelable = newState === "open";
    const goesAhead = fire(this, new ToggleEvent("beforetoggle", { cancelable, oldState, newState }));
    if (goesAhead) queueToggle(this, oldState, newState);
    return goesAhead;
  }
}

class HTMLDetailsElement extends HTMLElement {
  /** One that is open from the start announces that too. */
  [steps.wrapped]() {
    super[steps.wrapped]();
    if (this.open) queueToggle(this, "closed", "open");
  }
  [steps.attributeChanged](name, value, oldValue) {
    super[steps.attributeChanged](name, value, oldValue);
    if (name !== "open" || (value === null) === (oldValue === null)) return;
    if (value === null) return queueToggle(this, "open", "closed");
    queueToggle(this, "closed", "open");
    if (this.name === "") return;
    // Of those that share a name, only one is open.
    const group = dom.select(rootOf(idOf(this)), `details[open]${attributeSelector("name", this.name)}`) ?? [];
    for (const id of group) if (id !== idOf(this)) wrap(id).open = false;
  }
}

/** @type {Map<HTMLElement, { taskId: number, oldState: string }>} */
const pendingToggles = new Map();

/** Toggles in quick succession become one event. */
function queueToggle(element, before, newState) {
  const pending = pendingToggles.get(element);
  const oldState = pending?.oldState ?? before;
  if (pending) host.cancel(pending.taskId);
  const taskId = queueTask("toggle", element, () => {
    pendingToggles.delete(element);
    const { ToggleEvent } = require("dom/ui-events");
    fire(element, new ToggleEvent("toggle", { oldState, newState }));
  });
  pendingToggles.set(element, { taskId, oldState });
}

/** In a browser `<summary>` is a plain HTMLElement. */
class HTMLSummaryElement extends HTMLElement {
  [steps.activation]() {
    return (canceled) => {
      if (!canceled && this.parentNode instanceof HTMLDetailsElement) this.parentNode.toggleAttribute("open");
    };
  }
}

class HTMLProgressElement extends HTMLElement {
  get max() {
    const max = numberAttribute(this, "max", 1);
    return max > 0 ? max : 1;
  }
  set max(max) {
    this.setAttribute("max", Number(max));
  }
  get value() {
    return Math.min(this.max, Math.max(0, numberAttribute(this, "value", 0)));
  }
  set value(value) {
    this.setAttribute("value", Number(value));
  }
  get position() {
    return this.hasAttribute("value") ? this.value / this.max : -1;
  }
}

class HTMLMeterElement extends HTMLElement {
  get min() {
    return numberAttribute(this, "min", 0);
  }
  set min(min) {
    this.setAttribute("min", Number(min));
  }
  get max() {
    return Math.max(this.min, numberAttribute(this, "max", 1));
  }
  set max(max) {
    this.setAttribute("max", Number(max));
  }
  get value() {
    return Math.min(this.max, Math.max(this.min, numberAttribute(this, "value", 0)));
  }
  set value(value) {
    this.setAttribute("value", Number(value));
  }
}

class HTMLTemplateElement extends HTMLElement {
  #content = null;

  get content() {
    if (this.#content === null) {
      this.#content = dom.templateContent(idOf(this)) ?? dom.create(FRAGMENT, "");
      owners.set(this.#content, TEMPLATES);
      if (dom.select(this.#content, "style").length > 0) require("dom/idle-sheets").withdrawSheets(this.#content);
    }
    return wrap(this.#content);
  }
  get innerHTML() {
    return dom.html(idOf(this.content), false);
  }
  set innerHTML(markup) {
    mutations.replaceAll(idOf(this.content), mutations.parse(textOrEmpty(markup), "template", idOf(this.content)));
  }

  [steps.wrapped]() {
    super[steps.wrapped]();
    if (this.hasAttribute("shadowrootmode") && require("dom/page").isParsing()) host.unsupported("<template shadowrootmode>");
  }
  [steps.cloned](copy, deep) {
    if (deep) copy.content.append(this.content.cloneNode(true));
  }
}

checkReceivers(HTMLDialogElement);
reflect(HTMLAnchorElement, { strings: ["target", "rel", "download"], urls: ["href"] });
reflect(HTMLDialogElement, { booleans: ["open"] });
reflect(HTMLDetailsElement, { strings: ["name"], booleans: ["open"] });

function queueTask(api, element, run) {
  return host.schedule({ api, detail: labelOf(idOf(element)) }, "dom", 0, run);
}

function numberAttribute(element, name, fallback) {
  const value = Number.parseFloat(element.getAttribute(name));
  return Number.isFinite(value) ? value : fallback;
}

module.exports = {
  HTMLAnchorElement,
  HTMLDetailsElement,
  HTMLDialogElement,
  HTMLMeterElement,
  HTMLProgressElement,
  HTMLSummaryElement,
  HTMLTemplateElement,
};
