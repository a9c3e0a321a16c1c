// The text of a failed assertion. Long values are shown whole, where Node.js would skip equal lines.
const host = require("host");

const LONGEST_INLINE_PAIR = 12;
const TERMINAL_COLUMNS = 80;

/** @type {(operator: string, actual: unknown, expected: unknown, message?: string) => string} */
function explain(operator, actual, expected, message) {
  if (operator === "strictEqual" || operator === "deepStrictEqual")
    return contrast(operator, actual, expected, message);
  if (message !== undefined && message !== null) return `${message}`;
  const shown = expand(actual).join("\n");
  const expectedShown = expand(expected).join("\n");
  const afterHeading = shown.includes("\n") ? `\n\n${shown}\n` : `${shown.length > 5 ? "\n\n" : " "}${shown}`;
  switch (operator) {
    case "deepEqual":
      return `Expected values to be loosely deep-equal:\n\n${shown}\n\nshould loosely deep-equal\n\n${expectedShown}`;
    case "notDeepEqual":
      return `Expected "actual" not to be loosely deep-equal to:\n\n${shown}`;
    case "notDeepStrictEqual":
      return `Expected "actual" not to be strictly deep-equal to:${afterHeading}`;
    case "notStrictEqual":
      if (Object(actual) === actual) return `Expected "actual" not to be reference-equal to "expected":${afterHeading}`;
      return `Expected "actual" to be strictly unequal to:${afterHeading}`;
    default:
      return `${shown} ${operator} ${expectedShown}`;
  }
}

/** Node.js quotes the failed call, which is known here only if the program has just one that it could be. */
function explainFalsy(value) {
  const calls = host.program.source.match(/(?<![.\w])assert(\.ok)?\(.*\)/g) ?? [];
  if (calls.length !== 1) return `${host.inspect(value, 2)} == true`;
  let depth = 0;
  const end = calls[0].split("").findIndex((unit) => {
    if (unit === "(") depth++;
    return unit === ")" && --depth === 0;
  });
  return `The expression evaluated to a falsy value:\n\n  ${end < 0 ? calls[0] : calls[0].slice(0, end + 1)}\n`;
}

function contrast(operator, actual, expected, message) {
  const [found, wanted] = [expand(actual), expand(expected)];
  const comparesReferences = operator === "strictEqual" && Object(actual) === actual && Object(expected) === expected;
  if (found.join("\n") === wanted.join("\n") && Object(actual) === actual) {
    return `${message || "Values have same structure but are not reference-equal:"}\n\n${found.join("\n")}\n`;
  }
  const usualHeading = comparesReferences
    ? 'Expected "actual" to be reference-equal to "expected":'
    : `Expected values to be strictly ${operator === "strictEqual" ? "equal" : "deep-equal"}:`;
  const heading = message || usualHeading;
  const lines = diff(found, wanted);
  if (found.length === 1 && wanted.length === 1) {
    const quoteCount = 2 * [actual, expected].filter((value) => typeof value === "string").length;
    const width = found[0].length + wanted[0].length;
    const areZeros = actual === 0 && expected === 0;
    if (width - quoteCount <= LONGEST_INLINE_PAIR && !areZeros) return `${heading}\n\n${found[0]} !== ${wanted[0]}\n`;
    const column = found[0].split("").findIndex((unit, index) => unit !== wanted[0][index]);
    if (column > 2 && width <= TERMINAL_COLUMNS) lines.push(`${" ".repeat(column + 2)}^`);
  }
  return `${heading}\n+ actual - expected\n\n${lines.join("\n")}\n`;
}

/** @returns {string[]} `value` with each member on a line of its own, and keys sorted. */
function expand(value, ancestors = []) {
  const isList = Array.isArray(value);
  const isRecord = Object.prototype.toString.call(value) === "[object Object]";
  const keys = isList || isRecord ? Object.keys(value) : [];
  if (keys.length === 0) return host.inspect(value, Infinity).split("\n");
  if (ancestors.includes(value)) return ["[Circular]"];
  const members = (isList ? keys : keys.sort()).flatMap((key, index) => {
    const lines = expand(value[key], [...ancestors, value]);
    if (!isList) lines[0] = `${/^[a-z_]\w*$/i.test(key) ? key : host.inspect(key, 0)}: ${lines[0]}`;
    if (index < keys.length - 1) lines[lines.length - 1] += ",";
    return lines.map((line) => `  ${line}`);
  });
  const className = value.constructor?.name ?? "[Object: null prototype]";
  const prefix = className === "Object" || className === "Array" ? "" : `${className} `;
  return [prefix + (isList ? "[" : "{"), ...members, isList ? "]" : "}"];
}

/** @returns {string[]} The lines of both, marked, keeping a longest common subsequence. A final comma is no difference. */
function diff(found, wanted) {
  const isSame = (i, j) => found[i]?.replace(/,$/, "") === wanted[j]?.replace(/,$/, "");
  const common = Array.from({ length: found.length + 1 }, () => new Uint32Array(wanted.length + 1));
  for (let i = found.length - 1; i >= 0; i--) {
    for (let j = wanted.length - 1; j >= 0; j--) {
      common[i][j] = isSame(i, j) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const lines = [];
  for (let i = 0, j = 0; i < found.length || j < wanted.length;) {
    if (isSame(i, j)) {
      lines.push(`  ${found[i].endsWith(",") ? found[i] : wanted[j]}`);
      [i, j] = [i + 1, j + 1];
    } else if (i < found.length && (j === wanted.length || common[i + 1][j] >= common[i][j + 1])) {
      lines.push(`+ ${found[i++]}`);
    } else {
      lines.push(`- ${wanted[j++]}`);
    }
  }
  return lines;
}

module.exports = { explain, explainFalsy };
