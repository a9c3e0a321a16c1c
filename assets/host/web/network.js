// The simulated network: what a URL answers, and how soon.
const host = require("host");
const { STATUS_CODES } = require("web/http-names");

const ORIGIN = "https://example.test";
const DEFAULT_LATENCY_MS = 100;
const JSON_TYPE = "application/json";
const PLACEHOLDER_HOST = "jsonplaceholder.typicode.com";
/** The page's own host, this machine, and addresses, all of which can exist without a public suffix. */
const LOCAL_HOST = /(^|\.)(example\.test|localhost)$|^[\d.]+$|^\[/;
const BODILESS_STATUSES = [204, 205, 304];

const PAGE_URL = `${ORIGIN}/${host.program.within.split("/").map(encodeURIComponent).join("/")}`;

let baseUrl = PAGE_URL;

/**
 * @typedef {object} Reply
 * @property {number} latency_ms
 * @property {boolean} [isLatencyGiven] The program or its author chose it, so no real reply would come sooner.
 * @property {boolean} fails No response comes, as when the connection is down.
 * @property {number} status
 * @property {string} statusText
 * @property {Record<string, string>} headers By lower-case name, in order.
 * @property {string} body
 * @property {import("./inflow").Feed} [feed] Brings the body instead, piece by piece.
 * @property {boolean} [isRedirected]
 * @property {string} url The whole URL, without its fragment.
 * @property {string} shortUrl For a card.
 * @property {string} [file] The program's file that it is.
 * @property {boolean} [isMadeUp] It comes from no file and no URL's own content.
 * @property {boolean} isDefault Nobody chose this body, so it may lack what the program reads.
 */

/**
 * @param {string} method In upper case.
 * @param {string} url Absolute, or relative to the page.
 * @param {string | null} [body]
 * @param {boolean} [isSocket] It has a notice of its own, in place of that for a made-up reply.
 * @returns {Reply}
 */
function request(method, url, body = null, isSocket = false) {
  const parsed = resolveUrl(url);
  const reply = { latency_ms: DEFAULT_LATENCY_MS, fails: false, status: 200, headers: {}, body: "", isDefault: false };
  if (!parsed) return { ...reply, latency_ms: 0, fails: true, statusText: "", url, shortUrl: url };

  reply.url = parsed.href.split("#")[0];
  reply.shortUrl = shorten(parsed);
  Object.assign(reply, answer(method, parsed, body));
  const row = findRow(parsed);
  const subject = parsed.origin === ORIGIN ? reply.shortUrl : reply.url;
  if (row) applyRow(reply, row);
  else if (reply.isMadeUp) announceOrFail(reply, parsed, subject, isSocket);
  if (method === "HEAD" || BODILESS_STATUSES.includes(reply.status)) reply.body = "";
  reply.statusText = STATUS_CODES[reply.status] ?? "";
  if (reply.isDefault) host.expectDefaultReply(reply.body, subject);
  return reply;
}

/** @type {(reply: Reply, url: { hostname: string }, subject: string, isSocket: boolean) => void} */
function announceOrFail(reply, { hostname }, subject, isSocket) {
  reply.fails = !hostExists(hostname);
  if (reply.fails) host.notice("no-such-host", subject);
  else if (!isSocket) host.notice("made-up-reply", subject);
}

/** @type {(hostname: string) => boolean} */
function hostExists(hostname) {
  return LOCAL_HOST.test(hostname) || (hostname.includes(".") && host.hasPublicSuffix(hostname));
}

/** @type {(url: string) => boolean} Whether it is for a server of the program's own to answer, and not for `request`. */
function isOwnServer(url) {
  const hostname = host.kind === "node" ? resolveUrl(url)?.hostname : undefined;
  return Boolean(hostname) && LOCAL_HOST.test(hostname) && require("node/net/ports").isServedByProgram(hostname);
}

/** @returns {object | null} The URL's parts, as `host.parseUrl` gives them. */
function resolveUrl(url) {
  return host.parseUrl(url, baseUrl);
}

/** @type {(name: string) => string} */
function urlOfFile(name) {
  return name && (host.parseUrl(name, PAGE_URL)?.href ?? name);
}

/** @param {string} url The page's new address, which relative URLs start from. */
function setBaseUrl(url) {
  baseUrl = url;
}

function shorten({ origin, protocol, host: hostAndPort, pathname, search }) {
  if (protocol === "data:" || protocol === "blob:") return `${protocol}…`;
  return pathname === "/" && origin !== ORIGIN ? hostAndPort + search : pathname + search;
}

/** @returns {Partial<Reply>} What the URL answers unless the program's table says otherwise. */
function answer(method, url, body) {
  if (url.protocol === "data:" || url.protocol === "blob:") return require("web/local-urls").answer(url);
  if (url.protocol !== "https:" && url.protocol !== "http:") return { latency_ms: 0, fails: true };
  if (url.hostname === PLACEHOLDER_HOST) return { ...require("web/placeholder").answer(method, url, body), isMadeUp: true };

  const delay_ms = numberInQuery(url, "delay");
  const timing = { latency_ms: delay_ms ?? DEFAULT_LATENCY_MS, isLatencyGiven: delay_ms !== undefined };
  const status = numberInQuery(url, "status") ?? 200;
  const file = url.origin === ORIGIN ? host.fileAt(url.pathname) : null;
  if (typeof file?.text === "string") return { ...timing, status, ...chosenBody(file.text), file: file.name };
  if (file && isAbsent(file.name, url)) {
    host.notice("missing-file", file.name);
    return { ...timing, status: 404, ...chosenBody("Not Found") };
  }
  const headers = { "cache-control": "no-store", "content-type": JSON_TYPE };
  return { ...timing, status, headers, body: JSON.stringify({ path: url.pathname }), isDefault: true, isMadeUp: true };
}

function numberInQuery({ search }, name) {
  const field = search.slice(1).split("&").find((pair) => pair.startsWith(`${name}=`));
  const number = Number(field?.slice(name.length + 1));
  return Number.isFinite(number) && number >= 0 ? number : undefined;
}

/** A program from disk is served by its folder. A lone script's `/api/user` is still taken for a server's. */
function isAbsent(name, url) {
  const { folder } = host.program;
  const isMeant = findRow(url) || /[?&](delay|status)=/.test(url.search);
  return folder !== null && !folder.left_out.includes(name) && (folder.has_neighbours || /\.\w+$/.test(name)) && !isMeant;
}

/** The most exact row wins: the whole URL before a path, and with the query before without. */
function findRow({ origin, pathname, search }) {
  const rows = host.program.network.map((row) => {
    const parsed = resolveUrl(row.url);
    const rowOrigin = host.parseUrl(row.url, undefined)?.origin ?? "";
    return { row, key: parsed && rowOrigin + parsed.pathname + parsed.search };
  });
  for (const wanted of [origin + pathname + search, pathname + search, origin + pathname, pathname]) {
    const match = rows.find(({ key }) => key === wanted);
    if (match) return match.row;
  }
}

/** @param {Reply} reply */
function applyRow(reply, { latency_ms, status, body, fails }) {
  reply.latency_ms = latency_ms ?? reply.latency_ms;
  reply.isLatencyGiven = true;
  reply.status = status ?? reply.status;
  reply.fails = Boolean(fails);
  if (typeof body === "string") Object.assign(reply, chosenBody(body));
}

/** @returns {Partial<Reply>} */
function chosenBody(body) {
  const headers = { "content-length": `${host.encode(body, "utf8").length}`, "content-type": guessType(body) };
  return { headers, body, isDefault: false };
}

function guessType(body) {
  if (/^\s*[[{]/.test(body)) return JSON_TYPE;
  return /^\s*</.test(body) ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
}

/**
 * Runs `run` as the task that brings a reply.
 * @param {{ api: string, detail: string, callback?: Function }} card
 * @param {Reply} reply
 * @param {() => void} run
 * @returns {number} An id for `host.cancel`.
 */
function whenArrived(card, reply, run) {
  return host.request(card, { ms: reply.latency_ms, isLeast: reply.isLatencyGiven, fails: reply.fails }, run);
}

/** @returns {string} A request as a card names it: `/user`, or `POST /user`. */
function describe(method, { shortUrl }) {
  return method === "GET" ? shortUrl : `${method} ${shortUrl}`;
}

/** @returns {Error} Why a request fails under Node.js. */
function lookupError(url) {
  return notFound(resolveUrl(url).hostname);
}

/** @type {(hostname: string) => Error} */
function notFound(hostname) {
  const fields = { errno: -3008, code: "ENOTFOUND", syscall: "getaddrinfo", hostname };
  return Object.assign(new Error(`getaddrinfo ENOTFOUND ${hostname}`), fields);
}

/** @returns {unknown} A reply's JSON, or else its text, as libraries give it. */
function parseJsonOrText(reply) {
  try {
    return JSON.parse(reply.body);
  } catch {
    return reply.body;
  }
}

module.exports = {
  BODILESS_STATUSES,
  ORIGIN,
  PAGE_URL,
  describe,
  hostExists,
  isOwnServer,
  lookupError,
  notFound,
  parseJsonOrText,
  request,
  resolveUrl,
  setBaseUrl,
  urlOfFile,
  whenArrived,
};
