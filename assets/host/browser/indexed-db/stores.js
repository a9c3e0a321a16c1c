// https://w3c.github.io/IndexedDB/#object-store-interface and #index-interface
const host = require("host");
const { Face, defineFace, failure, makeFace, nameList, stateOf } = require("browser/indexed-db/interfaces");
const { injectKey, requireKey, requireRange, toKey, toKeyPath, toRange, valueAt } = require("browser/indexed-db/keys");
const { IndexTable, setPresence, valueOf } = require("browser/indexed-db/tables");
const { inMethod, isObject, requireArguments } = require("web/idl");
const { pack, unpack } = require("web/structured-clone");

/** @typedef {import("./tables").Row} Row */

/** @type {(row: Row) => unknown} */
const primaryKeyOf = (row) => toKey(row.primaryKey);

/** Checks that a store or an index can take a request now. */
function begin(/** @type {object} */ source, /** @type {string} */ method, writes = false) {
  const { table, transaction } = stateOf(source);
  const [owner, variable, noun] =
    source instanceof IDBIndex ? ["IDBIndex", "index", "index"] : ["IDBObjectStore", "store", "object store"];
  const operation = `${owner}.${method}`;
  if (table.isDeleted) throw failure("InvalidStateError", operation, `The ${noun} has been deleted.`);
  transaction.checkActive(operation, writes);
  /** @param {() => unknown} perform */
  const request = (perform) => transaction.request(`${variable}.${method}`, table.name, source, perform);
  return { table, transaction, operation, prefix: inMethod(owner, method), request };
}

/** @type {(source: object, method: string, query: unknown, read: (row: Row) => unknown) => object} */
function readFirst(source, method, query, read) {
  const { table, prefix, request } = begin(source, method);
  const range = requireRange(query, prefix);
  return request(() => table.within(range, 1).map(read)[0]);
}

/** @type {(source: object, method: string, query: any, count: number | undefined, read: (row: Row) => unknown) => object} */
function readAll(source, method, query, count, read) {
  const { table, operation, prefix, request } = begin(source, method);
  if (query?.constructor === Object) host.unsupported(`${operation} with options`);
  const range = toRange(query, prefix);
  return request(() => table.within(range, Number(count) || Infinity).map(read));
}

/** @type {(source: object, method: string, query: unknown, direction: string) => object} */
function openCursor(source, method, query, direction) {
  return require("browser/indexed-db/cursors").open(source, begin(source, method), query, direction, method === "openCursor");
}

/** What a store and an index both do. */
class Source extends Face {
  /** @param {unknown} query */
  get(query) {
    return readFirst(this, "get", query, valueOf);
  }
  /** @param {unknown} query */
  getKey(query) {
    return readFirst(this, "getKey", query, primaryKeyOf);
  }
  getAll(query = undefined, count = undefined) {
    return readAll(this, "getAll", query, count, valueOf);
  }
  getAllKeys(query = undefined, count = undefined) {
    return readAll(this, "getAllKeys", query, count, primaryKeyOf);
  }
  count(query = undefined) {
    const { table, prefix, request } = begin(this, "count");
    const range = toRange(query, prefix);
    return request(() => table.within(range).length);
  }
  openCursor(query = undefined, direction = "next") {
    return openCursor(this, "openCursor", query, direction);
  }
  openKeyCursor(query = undefined, direction = "next") {
    return openCursor(this, "openKeyCursor", query, direction);
  }
}

class IDBIndex extends Source {}

class IDBObjectStore extends Source {
  /** @param {unknown} value */
  add(value, key = undefined) {
    requireArguments(inMethod("IDBObjectStore", "add"), 1, arguments.length);
    return write(this, "add", value, key);
  }
  /** @param {unknown} value */
  put(value, key = undefined) {
    requireArguments(inMethod("IDBObjectStore", "put"), 1, arguments.length);
    return write(this, "put", value, key);
  }
  /** @param {unknown} query */
  delete(query) {
    const { table, transaction, prefix, request } = begin(this, "delete", true);
    const range = requireRange(query, prefix);
    return request(() => eraseWithin(table, range, transaction));
  }
  clear() {
    const { table, transaction, request } = begin(this, "clear", true);
    return request(() => eraseWithin(table, null, transaction));
  }

  /** @param {unknown} name */
  index(name) {
    const { table, transaction } = stateOf(this);
    if (transaction.phase === "committing" || transaction.phase === "finished") {
      throw failure("InvalidStateError", "IDBObjectStore.index", "The transaction has finished.");
    }
    const index = indexNamed(table, name, "IDBObjectStore.index");
    return handleFor(IDBIndex, { transaction, table: index, store: this });
  }

  /** @type {(name: unknown, keyPath: unknown, options?: object) => IDBIndex} */
  createIndex(name, keyPath, options = undefined) {
    requireArguments(inMethod("IDBObjectStore", "createIndex"), 2, arguments.length);
    const { table, transaction, operation } = beginUpgrade(this, "createIndex");
    if (table.indexes.has(`${name}`))
      throw failure("ConstraintError", operation, "An index with the specified name already exists.");
    const index = new IndexTable(`${name}`, toKeyPath(keyPath), options);
    setPresence(table.indexes, index, true, transaction.undoing);
    const perform = () => table.build(index, transaction.undoing);
    transaction.enqueue({ api: "store.createIndex", detail: index.name, request: null, perform });
    return this.index(name);
  }

  /** @param {unknown} name */
  deleteIndex(name) {
    const { table, transaction, operation } = beginUpgrade(this, "deleteIndex");
    const index = indexNamed(table, name, operation);
    setPresence(table.indexes, index, false, transaction.undoing);
    const perform = () => table.drop(index, transaction.undoing);
    transaction.enqueue({ api: "store.deleteIndex", detail: index.name, request: null, perform });
  }
}

/** @type {(store: IDBObjectStore, method: string) => ReturnType<typeof begin>} */
function beginUpgrade(store, method) {
  if (stateOf(store).transaction.mode === "versionchange") return begin(store, method);
  throw failure("InvalidStateError", `IDBObjectStore.${method}`, "The database is not running a version change transaction.");
}

/** @type {(table: any, name: unknown, operation: string) => any} */
function indexNamed(table, name, operation) {
  if (!table.indexes.has(`${name}`)) throw failure("NotFoundError", operation, "The specified index was not found.");
  return table.indexes.get(`${name}`);
}

/** @type {(table: any, range: object | null, transaction: any) => void} */
function eraseWithin(table, range, transaction) {
  for (const record of table.within(range).reverse()) table.erase(record, transaction.undoing);
}

/** @type {(store: IDBObjectStore, method: "add" | "put", value: unknown, givenKey: unknown) => object} */
function write(store, method, value, givenKey) {
  const { table, transaction, operation, prefix, request } = begin(store, method, true);
  const { keyPath, autoIncrement } = table;
  const refusal = (/** @type {string} */ reason) => failure("DataError", operation, reason);
  if (keyPath !== null && givenKey !== undefined)
    throw refusal("The object store uses in-line keys and the key parameter was provided.");
  if (keyPath === null && givenKey === undefined && !autoIncrement) {
    throw refusal("The object store uses out-of-line keys and has no key generator and the key parameter was not provided.");
  }
  const { parcel } = pack(value, undefined, prefix);
  const copy = keyPath === null ? undefined : unpack(parcel, []);
  const found = keyPath === null ? givenKey : valueAt(copy, keyPath);
  if (keyPath !== null) {
    const evaluating = "Evaluating the object store's key path";
    if (found !== undefined && toKey(found) === undefined)
      throw refusal(`${evaluating} yielded a value that is not a valid key.`);
    if (found === undefined && !autoIncrement) throw refusal(`${evaluating} did not yield a value.`);
    if (found === undefined && !isObject(copy)) throw refusal("A generated key could not be inserted into the value.");
  }
  const ownKey = found === undefined ? undefined : requireKey(found, prefix);
  return request(() => {
    const key = ownKey ?? table.nextNumber;
    const needsKey = ownKey === undefined && keyPath !== null;
    if (needsKey) injectKey(copy, keyPath, key);
    table.store(key, needsKey ? pack(copy, undefined, prefix).parcel : parcel, method === "put", transaction.undoing);
    return toKey(key);
  });
}

/** @type {(Class: Function, state: { transaction: any, table: any, store?: object }) => any} */
function handleFor(Class, state) {
  const { handles } = state.transaction;
  if (!handles.has(state.table)) {
    handles.set(state.table, makeFace(Class, state));
    host.show(handles.get(state.table), { name: state.table.name });
  }
  return handles.get(state.table);
}

/** @type {Record<string, (state: any) => unknown>} */
const SHARED_FIELDS = { name: ({ table }) => table.name, keyPath: ({ table }) => table.keyPath };
defineFace(
  IDBObjectStore,
  {
    ...SHARED_FIELDS,
    indexNames: (/** @type {any} */ { table }) => nameList(table.indexes.keys()),
    transaction: (/** @type {any} */ { transaction }) => transaction.face,
    autoIncrement: (/** @type {any} */ { table }) => table.autoIncrement,
  },
  ["getAllRecords"],
);
defineFace(
  IDBIndex,
  {
    ...SHARED_FIELDS,
    objectStore: (/** @type {any} */ { store }) => store,
    multiEntry: (/** @type {any} */ { table }) => table.multiEntry,
    unique: (/** @type {any} */ { table }) => table.unique,
  },
  ["getAllRecords"],
);
for (const Class of [IDBObjectStore, IDBIndex]) {
  Object.defineProperty(Class.prototype, "name", {
    set() {
      host.unsupported(`renaming an ${Class.name}`);
    },
  });
}

module.exports = {
  IDBIndex,
  IDBObjectStore,
  /** @type {(transaction: object, table: object) => IDBObjectStore} */
  storeIn: (transaction, table) => handleFor(IDBObjectStore, { transaction, table }),
};
