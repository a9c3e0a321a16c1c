// https://nodejs.org/api/process.html: scheduling, exit and events. The rest loads on first use.
const host = require("host");
const EventEmitter = require("node/events");
const { defineLazy, refuseCalls, refuseUses } = require("node/members");

const LISTENER_FAILED_STATUS = 7;
const USER_ID = 1000;

let exitCode;
let isExiting = false;

const process = new (class process extends EventEmitter {})();

/** @type {(callback: Function, ...args: unknown[]) => void} */
function nextTick(callback, ...args) {
  if (typeof callback !== "function")
    throw require("node/errors").invalidType("callback", "of type function", callback);
  if (!isExiting) host.nextTick(callback, args, true);
}

/** @param {number | string} [code] */
function exit(code) {
  if (code !== undefined) setExitCode(code);
  host.exit(emitExit());
}

/** @returns {number} The status, which listeners may have changed, as the system reports it. */
function emitExit() {
  if (!isExiting) {
    isExiting = true;
    process.emit("exit", exitCode ?? 0);
  }
  return (exitCode ?? 0) & 0xff;
}

/** @param {number | string | null | undefined} code */
function setExitCode(code) {
  const isNumeral = typeof code === "string" && code !== "" && !Number.isNaN(Number(code));
  const number = isNumeral ? Number(code) : (code ?? undefined);
  if (number !== undefined && !Number.isInteger(number)) {
    const { checkType, outOfRange } = require("node/errors");
    checkType(number, "code", "number");
    throw outOfRange("code", "an integer", number);
  }
  exitCode = number;
}

/** @returns {boolean} Whether a listener took it, so that the program carries on. */
function emitUncaught(thrown, fromPromise) {
  const error = fromPromise && !(thrown instanceof Error) ? require("node/errors").unhandledRejection(thrown) : thrown;
  const origin = fromPromise ? "unhandledRejection" : "uncaughtException";
  try {
    process.emit("uncaughtExceptionMonitor", error, origin);
    return process.emit("uncaughtException", error, origin);
  } catch (listenerError) {
    printUncaught(listenerError);
    return host.exit(LISTENER_FAILED_STATUS);
  }
}

/** For an error that comes too late for `host.report`. */
function printUncaught(error) {
  host.write("stderr", `Uncaught ${host.inspect(error, 2)}\n`);
}

host.on("error", (error, _line, _column, fromPromise) => emitUncaught(error, fromPromise));
host.on("unhandledrejection", (promise, reason) => {
  try {
    return process.emit("unhandledRejection", reason, promise);
  } catch (listenerError) {
    // The listener's error takes the rejection's place.
    host.report(listenerError);
    return true;
  }
});
host.on("rejectionhandled", (promise) => {
  if (process.emit("rejectionHandled", promise)) return;
  process.emitWarning("Promise rejection was handled asynchronously", "PromiseRejectionHandledWarning");
});
host.on("beforeExit", () => process.emit("beforeExit", exitCode ?? 0));
host.on("exit", (forcedStatus) => {
  // The status for an unsettled top-level await, unlike a crash's, yields to the program's own.
  if (forcedStatus === 13) exitCode ??= forcedStatus;
  else exitCode = forcedStatus ?? exitCode;
  try {
    return emitExit();
  } catch (listenerError) {
    if (emitUncaught(listenerError, false)) return emitExit();
    printUncaught(listenerError);
    return exitCode ?? 1;
  }
});
process.on("warning", (warning) => require("node/warnings").printWarning(warning));

Object.defineProperty(process, Symbol.toStringTag, { value: "process", writable: true, configurable: true });
Object.defineProperty(process, "exitCode", { get: () => exitCode, set: setExitCode, enumerable: true });
Object.assign(process, {
  title: "node",
  version: "v24.16.0",
  versions: { node: "24.16.0", uv: "1.52.1", v8: "13.6.233.17-node.49" },
  release: { name: "node" },
  arch: "x64",
  platform: "linux",
  pid: 4242,
  ppid: 4241,
  argv: ["/usr/bin/node", `/app/${host.program.within}${host.program.name}`],
  argv0: "node",
  execArgv: [],
  execPath: "/usr/bin/node",
  nextTick,
  exit,
  openStdin: () => process.stdin.resume(),
  cwd: () => `/app/${host.program.within}`.slice(0, -1),
  getuid: () => USER_ID,
  geteuid: () => USER_ID,
  getgid: () => USER_ID,
  getegid: () => USER_ID,
  uptime: () => host.now() / 1000,
  emitWarning: (warning, type, code) => require("node/warnings").emitWarning(warning, type, code),
  /** Libraries fall back on this for `util.types`. */
  binding: (name) => (name === "util" ? require("node/util/types") : host.unsupported(`process.binding("${name}")`)),
  getBuiltinModule: (specifier) => require("node/resolution").findBuiltin(specifier),
});

defineLazy(process, {
  stdin: () => new (require("node/standard-input").ReadStream)(),
  stdout: () => new (require("node/standard-output").WriteStream)("stdout", 1),
  stderr: () => new (require("node/standard-output").WriteStream)("stderr", 2),
  hrtime: () => require("node/process-details").hrtime,
  env: () => require("node/environment"),
  memoryUsage: () => require("node/usage").memoryUsage,
  cpuUsage: () => require("node/usage").cpuUsage,
  availableMemory: () => require("node/os").freemem,
});
refuseUses(process, "process", "config features report finalization allowedNodeEnvironmentFlags");
refuseCalls(
  process,
  "process",
  `abort chdir constrainedMemory dlopen execve getActiveResourcesInfo getgroups
  hasUncaughtExceptionCaptureCallback kill loadEnvFile ref resourceUsage setSourceMapsEnabled
  setUncaughtExceptionCaptureCallback threadCpuUsage umask unref _getActiveHandles _getActiveRequests _tickCallback`,
);

Object.assign(exports, { emitUncaught, process });
