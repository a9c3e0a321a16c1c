// An event passes through slots and shadow roots, and each listener sees only what its own tree may.
const outer = Object.assign(document.createElement("div"), { id: "outer", innerHTML: '<b id="light"></b>' });
document.body.append(outer);
const open = outer.attachShadow({ mode: "open" });
open.innerHTML = '<p id="inner"><slot id="passed"></slot></p>';
const closed = open.firstChild.attachShadow({ mode: "closed" });
closed.innerHTML = '<i id="deep"><slot id="last"></slot></i><u id="beside"></u>';
const name = (stop) => stop?.id || (stop?.host ? `${stop.mode}-root` : (stop?.nodeName ?? (stop && "window")));
const [light, deep, beside] = [outer.firstChild, closed.firstChild, closed.lastChild];
for (const stop of [document, outer, open, open.firstChild, closed, deep]) {
  for (const capture of [true, false]) {
    stop.addEventListener("ping", (event) => {
      console.log(name(stop), event.eventPhase, name(event.target), name(event.relatedTarget), event.composedPath().map(name).join());
    }, capture);
  }
}
function send(target, init) {
  console.log("--", name(target), Object.keys(init).join());
  const event = new MouseEvent("ping", init);
  target.dispatchEvent(event);
  console.log("afterwards", name(event.target), name(event.relatedTarget), event.composedPath().length);
}
console.log(open.firstChild.shadowRoot, open.querySelector("slot").assignedSlot, name(closed.querySelector("slot").assignedNodes({ flatten: true })[0]));
send(light, { bubbles: true });
send(deep, { bubbles: true });
send(deep, { composed: true });
send(deep, { composed: true, bubbles: true, relatedTarget: beside });
send(light, { composed: true, relatedTarget: beside });
