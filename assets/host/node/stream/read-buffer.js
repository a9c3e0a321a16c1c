// The chunks that a readable side holds, and how they are decoded, cut and joined.
const { Queue } = require("node/stream/queue");
const { Side, toBuffer } = require("node/stream/side");

class ReadBuffer extends /** @type {typeof import("./side").Side} */ (Side) {
  /** Whether the source has pushed null. */
  ended = false;
  /** @type {{ encoding: string, write(chunk: unknown): string, end(): string } | null} */
  decoder = null;
  /** @type {import("./queue").Queue<any>} */
  #pieces = new Queue();

  /**
   * @param {import("./lifecycle").Lifecycle} life
   * @param {any} options
   * @param {boolean} isDuplex
   */
  constructor(life, options, isDuplex) {
    super(life, "readable", options, isDuplex);
    if (options?.encoding) this.setEncoding(options.encoding);
  }

  get buffer() {
    return this.#pieces.toArray();
  }

  get encoding() {
    return this.decoder?.encoding ?? null;
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    const decoder = new (require("node/chunk-decoder").StringDecoder)(encoding);
    this.decoder = decoder;
    if (this.length === 0) return;
    const text = this.#pieces.takeAll().map((piece) => decoder.write(piece)).join("");
    if (text) this.#pieces.push(text);
    this.length = text.length;
  }

  /**
   * Outside object mode. Text stays text if the consumer wants it in that encoding, or if it will not be decoded again.
   * @type {(chunk: unknown, encoding: string | undefined, isPutBack: boolean) => any} Undefined for a wrong kind of chunk.
   */
  toPiece(chunk, encoding, isPutBack) {
    const given = encoding || this.defaultEncoding;
    if (typeof chunk !== "string" || !this.decoder) return toBuffer(chunk, given);
    if (given === this.decoder.encoding) return chunk;
    return isPutBack ? toBuffer(chunk, given).toString(this.decoder.encoding) : toBuffer(chunk, given);
  }

  /** @type {(piece: any, goesFirst: boolean) => void} */
  store(piece, goesFirst) {
    if (goesFirst) this.#pieces.unshift(piece);
    else this.#pieces.push(piece);
    this.length += this.objectMode ? 1 : piece.length;
    this.showLength();
  }

  /** @type {(wanted: number, isFlowing: boolean | null) => number} How much a `read` can have. */
  available(wanted, isFlowing) {
    if (wanted <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(wanted)) return isFlowing && this.length > 0 ? this.#pieces.first.length : this.length;
    if (wanted <= this.length) return wanted;
    return this.ended ? this.length : 0;
  }

  /** @param {number} amount No more than there is. */
  take(amount) {
    const chunk = this.objectMode || this.#pieces.first.length === amount ? this.#pieces.shift() : this.#cut(amount);
    this.length -= amount;
    this.showLength();
    return chunk;
  }

  /** @param {number} amount */
  #cut(amount) {
    const parts = [];
    for (let missing = amount; missing > 0; ) {
      const piece = this.#pieces.shift();
      if (piece.length > missing) this.#pieces.unshift(piece.slice(missing));
      parts.push(piece.length > missing ? piece.slice(0, missing) : piece);
      missing -= piece.length;
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join("") : require("node/buffer").Buffer.concat(parts);
  }
}

module.exports = { ReadBuffer };
