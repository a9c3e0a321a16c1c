// Aborting a pipe lets the write in progress end, then aborts the sink and cancels the source.
const stop = new AbortController();
let next = 0;
const source = new ReadableStream({
  pull: (controller) => controller.enqueue(++next),
  cancel: (reason) => console.log("source cancelled:", reason),
});
const sink = new WritableStream({
  async write(number) {
    console.log("writing", number);
    await new Promise((resolve) => setTimeout(resolve, 20));
    if (number === 2) stop.abort("enough");
    console.log("wrote", number);
  },
  abort: (reason) => console.log("sink aborted:", reason),
});
await source.pipeTo(sink, { signal: stop.signal }).catch((reason) => console.log("pipe rejected:", reason));
console.log("locked:", source.locked, sink.locked);
