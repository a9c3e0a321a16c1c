// A reader goes through the lessons' pages, and answers each kind of question wrongly and then rightly.
import assert from "node:assert/strict";

/** @typedef {import("./reader.mjs").Reader} Reader */

/** @param {Reader} reader */
export async function turnWithMotion(reader) {
  // One turn of the page's own event loop sees the start of the motion, however slow the machine is.
  const heading = await reader.frame.$eval("button.next", (next) => {
    next.click();
    return document.querySelector(".said h2")?.textContent;
  });
  assert.equal(heading, "Watch…");
  await reader.waitFor(".page-words");
  assert.equal(await reader.text(".said h2"), "Two queues");
  assert.deepEqual((await reader.moment()).console, ["apple"]);
}

/** @param {Reader} reader */
export async function answerOrder(reader) {
  await reader.page.keyboard.press("End");
  assert.equal((await reader.moment()).step, 0);
  await reader.order(["pear"]);
  await reader.press(".picks button");
  await reader.order(["apple", "plum", "pear"]);
  assert.match(await reader.text(".verdict.is-wrong"), /microtask/);
  assert.deepEqual(await reader.texts(".output samp"), ["apple", "pear", "?"]);
  await reader.checkFit();
  await reader.press(".watch");
  await reader.waitFor('[data-mode="still"] .stage');
  assert.deepEqual((await reader.moment()).console, ["apple", "pear"]);
  await reader.press(".next", "Try again");
  await reader.order(["apple", "pear", "plum"]);
  await reader.waitFor(".verdict.is-right");
}

/** @param {Reader} reader */
export async function finishFruit(reader) {
  assert.deepEqual(await reader.texts(".said a"), ["the stand"]);
  await reader.press(".chip");
  assert.match(await reader.text(".myth"), /0 ms means at once/);
  await reader.page.keyboard.press("End");
  assert.deepEqual((await reader.moment()).console, ["apple"], "the next page asks about what follows");
  await reader.press(".next");
  await answerWronglyThenRightly(reader, (name) => reader.press(".offer", name), "late", "soon");
  await reader.press(".help", "Hint");
  assert.match(await reader.text(".hint"), /Make it a task/);
  await reader.press(".help", "Show the solution");
  assert.match(await reader.text(".solution .is-new"), /^2setTimeout\(function soon.*$/);
  await reader.checkFit();
  await reader.press(".next");
  await reader.waitFor(".closing");
  assert.equal(await reader.text(".takeaway strong"), "first");
  await reader.press(".closing a", "The question on page 1");
  await reader.waitFor(".ordering");
}

/**
 * Then it turns the page.
 * @param {Reader} reader @param {(answer: string) => Promise<void>} give @param {string} wrong @param {string} right
 */
async function answerWronglyThenRightly(reader, give, wrong, right) {
  await give(wrong);
  await reader.waitFor(".feedback.is-wrong");
  assert.notEqual(await reader.text(".feedback p"), "");
  await reader.checkFit();
  await reader.press(".next", "Try again");
  await give(right);
  await reader.waitFor(".feedback.is-right");
  await reader.press(".next", "Next");
}

/** @param {Reader} reader */
export async function answerRounds(reader) {
  const type = (/** @type {string} */ text) => reader.enter(".offers input", text);
  const pick = (/** @type {string} */ label) => reader.press(".offer", label);
  const pickLine = (/** @type {string} */ line) => reader.press(`.row:nth-child(${line}) .line-target`);
  await answerWronglyThenRightly(reader, type, "2", "0");
  await answerWronglyThenRightly(reader, pick, "fulfilled", "pending");
  await answerWronglyThenRightly(reader, pick, "task queue", "microtask queue");
  await answerWronglyThenRightly(reader, type, "coffee", " “Micro task” ");
  await answerWronglyThenRightly(reader, pickLine, "6", "10");
  await beTheLoop(reader);
  await answerWronglyThenRightly(reader, pick, "Tasks", "Microtasks");
  await reader.waitFor(".closing");
  assert.equal(await reader.text(".standing"), "✓ Lesson solved");
  await reader.press(".closing a", "puzzle: ");
  await reader.waitFor(".ordering");
}

/** A tap, a drag, and then keys. @param {Reader} reader */
async function beTheLoop(reader) {
  const keyOf = async (/** @type {RegExp} */ label) =>
    String((await reader.texts(".offer")).findIndex((it) => label.test(it)) + 1);
  await reader.press(".card-target", await keyOf(/cups = 2/));
  await reader.waitFor(".feedback.is-wrong");
  assert.match(await reader.text(".offer.is-wrong"), /cups = 2/);
  await reader.drag(await reader.locate(".card-target", await keyOf(/cups = 1/)), () => reader.locate(".goal"));
  await reader.locate(".prompt .count", "2 of");
  for (let presses = 0; (await reader.texts(".offer")).length > 0; presses++) {
    assert.ok(presses < 20);
    await reader.page.keyboard.press(presses % 2 === 0 ? "1" : "2");
  }
  assert.equal(await reader.text(".feedback h2"), "You ran the loop");
  await reader.press(".next", "Next");
}
