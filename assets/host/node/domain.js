// https://nodejs.org/api/domain.html. The domains that are entered travel in the ambient map, beside the async storages.
const host = require("host");
const EventEmitter = require("node/events");
const { emitUncaught, process } = require("node/process");

const ENTERED = Symbol("domains");

/** @type {() => Domain[]} The innermost is last. */
const entered = () => host.ambient()?.get(ENTERED) ?? [];
/** @type {(domains: Domain[]) => void} */
const setEntered = (domains) => host.setAmbient(new Map(host.ambient()).set(ENTERED, domains));
const active = () => entered().at(-1) ?? null;

/** @type {(object: object, domain: Domain | null) => object} */
const assign = (object, domain) => Object.defineProperty(object, "domain", { value: domain, writable: true, configurable: true });

/** @type {(error: any, domain: Domain, marks: object) => void} */
function mark(error, domain, marks) {
  if (Object(error) === error) Object.assign(assign(error, domain), marks);
}

class Domain extends EventEmitter {
  /** @type {object[]} */
  members = [];

  enter() {
    setEntered([...entered(), this]);
  }
  exit() {
    if (entered().includes(this)) setEntered(entered().slice(0, entered().lastIndexOf(this)));
  }

  /** @type {(callback: Function, ...args: unknown[]) => unknown} */
  run(callback, ...args) {
    return this.bind(callback).apply(this, args);
  }

  /** @param {Function} callback If it throws, the domain stays entered, and so hears of the error. */
  bind(callback) {
    /** @type {(thisArg: unknown, args: unknown[]) => unknown} */
    const runInside = (thisArg, args) => {
      this.enter();
      const result = Reflect.apply(callback, thisArg, args);
      this.exit();
      return result;
    };
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    return function runBound(...args) {
      return runInside(this, args);
    };
  }

  /** @param {Function} callback */
  intercept(callback) {
    return (/** @type {unknown} */ error, /** @type {unknown[]} */ ...results) => {
      if (!(error instanceof Error)) return this.run(callback, ...results);
      mark(error, this, { domainBound: callback, domainThrown: false });
      return void this.emit("error", error);
    };
  }

  /** @param {any} emitter */
  add(emitter) {
    if (!(emitter instanceof EventEmitter)) host.unsupported("domain.add with a timer");
    emitter.domain?.remove(emitter);
    this.members.push(assign(emitter, this));
  }
  /** @param {object} emitter */
  remove(emitter) {
    assign(emitter, null);
    this.members = this.members.filter((member) => member !== emitter);
  }
}

/** @this {object} */
EventEmitter.init = function () {
  assign(this, this instanceof Domain ? null : active());
};

const { emit } = EventEmitter.prototype;
/** @type {(this: any, type: unknown, ...args: unknown[]) => unknown} */
EventEmitter.prototype.emit = function (type, ...args) {
  const domain = this === process ? null : this.domain;
  const isUnheard = type === "error" && this.listenerCount("error") === 0;
  if (!domain || (type === "error" && !isUnheard)) return emit.call(this, type, ...args);
  if (!isUnheard) return domain.bind(emit).call(this, type, ...args);
  const before = entered();
  mark(args[0], domain, { domainEmitter: this, domainThrown: false });
  domain.exit();
  domain.emit("error", args[0]);
  setEntered(before);
  return false;
};

host.on("error", (thrown, _line, _column, fromPromise) => {
  let error = thrown;
  for (let domain; (domain = active());) {
    domain.exit();
    if (domain.listenerCount("error") === 0) continue;
    mark(error, domain, { domainThrown: true });
    try {
      domain.emit("error", error);
      setEntered([]);
      return true;
    } catch (listenerError) {
      error = listenerError;
    }
  }
  return emitUncaught(error, fromPromise);
});

Object.defineProperty(process, "domain", { get: active, enumerable: true, configurable: true });

const create = () => new Domain();

module.exports = {
  Domain,
  create,
  createDomain: create,
  get active() {
    return active();
  },
};
