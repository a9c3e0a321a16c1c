// What the reader has done. It is kept in localStorage, or only while the page is open where that is denied.
import { hasContents, theBook } from "./book.js";

/**
 * @typedef {{ id: string, page: number, isRead: boolean, solved: number[], firsts: Record<number, FirstAnswer> }} LessonProgress
 */
/** @typedef {{ format: 1, attempt: string, student: string, lessons: LessonProgress[] }} Progress */

/** @type {Progress | undefined} */
let heldProgress;
let isStorageDenied = false;

function storageKey() {
  const { setId, title } = theBook();
  return setId === null ? `loopscope:lessons:${title}` : `loopscope:homework:${setId}`;
}

/** @returns {Progress} */
export function freshProgress() {
  const random = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0"));
  return { format: 1, attempt: random.join(""), student: "", lessons: [] };
}

/** @returns {Progress | undefined} */
function storedProgress() {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey()) ?? "");
    const isWhole = (/** @type {LessonProgress} */ it) => Number.isInteger(it.page) && Array.isArray(it.solved) && it.firsts;
    return stored.format === 1 && stored.lessons.every(isWhole) ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** It is read afresh each time, since another tab may have the same file open. */
export function readProgress() {
  return (heldProgress = (hasContents() && !isStorageDenied ? storedProgress() : undefined) ?? heldProgress ?? freshProgress());
}

/** @param {(progress: Progress) => void} change @returns {boolean} Whether it will outlast the page. */
export function changeProgress(change) {
  const progress = readProgress();
  change(progress);
  try {
    if (hasContents()) localStorage.setItem(storageKey(), JSON.stringify(progress));
  } catch {
    isStorageDenied = true;
  }
  return !isStorageDenied;
}

/** @param {Progress} progress @param {Entry} entry @returns {LessonProgress} */
export function lessonProgress({ lessons }, { id }) {
  if (!lessons.some((lesson) => lesson.id === id)) lessons.push({ id, page: 0, isRead: false, solved: [], firsts: {} });
  return lessons[lessons.findIndex((lesson) => lesson.id === id)];
}

/** @param {Progress} progress @param {Entry} entry */
export function unsolvedQuestions(progress, entry) {
  return entry.questions.filter(({ page }) => !lessonProgress(progress, entry).solved.includes(page));
}

/** A lesson that asks nothing is done once it has been read. @param {Progress} progress @param {Entry} entry */
export function isEntryDone(progress, entry) {
  return entry.questions.length > 0 ? unsolvedQuestions(progress, entry).length === 0 : lessonProgress(progress, entry).isRead;
}
