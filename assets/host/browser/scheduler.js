// https://wicg.github.io/scheduling-apis/
const host = require("host");
const { defineInterface, inMethod, promiseOf } = require("web/idl");

const PRIORITIES = ["user-blocking", "user-visible", "background"];
const DEFAULT_PRIORITY = "user-visible";

/**
 * @typedef {object} Context What a task was posted with, and hands on to `yield`.
 * @property {string} [priority] A fixed priority; without one, a TaskSignal's applies.
 * @property {AbortSignal} [signal]
 *
 * @typedef {object} Task
 * @property {Context} context
 * @property {string} api
 * @property {Function} [callback] A continuation has none.
 * @property {number} dueAt_ms
 * @property {() => void} run
 * @property {number} [id]
 */

/** @type {Set<Task>} In the order posted. */
const waiting = new Set();

class Scheduler {
  postTask(callback, options = undefined) {
    return promiseOf((resolve, reject) => {
      const { priority, signal, delay = 0 } = options ?? {};
      checkArguments(callback, priority, signal, delay);
      const task = { context: { priority, signal }, api: "scheduler.postTask", callback };
      post(task, Math.trunc(delay), reject, () => {
        let settle;
        // The callback's microtasks run before its promise settles, and its error is not reported.
        host.call(() => (settle = attempt(callback, resolve, reject)), undefined, []);
        settle();
      });
    });
  }

  yield() {
    return promiseOf((resolve, reject) => {
      const task = { context: host.ambient() ?? {}, api: "scheduler.yield" };
      post(task, 0, reject, () => host.call(() => resolve(), undefined, []));
      // Only the default priority has a queue for continuations; elsewhere its equals go behind it.
      const priority = priorityOf(task);
      if (priority !== DEFAULT_PRIORITY) requeue((other) => other.callback && priorityOf(other) === priority);
    });
  }
}

defineInterface(Scheduler);

/** @returns {() => void} Settles the task's promise with the callback's outcome. */
function attempt(callback, resolve, reject) {
  try {
    const result = callback();
    return () => resolve(result);
  } catch (error) {
    return () => reject(error);
  }
}

/** @param {Task} task */
function post(task, delay_ms, reject, work) {
  const { signal } = task.context;
  signal?.throwIfAborted();
  const withdraw = (reason) => {
    waiting.delete(task);
    host.cancel(task.id);
    reject(reason);
  };
  const stopWatching = signal && require("web/abort").whenAborted(signal, withdraw);
  task.dueAt_ms = host.time() + delay_ms;
  task.run = () => {
    waiting.delete(task);
    host.setAmbient(task.context);
    work();
    stopWatching?.();
  };
  waiting.add(task);
  enqueue(task, delay_ms);
}

/** @param {Task} task */
function enqueue(task, delay_ms) {
  const { api, callback, run } = task;
  const priority = priorityOf(task);
  const source = !callback && priority === DEFAULT_PRIORITY ? "continuation" : priority;
  task.id = host.schedule({ api, detail: priority, callback }, source, delay_ms, run);
}

/** Sends the chosen tasks, in the order posted, to the back of the queues for their present priorities. */
function requeue(isChosen) {
  const chosen = [...waiting].filter(isChosen);
  for (const task of [...chosen.filter(({ callback }) => !callback), ...chosen.filter(({ callback }) => callback)]) {
    host.cancel(task.id);
    enqueue(task, Math.max(0, task.dueAt_ms - host.time()));
  }
}

/** A task keeps its age when its signal's priority changes, so its new equals are queued again too. */
function reprioritize(signal) {
  requeue((task) => priorityOf(task) === signal.priority);
}

/** @param {Task} task */
function priorityOf({ context }) {
  return context.priority ?? context.signal?.priority ?? DEFAULT_PRIORITY;
}

/** @returns {string} */
function checkedPriority(priority, prefix) {
  if (PRIORITIES.includes(priority)) return priority;
  throw new TypeError(`${prefix}The provided value '${priority}' is not a valid enum value of type TaskPriority.`);
}

function checkArguments(callback, priority, signal, delay) {
  const prefix = inMethod("Scheduler", "postTask");
  const inOption = (name) => `${prefix}Failed to read the '${name}' property from 'SchedulerPostTaskOptions': `;
  if (typeof callback !== "function") throw new TypeError(`${prefix}parameter 1 is not of type 'Function'.`);
  if (!(delay >= 0 && delay < Infinity)) {
    throw new TypeError(`${inOption("delay")}Value is outside the 'unsigned long long' value range.`);
  }
  if (priority !== undefined) checkedPriority(priority, inOption("priority"));
  if (signal !== undefined && !require("web/abort").isSignal(signal)) {
    throw new TypeError(`${inOption("signal")}Failed to convert value to 'AbortSignal'.`);
  }
}

module.exports = { DEFAULT_PRIORITY, Scheduler, checkedPriority, reprioritize, scheduler: new Scheduler() };
