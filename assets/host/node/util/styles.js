// https://nodejs.org/api/util.html#utilstyletextformat-text-options
const { checkType, invalidValue } = require("node/errors");

const ESCAPE = "\u001b";
const CONTROL_SEQUENCE = new RegExp(`${ESCAPE}\\[[\\d;?]*[A-Za-z]`, "g");

/** @type {Record<string, [number, number]>} The codes that turn each style on and off. */
const STYLES = {
  __proto__: null,
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
  gray: [90, 39],
  grey: [90, 39],
  bgGray: [100, 49],
  bgGrey: [100, 49],
};
["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"].forEach((color, index) => {
  const background = `bg${color[0].toUpperCase()}${color.slice(1)}`;
  STYLES[color] = [30 + index, 39];
  STYLES[background] = [40 + index, 49];
  STYLES[`${color}Bright`] = [90 + index, 39];
  STYLES[`${background}Bright`] = [100 + index, 49];
});

/**
 * The console is no terminal, so text is styled only for a program that turns that check off.
 * @type {(format: string | string[], text: string, options?: { validateStream?: boolean }) => string}
 */
function styleText(format, text, options) {
  checkType(text, "text", "string");
  const styles = [format].flat().filter((style) => style !== "none");
  for (const style of styles) {
    if (style in STYLES) continue;
    throw invalidValue("format", `must be one of: '${Object.keys(STYLES).join("', '")}'`, style);
  }
  if (options?.validateStream !== false) return text;
  return styles.reduceRight(
    (inner, style) => `${ESCAPE}[${STYLES[style][0]}m${inner}${ESCAPE}[${STYLES[style][1]}m`,
    text,
  );
}

/** @type {(text: string) => string} */
function stripStyles(text) {
  checkType(text, "str", "string");
  return text.replace(CONTROL_SEQUENCE, "");
}

module.exports = { styleText, stripStyles };
