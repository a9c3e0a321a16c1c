// The Unicode collation algorithm (https://unicode.org/reports/tr10/) for ASCII, accented Latin letters and Hangul.
// Texts are compared by their letters, then by their accents, then by their case.
const host = require("host");
const { Options, resolveLocale } = require("intl/options");

const SYMBOLS_AND_DIGITS = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789";
const ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0327\u0328\u0304";
const LATIN_WEIGHT = 0x2000;
/** Korean puts Hangul before Latin letters, and English after them. */
const HANGUL_WEIGHTS = { ko: 0, en: 0x2000 };

/** Which differences count, after those of letters. */
const LEVELS = { base: [], accent: ["accents"], case: ["variant"], variant: ["accents", "variant"] };

/**
 * @typedef {object} Letter
 * @property {string} text Without case or accents.
 * @property {number | undefined} weight Undefined if its place in the order is not simulated.
 * @property {bigint} [number] The value of a run of digits, under the `numeric` option.
 * @property {string} accents Their places in the order, as text that compares rightly.
 * @property {number} variant
 */

class Collation {
  #language;
  #settings;
  /** Sorting asks about each text many times. */
  #lettersByText = new Map();

  /**
   * @param {string | string[] | undefined} locales
   * @param {object | undefined} values
   * @param {string} owner The constructor or method that errors name.
   */
  constructor(locales, values, owner) {
    const { locale, language } = resolveLocale(locales);
    const options = new Options(values, owner);
    options.allowOnly({ usage: "sort", ignorePunctuation: false, collation: "default" });
    this.#language = language;
    this.#settings = {
      locale,
      usage: "sort",
      sensitivity: options.choice("sensitivity", Object.keys(LEVELS), "variant"),
      ignorePunctuation: false,
      collation: "default",
      numeric: Boolean(options.raw("numeric")),
      caseFirst: options.choice("caseFirst", ["upper", "lower", "false"], "false"),
    };
  }

  resolvedOptions() {
    return { ...this.#settings };
  }

  /** @type {(leftText: string, rightText: string) => -1 | 0 | 1} */
  compare(leftText, rightText) {
    const left = this.#lettersOf(`${leftText}`);
    const right = this.#lettersOf(`${rightText}`);
    for (let i = 0; i < left.length && i < right.length; i++) {
      const order = left[i].text === right[i].text ? 0 : compareLetters(left[i], right[i]);
      if (order !== 0) return order;
    }
    if (left.length !== right.length) return compareValues(left.length, right.length);
    for (const level of LEVELS[this.#settings.sensitivity]) {
      const index = left.findIndex((letter, at) => letter[level] !== right[at][level]);
      if (index >= 0) return compareValues(left[index][level], right[index][level]);
    }
    return 0;
  }

  /** @returns {Letter[]} */
  #lettersOf(text) {
    if (!this.#lettersByText.has(text)) {
      const pattern = this.#settings.numeric ? /\d+|[^]/gu : /[^]/gu;
      const letters = [];
      for (const piece of text.normalize("NFD").match(pattern) ?? []) {
        const accent = ACCENTS.indexOf(piece);
        if (accent >= 0 && letters.length > 0) letters.at(-1).accents += accent.toString(16);
        else letters.push(this.#toLetter(piece));
      }
      this.#lettersByText.set(text, letters);
    }
    return this.#lettersByText.get(text);
  }

  /** @returns {Letter} */
  #toLetter(piece) {
    if (this.#settings.numeric && piece >= "0" && piece < ":") {
      return { text: piece, weight: SYMBOLS_AND_DIGITS.indexOf("0"), number: BigInt(piece), accents: "", variant: 0 };
    }
    const isLoneJamo = piece >= "ㄱ" && piece <= "ㅣ";
    const text = isLoneJamo ? piece.normalize("NFKD") : piece.toLowerCase();
    const isUpper = !isLoneJamo && text !== piece;
    const variant = isLoneJamo ? 2 : Number(isUpper !== (this.#settings.caseFirst === "upper"));
    return { text, weight: this.#weightOf(text), accents: "", variant };
  }

  #weightOf(character) {
    if (character >= "a" && character <= "z") return LATIN_WEIGHT + character.charCodeAt(0);
    if (character >= "\u1100" && character <= "\u11ff") return HANGUL_WEIGHTS[this.#language] + character.charCodeAt(0);
    const index = SYMBOLS_AND_DIGITS.indexOf(character);
    return index < 0 ? undefined : index;
  }
}

/** @type {(left: Letter, right: Letter) => -1 | 0 | 1} */
function compareLetters(left, right) {
  if (left.weight === undefined || right.weight === undefined) {
    host.unsupported(`The alphabetical order of "${left.text}" and "${right.text}"`);
  }
  return compareValues(left.weight, right.weight) || compareValues(left.number, right.number);
}

function compareValues(left, right) {
  return Number(left > right) - Number(left < right);
}

exports.Collation = Collation;
