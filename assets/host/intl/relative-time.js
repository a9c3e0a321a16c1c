// https://tc39.es/ecma402/#relativetimeformat-objects, with the texts of CLDR 48.
const host = require("host");
const { NumberFormatter } = require("intl/number-formatter");
const { Options, resolveLocale } = require("intl/options");

const OWNER = "Intl.RelativeTimeFormat";
/** ICU takes a count this near a whole number for that number, when it looks for a word such as "tomorrow". */
const WHOLE_TOLERANCE = 0.005;

/** `short` holds the singular and any different plural. */
const UNITS = {
  __proto__: null,
  year: { short: ["yr."], narrow: "y", ko: "년" },
  quarter: { short: ["qtr.", "qtrs."], narrow: "q", ko: "분기" },
  month: { short: ["mo."], narrow: "mo", ko: "개월" },
  week: { short: ["wk."], narrow: "w", ko: "주" },
  day: { short: ["day", "days"], narrow: "d", ko: "일" },
  hour: { short: ["hr."], narrow: "h", ko: "시간" },
  minute: { short: ["min."], narrow: "m", ko: "분" },
  second: { short: ["sec."], narrow: "s", ko: "초" },
};

/** Words for the counts from -2 to 2. English makes those of the longer units by rule. */
const WORDS = {
  en: { day: "|yesterday|today|tomorrow", hour: "||this hour", minute: "||this minute", second: "||now" },
  ko: {
    year: "|작년|올해|내년",
    quarter: "|지난 분기|이번 분기|다음 분기",
    month: "|지난달|이번 달|다음 달",
    week: "|지난주|이번 주|다음 주",
    day: "그저께|어제|오늘|내일|모레",
    hour: "||현재 시간",
    minute: "||현재 분",
    second: "||지금",
  },
};

class RelativeTimeFormat {
  #language;
  #settings;
  #numbers;

  /**
   * @param {string | string[]} [locales]
   * @param {object} [values]
   */
  constructor(locales = undefined, values = undefined) {
    const { locale, language } = resolveLocale(locales);
    const options = new Options(values, OWNER);
    options.allowOnly({ numberingSystem: "latn" });
    const style = options.choice("style", ["long", "short", "narrow"], "long");
    const numeric = options.choice("numeric", ["always", "auto"], "always");
    this.#language = language;
    this.#settings = { locale, style, numeric, numberingSystem: "latn" };
    this.#numbers = new NumberFormatter(locale, undefined, OWNER);
  }

  static supportedLocalesOf() {
    host.unsupported(`${OWNER}.supportedLocalesOf`);
  }

  resolvedOptions() {
    return { ...this.#settings };
  }

  /** @type {(count: number, unit: string) => string} */
  format(count, unit) {
    return this.#parts("format", +count, `${unit}`).reduce((text, part) => text + part.value, "");
  }

  /** @type {(count: number, unit: string) => { type: string, value: string, unit?: string }[]} */
  formatToParts(count, unit) {
    return this.#parts("formatToParts", +count, `${unit}`);
  }

  #parts(method, count, givenUnit) {
    const caller = `${OWNER}.prototype.${method}()`;
    const unit = givenUnit.replace(/s$/, "");
    if (!Number.isFinite(count)) throw new RangeError(`Value need to be finite number for ${caller}`);
    if (!UNITS[unit]) throw new RangeError(`Invalid unit argument for ${caller} '${givenUnit}'`);
    const literal = (value) => (value ? [{ type: "literal", value }] : []);
    const word = this.#settings.numeric === "auto" && this.#wordFor(count, unit);
    if (word) return literal(word);
    const digits = this.#numbers.formatToParts(Math.abs(count)).map((part) => ({ ...part, unit }));
    const isOne = digits.length === 1 && digits[0].value === "1";
    const [before, after] = this.#textsAround(unit, count < 0 || Object.is(count, -0), isOne);
    return [...literal(before), ...digits, ...literal(after)];
  }

  #wordFor(count, unit) {
    const whole = Math.round(count);
    if (Math.abs(count - whole) >= WHOLE_TOLERANCE) return undefined;
    const noun = this.#settings.style === "long" ? unit : UNITS[unit].short[0];
    return (WORDS[this.#language][unit] ?? `|last ${noun}|this ${noun}|next ${noun}`).split("|")[whole + 2];
  }

  #textsAround(unit, isPast, isOne) {
    const { short, narrow, ko } = UNITS[unit];
    if (this.#language === "ko") return ["", `${ko} ${isPast ? "전" : "후"}`];
    const nouns = { long: ` ${unit}${isOne ? "" : "s"}`, short: ` ${short.at(isOne ? 0 : -1)}`, narrow };
    const noun = nouns[this.#settings.style];
    return isPast ? ["", `${noun} ago`] : ["in ", noun];
  }
}
Object.defineProperty(RelativeTimeFormat.prototype, Symbol.toStringTag, { value: OWNER, configurable: true });

exports.RelativeTimeFormat = RelativeTimeFormat;
