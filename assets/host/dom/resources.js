// Elements that load something over the simulated network: <img>, <script> and <link>.
const host = require("host");
const { Event, fire } = require("web/events");
const { HTMLElement } = require("dom/html-element");
const { refuse, words } = require("dom/interfaces");
const { watchers } = require("dom/mutations");
const { delayLoadEvent, isParsing } = require("dom/page");
const { reflect } = require("dom/reflection");
const { ELEMENT, idOf, isConnected, isDocument, ownerOf, rootOf, steps, wrap } = require("dom/registry");

const { dom } = host;

/** Scripts and links that start once they are in the page and have something to load, by id. */
const waiting = new Map();

class HTMLImageElement extends HTMLElement {
  /** @type {(() => void) | null} */
  #abandon = null;
  #hasLoaded = false;
  #decodings = [];

  get complete() {
    return this.#abandon === null;
  }
  get currentSrc() {
    return this.#hasLoaded ? this.src : "";
  }
  get width() {
    return this.#size("width");
  }
  set width(pixels) {
    this.setAttribute("width", pixels >>> 0);
  }
  get height() {
    return this.#size("height");
  }
  set height(pixels) {
    this.setAttribute("height", pixels >>> 0);
  }
  get naturalWidth() {
    return this.#size("naturalWidth");
  }
  get naturalHeight() {
    return this.#size("naturalHeight");
  }

  decode() {
    return new Promise((resolve, reject) => {
      const { DOMException } = require("web/dom-exception");
      const failure = () => new DOMException("The source image cannot be decoded.", "EncodingError");
      const settle = () => (this.#hasLoaded ? resolve() : reject(failure()));
      if (this.complete) host.schedule({ api: "decode", detail: this.getAttribute("src") ?? "" }, "dom", 0, settle);
      else this.#decodings.push(settle);
    });
  }

  /** A simulated reply has no pixels, so only a stated size is known, and the 0 from before loading. */
  #size(name) {
    const stated = Number.parseInt(this.getAttribute(name), 10);
    if (!Number.isNaN(stated)) return stated;
    return this.#hasLoaded ? host.unsupported(`HTMLImageElement.${name}`) : 0;
  }

  #update() {
    this.#abandon?.();
    this.#abandon = null;
    this.#hasLoaded = false;
    const url = this.getAttribute("src");
    const owner = ownerOf(idOf(this));
    if (url === null || (owner !== dom.root && isDocument(owner))) return;
    this.#abandon = load("img", url, (reply) => {
      this.#abandon = null;
      this.#hasLoaded = reply !== null;
      announce(this, this.#hasLoaded);
      for (const settle of this.#decodings.splice(0)) settle();
    });
  }

  [steps.wrapped]() {
    super[steps.wrapped]();
    this.#update();
  }
  [steps.attributeChanged](name, value, oldValue) {
    super[steps.attributeChanged](name, value, oldValue);
    if (name === "src") this.#update();
  }
  [steps.adopted]() {
    this.#update();
  }
}

function Image(width = undefined, height = undefined) {
  const image = wrap(dom.create(ELEMENT, "img"));
  if (width !== undefined) image.width = width;
  if (height !== undefined) image.height = height;
  return image;
}

Image.prototype = HTMLImageElement.prototype;

/** The scripts made by `createElement`, which run as soon as they arrive unless `async` is set to false. */
const asyncByDefault = new Set();
/** The scripts that run in the order of their insertion, each with what to do once it has arrived. */
const inOrder = [];

class HTMLScriptElement extends HTMLElement {
  get async() {
    return asyncByDefault.has(idOf(this)) || this.hasAttribute("async");
  }
  set async(value) {
    asyncByDefault.delete(idOf(this));
    this.toggleAttribute("async", Boolean(value));
  }
  get text() {
    return this.textContent;
  }
  set text(code) {
    this.textContent = code;
  }

  [steps.attributeChanged](name, value, oldValue) {
    super[steps.attributeChanged](name, value, oldValue);
    if (name === "src") startWaiting();
  }
}

class HTMLLinkElement extends HTMLElement {
  [steps.wrapped]() {
    super[steps.wrapped]();
    wait(idOf(this), startLink);
  }
  [steps.attributeChanged](name, value, oldValue) {
    super[steps.attributeChanged](name, value, oldValue);
    if (name === "href" || name === "rel") wait(idOf(this), startLink);
  }
}

reflect(HTMLImageElement, { strings: ["alt", "crossOrigin", "loading"], urls: ["src"] });
reflect(HTMLScriptElement, { strings: ["type", "charset", "crossOrigin"], booleans: ["defer"], urls: ["src"] });
reflect(HTMLLinkElement, { strings: ["rel", "type", "as", "media"], urls: ["href"] });
refuse(HTMLLinkElement, { properties: ["sheet"] });

/** Marks a script as the program's own making. Those from `innerHTML` never run. */
function allowToRun(id) {
  asyncByDefault.add(id);
  wait(id, startScript);
}

/** @param {(element: HTMLElement) => (() => void) | null} prepare Gives the way to start, once there is one. */
function wait(id, prepare) {
  waiting.set(id, prepare);
  watchers.inserted = startWaiting;
  startWaiting();
}

function startWaiting() {
  for (const [id, prepare] of waiting) {
    const start = isConnected(id) && prepare(wrap(id));
    if (!start) continue;
    waiting.delete(id);
    start();
  }
  if (waiting.size === 0) watchers.inserted = null;
}

/** https://html.spec.whatwg.org/#prepare-the-script-element */
function startScript(script) {
  const url = script.getAttribute("src");
  if (!/^(|module|(text|application)\/javascript)$/i.test(script.type) || (url === null && script.text === ""))
    return null;
  if (url === null) return () => execute(script, script.text);
  return () => {
    const turn = script.async ? null : { finish: null };
    if (turn) inOrder.push(turn);
    load("script", url, (reply) => {
      const finish = () => {
        // The network's default reply stands for a script that does nothing.
        if (reply && !reply.isDefault) execute(script, reply.body, reply.file);
        announce(script, reply !== null);
      };
      if (!turn) return finish();
      turn.finish = finish;
      while (inOrder[0]?.finish) inOrder.shift().finish();
    });
  };
}

function execute(script, code, file) {
  if (script.type === "module") host.unsupported('createElement("script") type="module"');
  host.call(host.runScript, undefined, [code, file]);
}

function startLink(link) {
  const url = link.getAttribute("href");
  const isFetched = words(link.rel.toLowerCase()).some((kind) => /^(stylesheet|(module)?preload|prefetch)$/.test(kind));
  // Scripts wait for the page's own style sheets, so those are there from the start.
  const isPagesOwn = isParsing() && rootOf(idOf(link)) === dom.root;
  const isThere = url && isPagesOwn && !link.hasAttribute("onload") && dom.sheetText(idOf(link)) !== "";
  if (isThere) return () => {};
  return url && isFetched ? () => load("link", url, (reply) => announce(link, reply !== null)) : null;
}

/**
 * Requests a URL, holding back the window's `load` event meanwhile.
 * @param {(reply: object | null) => void} arrive Runs in a network task, with null after a failure.
 * @returns {() => void} Abandons the request.
 */
function load(tag, url, arrive) {
  const network = require("web/network");
  const reply = url === "" ? { latency_ms: 0, fails: true, shortUrl: "" } : network.request("GET", url);
  const release = delayLoadEvent();
  const taskId = network.whenArrived({ api: `<${tag}>`, detail: reply.shortUrl }, reply, () => {
    arrive(reply.fails || reply.status >= 400 ? null : reply);
    release();
  });
  return () => {
    host.cancel(taskId);
    release();
  };
}

function announce(element, hasLoaded) {
  fire(element, new Event(hasLoaded ? "load" : "error"));
}

module.exports = { HTMLImageElement, HTMLLinkElement, HTMLScriptElement, Image, allowToRun };
