// `Stream`, which every stream inherits from, and what the kinds of stream share in how they are put together.
const EventEmitter = require("node/events");

/**
 * Like the other kinds it is not a class, since older programs inherit with `Stream.call(this)`.
 * @this {any}
 * @param {object} [options]
 */
function Stream(options) {
  EventEmitter.call(this, options);
}

/**
 * @param {Function} Kind
 * @param {Function} Parent
 * @param {object} members Methods and accessors for the prototype.
 */
function defineKind(Kind, Parent, members) {
  Object.setPrototypeOf(Kind, Parent);
  Object.setPrototypeOf(Kind.prototype, Parent.prototype);
  Object.defineProperties(Kind.prototype, Object.getOwnPropertyDescriptors(members));
}

/**
 * Lets an option such as `read` stand for the method `_read`.
 * @type {(stream: any, options: any, names: string[]) => void}
 */
function adoptMethods(stream, options, names) {
  for (const name of names) if (typeof options?.[name] === "function") stream[`_${name}`] = options[name];
}

defineKind(Stream, EventEmitter, {
  /** @type {(destination: any, options?: { end?: boolean }) => any} */
  pipe(destination, options) {
    return require("node/stream/piping").pipeEvents(this, destination, options);
  },
});

module.exports = { Stream, adoptMethods, defineKind };
