// `element.style`, a view of the style attribute: https://drafts.csswg.org/cssom/#cssstyledeclaration
const host = require("host");
const { normalizeName, normalizeValue } = require("dom/css-values");
const { Declarations } = require("dom/declarations");
const { camelCase, inspectCustom, isIndex, kebabCase, textOrEmpty } = require("dom/interfaces");
const { setAttribute } = require("dom/mutations");
const { checkReceivers } = require("web/idl");

const { dom } = host;
/** The key of the object that holds the values. A private field could not be read through the proxy. */
const SOURCE = Symbol("source");
/** Names that the language and libraries look for on any object. */
const NOT_CSS = new Set(["then", "toJSON", "nodeType", "splice"]);

class CSSStyleDeclaration {
  get cssText() {
    return this[SOURCE].exactText();
  }
  set cssText(text) {
    this[SOURCE].replace(textOrEmpty(text));
  }
  get length() {
    return this[SOURCE].names().length;
  }
  item(index) {
    return this[SOURCE].names()[index] ?? "";
  }
  getPropertyValue(name) {
    return this[SOURCE].get(normalizeName(`${name}`));
  }
  getPropertyPriority(name) {
    return this[SOURCE].priority(normalizeName(`${name}`));
  }
  setProperty(name, value, priority = "") {
    this[SOURCE].set(normalizeName(`${name}`), textOrEmpty(value), priority ? "important" : "");
  }
  removeProperty(name) {
    const value = this[SOURCE].valueIfKnown(normalizeName(`${name}`)) ?? "";
    this.setProperty(name, "");
    return value;
  }
  [Symbol.iterator]() {
    return this[SOURCE].names().values();
  }
  get [Symbol.toStringTag]() {
    return "CSSStyleDeclaration";
  }
  [inspectCustom]() {
    const text = this[SOURCE]?.text();
    return text ? `CSSStyleDeclaration { ${text} }` : "CSSStyleDeclaration {}";
  }
}

checkReceivers(CSSStyleDeclaration);

/** The values behind `element.style`, parsed again only when the attribute has changed. */
class InlineStyle {
  #id;
  #parsedText = null;
  #declarations = new Declarations("");

  constructor(id) {
    this.#id = id;
  }

  #current() {
    const text = dom.attribute(this.#id, "style");
    if (text !== this.#parsedText) this.#declarations = new Declarations(text ?? "");
    this.#parsedText = text;
    return this.#declarations;
  }
  #store() {
    this.#parsedText = this.#declarations.text();
    setAttribute(this.#id, "style", this.#parsedText);
  }

  names() {
    return this.#current().names() ?? host.unsupported("style.length (with a shorthand)");
  }
  text() {
    return this.#current().text();
  }
  exactText() {
    return this.#current().hasExactText() ? this.text() : host.unsupported("style.cssText (with a shorthand's parts)");
  }
  valueIfKnown(name) {
    return this.#current().get(name);
  }
  get(name) {
    return this.valueIfKnown(name) ?? host.unsupported(`style.${camelCase(name)} (with a shorthand)`);
  }
  priority(name) {
    return this.#current().priority(name);
  }
  replace(text) {
    this.#declarations = new Declarations(text);
    this.#store();
  }
  /** A write that is ignored or changes nothing leaves the attribute alone, so no observer hears of it. */
  set(name, written, priority) {
    const value = normalizeValue(name, written);
    if (value !== null && this.#current().set(name, value, priority)) this.#store();
  }
}

const cssNames = new Map([["cssFloat", "float"]]);

/** The CSS property behind a key such as `backgroundColor`, or null. */
function cssNameOf(key) {
  if (cssNames.has(key)) return cssNames.get(key);
  const isProperty = typeof key === "string" && /^[a-z][a-z-]*$/i.test(key) && !NOT_CSS.has(key);
  const name = isProperty && !(key in CSSStyleDeclaration.prototype) ? kebabCase(key).replace(/^-?webkit-/, "") : null;
  cssNames.set(key, name);
  return name;
}

/** Makes a CSSStyleDeclaration over an object with the methods of InlineStyle. */
function declarationOver(source) {
  const declaration = Object.defineProperty(new CSSStyleDeclaration(), SOURCE, { value: source });
  return new Proxy(declaration, {
    get(target, key) {
      const name = cssNameOf(key);
      return name ? source.get(name) : isIndex(key) ? source.names()[key] : target[key];
    },
    set(target, key, value) {
      const name = cssNameOf(key);
      if (!name) return Reflect.set(target, key, value);
      source.set(name, textOrEmpty(value), "");
      return true;
    },
    has: (target, key) => cssNameOf(key) !== null || key in target,
  });
}

module.exports = { CSSStyleDeclaration, declarationOver, inlineStyleOf: (id) => declarationOver(new InlineStyle(id)) };
