// After close() the task and its microtasks finish, but no other task runs.
const spawn = (code) => new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
const worker = spawn(`onmessage = ({ data }) => {
  setTimeout(() => postMessage("timer"));
  close();
  postMessage("after close " + data);
  Promise.resolve().then(() => postMessage("microtask"));
};`);
worker.onmessage = ({ data }) => console.log(data);
worker.postMessage(1);
worker.postMessage(2);
