// "using" is a keyword only before a declaration, so it can name a variable.
function using(resource) { return "used " + resource; }
const tools = { using };
console.log(using("a"), tools.using("b"), (({ using }) => using("c"))(tools));
