// A buffer prints as hexadecimal, and converts between encodings.
const greeting = Buffer.from("안녕, Node");
console.log(greeting, greeting.length, Buffer.alloc(0), { nested: Buffer.alloc(3, "ab") });
console.log(Buffer.alloc(52));
for (const encoding of ["hex", "base64", "base64url", "latin1"]) {
  console.log(encoding, Buffer.from(greeting.toString(encoding), encoding).equals(greeting));
}
console.log(greeting.toString("base64"), `${Buffer.concat([greeting.subarray(8), Buffer.from([33])])}`);
console.log(greeting.indexOf("Node"), greeting.includes("Deno"), JSON.stringify(greeting.slice(0, 2)));
const packet = Buffer.alloc(6);
console.log(packet.writeUInt16BE(513), packet.write("안녕", 2), packet, packet.readInt16LE(0));
