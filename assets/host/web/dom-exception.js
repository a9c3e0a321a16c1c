// https://webidl.spec.whatwg.org/#idl-DOMException

const LEGACY_CODES = {
  __proto__: null,
  IndexSizeError: 1,
  HierarchyRequestError: 3,
  WrongDocumentError: 4,
  InvalidCharacterError: 5,
  NoModificationAllowedError: 7,
  NotFoundError: 8,
  NotSupportedError: 9,
  InUseAttributeError: 10,
  InvalidStateError: 11,
  SyntaxError: 12,
  InvalidModificationError: 13,
  NamespaceError: 14,
  InvalidAccessError: 15,
  TypeMismatchError: 17,
  SecurityError: 18,
  NetworkError: 19,
  AbortError: 20,
  URLMismatchError: 21,
  QuotaExceededError: 22,
  TimeoutError: 23,
  InvalidNodeTypeError: 24,
  DataCloneError: 25,
};

class DOMException extends Error {
  /**
   * @param {string} [message]
   * @param {string} [name]
   */
  constructor(message = "", name = "Error") {
    super(`${message}`);
    // A data property, so that the console and the heap view can read it without running code.
    Object.defineProperty(this, "name", { value: `${name}`, writable: true, configurable: true });
    // The stack was captured before the name was known.
    if (typeof this.stack === "string") this.stack = this.stack.replace(/^Error/, this.name);
  }

  get code() {
    return LEGACY_CODES[this.name] ?? 0;
  }
}

Object.defineProperty(DOMException.prototype, Symbol.toStringTag, { value: "DOMException", configurable: true });
Object.assign(DOMException, { ABORT_ERR: 20, TIMEOUT_ERR: 23 });

exports.DOMException = DOMException;
