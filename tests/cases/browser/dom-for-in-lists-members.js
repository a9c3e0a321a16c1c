// `for…in` visits a list's methods as well as its items, because Web IDL's members are enumerable.
document.body.innerHTML = "<p>a</p><p>b</p>";
const paragraphs = document.querySelectorAll("p");
const keys = [];
for (const key in paragraphs) keys.push(key);
console.log(keys.join(), "|", Object.keys(paragraphs).join());
try {
  for (const key in paragraphs) paragraphs[key].style.color = "red";
} catch (error) {
  console.log(error.message);
}
for (const { prototype } of [HTMLCollection, Storage]) console.log(Object.keys(prototype).join());
