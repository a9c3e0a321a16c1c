// The shown option stays selected while others come, go and move.
function after(step, change, markup = "<option>b<option>c<option>a") {
  document.body.innerHTML = `<select>${markup}</select>`;
  const list = document.querySelector("select");
  change(list);
  console.log(step, list.value, list.selectedIndex, list.querySelector(":checked")?.text);
}
const sorted = (list) => [...list.options].sort((x, y) => x.text.localeCompare(y.text));
after("prepend", (list) => list.prepend(new Option("z")));
after("add at 0", (list) => list.add(new Option("z"), 0));
after("prepend a selected one", (list) => list.prepend(new Option("z", "z", true, true)), "<option>a<option selected>b");
after("only default", (list) => list.append(new Option("z", "z", true)));
after("move the shown one", (list) => list.append(list[0]));
after("move another", (list) => list.prepend(list[2]));
after("sort one by one", (list) => sorted(list).forEach((option) => list.appendChild(option)));
after("sort at once", (list) => list.append(...sorted(list)));
after("remove the shown one", (list) => list.remove(0));
after("markup in front", (list) => list.insertAdjacentHTML("afterbegin", "<option>y<option>z"));
after("new markup", (list) => (list.innerHTML = "<option>x<option selected>y<option>z"));
after("more markup", (list) => ((list.value = "c"), (list.innerHTML += "<option>z")));
after("emptied", (list) => ((list.selectedIndex = -1), list.append(new Option("z"))));
after("attribute", (list) => (list.prepend(new Option("z")), list[2].setAttribute("selected", "")));
after("group", (list) => list.firstChild.prepend(new Option("z")), "<optgroup><option>a<option>b</optgroup>");
