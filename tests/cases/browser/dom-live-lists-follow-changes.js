const list = document.createElement("ul");
const other = document.createElement("ol");
document.body.append(list, other);
const [children, nodes, done] = [list.children, list.childNodes, document.getElementsByClassName("done")];
const report = (what) => console.log(what, children.length, nodes.length, other.children.length, done.length);

report("empty");
list.innerHTML = "<li>a</li><li>b</li>";
report("filled");
list.append("text");
report("text added");
children[0].className = "done";
children[0].style.color = "red";
report("marked");
other.append(children[0]);
report("moved");
other.textContent = "gone";
report("replaced by text");
