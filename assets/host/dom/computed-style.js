// `getComputedStyle`. A value that would take layout, or the browser's own style sheet, stops the run.
const host = require("host");
const { requireWindow } = require("web/idl");
const { declaredValue } = require("dom/cascade");
const { LONGHANDS, collapse } = require("dom/css-shorthands");
const { fromHex, normalizeValue } = require("dom/css-values");
const { Declarations } = require("dom/declarations");
const { Element } = require("dom/element");
const { domError, typeError } = require("dom/interfaces");
const { idOf, isConnected, tagOf } = require("dom/registry");
const { exactDisplayOf } = require("dom/rendering");
const { declarationOver } = require("dom/style");

const { dom } = host;
const INHERITED = /^(--|color$|cursor$|font-|line-height$|text-(align|transform)$|visibility$|white-space$)/;
/** Tags to which the browser's own style sheet gives colours, fonts or spacing. */
const PRESTYLED = /^(a|b|button|code|em|h[1-6]|i|input|mark|pre|select|small|strong|textarea|th)$/;

const INITIAL_VALUES = {
  __proto__: null,
  "background-color": "rgba(0, 0, 0, 0)",
  color: "rgb(0, 0, 0)",
  "font-style": "normal",
  "font-weight": "400",
  "text-align": "start",
  "text-transform": "none",
};

/** Initial values that hold for every tag. */
const UNIVERSAL_VALUES = {
  __proto__: null,
  float: "none",
  opacity: "1",
  "pointer-events": "auto",
  position: "static",
  transform: "none",
  visibility: "visible",
  "z-index": "auto",
};

const NAMED_COLORS = {
  __proto__: null,
  aqua: "0ff",
  black: "000",
  blue: "00f",
  brown: "a52a2a",
  coral: "ff7f50",
  crimson: "dc143c",
  cyan: "0ff",
  fuchsia: "f0f",
  gold: "ffd700",
  gray: "808080",
  green: "008000",
  grey: "808080",
  lightblue: "add8e6",
  lightgray: "d3d3d3",
  lightgreen: "90ee90",
  lime: "0f0",
  magenta: "f0f",
  maroon: "800000",
  navy: "000080",
  olive: "808000",
  orange: "ffa500",
  pink: "ffc0cb",
  purple: "800080",
  red: "f00",
  silver: "c0c0c0",
  skyblue: "87ceeb",
  teal: "008080",
  tomato: "ff6347",
  transparent: "0000",
  white: "fff",
  yellow: "ff0",
};

function getComputedStyle(element, pseudoElement = undefined) {
  requireWindow(this);
  if (!(element instanceof Element))
    throw typeError("Window.getComputedStyle", "parameter 1 is not of type 'Element'.");
  if (pseudoElement) host.unsupported(`getComputedStyle(…, "${pseudoElement}")`);
  const id = idOf(element);
  const refuseWrite = () => {
    throw domError(
      "NoModificationAllowedError",
      "CSSStyleDeclaration.setProperty",
      "These styles are computed, and therefore read-only.",
    );
  };
  return declarationOver({
    get: (name) =>
      isConnected(id) ? (computedValue(id, name) ?? host.unsupported(`getComputedStyle(…).${name}`)) : "",
    names: () => host.unsupported("getComputedStyle(…).length"),
    priority: () => "",
    text: () => "",
    exactText: () => "",
    valueIfKnown: refuseWrite,
    set: refuseWrite,
    replace: refuseWrite,
  });
}

/** @returns {string | undefined} Undefined if it can't be known. */
function computedValue(id, name) {
  if (name === "display") return exactDisplayOf(id);
  if (name === "font-size") return pixels(require("dom/font-size").fontSizeOf(id, substituteVariables));
  if (/^(margin|padding|gap|flex|overflow)$/.test(name)) {
    const values = LONGHANDS[name].map((longhand) => computedValue(id, longhand));
    return values.includes(undefined) ? undefined : collapse(name, values);
  }
  const declared = declaredValue(id, name);
  if (declared === null) return throughVariable(id, name);
  if (declared !== undefined && declared !== "inherit") return resolve(id, name, declared);
  if (name in INITIAL_VALUES && PRESTYLED.test(dom.tag(id))) return undefined;
  const parent = dom.parent(id);
  if ((declared || INHERITED.test(name)) && tagOf(parent) !== null) return computedValue(parent, name);
  return name.startsWith("--") ? "" : (INITIAL_VALUES[name] ?? UNIVERSAL_VALUES[name]);
}

/** A shorthand such as `background: var(--accent)` can be taken apart only once its variables are filled in. */
function throughVariable(id, name) {
  const shorthand = name.split("-")[0];
  const declared = shorthand === name ? null : declaredValue(id, shorthand);
  if (!declared?.includes("var(")) return undefined;
  const value = new Declarations(`${shorthand}: ${substituteVariables(id, declared)}`).get(name);
  return value ? resolve(id, name, value) : undefined;
}

function pixels(length) {
  return Number.isNaN(length) ? undefined : `${Number(length.toPrecision(6))}px`;
}

function substituteVariables(id, declared) {
  return declared.replace(/var\((--[\w-]+)\)/g, (_, variable) => computedValue(id, variable));
}

function resolve(id, name, declared) {
  const value = normalizeValue(name, substituteVariables(id, declared));
  if (name.startsWith("--")) return value;
  if (value === "initial") return INITIAL_VALUES[name] ?? UNIVERSAL_VALUES[name];
  if (!value || (name !== "flex-basis" && /\d%/.test(value))) return undefined;
  if (/\d(r?em|v[wh]|pt)|calc\(|var\(|^(unset|revert(-layer)?)$/.test(value)) return undefined;
  if (name.endsWith("color")) return value in NAMED_COLORS ? fromHex(NAMED_COLORS[value]) : /^rgb.*/.exec(value)?.[0];
  if (name === "font-weight") return { normal: "400", bold: "700" }[value] ?? /^\d+$/.exec(value)?.[0];
  if (name === "transform") return translationMatrix(value);
  const needsLayout = value === "auto" && /^(width|height|margin|top|right|bottom|left)/.test(name);
  return needsLayout || name === "background" || name === "font" ? undefined : value;
}

function translationMatrix(value) {
  if (value === "none") return value;
  const [, axis, first, second = 0] =
    /^translate([XY]?)\((-?[\d.]+)(?:px)?(?:, (-?[\d.]+)(?:px)?)?\)$/.exec(value) ?? [];
  if (first === undefined) return undefined;
  return axis === "Y" ? `matrix(1, 0, 0, 1, 0, ${first})` : `matrix(1, 0, 0, 1, ${first}, ${second})`;
}

exports.getComputedStyle = getComputedStyle;
