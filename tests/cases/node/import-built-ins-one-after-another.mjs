setImmediate(() => console.log("immediate"));
const first = await import("path");
console.log("first");
await import("os");
console.log("second", first === (await import("node:path")));
