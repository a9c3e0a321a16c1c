// The declarations of a rule or a style attribute: https://drafts.csswg.org/cssom/#css-declaration-blocks
const { FORMS, LONGHANDS, collapse, covers, expand, longhandsOf, partOf, relativesOf } = require("dom/css-shorthands");
const { normalizeName, normalizeValue } = require("dom/css-values");

/** @typedef {{ name: string, value: string, priority: string }} Declaration */

const SHORTHANDS_BY_FIRST_LONGHAND = Map.groupBy(Object.keys(LONGHANDS), (name) => LONGHANDS[name][0]);

const isImportant = ({ priority }) => priority !== "";

/** Holds longhands, as a browser does, except for the shorthands that can't be taken apart. */
class Declarations {
  /** @type {Map<string, Declaration>} An empty value stands for a part taken out of a whole shorthand. */
  #byName = new Map();
  /** @type {string[] | undefined} What `#completeShorthands` gave, until a name comes or goes. */
  #shorthands;

  constructor(text) {
    for (const declaration of text.match(/(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])+/g) ?? []) {
      const [, written, raw, important] = /^\s*([\w-]+)\s*:(.*?)(!\s*important\s*)?$/is.exec(declaration) ?? [];
      const name = written && normalizeName(written);
      const value = name && normalizeValue(name, raw);
      if (value && (important || !this.priority(name))) this.set(name, value, important ? "important" : "");
    }
  }

  /** @returns {Declaration[]} Those that have a say in `name`, the strongest last. */
  affecting(name) {
    const relatives = relativesOf(name);
    const found = [...this.#byName.values()].filter((each) => relatives.has(each.name));
    return found.some(isImportant) ? found.sort((a, b) => isImportant(a) - isImportant(b)) : found;
  }

  /**
   * @param {string} value Normalised, or empty to remove the property.
   * @returns {boolean} Whether anything changed.
   */
  set(name, value, priority) {
    const old = this.#byName.get(name);
    if (old && value !== "" && this.#canOverwrite(old, priority)) {
      const hasChanged = old.value !== value;
      old.value = value;
      return hasChanged;
    }
    const pairs = value === "" ? [] : expand(name, value);
    const affected = this.affecting(name);
    const isSame = (each, i) =>
      each.name === pairs[i][0] && each.value === pairs[i][1] && each.priority === priority;
    if (affected.length === pairs.length && affected.every(isSame)) return false;
    const isInShorthand = affected.some((each) => !covers(name, each.name));
    const written = pairs.map((pair) => pair[0]);
    for (const each of affected) {
      // A property keeps its place, unless it must come after a shorthand to win.
      const keepsPlace = !isInShorthand && written.includes(each.name);
      if (!keepsPlace && covers(name, each.name)) this.#byName.delete(each.name);
    }
    if (value === "" && isInShorthand) pairs.push([name, ""]);
    this.#shorthands = undefined;
    for (const [each, part] of pairs) this.#byName.set(each, { name: each, value: part, priority });
    return true;
  }

  /** @type {(declaration: Declaration, priority: string) => boolean} */
  #canOverwrite(declaration, priority) {
    if (declaration.priority !== priority || declaration.name in LONGHANDS) return false;
    for (const relative of relativesOf(declaration.name).keys()) {
      if (relative !== declaration.name && this.#byName.has(relative)) return false;
    }
    return true;
  }

  /** @returns {string | undefined} Undefined if it can't be known. */
  get(name) {
    const affected = this.affecting(name);
    const last = affected.at(-1);
    if (!last) return "";
    if (last.name === name) return last.value;
    if (covers(last.name, name)) return last.value && partOf(last.name, last.value, name);
    if (affected.some((each) => each.priority !== last.priority)) return "";
    if (affected.some((each) => each.name in LONGHANDS)) {
      const isSet = (longhand) => affected.findLast((each) => covers(each.name, longhand))?.value;
      return longhandsOf(name).every(isSet) ? undefined : "";
    }
    const values = longhandsOf(name).map((longhand) => this.#byName.get(longhand)?.value);
    return values.every(Boolean) ? collapse(name, values) : "";
  }

  priority(name) {
    const affected = this.affecting(name);
    return affected.length > 0 && affected.every(isImportant) ? "important" : "";
  }

  /** @returns {string[] | undefined} Undefined if a shorthand is held whole. */
  names() {
    const names = [...this.#byName.keys()];
    return names.some((name) => name in LONGHANDS) ? undefined : names;
  }

  /** @returns {string[]} The shorthands whose longhands are all here. */
  #completeShorthands() {
    const byName = this.#byName;
    return (this.#shorthands ??= [...byName.keys()]
      .flatMap((name) => SHORTHANDS_BY_FIRST_LONGHAND.get(name) ?? [])
      .filter((name) => LONGHANDS[name].every((longhand) => byName.has(longhand))));
  }

  /** Whether a browser would merge the declarations just as `text` does. */
  hasExactText() {
    const standsAlone = (name) => this.affecting(name).length === 1;
    const complete = this.#completeShorthands();
    const known = complete.filter((name) => this.get(name) !== undefined);
    const isKnown = (name) => known.some((each) => covers(each, name));
    return [...this.#byName.keys()].every(standsAlone) && complete.every(isKnown);
  }

  text() {
    const merged = new Map();
    for (const shorthand of this.#byName.size > 1 ? this.#completeShorthands() : []) {
      const value = shorthand in FORMS && this.get(shorthand);
      if (value) for (const longhand of LONGHANDS[shorthand]) merged.set(longhand, `${shorthand}: ${value}`);
    }
    const texts = new Set();
    this.#byName.forEach(({ name, value, priority }) => {
      if (value) texts.add(`${merged.get(name) ?? `${name}: ${value}`}${priority && " !important"};`);
    });
    return [...texts].join(" ");
  }
}

exports.Declarations = Declarations;
