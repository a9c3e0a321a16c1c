// `console.Console`, a console over other streams: https://nodejs.org/api/console.html
const host = require("host");
const { codedError } = require("node/errors");
const { refuseCalls } = require("node/members");

const STREAM_OF_METHOD = { log: "stdout", info: "stdout", debug: "stdout", warn: "stderr", error: "stderr" };

const streamsByConsole = new WeakMap();

/**
 * Not a class, since it may be called without `new`.
 * @param {object} options `{ stdout, stderr }`, or the first of the two streams.
 * @param {object} [secondStream]
 */
function Console(options, secondStream) {
  if (!new.target) return new Console(options, secondStream);
  const given = !options || typeof options.write === "function" ? { stdout: options, stderr: secondStream } : options;
  if (given.inspectOptions) host.unsupported("Console with the inspectOptions option");
  if (given.colorMode === true) host.unsupported("Console with the colorMode option");
  const streams = { stdout: checkStream(given.stdout, "stdout"), stderr: given.stderr ?? given.stdout };
  checkStream(streams.stderr, "stderr");
  streamsByConsole.set(this, streams);
  for (const method of Object.keys(STREAM_OF_METHOD)) this[method] = this[method].bind(this);
}

for (const [method, name] of Object.entries(STREAM_OF_METHOD)) {
  Console.prototype[method] = function (...args) {
    streamsByConsole.get(this)[name].write(`${host.format(...args)}\n`);
  };
}

/** @type {(stream: unknown, name: string) => object} */
function checkStream(stream, name) {
  if (typeof stream?.write === "function") return stream;
  throw codedError(TypeError, "ERR_CONSOLE_WRITABLE_STREAM", `Console expects a writable stream instance for ${name}`);
}

refuseCalls(
  Console.prototype,
  "Console.prototype",
  "assert clear count countReset dir dirxml group groupCollapsed groupEnd table time timeEnd timeLog trace",
);

module.exports = { Console };
