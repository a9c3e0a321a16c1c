// What `process` reports of its memory and processor time. Nothing is measured: the figures are a small program's.
const host = require("host");

const MEMORY_BYTES = { rss: 44040192, heapTotal: 5505024, heapUsed: 4063232, external: 1376256, arrayBuffers: 10512 };
const STARTUP_MICROSECONDS = { user: 20000, system: 8000 };

/** @returns {typeof MEMORY_BYTES} */
function memoryUsage() {
  return { ...MEMORY_BYTES };
}

memoryUsage.rss = () => MEMORY_BYTES.rss;

/**
 * @param {{ user: number, system: number }} [since] An earlier result.
 * @returns {{ user: number, system: number }} Microseconds. All of the clock's time counts as work.
 */
function cpuUsage(since) {
  return {
    user: STARTUP_MICROSECONDS.user + Math.round(host.now() * 1000) - (since?.user ?? 0),
    system: STARTUP_MICROSECONDS.system - (since?.system ?? 0),
  };
}

module.exports = { cpuUsage, memoryUsage };
