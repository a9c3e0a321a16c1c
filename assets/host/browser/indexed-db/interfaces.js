// What IndexedDB's objects share. Each is a face for a plain state, which only the library can reach.
const host = require("host");
const { Event, EventTarget, defineEvent, defineHandlers, firstListener, pageMethods } = require("web/events");
const { INSPECT, INTERNAL, defineInterface, domError, inMethod, pick, requireInternal, show } = require("web/idl");

/** @type {WeakMap<object, any>} */
const states = new WeakMap();

/** @type {(face: object) => any} */
function stateOf(face) {
  if (!states.has(face)) throw new TypeError("Illegal invocation");
  return states.get(face);
}

/** @type {(Class: any, state: object) => any} */
function makeFace(Class, state) {
  const face = new Class(INTERNAL);
  states.set(face, state);
  return face;
}

class Face {
  /** @param {symbol} token */
  constructor(token) {
    requireInternal(new.target.name, token);
  }
}

class TargetFace extends EventTarget {
  /** @param {symbol} token */
  constructor(token) {
    super();
    requireInternal(new.target.name, token);
  }

  /** An error bubbles from its request to the transaction, and on to the database. */
  [pageMethods.parent]() {
    return stateOf(this).parent ?? null;
  }
}

/**
 * @param {Function} Class
 * @param {Record<string, (state: any) => unknown>} fields Read-only, and what printing shows.
 * @param {string[]} [missing]
 */
function defineFace(Class, fields, missing) {
  defineInterface(Class, missing);
  for (const [name, read] of Object.entries(fields)) {
    const descriptor = {
      get() {
        return read(stateOf(this));
      },
      enumerable: true,
      configurable: true,
    };
    Object.defineProperty(Class.prototype, name, descriptor);
  }
  Class.prototype[INSPECT] = function (/** @type {number} */ depth) {
    return show(this.constructor.name, pick(this, Object.keys(fields)), Math.min(depth, 0));
  };
}

class DOMStringList extends Face {
  get length() {
    return stateOf(this).length;
  }
  /** @param {unknown} name */
  contains(name) {
    return stateOf(this).includes(`${name}`);
  }
  /** @param {number} index */
  item(index) {
    return stateOf(this)[index] ?? null;
  }
  [Symbol.iterator]() {
    return stateOf(this).values();
  }
}

defineInterface(DOMStringList);

/** @param {Iterable<string>} names */
function nameList(names) {
  const sorted = [...names].sort();
  return Object.assign(makeFace(DOMStringList, sorted), sorted);
}

class IDBRequest extends TargetFace {
  get result() {
    return finishedState(this, "result").result;
  }
  get error() {
    return finishedState(this, "error").error;
  }
}

class IDBOpenDBRequest extends IDBRequest {}

defineFace(IDBRequest, {
  source: (state) => state.source,
  transaction: (state) => state.transaction,
  readyState: (state) => state.readyState,
});
defineInterface(IDBOpenDBRequest);
defineHandlers(IDBRequest.prototype, ["success", "error"]);
defineHandlers(IDBOpenDBRequest.prototype, ["blocked", "upgradeneeded"]);

/** @type {(request: IDBRequest, field: string) => { result: unknown, error: unknown }} */
function finishedState(request, field) {
  if (stateOf(request).readyState === "done") return stateOf(request);
  throw domError("InvalidStateError", `Failed to read the '${field}' property from 'IDBRequest': The request has not finished.`);
}

/** @type {(source: object | null, transaction: object | null) => IDBRequest} Without a source, it opens or deletes a database. */
function makeRequest(source, transaction) {
  return reopen(makeFace(source ? IDBRequest : IDBOpenDBRequest, { source, transaction, parent: transaction }));
}

/** @param {IDBRequest} request */
function reopen(request) {
  stateOf(request).readyState = "pending";
  host.show(request, { readyState: "pending" });
  return request;
}

/** @type {(request: IDBRequest, result: unknown, error?: unknown) => void} */
function settle(request, result, error = null) {
  Object.assign(stateOf(request), { readyState: "done", result, error });
  host.show(request, { readyState: "done", result });
}

module.exports = {
  DOMStringList,
  Face,
  IDBOpenDBRequest,
  IDBRequest,
  IDBVersionChangeEvent: defineEvent("IDBVersionChangeEvent", Event, { oldVersion: 0, newVersion: null }),
  TargetFace,
  /** @type {(api: string, detail: string, target: object | null, type: string) => import("host").Card} */
  cardFor: (api, detail, target, type) => ({ api, detail, callback: target ? firstListener(target, type) : undefined }),
  defineFace,
  errorEvent: () => new Event("error", { bubbles: true, cancelable: true }),
  /** @type {(name: string, operation: string, reason: string) => Error} `operation` is such as `"IDBIndex.get"`. */
  failure: (name, operation, reason) => domError(name, inMethod(...operation.split(".")) + reason),
  makeFace,
  makeRequest,
  nameList,
  reopen,
  settle,
  stateOf,
};
