// Chromium's English words for a control's first broken constraint.

const MISSING_VALUE = {
  __proto__: null,
  checkbox: "Please check this box if you want to proceed.",
  file: "Please select a file.",
  radio: "Please select one of these options.",
  "select-multiple": "Please select an item in the list.",
  "select-one": "Please select an item in the list.",
};

/**
 * @param {HTMLElement} control An invalid one.
 * @returns {string | undefined} Undefined if the wording is not known.
 */
function builtInMessage(control) {
  const { validity, type, value, min, max } = control;
  if (validity.valueMissing) return MISSING_VALUE[type] ?? "Please fill out this field.";
  if (validity.typeMismatch) return type === "url" ? "Please enter a URL." : emailMessage(value);
  if (validity.patternMismatch) return "Please match the requested format.";
  if (validity.tooShort) {
    const used = `you are currently using ${value.length} character${value.length === 1 ? "" : "s"}`;
    return `Please lengthen this text to ${control.minLength} characters or more (${used}).`;
  }
  if (type !== "number") return type === "date" ? dateMessage(control) : undefined;
  if (validity.rangeUnderflow || validity.rangeOverflow) {
    if (min === max) return `Value must be ${min}.`;
    if (validity.rangeUnderflow) return `Value must be greater than or equal to ${min}.`;
    return `Value must be less than or equal to ${max}.`;
  }
  return stepMessage(control);
}

function dateMessage({ validity, min, max }) {
  const shown = (date) => date.replace(/(.+)-(..)-(..)/, "$2/$3/$1");
  if (min !== "" && max !== "" && min >= max) return undefined;
  if (validity.rangeUnderflow) return `Value must be ${shown(min)} or later.`;
  if (validity.rangeOverflow) return `Value must be ${shown(max)} or earlier.`;
}

function emailMessage(address) {
  if (!address.includes("@")) return `Please include an '@' in the email address. '${address}' is missing an '@'.`;
  if (address.startsWith("@")) return `Please enter a part followed by '@'. '${address}' is incomplete.`;
  if (/^[^@]+@$/.test(address)) return `Please enter a part following '@'. '${address}' is incomplete.`;
}

function stepMessage({ value, step, min, max, defaultValue }) {
  const size = Number(step) || 1;
  const base = Number(min || defaultValue) || 0;
  const stepsBelow = Math.floor((value - base) / size);
  const [below, above] = [stepsBelow, stepsBelow + 1].map((steps) => Number((base + steps * size).toPrecision(15)));
  if (above > Number.parseFloat(max)) return `Please enter a valid value. The nearest valid value is ${below}.`;
  return `Please enter a valid value. The two nearest valid values are ${below} and ${above}.`;
}

exports.builtInMessage = builtInMessage;
