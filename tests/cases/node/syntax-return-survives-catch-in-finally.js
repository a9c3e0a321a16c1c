// An error that a finally block catches for itself leaves the pending return value alone.
function close() {
  throw new Error("already closed");
}
function read() {
  try {
    return "data";
  } finally {
    try {
      close();
    } catch (error) {
      console.log("ignored:", error.message);
    }
  }
}
console.log(read());
async function readLater() {
  try {
    return "later data";
  } finally {
    try {
      console.log(await Promise.reject("busy"));
    } catch (reason) {
      console.log("ignored:", reason);
    }
  }
}
readLater().then((data) => console.log(data));
