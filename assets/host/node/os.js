// https://nodejs.org/api/os.html, for an imaginary Linux machine.
const host = require("host");
const { refuseCalls, refuseUses } = require("node/members");

const CORE_COUNT = 4;
const GIB = 2 ** 30;
const UPTIME_AT_START_SECONDS = 3600;
const USER = { uid: 1000, gid: 1000, username: "user", homedir: "/home/user", shell: "/bin/bash" };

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
  getPriority: () => 0,
  homedir: () => USER.homedir,
  hostname: () => "loopscope",
  loadavg: () => [0.25, 0.2, 0.15],
  machine: () => "x86_64",
  platform: () => "linux",
  release: () => "6.8.0",
  tmpdir: () => "/tmp",
  totalmem: () => 8 * GIB,
  type: () => "Linux",
  uptime: () => Math.floor(UPTIME_AT_START_SECONDS * 100 + host.now() / 10) / 100,
  userInfo: () => ({ __proto__: null, ...USER }),
  version: () => "#1 SMP",
};
// These give their result even to a program that forgets to call them.
for (const name of "arch availableParallelism endianness freemem homedir hostname machine platform release tmpdir totalmem type uptime version".split(" ")) {
  const read = module.exports[name];
  read[Symbol.toPrimitive] = () => read();
}
refuseCalls(module.exports, "os", "networkInterfaces setPriority");
refuseUses(module.exports, "os", "constants");
