// A method that loses its object reads the window's own `name`, which is always text.
const user = { name: "Kim", greet() { console.log(`[${this.name}]`); } };
setTimeout(user.greet);

console.log(JSON.stringify([window.name, window.status]));
var name = 123;
var status = false;
console.log(typeof name, typeof status, status ? "truthy" : "falsy");
name = ["a", "b"];
console.log(name.length, window.name);
name = "";
