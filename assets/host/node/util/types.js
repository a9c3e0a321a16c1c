// https://nodejs.org/api/util.html#utiltypes
const host = require("host");

const tagOf = (value) => (Object(value) === value ? Object.prototype.toString.call(value).slice(8, -1) : "");

/** @type {(...tags: string[]) => (value: unknown) => boolean} */
function hasTag(...tags) {
  return (value) => !host.isProxy(value) && tags.includes(tagOf(value));
}

const SAME_AS_TAG = `ArrayBuffer SharedArrayBuffer DataView Date Map RegExp Set WeakMap WeakSet Int8Array Int16Array
  Int32Array Uint8Array Uint8ClampedArray Uint16Array Uint32Array Float16Array Float32Array Float64Array BigInt64Array
  BigUint64Array`.split(/\s+/);
const BOXES = ["BigInt", "Boolean", "Number", "String", "Symbol"];

for (const tag of SAME_AS_TAG) exports[`is${tag}`] = hasTag(tag);
for (const tag of [...BOXES, "Arguments"]) exports[`is${tag}Object`] = hasTag(tag);
Object.assign(exports, {
  isAnyArrayBuffer: hasTag("ArrayBuffer", "SharedArrayBuffer"),
  isArrayBufferView: (value) => ArrayBuffer.isView(value),
  isAsyncFunction: hasTag("AsyncFunction", "AsyncGeneratorFunction"),
  isBoxedPrimitive: hasTag(...BOXES),
  isCryptoKey: () => false,
  isExternal: () => false,
  isGeneratorFunction: hasTag("GeneratorFunction", "AsyncGeneratorFunction"),
  isGeneratorObject: hasTag("Generator", "AsyncGenerator"),
  isKeyObject: () => false,
  isMapIterator: hasTag("Map Iterator"),
  isModuleNamespaceObject: hasTag("Module"),
  isNativeError: hasTag("Error", "DOMException"),
  isPromise: (value) => host.isPromise(value),
  isProxy: (value) => host.isProxy(value),
  isSetIterator: hasTag("Set Iterator"),
  isTypedArray: (value) => ArrayBuffer.isView(value) && tagOf(value) !== "DataView",
});
