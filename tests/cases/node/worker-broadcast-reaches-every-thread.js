// A broadcast reaches each other channel of that name, in any thread, but not its sender.
const { BroadcastChannel, Worker, isMainThread, workerData } = require("node:worker_threads");
const channel = new BroadcastChannel("news");
if (isMainThread) {
  const answers = [];
  let online = 0;
  channel.onmessage = ({ data }) => {
    if (data === "ready") return void (++online === 3 && channel.postMessage({ question: 10 }));
    if (answers.push(data) < 3) return;
    console.log(answers.sort());
    channel.close();
  };
  for (const n of [1, 2, 3]) new Worker(__filename, { workerData: n });
} else {
  channel.onmessage = ({ data }) => {
    if (!data.question) return;
    channel.postMessage(data.question * workerData);
    channel.close();
  };
  channel.postMessage("ready");
}
