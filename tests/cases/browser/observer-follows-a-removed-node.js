// A node taken out of an observed subtree is still watched until the records are delivered.
const root = document.createElement("div");
const child = root.appendChild(document.createElement("p"));
const observer = new MutationObserver((records) => console.log(records.map((r) => r.attributeName ?? r.type).join()));
observer.observe(root, { childList: true, attributes: true, subtree: true });
child.remove();
child.id = "heard";
setTimeout(() => {
  child.title = "unheard";
  root.lang = "en";
}, 0);
setTimeout(() => {
  root.dir = "ltr";
  observer.disconnect();
  console.log("disconnected with a record waiting");
}, 20);
