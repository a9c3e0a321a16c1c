// setEncoding mends a character that two chunks share, and unshift puts back what was read too early.
const { Readable } = require("node:stream");
const bytes = Buffer.from("5€;rest");
const input = new Readable({ read() {} }).setEncoding("utf8");
input.push(bytes.subarray(0, 2));
input.push(bytes.subarray(2));
input.push(null);
input.once("readable", () => {
  const [header, rest] = input.read().split(";");
  console.log("header", header);
  input.unshift(rest);
  input.on("data", (chunk) => console.log("body", chunk)).on("end", () => console.log("end"));
});
