// The app under test, and the folder that its exports go to.
import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

if (!process.env.LOOPSCOPE) throw new Error("Set LOOPSCOPE to the path of the loopscope binary.");
// npm runs a script in its package's folder, and notes where it was started.
const BINARY = resolve(process.env.INIT_CWD ?? "", process.env.LOOPSCOPE);
const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const FOLDER = mkdtempSync(join(tmpdir(), "loopscope-browser-"));

/** Runs it in the repository's root, and returns what it prints. @param {string[]} args */
export async function loopscope(...args) {
  return (await promisify(execFile)(BINARY, args, { cwd: ROOT, maxBuffer: Infinity })).stdout;
}

/** @type {Map<string, Promise<string>>} */
const exports = new Map();

/** The path of the page that these arguments export. @param {string[]} args */
export function exported(...args) {
  const [key, path] = [args.join("\n"), join(FOLDER, `page-${exports.size}.html`)];
  const made = exports.get(key) ?? loopscope("export", ...args, "-o", path).then(() => path);
  exports.set(key, made);
  return made;
}

/** What the app says at each step, and what has been printed by then. @param {string[]} args */
export async function traced(...args) {
  const lines = (await loopscope("trace", ...args)).trim().split("\n");
  /** @type {{ step: number, say: string, line: number | null, log?: string }[]} */
  const steps = lines.map((line) => JSON.parse(line)).filter((step) => "step" in step);
  return steps.map(({ say, line }, index) => ({ say, line, console: steps.slice(0, index + 1).flatMap((it) => it.log ?? []) }));
}
