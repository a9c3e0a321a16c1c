// Text survives encoding, packing, unpacking and decoding, even when a character is cut in two.
const text = new ReadableStream({
  start(controller) {
    for (const piece of ["caf\u00e9 \ud83d", "\ude00 ", "la ".repeat(100)]) controller.enqueue(piece);
    controller.close();
  },
});
const packed = await new Response(text.pipeThrough(new TextEncoderStream()).pipeThrough(new CompressionStream("gzip"))).blob();
console.log("smaller:", packed.size < 100);
let result = "";
for await (const piece of packed.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(new TextDecoderStream())) result += piece;
console.log(result.length, result.slice(0, 10));
const damaged = new Blob(["not gzip"]).stream().pipeThrough(new DecompressionStream("gzip"));
await damaged.getReader().read().catch((error) => console.log(error.name, error.message));
