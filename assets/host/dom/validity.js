// The constraints that stop a form from being submitted: https://html.spec.whatwg.org/#constraints
const host = require("host");
const { rangeFlagsOf } = require("dom/stepping");

const EMAIL = /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\d-]+(\.[a-z\d-]+)*$/i;

/**
 * A snapshot of a control's ValidityState.
 * @param {HTMLElement} control
 * @param {boolean} customError
 */
function validityOf(control, customError) {
  const { type, value, pattern } = control;
  const isFilled = value !== "";
  const flags = {
    valueMissing: Boolean(control.required) && isMissing(control),
    typeMismatch: isFilled && ((type === "email" && !EMAIL.test(value)) || (type === "url" && !host.parseUrl(value))),
    patternMismatch: isFilled && Boolean(pattern) && !matchesWhole(pattern, value),
    tooLong: false,
    tooShort: isFilled && value.length < control.minLength && require("dom/focus").wasTyped(control),
    ...rangeFlagsOf(control),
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

/** Boa's matcher misreads punctuation in a class under the `v` flag, unless it is escaped. A doubled mark is syntax. */
function escapePunctuation(pattern) {
  let depth = 0;
  return pattern.replace(/\\[pP]\{.*?\}|\\.|\[\^?|\]|([!#$%&*+,.:;<=>?@^`~])\1?/gs, (token, mark) => {
    if (token[0] === "[") depth++;
    if (token === "]") depth--;
    return depth > 0 && token === mark ? `\\x${mark.charCodeAt(0).toString(16)}` : token;
  });
}

function matchesWhole(pattern, value) {
  try {
    return new RegExp(`^(?:${escapePunctuation(pattern)})$`, "v").test(value);
  } catch {
    // A browser ignores a pattern that it cannot compile.
    return true;
  }
}

exports.validityOf = validityOf;
