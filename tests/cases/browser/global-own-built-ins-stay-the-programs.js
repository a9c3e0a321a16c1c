function Map() { console.log("my Map"); }
function Set() { console.log("my Set"); }
function Promise() { console.log("my Promise"); }
for (const name of ["map", "forEach", "filter", "includes", "push"]) {
  const original = Array.prototype[name];
  Array.prototype[name] = function (...args) {
    if (this[0] === "mine") console.log(`my ${name}`);
    else if (isWatching) count += 1;
    return original.apply(this, args);
  };
}
let count = 0;
let isWatching = true;
const button = document.body.appendChild(document.createElement("button"));
button.addEventListener("click", () => {});
button.classList.add("a");
button.click();
const text = new Date(0).toLocaleDateString("en-US", { timeZone: "UTC" });
isWatching = false;
console.log(count, text, ["mine"].map((word) => word.length)[0], Array.prototype.map.length);
fetch("/a").then((response) => response.json()).then((reply) => console.log(reply.path));
