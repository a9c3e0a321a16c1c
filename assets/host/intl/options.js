// Reading the `locales` and `options` arguments: https://tc39.es/ecma402/#locale-and-parameter-negotiation
const host = require("host");

const LOCALES = { __proto__: null, en: "en", "en-us": "en-US", ko: "ko", "ko-kr": "ko-KR" };
const LANGUAGE_TAG = /^([a-z]{2,3}|[a-z]{5,8})(-[a-z\d]{1,8})*$/i;

/**
 * @param {string | string[] | undefined} locales
 * @returns {{ locale: string, language: "en" | "ko" }}
 */
function resolveLocale(locales) {
  const first = Array.isArray(locales) ? locales[0] : locales;
  // "default" names no language, so programs pass it to fall back on the user's.
  const tag = first === undefined || first === "default" ? host.program.locale : `${first}`;
  const locale = LOCALES[tag.toLowerCase()];
  if (locale) return { locale, language: locale.slice(0, 2) };
  if (!LANGUAGE_TAG.test(tag)) throw new RangeError("Incorrect locale information provided");
  return host.unsupported(`Intl for the locale "${tag}"`);
}

/** An options object, with V8's errors for bad values. */
class Options {
  #values;
  #owner;

  /**
   * @param {object | undefined} values
   * @param {string} owner The constructor or method that errors name.
   */
  constructor(values, owner) {
    if (values === null) throw new TypeError(`${owner} called on null or undefined`);
    this.#values = values ?? {};
    this.#owner = owner;
  }

  /** @type {(name: string) => unknown} */
  raw(name) {
    return this.#values[name];
  }

  /** @type {(name: string, allowed: string[], fallback?: string) => string | undefined} */
  choice(name, allowed, fallback) {
    const value = this.#values[name];
    if (value === undefined) return fallback;
    if (allowed.includes(`${value}`)) return `${value}`;
    throw new RangeError(`Value ${value} out of range for ${this.#owner} options property ${name}`);
  }

  /** @type {(name: string, lowest: number, highest: number) => number | undefined} */
  integer(name, lowest, highest) {
    const value = this.#values[name];
    if (value === undefined) return undefined;
    if (Number(value) >= lowest && Number(value) <= highest) return Math.floor(value);
    throw new RangeError(`${name} value is out of range.`);
  }

  /** @param {Record<string, unknown>} simulated The one value, besides undefined, that each of these options may have. */
  allowOnly(simulated) {
    for (const name of Object.keys(simulated)) {
      if (this.#values[name] !== undefined && this.#values[name] !== simulated[name]) this.refuse(name);
    }
  }

  /** Stops the run, naming these options as the program gave them. */
  refuse(...names) {
    const given = names.filter((name) => this.#values[name] !== undefined);
    const shown = given.map((name) => `${name}: ${host.inspect(this.#values[name], 0)}`);
    host.unsupported(`${this.#owner} with { ${shown.join(", ")} }`);
  }
}

module.exports = { Options, resolveLocale };
