// `classList`: https://dom.spec.whatwg.org/#interface-domtokenlist
const { dom } = require("host");
const { checkReceivers, enumerate } = require("web/idl");
const { ENTRIES, Iterable, List, withLiveIndices } = require("dom/collections");
const { domError, include, words } = require("dom/interfaces");
const { setAttribute } = require("dom/mutations");

const OWNER = Symbol("owner");

class DOMTokenList extends List {
  get value() {
    return dom.attribute(this[OWNER], "class") ?? "";
  }
  set value(text) {
    setAttribute(this[OWNER], "class", `${text}`);
  }
  toString() {
    return this.value;
  }
  contains(token) {
    return this[ENTRIES]().includes(`${token}`);
  }
  add(...tokens) {
    store(this, this[ENTRIES]().concat(checkTokens("add", tokens)));
  }
  remove(...tokens) {
    const unwanted = checkTokens("remove", tokens);
    const kept = this[ENTRIES]().filter((token) => !unwanted.includes(token));
    store(this, kept);
  }
  toggle(token, force = undefined) {
    checkTokens("toggle", [token]);
    const isPresent = this.contains(token);
    const isWanted = force === undefined ? !isPresent : Boolean(force);
    if (isWanted && !isPresent) this.add(token);
    if (!isWanted && isPresent) this.remove(token);
    return isWanted;
  }
  replace(token, replacement) {
    const [from, to] = checkTokens("replace", [token, replacement]);
    if (!this.contains(from)) return false;
    const replaced = this[ENTRIES]().map((each) => (each === from ? to : each));
    store(this, replaced);
    return true;
  }
}

checkReceivers(DOMTokenList);
include(DOMTokenList, Iterable);
enumerate(DOMTokenList, words("length value add contains item remove replace toggle toString"));

/** @returns {string[]} */
function checkTokens(method, values) {
  return values.map((value) => {
    const token = `${value}`;
    if (token === "") throw domError("SyntaxError", `DOMTokenList.${method}`, "The token provided must not be empty.");
    if (!/[ \t\n\f\r]/.test(token)) return token;
    const reason = `The token provided ('${token}') contains HTML space characters, which are not valid in tokens.`;
    throw domError("InvalidCharacterError", `DOMTokenList.${method}`, reason);
  });
}

function store(list, tokens) {
  const id = list[OWNER];
  if (tokens.length > 0 || dom.attribute(id, "class") !== null)
    setAttribute(id, "class", [...new Set(tokens)].join(" "));
}

/** @param {number} id An element. */
function classListOf(id) {
  const list = new DOMTokenList(() => [...new Set(words(dom.attribute(id, "class") ?? ""))]);
  Object.defineProperty(list, OWNER, { value: id, configurable: true });
  return withLiveIndices(list);
}

module.exports = { DOMTokenList, classListOf };
