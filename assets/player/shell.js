// The frame around everything: the bar at the top, and the view that an address leads to.
import { hasContents, say, theBook, unpackShow } from "./book.js";
import { closingPage, documentPage } from "./closing.js";
import { contentsPage } from "./contents.js";
import { el, fill, icon, svgEl } from "./dom.js";
import { LessonView } from "./lesson.js";
import { lessonProgress, readProgress } from "./progress.js";
import { linkTo } from "./routes.js";
import { RunView } from "./run.js";
import { summaryPage } from "./summary.js";

/** @typedef {{ node: HTMLElement, start?(): void, close?(): void, press?(event: KeyboardEvent): boolean }} View */

export class Shell {
  #bar = el("header", "bar");
  node = el("div", "shell", this.#bar);
  /** @type {View | null} */
  #view = null;
  #openings = 0;

  /** @param {import("./routes.js").Route} route */
  async open(route) {
    const opening = ++this.#openings;
    const view = await viewOf(route).catch(failureView);
    if (opening !== this.#openings) return view.close?.();
    const before = this.#view;
    before?.close?.();
    this.#view = view;
    const entry = typeof route === "string" ? null : theBook().entries[route.entry];
    document.title = entry && hasContents() ? `${entry.title} · ${theBook().title}` : theBook().title;
    fill(this.#bar, ...barParts(route, entry));
    fill(this.node, this.#bar, view.node);
    view.start?.();
    view.node.tabIndex = -1;
    // At first the focus stays where it is, which may be in a page that embeds this one.
    if (before) view.node.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isTyping = event.target instanceof Element && event.target.matches("textarea, input:not([type=range])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (this.#view?.press?.(event)) event.preventDefault();
  }
}

/** @param {import("./routes.js").Route} route @returns {Promise<View>} */
async function viewOf(route) {
  if (typeof route === "string") return { node: route === "contents" ? contentsPage() : summaryPage() };
  const show = await unpackShow(route.entry);
  if (show.pages.length === 0) return new RunView(show);
  const page = route.page ?? lessonProgress(readProgress(), theBook().entries[route.entry]).page;
  return page < show.pages.length ? new LessonView(route.entry, show, page) : { node: closingPage(route.entry, show) };
}

/** @param {unknown} error @returns {View} */
function failureView(error) {
  console.error(error);
  return { node: documentPage("failure", el("p", { class: "warning", role: "alert" }, say("cannot-open"))) };
}

/** @param {import("./routes.js").Route} route @param {Entry | null} entry */
function barParts(route, entry) {
  const { title, setId } = theBook();
  const ring = svgEl("circle", { class: "ring", cx: 10, cy: 11, r: 7.5 });
  const logo = svgEl("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, ring, svgEl("circle", { cx: 15.5, cy: 5, r: 3.2 }));
  const label = el("span", { "aria-hidden": true }, say("contents"));
  const hasWayBack = hasContents() && route !== "contents";
  return [
    el("span", `brand${hasWayBack ? " gives-way" : ""}`, logo, el("span", {}, "Loopscope")),
    hasWayBack && linkTo("contents", "bar-link to-contents", icon("contents", say("contents")), label),
    entry?.chapter ? el("span", "chapter", entry.chapter) : null,
    route !== "contents" && el(entry ? "h1" : "span", "title", entry?.title ?? title),
    setId !== null && route !== "summary" && linkTo("summary", "bar-link to-summary", say("summary")),
  ];
}
