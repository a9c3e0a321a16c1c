// What Express adds to a request.
const { pathOf } = require("node/express/paths");
const { IncomingMessage } = require("node/http/incoming");
const { refuseCalls, refuseReads } = require("node/members");

class Request extends IncomingMessage {
  /** @param {string} name */
  get(name) {
    const key = name.toLowerCase();
    return this.headers[key === "referrer" ? "referer" : key];
  }
  /** @param {string} name */
  header(name) {
    return this.get(name);
  }
  get query() {
    return require("node/querystring").parse(this.url.slice(this.path.length + 1));
  }
  get path() {
    return pathOf(this.url);
  }
  get host() {
    return this.headers.host;
  }
  get hostname() {
    return this.host?.replace(/:\d+$/, "");
  }
  get ip() {
    return this.socket.remoteAddress;
  }
  get protocol() {
    return "http";
  }
  get secure() {
    return false;
  }
  get xhr() {
    return this.get("x-requested-with")?.toLowerCase() === "xmlhttprequest";
  }
}

refuseCalls(Request.prototype, "req", "accepts acceptsCharsets acceptsEncodings acceptsLanguages is range");
refuseReads(Request.prototype, "req", "fresh ips stale subdomains");

module.exports = { Request };
