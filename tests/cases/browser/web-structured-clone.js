// A structured clone keeps cycles and built-in types, forgets classes, and refuses what can't be copied.
class Pet {
  name = "Bori";
}
const original = { when: new Date(5), tags: new Set(["a"]), pet: new Pet(), error: new RangeError("far"), bytes: Uint8Array.of(1, 2) };
original.index = new Map([["self", original]]);
const copy = structuredClone(original);
console.log(copy.index.get("self") === copy, copy.when.getTime(), copy.tags.has("a"), copy.tags === original.tags);
console.log(copy.pet instanceof Pet, copy.pet.name, copy.error instanceof RangeError, copy.error.message, copy.bytes.join());
for (const value of [() => 1, Symbol("id"), Promise.resolve(), new WeakMap(), new URL("https://a.example"), document.body]) {
  try {
    structuredClone({ value });
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const buffer = new ArrayBuffer(8);
console.log(structuredClone(buffer, { transfer: [buffer] }).byteLength, buffer.byteLength);
