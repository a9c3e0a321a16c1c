// url.parse, url.format and querystring, as older textbooks use them.
const querystring = require("node:querystring");
const url = require("node:url");
console.log(url.parse("http://www.example.test/book/list.aspx?page=3&tag=node&tag=js#anchor", true));
const texts = [
  "HTTPS://me:p%40ss@Example.TEST:8080",
  "/search?q=노드&x='y'",
  "/a b?c d#e f",
  "//example.test/a",
  "mailto:me@example.test",
  "file:///tmp/a.txt",
  "http://[::1]:3000/a?",
  "localhost:3000/a",
  "example.test/a",
  "http:a\\b",
  "?a=1",
  "",
];
for (const text of texts) console.log(JSON.stringify(Object.values(url.parse(text))), url.format(url.parse(text)));
console.log(url.parse("/a", true).query, url.parse("//example.test/a", false, true).host);
console.log(url.format({ protocol: "https", hostname: "example.test", port: 1, pathname: "a?", query: { b: [1, 2] } }));
console.log(url.format(new URL("https://me:pw@example.test/?a#b"), { auth: false, fragment: false }));
console.log(querystring.parse("a=1&a=2&a=3&b&&c=x+y%20z&d=%ED%95%9C=%&=e&f=%FF"));
console.log(querystring.parse("a:1;b:2;c:3", ";", ":", { maxKeys: 2 }));
console.log(querystring.stringify({ a: [1, "한 글"], b: null, c: true, d: {}, e: [], f: NaN }));
console.log(querystring.escape("a b&c"), querystring.unescape("a+b%20c%"));
