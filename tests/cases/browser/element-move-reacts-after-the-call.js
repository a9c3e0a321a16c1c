// Callbacks wait for the end of the DOM call, so a moved element is already in its new place when it is told that it left.
class Row extends HTMLElement {
  connectedCallback() { console.log("connected", this.id, "in", this.parentNode?.localName); }
  disconnectedCallback() { console.log("disconnected", this.id, this.isConnected); }
}
customElements.define("x-row", Row);
const [a, b, c] = ["a", "b", "c"].map((id) => Object.assign(new Row(), { id }));
const [list, aside] = ["ul", "aside"].map((tag) => document.body.appendChild(document.createElement(tag)));
list.append(a, b);
console.log("-- move");
aside.append(b, a);
console.log("-- replaceChild");
aside.replaceChild(c, a);
console.log("-- replaceWith");
c.replaceWith(a);
console.log("-- replaceChildren");
aside.replaceChildren(c, b);
console.log("-- fragment");
document.createDocumentFragment().append(c);
aside.remove();
console.log(`${a}`, a.tagName, a instanceof Row, customElements.get("x-row") === Row, customElements.getName(Row));
