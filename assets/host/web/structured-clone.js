// https://html.spec.whatwg.org/#safe-passing-of-structured-data
const host = require("host");
const { IN_BROWSER, domError, inMethod, requireArguments, tagOf } = require("web/idl");

const ERROR_TYPES = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const UNSIMULATED_TRANSFERS = ["FileHandle", "ReadableStream", "TransformStream", "WritableStream"];
const OPAQUE_BUILT_INS = ["Promise", "WeakMap", "WeakSet", "WeakRef", "FinalizationRegistry", "Generator", "AsyncGenerator"];

/** @param {{ transfer?: Iterable<object> }} [options] */
function structuredClone(value, options = undefined) {
  const prefix = inMethod("Window", "structuredClone");
  requireArguments(prefix, 1, arguments.length);
  return cloneMessage(value, options?.transfer, prefix).data;
}

/**
 * Ports change hands as they are.
 * @returns {{ data: unknown, ports: readonly MessagePort[] }}
 */
function cloneMessage(value, transfer, prefix) {
  const { parcel, ports } = pack(value, transfer, prefix);
  return { data: unpack(parcel, ports), ports: Object.freeze(ports) };
}

/**
 * Copies a value as it is now, and empties the buffers that are transferred.
 * @param {unknown} value
 * @param {Iterable<object> | undefined} transfer
 * @param {string} prefix How an error's message begins.
 * @returns {{ parcel: object, ports: MessagePort[] }}
 */
function pack(value, transfer, prefix) {
  const transferred = [...(transfer ?? [])];
  const stray = transferred.findIndex((item) => !["ArrayBuffer", "MessagePort"].includes(tagOf(item)));
  if (stray >= 0) refuseTransfer(transferred[stray], stray, prefix);
  const ports = transferred.filter((item) => tagOf(item) === "MessagePort");
  const parcel = host.pack(value, (part) => takeApart(part, ports, prefix));
  for (const item of transferred) if (item instanceof ArrayBuffer) item.transfer();
  return { parcel, ports };
}

function refuseTransfer(item, index, prefix) {
  const kind = item?.constructor?.name;
  if (UNSIMULATED_TRANSFERS.includes(kind)) host.unsupported(`transferring a ${kind}`);
  const complaint = `${prefix}Value at index ${index} does not have a transferable type.`;
  throw domError("DataCloneError", IN_BROWSER ? complaint : "Found invalid value in transferList.");
}

function unpack(parcel, ports) {
  return host.unpack(parcel, ([kind, ...parts]) => (kind === "MessagePort" ? ports[parts[0]] : MAKERS[kind](...parts)), fill);
}

/** @returns {[head: unknown[], tail?: unknown[]] | undefined} Nothing for a buffer, or an object that is only its properties. */
function takeApart(value, ports, prefix) {
  const refusal = (subject) => domError("DataCloneError", `${prefix}${subject} could not be cloned.`);
  if (typeof value === "function" || typeof value === "symbol") throw refusal(String(value));
  // `process.env` is a proxy only here.
  if (host.isProxy(value)) {
    if (IN_BROWSER || value !== require("node/environment")) throw refusal("#<Object>");
    return [["Object", { ...value }]];
  }
  if (ports.includes(value)) return [["MessagePort", ports.indexOf(value)]];
  if (value instanceof Date) return [["Date", value.getTime()]];
  if (value instanceof RegExp) return [["RegExp", value.source, value.flags]];
  if (value instanceof Map) return [["Map"], [...value]];
  if (value instanceof Set) return [["Set"], [...value]];
  const tag = tagOf(value);
  if (ArrayBuffer.isView(value)) return [["View", tag, value.buffer, value.byteOffset, value.length ?? value.byteLength]];
  if (["Boolean", "Number", "String", "BigInt"].includes(tag)) return [["Object", value.valueOf()]];
  if (tag === "DOMException") return [[tag, value.name, value.message]];
  if (tag === "Blob" || tag === "File") {
    return [[tag, require("web/blob").bytesOf(value), { type: value.type, lastModified: value.lastModified }, value.name]];
  }
  if (value instanceof Error) {
    const kept = ["stack", "cause"].filter((key) => key in value).map((key) => [key, value[key]]);
    return [["Error", `${value.name}`, `${value.message}`], kept];
  }
  if (tag === "ArrayBuffer" && value.detached) throw refusal("An ArrayBuffer is detached and");
  if (tag.endsWith("ArrayBuffer")) return undefined;
  if (OPAQUE_BUILT_INS.includes(tag)) throw refusal(`#<${tag}>`);
  const isPlatformObject = tag !== "Object" && (tag in globalThis || tag.endsWith("Element"));
  if (!isPlatformObject) return undefined;
  if (IN_BROWSER) throw refusal(`${tag} object`);
  const untransferred = "Object that needs transfer was found in message but not listed in transferList";
  throw domError("DataCloneError", tag === "MessagePort" ? untransferred : "Cannot clone object of unsupported type.");
}

const MAKERS = {
  Object: (value) => Object(value),
  Date: (time) => new Date(time),
  RegExp: (source, flags) => new RegExp(source, flags),
  Map: () => new Map(),
  Set: () => new Set(),
  View: (tag, buffer, offset, length) => new globalThis[tag](buffer, offset, length),
  DOMException: domError,
  Blob: (bytes, options) => new (require("web/blob").Blob)([bytes], options),
  File: (bytes, options, name) => new (require("web/blob").File)([bytes], name, options),
  Error: (name, message) => new (ERROR_TYPES[name] ?? Error)(message),
};

function fill(copy, items) {
  for (const item of items) {
    if (copy instanceof Set) copy.add(item);
    else if (copy instanceof Map) copy.set(item[0], item[1]);
    else Object.defineProperty(copy, item[0], { value: item[1], writable: true, configurable: true });
  }
}

module.exports = { structuredClone, cloneMessage, pack, unpack };
