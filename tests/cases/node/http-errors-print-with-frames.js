const { inspect } = require("util");
require("net")
  .connect(1, "127.0.0.1")
  .on("error", (error) => console.log(inspect(error).split("\n")[0]));
