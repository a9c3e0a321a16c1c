// https://w3c.github.io/IndexedDB/#cursor-interface. One request succeeds again at each step.
const host = require("host");
const { Face, defineFace, failure, makeFace, reopen, stateOf } = require("browser/indexed-db/interfaces");
const { compare, requireKey, toKey, toRange, valueAt } = require("browser/indexed-db/keys");
const { compareRows, valueOf } = require("browser/indexed-db/tables");
const { inMethod } = require("web/idl");
const { pack, unpack } = require("web/structured-clone");

/** @typedef {import("./tables").Row} Row */

const DIRECTIONS = ["next", "nextunique", "prev", "prevunique"];

class Walk {
  /** @type {Row | undefined} */
  row;
  /** @type {unknown} */
  value;
  isAtRow = false;
  /** @type {object | undefined} */
  request;

  /**
   * @param {object} source
   * @param {object | null} range
   * @param {string} direction
   * @param {boolean} hasValues
   */
  constructor(source, range, direction, hasValues) {
    const { table, transaction, store = source } = stateOf(source);
    this.source = source;
    this.table = table;
    this.records = stateOf(store).table;
    this.transaction = transaction;
    this.range = range;
    this.direction = direction;
    this.hasValues = hasValues;
    this.sign = direction.startsWith("next") ? 1 : -1;
    this.face = makeFace(hasValues ? IDBCursorWithValue : IDBCursor, this);
  }

  /** @type {(count: number, goal?: unknown) => object | null} The request's result. */
  move(count, goal) {
    for (let step = 0; step < count; step++) {
      this.row = this.#nextRow(goal);
      if (!this.row) break;
    }
    this.isAtRow = this.row !== undefined;
    this.value = this.row && this.hasValues ? valueOf(this.row) : undefined;
    host.show(this.face, { key: this.row?.key, value: this.value });
    return this.row ? this.face : null;
  }

  /** @type {(goal: unknown) => Row | undefined} It goes by keys, since rows may have come and gone. */
  #nextRow(goal) {
    const { table, sign, row: last } = this;
    const isUnique = this.direction.endsWith("unique");
    /** @param {Row} row */
    const isAhead = (row) => {
      if (goal !== undefined) return sign * compare(row.key, goal) >= 0;
      return !last || sign * (isUnique ? compare(row.key, last.key) : compareRows(row, last)) > 0;
    };
    const [start, end] = table.span(this.range);
    const boundary = table.countWhile((/** @type {Row} */ row) => isAhead(row) === sign < 0);
    const place = sign > 0 ? Math.max(start, boundary) : Math.min(end, boundary) - 1;
    if (place < start || place >= end) return undefined;
    return isUnique ? table.find(table.rows[place].key) : table.rows[place];
  }

  /** @type {(method: string, writes?: boolean) => Row} */
  check(method, writes = false) {
    const operation = `IDBCursor.${method}`;
    this.transaction.checkActive(operation);
    if (writes && this.transaction.mode === "readonly") {
      throw failure("ReadOnlyError", operation, `The record may not be ${method}d inside a read-only transaction.`);
    }
    if (!this.isAtRow || !this.row)
      throw failure("InvalidStateError", operation, "The cursor is being iterated or has iterated past its end.");
    if (writes && !this.hasValues) throw failure("InvalidStateError", operation, "The cursor is a key cursor.");
    return this.row;
  }

  /** @type {(method: string, count: number, goal?: unknown) => void} */
  goOn(method, count, goal) {
    this.isAtRow = false;
    const perform = () => this.move(count, goal);
    this.transaction.enqueue({ api: `cursor.${method}`, detail: this.table.name, request: reopen(this.request), perform });
  }
}

class IDBCursor extends Face {
  continue(key = undefined) {
    const walk = stateOf(this);
    const row = walk.check("continue");
    const goal = key === undefined || key === null ? undefined : requireKey(key, inMethod("IDBCursor", "continue"));
    if (goal !== undefined && walk.sign * compare(goal, row.key) <= 0) {
      const reason = `The parameter is ${walk.sign > 0 ? "less" : "greater"} than or equal to this cursor's position.`;
      throw failure("DataError", "IDBCursor.continue", reason);
    }
    walk.goOn("continue", 1, goal);
  }

  /** @param {number} count */
  advance(count) {
    if (!(count >= 1))
      throw new TypeError(
        `${inMethod("IDBCursor", "advance")}A count argument with value 0 (zero) was supplied, must be greater than 0.`,
      );
    stateOf(this).check("advance");
    stateOf(this).goOn("advance", Math.trunc(count));
  }

  /** @param {unknown} value */
  update(value) {
    const { records, transaction } = stateOf(this);
    const { primaryKey } = stateOf(this).check("update", true);
    const { parcel } = pack(value, undefined, inMethod("IDBCursor", "update"));
    const key = records.keyPath === null ? primaryKey : toKey(valueAt(unpack(parcel, []), records.keyPath));
    if (key === undefined || compare(key, primaryKey) !== 0) {
      const reason =
        "The effective object store of this cursor uses in-line keys and evaluating the key path of the value parameter " +
        "results in a different value than the cursor's effective key.";
      throw failure("DataError", "IDBCursor.update", reason);
    }
    return transaction.request("cursor.update", records.name, this, () => {
      records.store(key, parcel, true, transaction.undoing);
      return toKey(key);
    });
  }

  delete() {
    const { records, transaction } = stateOf(this);
    const { primaryKey } = stateOf(this).check("delete", true);
    return transaction.request("cursor.delete", records.name, this, () => {
      const record = records.find(primaryKey);
      if (record) records.erase(record, transaction.undoing);
    });
  }
}

class IDBCursorWithValue extends IDBCursor {}

/** @type {Record<string, (walk: Walk) => unknown>} */
const FIELDS = {
  source: (walk) => walk.source,
  direction: (walk) => walk.direction,
  key: (walk) => toKey(walk.row?.key),
  primaryKey: (walk) => toKey(walk.row?.primaryKey),
  request: (walk) => walk.request,
};
defineFace(IDBCursor, FIELDS, ["continuePrimaryKey"]);
defineFace(IDBCursorWithValue, { value: (/** @type {Walk} */ walk) => walk.value, ...FIELDS });

/**
 * @param {object} source A store or an index.
 * @param {{ prefix: string, request: (perform: () => unknown) => object }} call
 * @param {unknown} query
 * @param {string} direction
 * @param {boolean} hasValues
 */
function open(source, { prefix, request }, query, direction, hasValues) {
  if (!DIRECTIONS.includes(direction)) {
    throw new TypeError(`${prefix}The provided value '${direction}' is not a valid enum value of type IDBCursorDirection.`);
  }
  const walk = new Walk(source, toRange(query, prefix), direction, hasValues);
  return (walk.request = request(() => walk.move(1)));
}

module.exports = { IDBCursor, IDBCursorWithValue, open };
