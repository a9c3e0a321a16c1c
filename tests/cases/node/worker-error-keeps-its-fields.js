// An uncaught error reaches the parent with its own fields, though not with its class.
const { Worker, isMainThread } = require("node:worker_threads");
if (isMainThread) {
  new Worker(__filename).on("error", (error) => console.log(error.constructor.name, error.name, error.message, error.job));
} else {
  class JobError extends Error {
    name = "JobError";
    job = { id: 7 };
    retry = () => {};
  }
  throw new JobError("failed");
}
