// https://fetch.spec.whatwg.org/#headers-class
const { IN_BROWSER, INSPECT, defineInterface, inConstructor, inMethod, isObject, requireArguments, show } =
  require("web/idl");
const { definePairIteration } = require("web/pair-list");

/** The form of a header's name, and of a method. */
const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const WIDE = /[\u0100-\uffff]/;
const NOT_LATIN_1 = "String contains non ISO-8859-1 code point.";
const INIT_TYPE = IN_BROWSER ? "(record<ByteString, ByteString> or sequence<sequence<ByteString>>)" : "HeadersInit";

/** @type {(fields: Record<string, string>) => Headers} The headers of a reply, which can't be changed. */
let receivedHeaders;
/** @type {(headers: Headers) => Headers} */
let cloneHeaders;
/** @type {(init: unknown, prefix: string, dictionary: string) => Headers} Its errors name the caller. */
let headersOption;

class Headers {
  /** @type {Map<string, { name: string, values: string[] }>} By lower-case name. */
  #fields = new Map();
  #isImmutable = false;

  static {
    definePairIteration(this, (headers) => headers.#sortedPairs());
    receivedHeaders = (fields) => {
      const headers = new Headers();
      for (const [name, value] of Object.entries(fields)) headers.#fields.set(name, { name, values: [value].flat() });
      headers.#isImmutable = true;
      return headers;
    };
    headersOption = (init, prefix, dictionary) => {
      const headers = new Headers();
      const reading = IN_BROWSER ? `Failed to read the 'headers' property from '${dictionary}': ` : "";
      if (init !== undefined) headers.#fill(init, prefix, prefix + reading);
      return headers;
    };
    cloneHeaders = (headers) => {
      const copy = new Headers(headers);
      copy.#isImmutable = headers.#isImmutable;
      return copy;
    };
  }

  constructor(init = undefined) {
    if (init !== undefined) this.#fill(init, inConstructor("Headers"));
  }

  /** @param {string} [readPrefix] Begins the errors of converting `init`, which come before those about its content. */
  #fill(init, prefix, readPrefix = prefix) {
    if (!isObject(init)) throw new TypeError(`${readPrefix}The provided value is not of type '${INIT_TYPE}'.`);
    const pairs = Symbol.iterator in init ? [...init] : Object.entries(init);
    if (IN_BROWSER && pairs.flat().some((text) => WIDE.test(text))) throw new TypeError(readPrefix + NOT_LATIN_1);
    for (const pair of pairs) {
      if (!isObject(pair) || pair.length !== 2) throw new TypeError(`${prefix}Invalid value`);
      this.#store("append", pair[0], pair[1], prefix);
    }
  }

  get(name) {
    return this.#fields.get(keyOf("get", name))?.values.join(", ") ?? null;
  }
  getSetCookie() {
    return this.#fields.get("set-cookie")?.values.slice() ?? [];
  }
  has(name) {
    return this.#fields.has(keyOf("has", name));
  }
  append(name, value) {
    requireArguments(inMethod("Headers", "append"), 2, arguments.length);
    this.#store("append", name, value);
  }
  set(name, value) {
    requireArguments(inMethod("Headers", "set"), 2, arguments.length);
    this.#store("set", name, value);
  }
  delete(name) {
    this.#requireMutable("delete");
    this.#fields.delete(keyOf("delete", name));
  }

  #store(method, name, value, prefix = inMethod("Headers", method)) {
    const key = keyOf(method, name, prefix);
    const text = checkedValue(method, value, prefix);
    this.#requireMutable(method);
    const field = method === "append" && this.#fields.get(key);
    if (field) field.values.push(text);
    else this.#fields.set(key, { name: `${name}`, values: [text] });
  }

  #requireMutable(method) {
    if (!this.#isImmutable) return;
    throw new TypeError(IN_BROWSER ? `${inMethod("Headers", method)}Headers are immutable` : "immutable");
  }

  #sortedPairs() {
    return [...this.#fields.keys()].sort().flatMap((key) => {
      const { values } = this.#fields.get(key);
      return key === "set-cookie" ? values.map((value) => [key, value]) : [[key, values.join(", ")]];
    });
  }

  [INSPECT](depth) {
    const pairs = Array.from(this.#fields.values(), ({ name, values }) => [name, values.join(", ")]);
    return show("Headers", Object.fromEntries(pairs), depth);
  }
}

defineInterface(Headers);

function keyOf(method, name, prefix = inMethod("Headers", method)) {
  if (HTTP_TOKEN.test(name)) return `${name}`.toLowerCase();
  if (IN_BROWSER && WIDE.test(name)) throw new TypeError(prefix + NOT_LATIN_1);
  throw new TypeError(IN_BROWSER ? `${prefix}Invalid name` : `Headers.${method}: "${name}" is an invalid header name.`);
}

function checkedValue(method, value, prefix) {
  const text = `${value}`.trim();
  const wideAt = text.search(WIDE);
  if (wideAt >= 0) {
    if (IN_BROWSER) throw new TypeError(prefix + NOT_LATIN_1);
    const culprit = `the character at index ${wideAt} has a value of ${text.charCodeAt(wideAt)}`;
    throw new TypeError(`Cannot convert argument to a ByteString because ${culprit} which is greater than 255.`);
  }
  if (!/[\r\n]/.test(text)) return text;
  throw new TypeError(IN_BROWSER ? `${prefix}Invalid value` : `Headers.${method}: "${text}" is an invalid header value.`);
}

module.exports = { HTTP_TOKEN, Headers, cloneHeaders, headersOption, receivedHeaders };
