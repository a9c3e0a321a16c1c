// https://streams.spec.whatwg.org/#qs
const { IN_BROWSER, INSPECT, defineInterface, inConstructor, isObject, pick, show } = require("web/idl");
const { typeError } = require("web/streams/checks");

const INIT = "'QueuingStrategyInit'";

/** @type {(name: string, size: (chunk: any) => number) => Function} */
function defineStrategy(name, size) {
  class Strategy {
    #highWaterMark;

    /** @param {any} init */
    constructor(init) {
      this.#highWaterMark = markOf(inConstructor(name), init);
    }

    get highWaterMark() {
      return this.#highWaterMark;
    }
    get size() {
      return size;
    }

    /** @param {number} depth */
    [INSPECT](depth) {
      return show(name, pick(this, ["highWaterMark"]), depth);
    }
  }
  Object.defineProperty(Strategy, "name", { value: name });
  Object.defineProperty(size, "name", { value: "size" });
  defineInterface(Strategy);
  return Strategy;
}

/** @type {(prefix: string, init: any) => number} */
function markOf(prefix, init) {
  if (!isObject(init)) {
    const reason = init === undefined ? "1 argument required, but only 0 present." : `The provided value is not of type ${INIT}.`;
    throw typeError(prefix + reason, "init", "of type object", init);
  }
  if (init.highWaterMark !== undefined) return Number(init.highWaterMark);
  if (!IN_BROWSER) throw require("node/errors").codedError(TypeError, "ERR_MISSING_OPTION", "init.highWaterMark is required");
  throw new TypeError(`${prefix}Failed to read the 'highWaterMark' property from ${INIT}: Required member is undefined.`);
}

module.exports = {
  ByteLengthQueuingStrategy: defineStrategy("ByteLengthQueuingStrategy", (chunk) => chunk.byteLength),
  CountQueuingStrategy: defineStrategy("CountQueuingStrategy", () => 1),
};
