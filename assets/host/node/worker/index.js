// https://nodejs.org/api/worker_threads.html
const host = require("host");
const { Worker } = require("node/worker/handle");
const { given } = require("node/worker/inside");
const { BroadcastChannel } = require("web/broadcast-channel");
const { MessageChannel, MessagePort, takeWaiting } = require("web/message-channel");

/** @type {(name: string) => never} */
const refuse = (name) => host.unsupported(`worker_threads.${name}`);

class LockManager {
  query() {
    refuse("locks");
  }
  request() {
    refuse("locks");
  }
}

// In Node's order, which printing the module shows.
module.exports = {
  isInternalThread: false,
  isMainThread: host.threadId === 0,
  MessagePort,
  MessageChannel,
  markAsUncloneable: () => refuse("markAsUncloneable"),
  markAsUntransferable: () => refuse("markAsUntransferable"),
  isMarkedAsUntransferable: () => refuse("isMarkedAsUntransferable"),
  moveMessagePortToContext: () => refuse("moveMessagePortToContext"),
  /** @param {object} port */
  receiveMessageOnPort(port) {
    if (port instanceof BroadcastChannel) refuse("receiveMessageOnPort with a BroadcastChannel");
    const contents = takeWaiting(port);
    // A loop that polls an empty port waits for time to pass, as one that polls the clock does.
    if (!contents) host.now();
    return contents && { message: contents.data };
  },
  resourceLimits: given.resourceLimits,
  postMessageToThread: async () => refuse("postMessageToThread"),
  threadId: host.threadId,
  threadName: given.threadName,
  SHARE_ENV: Symbol.for("nodejs.worker_threads.SHARE_ENV"),
  Worker,
  parentPort: given.parentPort,
  workerData: given.workerData,
  BroadcastChannel,
  /** @param {unknown} key @param {unknown} value */
  setEnvironmentData(key, value) {
    if (value === undefined) given.environment.delete(key);
    else given.environment.set(key, value);
  },
  /** @param {unknown} key */
  getEnvironmentData: (key) => given.environment.get(key),
  locks: new LockManager(),
};
