// https://tc39.es/ecma402/#numberformat-objects, with the texts of CLDR 48.
const { Decimal, ROUNDING_MODES } = require("intl/decimal");
const { Options, resolveLocale } = require("intl/options");

/** Symbols in English and Korean, the narrow symbol, and the count of fraction digits. */
const CURRENCIES = {
  AUD: { en: "A$", ko: "AU$", narrow: "$", places: 2 },
  BRL: { en: "R$", ko: "R$", narrow: "R$", places: 2 },
  CAD: { en: "CA$", ko: "CA$", narrow: "$", places: 2 },
  CHF: { en: "CHF", ko: "CHF", narrow: "CHF", places: 2 },
  CNY: { en: "CN¥", ko: "CN¥", narrow: "¥", places: 2 },
  EUR: { en: "€", ko: "€", narrow: "€", places: 2 },
  GBP: { en: "£", ko: "£", narrow: "£", places: 2 },
  HKD: { en: "HK$", ko: "HK$", narrow: "$", places: 2 },
  INR: { en: "₹", ko: "₹", narrow: "₹", places: 2 },
  JPY: { en: "¥", ko: "JP¥", narrow: "¥", places: 0 },
  KRW: { en: "₩", ko: "₩", narrow: "₩", places: 0 },
  MXN: { en: "MX$", ko: "MX$", narrow: "$", places: 2 },
  USD: { en: "$", ko: "US$", narrow: "$", places: 2 },
  VND: { en: "₫", ko: "₫", narrow: "₫", places: 0 },
};

/** Compact notation's words, by their power of ten. */
const KOREAN_SCALES = { 3: "천", 4: "만", 8: "억", 12: "조" };
const SCALES = {
  en: {
    short: { 3: "K", 6: "M", 9: "B", 12: "T" },
    long: { 3: "thousand", 6: "million", 9: "billion", 12: "trillion" },
  },
  ko: { short: KOREAN_SCALES, long: KOREAN_SCALES },
};

/** @typedef {{ type: string, value: string }} Part */

class NumberFormatter {
  #language;
  /** The options as `resolvedOptions` lists them. */
  #settings;

  /**
   * @param {string | string[] | undefined} locales
   * @param {object | undefined} values
   * @param {string} owner The constructor or method that errors name.
   */
  constructor(locales, values, owner) {
    const { locale, language } = resolveLocale(locales);
    this.#language = language;
    this.#settings = { locale, numberingSystem: "latn", ...readSettings(new Options(values, owner)) };
  }

  resolvedOptions() {
    return { ...this.#settings };
  }

  /** @type {(value: unknown) => string} */
  format(value) {
    return this.formatToParts(value).reduce((text, part) => text + part.value, "");
  }

  /** @type {(value: unknown) => Part[]} */
  formatToParts(value) {
    const { style } = this.#settings;
    const exact = Decimal.from(value);
    const { isNegative, isZero, parts } = exact
      ? this.#finite(exact.shift(style === "percent" ? 2 : 0))
      : nonFinite(value);
    if (style === "percent") parts.push({ type: "percentSign", value: "%" });
    if (style === "currency") parts.unshift(...this.#currencyParts(exact !== null));
    return [...this.#signParts(isNegative, isZero), ...parts];
  }

  /** @param {Decimal} exact */
  #finite(exact) {
    const { notation, compactDisplay } = this.#settings;
    if (notation !== "compact") return this.#described(this.#round(exact));
    const scales = SCALES[this.#language][compactDisplay];
    const powerFor = (decimal) => Number(Object.keys(scales).findLast((power) => power < decimal.point) ?? 0);
    // Rounding may reach the next scale, as 999,999 reaches 1M.
    const firstPower = powerFor(exact);
    const firstTry = this.#round(exact.shift(-firstPower));
    const power = powerFor(firstTry.shift(firstPower));
    const rounded = power === firstPower ? firstTry : this.#round(exact.shift(-power));
    const described = this.#described(rounded);
    const { parts } = described;
    if (power > 0 && this.#language === "en" && compactDisplay === "long") parts.push({ type: "literal", value: " " });
    if (power > 0) parts.push({ type: "compact", value: scales[power] });
    return described;
  }

  /** @param {Decimal} rounded */
  #described(rounded) {
    return { isNegative: rounded.isNegative, isZero: rounded.digits === "", parts: this.#digitParts(rounded) };
  }

  /** With both limits, as in compact notation, the more precise one holds. */
  #round(decimal) {
    const { maximumFractionDigits = -Infinity, maximumSignificantDigits = -Infinity, roundingMode } = this.#settings;
    return decimal.round(Math.max(maximumFractionDigits, maximumSignificantDigits - decimal.point), roundingMode);
  }

  #digitParts(decimal) {
    const { minimumIntegerDigits, minimumFractionDigits, minimumSignificantDigits, useGrouping } = this.#settings;
    const whole = decimal.whole.padStart(minimumIntegerDigits, "0");
    const isGrouped = useGrouping && whole.length > (useGrouping === "min2" ? 4 : 3);
    const firstSize = isGrouped ? whole.length % 3 || 3 : whole.length;
    const parts = [{ type: "integer", value: whole.slice(0, firstSize) }];
    for (let at = firstSize; at < whole.length; at += 3) {
      parts.push({ type: "group", value: "," }, { type: "integer", value: whole.slice(at, at + 3) });
    }
    const isStripped = decimal.fraction === "" && this.#settings.trailingZeroDisplay === "stripIfInteger";
    const fewestPlaces = isStripped ? 0 : (minimumFractionDigits ?? minimumSignificantDigits - decimal.point);
    const fraction = decimal.fraction.padEnd(fewestPlaces, "0");
    if (fraction) parts.push({ type: "decimal", value: "." }, { type: "fraction", value: fraction });
    return parts;
  }

  #currencyParts(precedesDigit) {
    const { currency, currencyDisplay } = this.#settings;
    const symbols = CURRENCIES[currency];
    const value = { code: currency, symbol: symbols[this.#language], narrowSymbol: symbols.narrow }[currencyDisplay];
    const gap = precedesDigit && /[A-Z]$/.test(value) ? [{ type: "literal", value: "\u00a0" }] : [];
    return [{ type: "currency", value }, ...gap];
  }

  #signParts(isNegative, isZero) {
    const { signDisplay } = this.#settings;
    const isShown = { auto: isNegative, always: true, exceptZero: !isZero, negative: isNegative && !isZero }[
      signDisplay
    ];
    if (!isShown) return [];
    return [isNegative ? { type: "minusSign", value: "-" } : { type: "plusSign", value: "+" }];
  }
}

function nonFinite(value) {
  const isNan = Number.isNaN(Number(value));
  const part = isNan ? { type: "nan", value: "NaN" } : { type: "infinity", value: "∞" };
  return { isNegative: Number(value) < 0, isZero: isNan, parts: [part] };
}

/** @param {Options} options */
function readSettings(options) {
  const style = options.choice("style", ["decimal", "percent", "currency", "unit"], "decimal");
  const notation = options.choice("notation", ["standard", "scientific", "engineering", "compact"], "standard");
  const isCompact = notation === "compact";
  const compactDisplay = options.choice("compactDisplay", ["short", "long"], "short");
  if (style === "unit" || (isCompact && style === "percent")) options.refuse("style", "notation");
  if (!isCompact && notation !== "standard") options.refuse("notation");
  if (isCompact && style === "currency" && compactDisplay === "long") options.refuse("style", "compactDisplay");
  options.allowOnly({
    numberingSystem: "latn",
    currencySign: "standard",
    roundingIncrement: 1,
    roundingPriority: "auto",
  });
  const money = style === "currency" ? readCurrency(options) : {};
  const usualPlaces = style === "currency" && !isCompact ? CURRENCIES[money.currency].places : undefined;
  const digits = readDigits(options, usualPlaces ?? 0, usualPlaces ?? (style === "percent" ? 0 : 3), isCompact);
  const hasBothLimits = "maximumFractionDigits" in digits && "maximumSignificantDigits" in digits;
  return {
    style,
    ...money,
    minimumIntegerDigits: options.integer("minimumIntegerDigits", 1, 21) ?? 1,
    ...digits,
    useGrouping: readGrouping(options, isCompact ? "min2" : "auto"),
    notation,
    ...(isCompact && { compactDisplay }),
    signDisplay: options.choice("signDisplay", ["auto", "never", "always", "exceptZero", "negative"], "auto"),
    roundingIncrement: 1,
    roundingMode: options.choice("roundingMode", ROUNDING_MODES, "halfExpand"),
    roundingPriority: hasBothLimits ? "morePrecision" : "auto",
    trailingZeroDisplay: options.choice("trailingZeroDisplay", ["auto", "stripIfInteger"], "auto"),
  };
}

function readCurrency(options) {
  const code = options.raw("currency");
  if (code === undefined) throw new TypeError("Currency code is required with currency style.");
  if (!/^[a-z]{3}$/i.test(code)) throw new RangeError(`Invalid currency code : ${code}`);
  const currency = `${code}`.toUpperCase();
  const currencyDisplay = options.choice("currencyDisplay", ["code", "symbol", "narrowSymbol", "name"], "symbol");
  if (!CURRENCIES[currency] || currencyDisplay === "name") options.refuse("currency", "currencyDisplay");
  return { currency, currencyDisplay, currencySign: "standard" };
}

/** https://tc39.es/ecma402/#sec-setnfdigitoptions */
function readDigits(options, usualFewest, usualMost, isCompact) {
  const fewestSignificant = options.integer("minimumSignificantDigits", 1, 21);
  const mostSignificant = options.integer("maximumSignificantDigits", fewestSignificant ?? 1, 21);
  if (fewestSignificant || mostSignificant) {
    return { minimumSignificantDigits: fewestSignificant ?? 1, maximumSignificantDigits: mostSignificant ?? 21 };
  }
  const fewest = options.integer("minimumFractionDigits", 0, 100);
  const most = options.integer("maximumFractionDigits", fewest ?? 0, 100);
  if (isCompact && fewest === undefined && most === undefined) {
    return {
      minimumFractionDigits: 0,
      maximumFractionDigits: 0,
      minimumSignificantDigits: 1,
      maximumSignificantDigits: 2,
    };
  }
  return {
    minimumFractionDigits: fewest ?? Math.min(usualFewest, most ?? usualFewest),
    maximumFractionDigits: most ?? Math.max(usualMost, fewest ?? 0),
  };
}

function readGrouping(options, fallback) {
  const value = options.raw("useGrouping");
  if (value === undefined || value === "true" || value === "false") return fallback;
  if (value === true) return "always";
  return value ? options.choice("useGrouping", ["min2", "auto", "always"]) : false;
}

exports.NumberFormatter = NumberFormatter;
