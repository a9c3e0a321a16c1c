const title = document.getElementById("title");
console.log("deferred", greeting, getComputedStyle(title).color, getComputedStyle(list).display);
document.addEventListener("DOMContentLoaded", () => console.log("ready"));

async function load() {
  const dishes = await (await fetch("data/dishes.json")).json();
  for (const dish of dishes) console.log(dish.name);
  const missing = await fetch("data/drinks");
  console.log(missing.status, missing.ok);
}
load();
