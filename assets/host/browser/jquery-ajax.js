// One request of the jQuery stand-in.
const host = require("host");
const { Deferred } = require("browser/jquery-deferred");
const { serializeFields, withQuery } = require("web/form-encoding");
const network = require("web/network");

const UNSIMULATED_SETTINGS = ["converters", "dataFilter", "xhr"];

/**
 * @param {string} api For the card.
 * @param {object} settings As `$.ajax` takes them.
 * @returns {object} A jqXHR.
 */
function send(api, settings) {
  const unsimulated = UNSIMULATED_SETTINGS.find((name) => settings[name]);
  if (unsimulated) host.unsupported(`jQuery's $.ajax({ ${unsimulated} })`);
  if (settings.dataType === "xml" || settings.dataType === "script") {
    host.unsupported(`jQuery's $.ajax({ dataType: "${settings.dataType}" })`);
  }
  const request = new AjaxRequest(settings);
  request.start(api);
  return request.jqXHR;
}

class AjaxRequest {
  #settings;
  #context;
  #deferred = new Deferred();
  #headers = {};
  #task;

  constructor(settings) {
    this.#settings = settings;
    this.#context = settings.context ?? settings;
    this.jqXHR = this.#deferred.expose({
      readyState: 0,
      getResponseHeader: (name) => this.#headers[name.toLowerCase()] ?? null,
      getAllResponseHeaders: () => Object.entries(this.#headers).map(([name, value]) => `${name}: ${value}\r\n`).join(""),
      setRequestHeader: () => this.jqXHR,
      abort: (reason = "abort") => {
        if (this.#task !== undefined) host.cancel(this.#task);
        if (this.jqXHR.state() === "pending") this.#fail(reason, reason);
        return this.jqXHR;
      },
    });
  }

  start(api) {
    const { beforeSend, success, error, timeout } = this.#settings;
    const isRefused = beforeSend?.call(this.#context, this.jqXHR, this.#settings) === false;
    if (isRefused || this.jqXHR.state() !== "pending") {
      this.#settings = {};
      this.jqXHR.abort("canceled");
      return;
    }
    this.jqXHR.done(success).fail(error).readyState = 1;
    const { method, url, body } = describeRequest(this.#settings);
    const reply = network.request(method, url, body);
    if (this.#settings.async === false) {
      host.block(reply.latency_ms, "reply", reply.shortUrl);
      this.#receive(reply);
      return;
    }
    const timesOut = timeout > 0 && timeout <= reply.latency_ms;
    const end = () => (timesOut ? this.#fail("timeout", "timeout") : this.#receive(reply));
    const card = { api, detail: network.describe(method, reply), callback: typeof success === "function" ? success : undefined };
    // All of the callbacks run inside one listener of jQuery's, so no microtask comes between them.
    this.#task = network.whenArrived(card, timesOut ? { latency_ms: Number(timeout) } : reply, () => host.call(end, undefined, []));
  }

  /** @param {import("../web/network").Reply} reply */
  #receive(reply) {
    if (reply.fails) return this.#fail("error", "");
    const { status, statusText, headers, body } = reply;
    this.#headers = headers;
    Object.assign(this.jqXHR, { readyState: 4, status, statusText, responseText: body });
    const isSuccess = (status >= 200 && status < 300) || status === 304;
    const dataType = this.#settings.dataType ?? headers["content-type"] ?? "";
    if (status !== 204 && dataType.toLowerCase().includes("json")) {
      try {
        this.jqXHR.responseJSON = JSON.parse(reply.body);
      } catch (error) {
        if (isSuccess) return this.#fail("parsererror", error);
      }
    }
    if (!isSuccess) return this.#fail("error", statusText);
    const outcome = status === 204 ? "nocontent" : "success";
    const data = status === 204 ? undefined : (this.jqXHR.responseJSON ?? body);
    this.#end("resolved", outcome, [data, outcome, this.jqXHR]);
  }

  #fail(outcome, cause) {
    if (this.jqXHR.readyState !== 4) Object.assign(this.jqXHR, { readyState: 0, status: 0, statusText: outcome });
    this.#end("rejected", outcome, [this.jqXHR, outcome, cause]);
  }

  #end(state, outcome, args) {
    const { statusCode, complete } = this.#settings;
    this.#deferred.settle(state, this.#context, args);
    statusCode?.[this.jqXHR.status]?.apply(this.#context, args);
    for (const callback of [complete ?? []].flat()) callback.call(this.#context, this.jqXHR, outcome);
  }
}

/** @returns {{ method: string, url: string, body: string | null }} */
function describeRequest({ method, type, url = "", data, processData = true }) {
  const verb = `${method ?? type ?? "GET"}`.toUpperCase();
  const isFields = processData && typeof data === "object" && data !== null;
  const text = isFields ? serializeFields(data) : `${data ?? ""}`;
  if (verb === "GET" || verb === "HEAD") return { method: verb, url: withQuery(`${url}`, text), body: null };
  return { method: verb, url: `${url}`, body: text };
}

exports.send = send;
