// The coded errors of streams: https://nodejs.org/api/errors.html#nodejs-error-codes
const { AbortError, BYTES_OR_TEXT, codedError, invalidType } = require("node/errors");

/** @type {(code: string, message: string) => Error} */
const failure = (code, message) => codedError(Error, code, message);

module.exports = {
  /** @param {{ reason: unknown }} [signal] */
  aborted: (signal) => new AbortError(signal),
  /** @param {string} method */
  afterDestroy: (method) => failure("ERR_STREAM_DESTROYED", `Cannot call ${method} after a stream was destroyed`),
  alreadyFinished: () => failure("ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished"),
  calledTwice: () => failure("ERR_MULTIPLE_CALLBACK", "Callback called multiple times"),
  cannotPipe: () => failure("ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable"),
  /** @param {unknown} chunk */
  invalidChunk: (chunk) => invalidType("chunk", BYTES_OR_TEXT, chunk),
  /** @type {(expected: string, name: string, value: unknown) => Error} */
  invalidReturn(expected, name, value) {
    const got = require("node/errors").describe(value);
    const message = `Expected ${expected} to be returned from the "${name}" function but got ${got}.`;
    return codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
  },
  /** @param {string} name */
  missingArgument: (name) => codedError(TypeError, "ERR_MISSING_ARGS", `The "${name}" argument must be specified`),
  /** @param {string} method */
  notImplemented: (method) => failure("ERR_METHOD_NOT_IMPLEMENTED", `The ${method}() method is not implemented`),
  nullChunk: () => codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream"),
  prematureClose: () => failure("ERR_STREAM_PREMATURE_CLOSE", "Premature close"),
  pushAfterEnd: () => failure("ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"),
  unableToPipe: () => failure("ERR_STREAM_UNABLE_TO_PIPE", "Cannot pipe to a closed or destroyed stream"),
  /** @param {unknown} encoding */
  unknownEncoding: (encoding) => codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${encoding}`),
  unshiftAfterEnd: () => failure("ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event"),
  writeAfterEnd: () => failure("ERR_STREAM_WRITE_AFTER_END", "write after end"),

  /**
   * One error for two, either of which may be missing.
   * @type {(later: any, first: any) => any}
   */
  combine(later, first) {
    if (!later || !first || later === first) return later || first;
    const all = Array.isArray(first.errors) ? first : new AggregateError([first], first.message);
    all.errors.push(later);
    return Object.assign(all, { code: first.code });
  },
};
