// Every class of web streams, as Node's `stream/web` has them. Each global loads only its own module.
const { refuseCalls } = require("web/idl");
const { CompressionStream, DecompressionStream } = require("web/streams/compression");
const { ReadableByteStreamController, ReadableStreamDefaultController } = require("web/streams/controllers");
const { ReadableStream, ReadableStreamDefaultReader } = require("web/streams/readable");
const { ByteLengthQueuingStrategy, CountQueuingStrategy } = require("web/streams/strategies");
const { TextDecoderStream, TextEncoderStream } = require("web/streams/text");
const { TransformStream, TransformStreamDefaultController } = require("web/streams/transform");
const { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter } = require("web/streams/writable");

module.exports = {
  ReadableStream,
  ReadableStreamDefaultReader,
  ReadableByteStreamController,
  ReadableStreamDefaultController,
  TransformStream,
  TransformStreamDefaultController,
  WritableStream,
  WritableStreamDefaultWriter,
  WritableStreamDefaultController,
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  TextEncoderStream,
  TextDecoderStream,
  CompressionStream,
  DecompressionStream,
};
refuseCalls(module.exports, "stream/web", ["ReadableStreamBYOBReader", "ReadableStreamBYOBRequest"]);
