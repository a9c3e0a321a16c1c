// The members that `http` and `https` each have for making requests.
const { defineLazy } = require("node/members");

const GLOBAL_AGENT_OPTIONS = { keepAlive: true, scheduling: "lifo", timeout: 5000 };

/** @type {(target: any, name: string, agentClass: () => any) => void} */
function defineClient(target, name, agentClass) {
  /** @type {(method: string, args: unknown[]) => any} */
  function start(method, args) {
    const { ClientRequest } = require("node/http/client-request");
    return new ClientRequest(args, { name, Agent: target.Agent, globalAgent: target.globalAgent }, `${name}.${method}`);
  }
  Object.assign(target, {
    request: (/** @type {unknown[]} */ ...args) => start("request", args),
    get: (/** @type {unknown[]} */ ...args) => start("get", args).end(),
  });
  defineLazy(target, { Agent: agentClass, globalAgent: () => new target.Agent(GLOBAL_AGENT_OPTIONS) });
}

module.exports = { defineClient };
