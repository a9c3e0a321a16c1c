console.log(new Int8Array(new Uint8Array([200])), new Uint8Array(new Int16Array([300, -1])));
console.log(new Uint8ClampedArray(new Float64Array([0.5, 1.5, 300])), new Uint32Array(new Int8Array([-1])));
class Bytes extends Uint8Array {}
const bytes = new Bytes(2);
bytes.set(new Int16Array([300, -1]));
console.log(bytes, new Bytes(bytes).slice(1));
