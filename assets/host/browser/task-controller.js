// https://wicg.github.io/scheduling-apis/#sec-controlling-tasks
const { DEFAULT_PRIORITY, checkedPriority, reprioritize } = require("browser/scheduler");
const { AbortController, AbortSignal } = require("web/abort");
const { Event, defineEvent, defineHandlers, fire } = require("web/events");
const { INTERNAL, defineInterface, inConstructor, inMethod, refuseCalls } = require("web/idl");

const TaskPriorityChangeEvent = defineEvent("TaskPriorityChangeEvent", Event, { previousPriority: DEFAULT_PRIORITY });

/** @type {(signal: TaskSignal, priority: string) => void} */
let changePriority;

class TaskSignal extends AbortSignal {
  #priority;

  static {
    changePriority = (signal, priority) => {
      const previousPriority = signal.#priority;
      if (priority === previousPriority) return;
      signal.#priority = priority;
      reprioritize(signal);
      fire(signal, new TaskPriorityChangeEvent("prioritychange", { previousPriority }));
    };
  }

  constructor(key = undefined, priority = undefined) {
    super(key);
    this.#priority = priority;
  }

  get priority() {
    return this.#priority;
  }
}

defineInterface(TaskSignal);
defineHandlers(TaskSignal.prototype, ["prioritychange"]);
refuseCalls(TaskSignal, "TaskSignal", ["any"]);

class TaskController extends AbortController {
  constructor(init = undefined) {
    const priority = checkedPriority(init?.priority ?? DEFAULT_PRIORITY, inConstructor("TaskController"));
    super(INTERNAL, new TaskSignal(INTERNAL, priority));
  }

  setPriority(priority) {
    changePriority(this.signal, checkedPriority(priority, inMethod("TaskController", "setPriority")));
  }
}

defineInterface(TaskController);

module.exports = { TaskController, TaskPriorityChangeEvent, TaskSignal };
