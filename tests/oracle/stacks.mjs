// Records V8's own call stack at every console.log of the promise-, await- and iterate- cases.
// Usage: node stacks.mjs
// Writes stacks.json beside this file. README.md has the format.
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{ name: string, line: number }} Frame */

const CASES = join(import.meta.dirname, "../cases/node");
const RECORDED = /^(promise|await|iterate)-.*\.js$/;
const LONGEST_RUN_MS = 15_000;

/**
 * Runs one case and prints its stacks as JSON. This is sent to a child process as text, so it
 * can use nothing else from this file.
 * @param {string} file
 */
function watch(file) {
  /** @type {Frame[][]} */
  const stacks = [];
  const path = require.resolve(file);
  Error.stackTraceLimit = Infinity;
  console.log = () => {
    const usual = Error.prepareStackTrace;
    Error.prepareStackTrace = (_error, sites) => sites;
    const sites = /** @type {NodeJS.CallSite[]} */ (/** @type {unknown} */ (new Error().stack));
    Error.prepareStackTrace = usual;
    const frames = sites.flatMap((site, depth) => {
      if (site.isAsync() || site.getFileName() !== path) return [];
      const isWrapper = sites[depth + 1]?.getFileName() === "node:internal/modules/cjs/loader";
      return { name: isWrapper ? "(global)" : (site.getFunctionName() ?? ""), line: Number(site.getLineNumber()) };
    });
    stacks.push(frames.reverse());
  };
  process.on("exit", () => process.stdout.write(JSON.stringify(stacks)));
  require(path);
}

/**
 * @param {string} name A case's file name.
 * @returns {string} The case's line in stacks.json.
 */
function record(name) {
  const script = `(${watch})(${JSON.stringify(join(CASES, name))})`;
  const stacks = execFileSync(process.execPath, ["-e", script], { encoding: "utf8", env: {}, timeout: LONGEST_RUN_MS });
  return `${JSON.stringify(name)}:${stacks}`;
}

const names = readdirSync(CASES).filter((name) => RECORDED.test(name)).sort();
writeFileSync(join(import.meta.dirname, "stacks.json"), `{\n${names.map(record).join(",\n")}\n}\n`);
console.log(`Recorded the stacks of ${names.length} cases in Node.js ${process.versions.node}.`);
