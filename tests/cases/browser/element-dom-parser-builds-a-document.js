// DOMParser sorts markup into a head and a body. Its images load only once they are moved to the page.
const parse = (markup) => new DOMParser().parseFromString(markup, "text/html");
for (const markup of [
  "",
  "  Fish &amp; chips",
  "<meta charset=utf-8> <style>p{}</style><p>One<style>b{}</style>",
  '<!DOCTYPE html>\n<html lang="en">\n<head>\n<title> A  page </title>\n</head>\n<body class="a>b">\n<script>1<\/script><h1 id="top">Hi</h1>\n</body>\n</html>',
  "<script>let tag = '<body id=no>'<\/script><!-- <body id=no> --><header>Top</header>",
]) console.log(JSON.stringify(parse(markup).documentElement.outerHTML));
const parsed = parse('<title>T</title><p id="a">A</p><img src="/x?status=404" onerror="console.log(\'failed\', this.ownerDocument === document)">');
const [text, image] = parsed.body.children;
console.log(`${parsed}`, parsed.nodeType, parsed.nodeName, parsed instanceof Document, parsed.defaultView, parsed.location, parsed.readyState);
console.log(parsed.getElementById("a") === text, document.getElementById("a"), text.isConnected, text.getRootNode() === parsed);
console.log(parsed.ownerDocument, parsed.textContent, parsed.documentElement.parentNode === parsed, parsed.images.length, parsed.querySelector(":root").tagName);
parsed.title = "New";
text.remove();
console.log(parsed.title, document.title, text.ownerDocument === parsed, parsed.createElement("b").ownerDocument === parsed);
console.log(document.importNode(text, true).ownerDocument === document, text.cloneNode().ownerDocument === parsed, document.adoptNode(text).ownerDocument === document);
customElements.define("x-guest", class extends HTMLElement {
  connectedCallback() { console.log("connected"); }
  disconnectedCallback() { console.log("disconnected"); }
  adoptedCallback(from, to) { console.log("adopted", from === document, to === parsed); }
});
parsed.body.append(document.body.appendChild(document.createElement("x-guest")));
setTimeout(() => {
  console.log("moving the image");
  document.body.append(image);
}, 200);
