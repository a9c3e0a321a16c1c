// https://nodejs.org/api/async_context.html. The core's ambient object is a map from each storage to its store.
const host = require("host");
const { currentScope, followCallbacks, newScope, runIn } = require("node/async-ids");
const { checkType } = require("node/errors");
const { refuseCalls, refuseUses } = require("node/members");

/** @typedef {Map<AsyncLocalStorage, unknown> | undefined} Stores */

const ASKS_FOR_IDS = /executionAsync|triggerAsyncId/;

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{ defaultValue?: unknown, name?: string }} [options] */
  constructor(options = {}) {
    checkType(options, "options", "object");
    this.#defaultValue = options.defaultValue;
    this.#name = `${options.name ?? ""}`;
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => callback(...args));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    /** @type {Stores} */
    const stores = host.ambient();
    return stores?.has(this) ? stores.get(this) : this.#defaultValue;
  }

  /** @param {unknown} store Work that is already scheduled keeps the old map. */
  enterWith(store) {
    host.setAmbient(new Map(host.ambient()).set(this, store));
  }

  /** @type {(store: unknown, callback: Function, ...args: unknown[]) => unknown} */
  run(store, callback, ...args) {
    const outer = this.getStore();
    if (Object.is(outer, store)) return Reflect.apply(callback, null, args);
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  /** @type {(callback: Function, ...args: unknown[]) => unknown} */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  disable() {
    host.ambient()?.delete(this);
  }
}

class AsyncResource {
  /** @type {Stores} */
  #stores = host.ambient();
  #scope;

  /**
   * @param {string} type
   * @param {{ triggerAsyncId?: number }} [options]
   */
  constructor(type, options) {
    checkType(type, "type", "string");
    this.#scope = newScope(this, options?.triggerAsyncId);
  }

  /** @type {(callback: Function, type?: string, thisArg?: unknown) => Function} */
  static bind(callback, type, thisArg) {
    return new AsyncResource(type ?? "bound").bind(callback, thisArg);
  }

  /** @type {(callback: Function, thisArg: unknown, ...args: unknown[]) => unknown} */
  runInAsyncScope(callback, thisArg, ...args) {
    const outer = host.ambient();
    host.setAmbient(this.#stores);
    try {
      return runIn(this.#scope, callback, thisArg, args);
    } finally {
      host.setAmbient(outer);
    }
  }

  /** @type {(callback: Function, thisArg?: unknown) => Function} */
  bind(callback, thisArg) {
    checkType(callback, "fn", "function");
    const runInScope = this.runInAsyncScope.bind(this, callback);
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    function bound(...args) {
      return runInScope(thisArg === undefined ? this : thisArg, ...args);
    }
    return Object.defineProperty(bound, "length", { value: callback.length });
  }

  asyncId() {
    return this.#scope.id;
  }

  triggerAsyncId() {
    return this.#scope.trigger;
  }

  /** Only a hook could tell. */
  emitDestroy() {
    return this;
  }
}

// Following callbacks wraps each one, which a program that only wants a storage is spared.
if ([host.program.source, ...Object.values(host.program.files)].some((text) => ASKS_FOR_IDS.test(text))) followCallbacks();

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  executionAsyncId: () => currentScope().id,
  triggerAsyncId: () => currentScope().trigger,
  executionAsyncResource: () =>
    currentScope().resource ?? host.unsupported("async_hooks.executionAsyncResource after I/O or a tick"),
};
refuseCalls(AsyncLocalStorage.prototype, "AsyncLocalStorage", "withScope");
refuseCalls(module.exports, "async_hooks", "createHook");
refuseUses(module.exports, "async_hooks", "asyncWrapProviders");
