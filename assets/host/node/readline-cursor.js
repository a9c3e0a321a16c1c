// The escape codes that move a terminal's cursor: https://nodejs.org/api/readline.html#readlinecursortostream-x-y-callback
const host = require("host");

/** @type {(steps: number, forward: string, back: string) => string} */
const movement = (steps, forward, back) => (steps ? `\x1b[${Math.abs(steps)}${steps > 0 ? forward : back}` : "");

/** @type {Record<string, (...numbers: number[]) => string>} */
const CODES = {
  clearLine: (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => "\x1b[0J",
  cursorTo: (x, y) => (typeof y === "number" ? `\x1b[${y + 1};${x + 1}H` : typeof x === "number" ? `\x1b[${x + 1}G` : ""),
  moveCursor: (right, down) => movement(right, "C", "D") + movement(down, "B", "A"),
};

/** @type {(name: string) => (stream: any, ...args: any[]) => boolean} Each takes its numbers, then perhaps a callback. */
function writerOf(name) {
  return (stream, ...args) => {
    const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
    const code = CODES[name](...args);
    if (stream && code) return stream.write(code, callback);
    if (callback) host.nextTick(callback, [null]);
    return true;
  };
}

module.exports = Object.fromEntries(Object.keys(CODES).map((name) => [name, writerOf(name)]));
