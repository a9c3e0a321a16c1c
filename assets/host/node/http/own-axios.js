// The axios stand-in, when the server is the program's own.
const host = require("host");
const { valueIn } = require("node/http/fields");
const { callOwnServer } = require("node/http/own-server");
const { cutOff } = require("node/net/errors");
const { Body, bytesOfBody } = require("web/body");
const { joinBytes } = require("web/encoding");

/**
 * @param {any} config
 * @param {string} url
 * @param {boolean} isJson Whether `config.data` was made from an object.
 * @param {(error: object | null, reply?: object) => void} done The reply has its whole body, also as `bytes`.
 * @returns {() => void} Cancels.
 */
function sendToOwnServer(config, url, isJson, done) {
  const body = Body.from(config.data);
  const fields = Object.entries(config.headers).filter(([, value]) => value !== undefined && value !== null);
  const textType = isJson ? "application/json" : "application/x-www-form-urlencoded";
  const usual = {
    "content-type": typeof config.data === "string" ? textType : body.source.type,
    "user-agent": "axios/1",
    authorization: config.auth && `Basic ${base64Of(`${config.auth.username}:${config.auth.password}`)}`,
  };
  fields.push(...Object.entries(usual).filter(([name, value]) => value && valueIn(fields, name) === undefined));
  const method = config.method.toUpperCase();
  const call = { api: "axios", method, url: host.parseUrl(url, undefined), fields, body: bytesOfBody(body) };

  /** @type {object | undefined} */
  let reply;
  /** @type {Uint8Array[]} */
  const chunks = [];
  return callOwnServer(call, config.maxRedirects === 0 ? "manual" : "follow", {
    onReply: (/** @type {object} */ head) => (reply = head),
    onChunk: (/** @type {Uint8Array} */ bytes) => chunks.push(bytes),
    onEnd() {
      const bytes = joinBytes(chunks);
      done(null, { ...reply, bytes, body: host.decode(bytes, "utf8") });
    },
    onError(/** @type {Error | undefined} */ error) {
      done(reply ? { message: "stream has been aborted", code: "ERR_BAD_RESPONSE" } : (error ?? cutOff("socket hang up")));
    },
  });
}

/** @param {string} text */
function base64Of(text) {
  return host.decode(host.encode(text, "utf8"), "base64");
}

module.exports = { sendToOwnServer };
