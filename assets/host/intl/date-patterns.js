// How English and Korean arrange a date's fields, after CLDR 48. In a pattern, `{day}` stands for a field in the
// width that the options ask for, and `{day:2-digit}` for one whose width the language fixes.
// A function gives undefined for an unusual choice of fields, which is not simulated.

/** @typedef {Partial<Record<string, string>>} Fields The width of each field that is shown, and `hour12`. */

const isNumeric = (width) => width === "numeric" || width === "2-digit";

/** @returns {string} The initials of the date fields that are present, such as "ymd". */
function dateKey(fields) {
  return ["year", "month", "day", "weekday"].map((name) => (fields[name] ? name[0] : "")).join("");
}

/** @returns {string} The initials of the time fields that are present, such as "hm". */
function timeKey(fields) {
  return ["hour", "minute", "second"].map((name) => (fields[name] ? name[0] : "")).join("");
}

/** The one pairing of a date and a time that has a pattern of its own. */
function isWeekdayAndClock(fields) {
  return dateKey(fields) === "w" && fields.hour && !fields.timeZoneName && !fields.fractionalSecondDigits;
}

const MINUTE = "{minute:2-digit}";
const SECOND = "{second:2-digit}{fractionalSecond}";
const WITHOUT_HOUR = { m: "{minute:numeric}", s: "{second:numeric}", ms: `${MINUTE}:${SECOND}` };

const en = {
  months: "January February March April May June July August September October November December".split(" "),
  weekdays: "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" "),
  dayPeriods: ["AM", "PM"],
  abbreviationLength: 3,
  dateStyles: {
    full: { weekday: "long", year: "numeric", month: "long", day: "numeric" },
    long: { year: "numeric", month: "long", day: "numeric" },
    medium: { year: "numeric", month: "short", day: "numeric" },
    short: { year: "2-digit", month: "numeric", day: "numeric" },
  },

  /** @param {Fields} fields */
  date(fields) {
    const [md, ym, ymd] = isNumeric(fields.month)
      ? ["{month}/{day}", "{month}/{year}", "{month}/{day}/{year}"]
      : ["{month} {day}", "{month} {year}", "{month} {day}, {year}"];
    const single = { y: "{year}", m: "{month}", d: "{day}", w: "{weekday}" };
    return { ...single, md, ym, ymd, dw: "{day} {weekday}", mdw: `{weekday}, ${md}`, ymdw: `{weekday}, ${ymd}` }[
      dateKey(fields)
    ];
  },

  /** @param {Fields} fields */
  time(fields) {
    if (!fields.hour) return WITHOUT_HOUR[timeKey(fields)];
    if (isWeekdayAndClock(fields) && !fields.minute && !fields.hour12) return undefined;
    const rest = { h: "", hm: `:${MINUTE}`, hms: `:${MINUTE}:${SECOND}` }[timeKey(fields)];
    if (rest === undefined) return undefined;
    return fields.hour12 ? `{hour}${rest}\u202f{dayPeriod}` : `{hour:2-digit}${rest}`;
  },

  /** @type {(date: string, time: string, fields: Fields) => string} */
  join(date, time, fields) {
    if (isWeekdayAndClock(fields)) return `${date} ${time}`;
    return fields.month === "long" ? `${date} at ${time}` : `${date}, ${time}`;
  },
};

const ko = {
  months: Array.from({ length: 12 }, (_, index) => `${index + 1}월`),
  weekdays: [..."일월화수목금토"].map((initial) => `${initial}요일`),
  dayPeriods: ["오전", "오후"],
  abbreviationLength: 1,
  dateStyles: { ...en.dateStyles, medium: { year: "numeric", month: "numeric", day: "numeric" } },

  /** @param {Fields} fields */
  date(fields) {
    const [m, md, ym, ymd] = isNumeric(fields.month)
      ? ["{month}월", "{month}. {day}.", "{year}. {month:numeric}.", "{year}. {month}. {day}."]
      : ["{month:long}", "{month:long} {day}일", "{year}년 {month:long}", "{year}년 {month:long} {day}일"];
    const isSpelledOut = fields.weekday === "long" || (fields.month === "long" && fields.year);
    const weekday = isSpelledOut ? "{weekday}" : "({weekday})";
    const withWeekday = {
      w: "{weekday}",
      dw: `{day}일 ${weekday}`,
      mdw: `${md} ${weekday}`,
      ymdw: `${ymd} ${weekday}`,
    };
    return { y: "{year}년", m, d: "{day}일", md, ym, ymd, ...withWeekday }[dateKey(fields)];
  },

  /** @param {Fields} fields */
  time(fields) {
    if (!fields.hour) return WITHOUT_HOUR[timeKey(fields)];
    if (isWeekdayAndClock(fields) && (!fields.minute || (fields.second && !fields.hour12))) return undefined;
    const inWords = "{hour}시 {minute:numeric}분 {second:numeric}{fractionalSecond}초";
    const withColons = `{hour}:${MINUTE}:${SECOND}`;
    if (fields.hour12) {
      const clock = { h: "{hour}시", hm: `{hour}:${MINUTE}`, hms: fields.timeZoneName ? inWords : withColons }[
        timeKey(fields)
      ];
      return clock && `{dayPeriod} ${clock}`;
    }
    const isMostlyPadded =
      [fields.hour, fields.minute, fields.second].filter((width) => width === "2-digit").length >= 2;
    const hms = isMostlyPadded && !fields.timeZoneName ? withColons : inWords;
    return { h: "{hour}시", hm: `{hour:2-digit}:${MINUTE}`, hms }[timeKey(fields)];
  },

  /** @type {typeof en.join} */
  join(date, time, fields) {
    return isWeekdayAndClock(fields) ? `(${date}) ${time}` : `${date} ${time}`;
  },
};

module.exports = { en, ko };
