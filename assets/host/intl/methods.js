// The locale-sensitive methods of the built-in types: https://tc39.es/ecma402/#locale-sensitive-functions

/** Formatters and collators made without options, which programs ask for again and again. */
const plainOnes = new Map();

/** @type {<T>(owner: string, locales: unknown, options: unknown, make: () => T) => T} */
function reuse(owner, locales, options, make) {
  if (options !== undefined || typeof locales === "object") return make();
  const key = `${owner} ${locales}`;
  if (!plainOnes.has(key)) plainOnes.set(key, make());
  return plainOnes.get(key);
}

/** @param {NumberConstructor | BigIntConstructor} Type */
function defineNumberMethod(Type) {
  const owner = `${Type.name}.prototype.toLocaleString`;
  const { valueOf } = Type.prototype;
  exports[owner] = function toLocaleString(locales = undefined, options = undefined) {
    const { NumberFormatter } = require("intl/number-formatter");
    const value = valueOf.call(this);
    return reuse(owner, locales, options, () => new NumberFormatter(locales, options, owner)).format(value);
  };
}

/**
 * @param {string} name
 * @param {("date" | "time")[]} halves What the method shows unless the options choose.
 */
function defineDateMethod(name, halves) {
  const owner = `Date.prototype.${name}`;
  const { getTime } = Date.prototype;
  exports[owner] = function (locales = undefined, options = undefined) {
    const epochMs = getTime.call(this);
    if (Number.isNaN(epochMs)) return "Invalid Date";
    const { DateFormatter } = require("intl/date-formatter");
    return reuse(owner, locales, options, () => new DateFormatter(locales, options, owner, halves, halves)).format(
      epochMs,
    );
  };
}

defineNumberMethod(Number);
defineNumberMethod(BigInt);
defineDateMethod("toLocaleString", ["date", "time"]);
defineDateMethod("toLocaleDateString", ["date"]);
defineDateMethod("toLocaleTimeString", ["time"]);

const beingJoined = new Set();

exports["Array.prototype.toLocaleString"] = function toLocaleString(locales = undefined, options = undefined) {
  if (beingJoined.has(this)) return "";
  beingJoined.add(this);
  try {
    return Array.from(this, (item) => item?.toLocaleString(locales, options)).join(",");
  } finally {
    beingJoined.delete(this);
  }
};

exports["String.prototype.localeCompare"] = function localeCompare(other, locales = undefined, options = undefined) {
  const owner = "String.prototype.localeCompare";
  if (this === undefined || this === null) throw new TypeError(`${owner} called on null or undefined`);
  const make = () => new (require("intl/collation").Collation)(locales, options, owner);
  return reuse(owner, locales, options, make).compare(`${this}`, `${other}`);
};
