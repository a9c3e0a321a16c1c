## Sharing

export-too-long = a web page holds { $most } stops at most, and this run has more. Choose a coarser unit (--by turn), or fewer steps (--steps A..B).
export-broken-lesson = page { $page } of the lesson “{ $title }” does not fit the code. “Check it”, or “loopscope lessons check”, says why.
export-nothing-to-ask = there is no question to ask. A program must print from 2 to 12 lines to be one.
export-not-for-lessons = several lessons can be written only as .html, .pdf or .ron.
course-title = How JavaScript's event loop works
layout-phone = Phone
format-html = HTML

## Worksheets

key-title = Key: { $title }
your-name = Your name
paused = The run is paused here:
paused-at-line = The run is paused at line { $line }:
number-the-lines = Number the lines in the order in which they are printed.
number-the-cards = Number these in the order in which the event loop takes them.
write-the-line = The line that runs next
write-why = Why?
also-right = Also right:

## Results

students = { $count ->
    [one] 1 student
   *[other] { $count } students
}
results-of = { $title }: { $count ->
    [one] 1 student
   *[other] { $count } students
}
is-practice = This is practice, not a test: the answers are in the file that students get.
right-of = { $right } of { $answered } right
rules-missed = Rules that the class misses
results-questions = Questions
results-students = First answers
commonest-mistake = Commonest wrong answer ({ $count }): { $text }
results-damaged = { $name } was skipped: it is damaged, or is no results file.
results-newer = { $name } was skipped: a newer Loopscope made it.
results-foreign = { $name } was skipped: it is for other homework.
results-duplicate = { $name } was skipped: another file has the same student's work.
results-none = None of the files has results.

## The dialog

preset-blog = Blog
preset-slide = Slide
preset-handout = Handout
preset-web-page = Web page
preset-homework = Homework
preset-is-blog = A short animation of the key moments, which can be read on a phone.
preset-is-slide = One picture of the playhead's step, 1920 × 1080.
preset-is-handout = A worksheet with room to write. Its key is saved beside it, as a file of its own.
preset-is-web-page = One file that plays in any browser, offline too. It fits itself to the screen and to the reader’s theme, so the preview shows only what it holds.
preset-is-homework = Students work through it in a browser or in this app (only there are fixes of code checked), and send you a small results file. Drop those on this window.
more-options = More options
steps-key = Key moments
steps-questions = Worksheet
hold = Seconds on each picture
hold-seconds = Hold time
only-lines = Only these lines
first-line = First line
last-line = Last line
pictures = { $count } pictures
lasts = { $seconds } s
measuring = Measuring its size…
about-size = about { $size }
choose-coarser = Too long for a web page. Under Steps, choose turns or a range.
preview = Preview
previous-picture = Previous picture
next-picture = Next picture
caption-and-notes = Caption and notes
note = A note, with an arrow to it
a-bar = A bar of the time axis
click-to-note = Click a card, a line of code or a bar in the preview to spotlight it and add a note.
remark-is-lost = Kept, but its moment no longer happens: { $text }
go-to-remark = Also on step { $step }: { $text }
exporting = Exporting…
homework-title = The homework's name
other-homework = Other homework
new-homework = New homework…
in-this-homework = In this homework
homework-needs = Give it a name, and add a lesson or a puzzle.
save-web-page = Save as a web page…
save-lesson-file = As a file for this app…
save-worksheet = As a worksheet…
homework-has-gaps = Something in this homework no longer exists, or does not open. Remove it from the list.
do-open-results = Open a class's results…
do-forget-results = Close these files
do-save-table = Save as a table…
do-save-results = Save my results…
do-homework-summary = Summary and results file
results-title = A class's results
drop-more = Drop more files on the window to add them.
present-question = Present: { $question }
open-the-homework = That homework was not handed out from here. Open its .ron file, and try again.
hand-in = Send that file to your teacher. It has your name and your first answers.
saw-solution = looked at the solution
code-that-prints = code that prints “{ $text }”
back-to-homework = Back to the homework
name-first = To save your results, type the name that your teacher knows you by.
homework-intro = “{ $title }” has { $count ->
    [one] one part
   *[other] { $count } parts
  }. Your first answer to each question goes into a results file, which you save at the end.
