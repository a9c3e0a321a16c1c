// https://nodejs.org/api/worker_threads.html
const host = require("host");
const { defineLazy, refuseCalls } = require("node/members");
const { MessageChannel, MessagePort, takeWaiting } = require("web/message-channel");

const given = require("node/worker/inside").given;

const threads = {
  isMainThread: host.threadId === 0,
  threadId: host.threadId,
  parentPort: given.parentPort,
  workerData: given.workerData,
  resourceLimits: {},
  SHARE_ENV: Symbol.for("nodejs.worker_threads.SHARE_ENV"),
  MessageChannel,
  MessagePort,
  /** @param {object} port */
  receiveMessageOnPort(port) {
    const contents = takeWaiting(port);
    return contents && { message: contents.data };
  },
  /** @param {unknown} key */
  getEnvironmentData: (key) => given.environment.get(key),
  /** @param {unknown} key @param {unknown} value */
  setEnvironmentData: (key, value) => void (value === undefined ? given.environment.delete(key) : given.environment.set(key, value)),
};
defineLazy(threads, {
  Worker: () => require("node/worker/handle").Worker,
  BroadcastChannel: () => require("web/broadcast-channel").BroadcastChannel,
});
refuseCalls(threads, "worker_threads", "isMarkedAsUntransferable markAsUncloneable markAsUntransferable moveMessagePortToContext postMessageToThread");

module.exports = threads;
