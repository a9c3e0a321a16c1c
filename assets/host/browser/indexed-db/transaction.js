// https://w3c.github.io/IndexedDB/#transaction-lifecycle: requests run in order, and it commits when none is left.
const host = require("host");
const faces = require("browser/indexed-db/interfaces");
const { countErrors } = require("web/error-events");
const { Event, defineHandlers, fire } = require("web/events");
const { domError } = require("web/idl");

// The window is what counts errors.
require("dom/window");

const { TargetFace, cardFor, defineFace, errorEvent, failure, makeFace, makeRequest, nameList, settle, stateOf } = faces;
const REQUEST_MS = 0.2;
const COMMIT_MS = 1;
const FINISHED = "The transaction has finished.";

/** @typedef {{ api: string, detail: string, request: object | null, perform: () => unknown }} Step */

class Transaction {
  /** @type {"active" | "inactive" | "committing" | "finished"} */
  phase = "active";
  /** @type {unknown} */
  error = null;
  /** @type {import("./tables").Undoing} */
  undoing = [];
  /** The program's one object for each store and index. @type {Map<object, object>} */
  handles = new Map();
  /** @type {Step[]} */
  #steps = [];
  #stepsDone = 0;
  /** The task that it waits for. @type {number | undefined} */
  #task;
  #onEnd;

  /**
   * @param {{ face: object, database: any }} connection
   * @param {string[] | null} scope Null for an upgrade, which has every store.
   * @param {string} mode
   * @param {(hasCommitted: boolean) => void} onEnd
   */
  constructor(connection, scope, mode, onEnd) {
    this.connection = connection;
    this.parent = connection.face;
    this.database = connection.database;
    this.scope = scope;
    this.mode = mode;
    this.face = makeFace(IDBTransaction, this);
    this.#onEnd = onEnd;
    this.database.transactions.add(this);
    host.show(this.face, { mode });
    if (scope) this.#task = host.schedule({ api: "db.transaction", detail: scope.join(", ") }, "dom", 0, () => this.rest());
  }

  /** @type {(operation: string, writes?: boolean) => void} */
  checkActive(operation, writes = false) {
    if (this.phase !== "active") {
      throw failure(
        "TransactionInactiveError",
        operation,
        this.phase === "inactive" ? "The transaction is not active." : FINISHED,
      );
    }
    if (writes && this.mode === "readonly") throw failure("ReadOnlyError", operation, "The transaction is read-only.");
  }

  /** @type {(api: string, detail: string, source: object, perform: () => unknown) => object} */
  request(api, detail, source, perform) {
    const request = makeRequest(source, this.face);
    this.enqueue({ api, detail, request, perform });
    return request;
  }

  /** @param {Step} step */
  enqueue(step) {
    this.#steps.push(step);
  }

  /** @type {(target: object, event: Event) => void} Listeners may add requests, and abort it if they throw. */
  announce(target, event) {
    if (this.phase === "inactive") this.phase = "active";
    const errorsBefore = countErrors();
    fire(target, event);
    const hasThrown = countErrors() > errorsBefore;
    if (hasThrown && this.phase === "active") this.abort(domError("AbortError", "Uncaught exception in event handler."));
    else if (event.type === "error" && !event.defaultPrevented) this.abort(stateOf(target).error);
    this.rest();
  }

  /** The program's turn is over. */
  rest() {
    if (this.phase === "finished") return;
    if (this.phase === "active") this.phase = "inactive";
    this.#task = undefined;
    this.#proceed();
  }

  #proceed() {
    if (this.#task !== undefined || this.phase === "active" || this.phase === "finished" || this.#mustWait()) return;
    const step = this.#steps[this.#stepsDone];
    if (step) {
      const card = cardFor(step.api, step.detail, step.request, "success");
      this.#task = host.request(card, { ms: REQUEST_MS }, () => this.#perform(step));
      return;
    }
    this.phase = "committing";
    this.#task = host.request(cardFor("transaction.commit", this.database.name, this.face, "complete"), { ms: COMMIT_MS }, () => {
      this.phase = "finished";
      this.#end(new Event("complete"));
    });
  }

  /** Readers share a store, and a writer has it alone. */
  #mustWait() {
    for (const earlier of this.database.transactions) {
      if (earlier === this) break;
      const overlaps = earlier.scope?.some((/** @type {string} */ name) => this.scope?.includes(name) ?? true) ?? true;
      if (overlaps && (earlier.mode !== "readonly" || this.mode !== "readonly")) return true;
    }
    return false;
  }

  /** @param {Step} step */
  #perform({ request, perform }) {
    this.#stepsDone++;
    let [result, error] = /** @type {unknown[]} */ ([undefined, null]);
    try {
      result = perform();
    } catch (thrown) {
      error = thrown;
    }
    if (!request) return error ? this.abort(error) : this.rest();
    settle(request, result, error);
    this.announce(request, error ? errorEvent() : new Event("success"));
  }

  /** @param {unknown} error */
  abort(error) {
    if (this.phase === "finished") return;
    this.phase = "finished";
    this.error = error;
    host.cancel(this.#task);
    for (const undo of this.undoing.splice(0).reverse()) undo();
    for (const { api, detail, request } of this.#steps.slice(this.#stepsDone)) {
      if (!request) continue;
      host.schedule(cardFor(api, detail, request, "error"), "dom", 0, () => {
        settle(request, undefined, domError("AbortError", "The transaction was aborted, so the request cannot be fulfilled."));
        fire(request, errorEvent());
      });
    }
    const card = cardFor("transaction.abort", this.database.name, this.face, "abort");
    host.request(card, { ms: REQUEST_MS }, () => this.#end(new Event("abort", { bubbles: true })));
  }

  /** @param {Event} event */
  #end(event) {
    this.database.transactions.delete(this);
    fire(this.face, event);
    this.#onEnd(event.type === "complete");
    for (const waiting of this.database.transactions) {
      waiting.#proceed();
      // A writer to the same stores holds up all that this one did.
      if (waiting.mode !== "readonly" && this.scope?.every((name) => waiting.scope?.includes(name))) break;
    }
  }
}

class IDBTransaction extends TargetFace {
  /** @param {unknown} name */
  objectStore(name) {
    const transaction = stateOf(this);
    if (hasEnded(transaction)) throw failure("InvalidStateError", "IDBTransaction.objectStore", FINISHED);
    const table = transaction.database.stores.get(`${name}`);
    if (!table || transaction.scope?.includes(table.name) === false) {
      throw failure("NotFoundError", "IDBTransaction.objectStore", "The specified object store was not found.");
    }
    return require("browser/indexed-db/stores").storeIn(transaction, table);
  }

  abort() {
    if (hasEnded(stateOf(this))) throw failure("InvalidStateError", "IDBTransaction.abort", FINISHED);
    stateOf(this).abort(null);
  }

  commit() {
    const transaction = stateOf(this);
    if (transaction.phase !== "active") {
      throw failure(
        "InvalidStateError",
        "IDBTransaction.commit",
        hasEnded(transaction) ? FINISHED : "The transaction is not active.",
      );
    }
    transaction.phase = "committing";
  }
}

/** @param {Transaction} transaction */
const hasEnded = ({ phase }) => phase === "committing" || phase === "finished";

/** @type {Record<string, (transaction: Transaction) => unknown>} */
const FIELDS = {
  objectStoreNames: ({ scope, database }) => nameList(scope ?? database.stores.keys()),
  mode: (transaction) => transaction.mode,
  durability: () => "default",
  db: (transaction) => transaction.parent,
  error: (transaction) => transaction.error,
};
defineFace(IDBTransaction, FIELDS);
defineHandlers(IDBTransaction.prototype, ["abort", "complete", "error"]);

module.exports = { IDBTransaction, Transaction };
