// Writes CSS values the way Chromium reads them back.
const { LEADING_NUMBER, accepts, grammarOf, partsOf } = require("dom/css-grammar");
const { words } = require("dom/interfaces");

const TAKES_LENGTHS =
  /^((min-|max-)?(width|height)|top|right|bottom|left|inset|(margin|padding)(-\w+)?|font-size|(row-|column-)?gap|border(-\w+)*-(width|radius)|(letter|word)-spacing|text-indent)$/;
const TAKES_COLOR = /color$|^(background|border(-(top|right|bottom|left))?|outline|(box|text)-shadow|fill|stroke)$/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

// An animation comes through here on every frame, and the engine compiles a literal each time it is reached.
const PIXELS = /^(?:0|[1-9]\d{0,5})px$/;
const HAS_TEXT = /url\(|["']/;
const MISTAKE = /NaN|undefined|Infinity|\[object |[;!]|^(null|px|%)$/;
const SUBSTITUTION = /(var|env|attr)\(/;
const FRACTIONS = /\d*\.\d+(e-\d+)?/g;
const COMMAS = /\s*,\s*/g;
const SIMPLE_TRANSFORM = /^(translate|scale|rotate|skew)([xyz]?)\((.*)\)$/;
const HEX_COLORS = /#([\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})\b/g;
const COLOR_FUNCTIONS = /(rgb|hsl)a?\(([^()]*)\)/g;

/** @type {Map<string, { written: string, value: string | null, takesPixels: boolean }>} */
const lastByName = new Map();

function normalizeName(name) {
  return name.startsWith("--") ? name : name.toLowerCase();
}

/**
 * Beyond the properties of dom/css-grammar, this catches only the everyday mistakes, such as `NaN`.
 * @returns {string | null} Null for a value that a browser would ignore.
 */
function normalizeValue(name, written) {
  // An animation writes the same colour again, or a whole number of pixels.
  const last = lastByName.get(name);
  if (last?.written === written) return last.value;
  if (last?.takesPixels && PIXELS.test(written)) return written;
  const value = parseValue(name, written);
  lastByName.set(name, { written, value, takesPixels: last?.takesPixels ?? parseValue(name, "1px") === "1px" });
  return value;
}

/** @type {(name: string, written: string) => string | null} */
function parseValue(name, written) {
  let value = written.trim();
  if (value === "" || name.startsWith("--") || HAS_TEXT.test(value)) return value;
  if (MISTAKE.test(value)) return null;
  if (grammarOf(name) && !SUBSTITUTION.test(value)) {
    // The end of a value closes its brackets.
    value = value.toLowerCase() + ")".repeat(Math.max(0, value.split("(").length - value.split(")").length));
    if (!accepts(name, value)) return null;
    value = partsOf(value)
      .map(name === "transform" ? normalizeTransform : normalizeNumber)
      .join(" ");
  }
  if (TAKES_LENGTHS.test(name) && !value.includes("(")) {
    const parts = words(value);
    if (parts.some((part) => NUMBER.test(part) && Number(part) !== 0)) return null;
    value = parts.map((part) => (NUMBER.test(part) ? "0px" : part)).join(" ");
  }
  if (TAKES_COLOR.test(name) && !value.includes("var(")) value = normalizeColors(value.toLowerCase());
  if (value.includes(".")) value = value.replace(FRACTIONS, (number) => Number(Number(number).toPrecision(6)));
  return value.includes(",") ? value.replace(COMMAS, ", ") : value;
}

/** Drops a plus sign, leading zeros, an exponent and the sign of zero. */
function normalizeNumber(part) {
  return part.replace(LEADING_NUMBER, (digits) => Number(digits));
}

/** Restores the capital of an axis, and gives zero its unit. */
function normalizeTransform(part) {
  const [, kind, axis, inside] = SIMPLE_TRANSFORM.exec(part) ?? [];
  if (!kind) return part.startsWith("translate3d") ? part.replace(/([(,] ?)-?0(?=[,)])/g, "$10px") : part;
  const zero = { translate: "0px", scale: "0" }[kind] ?? "0deg";
  const values = inside.split(",").map((each) => normalizeNumber(each.trim()));
  return `${kind}${axis.toUpperCase()}(${values.map((each) => (each === "0" ? zero : each)).join(", ")})`;
}

function normalizeColors(value) {
  return value
    .replace(HEX_COLORS, (_, digits) => fromHex(digits))
    .replace(COLOR_FUNCTIONS, (_, space, inside) => fromFunction(space, inside.match(/[^\s,/]+/g) ?? []));
}

function fromHex(digits) {
  const pairs = digits.length > 4 ? digits.match(/../g) : [...digits].map((digit) => digit + digit);
  const [red, green, blue, alpha = 255] = pairs.map((pair) => Number.parseInt(pair, 16));
  return rgb([red, green, blue], Number((alpha / 255).toFixed(2)));
}

function fromFunction(space, parts) {
  const scaled = (part, whole) => Number.parseFloat(part) * (part.endsWith("%") ? whole / 100 : 1);
  const alpha = parts.length > 3 ? scaled(parts[3], 1) : 1;
  if (space === "rgb")
    return rgb(
      parts.slice(0, 3).map((part) => scaled(part, 255)),
      alpha,
    );
  const [hue, saturation, lightness] = parts.map((part, i) => Number.parseFloat(part) / (i === 0 ? 30 : 100));
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const channel = (offset) => {
    const sector = (((offset + hue) % 12) + 12) % 12;
    return 255 * (lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
  };
  return rgb([0, 8, 4].map(channel), alpha);
}

function rgb(channels, alpha) {
  const bytes = channels.map((channel) => Math.round(Math.min(255, Math.max(0, channel)))).join(", ");
  return alpha >= 1 ? `rgb(${bytes})` : `rgba(${bytes}, ${Math.max(0, alpha)})`;
}

module.exports = { fromHex, normalizeName, normalizeValue };
