// A field's value as a number, with its limits and steps: https://html.spec.whatwg.org/#the-step-attribute
const host = require("host");
const { domError } = require("dom/interfaces");

const DAY_MS = 86_400_000;
/** The first Monday of 1970's first week, from which weeks are counted. */
const FIRST_MONDAY = -3 * DAY_MS;

const utc = (text) => Date.parse(`${text}Z`);
const PLAIN = { parse: Number, unit: 1, step: 1 };

/** For each type, how to read a valid value, what a `step` of 1 is worth, and the default `step`. */
const SCALES = {
  __proto__: null,
  number: PLAIN,
  range: PLAIN,
  date: { parse: (text) => utc(`${text}T00:00`), unit: DAY_MS, step: 1 },
  "datetime-local": { parse: utc, unit: 1000, step: 60 },
  time: { parse: (text) => utc(`1970-01-01T${text}`), unit: 1000, step: 60 },
  month: { parse: (text) => (text.slice(0, -3) - 1970) * 12 + (text.slice(-2) - 1), unit: 1, step: 1 },
  week: { parse: mondayOf, unit: 7 * DAY_MS, step: 1, base: FIRST_MONDAY },
};

/** A year's first week is the one with 4 January. */
function mondayOf(text) {
  const fourth = new Date(Date.UTC(text.slice(0, -4), 0, 4));
  return fourth.getTime() + ((text.slice(-2) - 1) * 7 - ((fourth.getUTCDay() + 6) % 7)) * DAY_MS;
}

/** @returns {number} NaN if the type has no numbers, or `text` is not one of them. */
function toNumber(type, text) {
  if (!(type in SCALES)) return Number.NaN;
  const valid = SCALES[type] === PLAIN ? text.trim() : require("dom/date-values")[type](text);
  return valid === "" ? Number.NaN : SCALES[type].parse(valid);
}

/** @returns {{ value: number, min: number, max: number, step: number, base: number }} NaN for what does not apply. */
function numbersOf(input) {
  const { type } = input;
  const scale = SCALES[type];
  const texts = [input.value, input.min, input.max, input.defaultValue];
  const [value, min, max, initial] = texts.map((text) => toNumber(type, text));
  const step = !scale || input.step === "any" ? Number.NaN : (input.step > 0 ? input.step : scale.step) * scale.unit;
  const base = [min, initial].find((each) => !Number.isNaN(each)) ?? scale?.base ?? 0;
  return { value, min, max, step, base };
}

/** @returns {number} How many steps lie between the base and `number`: a whole number if it is on one. */
function stepsTo(number, { base, step }) {
  const steps = (number - base) / step;
  return Math.abs(steps - Math.round(steps)) > 1e-7 ? steps : Math.round(steps);
}

/** @returns {{ rangeUnderflow: boolean, rangeOverflow: boolean, stepMismatch: boolean }} */
function rangeFlagsOf(control) {
  const { type } = control;
  if (!(type in SCALES) || type === "range")
    return { rangeUnderflow: false, rangeOverflow: false, stepMismatch: false };
  const numbers = numbersOf(control);
  const { value, min, max } = numbers;
  // A range of times may run past midnight.
  const isInNightRange = type === "time" && min > max && (value >= min || value <= max);
  return {
    rangeUnderflow: value < min && !isInNightRange,
    rangeOverflow: value > max && !isInNightRange,
    stepMismatch: Math.abs(stepsTo(value, numbers) % 1) > 0,
  };
}

/**
 * @param {"stepUp" | "stepDown"} method
 * @param {number} count Negative to go down.
 */
function stepBy(input, method, count) {
  const operation = `HTMLInputElement.${method}`;
  if (!(input.type in SCALES)) throw domError("InvalidStateError", operation, "This form element is not steppable.");
  if (SCALES[input.type] !== PLAIN) host.unsupported(`${operation} (type="${input.type}")`);
  const numbers = numbersOf(input);
  const { value, min, max, step, base } = numbers;
  if (Number.isNaN(step)) {
    throw domError("InvalidStateError", operation, "This form element does not have an allowed value step.");
  }
  const from = stepsTo(value || 0, numbers);
  // From between two steps, the first move is to the nearer one in that direction.
  let to = (count > 0 ? Math.floor(from) : Math.ceil(from)) + count;
  if (to < stepsTo(min, numbers)) to = Math.ceil(stepsTo(min, numbers));
  if (to > stepsTo(max, numbers)) to = Math.floor(stepsTo(max, numbers));
  const goesBackward = !Number.isNaN(value) && (to - from) * count < 0;
  if (count !== 0 && !goesBackward && !(min > max)) input.value = Number((base + to * step).toPrecision(15));
}

module.exports = { rangeFlagsOf, stepBy, toNumber };
