## The rules

law-in-order = Code runs one line after another
law-called-at-once = Not every callback waits
law-executor-at-once = An executor starts at once
law-async-at-once = An async function starts at once
law-run-to-end = Running code finishes first
law-await-yields = await always steps aside
law-microtasks-first = A task waits until no microtask is left
law-ticks-first = Node.js runs its ticks before microtasks
law-microtasks-run-dry = Microtasks that have begun run until none is left
law-first-in-first-out = First in, first out
law-one-task = One task calls its listeners in turn
law-waits-on-promise = A callback waits for its promise
law-not-due = Nothing runs before its wait is over
law-phases = Node's loop goes through its phases in order
law-browser-picks = The browser picks among its queues
law-threads = Threads run side by side

## Applied to two lines

because-in-order = Nothing waits between these two. The same run of code reaches { $first } first, and then { $second }.
because-called-at-once = { $first } comes from a function that a built-in calls right away, with no queue in between. { $second } comes after that call is over.
because-executor-at-once = { $first } comes from the function that is given to new Promise, which calls it right away. { $second } comes after that function has ended.
because-async-at-once = { $first } is in an async function, which runs like any other call until it has to wait for something. { $second } comes after that.
because-run-to-end = { $first } is part of the code that is running. { $second } is left for later, and can’t start until that code has ended.
because-await-yields = { $second } comes after an await. The function leaves the stack there, even if the value is ready, and the other code goes on to { $first }.
because-microtasks-first = { $first } comes from the { $own }, and { $second } from the { $queue }. So { $first } goes first, however late it was queued.
because-ticks-first = Both are ready. { $first } is in the nextTick queue, which is emptied before the microtask queue, where { $second } waits.
because-microtasks-run-dry = The tick for { $second } was queued while microtasks were running. Node.js finishes those, { $first } among them, before it looks at its ticks again.
because-first-in-first-out = Both wait in the { $queue }. { $first } got there before { $second }, so it leaves first.
because-one-task = Both belong to one task, which calls each listener when the one before has ended. It gets to { $first } before { $second }.
because-waits-on-promise = When { $first } gets its turn, { $second } is in no queue yet: it still waits for the promise { $promise }, which is pending.
because-not-due = The wait for { $first } is over sooner. { $second } is still waiting for its time or its event then, and the rest of the program does not stand still for it.
not-due-message = When { $first } gets its turn, the message for { $second } has not come yet. The other thread too does one thing at a time, in the order in which it was asked.
not-due-without-seat = When { $first } gets its turn, the work for { $second } has not even begun: every seat of the thread pool is taken, so it waits in line.
not-due-until = The wait for { $first } is over sooner, at { $time }. That for { $second } lasts until { $later }, and the rest of the program does not stand still for it.
await-holds-only-itself = { $reason } An await holds up only its own function.
because-phases = From where the loop is, it gets to { $first } first. { $second } belongs to the { $queue }, and has to wait for that phase even if it is ready.
because-browser-picks = Both are ready, but they are different kinds of work, which do not stand in one line. Here the browser takes { $first } before { $second }.
because-threads = { $first } and { $second } come from different threads, which run side by side. Either { $second } waits for a message from the other, or its thread just takes longer to get there.
only-after = { $second } can’t come before { $name } has had its next turn. { $reason }

## Feedback

taught-in = Taught in: { $title }

## By themselves

gist-in-order = Lines run from top to bottom. A function runs when it is called, not where it is written.
gist-called-at-once = forEach, map and element.click() call your function right away, with no queue in between.
gist-executor-at-once = The function that you give to new Promise runs now. Only what follows it with then waits.
gist-async-at-once = Up to its first await, an async function runs like any other call.
gist-run-to-end = No callback cuts into running code, not even a timer of 0 ms. It waits until the stack is empty.
gist-await-yields = At await the function leaves the stack, even if the value is ready. It comes back as a microtask.
gist-microtasks-first = After each script or task, every microtask runs, new ones too. Only then does the next task start.
gist-ticks-first = When a callback or a CommonJS script ends, the nextTick queue is emptied before the microtask queue.
gist-microtasks-run-dry = A tick that is queued by a microtask waits until no microtask is left. An ES module counts as one.
gist-first-in-first-out = In one queue, whatever joined first runs first.
gist-one-task = One event's listeners run one after another, before any other task.
gist-waits-on-promise = A then callback joins the microtask queue only when its promise has settled.
gist-not-due = A timer or a request waits outside the queues. A delay is a minimum, not an appointment.
gist-phases = Each turn goes timers, poll, check, close. In a timer or I/O callback, setImmediate beats setTimeout.
gist-browser-picks = Between a timer, a click, a reply and a frame, no order is promised. Don’t rely on one.
gist-threads = A worker has a stack and a loop of its own. Only a message puts two threads in order.
sheet-title = What runs next? The rules of the event loop
sheet-first = The code that is running, to its end
sheet-second = Every microtask (in Node.js, ticks first)
sheet-third = Perhaps a frame: its callbacks, and a paint
sheet-fourth = One task, and round again
sheet-either = either order
sheet-note = log stands for console.log.
