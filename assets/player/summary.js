// The end of homework: how the first answers went, and the file to hand in.
import { say, theBook } from "./book.js";
import { documentPage } from "./closing.js";
import { storageWarning } from "./contents.js";
import { button, el, fill, icon } from "./dom.js";
import { changeProgress, freshProgress, isEntryDone, lessonProgress, readProgress } from "./progress.js";
import { goTo, linkTo } from "./routes.js";

export function summaryPage() {
  const { lessons } = currentResults();
  const firsts = lessons.flatMap((lesson) => lesson.questions.map((question) => question.first));
  const [right, open] = [firsts.filter((first) => first?.isRight).length, firsts.filter((first) => first === null).length];
  const unread = theBook().entries.filter((entry) => entry.questions.length === 0 && !isEntryDone(readProgress(), entry));
  return documentPage(
    "summary",
    open > 0 && el("p", "standing is-open", say("unanswered", { count: open })),
    ...unread.map(({ title }) => el("p", "standing is-open", say("unread", { title }))),
    open + unread.length === 0 && el("p", "standing", say("all-answered")),
    el("h1", {}, say("score", { right, all: firsts.length })),
    el("p", "quiet", say("practice-note")),
    storageWarning(),
    handIn(),
    ...lessons.map(({ title, questions }, entry) => {
      const rows = questions.map((question) => el("li", {}, questionRow(entry, question)));
      return rows.length > 0 && el("section", {}, el("h2", {}, title), el("ol", "entries", ...rows));
    }),
    el("details", "start-over", el("summary", {}, say("someone-else")), el("p", {}, say("start-over-note")), startOver()),
  );
}

/** @returns {Results} */
function currentResults() {
  const [{ setId, title, entries }, progress] = [theBook(), readProgress()];
  const lessons = entries.map((entry) => {
    const { firsts } = lessonProgress(progress, entry);
    const questions = entry.questions.map(({ page, title }) => ({ page, title, first: firsts[page] ?? null }));
    return { id: entry.id, title: entry.title, questions };
  });
  return { format: 1, set: setId ?? "", title, student: progress.student.trim(), attempt: progress.attempt, lessons };
}

/** @param {number} entry @param {Results["lessons"][0]["questions"][0]} question */
function questionRow(entry, { page, title, first }) {
  const name = first === null ? "open" : first.isRight ? "right" : "wrong";
  const answer = el("span", "quiet", first ? say("first-answer", { text: first.text }) : say("not-answered"));
  const mark = icon(name, first ? say(name) : undefined);
  return linkTo({ entry, page }, "entry", mark, el("span", "about", el("strong", {}, title), answer));
}

function handIn() {
  const name = el("input", { id: "student", value: readProgress().student, autocomplete: "name", maxlength: 80 });
  const [status, fallback] = [el("p", { class: "status", role: "status" }), el("div")];
  const save = () => {
    const results = currentResults();
    if (results.student === "") {
      fill(status, say("name-needed"));
      return name.focus();
    }
    const text = JSON.stringify(results, null, 1);
    const file = `${results.student.replace(/[\p{Cc}\\/:*?"<>|]/gu, "_").replace(/^\.+/, "_")}.results`;
    download(file, text);
    fill(status, say("saved", { file }));
    // A sandboxed frame may refuse a download, and does not say so.
    const copy = el("textarea", { readonly: true, rows: 5, "aria-label": file }, text);
    copy.addEventListener("focus", () => copy.select());
    fill(fallback, el("details", {}, el("summary", {}, say("no-file")), el("p", {}, say("copy-instead", { file })), copy));
  };
  name.addEventListener("input", () => changeProgress((progress) => (progress.student = name.value)));
  name.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && save());
  const row = el("div", "field", name, button("button is-main save", save, say("save-results")));
  return el("section", "hand-in", el("label", { for: "student" }, say("your-name")), row, status, fallback);
}

/** @param {string} file @param {string} text */
function download(file, text) {
  // With a type that they know, some browsers add its extension to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function startOver() {
  const erase = () => {
    changeProgress((progress) => Object.assign(progress, freshProgress()));
    goTo("contents");
  };
  return button("button erase", erase, say("start-over"));
}
