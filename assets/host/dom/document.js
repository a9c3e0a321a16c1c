// https://dom.spec.whatwg.org/#interface-document
const host = require("host");
const events = require("web/events");
const { checkReceivers } = require("web/idl");
const { GLOBAL_EVENTS } = require("dom/event-types");
const { attributeSelector, domError, include, inspectCustom, refuse, words } = require("dom/interfaces");
const { FindsById, FindsElements, ParentNode, liveSelection } = require("dom/mixins");
const mutations = require("dom/mutations");
const { Node, cloneFor, nodeArgument } = require("dom/node");
const page = require("dom/page");
const registry = require("dom/registry");

const { ELEMENT, TEXT, COMMENT, FRAGMENT, INTERNAL, idOf, isElement, isNode, seenFromPage, tagOf, wrap } = registry;
const { dom } = host;
const cookies = new Map();

class Document extends Node {
  get documentElement() {
    return wrap(htmlId(idOf(this)));
  }
  get head() {
    return wrap(sectionId(idOf(this), "head"));
  }
  get body() {
    return wrap(sectionId(idOf(this), "body"));
  }
  get title() {
    const [id] = dom.select(idOf(this), "title");
    return id === undefined ? "" : words(dom.text(id)).join(" ");
  }
  set title(text) {
    const title = wrap(dom.select(idOf(this), "title")[0]) ?? this.head?.appendChild(this.createElement("title"));
    if (title) title.textContent = `${text}`;
  }
  get readyState() {
    return page.readyState();
  }
  get currentScript() {
    return wrap(dom.currentScript());
  }
  get activeElement() {
    return wrap(seenFromPage(require("dom/focus").focusedId())) ?? this.body;
  }
  get defaultView() {
    return globalThis;
  }
  get location() {
    return globalThis.location;
  }
  set location(url) {
    globalThis.location.href = url;
  }
  get URL() {
    return globalThis.location.href;
  }
  get baseURI() {
    return this.URL;
  }

  get cookie() {
    return [...cookies.values()].join("; ");
  }
  set cookie(text) {
    const [pair] = `${text}`.split(";");
    const name = pair.split("=")[0].trim();
    const maxAge = /;\s*max-age=(-?\d+)/i.exec(text)?.[1];
    const expiry = /;\s*expires=([^;]+)/i.exec(text)?.[1];
    const hasExpired = maxAge === undefined ? Date.parse(expiry) <= Date.now() : Number(maxAge) <= 0;
    cookies.delete(name);
    if (!hasExpired) cookies.set(name, pair.trim());
  }

  get forms() {
    return liveSelection(idOf(this), "form");
  }
  get images() {
    return liveSelection(idOf(this), "img");
  }
  get links() {
    return liveSelection(idOf(this), "a[href]");
  }
  get scripts() {
    return liveSelection(idOf(this), "script");
  }
  getElementsByName(name) {
    return require("dom/collections").liveNodeList(
      () => dom.select(idOf(this), attributeSelector("name", `${name}`)) ?? [],
    );
  }

  createElement(tag, options = undefined) {
    if (!/^[a-z][^\s/>]*$/i.test(tag)) {
      const reason = `The tag name provided ('${tag}') is not a valid name.`;
      throw domError("InvalidCharacterError", "Document.createElement", reason);
    }
    const name = `${tag}`.toLowerCase();
    const id = dom.create(ELEMENT, name);
    if (name === "script") require("dom/resources").allowToRun(id);
    if (options?.is !== undefined) dom.setAttribute(id, "is", `${options.is}`);
    const { reactions } = mutations.watchers;
    return wrap(reactions && idOf(this) === dom.root ? reactions.created(id) : id);
  }
  createTextNode(text) {
    return wrap(dom.create(TEXT, `${text}`));
  }
  createComment(text) {
    return wrap(dom.create(COMMENT, `${text}`));
  }
  createDocumentFragment() {
    return wrap(dom.create(FRAGMENT, ""));
  }
  createEvent(kind) {
    const name = `${kind}`.replace(/^HTML|s$/g, "");
    if (name !== "Event" && name !== "CustomEvent") host.unsupported(`Document.createEvent("${kind}")`);
    return new events[name]("");
  }
  importNode(node, deep = false) {
    return cloneFor(idOf(this), nodeArgument("Document.importNode", node), deep);
  }
  adoptNode(node) {
    const id = nodeArgument("Document.adoptNode", node);
    mutations.remove(id);
    mutations.watchers.owners?.adopt(id, idOf(this));
    return node;
  }
  hasFocus() {
    return true;
  }

  write(...markup) {
    require("dom/writing").write(markup.join(""));
  }
  writeln(...markup) {
    this.write(...markup, "\n");
  }
  open() {
    require("dom/writing").open();
    return this;
  }
  close() {
    require("dom/writing").close();
  }

  [events.pageMethods.parent](event) {
    // This is why an image's `load` never reaches a listener on the window.
    return event.type === "load" ? null : globalThis;
  }
}

checkReceivers(Document);
include(Document, ParentNode);
include(Document, FindsById);
include(Document, FindsElements);
events.defineHandlers(Document.prototype, [...GLOBAL_EVENTS, "readystatechange", "visibilitychange"]);

Object.assign(Document.prototype, {
  characterSet: "UTF-8",
  charset: "UTF-8",
  compatMode: "CSS1Compat",
  contentType: "text/html",
  hidden: false,
  inputEncoding: "UTF-8",
  referrer: "",
  visibilityState: "visible",
});

refuse(Document, {
  methods: [
    "createAttribute",
    "createElementNS",
    "createNodeIterator",
    "createRange",
    "createTreeWalker",
    "evaluate",
    "exitFullscreen",
    "getSelection",
    "startViewTransition",
  ],
  properties: ["adoptedStyleSheets", "fonts", "implementation", "styleSheets", "timeline"],
});

include(Document, {
  elementFromPoint(x, y) {
    return wrap(seenFromPage(dom.elementAt(Number(x) || 0, Number(y) || 0)));
  },
  get scrollingElement() {
    return this.documentElement;
  },
});

require("dom/lazy-members").delegate(Document, "dom/animations", ["getAnimations"]);
require("dom/lazy-members").delegate(Document, "dom/commands", ["execCommand"]);

class HTMLDocument extends Document {}

/** https://html.spec.whatwg.org/#dom-document-nameditem. Unlike in a browser, the document's own members come first. */
const namedElements = new Proxy(Object.create(Node.prototype), {
  has: (target, key) => key in target || idsNamed(dom.root, key).length > 0,
  get(target, key, receiver) {
    if (key in target) return Reflect.get(target, key, receiver);
    const root = isNode(receiver) ? idOf(receiver) : dom.root;
    const ids = idsNamed(root, key);
    return ids.length > 1 ? require("dom/collections").liveCollection(() => idsNamed(root, key)) : (wrap(ids[0]) ?? undefined);
  },
});

// The console does not look through a proxy, so what it needs stands in front.
for (const key of [inspectCustom, Symbol.toStringTag]) {
  Object.defineProperty(Document.prototype, key, Object.getOwnPropertyDescriptor(Node.prototype, key));
}
Object.setPrototypeOf(Document.prototype, namedElements);

/** @returns {number[]} */
function idsNamed(root, key) {
  if (typeof key !== "string" || key === "") return [];
  const hasName = attributeSelector("name", key);
  return dom.select(root, `form${hasName}, img${hasName}, img[name]${attributeSelector("id", key)}`) ?? [];
}

function htmlId(root) {
  return dom.children(root).find(isElement);
}

function sectionId(root, tag) {
  const html = htmlId(root);
  return html === undefined ? undefined : dom.children(html).find((id) => tagOf(id) === tag);
}

/** Empties the head and the body. */
function clear() {
  for (const id of [sectionId(dom.root, "head"), sectionId(dom.root, "body")]) if (id !== undefined) mutations.replaceAll(id, []);
}

Object.assign(exports, { Document, HTMLDocument, clear });
exports.document = new HTMLDocument(INTERNAL, dom.root);
