// The everyday calls of a 2D canvas: https://html.spec.whatwg.org/#2dcontext. The core keeps what is drawn.
const host = require("host");
const { setStringTag } = require("web/events");
const { CanvasPath, multiply } = require("dom/canvas-path");
const { refuse } = require("dom/interfaces");
const { wrap } = require("dom/registry");

const { dom } = host;
/** Where a line of text stands, as shares of its width and its size. */
const ALIGNS = new Map([["center", 0.5], ["right", 1], ["end", 1]]);
const BASELINES = new Map([["top", 0.8], ["hanging", 0.7], ["middle", 0.3], ["bottom", -0.2], ["ideographic", -0.2]]);

class CanvasGradient {
  /** @type {[number, string][]} */
  stops = [];
  /** @param {number[]} ends */
  constructor(ends) {
    this.ends = ends.map(Number);
  }
  /** @type {(offset: number, color: string) => void} */
  addColorStop(offset, color) {
    this.stops.push([Number(offset), `${color}`]);
    this.stops.sort(([a], [b]) => a - b);
  }
}

const initialState = () => ({
  /** @type {string | CanvasGradient} */ fillStyle: "#000000",
  /** @type {string | CanvasGradient} */ strokeStyle: "#000000",
  globalAlpha: 1,
  lineWidth: 1,
  lineCap: "butt",
  lineJoin: "miter",
  font: "10px sans-serif",
  textAlign: "start",
  textBaseline: "alphabetic",
  /** @type {number[]} */ dashes: [],
});

/** @type {(given: unknown) => string | CanvasGradient | undefined} */
function styleOf(given) {
  if (given instanceof CanvasGradient) return given;
  const [red, green, blue, alpha] = dom.color(`${given}`) ?? [];
  if (alpha === undefined) return undefined;
  const hex = [red, green, blue].map((part) => Number(part).toString(16).padStart(2, "0")).join("");
  return alpha === 255 ? `#${hex}` : `rgba(${red}, ${green}, ${blue}, ${Math.round(alpha / 2.55) / 100})`;
}

class CanvasRenderingContext2D {
  #id;
  #state = initialState();
  #path = new CanvasPath();
  /** @type {[ReturnType<typeof initialState>, number[]][]} */
  #saved = [];

  static {
    const prototype = /** @type {Record<string, any>} */ (this.prototype);
    /** @type {Record<string, (given: unknown) => unknown>} */
    const readers = { fillStyle: styleOf, strokeStyle: styleOf, globalAlpha: (it) => (Number(it) >= 0 && Number(it) <= 1 ? Number(it) : undefined), lineWidth: (it) => (Number(it) > 0 && Number(it) < Infinity ? Number(it) : undefined) };
    for (const name of Object.keys(initialState()).filter((name) => name !== "dashes")) {
      Object.defineProperty(prototype, name, {
        get() {
          return this.#state[name];
        },
        set(given) {
          this.#state[name] = (readers[name] ?? String)(given) ?? this.#state[name];
        },
      });
    }
    for (const name of ["moveTo", "lineTo", "closePath", "rect", "roundRect", "arc", "ellipse", "quadraticCurveTo", "bezierCurveTo"]) {
      /** @type {(this: CanvasRenderingContext2D, ...given: unknown[]) => void} */
      prototype[name] = function (...given) {
        Reflect.get(this.#path, name).apply(this.#path, given);
      };
    }
  }

  /** @param {number} id */
  constructor(id) {
    this.#id = id;
  }
  get canvas() {
    return wrap(this.#id);
  }

  save() {
    this.#saved.push([{ ...this.#state }, this.#path.matrix]);
  }
  restore() {
    [this.#state, this.#path.matrix] = this.#saved.pop() ?? [this.#state, this.#path.matrix];
  }
  transform(/** @type {number[]} */ ...matrix) {
    if (matrix.length === 6 && matrix.map(Number).every(Number.isFinite)) this.#path.matrix = multiply(this.#path.matrix, matrix);
  }
  setTransform(/** @type {number[]} */ ...matrix) {
    this.resetTransform();
    this.transform(...matrix);
  }
  resetTransform() {
    this.#path.matrix = new CanvasPath().matrix;
  }
  translate(x = 0, y = 0) {
    this.transform(1, 0, 0, 1, x, y);
  }
  scale(x = 1, y = 1) {
    this.transform(x, 0, 0, y, 0, 0);
  }
  rotate(angle = 0) {
    this.transform(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0);
  }
  setLineDash(/** @type {number[]} */ dashes) {
    this.#state.dashes = dashes.map(Number).filter((length) => length > 0);
  }
  createLinearGradient(/** @type {number[]} */ ...ends) {
    return new CanvasGradient(ends);
  }
  createRadialGradient(/** @type {number[]} */ ...ends) {
    return new CanvasGradient(ends);
  }

  beginPath() {
    this.#path = new CanvasPath(this.#path.matrix);
  }
  fill(rule = "nonzero") {
    this.#draw("fill", this.#state.fillStyle, { path: this.#path.text, evenodd: rule === "evenodd" });
  }
  stroke() {
    this.#stroke(this.#path.text);
  }
  fillRect(/** @type {number[]} */ ...box) {
    this.#draw("fill", this.#state.fillStyle, { path: this.#outline(box), evenodd: false });
  }
  strokeRect(/** @type {number[]} */ ...box) {
    this.#stroke(this.#outline(box));
  }
  clearRect(/** @type {number[]} */ ...box) {
    dom.draw(this.#id, { kind: "clear", path: this.#outline(box) });
  }
  /** The page draws no images, on a canvas either. */
  drawImage() {}
  measureText(words = "") {
    return { width: dom.textWidth(this.#text(words)) };
  }
  fillText(words = "", x = 0, y = 0) {
    const [text, { textAlign, textBaseline }] = [this.#text(words), this.#state];
    const place = [x - (ALIGNS.get(textAlign) ?? 0) * dom.textWidth(text), Number(y) + (BASELINES.get(textBaseline) ?? 0) * text.size];
    if (place.every(Number.isFinite)) this.#draw("text", this.#state.fillStyle, { text, matrix: multiply(this.#path.matrix, [1, 0, 0, 1, ...place]) });
  }

  /** @param {unknown} words */
  #text(words) {
    const { font } = this.#state;
    const [, number = 10, unit] = /([\d.]+)(px|pt|r?em)/.exec(font) ?? [];
    const size = Number(number) * (unit === "pt" ? 4 / 3 : unit?.endsWith("em") ? 16 : 1);
    return { words: `${words}`.toWellFormed(), size, bold: /bold|\b[6-9]00\b/.test(font), monospace: /mono|courier/i.test(font) };
  }
  /** @param {number[]} box */
  #outline(box) {
    const path = new CanvasPath(this.#path.matrix);
    path.rect(...box);
    return path.text;
  }
  /** @param {string} path */
  #stroke(path) {
    const [{ strokeStyle, lineWidth, lineCap, lineJoin, dashes }, [a, b, c, d]] = [this.#state, this.#path.matrix];
    const scale = Math.sqrt(Math.abs(a * d - b * c));
    this.#draw("stroke", strokeStyle, { path, width: lineWidth * scale, cap: lineCap, join: lineJoin, dashes: dashes.map((it) => it * scale) });
  }
  /** @type {(kind: string, style: string | CanvasGradient, rest: object) => void} */
  #draw(kind, given, rest) {
    const style = typeof given === "string" ? given : { ends: given.ends, stops: given.stops, matrix: this.#path.matrix };
    dom.draw(this.#id, { kind, style, alpha: this.#state.globalAlpha, ...rest });
  }
}
refuse(CanvasRenderingContext2D, {
  methods: ["arcTo", "clip", "createImageData", "createPattern", "getImageData", "getTransform", "isPointInPath", "putImageData", "strokeText"],
  properties: ["filter", "globalCompositeOperation"],
});
[CanvasGradient, CanvasRenderingContext2D].forEach(setStringTag);

/** @type {Map<number, CanvasRenderingContext2D>} */
const contexts = new Map();

/** What a canvas's members do, given its id. */
const members = {
  /** @type {(id: number, kind: string) => CanvasRenderingContext2D | undefined} */
  getContext(id, kind) {
    if (kind !== "2d") host.unsupported(`getContext("${kind}")`);
    if (!contexts.has(id)) contexts.set(id, new CanvasRenderingContext2D(id));
    return contexts.get(id);
  },
};

module.exports = { CanvasGradient, CanvasRenderingContext2D, members };
