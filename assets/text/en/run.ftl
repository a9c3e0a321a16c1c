## Words

milliseconds = { $ms } ms
line = line { $line }
the-script = The script
the-host = The runtime
host-browser = the browser
host-node = Node.js
host-name-browser = Browser
host-name-node = Node.js
queue-ticks = nextTick queue
queue-microtasks = microtask queue
queue-frames = animation frame queue
queue-tasks = task queue
queue-of-phase = { $phase } queue
state-pending = pending
state-fulfilled = fulfilled
state-rejected = rejected
source-microtask = microtask
source-tick = tick
source-frame = frame
source-timer = timer
source-user = user
source-network = network
source-message = message
source-window-message = window message
source-dom = page event
source-parser = next script
source-script = async script
source-idle = idle callback
source-scheduler = scheduler
source-immediate = immediate
source-close = close
source-io = I/O
work-script = script
work-tick = ticks
work-microtask = microtasks
work-frame = frame
work-render = render
work-task = task
work-api = waiting
work-idle = idle

## Cards

card-adopt = follow { $leader }
card-forward = hand the result over
card-combine = report to { $combinator }
card-after-finally = restore the result
card-pass-through = pass the result on
card-internal = engine step
note-resumes = after await
note-engine = the engine's own
note-reply = simulated reply in { $left }
note-due = { $api } · { $left } left
note-left = { $left } left
note-awaits = awaits { $promise }
note-built-in = built-in
note-taken = taken by the loop

## Narration: the stack

say-ready = Nothing has run yet: the call stack and the queues are empty.
say-script-start = The script goes on the call stack, and will run to its end before any callback can.
say-module-start = The module goes on the call stack, and runs until it ends or awaits.
say-script-end = The script has reached its end.
say-stack-empty = { $sentence } The call stack is empty.
say-call = { $who } calls { $call }, which goes on top of the stack.
say-call-async = { $who } calls { $call }. Though async, it starts at once and runs until its first await.
say-call-from-loop = { $call } goes on the empty stack, and runs without interruption.
say-call-from-built-in = { $who } calls { $call } right away, with no queue in between.
say-call-built-in = { $who } calls the built-in { $call }.
say-return = { $who } returns { $value } and leaves the stack.
say-return-async = { $who } ends with { $value }, which goes to its promise.
say-finish = { $who } is done and leaves the stack.
say-unwind = { $who } does not catch the error, so it is taken off the stack.
say-await = { $who } awaits { $promise }, still pending, and leaves the stack until it settles.
say-await-settled = { $who } awaits { $value }. The result is ready, but await leaves the stack all the same.
say-await-iteration = { $who } waits for a step of async iteration, and leaves the stack.
say-yield = { $who } yields { $value }, and pauses until it is asked for more.
say-resume = { $who } is back on the stack, and goes on from line { $line }.
say-resume-value = { $who } is back on the stack at line { $line }, where await gives { $value }.
say-resume-error = { $who } is back on the stack at line { $line }, where await throws { $value }.
say-statement-declare = { $who } works out the first value of { $subject }.
say-statement-call = { $who } is about to call { $subject }.
say-statement-assign = { $who } works out a new value for { $subject }.
say-statement-await = { $who } works out what to wait for: { $subject }
say-statement-evaluate = { $who } evaluates { $subject }
say-statement-if = { $who } tests a condition, to choose a branch: { $subject }
say-statement-switch = { $who } looks for the case that matches: { $subject })
say-statement-loop = { $who } starts a loop: { $subject }
say-statement-return = { $who } works out its result: { $subject }
say-statement-throw = { $who } makes an error to throw: { $subject }
say-statement-try = { $who } enters a try block, which guards only the code that runs inside it.
say-statement-break = { $who } reaches break, and leaves the loop or switch.
say-statement-continue = { $who } reaches continue, and skips to the loop's next round.
say-round = { $who } starts round { $round } of its loop.
say-round-with = { $who } starts round { $round } of its loop, with a fresh { $values }.
say-branch-taken = { $test } is true, so the branch runs.
say-branch-skipped = { $test } is false, so the branch is skipped.
say-write = { $name } is now { $value }.
say-mutate = { $code } changes an object on the heap, which is now { $value }.
say-throw = { $who } throws { $value }.
say-catch = { $who } catches { $value }, and carries on.
say-blocked = { $who } holds the thread until { $now }. Nothing else can run meanwhile.
say-folded = { $who } worked on for { $took }, with too many steps to show. Nothing else could run meanwhile.
say-log = { $who } prints “{ $text }”.
say-uncaught = Nothing caught the error, so the runtime reports it: { $text }

## Narration: promises

say-subscribe = The promise { $promise } is still pending, so { $name } waits with it. Nothing is queued yet.
say-subscribe-combine = { $combinator } asks to be told when { $promise } settles.
say-subscribe-engine = The engine asks to be told when { $promise } settles, so that it can hand the result over.
say-fulfilled = The promise { $promise } is fulfilled with { $value }.
say-rejected = The promise { $promise } is rejected with { $value }.
say-settle = { $waiting ->
    [0] { $sentence }
    [1] { $sentence } One reaction was waiting for this.
   *[other] { $sentence } { $waiting } reactions were waiting for this.
}
say-follow = The promise { $promise } is resolved with { $leader }, so it stays pending and will follow that one.
say-unhandled = The promise { $promise } was rejected with { $value }, and still has no handler.
say-run-adopt = A hidden microtask calls then on { $leader }, so that { $promise } can follow it.
say-run-forward = A hidden microtask hands { $value } from { $promise } to the promise that follows it.
say-run-pass-through = No handler fits, so a hidden microtask passes { $value } from { $promise } on to { $derived }.
say-run-after-finally = The finally callback is done, so a hidden microtask brings back the earlier result.
say-run-combine = A hidden microtask tells { $combinator } that { $promise } ended with { $value }.
say-run-internal = The engine takes a microtask for a step of its own, in async iteration or a module.

## Narration: the host and the loop

say-hand-over-timer = { $api } hands { $name } to { $host }, which starts a timer of { $delay }.
say-hand-over-network = { $api } hands the request for { $detail } to { $host }. The simulated reply takes { $delay }.
say-hand-over-body = { $api } asks { $host } to read the body, which takes { $delay }. No new request is made.
say-hand-over-idle = { $api } hands { $name } to { $host }, to run when there is nothing else to do.
say-hand-over-listener = { $api } leaves { $name } with { $host }, to wait for: { $detail }
say-hand-over = { $api } hands its work to { $host }, which needs { $delay } for it. The code goes on meanwhile.
say-rearm = The interval sets { $name } waiting again, until { $due }.
say-cancel = { $name } is withdrawn, and will not be called from there again.
say-queue-settled = The promise { $promise } is { $state }, so { $name } joins the { $queue }.
say-queue-await = The promise { $promise } is { $state }, so the rest of { $name } joins the { $queue }.
say-queue-await-at-once = The awaited result is already there, so the rest of { $name } joins the { $queue } at once.
say-queue-already = The promise { $promise } is already { $state }, so { $name } joins the { $queue } at once.
say-queue-adopt = Following another promise takes a microtask of its own, which joins the { $queue }.
say-queue-internal = A step of the engine's own joins the { $queue }.
say-queue-user = The user acts at { $now }, so { $name } joins the { $queue }.
say-queue-frame = { $api } puts { $name } in the { $queue }, to run just before the next paint.
say-queue-timer = The timer from { $place } is due at { $now }, so { $name } joins the { $queue }.
say-queue-reply = The reply to { $name } arrives at { $now }, and joins the { $queue }.
say-queue-idle = The browser has time to spare, or the timeout is up, so { $name } joins the { $queue }.
say-queue-done = The work of { $api } is done at { $now }, so { $name } joins the { $queue }.
say-queue-host = { $name } needs a turn of its own, and joins the { $queue }.
say-queue-direct = { $api } puts { $name } at the back of the { $queue }.
say-take-ticks = The stack is empty, so Node.js takes the oldest tick: { $name }.
say-take-microtasks = The stack is empty, so the event loop takes the oldest microtask: { $name }.
say-take-frames = A frame is due and no microtask is left, so the browser takes { $name } before it paints.
say-take-tasks = No microtask is left, so the event loop takes one task ({ $source }): { $name }.
say-render = The browser renders. Only now does a change to the page reach the screen.
say-style = The frame works out the styles of what has changed.
say-layout = Sizes or places have changed, so the frame lays the page out.
say-forced-layout = { $who } reads a size or style after a change, so the browser must lay the page out now. Nothing is painted yet.
say-idle = Nothing can run, so the event loop waits { $waited }, until { $now }.
say-end = The stack and the queues are empty, and nothing is waiting: the run is over.
say-end-listening = The stack and the queues are empty. Only listeners remain, waiting for an event.
say-exit = Node.js exits with status { $status }.
say-still-listening = Nothing is left to run, but an open port keeps Node.js alive: it would wait here until it is stopped.

## Why

cause-script = The script started.
why-script = This is the script itself. It runs from top to bottom, and no callback can get in before its end.
why-late = { $name } is { $late } late. It was due, but this kept the thread: { $culprit }.
wait-not-due = It is not due: { $left } to go.
wait-no-event = What it waits for has not happened.
wait-pending = The promise { $promise } is still pending.
wait-stack-busy = The stack is busy. { $who } must finish first.
wait-ahead = { $count ->
    [1] One job in the { $queue } is ahead of it.
   *[other] { $count } jobs in the { $queue } are ahead of it.
}
wait-next-frame = It waits for the browser's next frame.
wait-none = Nothing is ahead of it in its queue: it waits only for the loop's next turn.
finding-long-task = This kept the thread for { $duration }, and the page missed { $frames } frames.
finding-long-callback = This kept the thread for { $duration }, and no other callback could run.
finding-starvation = { $count } microtasks in a row kept { $name } waiting.
finding-thrashing = This forced { $count } layouts in one callback. Read all the sizes first, and then write.
finding-never-settled = { $who } awaits a promise that never settled, so it never went on.
finding-unhandled = The promise { $promise } was rejected, and nothing handled it in time.
order-is-guaranteed = This order is guaranteed
order-is-usual = This is the usual order
order-is-unknown = No other order was found
orders-count = { $count } orders are possible
orders-at-least = At least { $count } orders are possible
orders-guaranteed = It follows from the rules: no open choice of the runtime changes this output.
orders-usual = It is not guaranteed, since it leans on what Loopscope assumed: { $guesses }.
orders-sources = The runtime may run the { $second } or the { $first } first. Either is correct.
orders-close = Two { $first } tasks are due so close together that either may come first.
orders-overdue = One timer is overdue when another is set with no delay, and browsers differ on which goes first.
orders-lateness = Each timer and task runs a little late, and in a chain that adds up until the { $first } may get in first.
orders-stall-node = The first write to the console takes up to 10 ms, so a short timer may or may not fall due during it.
orders-stall-browser = Setting up the page takes up to 10 ms, so a short timer may or may not fall due during it.
orders-pool = The thread pool changes a file while the program goes on, so the program may see it before or after.
guess-reply = the reply to { $subject } takes { $duration }
guess-file = the work on { $subject } takes { $duration }
guess-dialog = the user answers { $subject } in { $duration }
guess-chore = the browser needs { $duration } for { $subject }
guess-frames = frames come every { $duration }
guess-idle = the browser is idle as soon as it has no task
guess-code = how fast the code itself runs
guess-random = the numbers that Math.random gives, which are the same in every run here
order-is-random = This output depends on chance
orders-cut-short = The search was cut short.

## Problems

notice-missing-element = The page has no element that matches { $subject }.
notice-missing-file = The program asks for “{ $subject }”, but has no such file.
notice-missing-target = The user's action found no element that matches { $subject }.
notice-default-reply = { $subject } got the simulated default reply, which has only the field “path”. The network table can give it a body.
notice-made-up-reply = No request leaves this machine: the reply to { $subject } is made up.
notice-no-such-host = The request for { $subject } fails, since no such host can exist.
notice-stand-in = { $subject } is a small stand-in here, not the real library.
notice-dialog = A dialog asked “{ $subject }”, and got the recorded or the default answer.
notice-other-host = { $subject } belongs to the other host. Switch to { $other } to run it.
notice-library = { $subject } was not loaded: outside libraries and style sheets are not simulated.
syntax-error = Syntax error at line { $line }, column { $column }: { $message }
syntax-error-in = Syntax error in { $file }, at line { $line }, column { $column }: { $message }
left-out = The program needs { $name }, which was not brought in: only UTF-8 text files are, up to 200 files and { $megabytes } MB in all.
parser-expected = expected { $expected } but found { $found }
parser-end = the end of the code
parser-redeclared = { $name } has already been declared.
parser-unexpected = this cannot stand here.
parser-unterminated = this string, comment or pattern is never closed.
parser-semicolon = the statement should have ended here.
parser-await = await works only in an async function, or at the top level of a module.
parser-other = { $message }
paste-fences = the code still has its Markdown fences (```).
paste-line-numbers = the lines start with line numbers, copied with the code.
paste-curly-quotes = these are curly quotes, and JavaScript needs straight ones.
paste-invisible = there is an invisible character here, copied with the code.
paste-placeholder = “...” stands for code that was left out.
unsupported = Loopscope does not simulate “{ $name }”, so the run stops here.
crashed = The engine crashed ({ $detail }). The steps so far are kept.
our-fault = Loopscope could not prepare this code for its engine ({ $detail }). That is a fault in Loopscope, not an error in your program.
limit-endless-loop = Stopped after { $steps } steps: this code had not given the thread back yet. It is endless, or very long{ $place }.
limit-endless-growth = Stopped after { $steps } steps: a loop was still making a string, array or other collection grow{ $place }.
limit-endless-microtasks = Stopped after { $steps } steps: microtasks were still queueing more microtasks, so no task could run{ $place }.
limit-endless-tasks = Stopped after { $steps } steps: timers or other tasks were still coming{ $place }.
limit-never-ends = Stopped at { $now } on the program's clock: an interval was still running, and the code never calls clearInterval.
limit-still-going = Stopped at { $now } on the program's clock: timers or frames were still coming. The program may or may not end later.
limit-stuck = Stopped: one operation had not returned in time, as with a backtracking regular expression or very deeply nested data{ $place }.
limit-memory = Stopped: the program needed more memory than a run may have{ $place }.
limit-nesting = Stopped: the code or its data is nested too deeply for the engine{ $place }.
limit-console = Stopped: the program printed more than the console can hold{ $place }.
limit-source-size = The code is larger than { $megabytes } MB, and was not run.
limit-variables = One function or script has more than { $variables } variables, and was not run. Split it into smaller functions.
limit-cancelled = You stopped the run after { $steps } steps.
cannot-read = Cannot read { $name }: { $cause }
cannot-write = Cannot write { $name }: { $cause }
files-in-the-way = it would replace { $names }, which Loopscope did not write, or which changed since. Move that away, or choose another name.
file-too-large = it is larger than { $megabytes } MB.
file-encoding = it is not UTF-8 text. Save it as UTF-8 and try again.
io-not-found = there is no such file or folder.
io-denied = permission was denied.
io-full = the disk is full.
io-folder = it is a folder.
say-write-function = { $name } now holds a function, which does not run until it is called.
say-write-promise = { $name } now holds a promise, which is { $state }.
say-call-same-task = The same task goes on: { $call } goes on the empty stack.
say-hand-over-no-function = { $api } got { $detail }, not a function. In { $delay } the browser will treat that text as code.
say-take-in-phase = No tick or microtask is left, so in its { $phase } phase the loop takes { $name }.
hidden-microtask = a hidden microtask, “{ $label }”,
order-first = { $source } first
say-mutate-page = { $code } changes the page. The screen shows it only after the next render.
say-mutate-unseen = { $code } changes an object on the heap ({ $object }).
say-take-task-plainly = The stack is empty, so the event loop takes one task ({ $source }): { $name }.
