// A reader at an exported page, in a Chromium with no network.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { FOLDER } from "./app.mjs";

export const PHONE = { width: 390, height: 844, isMobile: true, hasTouch: true };
export const DESKTOP = { width: 1366, height: 768, isMobile: false, hasTouch: false };

export function launchChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"];
  return puppeteer.launch({ executablePath, args: process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args });
}

/**
 * Opens a file with empty storage, and fails if the page makes a request, opens a dialog or reports an error.
 * @param {import("puppeteer-core").Browser} browser @param {typeof PHONE} viewport @param {string} path
 * @param {{ hash?: string, hasMotion?: boolean, isFramed?: boolean }} options @param {(reader: Reader) => Promise<void>} read
 */
export async function withReader(browser, viewport, path, { hash = "", hasMotion = false, isFramed = false }, read) {
  const context = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: FOLDER } });
  const [page, address, faults] = [await context.newPage(), pathToFileURL(path).href, /** @type {string[]} */ ([])];
  page.on("request", (request) => {
    if (!request.url().startsWith(address) && !/^(data|blob|about):/.test(request.url()))
      faults.push(`request: ${request.url()}`);
  });
  page.on("pageerror", (error) => faults.push(String(error)));
  // A request that the page's own policy stops is reported here.
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  try {
    await page.setViewport(viewport);
    await page.setOfflineMode(true);
    await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: hasMotion ? "no-preference" : "reduce" }]);
    const frame = isFramed ? await sandboxed(page, path) : await page.goto(address + hash).then(() => page.mainFrame());
    const reader = new Reader(page, frame);
    await reader.waitFor("main");
    await read(reader);
    await reader.checkFit();
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** @param {import("puppeteer-core").Page} page @param {string} path */
async function sandboxed(page, path) {
  const escaped = readFileSync(path, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
  const head = '<!doctype html><meta name="viewport" content="width=device-width">';
  await page.setContent(`${head}<iframe sandbox="allow-scripts" style="${style}" srcdoc="${escaped}"></iframe>`);
  return page.waitForFrame((frame) => frame.url() === "about:srcdoc");
}

export class Reader {
  /** @param {import("puppeteer-core").Page} page @param {import("puppeteer-core").Frame} frame */
  constructor(page, frame) {
    this.page = page;
    this.frame = frame;
  }

  /** @param {string} selector */
  async waitFor(selector) {
    await this.frame.waitForFunction((it) => document.querySelector(it)?.checkVisibility(), { polling: 20 }, selector);
  }

  async waitForRest() {
    await this.waitFor('[data-mode="still"]');
  }

  /** Of those that are shown. @param {string} selector */
  texts(selector) {
    const read = (/** @type {string} */ it) =>
      Array.from(document.querySelectorAll(it)).flatMap((node) => (node.checkVisibility() ? [node.textContent ?? ""] : []));
    return this.frame.evaluate(read, selector);
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** Scrolls to the shortest that is shown and has the text, and gives its middle. @param {string} selector */
  async locate(selector, text = "") {
    const find = (/** @type {string} */ it, /** @type {string} */ words) => {
      const [node] = Array.from(document.querySelectorAll(it))
        .filter((one) => one.checkVisibility() && one.textContent?.includes(words))
        .sort((one, other) => (one.textContent?.length ?? 0) - (other.textContent?.length ?? 0));
      node?.scrollIntoView({ block: "nearest" });
      const box = node?.getBoundingClientRect();
      return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    const found = await this.frame.waitForFunction(find, { polling: 20 }, selector, text);
    return /** @type {{ x: number, y: number }} */ (await found.jsonValue());
  }

  /** With a finger on a phone, and else with the mouse. @param {string} selector */
  async press(selector, text = "") {
    const { x, y } = await this.locate(selector, text);
    await (this.page.viewport()?.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /**
   * @param {{ x: number, y: number }} from @param {() => Promise<{ x: number, y: number }>} goal Asked once the drag has begun.
   */
  async drag(from, goal) {
    const { mouse, touchscreen } = this.page;
    const hasTouch = this.page.viewport()?.hasTouch;
    const moveTo = (/** @type {typeof from} */ { x, y }) => (hasTouch ? touchscreen.touchMove(x, y) : mouse.move(x, y));
    await (hasTouch ? touchscreen.touchStart(from.x, from.y) : moveTo(from).then(() => mouse.down()));
    await moveTo({ x: from.x + 20, y: from.y - 20 });
    await moveTo(await goal());
    await (hasTouch ? touchscreen.touchEnd() : mouse.up());
  }

  /** @param {string} selector @param {string} text */
  async enter(selector, text) {
    await this.press(selector);
    await this.page.keyboard.sendCharacter(text);
    await this.page.keyboard.press("Enter");
  }

  /** @param {string[]} lines */
  async order(lines) {
    for (const line of lines) await this.press(".option:enabled", line);
  }

  /** What the page shows of the run. */
  moment() {
    return this.frame.evaluate(() => ({
      step: Number(document.querySelector("[data-step]")?.getAttribute("data-step")),
      say: document.querySelector(".narration")?.textContent,
      console: Array.from(document.querySelectorAll(".printed samp"), (line) => line.textContent),
    }));
  }

  /** Nothing scrolls sideways, the page itself does not scroll, and a phone has no type under 12 px. */
  async checkFit() {
    const faults = await this.frame.evaluate(() => {
      const root = document.documentElement;
      const found = root.scrollWidth > root.clientWidth || root.scrollHeight > root.clientHeight ? ["the page scrolls"] : [];
      for (const node of Array.from(document.body.querySelectorAll("*")).filter((it) => it.checkVisibility())) {
        const { overflowX, fontSize } = getComputedStyle(node);
        if (overflowX === "auto" && node.scrollWidth > node.clientWidth) found.push(`.${node.className} scrolls sideways`);
        const size = parseFloat(fontSize) * (node instanceof SVGTextElement ? (node.getScreenCTM()?.a ?? 1) : 1);
        if (root.clientWidth < 400 && size < 11.99 && node.textContent) found.push(`“${node.textContent}” is ${size} px`);
      }
      return found;
    });
    assert.deepEqual(faults, []);
  }
}
