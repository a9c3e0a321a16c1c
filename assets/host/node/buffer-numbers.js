// A Buffer's methods that read and write numbers, such as `readUInt16BE`.
const { checkInteger, checkType, codedError, outOfRange } = require("node/errors");

const MOST_VARIABLE_BYTES = 6;
/** The size in bytes of each type of a DataView. */
const SIZES = { Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Int32: 4, Uint32: 4, BigInt64: 8, BigUint64: 8, Float32: 4, Float64: 8 };

/** @type {Record<string, (this: Uint8Array, ...args: any[]) => unknown>} */
const methods = {};

/** @type {(buffer: Uint8Array, offset: number, size: number) => any} */
function viewAt(buffer, offset, size) {
  checkType(offset, "offset", "number");
  if (!Number.isInteger(offset)) throw outOfRange("offset", "an integer", offset);
  const lastOffset = buffer.length - size;
  if (lastOffset < 0) throw codedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", "Attempt to access memory outside buffer bounds");
  if (offset < 0 || offset > lastOffset) throw outOfRange("offset", `>= 0 and <= ${lastOffset}`, offset);
  return new DataView(buffer.buffer, buffer.byteOffset + offset);
}

/** @type {(value: number | bigint, size: number, isSigned: boolean) => void} */
function checkFits(value, size, isSigned) {
  const bits = size * 8 - Number(isSigned);
  const [lowest, limit] = [isSigned ? -(2 ** bits) : 0, 2 ** bits];
  if (!(value < lowest || value >= limit)) return;
  if (size <= 4) throw outOfRange("value", `>= ${lowest} and <= ${limit - 1}`, value);
  const suffix = size > MOST_VARIABLE_BYTES ? "n" : "";
  const power = `2${suffix} ** ${bits}${suffix}`;
  throw outOfRange("value", `>= ${isSigned ? `-(${power})` : `0${suffix}`} and < ${power}`, value);
}

/**
 * Adds a pair of methods, under both spellings if they are unsigned.
 * @type {(name: string, read: (typeof methods)[string], write: (typeof methods)[string]) => void}
 */
function definePair(name, read, write) {
  for (const spelling of [name, name.replace("Uint", "UInt")]) {
    methods[`read${spelling}`] = read;
    methods[`write${spelling}`] = write;
  }
}

/** @type {(type: string, size: number, order: string) => void} */
function defineFixedSize(type, size, order) {
  const [getter, setter, isLittleEndian] = [`get${type}`, `set${type}`, order === "LE"];
  const [isFloat, isSigned] = [type.startsWith("Float"), type.includes("Int")];
  definePair(
    (isFloat ? (size === 4 ? "Float" : "Double") : type) + order,
    function (offset = 0) {
      return viewAt(this, offset, size)[getter](0, isLittleEndian);
    },
    function (value, offset = 0) {
      if (!isFloat) checkFits(value, size, isSigned);
      viewAt(this, offset, size)[setter](0, value, isLittleEndian);
      return offset + size;
    },
  );
}

/** @type {(type: "Int" | "Uint", order: string) => void} */
function defineVariableSize(type, order) {
  /** @type {(index: number, size: number) => number} */
  const weightOf = (index, size) => 256 ** (order === "LE" ? index : size - 1 - index);
  definePair(
    type + order,
    function (offset, size) {
      viewAt(this, offset, checkInteger(size, "byteLength", 1, MOST_VARIABLE_BYTES));
      const value = this.subarray(offset, offset + size).reduce((sum, byte, index) => sum + byte * weightOf(index, size), 0);
      return type === "Int" && value >= 256 ** size / 2 ? value - 256 ** size : value;
    },
    function (value, offset, size) {
      checkFits(value, checkInteger(size, "byteLength", 1, MOST_VARIABLE_BYTES), type === "Int");
      const view = viewAt(this, offset, size);
      for (let index = 0; index < size; index++) view.setUint8(index, Math.floor(value / weightOf(index, size)));
      return offset + size;
    },
  );
}

for (const [type, size] of Object.entries(SIZES)) {
  for (const order of size === 1 ? [""] : ["BE", "LE"]) defineFixedSize(type, size, order);
}
for (const order of ["BE", "LE"]) {
  defineVariableSize("Int", order);
  defineVariableSize("Uint", order);
}

module.exports = methods;
