// The player of an exported page. It only draws, tweens and looks up: data.d.ts says what the app has worked out for it.
// The export joins these files into one script without their imports, so top-level names are unique, and only this file acts.
import { routeOf } from "./routes.js";
import { Shell } from "./shell.js";

const shell = new Shell();
document.body.append(shell.node);
addEventListener("keydown", (event) => shell.press(event));
addEventListener("popstate", () => shell.open(routeOf(location.hash)));
addEventListener("route", (event) => event instanceof CustomEvent && shell.open(event.detail));
shell.open(routeOf(location.hash));
