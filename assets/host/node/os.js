// https://nodejs.org/api/os.html, for an imaginary Linux machine.
const { refuseCalls, refuseReads } = require("node/members");

const CORE_COUNT = 4;
const GIB = 2 ** 30;

const describeCore = () => ({
  model: "Simulated CPU",
  speed: 3000,
  times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
});

module.exports = {
  EOL: "\n",
  devNull: "/dev/null",
  arch: () => "x64",
  availableParallelism: () => CORE_COUNT,
  cpus: () => Array.from({ length: CORE_COUNT }, describeCore),
  endianness: () => "LE",
  freemem: () => 4 * GIB,
  homedir: () => "/home/user",
  hostname: () => "loopscope",
  machine: () => "x86_64",
  platform: () => "linux",
  tmpdir: () => "/tmp",
  totalmem: () => 8 * GIB,
  type: () => "Linux",
};
refuseCalls(module.exports, "os", "getPriority loadavg networkInterfaces release setPriority uptime userInfo version");
refuseReads(module.exports, "os", "constants");
