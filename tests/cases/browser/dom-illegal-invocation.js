// A method that is parted from its object refuses to run.
const { body } = document;
const methods = [
  [document, "createElement querySelector getElementById createTextNode"],
  [body, "remove click focus getAttribute matches toggleAttribute append"],
  [body.classList, "add contains"],
  [body.style, "setProperty"],
  [body.children, "item"],
  [document.createElement("form"), "reset"],
  [document.createElement("input"), "select"],
  [crypto, "randomUUID"],
  [localStorage, "getItem clear"],
  [history, "back"],
  [new AbortController(), "abort"],
  [new Event("x"), "preventDefault"],
  [new Headers(), "get"],
  [new URLSearchParams(), "get"],
  [new FormData(), "get"],
  [new XMLHttpRequest(), "send"],
  [new MutationObserver(() => {}), "disconnect"],
  [new MessageChannel().port1, "postMessage"],
  [window, "atob alert getComputedStyle postMessage"],
];
for (const [owner, names] of methods) {
  for (const name of names.split(" ")) {
    try {
      owner[name].call(owner === window ? {} : undefined, "p");
      console.log(name, "ran");
    } catch (error) {
      console.log(name, error.name, error.message);
    }
  }
}
const { json } = new Response("1");
json().catch((error) => console.log(error.message));
const api = { fetch };
api.fetch("/a").catch((error) => console.log(error.message));
window.fetch("/a").then((response) => console.log(response.status));
