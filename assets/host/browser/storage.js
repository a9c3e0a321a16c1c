// https://html.spec.whatwg.org/#the-storage-interface. Items are the object's own properties; each run starts empty.
const { INTERNAL, defineInterface, enumerate, inMethod, requireArguments, requireInternal } = require("web/idl");

class Storage {
  constructor(key = undefined) {
    requireInternal("Storage", key);
  }

  get length() {
    return Object.keys(this).length;
  }

  key(index) {
    return Object.keys(this)[index] ?? null;
  }
  getItem(key) {
    requireArguments(inMethod("Storage", "getItem"), 1, arguments.length);
    return Object.getOwnPropertyDescriptor(this, `${key}`)?.value ?? null;
  }
  setItem(key, value) {
    requireArguments(inMethod("Storage", "setItem"), 2, arguments.length);
    store(this, `${key}`, value);
  }
  removeItem(key) {
    delete this[`${key}`];
  }
  clear() {
    for (const key of Object.keys(this)) delete this[key];
  }
}

defineInterface(Storage);
enumerate(Storage, ["length", "clear", "getItem", "key", "removeItem", "setItem"]);

function store(storage, key, value) {
  return Reflect.defineProperty(storage, key, { value: `${value}`, writable: true, enumerable: true, configurable: true });
}

/** Assigning to a property stores text, and an item never hides a method. */
function createStorage() {
  return new Proxy(new Storage(INTERNAL), {
    get: (storage, key) => Reflect.get(key in Storage.prototype ? Storage.prototype : storage, key, storage),
    set: store,
  });
}

module.exports = { Storage, localStorage: createStorage(), sessionStorage: createStorage() };
