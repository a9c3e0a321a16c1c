// `node:readline/promises`: https://nodejs.org/api/readline.html#promises-api
const { ASK, Interface: BaseInterface } = require("node/readline-interface");
const { refuseCalls } = require("node/members");

class Interface extends BaseInterface {
  /** @type {(query: string, options?: { signal?: object }) => Promise<string>} */
  question(query, options) {
    return new Promise((resolve, reject) => this[ASK](query, options?.signal, resolve, reject));
  }
}

module.exports = {
  Interface,
  /** @param {unknown[]} args */
  createInterface: (...args) => Reflect.construct(Interface, args),
};
refuseCalls(module.exports, "readline/promises", "Readline");
