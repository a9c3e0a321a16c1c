// https://nodejs.org/api/path.html, for POSIX.
const host = require("host");
const { checkType } = require("node/errors");
const { refuseCalls, refuseUses } = require("node/members");

/** @type {(...parts: string[]) => string} */
function resolve(...parts) {
  parts.forEach((part, index) => checkType(part, `paths[${index}]`, "string"));
  const fromRoot = ["/app", host.program.within, ...parts];
  return `/${segmentsOf(fromRoot.slice(fromRoot.findLastIndex(isAbsolute)).join("/")).join("/")}`;
}

/** @type {(path: string) => string} */
function normalize(path) {
  const root = isAbsolute(path) ? "/" : "";
  const body = segmentsOf(path).join("/");
  if (root && !body) return root;
  return root + (body || ".") + (path.endsWith("/") ? "/" : "");
}

/** @returns {string[]} The names in `path`, with `.` dropped and `..` applied where it can be. */
function segmentsOf(path) {
  const segments = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") segments.push(name);
    else if (segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (!path.startsWith("/")) segments.push(name);
  }
  return segments;
}

/** @type {(path: string) => boolean} */
function isAbsolute(path) {
  checkType(path, "path", "string");
  return path.startsWith("/");
}

/** @type {(...parts: string[]) => string} */
function join(...parts) {
  for (const part of parts) checkType(part, "path", "string");
  return normalize(parts.filter(Boolean).join("/"));
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  checkType(from, "from", "string");
  checkType(to, "to", "string");
  const [start, end] = [segmentsOf(resolve(from)), segmentsOf(resolve(to))];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill(".."), ...end.slice(shared)].join("/");
}

/** @type {(path: string) => { root: string, dir: string, base: string, ext: string, name: string }} */
function parse(path) {
  const root = isAbsolute(path) ? "/" : "";
  const trimmed = path.replace(/\/+$/, "");
  const slash = trimmed.lastIndexOf("/");
  const base = trimmed.slice(slash + 1);
  const dot = base === ".." ? -1 : base.lastIndexOf(".");
  const name = dot > 0 ? base.slice(0, dot) : base;
  return { root, dir: slash > 0 ? trimmed.slice(0, slash) : root, base, ext: base.slice(name.length), name };
}

/** @type {(parts: Partial<ReturnType<typeof parse>>) => string} */
function format(parts) {
  checkType(parts, "pathObject", "object");
  const { root, dir, name, ext } = parts;
  const base = parts.base || `${name || ""}${ext && !ext.startsWith(".") ? "." : ""}${ext || ""}`;
  return dir && dir !== root ? `${dir}/${base}` : `${root || ""}${base}`;
}

/** @type {(path: string, suffix?: string) => string} */
function basename(path, suffix = "") {
  checkType(suffix, "suffix", "string");
  const { base } = parse(path);
  if (suffix === path) return "";
  return base !== suffix && base.endsWith(suffix) ? base.slice(0, base.length - suffix.length) : base;
}

/** @type {(path: string) => string} */
function dirname(path) {
  return parse(path).dir || ".";
}

/** @type {(path: string) => string} */
function extname(path) {
  return parse(path).ext;
}

Object.assign(exports, { resolve, normalize, isAbsolute, join, relative, dirname, basename, extname, format, parse });
Object.assign(exports, { toNamespacedPath: (path) => path, sep: "/", delimiter: ":", posix: exports });
refuseCalls(exports, "path", "matchesGlob");
refuseUses(exports, "path", "win32");
