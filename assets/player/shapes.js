// Drawings, as SVG. Their colours are CSS variables, so a change of theme needs no redrawing.
import { el, svgEl } from "./dom.js";

/** @param {Colour} colour */
export function cssColour(colour) {
  return `var(--c${colour})`;
}

/** The `style` that gives an element its `--hue`. @param {Colour} colour */
export function hueStyle(colour) {
  return `--hue:${cssColour(colour)}`;
}

/** @param {Show} show */
export function paletteSheet(show) {
  const rule = (/** @type {0 | 1} */ theme) =>
    `:root{${show.palette.map((pair, index) => `--c${index}:${pair[theme]}`).join(";")}}`;
  return el("style", {}, `${rule(0)}@media (prefers-color-scheme:dark){${rule(1)}}`);
}

/** @param {Show} show @param {Drawing} drawing */
export function drawingNode(show, drawing) {
  const group = svgEl("g");
  for (const shape of show.drawings[drawing]) group.append(shapeNode(show, show.shapes[shape]));
  return group;
}

/**
 * Makes `group` hold a drawing, unless it does already.
 * @param {SVGElement} group @param {Show} show @param {Drawing | null} drawing
 */
export function holdDrawing(group, show, drawing) {
  if (group.dataset.drawing === String(drawing)) return;
  group.dataset.drawing = String(drawing);
  group.replaceChildren(drawing === null ? "" : drawingNode(show, drawing));
}

/** @param {Show} show @param {Shape} shape */
function shapeNode(show, shape) {
  switch (shape[0]) {
    case "rect": {
      const [, [x, y, width, height], radius, inside, ...stroke] = shape;
      const rx = Math.min(radius, width / 2, height / 2);
      const box = { x, y, width: Math.max(width, 0), height: Math.max(height, 0), rx: Math.max(rx, 0) };
      return svgEl("rect", { ...box, style: `fill:${cssColour(inside)};${strokeStyle(...stroke)}` });
    }
    case "line": {
      const [, points, ...stroke] = shape;
      return svgEl("polyline", { points: points.join(" "), style: `fill:none;${strokeStyle(...stroke)}` });
    }
    case "polygon":
      return svgEl("polygon", { points: shape[1].join(" "), style: `fill:${cssColour(shape[2])}` });
    case "text": {
      const [, x, y, text, font, size, ink] = shape;
      return svgEl("text", { x, y, class: `font-${font}`, "font-size": size, style: `fill:${cssColour(ink)}` }, text);
    }
    case "image": {
      const [, [x, y, width, height], image] = shape;
      return svgEl("image", { x, y, width, height, preserveAspectRatio: "none", href: show.images[image] });
    }
  }
}

/** @param {Colour} colour @param {number} width @param {boolean} isDashed */
function strokeStyle(colour, width, isDashed) {
  return width > 0 ? `stroke:${cssColour(colour)};stroke-width:${width}${isDashed ? ";stroke-dasharray:4" : ""}` : "";
}
