// `node:stream`: https://nodejs.org/api/stream.html
const { Stream } = require("node/stream/base");
const { defineLazy } = require("node/members");

/** @type {(name: string, path: string) => [string, () => unknown]} */
const exportOf = (name, path) => [name, () => require(`node/stream/${path}`)[name]];

/**
 * A function that `util.promisify` turns into its namesake in `stream/promises`.
 * @param {"finished" | "pipeline"} name
 */
function withPromiseForm(name) {
  const get = () => require("node/stream/promises")[name];
  return Object.defineProperty(require(`node/stream/${name}`)[name], Symbol.for("nodejs.util.promisify.custom"), { get });
}

Stream.Stream = Stream;
defineLazy(Stream, {
  ...Object.fromEntries([
    exportOf("Readable", "readable"),
    exportOf("Writable", "writable"),
    exportOf("Duplex", "duplex"),
    exportOf("Transform", "transform"),
    exportOf("PassThrough", "transform"),
    exportOf("addAbortSignal", "finished"),
    exportOf("compose", "compose"),
    exportOf("duplexPair", "duplex-pair"),
    exportOf("getDefaultHighWaterMark", "side"),
    exportOf("setDefaultHighWaterMark", "side"),
    exportOf("isDestroyed", "status"),
    exportOf("isReadable", "status"),
    exportOf("isWritable", "status"),
  ]),
  finished: () => withPromiseForm("finished"),
  pipeline: () => withPromiseForm("pipeline"),
  promises: () => require("node/stream/promises"),
});
/** @param {any} stream */
Stream.isErrored = (stream) => Boolean(stream?.errored);
/** @param {any} stream */
Stream.isDisturbed = (stream) => Boolean(stream?.readableDidRead || stream?.readableAborted);
/** @type {(stream: unknown, error?: unknown) => void} */
Stream.destroy = (stream, error) => require("node/stream/status").discard(stream, error);

module.exports = Stream;
