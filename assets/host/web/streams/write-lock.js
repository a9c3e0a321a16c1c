// The sole right to write to a stream, held by a writer or a pipe.
const { stateError } = require("web/streams/checks");
const { Condition } = require("web/streams/promises");

const RELEASED = "This writable stream writer has been released and cannot be";

class WriteLock {
  /** @param {import("./sink").Sink} sink */
  constructor(sink) {
    const { state, storedError } = sink;
    this.sink = sink;
    this.ready = new Condition(!(sink.isOpen && sink.hasBackpressure));
    this.closed = new Condition(state === "closed");
    if (state === "erroring" || state === "errored") this.ready = this.ready.fail(storedError);
    if (state === "errored") this.closed.fail(storedError);
    sink.lock = this;
    sink.show();
  }

  get isHeld() {
    return this.sink.lock === this;
  }

  release() {
    if (!this.isHeld) return;
    const error = stateError(`${RELEASED} used to monitor the stream's state`, "Writer has been released");
    this.ready = this.ready.fail(error);
    this.closed = this.closed.fail(error);
    this.sink.lock = null;
    this.sink.show();
  }
}

module.exports = { RELEASED, WriteLock };
