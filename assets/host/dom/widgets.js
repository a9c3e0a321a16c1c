// Elements with a little behaviour of their own.
const host = require("host");
const { Event, fire } = require("web/events");
const { HTMLElement } = require("dom/html-element");
const { textOrEmpty } = require("dom/interfaces");
const mutations = require("dom/mutations");
const { labelOf } = require("dom/node");
const { reflect } = require("dom/reflection");
const { FRAGMENT, idOf, steps, wrap } = require("dom/registry");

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

  get returnValue() {
    return this.#returnValue;
  }
  set returnValue(value) {
    this.#returnValue = `${value}`;
  }
  show() {
    this.open = true;
  }
  showModal() {
    this.open = true;
  }
  close(returnValue = undefined) {
    if (!this.open) return;
    this.open = false;
    if (returnValue !== undefined) this.returnValue = returnValue;
    queueTask("close", this, () => fire(this, new Event("close")));
  }
}

class HTMLDetailsElement extends HTMLElement {
  /** @type {{ taskId: number, oldState: string } | null} */
  #pendingToggle = null;

  /** Toggles in quick succession become one event. */
  [steps.attributeChanged](name, value, oldValue) {
    super[steps.attributeChanged](name, value, oldValue);
    if (name !== "open" || (value === null) === (oldValue === null)) return;
    const [before, newState] = value === null ? ["open", "closed"] : ["closed", "open"];
    const oldState = this.#pendingToggle?.oldState ?? before;
    if (this.#pendingToggle) host.cancel(this.#pendingToggle.taskId);
    const taskId = queueTask("toggle", this, () => {
      this.#pendingToggle = null;
      const { ToggleEvent } = require("dom/ui-events");
      fire(this, new ToggleEvent("toggle", { oldState, newState }));
    });
    this.#pendingToggle = { taskId, oldState };
  }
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
    return wrap((this.#content ??= dom.templateContent(idOf(this)) ?? dom.create(FRAGMENT, "")));
  }
  get innerHTML() {
    return dom.html(idOf(this.content), false);
  }
  set innerHTML(markup) {
    mutations.replaceAll(idOf(this.content), mutations.parse(textOrEmpty(markup), "template"));
  }

  [steps.cloned](copy, deep) {
    if (deep) copy.content.append(this.content.cloneNode(true));
  }
}

reflect(HTMLAnchorElement, { strings: ["target", "rel", "download"], urls: ["href"] });
reflect(HTMLDialogElement, { booleans: ["open"] });
reflect(HTMLDetailsElement, { booleans: ["open"] });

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
