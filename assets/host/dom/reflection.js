// Properties that mirror an attribute: https://html.spec.whatwg.org/#reflect
const host = require("host");
const { setAttribute } = require("dom/mutations");
const { idOf } = require("dom/registry");

const { dom } = host;
const RENAMED = {
  className: "class",
  htmlFor: "for",
  defaultValue: "value",
  defaultChecked: "checked",
  defaultSelected: "selected",
};

const toText = (value) => `${value}`;
const toOptionalText = (value) => (value === null || value === undefined ? null : `${value}`);

/**
 * @param {Function} Class
 * @param {object} properties
 * @param {string[]} [properties.strings]
 * @param {string[]} [properties.optionalStrings] Null stands for a missing attribute.
 * @param {string[]} [properties.booleans]
 * @param {string[]} [properties.urls]
 * @param {Record<string, number>} [properties.integers] Each with its default.
 */
function reflect(Class, { strings = [], optionalStrings = [], booleans = [], urls = [], integers = {} }) {
  for (const name of strings) define(Class, name, (text) => text ?? "", toText);
  for (const name of optionalStrings) define(Class, name, (text) => text, toOptionalText);
  for (const name of urls) define(Class, name, (text) => (text === null ? "" : resolveUrl(text)), toText);
  for (const name of booleans) {
    define(
      Class,
      name,
      (text) => text !== null,
      (value) => (value ? "" : null),
    );
  }
  for (const [name, fallback] of Object.entries(integers)) {
    define(
      Class,
      name,
      (text) => integerOr(fallback, text),
      (value) => `${value | 0}`,
    );
  }
}

function define(Class, name, fromAttribute, toAttribute) {
  const attribute = RENAMED[name] ?? name.toLowerCase().replace(/^aria/, "aria-");
  Object.defineProperty(Class.prototype, name, {
    get() {
      return fromAttribute(dom.attribute(idOf(this), attribute));
    },
    set(value) {
      setAttribute(idOf(this), attribute, toAttribute(value));
    },
    enumerable: true,
    configurable: true,
  });
}

function integerOr(fallback, text) {
  const value = Number.parseInt(text, 10);
  return Number.isNaN(value) ? fallback : value;
}

function resolveUrl(text) {
  return host.parseUrl(text, globalThis.location.href)?.href ?? text;
}

module.exports = { integerOr, reflect, resolveUrl };
