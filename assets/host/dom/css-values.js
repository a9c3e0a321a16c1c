// Reads CSS declarations, and writes their values the way Chromium reads them back.
const { words } = require("dom/interfaces");

const TAKES_LENGTHS =
  /^((min-|max-)?(width|height)|top|right|bottom|left|inset|(margin|padding)(-\w+)?|font-size|(row-|column-)?gap|border(-\w+)*-(width|radius)|(letter|word)-spacing|text-indent)$/;
const TAKES_COLOR = /color$|^(background|border(-(top|right|bottom|left))?|outline|(box|text)-shadow|fill|stroke)$/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const SIDES = ["top", "right", "bottom", "left"];

/** @returns {Map<string, { value: string, priority: string }>} */
function parseDeclarations(text) {
  const declarations = new Map();
  for (const declaration of text.match(/(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])+/g) ?? []) {
    const [, name, written, important] = /^\s*([\w-]+)\s*:(.*?)(!\s*important\s*)?$/is.exec(declaration) ?? [];
    const value = name && normalizeValue(normalizeName(name), written);
    if (value) declarations.set(normalizeName(name), { value, priority: important ? "important" : "" });
  }
  return declarations;
}

function serializeDeclarations(declarations) {
  const parts = [];
  declarations.forEach(({ value, priority }, name) => parts.push(`${name}: ${value}${priority && " !important"};`));
  return parts.join(" ");
}

function normalizeName(name) {
  return name.startsWith("--") ? name : name.toLowerCase();
}

/**
 * Catches the everyday mistakes (a length without its unit, `NaN`), but has no full grammar.
 * @returns {string | null} Null for a value that a browser would ignore.
 */
function normalizeValue(name, written) {
  let value = written.trim();
  if (name.startsWith("--") || /url\(|["']/.test(value)) return value;
  if (/NaN|undefined|Infinity|\[object |[;!]|^(null|px|%)$/.test(value)) return null;
  if (TAKES_LENGTHS.test(name) && !value.includes("(")) {
    const parts = words(value);
    if (parts.some((part) => NUMBER.test(part) && Number(part) !== 0)) return null;
    if (/^(width|height|padding)/.test(name) && Number.parseFloat(value) < 0) return null;
    value = parts.map((part) => (NUMBER.test(part) ? "0px" : part)).join(" ");
  }
  if (TAKES_COLOR.test(name) && !value.includes("var(")) value = normalizeColors(value.toLowerCase());
  if (value.includes("."))
    value = value.replace(/\d*\.\d+(e-\d+)?/g, (number) => Number(Number(number).toPrecision(6)));
  return value.includes(",") ? value.replace(/\s*,\s*/g, ", ") : value;
}

function normalizeColors(value) {
  return value
    .replace(/#([\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})\b/g, (_, digits) => fromHex(digits))
    .replace(/(rgb|hsl)a?\(([^()]*)\)/g, (_, space, inside) => fromFunction(space, inside.match(/[^\s,/]+/g) ?? []));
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

/**
 * Reads a longhand out of the commonest shorthands.
 * @param {(name: string) => string | undefined} declared
 * @returns {string | undefined}
 */
function fromShorthand(name, declared) {
  const [shorthand, part, more] = name.split("-");
  const parts = part && !more ? declared(shorthand)?.match(/[^\s(]+(\([^)]*\))?/g) : null;
  if (!parts) return undefined;
  if (name === "background-color")
    return parts.length === 1 && !/url|gradient|none/.test(parts[0]) ? parts[0] : undefined;
  if (shorthand === "border" && parts.length === 3) return parts[["width", "style", "color"].indexOf(part)];
  const side = SIDES.indexOf(part);
  if (side < 0 || (shorthand !== "margin" && shorthand !== "padding")) return undefined;
  return parts[side] ?? parts[side - 2] ?? parts[0];
}

module.exports = { fromHex, fromShorthand, normalizeName, normalizeValue, parseDeclarations, serializeDeclarations };
