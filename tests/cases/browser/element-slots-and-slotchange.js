// Children are assigned to slots at once; slotchange waits for the observers' microtask.
const card = document.body.appendChild(document.createElement("div"));
card.innerHTML = '<b slot="title">Title</b>text<i>body</i><u slot="nowhere"></u>';
const root = card.attachShadow({ mode: "open" });
root.addEventListener("slotchange", ({ target }) => console.log("slotchange", target.id, names(target.assignedNodes())));
document.addEventListener("slotchange", () => console.log("never outside"));
const names = (nodes) => nodes.map((node) => node.nodeName).join();
Promise.resolve().then(() => console.log("promise before"));
root.innerHTML = '<h1><slot id="title" name="title">Untitled</slot></h1><slot id="rest"></slot><slot id="foot" name="foot"><hr></slot>';
Promise.resolve().then(() => console.log("promise after"));
new MutationObserver((records) => console.log("observer", records.length)).observe(card, { childList: true, subtree: true });
const [title, rest, foot] = root.querySelectorAll("slot");
console.log(names(rest.assignedNodes()), names(rest.assignedElements()), names(foot.assignedNodes({ flatten: true })));
console.log(card.firstChild.assignedSlot === title, card.lastChild.assignedSlot, card.childNodes[1].assignedSlot.id);
const changes = [
  () => card.append(document.createElement("p"), "more"),
  () => (card.querySelector("i").textContent = "deeper"),
  () => (card.querySelector("p").slot = "foot"),
  () => card.firstChild.remove(),
  () => title.append("!"),
  () => (title.name = "nowhere"),
  () => root.prepend(Object.assign(document.createElement("slot"), { id: "first" })),
  () => root.firstChild.remove(),
  () => card.append(document.createComment("")),
  () => card.replaceChildren(),
];
changes.forEach((change, index) => setTimeout(() => { console.log("change", index); change(); }, 20 + index * 10));
