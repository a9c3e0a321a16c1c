// Sentences and Markdown, as elements.
import { theBook } from "./book.js";
import { el } from "./dom.js";
import { linkTo } from "./routes.js";

const RICH_TAGS = /** @type {const} */ (["p", "ul", "ol", "li", "strong", "em", "code", "pre", "br"]);

/** @param {Sentence} sentence */
export function sentenceNodes(sentence) {
  return sentence.map(([text, isCode]) => (isCode ? el("code", {}, text) : text));
}

/** @param {Sentence} sentence */
export function plainText(sentence) {
  return sentence.map(([text]) => text).join("");
}

/** @param {Rich[]} parts @returns {(Node | string)[]} */
export function richNodes(parts) {
  return parts.map((part) => {
    if (typeof part === "string") return part;
    const children = richNodes(part.children);
    if (part.tag === "a") return richLink(part.href ?? "", children);
    return el(RICH_TAGS.find((tag) => tag === part.tag) ?? "span", {}, ...children);
  });
}

/**
 * A link to anything but the web or a lesson in this file is plain text.
 * @param {string} href @param {(Node | string)[]} children
 */
function richLink(href, children) {
  if (/^https?:\/\//i.test(href)) return el("a", { href, target: "_blank", rel: "noopener noreferrer" }, ...children);
  const entry = theBook().entries.findIndex(({ id }) => href === `lesson:${id}`);
  return entry < 0 ? el("span", {}, ...children) : linkTo({ entry }, "", ...children);
}
