process.env.PORT = 3000;
console.log(structuredClone(process.env).PORT === "3000");
