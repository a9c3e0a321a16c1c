## Help

help-loopscope = Watch JavaScript's event loop run your code. With no command, opens the window.
help-run = Run a program and print its console
help-trace = Print every step as a line of JSON
help-orders = List the outputs that real runtimes could give
help-export = Draw steps as PNG, SVG, GIF, PDF or a Markdown storyboard, or make a web page, a worksheet or homework
help-lessons = List or check lessons
help-list = List the built-in lessons
help-check = Verify the built-in lessons, or those in a file or folder
help-arg-file = A .js, .mjs, .cjs, .ts or .html file, a lesson (.ron), or - for standard input
help-arg-dir = A lesson file, or a folder of them
help-arg-course = Hold the folder to all that the built-in course keeps to
help-arg-host = The runtime to simulate; by default the code decides
help-arg-lang = The language of messages and diagrams
help-arg-click = A real user's click, MS after the start; can be repeated
help-arg-request = A request to the program's server, MS after the start; a body may follow the path; can be repeated
help-arg-message = A message for open WebSockets and EventSources; can be repeated
help-arg-line = A line typed on standard input; can be repeated
help-arg-longer = Raise the limits on steps and time; can be repeated
help-arg-detail = How many steps of one loop or recursion are recorded before the rest is folded
help-arg-viewport = The page's width and height in pixels (default: 800x600)
help-arg-folder = A folder further up, from which the files that the program names may come
bad-viewport = write a width and a height from { $least } to { $most }, such as 390x700
folder-hint = To allow a folder, name it with --folder.
bad-folder = --folder must name a folder that holds { $name }.
help-arg-stats = Also print the number of steps and the recording time
help-arg-json = Print JSON
help-arg-output = The file to write; its extension picks the format
help-arg-step = The step of a still (default: the last)
help-arg-steps = The steps of a GIF, PDF, storyboard or web page, both ends included
help-arg-by = Which steps get a picture (default for a GIF or storyboard: the key moments)
help-arg-scale = Pixels per point, from 1 to 4
help-arg-theme = The colours
help-arg-layout = A 16:9 slide, a column for a blog, or a phone's width
help-arg-inputs = A program or a lesson (a .ron file, or lesson:ID). For a web page, a worksheet or homework: several, a folder, or “course”
help-arg-lines = The lines of code to show, both ends included
help-arg-hold = How long a GIF rests on each picture (default: 1.3)
help-arg-pages = A picture for each of a lesson's pages, with its text
help-arg-homework = Hand the lessons out as homework of this name, which ends with a results file
help-results = Sum up a class's results files
help-arg-results = The .results files that students have handed back
help-arg-csv = Print a table for a spreadsheet
bad-hold = expected seconds from { $least } to { $most }
help-arg-panels = What to draw
help-arg-parts = The regions of the diagram to show
help-arg-highlight = The regions of the diagram to point at
help-arg-caption = Replaces the narration of a step; can be repeated
help-arg-hidden-microtasks = Give each of the engine's own microtasks a card
bad-click = Write a click as SELECTOR@MS, such as "#buy@100".
bad-arrival = End it with @ and a time in milliseconds, such as "GET /health@100".
bad-range = Write a range as A..B, such as 3..20.
bad-caption = Write a caption as STEP=TEXT.
order-heading = Order { $number }
no-window = The window cannot open: there is no display, or no usable graphics ({ $detail }). The command line works without them: try “loopscope --help”.

## Checking lessons

lessons-checked = { $count ->
    [1] 1 lesson checked, { $failed } with faults.
   *[other] { $count } lessons checked, { $failed } with faults.
}
lessons-none = There are no lesson files (.ron) in { $name }.
fault-format = this is not a valid lesson: { $detail }
fault-version = this lesson has format { $version }, which this Loopscope does not know. A newer release may open it.
fault-no-pages = the lesson has no pages.
fault-translation = a text is missing in “{ $language }”.
fault-run = the program does not run: { $detail }
fault-moment = the moment { $moment } never comes after the previous page.
fault-claim = the claim { $claim } is false: at step { $step } it is { $actual }.
fault-question = the question { $question } cannot be asked at this step.
fault-folded = the text names { $name }, but in a window of 1280 × 720 the diagram has no room for it. Name fewer things on this page, or list fewer parts.
fault-solution = the solution does not pass: { $cause }
fault-in-korean = with the Korean words, { $cause }
gap-unknown-term = the glossary has no term “{ $subject }”.
gap-too-early = it uses “{ $subject }” before a lesson has introduced it.
gap-off-the-path = it is on the core path, but the lesson that introduces “{ $subject }” is not.
gap-puzzle-too-early = its puzzle uses “{ $subject }”, which has not been taught on the way here.
gap-taught-twice = an earlier lesson teaches “{ $subject }” already.
gap-never-taught = no lesson teaches the rule { $subject }.
gap-few-questions = it must ask at least twice, and once after its first page.
gap-no-takeaway = it has no takeaway.
gap-no-puzzle = the course has no puzzle “{ $subject }” to follow it.
gap-no-rule = a puzzle needs a level, and one rule under teaches.
gap-no-hint = its MakeItPrint has no hint.
gap-misnomer = it says “{ $subject }”, for which the glossary has another word.

## Exporting

export-unknown-format = its name must end in .png, .svg, .gif, .pdf, .md or .html.
export-replaces-input = it is the program that is being exported. Choose another name.
export-step-range = that step is out of range. This run has steps 0 to { $last }.
export-bad-scale = the scale must be from 1 to 4.
export-nothing = nothing is chosen to draw.
export-too-many = that would be more than { $most } pictures. Choose fewer steps, or a coarser unit.
export-cancelled = the export was cancelled.
