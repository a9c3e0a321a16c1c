// What a database holds: each store's records and each index's, in the order of their keys.
const { compare, placeOf, toKey, valueAt } = require("browser/indexed-db/keys");
const { domError } = require("web/idl");
const { unpack } = require("web/structured-clone");

/** @typedef {{ key: any, primaryKey: any, parcel: object }} Row In a store, the two keys are the same. */
/** @typedef {(() => void)[]} Undoing A transaction's way back, to be run from its end. */

/** @type {(row: Row) => unknown} A new copy each time. */
const valueOf = (row) => unpack(row.parcel, []);

/** @type {(left: Row, right: Omit<Row, "parcel">) => number} */
const compareRows = (left, right) => compare(left.key, right.key) || compare(left.primaryKey, right.primaryKey);

class Table {
  /** @type {Row[]} */
  rows = [];
  isDeleted = false;

  /**
   * @param {string} name
   * @param {import("./keys").KeyPath | null} keyPath
   */
  constructor(name, keyPath) {
    this.name = name;
    this.keyPath = keyPath;
  }

  /** @param {(row: Row) => boolean} isBefore Holds for the rows up to some place, which is returned. */
  countWhile(isBefore) {
    let [low, high] = [0, this.rows.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(this.rows[middle])) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @type {(range: object | null) => [start: number, end: number]} */
  span(range) {
    return [this.countWhile((row) => placeOf(row.key, range) < 0), this.countWhile((row) => placeOf(row.key, range) <= 0)];
  }

  /** @param {object | null} range */
  within(range, most = Infinity) {
    const [start, end] = this.span(range);
    return this.rows.slice(start, Math.min(end, start + most));
  }

  /** @type {(key: unknown) => Row | undefined} */
  find(key) {
    const row = this.rows[this.countWhile((each) => compare(each.key, key) < 0)];
    return row && compare(row.key, key) === 0 ? row : undefined;
  }

  /** @type {(row: Row, undoing: Undoing) => void} */
  insert(row, undoing) {
    const place = this.countWhile((each) => compareRows(each, row) < 0);
    this.rows.splice(place, 0, row);
    undoing.push(() => this.rows.splice(place, 1));
  }

  /** @type {(row: Row, undoing: Undoing) => void} */
  remove(row, undoing) {
    const place = this.countWhile((each) => compareRows(each, row) < 0);
    const [removed] = this.rows.splice(place, 1);
    undoing.push(() => this.rows.splice(place, 0, removed));
  }
}

class IndexTable extends Table {
  /**
   * @param {string} name
   * @param {import("./keys").KeyPath} keyPath
   * @param {{ unique?: boolean, multiEntry?: boolean } | null | undefined} options
   */
  constructor(name, keyPath, options) {
    super(name, keyPath);
    this.unique = Boolean(options?.unique);
    this.multiEntry = Boolean(options?.multiEntry);
  }

  /** @type {(record: Row) => Row[]} None if the record has no key at this index's path. */
  rowsFor(record) {
    const found = valueAt(valueOf(record), this.keyPath);
    const keys = (this.multiEntry && Array.isArray(found) ? found : [found]).map(toKey).filter((key) => key !== undefined);
    return keys
      .filter((key, place) => keys.findIndex((other) => compare(key, other) === 0) === place)
      .map((key) => ({ ...record, key }));
  }

  /** @param {Row} row */
  clashesWith(row) {
    const other = this.unique && this.find(row.key);
    return other ? compare(other.primaryKey, row.primaryKey) !== 0 : false;
  }
}

class StoreTable extends Table {
  /** @type {Map<string, IndexTable>} */
  indexes = new Map();
  /** Those that are kept up to date: a new one waits for the requests before it. @type {IndexTable[]} */
  #built = [];
  #nextNumber = 1;

  /**
   * @param {string} name
   * @param {import("./keys").KeyPath | null} keyPath
   * @param {boolean} autoIncrement
   */
  constructor(name, keyPath, autoIncrement) {
    super(name, keyPath);
    this.autoIncrement = autoIncrement;
  }

  get nextNumber() {
    return this.#nextNumber;
  }

  /** @type {(key: any, parcel: object, overwrites: boolean, undoing: Undoing) => void} */
  store(key, parcel, overwrites, undoing) {
    const record = { key, primaryKey: key, parcel };
    const old = this.find(key);
    if (old && !overwrites) throw domError("ConstraintError", "Key already exists in the object store.");
    const entries = this.#built.flatMap((index) => index.rowsFor(record).map((row) => ({ index, row })));
    const clash = entries.find(({ index, row }) => index.clashesWith(row));
    if (clash) {
      const reason = "at least one key does not satisfy the uniqueness requirements.";
      throw domError("ConstraintError", `Unable to add key to index '${clash.index.name}': ${reason}`);
    }
    if (old) this.erase(old, undoing);
    this.insert(record, undoing);
    for (const { index, row } of entries) index.insert(row, undoing);
    const before = this.#nextNumber;
    if (typeof key === "number") this.#nextNumber = Math.max(before, Math.floor(key) + 1);
    undoing.push(() => (this.#nextNumber = before));
  }

  /** @type {(record: Row, undoing: Undoing) => void} */
  erase(record, undoing) {
    for (const index of this.#built) for (const row of index.rowsFor(record)) index.remove(row, undoing);
    this.remove(record, undoing);
  }

  /** @type {(index: IndexTable, undoing: Undoing) => void} */
  build(index, undoing) {
    for (const row of this.rows.flatMap((record) => index.rowsFor(record))) {
      if (index.clashesWith(row)) throw domError("ConstraintError", "Duplicate index keys exist in the object store.");
      index.insert(row, undoing);
    }
    this.#setBuilt([...this.#built, index], undoing);
  }

  /** @type {(index: IndexTable, undoing: Undoing) => void} */
  drop(index, undoing) {
    this.#setBuilt(
      this.#built.filter((each) => each !== index),
      undoing,
    );
  }

  /** @type {(indexes: IndexTable[], undoing: Undoing) => void} */
  #setBuilt(indexes, undoing) {
    const before = this.#built;
    this.#built = indexes;
    undoing.push(() => (this.#built = before));
  }
}

/** @type {(tables: Map<string, Table>, table: Table, isPresent: boolean, undoing: Undoing) => void} Creates or deletes one. */
function setPresence(tables, table, isPresent, undoing) {
  const set = (/** @type {boolean} */ present) => {
    table.isDeleted = !present;
    if (present) tables.set(table.name, table);
    else tables.delete(table.name);
  };
  set(isPresent);
  undoing.push(() => set(!isPresent));
}

module.exports = { IndexTable, StoreTable, compareRows, setPresence, valueOf };
