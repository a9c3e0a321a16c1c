// A broadcast reaches every other open channel of the same name, each in a task of its own.
const names = ["news", "news", "sport", "news", "news"];
const channels = names.map((name, index) => {
  const channel = new BroadcastChannel(name);
  channel.onmessage = ({ data }) => {
    console.log("channel", index, "heard", data.headline);
    queueMicrotask(() => console.log("microtask", index));
  };
  return channel;
});
channels[0].postMessage({ headline: "rain" });
channels[4].close();
console.log("script end");
