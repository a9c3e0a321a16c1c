// https://html.spec.whatwg.org/#dom-parsing-and-serialization
const host = require("host");
const { pageMethods } = require("web/events");
const { defineInterface, inMethod, requireArguments } = require("web/idl");
const documents = require("dom/document");
const { withdrawSheets } = require("dom/idle-sheets");
const { include, inspectCustom, refuse, typeError, words } = require("dom/interfaces");
const { COMMENT, ELEMENT, FRAGMENT, INTERNAL, TEXT, idOf, owners } = require("dom/registry");

require("dom/owners");

const { dom } = host;

const XML_TYPES = words("application/xhtml+xml application/xml image/svg+xml text/xml");
const HEAD_TAGS = words("base link meta noscript script style template title");
/** Comments and raw text come first, so that tags inside them are passed over. */
const FRAME_TAG =
  /<!--.*?-->|<(script|style|textarea|title)\b.*?<\/\1|<(html|head|body)(?=[\s/>])((?:"[^"]*"|'[^']*'|[^>])*)>/gis;

class DOMParser {
  /**
   * @param {string} markup
   * @param {string} type
   */
  parseFromString(markup, type) {
    requireArguments(inMethod("DOMParser", "parseFromString"), 2, arguments.length);
    if (XML_TYPES.includes(`${type}`)) host.unsupported(`DOMParser.parseFromString(…, "${type}")`);
    if (`${type}` !== "text/html") {
      const reason = `The provided value '${type}' is not a valid enum value of type SupportedType.`;
      throw typeError("DOMParser.parseFromString", reason);
    }
    const id = dom.create(FRAGMENT, "");
    dom.insert(id, parseDocument(`${markup}`), null);
    withdrawSheets(id);
    owners.set(id, id);
    return new HTMLDocument(INTERNAL, id);
  }
}

defineInterface(DOMParser);

/** @type {(markup: string) => number} The core parses only fragments, so the tags that frame a document are found here. */
function parseDocument(markup) {
  const tags = [...markup.matchAll(FRAME_TAG)];
  const [htmlTag, headTag, bodyTag] = ["html", "head", "body"].map((name) => tags.find((tag) => tag[2]?.toLowerCase() === name));
  const [html, head, body] = [elementFrom("html", htmlTag), elementFrom("head", headTag), elementFrom("body", bodyTag)];
  const bodyStart = bodyTag?.index ?? markup.length;
  const lead = markup.slice(0, bodyStart).replace(/^(?:\s|<!doctype[^>]*>|<html\b[^>]*>|<!--.*?-->)*/is, "");
  const [headEnd = "", gap = ""] = /<\/head>(\s*)/i.exec(lead) ?? [];
  let section = head;
  for (const id of dom.parse(lead.replace(headEnd, ""), "body")) {
    if (!suitsHead(id)) section = body;
    dom.insert(section, id, null);
  }
  for (const id of dom.parse(markup.slice(bodyStart), "body")) dom.insert(body, id, null);
  dom.insert(html, head, null);
  if (gap !== "") dom.insert(html, dom.create(TEXT, gap), null);
  dom.insert(html, body, null);
  return html;
}

/** @type {(name: string, tag: RegExpExecArray | undefined) => number} An element with the start tag's attributes. */
function elementFrom(name, tag) {
  const id = dom.create(ELEMENT, name);
  const [model] = dom.parse(`<div${tag?.[3] ?? ""}>`, "body");
  for (const attribute of dom.attributeNames(model)) dom.setAttribute(id, attribute, dom.attribute(model, attribute));
  return id;
}

/** @type {(id: number) => boolean} */
function suitsHead(id) {
  const type = dom.type(id);
  return type === TEXT ? words(dom.data(id)).length === 0 : type === COMMENT || HEAD_TAGS.includes(dom.tag(id));
}

/** A document with no window. To the core it is a fragment. */
const HTMLDocument = /** @type {any} */ (class HTMLDocument extends documents.HTMLDocument {});

const FIXED = {
  activeElement: null,
  cookie: "",
  currentScript: null,
  defaultView: null,
  hidden: true,
  location: null,
  nodeName: "#document",
  nodeType: 9,
  readyState: "complete",
  textContent: null,
  visibilityState: "hidden",
};
for (const [name, value] of Object.entries(FIXED)) {
  Object.defineProperty(HTMLDocument.prototype, name, { get: () => value, set() {}, configurable: true });
}

include(HTMLDocument, {
  hasFocus: () => false,
  elementFromPoint: () => null,
  [inspectCustom]: () => "#document",
  [pageMethods.parent]: () => null,
});

for (const name of words("createComment createDocumentFragment createElement createTextNode")) {
  include(HTMLDocument, {
    [name](/** @type {unknown[]} */ ...given) {
      const node = documents.Document.prototype[name].apply(this, given);
      owners.set(idOf(node), idOf(this));
      return node;
    },
  });
}

refuse(HTMLDocument, { methods: words("cloneNode close open write"), properties: ["compatMode", "doctype"] });

module.exports = { DOMParser };
