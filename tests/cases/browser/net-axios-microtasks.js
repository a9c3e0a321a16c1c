// library: axios
// Counts the microtasks between a cause and the program's handler.
function count(label) {
  let rounds = 0;
  let isOver = false;
  (function next() {
    if (!isOver && rounds++ < 30) queueMicrotask(next);
  })();
  return () => ((isOver = true), console.log(label, rounds));
}

const late = new AbortController();
const cancelled = axios.get("/a", { signal: late.signal });
setTimeout(() => {
  cancelled.catch(count("cancelled"));
  late.abort();
}, 20);

setTimeout(() => axios.get("/b", { signal: AbortSignal.abort() }).catch(count("never sent")), 40);

const client = axios.create();
client.interceptors.request.use((config) => (console.log("request"), config));
let stop;
client.interceptors.response.use((response) => ((stop = count("answered")), response));
client.get("/c?delay=150").then(() => stop());
console.log("end of script");
