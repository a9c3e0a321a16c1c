const os = require("os");
console.log(os.totalmem / 1 === os.totalmem(), `${os.platform}` === os.platform());
console.log(new Buffer.from("hi"), new Buffer.alloc(2), Buffer.from.name);
