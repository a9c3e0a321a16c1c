// `node:stream/promises`: https://nodejs.org/api/stream.html#streams-promises-api
const { isIterable, isNodeStream, isWebStream } = require("node/stream/status");

/** @param {any[]} args The stages, and perhaps options. */
function pipeline(...args) {
  return new Promise((resolve, reject) => {
    const last = args.at(-1);
    const hasOptions = typeof last === "object" && last && ![isNodeStream, isIterable, isWebStream].some((test) => test(last));
    /** @type {(error: unknown, result: unknown) => void} */
    const settlePipeline = (error, result) => (error ? reject(error) : resolve(result));
    new (require("node/stream/pipeline").Pipeline)(settlePipeline, hasOptions ? args.pop() : {}).connect(args);
  });
}

/** @type {(stream: unknown, options?: { cleanup?: boolean }) => Promise<void>} */
function finished(stream, options) {
  return new Promise((resolve, reject) => {
    const removeListeners = require("node/stream/finished").finished(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) removeListeners();
      if (error) reject(error);
      else resolve();
    });
  });
}

module.exports = { finished, pipeline };
