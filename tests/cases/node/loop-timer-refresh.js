// refresh restarts a countdown and revives a fired timer, but not a cleared one.
let firings = 0;
const watchdog = setTimeout(() => console.log("watchdog", ++firings), 100);
setTimeout(() => console.log("refreshed:", watchdog.refresh() === watchdog), 60);
setTimeout(() => console.log("still quiet"), 130);
setTimeout(() => watchdog.refresh(), 220);
const cleared = setTimeout(() => console.log("never"), 10);
clearTimeout(cleared);
cleared.refresh();
