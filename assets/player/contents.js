// The list of a file's lessons, by chapter.
import { say, theBook } from "./book.js";
import { documentPage } from "./closing.js";
import { el, icon } from "./dom.js";
import { changeProgress, isEntryDone, lessonProgress, readProgress } from "./progress.js";
import { linkTo } from "./routes.js";

export function contentsPage() {
  const [{ title, entries, setId }, progress] = [theBook(), readProgress()];
  const done = entries.map((entry) => isEntryDone(progress, entry));
  const hasCore = setId === null && entries.some((entry) => entry.isCore) && !entries.every((entry) => entry.isCore);
  /** @type {{ name: string, list: HTMLElement }[]} */
  const chapters = [];
  for (const [index, entry] of entries.entries()) {
    const name = entry.chapter || (entry.isPuzzle ? say("puzzles") : "");
    // Homework keeps the order that it was set in.
    let chapter = (setId === null ? chapters : chapters.slice(-1)).find((it) => it.name === name);
    if (!chapter) chapters.push((chapter = { name, list: el("ol", "entries") }));
    const tick = el("span", `tick${done[index] ? " is-done" : ""}`, done[index] && icon("right", say("done")));
    const tag = entry.isPuzzle ? el("span", "tag", say("puzzle")) : hasCore && entry.isCore && el("span", "tag", say("core"));
    const words = el("span", "about", el("strong", {}, entry.title), el("span", "quiet", entry.goal));
    chapter.list.append(el("li", {}, linkTo({ entry: index }, "entry", tick, words, tag)));
  }
  const next = done.indexOf(false);
  const hasBegun = done.includes(true) || entries.some((entry) => lessonProgress(progress, entry).page > 0);
  return documentPage(
    "contents",
    el("p", "standing is-plain", say("done-of", { done: done.filter(Boolean).length, all: entries.length })),
    el("h1", {}, title),
    setId !== null && el("p", "quiet", say("homework-intro"), " ", say("practice-note")),
    hasCore && el("p", "quiet", say("core-note")),
    setId !== null && storageWarning(),
    next >= 0 && linkTo({ entry: next }, "button is-main", say(hasBegun ? "continue" : "start", { title: entries[next].title })),
    ...chapters.map(({ name, list }) => el("section", {}, name !== "" && el("h2", {}, name), list)),
    setId !== null && linkTo("summary", next < 0 ? "button is-main" : "button", say("to-summary")),
  );
}

export function storageWarning() {
  return changeProgress(() => {}) ? null : el("p", "warning", say("not-kept"));
}
