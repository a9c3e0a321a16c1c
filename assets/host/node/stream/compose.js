// https://nodejs.org/api/stream.html#streamcomposestreams
const host = require("host");
const status = require("node/stream/status");
const { Duplex } = require("node/stream/duplex");
const { Facade } = require("node/stream/facade");
const { finished } = require("node/stream/finished");
const { invalidValue } = require("node/errors");
const { missingArgument } = require("node/stream/errors");
const { pipeline } = require("node/stream/pipeline");

/** @param {any[]} given */
function compose(...given) {
  if (given.length === 0) throw missingArgument("streams");
  if (given.length === 1) return Duplex.from(given[0]);
  const last = given.length - 1;
  const stages = given.map((stage, index) => (typeof stage === "function" && index % last === 0 ? Duplex.from(stage) : stage));
  if (status.isWebStream(stages[0]) || status.isWebStream(stages[last])) host.unsupported("stream.compose with a web stream");
  for (const [index, stage] of stages.entries()) {
    if (!status.isNodeStream(stage)) continue;
    if (index < last && !status.isReadable(stage)) throw invalidValue(`streams[${index}]`, "must be readable", given[index]);
    if (index > 0 && !status.isWritable(stage)) throw invalidValue(`streams[${index}]`, "must be writable", given[index]);
  }

  const head = stages[0];
  const tail = pipeline(stages, function afterCompose(/** @type {unknown} */ error) {
    facade.innerIsOver(error);
    if (!readable && !writable) facade.stream.destroy();
  });
  const writable = Boolean(status.isWritable(head));
  const readable = Boolean(status.isReadable(tail));
  const modes = { writableObjectMode: head.writableObjectMode, readableObjectMode: tail.readableObjectMode };
  const destroyTail = (/** @type {unknown} */ error) => status.discard(tail, error);
  const facade = new Facade(new Duplex({ ...modes, writable, readable }), destroyTail);
  if (writable) finished(tail, facade.writeTo(head));
  if (readable) facade.readFrom(tail);
  return facade.stream;
}

module.exports = { compose };
