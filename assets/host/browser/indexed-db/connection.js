// https://w3c.github.io/IndexedDB/#database-interface
const host = require("host");
const { TargetFace, defineFace, failure, makeFace, nameList, stateOf } = require("browser/indexed-db/interfaces");
const { toKeyPath } = require("browser/indexed-db/keys");
const { StoreTable, setPresence } = require("browser/indexed-db/tables");
const { Transaction } = require("browser/indexed-db/transaction");
const { defineHandlers } = require("web/events");
const { inMethod, isObject } = require("web/idl");

class IDBDatabase extends TargetFace {
  /** @type {(name: unknown, options?: { keyPath?: unknown, autoIncrement?: boolean }) => object} */
  createObjectStore(name, options = undefined) {
    const operation = "IDBDatabase.createObjectStore";
    const upgrade = activeUpgrade(this, operation);
    const { stores } = upgrade.database;
    if (stores.has(`${name}`))
      throw failure("ConstraintError", operation, "An object store with the specified name already exists.");
    const { keyPath = null, autoIncrement } = options ?? {};
    if (autoIncrement && (keyPath === "" || Array.isArray(keyPath))) {
      throw failure(
        "InvalidAccessError",
        operation,
        "The autoIncrement option was set but the keyPath option was empty or an array.",
      );
    }
    const table = new StoreTable(`${name}`, keyPath === null ? null : toKeyPath(keyPath), Boolean(autoIncrement));
    setPresence(stores, table, true, upgrade.undoing);
    return upgrade.face.objectStore(name);
  }

  /** @param {unknown} name */
  deleteObjectStore(name) {
    const operation = "IDBDatabase.deleteObjectStore";
    const { database, undoing } = activeUpgrade(this, operation);
    if (!database.stores.has(`${name}`)) throw failure("NotFoundError", operation, "The specified object store was not found.");
    setPresence(database.stores, database.stores.get(`${name}`), false, undoing);
  }

  /** @param {any} names */
  transaction(names, mode = "readonly") {
    const operation = "IDBDatabase.transaction";
    const connection = stateOf(this);
    if (mode !== "readonly" && mode !== "readwrite") {
      const reason = `The provided value '${mode}' is not a valid enum value of type IDBTransactionMode.`;
      throw new TypeError(inMethod("IDBDatabase", "transaction") + reason);
    }
    if (isUpgrading(connection)) throw failure("InvalidStateError", operation, "A version change transaction is running.");
    if (connection.isClosing) throw failure("InvalidStateError", operation, "The database connection is closing.");
    const scope = [...new Set(Array.from(isObject(names) ? names : [names], String))];
    if (scope.length === 0) throw failure("InvalidAccessError", operation, "The storeNames parameter was empty.");
    if (!scope.every((name) => connection.database.stores.has(name))) {
      throw failure("NotFoundError", operation, "One of the specified object stores was not found.");
    }
    return new Transaction(connection, scope, mode, () => {}).face;
  }

  close() {
    const connection = stateOf(this);
    connection.isClosing = true;
    connection.database.connections.delete(connection);
    if (connection.database.connections.size === 0) connection.database.onUnused?.();
  }
}

defineFace(IDBDatabase, {
  name: (/** @type {any} */ { database }) => database.name,
  version: (/** @type {any} */ { version }) => version,
  objectStoreNames: (/** @type {any} */ { database }) => nameList(database.stores.keys()),
});
defineHandlers(IDBDatabase.prototype, ["abort", "close", "error", "versionchange"]);

/** @param {any} connection */
const isUpgrading = ({ upgrade }) => upgrade !== undefined && upgrade.phase !== "finished";

/** @type {(face: IDBDatabase, operation: string) => any} */
function activeUpgrade(face, operation) {
  const connection = stateOf(face);
  if (!isUpgrading(connection))
    throw failure("InvalidStateError", operation, "The database is not running a version change transaction.");
  connection.upgrade.checkActive(operation);
  return connection.upgrade;
}

/** @type {(database: any, version: number) => any} */
function connect(database, version) {
  const connection = { database, version, isClosing: false, upgrade: undefined, face: {} };
  connection.face = makeFace(IDBDatabase, connection);
  database.connections.add(connection);
  host.show(connection.face, { name: database.name, version });
  return connection;
}

module.exports = { IDBDatabase, connect };
