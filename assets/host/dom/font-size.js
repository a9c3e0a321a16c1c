// An element's computed font size, which takes inheritance but no layout.
const { dom } = require("host");
const { declaredValue } = require("dom/cascade");
const { tagOf } = require("dom/registry");

const DEFAULT_PX = 16;
const PX_PER_PT = 4 / 3;
/** What the browser's own style sheet says. */
const SIZES_BY_TAG = {
  __proto__: null,
  button: "10pt",
  h1: "2em",
  h2: "1.5em",
  h3: "1.17em",
  h5: "0.83em",
  h6: "0.67em",
  input: "10pt",
  select: "10pt",
  small: "smaller",
  sub: "smaller",
  sup: "smaller",
  textarea: "10pt",
};
/** These scale the default size of another font. */
const MONOSPACED = /^(code|kbd|pre|samp)$/;

/**
 * @param {number | null} id
 * @param {(id: number, value: string) => string} substitute Fills in `var()`.
 * @returns {number} Pixels, or NaN if it can't be known.
 */
function fontSizeOf(id, substitute) {
  const tag = tagOf(id);
  if (tag === null) return DEFAULT_PX;
  const declared = declaredValue(id, "font-size");
  if (declared === null) return Number.NaN;
  const inherited = () => fontSizeOf(dom.parent(id), substitute);
  const size = substitute(id, declared ?? SIZES_BY_TAG[tag] ?? "inherit");
  const [, amount, unit] = /^([\d.]+)(px|pt|r?em|%)$/.exec(size) ?? [];
  if (unit === "px") return Number(amount);
  if (unit === "pt") return amount * PX_PER_PT;
  // The root's own `rem` is the default size.
  if (unit === "rem") return amount * fontSizeOf(tag === "html" ? null : dom.select(dom.root, "html")[0], substitute);
  if (MONOSPACED.test(tag) || declaredValue(id, "font-family", (family) => family === "monospace") === "monospace")
    return Number.NaN;
  if (unit) return (unit === "%" ? amount / 100 : amount) * inherited();
  return { inherit: 1, larger: 1.2, smaller: 1 / 1.2 }[size] * inherited();
}

exports.fontSizeOf = fontSizeOf;
