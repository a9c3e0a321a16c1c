// What differs inside a worker: its output and its uncaught errors go to its parent.
const host = require("host");
const links = require("web/links");

/** What this thread has from its parent. */
const given = { parentPort: null, workerData: null, environment: new Map(), threadName: "", resourceLimits: {} };

/** @param {number} link */
function start(link) {
  const { env, argv, news, ...rest } = links.take(link).data;
  Object.assign(given, rest, { parentPort: require("web/message-channel").portOn(link, "parentPort") });
  const { process } = require("node/process");
  process.argv.splice(1, Infinity, ...argv);
  if (Object.keys(env).length > 0) Object.assign(process.env, env);
  const flush = relayOutput(news);
  process.on("exit", () => {
    flush();
    require("web/threads").release(host.threadId);
  });
  process.on("uncaughtExceptionMonitor", (/** @type {any} */ error) => {
    if (process.listenerCount("uncaughtException") > 0) return;
    flush();
    // Its parent hears of it after the messages.
    links.send(link, "error", { error, fields: error instanceof Error ? copyableFields(error) : undefined });
    process.exit(1);
  });
  links.send(news, "", "online");
}

/** Such as `code`, and the name of the program's own class. @param {Error} error */
function copyableFields(error) {
  return Object.fromEntries(Object.entries(error).filter(([, value]) => isCopyable(value)));
}

/** @param {unknown} value */
function isCopyable(value) {
  try {
    return Boolean(require("web/structured-clone").pack(value, [], ""));
  } catch {
    return false;
  }
}

/**
 * A write leaves at once, but those after it wait until the parent has taken it and this thread's loop has heard so.
 * @param {number} link
 * @returns {() => void} Sends all that waits, as the thread ends.
 */
function relayOutput(link) {
  /** Of each stream that has a write on its way, what waits behind that. @type {Map<string, string[]>} */
  const waiting = new Map();
  /** What waits keeps the thread alive. @type {Map<string, number>} */
  const holds = new Map();
  let isEnding = false;
  /** @param {string} stream */
  const sendWaiting = (stream) => {
    const texts = waiting.get(stream) ?? [];
    if (texts.length === 0) return void waiting.delete(stream);
    waiting.set(stream, []);
    if (holds.has(stream)) host.cancel(/** @type {number} */ (holds.get(stream)));
    holds.delete(stream);
    links.send(link, stream, texts);
  };
  host.on("print", (stream, text) => {
    const isBehind = waiting.get(stream)?.push(text) ?? void waiting.set(stream, [text]);
    if (!isBehind || isEnding) return sendWaiting(stream);
    if (holds.has(stream)) return;
    const card = host.watch({ api: `process.${stream}`, detail: "write" });
    host.keepAlive(card, true);
    holds.set(stream, card);
  });
  const shown = { label: "", list: host.openPort() };
  links.listen(link, shown, (/** @type {string} */ _, /** @type {{ data: string }} */ { data }) => sendWaiting(data));
  return () => {
    isEnding = true;
    ["stdout", "stderr"].forEach(sendWaiting);
  };
}

module.exports = { given, start };
