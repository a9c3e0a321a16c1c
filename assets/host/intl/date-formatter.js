// https://tc39.es/ecma402/#datetimeformat-objects
const host = require("host");
const LANGUAGES = require("intl/date-patterns");
const { Options, resolveLocale } = require("intl/options");

const NUMBER_WIDTHS = ["numeric", "2-digit"];
const NAME_WIDTHS = ["narrow", "short", "long"];
const STYLES = ["full", "long", "medium", "short"];

/** In the order of `resolvedOptions`. */
const FIELD_WIDTHS = {
  weekday: NAME_WIDTHS,
  year: NUMBER_WIDTHS,
  month: [...NUMBER_WIDTHS, ...NAME_WIDTHS],
  day: NUMBER_WIDTHS,
  hour: NUMBER_WIDTHS,
  minute: NUMBER_WIDTHS,
  second: NUMBER_WIDTHS,
};
const HALVES = {
  date: ["weekday", "year", "month", "day"],
  time: ["hour", "minute", "second", "fractionalSecondDigits"],
};
const USUAL_FIELDS = {
  date: { year: "numeric", month: "numeric", day: "numeric" },
  time: { hour: "numeric", minute: "numeric", second: "numeric" },
};
const WITH_SECONDS = { hour: "numeric", minute: "2-digit", second: "2-digit" };
const TIME_STYLES = {
  full: { ...WITH_SECONDS, timeZoneName: "long" },
  long: { ...WITH_SECONDS, timeZoneName: "short" },
  medium: WITH_SECONDS,
  short: { hour: "numeric", minute: "2-digit" },
};

/** @typedef {("date" | "time")[]} Halves */

class DateFormatter {
  #locale;
  #language;
  #timeZone;
  #styles;
  #fields;
  /** Literal texts and `{ type, width }` fields, by turns. */
  #pieces;

  /**
   * @param {string | string[] | undefined} locales
   * @param {object | undefined} values
   * @param {string} owner The constructor or method that errors name.
   * @param {Halves} required Unless the options name a field of one of these…
   * @param {Halves} usual …these are shown in full.
   */
  constructor(locales, values, owner, required, usual) {
    ({ locale: this.#locale, language: this.#language } = resolveLocale(locales));
    const options = new Options(values, owner);
    options.allowOnly({ calendar: "gregory", numberingSystem: "latn", era: undefined, dayPeriod: undefined });
    this.#timeZone = readTimeZone(options);
    this.#styles = withoutUndefined({
      dateStyle: options.choice("dateStyle", STYLES),
      timeStyle: options.choice("timeStyle", STYLES),
    });
    const texts = LANGUAGES[this.#language];
    const chosen = readFields(options);
    const fields = this.#hasStyle()
      ? styledFields(this.#styles, chosen, required, texts)
      : completeFields(chosen, required, usual);
    this.#fields = { ...fields, hour12: readHour12(options) };
    const pattern = patternFor(this.#fields, texts);
    if (!pattern) options.refuse(...Object.keys(chosen));
    this.#pieces = pattern.split(/[{}]/).map((piece, index) => {
      const [type, width = fields[type]] = piece.split(":");
      return index % 2 === 0 ? piece : { type, width };
    });
  }

  #hasStyle() {
    return Object.keys(this.#styles).length > 0;
  }

  resolvedOptions() {
    const { hour, hour12, fractionalSecondDigits, timeZoneName } = this.#fields;
    const widths = Object.keys(FIELD_WIDTHS).map((name) => {
      const width = this.#pieces.find((piece) => piece.type === name)?.width;
      // Korean has one name for each month, yet the width asked for is reported.
      return [name, name === "month" && NAME_WIDTHS.includes(this.#fields.month) ? this.#fields.month : width];
    });
    return withoutUndefined({
      locale: this.#locale,
      calendar: "gregory",
      numberingSystem: "latn",
      timeZone: this.#timeZone,
      ...(hour && { hourCycle: hour12 ? "h12" : "h23", hour12 }),
      ...(this.#hasStyle() ? this.#styles : { ...Object.fromEntries(widths), fractionalSecondDigits, timeZoneName }),
    });
  }

  /** V8 turns the narrow space before AM and PM into a plain one here, though not in the parts. */
  format(date) {
    return this.formatToParts(date)
      .reduce((text, part) => text + part.value, "")
      .replace("\u202f", " ");
  }

  /** @type {(date?: Date | number) => { type: string, value: string }[]} */
  formatToParts(date = Date.now()) {
    const epochMs = new Date(Number(date)).getTime();
    if (Number.isNaN(epochMs)) throw new RangeError("Invalid time value");
    // Its UTC fields read as the zone's wall clock does.
    const wallClock = new Date(epochMs + host.zoneOffset(this.#timeZone, epochMs) * 1000);
    if (!(wallClock.getUTCFullYear() >= 1)) host.unsupported("Formatting a date before the year 1");
    const parts = [];
    for (const piece of this.#pieces) {
      if (typeof piece !== "string")
        parts.push({ type: piece.type, value: this.#fieldText(piece, wallClock, epochMs) });
      else if (piece !== "") parts.push({ type: "literal", value: piece });
    }
    return parts;
  }

  #fieldText({ type, width }, wallClock, epochMs) {
    const texts = LANGUAGES[this.#language];
    const asNumber = (number) => (width === "2-digit" ? `0${number}`.slice(-2) : `${number}`);
    const asName = (name) => name.slice(0, { narrow: 1, short: texts.abbreviationLength }[width]);
    switch (type) {
      case "weekday":
        return asName(texts.weekdays[wallClock.getUTCDay()]);
      case "year":
        return asNumber(wallClock.getUTCFullYear());
      case "month":
        return NUMBER_WIDTHS.includes(width)
          ? asNumber(wallClock.getUTCMonth() + 1)
          : asName(texts.months[wallClock.getUTCMonth()]);
      case "day":
        return asNumber(wallClock.getUTCDate());
      case "dayPeriod":
        return texts.dayPeriods[wallClock.getUTCHours() < 12 ? 0 : 1];
      case "hour":
        return asNumber(this.#fields.hour12 ? wallClock.getUTCHours() % 12 || 12 : wallClock.getUTCHours());
      case "minute":
        return asNumber(wallClock.getUTCMinutes());
      case "second":
        return asNumber(wallClock.getUTCSeconds());
      case "fractionalSecond":
        return `${wallClock.getUTCMilliseconds()}`.padStart(3, "0").slice(0, this.#fields.fractionalSecondDigits);
      default:
        return require("intl/zone-names").zoneName(this.#timeZone, epochMs, width, this.#language);
    }
  }
}

/** @returns {string | undefined} Undefined if these fields are not simulated together. */
function patternFor(fields, texts) {
  const has = (half) => HALVES[half].some((name) => fields[name]);
  const date = has("date") ? texts.date(fields) : "";
  const clock = has("time") ? texts.time(fields) : "";
  if (date === undefined || clock === undefined) return undefined;
  if (fields.fractionalSecondDigits && !(fields.minute && fields.second)) return undefined;
  if (fields.timeZoneName && clock && !fields.hour) return undefined;
  const fraction = fields.fractionalSecondDigits ? ".$&" : "";
  const time = `${clock.replace("{fractionalSecond}", fraction)} ${fields.timeZoneName ? "{timeZoneName}" : ""}`.trim();
  return date && time ? texts.join(date, time, fields) : date || time;
}

function readFields(options) {
  const fields = {};
  for (const name of Object.keys(FIELD_WIDTHS)) fields[name] = options.choice(name, FIELD_WIDTHS[name]);
  fields.fractionalSecondDigits = options.integer("fractionalSecondDigits", 1, 3);
  if (/^(short|long)(Offset|Generic)$/.test(options.raw("timeZoneName"))) options.refuse("timeZoneName");
  fields.timeZoneName = options.choice("timeZoneName", ["short", "long"]);
  return withoutUndefined(fields);
}

function completeFields(chosen, required, usual) {
  if (required.some((half) => HALVES[half].some((name) => chosen[name]))) return chosen;
  return Object.assign({}, chosen, ...usual.map((half) => USUAL_FIELDS[half]));
}

function styledFields({ dateStyle, timeStyle }, chosen, required, texts) {
  if (Object.keys(chosen).length > 0) throw new TypeError("Invalid option : option");
  if (timeStyle && !required.includes("time")) throw new TypeError("Invalid option : timeStyle");
  if (dateStyle && !required.includes("date")) throw new TypeError("Invalid option : dateStyle");
  return { ...texts.dateStyles[dateStyle], ...TIME_STYLES[timeStyle] };
}

function readHour12(options) {
  const hourCycle = options.choice("hourCycle", ["h11", "h12", "h23", "h24"], "h12");
  const hour12 = options.raw("hour12");
  if (hour12 !== undefined) return Boolean(hour12);
  if (hourCycle === "h11" || hourCycle === "h24") options.refuse("hourCycle");
  return hourCycle === "h12";
}

function readTimeZone(options) {
  const name = `${options.raw("timeZone") ?? host.program.timeZone}`;
  if (/^(Etc\/)?(UTC|GMT)$/i.test(name)) return "UTC";
  if (host.zoneOffset(name, 0) !== null) return name;
  // Offsets and old abbreviations are valid, though no zone has their name.
  if (/^([+-]\d\d|[A-Z]ST$)/.test(name) && name !== "KST") options.refuse("timeZone");
  throw new RangeError(`Invalid time zone specified: ${name}`);
}

function withoutUndefined(object) {
  return Object.fromEntries(Object.entries(object).filter((entry) => entry[1] !== undefined));
}

exports.DateFormatter = DateFormatter;
