// A BroadcastChannel joins a page and its worker.
const spawn = (code) => new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
const channel = new BroadcastChannel("news");
channel.onmessage = ({ data }) => {
  console.log(data);
  if (data === "ready") channel.postMessage("hello");
};
spawn(`const channel = new BroadcastChannel("news");
  channel.onmessage = ({ data }) => channel.postMessage("the worker heard " + data);
  channel.postMessage("ready");`);
