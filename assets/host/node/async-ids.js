// https://nodejs.org/api/async_hooks.html#async_hooksexecutionasyncid: which callback is running, and which scheduled it.
const host = require("host");

/** @typedef {{ id: number, trigger: number, resource?: object }} Scope */

/** Promises have no ids of their own, so their callbacks run here, and so does a module. @type {Scope} */
const OUTSIDE = { id: 0, trigger: 0, resource: {} };
/** For each primitive that schedules: where its callback is among its arguments, and where its Timeout or Immediate. */
const SCHEDULERS = {
  setTimer: [1, 4],
  setImmediate: [0, 2],
  nextTick: [0],
  microtask: [1],
  schedule: [3],
  request: [2],
  arrive: [2],
};

let lastId = 1;
let current = OUTSIDE;

/** @type {(resource?: object, trigger?: number) => Scope} */
const newScope = (resource, trigger = current.id) => ({ id: ++lastId, trigger, resource });

/** @type {(scope: Scope, callback: Function, thisArg: unknown, args: unknown[]) => unknown} */
function runIn(scope, callback, thisArg, args) {
  const outer = current;
  current = scope;
  try {
    return Reflect.apply(callback, thisArg, args);
  } finally {
    current = outer;
  }
}

/** @type {(scope: Scope, callback: Function) => Function} */
function scoped(scope, callback) {
  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  function run(...args) {
    return runIn(scope, callback, this, args);
  }
  return Object.defineProperty(run, "name", { value: callback.name });
}

/** From now on, gives a scope to all that is scheduled. */
function followCallbacks() {
  const isScript = `/app/${host.program.within}${host.program.name}` in require("node/commonjs").cache;
  if (isScript) {
    current = { ...OUTSIDE, id: 1 };
    const leaveScript = () => (current = OUTSIDE);
    host.nextTick(leaveScript, []);
  }
  for (const [name, [callbackAt, resourceAt]] of Object.entries(SCHEDULERS)) {
    const schedule = Reflect.get(host, name);
    const scheduleInScope = (/** @type {any[]} */ ...args) => {
      return schedule(...args.with(callbackAt, scoped(newScope(args[resourceAt]), args[callbackAt])));
    };
    Reflect.set(host, name, scheduleInScope);
  }
}

module.exports = { currentScope: () => current, followCallbacks, newScope, runIn };
