## The page that plays by itself

web-needs-scripts = This page needs JavaScript to play.
web-cannot-open = This can't be opened. The file may be damaged, or the browser too old.

## A run

web-code = Code
web-console = Console
web-console-empty = Nothing printed yet
web-screen = The page, as last painted
web-axis = The run on a time axis
web-time = Time
web-play = Play
web-pause = Pause
web-step-back = Step back
web-step-forward = Step forward
web-scrubber = Playhead
web-step-of = Step { $step } of { $last }
web-speed = Speed: { $speed }×

## A lesson's pages

web-lesson-text = The lesson's words
web-pages = Pages
web-page-of = { $page } of { $pages }
web-go-to-page = Go to page { $page }
web-back = Back
web-next = Next
web-replay = Replay
web-skip = Skip
web-watch = Watch…
web-myth = You may have read…
web-trying-note = In the Loopscope app you can use this page yourself. Here it is a recording, which Play runs as far as the next question.

## Questions

web-ask-order = In what order are the lines printed?
web-your-order = Your order
web-pick-in-order = Pick the lines, first to last
web-what-happens = What happens
web-take-back = Take back: { $text }
web-right = Right
web-wrong = Wrong
web-not-quite = Not quite.
web-go-on = Press Next to go on.
web-try-again = Try again
web-watch-that-moment = Watch that moment
web-look-around = Look around
web-your-answer = Your answer
web-check = Check
web-round-of = { $round } of { $rounds }
web-drop-here = Drop it here
web-loop-done = You ran the loop
web-loop-score = { $right } of { $rounds } at the first try.
web-ask-print = How would you change the code so that it prints this?
web-fix-note = The code can't be edited here. Work out your change, and then compare it with the solution.
web-hint = Hint
web-hint-number = Hint { $number } of { $hints }
web-show-solution = Show the solution
web-hide-solution = Hide the solution
web-the-solution = The worked solution
web-solution-note = The marked lines are new, changed or moved.

## A lesson's end

web-lesson-solved = ✓ Lesson solved
web-puzzle-solved = ✓ Puzzle solved
web-questions-left = Questions still unsolved: { $count }
web-takeaway = Remember
web-try-puzzle = Try it on a puzzle: { $title }
web-next-lesson = Next lesson: { $title }
web-next-puzzle = Next puzzle: { $title }
web-start-again = Start again
web-back-to-lesson = Back to the lesson
web-open-question = The question on page { $page }

## Contents

web-contents = Contents
web-done = Done
web-done-of = { $done } of { $all } done
web-start = Start
web-continue = Continue: { $title }
web-puzzle = puzzle
web-puzzles = Puzzles
web-core = core
web-core-note = The lessons marked “core” are the short way through. A tick means that every question is solved.

## Homework

web-homework-intro = Work through these, then save your results and hand that file in. It holds your first answer to each question.
web-practice-note = This is practice, not a test: the answers are in this file.
web-not-kept = This browser does not keep your progress here. Save your results before you close or reload the page.
web-summary = Results
web-to-summary = See and save your results
web-score = { $right } of { $all } right at the first try
web-all-answered = ✓ Every question is answered
web-unanswered = Questions not answered yet: { $count }
web-unread = Not worked through yet (it has no score here): { $title }
web-first-answer = Your first answer: { $text }
web-not-answered = Not answered yet
web-your-name = Your name
web-save-results = Save the results
web-name-needed = Type your name first, so that your teacher knows whose results these are.
web-saved = Hand in this file from your downloads: { $file }
web-no-file = No file was saved?
web-copy-instead = Copy this text into a plain text file, and name it { $file }
web-someone-else = Are these someone else's answers?
web-start-over-note = On a shared computer, you can erase the name and the answers that this browser keeps for this homework.
web-start-over = Erase them and start over
