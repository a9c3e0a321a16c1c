// The constraints that stop a form from being submitted: https://html.spec.whatwg.org/#constraints
const host = require("host");

const EMAIL = /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i;

/**
 * A snapshot of a control's ValidityState.
 * @param {HTMLElement} control
 * @param {boolean} customError
 */
function validityOf(control, customError) {
  const { type, value, pattern, min, max } = control;
  const isFilled = value !== "";
  const number = type === "number" && isFilled ? Number(value) : Number.NaN;
  const flags = {
    valueMissing: Boolean(control.required) && isMissing(control),
    typeMismatch: isFilled && ((type === "email" && !EMAIL.test(value)) || (type === "url" && !host.parseUrl(value))),
    patternMismatch: isFilled && Boolean(pattern) && !matchesWhole(pattern, value),
    tooLong: false,
    tooShort: isFilled && value.length < control.minLength && require("dom/focus").wasTyped(control),
    rangeUnderflow: number < Number.parseFloat(min),
    rangeOverflow: number > Number.parseFloat(max),
    stepMismatch: !Number.isNaN(number) && isOffStep(control, number),
    badInput: false,
    customError,
  };
  return { ...flags, valid: !Object.values(flags).includes(true) };
}

function isMissing(control) {
  if (control.type === "checkbox") return !control.checked;
  if (control.type !== "radio") return control.value === "";
  return ![control, ...require("dom/fields").otherRadios(control)].some((radio) => radio.checked);
}

function matchesWhole(pattern, value) {
  try {
    return new RegExp(`^(?:${pattern})$`, "v").test(value);
  } catch {
    // A browser ignores a pattern that it cannot compile.
    return true;
  }
}

function isOffStep({ step, min, defaultValue }, number) {
  if (step === "any") return false;
  const steps = (number - (Number(min || defaultValue) || 0)) / (Number(step) || 1);
  return Math.abs(steps - Math.round(steps)) > 1e-7;
}

exports.validityOf = validityOf;
