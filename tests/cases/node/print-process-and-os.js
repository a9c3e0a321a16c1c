// The environment holds only strings, and the machine's figures have Node's shapes.
const os = require("node:os");
process.env.PORT = 3000;
Object.assign(process.env, { DEBUG: false, EMPTY: undefined });
delete process.env.DEBUG;
console.log(process.env, JSON.stringify(process.env), process.env.MISSING);
const memory = process.memoryUsage();
console.log(Object.keys(memory), memory.heapUsed < memory.heapTotal, process.memoryUsage.rss() > 0);
console.log(Object.keys(process.cpuUsage(process.cpuUsage())), Object.keys(os.userInfo()), os.loadavg().length);
console.log(typeof os.release(), typeof os.version(), typeof process.getuid(), setTimeout, setImmediate);
const [processStart, systemStart] = [process.uptime(), os.uptime()];
setTimeout(() => console.log(process.uptime() - processStart > 0.04, os.uptime() > systemStart), 50);
