// https://url.spec.whatwg.org/#interface-urlsearchparams
const host = require("host");
const { parseForm, serializeForm } = require("web/form-encoding");
const { INSPECT, defineInterface, inConstructor, inMethod, isObject, requireArguments } = require("web/idl");
const { definePairIteration, withValue } = require("web/pair-list");

/** @type {(params: URLSearchParams, search: string, onChange: (query: string) => void) => void} Ties it to a URL. */
let bindParams;

class URLSearchParams {
  /** @type {[string, string][]} */
  #pairs;
  #onChange;

  static {
    definePairIteration(this, (params) => params.#pairs);
    bindParams = (params, search, onChange) => {
      params.#pairs = parseForm(search.slice(1));
      params.#onChange = onChange;
    };
  }

  constructor(init = "") {
    if (!isObject(init)) this.#pairs = parseForm(`${init}`.replace(/^\?/, ""));
    else this.#pairs = Array.from(Symbol.iterator in init ? init : Object.entries(init), toPair);
  }

  get size() {
    return this.#pairs.length;
  }

  get(name) {
    return this.getAll(name)[0] ?? null;
  }
  getAll(name) {
    return this.#pairs.filter(matching(name)).map(([, value]) => value);
  }
  has(name, value = undefined) {
    return this.#pairs.some(matching(name, value));
  }
  append(name, value) {
    requireArguments(inMethod("URLSearchParams", "append"), 2, arguments.length);
    this.#update([...this.#pairs, [`${name}`, `${value}`]]);
  }
  set(name, value) {
    requireArguments(inMethod("URLSearchParams", "set"), 2, arguments.length);
    this.#update(withValue(this.#pairs, `${name}`, `${value}`));
  }
  delete(name, value = undefined) {
    const matches = matching(name, value);
    this.#update(this.#pairs.filter((pair) => !matches(pair)));
  }
  sort() {
    this.#update(this.#pairs.toSorted(([a], [b]) => (a > b) - (a < b)));
  }
  toString() {
    return serializeForm(this.#pairs);
  }

  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(serializeForm(pairs));
  }

  [INSPECT]() {
    const items = this.#pairs.map(([name, value]) => `${host.inspect(name, 0)} => ${host.inspect(value, 0)}`);
    return items.length === 0 ? "URLSearchParams {}" : `URLSearchParams { ${items.join(", ")} }`;
  }
}

defineInterface(URLSearchParams);

function toPair(item) {
  const pair = isObject(item) ? Array.from(item, String) : [];
  if (pair.length === 2) return pair;
  throw new TypeError(`${inConstructor("URLSearchParams")}Sequence initializer must only contain pair elements`);
}

function matching(name, value = undefined) {
  return (pair) => pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);
}

module.exports = { URLSearchParams, bindParams };
