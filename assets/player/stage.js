// The diagram: one of its two layouts, fitted to the room, at a stop or on the way between two.
import { clamp, el, isOneColumn, setAttributes, svgEl } from "./dom.js";
import { holdDrawing } from "./shapes.js";

/** Below this scale the type is too small, and the diagram scrolls instead. */
const LEAST_SCALE = 0.8;
const MOST_SCALE = 1.5;

export class StageView {
  /** @type {keyof Sized<Stage>} */
  size = "wide";
  scale = 1;
  /** The sprite that has moved furthest since the last drawing. @type {SVGGElement | null} */
  mover = null;
  /** @type {Sprite[]} */
  #drawn = [];
  #earlier = svgEl("g");
  #later = svgEl("g");
  #veil = svgEl("g", {}, svgEl("rect", { class: "ground", width: "100%", height: "100%" }), this.#later);
  #sprites = svgEl("g");
  /** @type {Map<number, SVGGElement>} */
  #spriteNodes = new Map();
  picture = svgEl("svg", { class: "drawing", role: "img" }, this.#earlier, this.#veil, this.#sprites);
  /** Over the picture, for what can be pointed at. */
  overlay = el("div", "overlay");
  sheet = el("div", "sheet", this.picture, this.overlay);
  node = el("div", "stage", this.sheet);

  /** @param {Show} show */
  constructor(show) {
    this.show = show;
  }

  get layout() {
    return this.show.stages[this.size];
  }

  get cards() {
    return Array.from(this.#sprites.children);
  }

  fit() {
    const [width, height] = [this.node.offsetWidth - 24, isOneColumn() ? Infinity : this.node.offsetHeight - 12];
    if (width <= 0) return;
    const { wide } = this.show.stages;
    this.size = width / wide.width >= LEAST_SCALE ? "wide" : "narrow";
    const { layout } = this;
    const [least, most] = this.size === "wide" ? [LEAST_SCALE, MOST_SCALE] : [1, 1.15];
    const fitted = clamp(Math.min(width / layout.width, height / layout.height), least, most);
    // The margins give way before the type does.
    this.scale = Math.min(fitted, this.node.offsetWidth / layout.width);
    setAttributes(this.picture, { viewBox: `0 0 ${layout.width} ${layout.height}` });
    this.sheet.style.width = `${layout.width * this.scale}px`;
  }

  /** @param {Still} still */
  showStill(still) {
    this.#draw(still.backdrop, null, 0, still.sprites);
  }

  /** What the shown backdrop has that `plain` lacks, such as a page's highlights. @param {Still} plain */
  additionsTo(plain) {
    const [{ drawings }, shown] = [this.show, Number(this.#earlier.dataset.drawing)];
    const [usual, nodes] = [new Set(drawings[plain.backdrop]), this.#earlier.firstElementChild?.children ?? []];
    return Array.from(nodes).filter((_, index) => !usual.has(drawings[shown][index]));
  }

  /** @param {StopIndex} from @param {Move} move To the next stop. @param {number} part From 0 to 1. */
  showBetween(from, move, part) {
    const [first, last] = [this.layout.stills[from], this.layout.stills[from + 1]];
    const samples = [{ fade: 0, sprites: first.sprites }, ...move.samples, { fade: 1, sprites: last.sprites }];
    const place = part * (samples.length - 1);
    const index = Math.min(Math.floor(place), samples.length - 2);
    const [before, after, share] = [samples[index], samples[index + 1], place - index];
    this.#draw(first.backdrop, last.backdrop, mix(before.fade, after.fade, share), glide(before.sprites, after.sprites, share));
  }

  /** @param {Drawing} earlier @param {Drawing | null} later @param {number} fade @param {Sprite[]} sprites */
  #draw(earlier, later, fade, sprites) {
    holdDrawing(this.#earlier, this.show, earlier);
    holdDrawing(this.#later, this.show, later === earlier ? null : later);
    setAttributes(this.#veil, { opacity: later === earlier ? 0 : fade });
    const distances = sprites.map(([key, , x, y]) => {
      const [, , oldX, oldY] = this.#drawn.find((sprite) => sprite[0] === key) ?? [key, 0, x, y];
      return Math.hypot(x - oldX, y - oldY);
    });
    const known = this.#spriteNodes;
    this.#spriteNodes = new Map();
    const nodes = sprites.map(([key, drawing, x, y, opacity]) => {
      const node = known.get(key) ?? svgEl("g");
      known.delete(key);
      this.#spriteNodes.set(key, node);
      holdDrawing(node, this.show, drawing);
      setAttributes(node, { transform: `translate(${x} ${y})`, opacity });
      return node;
    });
    [this.#drawn, this.mover] = [sprites, nodes[distances.indexOf(Math.max(0.5, ...distances))] ?? null];
    const shown = this.#sprites.children;
    if (nodes.length !== shown.length || nodes.some((node, index) => node !== shown[index]))
      this.#sprites.replaceChildren(...nodes);
  }
}

/** @param {number} from @param {number} to @param {number} share */
function mix(from, to, share) {
  return from + (to - from) * share;
}

/** A sprite that only one of the samples has fades. @param {Sprite[]} before @param {Sprite[]} after @param {number} share */
function glide(before, after, share) {
  // The nearer sample gives each its looks, and their order.
  const [near, far, away] = share < 0.5 ? [before, after, share] : [after, before, 1 - share];
  const unmatched = new Map(far.map((sprite) => [sprite[0], sprite]));
  const sprites = near.map(
    /** @returns {Sprite} */ ([key, drawing, x, y, opacity]) => {
      const [, , farX, farY, farOpacity] = unmatched.get(key) ?? [key, drawing, x, y, 0];
      unmatched.delete(key);
      return [key, drawing, mix(x, farX, away), mix(y, farY, away), mix(opacity, farOpacity, away)];
    },
  );
  for (const [key, drawing, x, y, opacity] of unmatched.values()) sprites.push([key, drawing, x, y, opacity * away]);
  return sprites;
}
