// Testing for an API is not using it.
console.log(typeof (process.binding && process.binding("util")).isDate);
console.log(Boolean(process.stdin && process.features), typeof process.stdin, Boolean(crypto.subtle));
console.log({} instanceof ReadableStream, Boolean(WebSocket && WebSocket.prototype), typeof new Blob([]).stream);
console.log(Boolean(new Response("text").body), typeof SharedArrayBuffer);
