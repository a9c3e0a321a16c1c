// Which longhands each shorthand sets. The commonest can be taken apart and put together again.
const { isColor, isGlobalKeyword, isLineStyle, isLineWidth, isNumber, partsOf } = require("dom/css-grammar");
const { words } = require("dom/interfaces");

const SIDES = words("top right bottom left");
const LINE_PARTS = words("width style color");
const under = (prefix, names) => words(names).map((name) => `${prefix}-${name}`);

/** @type {Record<string, string[]>} */
const LONGHANDS = {
  __proto__: null,
  animation: under("animation", "duration timing-function delay iteration-count direction fill-mode play-state name"),
  background: under("background", "image position-x position-y size repeat attachment origin clip color"),
  "background-position": under("background-position", "x y"),
  border: [...SIDES.flatMap((side) => under(`border-${side}`, "width style color")), "border-image"],
  ...Object.fromEntries(SIDES.map((side) => [`border-${side}`, under(`border-${side}`, "width style color")])),
  ...Object.fromEntries(LINE_PARTS.map((part) => [`border-${part}`, SIDES.map((side) => `border-${side}-${part}`)])),
  "border-radius": under("border", "top-left-radius top-right-radius bottom-right-radius bottom-left-radius"),
  flex: under("flex", "grow shrink basis"),
  "flex-flow": under("flex", "direction wrap"),
  font: [...under("font", "style variant weight stretch size family"), "line-height"],
  gap: ["row-gap", "column-gap"],
  inset: SIDES,
  "list-style": under("list-style", "position image type"),
  margin: under("margin", "top right bottom left"),
  outline: under("outline", "color style width"),
  overflow: under("overflow", "x y"),
  padding: under("padding", "top right bottom left"),
  "text-decoration": under("text-decoration", "line thickness style color"),
  transition: under("transition", "behavior duration timing-function delay property"),
};

/** A missing side repeats the opposite one. */
const repeating = (count) => ({
  split: (parts) => Array.from({ length: count }, (_, i) => parts[i] ?? parts[i - 2] ?? parts[0]),
  join(values) {
    const kept = [...values];
    while (kept.length > 1 && kept.at(-1) === kept[Math.max(0, kept.length - 3)]) kept.pop();
    return kept.join(" ");
  },
});

/** Each gives undefined for a value that it does not know. */
const FORMS = {
  __proto__: null,
  background: {
    split: (parts) => (parts.length === 1 && isColor(parts[0]) ? [...Array(8).fill("initial"), parts[0]] : undefined),
    join: (values) => (values.slice(0, -1).every((value) => value === "initial") ? values.at(-1) : undefined),
  },
  flex: {
    split(parts) {
      if (parts[0] === "none") return ["0", "0", "auto"];
      const [grow = "1", shrink = "1", zero] = parts.filter(isNumber);
      return [grow, shrink, parts.find((part) => !isNumber(part)) ?? (zero ? "0px" : "0%")];
    },
    join: (values) => values.join(" "),
  },
  gap: repeating(2),
  inset: repeating(4),
  margin: repeating(4),
  overflow: repeating(2),
  padding: repeating(4),
};

/** @returns {string[]} A longhand stands for itself. */
const longhandsOf = (name) => LONGHANDS[name] ?? [name];
/** Whether setting `shorthand` sets all of `name`. */
const covers = (shorthand, name) => shorthand === name || relativesOf(shorthand).get(name) === true;

const relativesByName = new Map();

/** @returns {Map<string, boolean>} The properties that share a longhand with `name`, and whether it sets all of each. */
function relativesOf(name) {
  if (!relativesByName.has(name)) {
    const own = longhandsOf(name);
    const isOwn = (longhand) => own.includes(longhand);
    const sharing = [...own, ...Object.keys(LONGHANDS).filter((each) => LONGHANDS[each].some(isOwn))];
    relativesByName.set(name, new Map(sharing.map((each) => [each, longhandsOf(each).every(isOwn)])));
  }
  return relativesByName.get(name);
}

/** @returns {[string, string][]} The longhands with their values, or else the declaration as it is. */
function expand(name, value) {
  if (!(name in FORMS) || value.includes("var(")) return [[name, value]];
  const values = isGlobalKeyword(value) ? LONGHANDS[name].map(() => value) : FORMS[name].split(partsOf(value));
  return values ? LONGHANDS[name].map((longhand, i) => [longhand, values[i]]) : [[name, value]];
}

/**
 * @param {string[]} values Those of the shorthand's longhands.
 * @returns {string | undefined} Empty if the shorthand can't express them; undefined if that is not known.
 */
function collapse(shorthand, values) {
  if (!(shorthand in FORMS)) return undefined;
  if (isGlobalKeyword(values[0]) && values.every((value) => value === values[0])) return values[0];
  const isPlain = (value) => !value.includes("var(") && (!isGlobalKeyword(value) || shorthand === "background");
  return values.every(isPlain) ? FORMS[shorthand].join(values) : "";
}

/** @returns {string | undefined} What a shorthand that `expand` left whole gives `name`, if that is known. */
function partOf(shorthand, value, name) {
  if (value.includes("var(")) return undefined;
  const parts = partsOf(value);
  if (name === "background-color") return parts.find(isColor) ?? "initial";
  if (!shorthand.startsWith("border")) return undefined;
  if (/-(width|style|color|radius)$/.test(shorthand)) {
    return repeating(4).split(parts)[value.includes("/") ? -1 : LONGHANDS[shorthand].indexOf(name)];
  }
  const test = { width: isLineWidth, style: isLineStyle, color: isColor }[name.split("-").at(-1)];
  return test && parts.find(test);
}

module.exports = { FORMS, LONGHANDS, collapse, covers, expand, longhandsOf, partOf, relativesOf };
