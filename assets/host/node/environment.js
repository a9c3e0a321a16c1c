// `process.env`, which holds only strings: https://nodejs.org/api/process.html#processenv
const host = require("host");

/** @type {(variables: object, name: string | symbol, value: unknown) => true} */
function set(variables, name, value) {
  const text = `${value}`;
  // A run's zone is fixed when it starts.
  if (name === "TZ" && text !== host.program.timeZone) host.unsupported("setting process.env.TZ");
  variables[`${name}`] = text;
  return true;
}

module.exports = new Proxy({}, { set, defineProperty: (variables, name, { value }) => set(variables, name, value) });
