// A value that its property does not accept is ignored.
const values = {
  display: ["hidden", "NONE", "visible", "inline-flex", true, "inherit"],
  visibility: ["none", "hidden"],
  position: ["center", "sticky"],
  left: ["10px10px", "10 px", "-5px", "+5PX", "auto", "10pxx", "calc(2% + 1px)", "1e2px", "5.px", "var(--X)"],
  width: ["-1px", "50%%", "fit-content", "none", "2rem", "007px"],
  fontSize: ["big", "large", "12"],
  color: ["bleu", "RebeccaPurple", "#12345", "ff0000", "rgb(1, 2)", "rgb(1 2 3 / 50%)", "rgb(1,2,3", "hsl(0, 100, 50)", "hsl(0 100% 50%)"],
  background: ["#ggg", "reed", "#0f0", "none"],
  border: ["1px solid bleu", "1 solid red", "2px dashed red"],
  transform: ["rotate(45)", "rotate(45deg)", "translateX(10)", "translatex(0)", "translateX(-0%)", "translate(1px 2px)",
    "scale(1.5)rotate(0)", "translateX (1px)", "move(1px)", "translate3d(0, 0, 0)", "scale(2px)", "none"],
  opacity: ["half", "0.50"],
  zIndex: [1.5, -1],
  fontWeight: ["heavy", 700],
  textAlign: ["middle", "center"],
};
for (const [name, list] of Object.entries(values)) {
  for (const value of list) {
    const { style } = document.createElement("p");
    style[name] = value;
    console.log(`${name}: ${value} -> "${style[name]}"`);
  }
}
document.body.innerHTML = '<style>p { display: flex; display: flexbox }</style><p style="display: hidden">';
console.log(getComputedStyle(document.querySelector("p")).display);
