// https://nodejs.org/api/process.html#processemitwarningwarning-options
const host = require("host");
const { process } = require("node/process");

const givenDelayWarnings = new Set();
let hasShownHint = false;

/**
 * @param {string | Error} warning
 * @param {string | { type?: string, code?: string, detail?: string }} [typeOrOptions]
 * @param {string} [codeAfterType]
 */
function emitWarning(warning, typeOrOptions, codeAfterType) {
  if (typeof warning === "string") {
    const options = typeof typeOrOptions === "string" ? { type: typeOrOptions, code: codeAfterType } : typeOrOptions;
    warning = new Error(warning);
    warning.name = options?.type || "Warning";
    if (typeof options?.code === "string") warning.code = options.code;
    if (typeof options?.detail === "string") warning.detail = options.detail;
  } else if (!(warning instanceof Error)) {
    throw require("node/errors").invalidType("warning", "of type string or an instance of Error", warning);
  }
  if (warning.name === "DeprecationWarning" && process.noDeprecation) return;
  host.nextTick(() => process.emit("warning", warning), []);
}

/** The listener that `process` starts with. */
function printWarning(warning) {
  if (!(warning instanceof Error)) return;
  const lines = [`(node:${process.pid}) ${warning.code ? `[${warning.code}] ` : ""}${warning}`];
  if (typeof warning.detail === "string") lines.push(warning.detail);
  if (!hasShownHint) {
    const flag = warning.name === "DeprecationWarning" ? "--trace-deprecation" : "--trace-warnings";
    lines.push(`(Use \`node ${flag} ...\` to show where the warning was created)`);
  }
  hasShownHint = true;
  host.write("stderr", `${lines.join("\n")}\n`);
}

/** @param {number} delayMs Negative, NaN or too large. Only the last kind is reported more than once. */
function warnOfDelay(delayMs) {
  const warn = (type, complaint) => emitWarning(`${delayMs} ${complaint}.\nTimeout duration was set to 1.`, type);
  const warnOnce = (type, complaint) => {
    if (!givenDelayWarnings.has(type)) warn(type, complaint);
    givenDelayWarnings.add(type);
  };
  if (delayMs > 0) warn("TimeoutOverflowWarning", "does not fit into a 32-bit signed integer");
  else if (delayMs < 0) warnOnce("TimeoutNegativeWarning", "is a negative number");
  else warnOnce("TimeoutNaNWarning", "is not a number");
}

/** @type {(emitter: object, type: string | symbol, count: number) => void} */
function warnOfListenerLeak(emitter, type, count) {
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `[${emitter.constructor.name}]. MaxListeners is ${emitter.getMaxListeners()}. ` +
      "Use emitter.setMaxListeners() to increase limit",
  );
  emitWarning(Object.assign(warning, { name: "MaxListenersExceededWarning", emitter, type, count }));
}

module.exports = { emitWarning, printWarning, warnOfDelay, warnOfListenerLeak };
