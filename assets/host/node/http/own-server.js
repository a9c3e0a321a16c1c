// What `fetch` and axios do beyond one request to the program's own server: follow redirects, and undo compression.
const host = require("host");
const { Visit } = require("node/http/visit");
const { isServedByProgram } = require("node/net/ports");

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;

/** @typedef {import("./visit").Call} Call */
/** @typedef {import("./parser").Head} Head */
/** @typedef {Omit<import("./visit").Receiver, "onHead"> & { onReply: (reply: any) => void }} Receiver */

/**
 * @param {Call} firstCall
 * @param {string} redirect "follow", "manual" or "error".
 * @param {Receiver} receiver Its `onReply` gets a reply as web/network.js describes it, but for the body.
 * @returns {() => void} Cancels.
 */
function callOwnServer(firstCall, redirect, receiver) {
  /** @type {import("./visit").Visit} */
  let visit;

  /** @type {(call: Call, redirectCount: number) => void} */
  function start(call, redirectCount) {
    /** @type {Pick<Receiver, "onChunk" | "onEnd">} */
    let body = receiver;
    /** @param {Head} head */
    function onHead(head) {
      const { status = 0, headers } = head;
      if (redirect === "manual" || !REDIRECTS.includes(status) || !headers.location) {
        if (/^(gzip|deflate)$/.test(headers["content-encoding"])) body = decompressing(headers["content-encoding"], receiver);
        return receiver.onReply(replyFor(call, head, redirectCount > 0));
      }
      if (redirect === "error" || redirectCount === MOST_REDIRECTS) {
        visit.cancel();
        return receiver.onError(new Error(redirect === "error" ? "unexpected redirect" : "redirect count exceeded"));
      }
      body = { onChunk() {}, onEnd: () => start(redirected(call, status, headers.location), redirectCount + 1) };
    }
    /** @param {Uint8Array} bytes */
    const onChunk = (bytes) => body.onChunk(bytes);
    /** @param {Error} [error] */
    const onError = (error) => receiver.onError(error);
    visit = new Visit(call, { onHead, onChunk, onEnd: () => body.onEnd(), onError });
  }

  start(firstCall, 0);
  return () => visit.cancel();
}

/** @type {(call: Call, status: number, location: string) => Call} */
function redirected(call, status, location) {
  const url = host.parseUrl(location, call.url.href);
  if (!url || !isServedByProgram(url.hostname)) return host.unsupported(`${call.api} redirected to ${location}`);
  const becomesGet = status === 303 ? call.method !== "HEAD" : status < 303 && call.method === "POST";
  if (!becomesGet) return { ...call, url };
  return { ...call, url, method: "GET", body: null, fields: call.fields.filter(([name]) => !/^content-/i.test(name)) };
}

/** @type {(call: Call, head: Head, isRedirected: boolean) => object} */
function replyFor({ url }, { status, statusText, headers }, isRedirected) {
  const address = { url: url.href.split("#")[0], shortUrl: url.pathname + url.search };
  return { ...address, status, statusText, headers, isRedirected, body: "", latency_ms: 0, fails: false, isDefault: false };
}

/** @type {(format: import("host").Compression, receiver: Receiver) => Pick<Receiver, "onChunk" | "onEnd">} */
function decompressing(format, receiver) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  function onEnd() {
    const bytes = chunks.length > 0 ? host.decompress(format, require("web/encoding").joinBytes(chunks)) : new Uint8Array(0);
    if (typeof bytes === "string") return receiver.onError(new Error("incorrect header check"));
    receiver.onChunk(bytes);
    receiver.onEnd();
  }
  return { onChunk: (bytes) => chunks.push(bytes), onEnd };
}

module.exports = { callOwnServer };
