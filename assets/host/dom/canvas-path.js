// A canvas's current path, as SVG path text in the canvas's own pixels.
const TURN = 2 * Math.PI;

/** @type {(outer: number[], inner: number[]) => number[]} */
function multiply([a, b, c, d, e, f], [g, h, i, j, k, l]) {
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

class CanvasPath {
  text = "";
  constructor(matrix = [1, 0, 0, 1, 0, 0]) {
    this.matrix = matrix;
  }

  /** @type {(command: string, numbers: number[]) => void} A call with a number that is not finite is ignored. */
  #add(command, numbers) {
    const [a, b, c, d, e, f] = this.matrix;
    let points = "";
    for (let at = 0; at < numbers.length; at += 2) {
      const [x, y] = [a * numbers[at] + c * numbers[at + 1] + e, b * numbers[at] + d * numbers[at + 1] + f];
      if (!Number.isFinite(x + y)) return;
      if (this.text === "" && command !== "M") this.text = `M${x} ${y}`;
      points += ` ${x} ${y}`;
    }
    this.text += command + points;
  }

  moveTo(x = NaN, y = NaN) {
    this.#add("M", [x, y]);
  }
  lineTo(x = NaN, y = NaN) {
    this.#add("L", [x, y]);
  }
  quadraticCurveTo(/** @type {number[]} */ ...points) {
    this.#add("Q", points.slice(0, 4));
  }
  bezierCurveTo(/** @type {number[]} */ ...points) {
    this.#add("C", points.slice(0, 6));
  }
  closePath() {
    if (this.text !== "") this.text += "Z";
  }
  rect(/** @type {number[]} */ ...box) {
    const [x, y, width, height] = box.map(Number);
    if (!Number.isFinite(x + y + width + height)) return;
    this.moveTo(x, y);
    this.#add("L", [x + width, y, x + width, y + height, x, y + height]);
    this.closePath();
  }
  roundRect(x = 0, y = 0, width = 0, height = 0, /** @type {number | number[]} */ radii = 0) {
    const [a, b = a, c = a, d = b] = [radii].flat().map((radius) => Math.min(radius, Math.abs(width) / 2, Math.abs(height) / 2));
    this.moveTo(x + a, y);
    this.arc(x + width - b, y + b, b, -TURN / 4, 0);
    this.arc(x + width - c, y + height - c, c, 0, TURN / 4);
    this.arc(x + d, y + height - d, d, TURN / 4, TURN / 2);
    this.arc(x + a, y + a, a, TURN / 2, 0.75 * TURN);
    this.closePath();
  }
  arc(x = 0, y = 0, radius = 0, start = 0, end = 0, isBackwards = false) {
    this.ellipse(x, y, radius, radius, 0, start, end, isBackwards);
  }
  ellipse(x = 0, y = 0, across = 0, down = 0, tilt = 0, start = 0, end = 0, isBackwards = false) {
    const way = isBackwards ? start - end : end - start;
    const isWhole = way >= TURN || (way < 0 && way % TURN === 0);
    const sweep = (isWhole ? TURN : ((way % TURN) + TURN) % TURN) * (isBackwards ? -1 : 1);
    const [outer, cos, sin] = [this.matrix, Math.cos(tilt), Math.sin(tilt)];
    this.matrix = multiply(outer, [across * cos, across * sin, -down * sin, down * cos, x, y]);
    this.lineTo(Math.cos(start), Math.sin(start));
    // A curve for each quarter turn or less.
    const pieces = Math.ceil(Math.abs(sweep) / (TURN / 4));
    const reach = (4 / 3) * Math.tan(sweep / pieces / 4);
    for (let piece = 0; piece < pieces; piece++) {
      const [from, to] = [start + (sweep * piece) / pieces, start + (sweep * (piece + 1)) / pieces];
      const [x0, y0, x1, y1] = [Math.cos(from), Math.sin(from), Math.cos(to), Math.sin(to)];
      this.#add("C", [x0 - reach * y0, y0 + reach * x0, x1 + reach * y1, y1 - reach * x1, x1, y1]);
    }
    this.matrix = outer;
  }
}

module.exports = { CanvasPath, multiply };
