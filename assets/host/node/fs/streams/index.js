// The streams of `node:fs`. A program that only reads loads nothing for writing.
const { defineLazy } = require("node/members");

defineLazy(module.exports, {
  ReadStream: () => require("node/fs/streams/read-stream").ReadStream,
  WriteStream: () => require("node/fs/streams/write-stream").WriteStream,
});
