// The `Intl` object: https://tc39.es/ecma402/#intl-object
const host = require("host");

const UNSUPPORTED = [
  "DisplayNames",
  "DurationFormat",
  "ListFormat",
  "Locale",
  "PluralRules",
  "Segmenter",
  "getCanonicalLocales",
  "supportedValuesOf",
];

const Intl = Object.defineProperty({}, Symbol.toStringTag, { value: "Intl", configurable: true });

function defineHidden(target, name, value) {
  Object.defineProperty(target, name, { value, writable: true, configurable: true });
}

function defineRefusal(target, name, path) {
  defineHidden(target, name, function () {
    host.unsupported(path);
  });
}

/**
 * Adds a class that hands its work to an engine, and that can be called without `new`.
 * @param {string} name
 * @param {"format" | "compare"} boundMethod Works detached from its object, as a callback for `map` or `sort`.
 * @param {(locales: unknown, options: unknown, owner: string) => object} makeEngine
 */
function defineService(name, boundMethod, makeEngine) {
  const path = `Intl.${name}`;
  class Service {
    #engine;
    #bound;

    constructor(locales, options) {
      this.#engine = makeEngine(locales, options, path);
    }
    get [boundMethod]() {
      return (this.#bound ??= this.#engine[boundMethod].bind(this.#engine));
    }
    formatToParts(value) {
      return this.#engine.formatToParts(value);
    }
    resolvedOptions() {
      return this.#engine.resolvedOptions();
    }
  }
  function construct(locales = undefined, options = undefined) {
    return Reflect.construct(Service, [locales, options], new.target ?? Service);
  }
  Object.defineProperties(construct, { name: { value: name }, prototype: { value: Service.prototype } });
  defineHidden(Service.prototype, "constructor", construct);
  defineHidden(Service.prototype, Symbol.toStringTag, path);
  defineRefusal(construct, "supportedLocalesOf", `${path}.supportedLocalesOf`);
  if (boundMethod === "format") {
    for (const method of ["formatRange", "formatRangeToParts"])
      defineRefusal(Service.prototype, method, `${path}'s ${method}`);
  } else {
    delete Service.prototype.formatToParts;
  }
  defineHidden(Intl, name, construct);
}

defineService("NumberFormat", "format", (...args) => new (require("intl/number-formatter").NumberFormatter)(...args));
defineService("Collator", "compare", (...args) => new (require("intl/collation").Collation)(...args));
defineService("DateTimeFormat", "format", (...args) => {
  const { DateFormatter } = require("intl/date-formatter");
  return new DateFormatter(...args, ["date", "time"], ["date"]);
});
Object.defineProperty(Intl, "RelativeTimeFormat", {
  get: () => require("intl/relative-time").RelativeTimeFormat,
  set(value) {
    defineHidden(Intl, "RelativeTimeFormat", value);
  },
  configurable: true,
});
for (const name of UNSUPPORTED) defineRefusal(Intl, name, `Intl.${name}`);

exports.Intl = Intl;
