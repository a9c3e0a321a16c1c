// Each host pipes at a pace of its own, counted here in rounds of microtasks.
let round = 0;
(function count() { if (++round < 60) Promise.resolve().then(count); })();
let next = 0;
new ReadableStream({
  pull(controller) {
    console.log("pull", round);
    if (++next > 3) controller.close();
    else controller.enqueue(next);
  },
})
  .pipeThrough(new TransformStream({
    transform(number, controller) { console.log("transform", round); controller.enqueue(number * 2); },
    flush() { console.log("flush", round); },
  }))
  .pipeTo(new WritableStream({
    async write(number) { console.log("write", number, round); },
    close() { console.log("close", round); },
  }))
  .then(() => console.log("piped", round));
