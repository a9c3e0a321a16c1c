## Diagram

engine = JavaScript engine
part-stack = Call stack
part-heap = Heap
part-promises = Promises
part-suspended = Suspended
part-web-apis = Web APIs
node-apis = Node APIs
part-ticks = nextTick queue
part-microtasks = Microtask queue
part-frames = Animation frames
part-tasks = Task queue
part-loop = Event loop
rule-ticks = all, before microtasks
rule-microtasks = all of them, first
rule-microtasks-in-node = all, after each callback
rule-frames = before the next paint
rule-tasks = one each turn
rule-timers = setTimeout
rule-poll = files, network
rule-check = setImmediate
rule-close = close events
gate-open = The stack is empty
gate-shut = The stack is busy
station-paint = paint
loop-turn = turn { $number }
loop-phase = turn { $number } · { $phase }
loop-not-started = not started yet
loop-waiting = waiting for work
loop-in-script = waits for the script
loop-takes-over = takes over now
loop-runs-microtask = runs the microtasks
loop-runs-tick = runs the ticks
loop-ended = nothing left to do
loop-blocked = blocked for { $time }
loop-starved = held by microtasks
none = none
waiting-for-it = Waiting for it
earlier-promises = { $count } earlier promises are not shown.
empty = empty
stack-is-empty = The call stack is empty.
nothing-waits = nothing is waiting
more = + { $count } more
function = function
go-there = Go there
lane-waiting = Waiting
tab-console = Console
tab-promises = Promises
myth = You may have read…
promise-follows = pending · follows { $leader }
promise-pending = { $waiting ->
    [0] pending
    [1] pending · 1 reaction waits
   *[other] pending · { $waiting } reactions wait
}
promise-unhandled = rejected, no handler: { $value }

## Commands

do-run = Run
do-play = Play or pause
do-step-forward = Step forward
do-step-back = Step back
do-to-start = Back to the start or a breakpoint
do-to-end = On to the end or a breakpoint
do-step-over = Step over calls
do-step-over-back = Step back over calls
do-step-into = Step into a call
do-step-out = Step out of the call
do-step-out-back = Step back out of the call
do-bookmark = Bookmark this step
do-loop-from = Loop from here
do-loop-to = Loop up to here
do-clear-loop = Stop looping
do-fit-timeline = Show the whole run
do-why = Why now?
do-next-page = Next
do-previous-page = Back
do-course = The whole course
do-new-snippet = New snippet
do-open = Open…
do-open-folder = Open a folder of lessons…
do-save = Save
do-save-as = Save as…
do-find = Find
do-export = Share…
do-export-again = Export again
do-copy-image = Copy as an image
do-present = Present
do-switch-language = 한국어
do-switch-host = Switch the host
do-zoom-in = Zoom in
do-zoom-out = Zoom out
do-zoom-reset = Actual size
do-setup = Setup…
do-compare = Compare two runs…
do-shortcuts = Keyboard shortcuts
do-stop = Stop
do-run-longer = Run longer
do-reset-lesson = Back to the lesson's own
do-write-lesson = Write a lesson about this
do-save-lesson = Save the lesson…
do-close-snippet = Delete this snippet…
do-delete-snippet = Delete the snippet?
do-cancel-export = Cancel
do-toggle-prediction = Predict first, in the playground
do-dismiss = Dismiss
do-undo = Undo the removal
do-toggle-timeline = Open or close the timeline
do-replay = Replay
do-snippets = Find a snippet
do-running-order = Running order…
do-next-item = Next in the running order
do-previous-item = Previous in the running order
do-spotlight = Spotlight
do-blank = Blank screen
do-replace = Replace…

## Bars and menus

mode-lessons = Course
menu = Menu
runs-in = Runs in: { $host }
snippet-list = Snippets: { $name }
search-snippets = Search names and code
move-up = Move up
move-down = Move down
show-all = Show all that are here
show-hidden-microtasks = Show each hidden microtask
hidden-count = { $count ->
    [1] hidden
   *[other] { $count } hidden
}
hidden-kind = { $count ->
    [1] microtask
   *[other] microtasks
}
loop-held = blocked
ordinal = { $number ->
    [1] 1st
    [2] 2nd
    [3] 3rd
   *[other] { $number }th
}
playback = Speed and steps
mode-playground = Playground
menu-file = File
menu-view = View
menu-timeline = Timeline
recent-files = Recent files
theme-system = System
theme-dark = Dark
theme-light = Light
theme-transparent = Transparent
reduced-motion = Reduce motion
diagram-parts = Parts of the diagram
play = Play
pause = Pause
speed = Speed
step-by = Step by
clock-hint = The time on the program's own clock
after-the-question = This comes after the next question.
close-pane = Close: { $name }
unit-expression = expression
unit-line = line
unit-event = event
unit-turn = turn
unit-frame = frame
real-time = Real time
axis-steps = Steps
axis-time = Time
playing-with-page = Playing by the clock. Click or type in the page, then pause and scrub back to see what happened.
playing-by-the-clock = Playing by the clock. Pause to read what each step does.
step-of = Step { $step } of { $last }
clock = clock { $time }
recording = Recording… { $time }
stale = From the last code that ran
what-is = What is this: { $name }
hidden-until-answered = Hidden until you answer
folded = { $count } repeated steps are folded here. Double-click to open them.
action-click = Click on { $selector } at { $ms } ms
action-input = Typing in { $selector } at { $ms } ms
close = Close
remove = Remove
cancel = Cancel
ok = OK
name = Name

## The editor

code = Code
code-editor = Code editor
hint-code = Paste or type JavaScript
hint-html = The page's markup
name-and-type = Name and type…
file-tab = File { $name }
add-file = Add a file
remove-file = Remove from the snippet
bad-file-name = Give a name that no other file has, such as lib/util.js.
new-page = Page (HTML)
new-script = Script or module
new-style-sheet = Style sheet (CSS)
new-data = Data (JSON or text)
hint-file = The program reaches this file by its name.
removed-file = Removed { $name }.
fix-it = Fix it
find-next = Next match
replace-with = Replace with
replace-one = Replace
replace-every = Replace all
no-value-yet = { $name } does not exist yet at this step.
out-of-scope = From the latest call or block, which is not running now.
who-changed = Who last changed this?
toggle-breakpoint = Breakpoint on line { $line }
go-to-line = Go to where line { $line } runs
waits-in-script = A call is suspended here.
waits-in-api = Work from this line waits with the host.
waits-in-tick = Work from this line waits in the nextTick queue.
waits-in-microtask = Work from this line waits in the microtask queue.
waits-in-frame = Work from this line waits for the next frame.
waits-in-task = Work from this line waits in the task queue.

## The side panel

tab-variables = Variables
tab-page = Page
console-empty = Nothing printed yet
console-earlier = { $count } earlier lines. Move the playhead back to see them.
console-line = Printed: { $text }
can-move = This line can come elsewhere in another order.
no-promises = none yet
no-variables = No variables here.
scope-local = Local
scope-block = Block
scope-closure = Closure ({ $owner })
scope-module = Module
scope-global = Global
uninitialised = (uninitialised)
expand = Look inside { $name }
why-not-yet = Why not yet?
see-it-run = Go to where it runs
this-promise = The promise
async-stack = How the code got here
full-chain = Show the full chain
short-chain = Show less
earlier-causes = Earlier causes…
page-unpainted = Not painted yet
page-painted = The page, as last painted
page-frozen = frozen for { $time }
start-page = Start the page
page-larger = Make the page large
page-smaller = Full diagram
click-waits = { $count ->
    [1] this has to wait
   *[other] { $count } actions have to wait
}
has-waited = waited { $time }
main-thread = Main thread
thread-busy = running code
thread-free = free
thread-unmade = not made yet
thread-starting = starting
thread-ended = ended
thread-runs = runs
thread-toils = busy for { $time }
thread-waiting = { $count } waiting
watch-thread = { $thread }: click to keep it in view, and again to follow the steps
thread-pool = Thread pool
own-ticks = Node's own: { $count }
no-stream = no data is flowing
pool-briefly = Pool
pool-line = In line
pool-line-empty = nothing
count-without-seat = { $count } more waiting for a thread
count-in-line = { $count } in line
seat-is-free = thread { $number } is free
needs-no-thread = Outside the pool
lane-pool = Pool thread { $number }
lane-served = Server
no-reply = no reply
send-request = Send request
send-message = Send message
send-line = Type this line
send-hint = It reaches the program at the playhead's time. Setup lists all that you have sent.
nothing-else-waits = nothing else is waiting
replied = status { $status } in { $time }
frames-missed = { $count } frames missed
was-cancelled = cancelled
lane-frames = Frames
lane-user = User
lane-requests = Requests
lane-timers = Timers
station-style = style
station-layout = layout
panel-page = Page
panel-time = Time axis
do-toggle-time-axis = Timeline by steps or by time
remedy-missing-element = Add the element
remedy-missing-target = Add the element
remedy-missing-file = Add the file
remedy-outside = Allow files from “{ $folder }”
folder-allowed = Allowed: { $name }
remedy-default-reply = Set the reply…
remedy-made-up-reply = Make it fail
remedy-no-such-host = Give it a reply…
remedy-dialog = Set the answers…
remedy-no-server = Change the request…
remedy-other-host = Switch the host

## Lessons

page-of = { $page } of { $pages }
go-to-page = Go to page { $page }
next-lesson = Next lesson
skip = Skip
lesson-edited = You changed the code, so this may no longer hold.
moment-is-gone = What this page tells of does not happen in your version of the code.
edit-kept = Your version is kept in the playground, as { $name }.
ask-order = In what order are the lines printed?
your-order = Your order
the-order = The order
click-in-order = Click the lines, first to last
what-happens = What happens
take-back = Take back: { $text }
not-quite = Not quite.
the-answer = That is the answer.
right-in-another-order = The runtime may choose either way, and in this run it chose the other.
reveal = Reveal
try-again = Try again
watch-that-moment = Watch that moment
watch-it-run = Watch it run
next-shows-why = Press Next to go on.
back-to-scrubber = Look around
watch = Watch…
another-order = Another order
another-order-text = This is the same program, but the runtime has made **another choice** that the rules allow. The pages tell of the first order, so turning one goes back to it.
back-to-own-order = Watch the lesson's order
answer = Answer: { $text }
check = Check
right = That's right.
list-lessons = Lessons { $done }/{ $all }
list-practice = Practice { $done }/{ $all }
list-glossary = Glossary
search = Search
continue = Continue where I left off
nothing-found = Nothing matches.
author-heading = Your lesson
author-title = The lesson's title
author-goal = Its goal
author-page = Page { $page } · step { $step }
author-lost = Its moment is gone
author-page-title = The page's title
author-page-text = What happens here, in Markdown
author-hint = Move the playhead to a moment, and press **Add a page here**. You then write the page in this band, in the window's language.
author-translate = In Korean: { $text }
quit-names = Not stored: { $names }
author-stop = No lesson after all
author-point = Point at
question-none = No question
question-order-output = Ask for the order of the output
question-what-runs-next = Ask what runs next
question-which-queue = Ask which queue comes next

## Files

saved = Saved { $name }
changed-on-disk = { $name } has changed on disk. Your edits here are kept; open the file again to see both.
set-aside = A stored file was damaged, or is from a newer Loopscope. It was set aside as { $name }.
confirm-delete = { $name } has work that is saved nowhere else.
delete = Delete
path-title = Which file?
path-hint = This system has no file dialog, so type the path.
path = Path
replace = Replace the file
replace-all = Replace the files
replace-title = Replace?
replace-existing = Already in that folder: { $names }. Replacing loses what is there.
replace-changed = Changed outside Loopscope: { $names }. Replacing loses those changes.
other-name = Choose another name…
not-stored = Your work is not being saved. { $cause }
quit-title = Quit without saving?
quit-unsaved = Your latest changes could not be saved. If you quit now, they are lost.
keep-working = Keep working
quit-anyway = Quit anyway
removed-snippet = Deleted { $name }.
removed-lesson = Removed the lesson.
removed-page = Removed page { $page }.
removed-row = Removed an item of the setup.
export-busy = Another export is still running.

## Setup

setup-title = Around the program
setup-network = Network
setup-network-hint = Every reply is simulated. A URL that is not listed answers after 100 ms.
setup-network-add = Add a URL
setup-actions = The user's actions
setup-actions-hint = Using the Page panel adds these too. One with no text is a click.
setup-actions-add = Add an action
setup-arrivals = What arrives from outside
setup-arrivals-hint = A request goes to the program's server, a message to its WebSockets and EventSources, and a line to its input.
setup-arrivals-add = Add an arrival
arrival-request = Request
arrival-message = Message
arrival-line = Line
setup-answers = Answers to confirm and prompt
setup-answers-hint = Used in order. After the last, dialogs get OK.
setup-answers-add = Add an answer
setup-locale = Locale and time zone
setup-viewport = The page's size
viewport-width = Width
viewport-height = Height
latency = Latency
status = Status
body = Body
fails = Fails
selector = Selector
time = Time
typed-text = Typed text
reply = Reply

## Comparing

compare-title = Compare two runs
other-host = The other host
same-output = Both print the same.
first-difference = They first differ at line { $line } of the output.

## Exporting

export-title = Share
export-format = Format
export-steps = Steps
export-look = Look
export-panels = Draw
export-parts = Show in the diagram
export-highlight = Highlight
export-save = Save as a file…
format-png = PNG
format-svg = SVG
format-gif = GIF
format-pdf = PDF
format-storyboard = Storyboard
steps-all = All
steps-range = A range
steps-bookmarks = Bookmarks
steps-pages = Lesson pages
first-step = First step
last-step = Last step
layout-slide = 16:9
layout-column = Column
scale = Scale
panel-code = Code
panel-diagram = Diagram
panel-narration = Narration
panel-console = Console
panel-timeline = Timeline
panel-promises = Promise graph
picture-of = Picture { $number } of { $count }
caption = Caption
no-bookmarks = There are no bookmarks. Press M at a step to add one.
copied = This step is on the clipboard as an image.

## Shortcuts

keys-indent = Indent, outdent
keys-comment = Comment or uncomment
keys-undo = Undo, redo
keys-leave = Leave the editor
keys-pointer = On the timeline: drag to scrub, scroll to zoom, Shift-scroll to pan, Shift-drag to loop a range, double-click to fit. N, P, S and B work while presenting, when Page Down and Page Up go through a lesson step by step.
page-none = This program has no page. Add one with + above the code.
next-puzzle = Next puzzle

## Presenting

stop-presenting = Stop presenting
screen-is-blank = The screen is blank. Press B to bring it back.
next-up = Next: { $name }
running-order = Running order
running-order-hint = While presenting, N goes to the next of these and P to the one before. With none, lessons and snippets keep their own order.
click-to-add = Click to add
add-to-order = Add: { $name }
no-longer-there = (no longer there)
present-from-start = Present from the start
