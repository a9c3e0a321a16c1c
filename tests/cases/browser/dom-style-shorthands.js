// A shorthand and its longhands are two views of the same values.
function after(writes, ...reads) {
  const element = document.createElement("p");
  for (const [name, value] of writes) element.style[name] = value;
  console.log(reads.map((name) => element.style[name]).join(" | "));
}
after([["background", "red"], ["backgroundColor", "blue"]], "cssText", "background", "backgroundImage", "length");
after([["backgroundColor", "blue"], ["color", "red"], ["background", "red"]], "cssText", "backgroundColor");
after([["background", "red"], ["backgroundColor", ""]], "backgroundColor", "background");
after([["background", "none"]], "backgroundColor", "background");
after([["backgroundColor", "red"], ["background", ""]], "cssText", "length");
after([["backgroundColor", "red"]], "cssText", "background");
after([["padding", "8px 8px"]], "cssText", "paddingLeft", "length");
after([["margin", "0 auto"], ["marginTop", "4px"]], "cssText", "margin");
after([["margin", "1px 2px 3px"], ["marginLeft", ""]], "cssText", "margin");
after([["top", 0], ["left", 0], ["color", "red"], ["right", 0], ["bottom", 0]], "cssText");
after([["overflow", "hidden"], ["overflowY", "auto"], ["gap", "1px 1px"]], "cssText");
for (const flex of [1, "none", "auto", "2 100px", "0 0 0", "initial"]) after([["flex", flex]], "flex", "flexGrow");
after([["flex", 1], ["flexShrink", 0]], "cssText");
after([["border", "1px solid red"], ["borderColor", "blue"]], "borderColor", "borderTopColor", "borderWidth");
after([["borderColor", "blue"], ["border", "1px solid red"]], "borderColor", "cssText");
after([["border", "1px solid red"], ["borderColor", ""]], "borderColor", "border");
after([["cssText", "margin: 1px !important; margin-top: 2px; color: red"]], "marginTop", "margin");
