// An added inline script runs at once, one with a src in a later task, and one from innerHTML never.
function loadScript(src) {
  const script = document.createElement("script");
  script.src = src;
  script.onload = () => console.log("loaded", src.slice(0, 12));
  script.onerror = (event) => console.log("failed", src, event.type);
  document.head.append(script);
}
loadScript("/missing.js?status=404&delay=120");
loadScript("data:text/javascript,console.log('fetched code');queueMicrotask(()=>console.log('its microtask'))");
const inline = document.createElement("script");
inline.textContent = "console.log('inline code')";
document.body.appendChild(inline);
document.body.appendChild(document.createElement("div")).innerHTML = "<script>console.log('never')<\/script>";
window.addEventListener("load", () => console.log("window load"));
console.log("script end");
