// One request of the axios stand-in, from its config to its response or error.
const host = require("host");
const { IN_BROWSER, isObject, tagOf } = require("web/idl");
const network = require("web/network");

const UNSIMULATED_OPTIONS = [
  "adapter",
  "cancelToken",
  "onDownloadProgress",
  "onUploadProgress",
  "paramsSerializer",
  "transformRequest",
  "transformResponse",
];

class AxiosError extends Error {
  constructor(message, code, config, request, response) {
    super(message);
    Object.assign(this, { name: "AxiosError", isAxiosError: true, code });
    if (response) this.status = response.status;
    // Hidden from the console, where they would bury the message.
    for (const [key, value] of Object.entries({ config, request, response })) {
      Object.defineProperty(this, key, { value, writable: true, configurable: true });
    }
  }

  toJSON() {
    const { message, name, config, code, status } = this;
    return { message, name, config, code, status };
  }
}

class CanceledError extends AxiosError {
  constructor(message, config) {
    super(message ?? "canceled", "ERR_CANCELED", config);
    this.name = "CanceledError";
  }
}

/**
 * @param {object} config
 * @param {(response: object) => void} resolve
 * @param {(error: Error) => void} reject
 */
function send(config, resolve, reject) {
  const option = UNSIMULATED_OPTIONS.find((name) => config[name]);
  if (option) host.unsupported(`axios({ ${option} })`);
  const isJson = isObject(config.data) && ["Object", "Array"].includes(tagOf(config.data));
  if (isJson) config.data = JSON.stringify(config.data);
  const url = urlOf(config);
  const done = (error, reply) => {
    stopWatching?.();
    if (error) reject(new AxiosError(error.message, error.code, config, {}));
    else settle(reply, config, resolve, reject);
  };
  const withdraw = network.isOwnServer(url) ? askOwnServer(config, url, isJson, done) : askNetwork(config, url, done);
  const cancel = () => {
    withdraw();
    reject(new CanceledError(undefined, config));
  };
  const stopWatching = config.signal && require("web/abort").whenAborted(config.signal, cancel);
}

/** @returns {() => void} Withdraws the request. */
function askNetwork({ method: anyCaseMethod, data, timeout }, url, done) {
  const method = anyCaseMethod.toUpperCase();
  const reply = network.request(method, url, data === undefined ? null : require("web/body").Body.from(data).text);
  const timesOut = timeout > 0 && timeout <= reply.latency_ms;
  const card = { api: "axios", detail: network.describe(method, reply) };
  const task = network.whenArrived(card, timesOut ? { latency_ms: Number(timeout) } : reply, () => {
    if (timesOut) done(timeoutFailure(timeout));
    else done(reply.fails ? connectionFailure(reply) : null, reply);
  });
  return () => host.cancel(task);
}

/** @returns {() => void} Withdraws the request. */
function askOwnServer(config, url, isJson, done) {
  const { timeout } = config;
  const hangUp = require("node/http/own-axios").sendToOwnServer(config, url, isJson, (error, reply) => {
    host.cancel(timer);
    done(error, reply);
  });
  const giveUp = () => {
    hangUp();
    done(timeoutFailure(timeout));
  };
  const timer = timeout > 0 ? host.setTimer("axios", giveUp, Math.ceil(timeout), [], undefined) : undefined;
  return () => {
    host.cancel(timer);
    hangUp();
  };
}

function urlOf({ baseURL, url = "", params }) {
  const isAbsolute = /^([a-z][a-z\d+.-]*:)?\/\//i.test(url);
  const joined = baseURL && !isAbsolute ? `${baseURL.replace(/\/+$/, "")}/${`${url}`.replace(/^\/+/, "")}` : `${url}`;
  if (!IN_BROWSER && !host.parseUrl(joined, undefined)) throw require("web/url").invalidUrl("Invalid URL", joined);
  if (!params) return joined;
  const { serializeFields, withQuery } = require("web/form-encoding");
  return withQuery(joined, tagOf(params) === "URLSearchParams" ? `${params}` : serializeFields(params));
}

function timeoutFailure(timeout) {
  return { message: `timeout of ${timeout}ms exceeded`, code: "ECONNABORTED" };
}

function connectionFailure(reply) {
  return IN_BROWSER ? { message: "Network Error", code: "ERR_NETWORK" } : network.lookupError(reply.url);
}

function settle(reply, config, resolve, reject) {
  const { status, statusText, headers } = reply;
  const response = { data: dataOf(reply, config.responseType), status, statusText, headers, config, request: {} };
  const { validateStatus = () => status >= 200 && status < 300 } = config;
  if (!validateStatus || host.call(validateStatus, undefined, [status])) return resolve(response);
  const code = status >= 500 ? "ERR_BAD_RESPONSE" : "ERR_BAD_REQUEST";
  reject(new AxiosError(`Request failed with status code ${status}`, code, config, response.request, response));
}

function dataOf(reply, responseType = "json") {
  switch (responseType) {
    case "json":
      return network.parseJsonOrText(reply);
    case "text":
      return reply.body;
    case "arraybuffer":
      return reply.bytes ? require("node/buffer").Buffer.from(reply.bytes) : host.encode(reply.body, "utf8").buffer;
    case "blob":
      return new (require("web/blob").Blob)([reply.body], { type: reply.headers["content-type"] });
    default:
      return host.unsupported(`axios({ responseType: "${responseType}" })`);
  }
}

module.exports = { AxiosError, CanceledError, send };
