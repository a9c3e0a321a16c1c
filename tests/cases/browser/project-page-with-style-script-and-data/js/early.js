const greeting = "hello";
console.log("early", document.getElementById("title"));
