// What each host says to the usual slips.
const attempt = async (slip) => {
  try {
    await slip();
  } catch (error) {
    console.log(error.name, error.message);
  }
};
let source;
const readable = new ReadableStream({ start(controller) { source = controller; } });
const reader = readable.getReader();
await attempt(() => readable.getReader());
await attempt(() => readable.pipeTo(new WritableStream()));
await attempt(() => readable.pipeThrough(new WritableStream()));
source.close();
await attempt(() => source.enqueue("late"));
reader.releaseLock();
await attempt(() => reader.read());
const writer = new WritableStream().getWriter();
await writer.close();
await attempt(() => writer.write("late"));
await attempt(() => new ReadableStream({ type: "bytes", start: (controller) => controller.enqueue("text") }));
await attempt(() => new ReadableStream({}, { highWaterMark: -1 }));
