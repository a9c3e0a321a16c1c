// The answer to a request that no handler took, or whose error none handled.
const host = require("host");
const { pathOf } = require("node/express/paths");
const { STATUS_CODES } = require("web/http-names");

/** @type {Record<string, string>} */
const IN_HTML = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;", "\n": "<br>", "  ": " &nbsp;" };

/** @type {(error: any, request: any, response: any, environment: string) => void} */
function answerUnhandled(error, request, response, environment) {
  const details = error && (error.stack || `${error}`);
  if (error && environment !== "test") host.write("stderr", `${host.format(error)}\n`);
  if (response.headersSent) return void (error && request.socket?.destroy());
  const status = error ? [error.status, error.statusCode, response.statusCode, 500].find(isFailure) : 404;
  const explanation = environment === "production" ? STATUS_CODES[status] : details;
  const text = error ? explanation : `Cannot ${request.method} ${pathOf(request.originalUrl)}`;
  const page = pageSaying(text);
  response.writeHead(status, STATUS_CODES[status], {
    "Content-Security-Policy": "default-src 'none'",
    "X-Content-Type-Options": "nosniff",
    "Content-Type": "text/html; charset=utf-8",
    "Content-Length": host.encode(page, "utf8").length,
  });
  response.end(page);
}

/** @param {number} status */
function isFailure(status) {
  return status >= 400 && status < 600;
}

/** @param {string} text */
function pageSaying(text) {
  const head = '<head>\n<meta charset="utf-8">\n<title>Error</title>\n</head>';
  const body = `<body>\n<pre>${text.replace(/[&<>"'\n]| {2}/g, (piece) => IN_HTML[piece])}</pre>\n</body>`;
  return `<!DOCTYPE html>\n<html lang="en">\n${head}\n${body}\n</html>\n`;
}

module.exports = { answerUnhandled };
