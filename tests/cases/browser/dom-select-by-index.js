// A <select> and its options can be read and assigned to by index.
document.body.innerHTML = "<select><option>a</select>";
const list = document.querySelector("select");
const show = (step) => console.log(step, Array.from(list, (option) => option.text).join(), list.value, list.length);
list.options[list.options.length] = new Option("b");
show("append");
list.options[0] = null;
show("null");
list[3] = new Option("d");
show("past the end");
list.options[1] = new Option("c", "C", false, true);
show("replace");
list.options.length = 5;
list.options.selectedIndex = 3;
show("grow");
console.log(String(list[0]), list[0] === list.options[0], String(list[9]), String(list), list instanceof HTMLElement);
try {
  list.options[0] = "text";
} catch (error) {
  console.log(error.message);
}
document.body.children[0] = null;
console.log(document.body.children[0].tagName);
