// Elements from markup and clones are upgraded before the call returns, unless they belong to a template.
customElements.define("x-item", class extends HTMLElement {
  static observedAttributes = ["id"];
  constructor() {
    super();
    console.log("constructor", this.id, "connected:", this.isConnected, "children:", this.childNodes.length);
  }
  attributeChangedCallback(name, before, after) { console.log("attribute", before, after); }
  connectedCallback() { console.log("connected", this.id); }
  disconnectedCallback() { console.log("disconnected", this.id); }
});
const box = document.body.appendChild(document.createElement("div"));
box.innerHTML = '<x-item id="a"><x-item id="b"></x-item></x-item>';
console.log("-- replaced");
box.innerHTML = '<x-item id="c">text</x-item>';
console.log("-- adjacent");
box.insertAdjacentHTML("beforeend", '<x-item id="d"></x-item>');
console.log("-- outer");
box.lastChild.outerHTML = '<x-item id="e"></x-item>';
console.log("-- off the page");
document.createElement("div").innerHTML = '<x-item id="f"></x-item>';
console.log("-- clone");
box.cloneNode(true);
console.log("-- template");
const template = document.createElement("template");
template.innerHTML = '<x-item id="g"></x-item>';
const copy = template.content.cloneNode(true);
console.log("-- import");
document.importNode(template.content, true);
console.log("-- append");
box.append(copy);
console.log("-- empty");
box.textContent = "";
