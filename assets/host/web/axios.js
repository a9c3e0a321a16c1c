// A stand-in for the everyday part of axios, which takes as many microtasks as the real one.
const host = require("host");
const { promiseOf, refuse, refuseCalls } = require("web/idl");
const { AxiosError, CanceledError, send } = require("web/axios-send");

const METHODS_WITHOUT_DATA = ["get", "delete", "head", "options"];
const METHODS_WITH_DATA = ["post", "put", "patch"];

class Interceptors {
  #handlers = new Map();
  #nextId = 0;

  use(onFulfilled, onRejected) {
    this.#handlers.set(this.#nextId, [onFulfilled, onRejected]);
    return this.#nextId++;
  }
  eject(id) {
    this.#handlers.delete(id);
  }
  clear() {
    this.#handlers.clear();
  }
  [Symbol.iterator]() {
    return this.#handlers.values();
  }
}

/** @returns {Function} `axios` itself, or what `axios.create` gives. */
function createInstance(defaults) {
  const interceptors = { request: new Interceptors(), response: new Interceptors() };

  function axios(urlOrConfig, config = undefined) {
    host.notice("stand-in", "axios");
    const given = typeof urlOrConfig === "string" ? { ...config, url: urlOrConfig } : urlOrConfig;
    return sendThrough(interceptors, configFor(axios.defaults, given ?? {}));
  }

  for (const method of METHODS_WITHOUT_DATA) axios[method] = (url, config) => axios({ ...config, method, url });
  for (const method of METHODS_WITH_DATA) axios[method] = (url, data, config) => axios({ ...config, method, url, data });
  refuseCalls(axios, "axios", ["getUri", "postForm", "putForm", "patchForm"]);
  return Object.assign(axios, {
    defaults,
    interceptors,
    request: axios,
    create: (config) => createInstance(mergeDefaults(axios.defaults, config ?? {})),
  });
}

/** Request interceptors run last-added first, and put off the request itself until a microtask. */
async function sendThrough(interceptors, config) {
  const before = [...interceptors.request].reverse();
  const chain = (promise, [onFulfilled, onRejected]) => promise.then(onFulfilled, onRejected);
  const start = (finalConfig) => {
    if (finalConfig.signal?.aborted) throw new CanceledError(undefined, finalConfig);
    const sent = promiseOf((resolve, reject) => send(finalConfig, resolve, reject));
    return sent.then((response) => response, (error) => Promise.reject(error));
  };
  const response = before.length === 0 ? startNow(start, config) : before.reduce(chain, Promise.resolve(config)).then(start);
  return await [...interceptors.response].reduce(chain, response).then((result) => result);
}

function startNow(start, config) {
  try {
    return start(config);
  } catch (error) {
    return Promise.reject(error);
  }
}

/** Default headers are grouped by method, with `common` for all. */
function mergeDefaults(parent, config) {
  const headers = { ...parent.headers, ...config.headers };
  for (const group of ["common", ...METHODS_WITHOUT_DATA, ...METHODS_WITH_DATA]) {
    headers[group] = { ...parent.headers?.[group], ...config.headers?.[group] };
  }
  return { ...parent, ...config, headers };
}

function configFor(defaults, given) {
  const method = `${given.method ?? defaults.method ?? "get"}`.toLowerCase();
  const ungrouped = Object.entries(defaults.headers).filter(([, value]) => typeof value !== "object");
  const headers = { ...defaults.headers.common, ...defaults.headers[method], ...Object.fromEntries(ungrouped), ...given.headers };
  const config = { ...defaults, ...given, method, headers };
  if (defaults.params && given.params) config.params = { ...defaults.params, ...given.params };
  return config;
}

const ROOT_DEFAULTS = { timeout: 0, headers: { common: { Accept: "application/json, text/plain, */*" } } };
const axios = createInstance(mergeDefaults({}, ROOT_DEFAULTS));

refuse(axios, "axios", ["Axios", "AxiosHeaders", "CancelToken", "HttpStatusCode", "formToJSON", "mergeConfig", "toFormData"]);
module.exports = Object.assign(axios, {
  AxiosError,
  CanceledError,
  all: (promises) => Promise.all(promises),
  spread: (callback) => (values) => callback(...values),
  isAxiosError: (value) => value?.isAxiosError === true,
  isCancel: (value) => value instanceof CanceledError,
  default: axios,
});
