// What follows a lesson's last page: its rule, its puzzle, and the way on.
import { hasContents, say, theBook } from "./book.js";
import { el } from "./dom.js";
import { changeProgress, lessonProgress, readProgress, unsolvedQuestions } from "./progress.js";
import { richNodes } from "./prose.js";
import { linkTo } from "./routes.js";

/** @param {number} index @param {Show} show */
export function closingPage(index, show) {
  const entry = theBook().entries[index];
  changeProgress((progress) => Object.assign(lessonProgress(progress, entry), { isRead: true, page: 0 }));
  const open = unsolvedQuestions(readProgress(), entry);
  const solved = say(entry.isPuzzle ? "puzzle-solved" : "lesson-solved");
  const [main, ...others] = waysOn(index);
  return documentPage(
    "closing",
    open.length > 0 ? el("p", "standing is-open", say("questions-left", { count: open.length })) : el("p", "standing", solved),
    el("h1", {}, entry.title),
    show.takeaway.length > 0 && el("section", "takeaway", el("h2", {}, say("takeaway")), ...richNodes(show.takeaway)),
    linkTo(main[0], "button is-main", main[1]),
    ...others.map(([route, label]) => linkTo(route, "button", label)),
    el(
      "p",
      "links",
      linkTo({ entry: index, page: show.pages.length - 1 }, "link", say("back-to-lesson")),
      ...open.map(({ page }) => linkTo({ entry: index, page }, "link", say("open-question", { page: page + 1 }))),
    ),
  );
}

/** A page of text that scrolls, with no run on it. @param {string} name @param {import("./dom.js").Child[]} children */
export function documentPage(name, ...children) {
  return el("main", `document ${name}`, el("div", "column", ...children));
}

/** The likeliest first. @param {number} index */
function waysOn(index) {
  const { entries, setId } = theBook();
  const { puzzle, isPuzzle } = entries[index];
  const ways = /** @type {[import("./routes.js").Route, string][]} */ ([]);
  if (puzzle !== null) ways.push([{ entry: puzzle, page: 0 }, say("try-puzzle", { title: entries[puzzle].title })]);
  // In a course, a lesson's puzzle leads back to the lessons. Homework is worked through in its order.
  const owner = isPuzzle && setId === null ? entries.findIndex((entry) => entry.puzzle === index) : -1;
  const after = (/** @type {number} */ from) =>
    entries.findIndex((entry, at) => at > from && at !== puzzle && (setId !== null || entry.isPuzzle === entries[from].isPuzzle));
  for (const next of new Set([owner, index].filter((from) => from >= 0).map(after))) {
    const label = next >= 0 && say(entries[next].isPuzzle ? "next-puzzle" : "next-lesson", { title: entries[next].title });
    if (label) ways.push([{ entry: next }, label]);
  }
  if (setId !== null) ways.push(["summary", say("to-summary")]);
  else if (ways.length === 0)
    ways.push(hasContents() ? ["contents", say("contents")] : [{ entry: index, page: 0 }, say("start-again")]);
  return ways;
}
