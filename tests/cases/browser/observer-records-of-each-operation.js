// Each DOM operation makes its own set of records, and some writes make none.
const box = document.body.appendChild(document.createElement("div"));
const observer = new MutationObserver(() => console.log("never called"));
observer.observe(box, { childList: true, attributes: true, characterData: true, subtree: true });
const make = (tag) => document.createElement(tag);
const describe = (r) =>
  r.type === "childList"
    ? `+${r.addedNodes.length}-${r.removedNodes.length}(${r.previousSibling?.nodeName},${r.nextSibling?.nodeName})`
    : r.attributeName ?? r.type;
const operations = {
  text: () => (box.textContent = "a"),
  sameText: () => (box.textContent = "a"),
  innerText: () => (box.innerText = "b"),
  sameInnerText: () => (box.innerText = "b"),
  textAsMarkup: () => (box.innerHTML = "c"),
  markup: () => (box.innerHTML = "<a></a><b></b>"),
  append: () => box.append(make("i"), make("u")),
  move: () => box.appendChild(box.firstChild),
  replaceChild: () => box.replaceChild(make("s"), box.children[1]),
  replaceWith: () => box.firstChild.replaceWith(make("p"), "x"),
  outerHTML: () => (box.firstChild.outerHTML = "<em></em>"),
  replaceChildren: () => box.replaceChildren(make("q")),
  clear: () => (box.innerHTML = ""),
  clearAgain: () => (box.innerHTML = ""),
  removeAbsentClass: () => box.classList.remove("a"),
  addClass: () => box.classList.add("a"),
  addClassAgain: () => box.classList.add("a"),
  forceClass: () => box.classList.toggle("a", true),
  style: () => (box.style.color = "red"),
  sameStyle: () => (box.style.color = "red"),
  hide: () => (box.hidden = true),
  hideAgain: () => (box.hidden = true),
};
for (const [name, operation] of Object.entries(operations)) {
  operation();
  console.log(name, observer.takeRecords().map(describe).join(" "));
}
