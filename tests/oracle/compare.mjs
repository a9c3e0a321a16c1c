// Generates random programs and compares what Loopscope prints with what Node.js prints.
// Usage: node compare.mjs LOOPSCOPE [--kind async|sync|streams] [--count N] [--seed S]
//        node compare.mjs --print [--kind async|sync|streams] --seed S
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { AsyncAuthor } from "./authors/async.mjs";
import { StreamAuthor } from "./authors/streams.mjs";
import { SyncAuthor } from "./authors/sync.mjs";

const BATCH = 100;
const LONGEST_RUN_MS = 60_000;
const AUTHORS = { async: AsyncAuthor, sync: SyncAuthor, streams: StreamAuthor };

/**
 * Runs the programs on standard input, each once the event loop has emptied, and prints their
 * outputs as JSON. This is sent to a child process as text, so it can use nothing else from this file.
 */
function runInTurn() {
  /** @type {string[]} */
  const programs = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  /** @type {string[]} */
  const outputs = [];
  console.log = (...args) => void (outputs[outputs.length - 1] += `${require("node:util").format(...args)}\n`);
  process.on("beforeExit", function startNext() {
    process.removeAllListeners("unhandledRejection");
    if (outputs.length < programs.length) {
      setImmediate(new Function(programs[outputs.length]));
      outputs.push("");
    } else {
      process.off("beforeExit", startNext);
      process.stdout.write(JSON.stringify(outputs));
    }
  });
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {string} input
 */
function run(command, args, input) {
  const result = spawnSync(command, args, { input, encoding: "utf8", timeout: LONGEST_RUN_MS, maxBuffer: Infinity });
  if (result.error) throw result.error;
  return result;
}

/**
 * @param {string[]} programs
 * @returns {string[]} What each printed.
 */
function runInNode(programs) {
  const { status, stdout, stderr } = run(process.execPath, ["-e", `(${runInTurn})()`], JSON.stringify(programs));
  if (status !== 0) throw new Error(`Node.js could not run a generated program:\n${stderr}`);
  return JSON.parse(stdout);
}

/**
 * @param {string} loopscope The path of the binary.
 * @param {string} program
 * @param {string} output What Node.js printed.
 * @returns {string | undefined} The first difference, if there is one.
 */
function difference(loopscope, program, output) {
  const { status, signal, stdout, stderr } = run(loopscope, ["run", "--host", "node", "-"], program);
  if (status !== 0) return `Loopscope ended with ${signal ?? status}: ${stderr.trim().split("\n").slice(0, 2).join(" ")}`;
  if (stdout === output) return undefined;
  const [expected, actual] = [output.split("\n"), stdout.split("\n")];
  const at = expected.findIndex((line, index) => line !== actual[index]);
  return `line ${at + 1} is \`${expected[at]}\` in Node.js, \`${actual[at]}\` in Loopscope`;
}

const { values: options, positionals } = parseArgs({
  options: {
    kind: { type: "string", default: "async" },
    count: { type: "string", default: "500" },
    seed: { type: "string", default: "1" },
    print: { type: "boolean" },
  },
  allowPositionals: true,
});
const [loopscope] = positionals;
const Author = AUTHORS[options.kind];
const [first, count] = [Number(options.seed), Number(options.count)];

if (!Author || !Number.isInteger(first) || !Number.isInteger(count) || count < 1 || !(loopscope || options.print)) {
  console.error("Usage: node compare.mjs LOOPSCOPE [--kind async|sync|streams] [--count N] [--seed S]\n       node compare.mjs --print [--kind async|sync|streams] --seed S");
  process.exitCode = 2;
} else if (options.print) {
  process.stdout.write(new Author(first).program());
} else {
  let differing = 0;
  for (let start = first; start < first + count; start += BATCH) {
    const length = Math.min(BATCH, first + count - start);
    const programs = Array.from({ length }, (_, index) => new Author(start + index).program());
    for (const [index, output] of runInNode(programs).entries()) {
      const found = difference(loopscope, programs[index], output);
      if (found === undefined) continue;
      differing++;
      console.log(`seed ${start + index}: ${found}`);
    }
  }
  console.log(`${differing} of ${count} programs differ from Node.js ${process.versions.node}.`);
  process.exitCode = differing > 0 ? 1 : 0;
}
