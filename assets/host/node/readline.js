// `node:readline`: https://nodejs.org/api/readline.html#callback-api
const { ASK, Interface: BaseInterface } = require("node/readline-interface");
const { defineLazy, refuseCalls } = require("node/members");

class Interface extends BaseInterface {
  /** @type {(query: string, options: any, callback?: unknown) => void} The options may be left out. */
  question(query, options, callback) {
    const onAnswer = typeof options === "function" ? options : callback;
    if (typeof onAnswer === "function") this[ASK](query, options?.signal, onAnswer);
  }
}

Object.defineProperty(Interface.prototype.question, Symbol.for("nodejs.util.promisify.custom"), {
  /** @type {(this: any, query: string, options?: { signal?: object }) => Promise<string>} */
  value(query, options) {
    return new Promise((resolve, reject) => this[ASK](query, options?.signal, resolve, reject));
  },
});

module.exports = {
  Interface,
  /** @param {unknown[]} args */
  createInterface: (...args) => Reflect.construct(Interface, args),
  ...require("node/readline-cursor"),
};
defineLazy(module.exports, { promises: () => require("node/readline-promises") });
refuseCalls(module.exports, "readline", "emitKeypressEvents");
