console.log(length, top === window, parent === window, frames === window, closed, opener, frameElement);
console.log(typeof close, typeof focus, typeof blur, typeof stop, focus(), blur());
console.log(typeof outerWidth, typeof screenX, crossOriginIsolated, onmouseenter, onreset);

// Some of these give way to a `var` of the same name, and some ignore it.
var length = 3, parent = "mother", opener = "key", innerWidth = 5, origin = "Seoul";
console.log(length, parent, opener, innerWidth, origin);
var top = 10, closed = true, history = [];
console.log(top === window, closed, Array.isArray(history));

console.log(location instanceof Location, navigator instanceof Navigator, history instanceof History);
console.log(new PopStateEvent("popstate", { state: 1 }).state, new HashChangeEvent("hashchange").newURL === "");
