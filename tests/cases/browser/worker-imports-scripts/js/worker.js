importScripts("add.js");
postMessage(`${self.name} at ${location.pathname} has ${typeof window}, ${typeof document}, ${typeof add}`);
postMessage(`${self} ${self instanceof WorkerGlobalScope} ${self instanceof DedicatedWorkerGlobalScope}`);
onmessage = ({ data }) => postMessage(add(...data));
