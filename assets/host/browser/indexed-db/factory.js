// https://w3c.github.io/IndexedDB/#factory-interface. Each run starts with no databases.
const host = require("host");
const { connect } = require("browser/indexed-db/connection");
const faces = require("browser/indexed-db/interfaces");
const { compare, requireKey } = require("browser/indexed-db/keys");
const { Transaction } = require("browser/indexed-db/transaction");
const { Event, fire } = require("web/events");
const { defineInterface, domError, inMethod, requireArguments } = require("web/idl");

const { Face, IDBVersionChangeEvent, errorEvent, makeFace, makeRequest, settle, stateOf } = faces;
const OPEN_MS = 5;

/** @type {Map<string, Database>} */
const databases = new Map();

class Database {
  /** 0 while it does not exist. */
  version = 0;
  stores = new Map();
  /** @type {Set<{ face: any, isClosing: boolean }>} */
  connections = new Set();
  /** Those that have not ended, oldest first. */
  transactions = new Set();
  /** Set while an upgrade or a deletion is blocked. @type {(() => void) | undefined} */
  onUnused;
  /** Requests to open or delete it take turns. @type {(() => void)[]} */
  #turns = [];

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @type {(api: string, work: (request: object) => void) => object} `work` must lead to `finish`. */
  takeTurn(api, work) {
    const request = makeRequest(null, null);
    this.#turns.push(() => host.request({ api, detail: this.name }, { ms: OPEN_MS }, () => work(request)));
    if (this.#turns.length === 1) this.#turns[0]();
    return request;
  }

  /** @type {(request: object, outcome: { result?: unknown, error?: unknown }, event?: Event) => void} */
  finish(request, { result, error }, event = error ? errorEvent() : new Event("success")) {
    this.#turns.shift();
    this.#turns[0]?.();
    settle(request, result, error);
    fire(request, event);
  }

  /** @type {(request: object, newVersion: number | null, then: () => void) => void} Asks every connection to close. */
  whenUnused(request, newVersion, then) {
    if (this.connections.size === 0 && this.transactions.size === 0) return then();
    const versions = { oldVersion: this.version, newVersion };
    for (const { face } of this.connections) fire(face, new IDBVersionChangeEvent("versionchange", versions));
    /** @type {(detail: string, run: () => void) => void} */
    const later = (detail, run) => void host.request({ api: "indexedDB", detail }, { ms: 1 }, run);
    const goOn = () => {
      this.onUnused = undefined;
      later(this.name, () => (this.transactions.size > 0 ? goOn() : then()));
    };
    if (this.connections.size === 0) return goOn();
    this.onUnused = goOn;
    later("blocked", () => fire(request, new IDBVersionChangeEvent("blocked", versions)));
  }

  /** @type {(request: object, version: number) => void} */
  open(request, version) {
    if (version > this.version) return this.whenUnused(request, version, () => this.#upgrade(request, version));
    if (version === this.version) return this.finish(request, { result: connect(this, version).face });
    const reason = `The requested version (${version}) is less than the existing version (${this.version}).`;
    this.finish(request, { error: domError("VersionError", reason) });
  }

  /** @type {(request: object, newVersion: number) => void} */
  #upgrade(request, newVersion) {
    const oldVersion = this.version;
    const connection = connect(this, newVersion);
    const upgrade = new Transaction(connection, null, "versionchange", (/** @type {boolean} */ hasCommitted) => {
      stateOf(request).transaction = null;
      const succeeds = hasCommitted && !connection.isClosing;
      const reason = hasCommitted
        ? "The connection was closed."
        : "Version change transaction was aborted in upgradeneeded event handler.";
      if (!succeeds) connection.face.close();
      host.schedule(faces.cardFor("indexedDB.open", this.name, request, succeeds ? "success" : "error"), "dom", 0, () => {
        this.finish(request, succeeds ? { result: connection.face } : { error: domError("AbortError", reason) });
      });
    });
    connection.upgrade = upgrade;
    this.version = newVersion;
    upgrade.undoing.push(() => (this.version = connection.version = oldVersion));
    stateOf(request).transaction = upgrade.face;
    settle(request, connection.face);
    upgrade.announce(request, new IDBVersionChangeEvent("upgradeneeded", { oldVersion, newVersion }));
  }

  /** @param {object} request */
  delete(request) {
    this.whenUnused(request, null, () => {
      const event = new IDBVersionChangeEvent("success", { oldVersion: this.version });
      this.version = 0;
      this.stores = new Map();
      this.finish(request, {}, event);
    });
  }
}

/** @param {string} name */
function databaseNamed(name) {
  const database = databases.get(name) ?? new Database(name);
  databases.set(name, database);
  return database;
}

class IDBFactory extends Face {
  /** @type {(name: unknown, version?: unknown) => object} */
  open(name, version = undefined) {
    const prefix = inMethod("IDBFactory", "open");
    requireArguments(prefix, 1, arguments.length);
    const wanted = version === undefined ? undefined : Math.trunc(Number(version));
    if (wanted === 0) throw new TypeError(`${prefix}The version provided must not be 0.`);
    if (Number.isNaN(wanted)) throw new TypeError(`${prefix}Value is not of type 'unsigned long long'.`);
    if (Number(wanted) < 0) throw new TypeError(`${prefix}Value is outside the 'unsigned long long' value range.`);
    const database = databaseNamed(`${name}`);
    return database.takeTurn("indexedDB.open", (request) => database.open(request, wanted ?? (database.version || 1)));
  }

  /** @param {unknown} name */
  deleteDatabase(name) {
    const database = databaseNamed(`${name}`);
    return database.takeTurn("indexedDB.deleteDatabase", (request) => database.delete(request));
  }

  databases() {
    const list = () =>
      [...databases.values()].filter(({ version }) => version > 0).map(({ name, version }) => ({ name, version }));
    return new Promise((resolve) => host.request({ api: "indexedDB.databases" }, { ms: OPEN_MS }, () => resolve(list())));
  }

  /** @type {(left: unknown, right: unknown) => number} */
  cmp(left, right) {
    const prefix = inMethod("IDBFactory", "cmp");
    return compare(requireKey(left, prefix), requireKey(right, prefix));
  }
}

defineInterface(IDBFactory);

module.exports = { IDBFactory, indexedDB: makeFace(IDBFactory, {}) };
