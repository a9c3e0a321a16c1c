// Exports pages, and uses them as a reader would, at a phone's width and at a desktop's.
// Usage: npm ci --prefix tests/browser && LOOPSCOPE=target/debug/loopscope npm test --prefix tests/browser
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { answerOrder, answerRounds, finishFruit, turnWithMotion } from "./answering.mjs";
import { FOLDER, exported, loopscope, traced } from "./app.mjs";
import { DESKTOP, PHONE, launchChromium, withReader } from "./reader.mjs";

/** @typedef {import("./reader.mjs").Reader} Reader */

const RUN = "tests/browser/run.html";
const FRUIT = "tests/browser/fruit.ron";
const MARKUP = "tests/browser/markup.ron";
const QUESTIONS = "tests/lessons/every-question.ron";
const ENGLISH = ["--lang", "en"];
const HOMEWORK = [FRUIT, QUESTIONS, "lessons/902-fruit-stand.ron", "--homework", "Week 1", ...ENGLISH];
const IMAGE = "<img src=x onerror=alert(1)>";

const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(FOLDER, { recursive: true });
});

describe("an exported page", { concurrency: 2 }, () => {
  checkAt("phone", PHONE, "ko");
  checkAt("desktop", DESKTOP, "en");
});

/** @param {string} width @param {typeof PHONE} viewport @param {string} lang Of the run that is stepped through. */
function checkAt(width, viewport, lang) {
  /**
   * @param {string} name @param {string[]} args @param {Parameters<typeof withReader>[3]} options
   * @param {(reader: Reader) => Promise<void>} read
   */
  const check = (name, args, options, read) =>
    test(name, { timeout: 120_000 }, async () => withReader(browser, viewport, await exported(...args), options, read));

  describe(`on a ${width}`, { concurrency: 1 }, () => {
    check("each stop has the app's narration and console", [RUN, "--lang", lang], {}, (reader) => stepThrough(reader, lang));
    check("a run plays, pauses and scrubs", [RUN, ...ENGLISH], { hasMotion: true }, playAndScrub);
    check("the words follow the motion", HOMEWORK, { hash: "#fruit", hasMotion: true }, turnWithMotion);
    check("an order is answered wrongly, watched, and answered rightly", HOMEWORK, { hash: "#fruit" }, answerOrder);
    check("a myth, a pick, a fix and a takeaway", HOMEWORK, { hash: "#fruit/2" }, finishFruit);
    check("each other kind of question is answered wrongly and rightly", HOMEWORK, { hash: "#every-question" }, answerRounds);
    check("homework keeps first answers, and saves results that the app reads", HOMEWORK, {}, (reader) => handIn(reader, width));
    check("homework works in a sandboxed frame", HOMEWORK, { isFramed: true }, workWithoutStorage);
    check("text that looks like markup stays text", [MARKUP, "--homework", IMAGE, ...ENGLISH], {}, readMarkup);
  });
}

test("a lesson is answered with the keyboard alone", async () =>
  withReader(browser, DESKTOP, await exported(...HOMEWORK), { hash: "#fruit" }, async (reader) => {
    const focused = () => reader.frame.evaluate(() => document.activeElement?.textContent);
    for (const label of ["apple", "pear", "plum", "Next"]) {
      for (let presses = 0; (await focused()) !== label; presses++) {
        assert.ok(presses < 20, `Tab does not reach ${label}`);
        await reader.page.keyboard.press("Tab");
      }
      await reader.page.keyboard.press("Enter");
    }
    assert.equal(await reader.text(".said h2"), "Two queues");
    await reader.page.keyboard.press("PageDown");
    await reader.page.keyboard.press((await reader.texts(".offer"))[0].includes("soon") ? "1" : "2");
    await reader.waitFor(".feedback.is-right");
  }));

test("the diagram follows the reader's theme", async () =>
  withReader(browser, DESKTOP, await exported(RUN, ...ENGLISH), {}, async ({ page }) => {
    const inks = new Set();
    for (const value of ["light", "dark"]) {
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      inks.add(await page.$eval(".stage text", (text) => getComputedStyle(text).fill));
    }
    assert.equal(inks.size, 2);
  }));

/** @param {Reader} reader @param {string} lang */
async function stepThrough(reader, lang) {
  const steps = await traced(RUN, "--lang", lang);
  const seen = /** @type {number[]} */ ([]);
  await reader.press(".speed", "1×");
  await reader.press(".speed", "2×");
  await reader.page.focus(".scrubber input");
  for (let moment = await reader.moment(); moment.step !== seen.at(-1); moment = await reader.moment()) {
    assert.deepEqual(moment, { step: moment.step, say: steps[moment.step].say, console: steps[moment.step].console });
    seen.push(moment.step);
    await reader.page.keyboard.press("ArrowUp");
  }
  assert.ok(seen.length > 10);
  assert.equal(seen.at(-1), steps.length - 1);
  for (const [act, place] of /** @type {const} */ ([
    [() => reader.page.keyboard.press("ArrowLeft"), -2],
    [() => reader.press(".step-back"), -3],
    [() => reader.press(".step-forward"), -2],
    [() => reader.page.keyboard.press("ArrowRight"), -1],
  ])) {
    await act();
    await reader.waitForRest();
    assert.equal((await reader.moment()).step, seen.at(place));
  }
}

/** @param {Reader} reader */
async function playAndScrub(reader) {
  await reader.waitFor(".screen");
  await reader.press(".play");
  await reader.waitFor('[data-mode="playing"] .row[aria-current]');
  await reader.press(".play");
  await reader.waitForRest();
  await reader.page.keyboard.press("Home");
  await reader.press(".scrubber");
  const middle = (await reader.moment()).step;
  assert.ok(middle > 0);
  await reader.page.keyboard.press("End");
  assert.deepEqual((await reader.moment()).console, ["start", "microtask", "loaded"]);
  const last = (await reader.moment()).step;
  if ((await reader.texts(".axis")).length === 0) await reader.press(".axis-toggle");
  await reader.press(".axis svg");
  assert.ok(middle < last && (await reader.moment()).step < last);
}

/** @param {Reader} reader */
async function answerFirstQuestionTwice(reader) {
  assert.match(await reader.text(".contents"), /This is practice.*the answers are in this file/);
  await reader.press(".entry", "Fruit");
  await reader.order(["apple", "plum", "pear"]);
  await reader.press(".next", "Try again");
  await reader.order(["apple", "pear", "plum"]);
  await reader.press(".next", "Next");
  await reader.press(".next", "Next");
  await reader.press(".offer", "soon");
}

/** @param {Reader} reader @param {string} width */
async function handIn(reader, width) {
  const student = `민아 ${width}`;
  await answerFirstQuestionTwice(reader);
  await reader.page.reload();
  await reader.press(".to-contents");
  await reader.waitFor(".contents");
  assert.equal((await reader.texts(".tick.is-done")).length, 1);
  await reader.press(".to-summary");
  await reader.press(".save");
  assert.match(await reader.text(".status"), /Type your name/);
  await reader.enter("#student", student);
  const path = join(FOLDER, `${student}.results`);
  while (!existsSync(path) && !reader.page.isClosed()) await sleep(20);
  /** @type {Results} */
  const { lessons } = JSON.parse(readFileSync(path, "utf8"));
  const [order, pick] = lessons[0].questions.map((question) => question.first);
  assert.deepEqual(
    { ...order, rule: Boolean(order?.rule) },
    { isRight: false, key: "0,2,1", text: "apple → plum → pear", rule: true },
  );
  assert.equal(pick?.isRight, true);
  assert.ok(lessons[1].questions.every((question) => question.first === null));
  assert.ok((await loopscope("results", path)).includes(student));
  assert.ok((await loopscope("results", path, "--csv")).includes(student));
  await reader.press(".start-over summary");
  await reader.press(".erase");
  await reader.waitFor(".contents");
  assert.deepEqual(await reader.texts(".tick.is-done"), []);
}

/** @param {Reader} reader */
async function workWithoutStorage(reader) {
  assert.match(await reader.text(".warning"), /does not keep your progress/);
  await answerFirstQuestionTwice(reader);
  await reader.press(".to-summary");
  await reader.waitFor(".summary");
  assert.match(await reader.text("h1"), /^1 of \d+ right/);
  assert.match(await reader.text(".entry"), /apple → plum → pear/);
}

/** @param {Reader} reader */
async function readMarkup(reader) {
  const expectText = async (/** @type {string} */ selector, /** @type {string} */ text) => {
    await reader.locate(selector, text);
    assert.deepEqual(await reader.frame.$$('img, [onerror], [href^="javascript"], .shell script'), []);
  };
  await expectText("h1", IMAGE);
  await expectText(".entry", `</title></script>${IMAGE} @SCRIPT@`);
  await reader.press(".entry");
  await expectText(".said h2", IMAGE);
  await expectText(".said code", "</script>");
  await expectText(".row", "</script><!--<script>");
  await reader.order([IMAGE, "</script>"]);
  await expectText(".verdict", "</script>");
  await reader.press(".middle", "Skip");
  await reader.enter(".offers input", IMAGE);
  await reader.press(".next", "Next");
  await expectText(".printed samp", IMAGE);
  await reader.press(".next");
  await expectText(".takeaway", IMAGE);
  await reader.press(".to-summary");
  await expectText(".entry .quiet", IMAGE);
}
