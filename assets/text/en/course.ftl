## Questions

ask-next = Which of these runs next?
ask-loop = You are the event loop. Drag the card that runs next to the call stack.
ask-queue = Which queue does { $name } enter?
ask-line = Which line runs next? Click it in the code.
ask-choice = Pick one.
ask-output = Type the next line that is printed.
ask-value = Type the value that { $name } will have by that time.
ask-state = What state will { $name } be in by that time?
ask-print = Change the code so that it prints:
your-answer = Your answer
round-of = { $round } of { $rounds }
drop-here = Drop it here
pick-line = Answer: line { $line }
hint = Hint
hint-number = Hint { $number } of { $hints }
show-solution = Show the solution
the-solution = The worked solution
the-solution-text = It is in the editor now. Play it to see why it works.
do-be-the-loop = Be the event loop
stop-being-the-loop = Stop
loop-intro = The run pauses each time that the stack is empty. Move the card that goes next: drag it, click it, or press its number.
loop-has-no-work = This program leaves the event loop nothing to do. Add a timer or a promise.
loop-done = You ran the loop
loop-score = { $right } of { $rounds } at the first try.
keys-answer = Pick an answer

## Why an answer is wrong

never-printed = The run ends without printing { $value }.
printed-instead = It prints { $value } where { $code } should come.
printed-extra = It also prints { $value }, which should not come at all.
printed-already = { $value } has been printed already, and is not printed again.
printed-too-soon = The lines are right, but { $value } comes too soon: the work that it should wait for is not over by then.
printed-before = { $value } is printed before { $code }, but should come after it. Why does it get there first?
printed-by-luck = The lines are right, but only by luck of timing: nothing makes { $value } wait for { $code }. If that took longer, the order would break.
fails-on-line = Line { $line } fails with an error: { $code }
fails-with = The code fails with an error: { $code }
must-keep = The lines are right, but the task is to get them with { $code } still in the code.
never-taken = { $name } is not ready: it is in no queue, and the loop takes only from the queues.
lines-until-then = Until then, these lines run, in this order: { $lines }. Follow them one by one.
nothing-until-then = No line runs until then, so nothing changes.
work-out-the-value = The next line is printed by { $code }. Work out what that gives at the moment when it runs.
prints-at-once = The line that is running now prints before any other starts. Read it again.
value-only-later = { $name } does get to be { $value }, but only later, when line { $line } runs.
value-no-longer = { $name } is { $value } only along the way: { $code }. Then line { $line } runs, and changes it.
state-only-later = { $name } does get { $state }, but only later, by line { $line }. Until then it is pending.
state-is-pending = Nothing has settled { $name } by then, so it is still pending.
state-no-longer = { $name } does start out pending, but line { $line } has settled it by that time. See what that line does.
state-is-settled = By then line { $line } has made { $name } { $state }, and a promise settles only once.
never-in-state = Nothing in this program makes { $name } { $state }.
line-is-over = Line { $line } has run already, and does not run again.
line-never-runs = Line { $line } never runs: nothing leads the program there.
line-is-skipped = Line { $line } never runs. The promise that its callback waits for is { $state }, and that callback is for the other case.
printed-too-late = It could be quicker, too: { $value } comes at { $time }, and could come at { $best }.
fix-does-not-run = The code has a syntax error, so it has not run. The message under the code says where.
holds-tasks = The task queue is for what the browser has finished waiting for: timers, clicks, replies and messages. { $name } is none of those.
holds-microtasks = The microtask queue is for what follows a promise, and for queueMicrotask and MutationObserver. { $name } comes from none of those.
holds-frames = Only requestAnimationFrame puts a callback there, to run just before a paint. { $name } does not come from it.
holds-ticks = Only process.nextTick puts a callback there. { $name } does not come from it.
holds-timers = The timers phase is for setTimeout and setInterval. { $name } comes from neither.
holds-poll = The poll phase is for files, sockets and other finished I/O. { $name } is none of those.
holds-check = The check phase is for setImmediate. { $name } does not come from it.
holds-close = The close phase is for sockets and servers that have closed. { $name } is not about one.

## Practice

drill-page = Put them in order
drill-text = Read the code, and work out what the console will show.
endless = Endless practice
interview = Interview round
question-of = Question { $number } of { $all }
question-number = Question { $number }
to-revisit = Rules to revisit
nothing-to-revisit = Nothing to revisit.
open-its-lesson = Open its lesson
practise-missed = Practise what I miss
another-round = Another round

## A lesson's end

lesson-solved = ✓ Lesson solved
questions-left = { $count ->
    [one] One question is still unsolved
   *[other] { $count } questions are still unsolved
}
takeaway = Remember
core-path-ends = That was the last lesson of the core path. Well done! Test yourself with an interview round, or go on with the other lessons.
marks-mean = ✓ every question solved   ● begun
try-puzzle = Try it on a puzzle: { $title }
next-lesson-is = Next lesson: { $title }
back-to-lesson = Back to the lesson
open-question = The question on page { $page }
go-deeper = Go deeper: { $title }

## Writing a lesson

do-add-page = Add a page here
do-try-lesson = Try it out
back-to-writing = Back to writing
author-this-page = This page
author-check = Check it
author-amend = The change is meant: update these
author-all-true = Every moment, claim and question holds.
author-fault = Page { $page }: { $cause }
author-chapter = Its chapter
author-takeaway = Its rule, shown at the end
author-core = On the core path
author-practice = It is a puzzle
author-no-puzzle = No puzzle follows
author-parts = With none ticked, the diagram shows what the run uses.
author-teaches = Rules that it teaches
author-introduces = Terms that it introduces
author-needs = Terms that it builds on
author-words = What it prints, in Korean
author-move = Move it to the playhead
author-remove = Remove this page
author-myth = Correct a myth
author-myth-start = **Myth:** | **Fact:**
author-try-it = Let the learner use the page
author-claims = What must stay true
author-claims-hint = The checker reports a ticked line if an edit makes it false.
author-false-claim = It was written for “{ $claim }”, but the run now has “{ $actual }”.
claim-clock = Clock: { $ms } ms
claim-orders = Possible outputs: { $count }
claim-empty = { $place }: empty
author-question = Question
author-card = The card's name, or a piece of its code
author-variable = The variable's name
author-read-at = The moment that it is asked about
author-add-answer = Add an answer
author-add-mistake = Add a likely mistake
author-mistake = The wrong answer
author-answer = An answer
author-feedback = What whoever picks it is told
author-is-right = This is right
author-lines = The lines to print
author-add-hint = Add a hint
author-add-keep = Add code that must stay
author-keep = Code that must stay
author-must-wait = Refuse a guessed delay
question-choice = Multiple choice
question-be-the-loop = Be the event loop
question-next-line = Click the line that runs next
question-next-output = Type the next output
question-value-of = Type a variable's value
question-state-of = Pick a promise's state
question-make-it-print = Fix the code
focus-code = Code
focus-console = Console
focus-page = Page
focus-variables = Variables
focus-timeline = Timeline
level-easy = Easy
level-medium = Medium
level-hard = Hard
do-export-rules = Export the sheet…

## The overview

list-rules = Rules { $done }/{ $all }
builds-on = Builds on: { $title }
own-lessons = Your lessons
core = core
core-path = The core path
core-path-is = The lessons marked “core” are the short way through: about 90 minutes, and 45 more with their puzzles.
mastery-is = Three right first answers in a row master a rule.
practise-it = Practise it
standing-untried = Not tried yet
standing-revisit = Revisit
standing-learning = On the way
standing-mastered = Mastered
endless-is = New programs without end, aimed at the rules that you miss.
interview-is = Ten questions on all the rules of a browser, and then a summary.
