// What goes wrong with a definition is thrown; what goes wrong in a constructor or callback is only reported.
const attempt = (run) => { try { run(); } catch (error) { console.log(error.name, error.message); } };
addEventListener("error", (event) => { console.log("reported:", event.error.name, event.error.message); event.preventDefault(); });
class Card extends HTMLElement {}
attempt(() => new Card());
attempt(() => new HTMLElement());
attempt(() => customElements.define("card", Card));
attempt(() => customElements.define("My-card", Card));
attempt(() => customElements.define("x-card", {}));
attempt(() => customElements.define("x-card", () => {}));
attempt(() => customElements.define("x-card"));
customElements.define("x-card", Card);
attempt(() => customElements.define("x-card", class extends HTMLElement {}));
attempt(() => customElements.define("x-other", Card));
customElements.whenDefined("card").catch((error) => console.log(error.name, error.message));
console.log(customElements.whenDefined("x-later") === customElements.whenDefined("x-later"));

customElements.define("x-filled", class extends HTMLElement { constructor() { super(); this.textContent = "early"; } });
customElements.define("x-marked", class extends HTMLElement { constructor() { super(); this.id = "early"; } });
customElements.define("x-plain", class {});
customElements.define("x-broken", class extends HTMLElement {
  constructor() { super(); throw new Error("in the constructor"); }
  connectedCallback() { console.log("never"); }
});
customElements.define("x-loud", class extends HTMLElement { connectedCallback() { throw new Error("in the callback"); } });
for (const name of ["x-filled", "x-marked", "x-plain", "x-broken", "x-loud"]) {
  const element = document.body.appendChild(document.createElement(name));
  console.log(element.outerHTML, element.matches(":defined"));
}
document.body.innerHTML = "<x-broken></x-broken><x-filled></x-filled><x-plain></x-plain>";
console.log(document.body.innerHTML, document.querySelectorAll(":not(:defined)").length);
attempt(() => document.createElement("input").attachShadow({ mode: "open" }));
attempt(() => document.body.attachShadow());
attempt(() => document.body.attachShadow({}));
attempt(() => document.body.attachShadow({ mode: "ajar" }));
const root = document.body.attachShadow({ mode: "closed" });
attempt(() => document.body.attachShadow({ mode: "open" }));
attempt(() => root.append(document.body));
attempt(() => root.cloneNode());
attempt(() => root.querySelector("!"));
attempt(() => new ShadowRoot());
attempt(() => new DOMParser().parseFromString("", "text/plain"));
attempt(() => new DOMParser().parseFromString(""));
