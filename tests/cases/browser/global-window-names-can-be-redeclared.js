let name = 1;
const status = 200;
let parent = null;
const history = ["first"];
let closed = true;
var length = 2;
function close() { return "own close"; }
function focus() { return "own focus"; }
var stop = false;

console.log(typeof name, typeof status, parent, history[0], closed, length, close(), focus(), stop);
console.log(typeof window.name, window.parent === window, window.closed, window.close());
