// What src/export/web/ writes into the page, and what the page writes into a results file.

/** The JSON in `#book`. */
interface Book {
  title: string;
  /** Set if it is homework, which ends with a summary and a results file. */
  setId: string | null;
  /** The messages of web.ftl without their `web-`. An argument stands in braces: `{page} of {pages}`. */
  strings: Record<string, string>;
  /** One run, or one or more lessons. The Show of each is gzipped JSON, in base64, in `#show-0`, `#show-1`… */
  entries: Entry[];
}

interface Entry {
  id: string;
  title: string;
  chapter: string;
  goal: string;
  isPuzzle: boolean;
  isCore: boolean;
  /** The entry that is offered after this one's takeaway. */
  puzzle: number | null;
  /** Pages count from 0. An exercise in editing is left out, since it can't be answered here. */
  questions: { page: number; title: string }[];
}

interface Show {
  /** Each colour in the light theme and in the dark, as `#rrggbbaa`. */
  palette: [string, string][];
  shapes: Shape[];
  /** Each lists its shapes, back to front. */
  drawings: number[][];
  /** `data:` URLs. */
  images: string[];
  files: SourceFile[];
  console: { text: string; ink: Colour; hue: Colour; time: string }[];
  stops: Stop[];
  stages: Sized<Stage>;
  /** The time axis, if time passes in the run. It shows the future, so what follows an open question is covered. */
  axes: Sized<Axis> | null;
  /** The size of the program's own page, if it has one. */
  screen: [width: number, height: number] | null;
  /** Empty for a run that is no lesson. */
  pages: LessonPage[];
  takeaway: Rich[];
}

/** These three are indexes: into `palette`, `drawings` and `stops`. */
type Colour = number;
type Drawing = number;
type StopIndex = number;

/** A narrow one is 366 wide, and is never drawn smaller on a screen of 390. */
type Sized<T> = { wide: T; narrow: T };
type Box = [x: number, y: number, width: number, height: number];

/** A rectangle's stroke is centred on its box. Dashes and their gaps are 4 long. Text starts at its baseline's left end, and keeps its spaces. */
type Shape =
  | ["rect", Box, radius: number, fill: Colour, stroke: Colour, strokeWidth: number, isDashed: boolean]
  | ["line", points: number[], stroke: Colour, strokeWidth: number, isDashed: boolean]
  | ["polygon", points: number[], fill: Colour]
  | ["text", x: number, y: number, text: string, font: "regular" | "bold" | "code", size: number, ink: Colour]
  | ["image", Box, image: number];

interface SourceFile {
  name: string;
  lines: [text: string, ink: Colour][][];
}

/** A sentence's stretches, and whether each is code. */
type Sentence = [text: string, isCode: boolean][];

interface Stop {
  step: number;
  clock: string;
  narration: Sentence;
  /** The diagram in words, for a screen reader. */
  description: string;
  /** The file to show, and its marked line, from 1. */
  file: number;
  line: number | null;
  /** Of the kind of work that runs. */
  hue: Colour;
  /** Lines whose work is waiting. */
  marks: [line: number, hue: Colour][];
  /** How many of the console's lines there are so far. */
  printed: number;
  /** The program's own page. */
  screen: Drawing | null;
}

interface Stage {
  width: number;
  height: number;
  /** Where a card is dropped to run it. */
  stack: Box | null;
  /** One for each stop. */
  stills: Still[];
  /** One for each page, with what that points at. */
  pageStills: Still[];
  /** From each stop to the next. `null` is a cut. Backwards is the same, played in reverse. */
  moves: (Move | null)[];
}

interface Still {
  backdrop: Drawing;
  sprites: Sprite[];
}

/** Drawn over the backdrop, in order, and moved by x and y. Between two samples, sprites with the same key glide. */
type Sprite = [key: number, Drawing, x: number, y: number, opacity: number];

interface Move {
  seconds: number;
  /** Evenly spaced, and strictly between the two stills. `fade` is how far the later backdrop has replaced the earlier. */
  samples: { fade: number; sprites: Sprite[] }[];
}

interface Axis {
  width: number;
  height: number;
  backdrop: Drawing;
  /** For each stop: its playhead, and that one's x. */
  playheads: [Drawing, x: number][];
}

/** Markdown. `tag` is one of p, ul, ol, li, strong, em, code, pre, br and a. */
type Rich = string | { tag: string; href: string | null; children: Rich[] };

interface LessonPage {
  title: string;
  text: Rich[];
  myth: Rich[];
  stop: StopIndex;
  /** What it points at besides the diagram. */
  panels: ("code" | "console" | "page" | "timeline" | "variables")[];
  /** In the app, the reader would use the program's page here. This file can only replay it. */
  isForTrying: boolean;
  question: OrderQuestion | RoundsQuestion | FixQuestion | null;
}

interface Feedback {
  isRight: boolean;
  heading: string;
  reason: Sentence;
  /** The name in results files of the rule that is broken. `heading` says it in words. */
  rule: string | null;
  watch: [from: StopIndex, to: StopIndex] | null;
}

interface OrderQuestion {
  kind: "order";
  /** Shuffled. */
  lines: string[];
  /** Every right order, this run's first. */
  accepted: string[][];
  /** For each line of this run's order, the kind of work that prints it. */
  printers: { name: string; hue: Colour }[];
  /** For the run's own order, and for another accepted one. */
  right: [Feedback, Feedback];
  /** `mistakes[place][line]`: the answer first differs from this run's order at `place`, where it has `lines[line]`. */
  mistakes: (Feedback | null)[][];
}

interface RoundsQuestion {
  kind: "rounds";
  /** More than one only where the reader is the loop: each right pick plays on to the next round. */
  rounds: Round[];
}

interface Round {
  ask: "pick" | "choice" | "line" | "loop" | "typed";
  prompt: Sentence;
  askedAt: StopIndex;
  shownAt: StopIndex;
  /** A typed answer's offers are not shown: it is looked up by `tidy`, which is its label in lower case without spaces and quotation marks ("'`“”‘’). */
  offers: { label: Sentence; tidy: string; line: number | null; card: Sized<Box | null>; feedback: Feedback }[];
  /** For a typed answer that matches none. */
  otherwise: Feedback;
}

interface FixQuestion {
  kind: "fix";
  lines: string[];
  hints: Rich[][];
  solution: SourceFile;
}

/** Saved as `NAME.results`. */
interface Results {
  format: 1;
  set: string;
  title: string;
  student: string;
  /** Random, and made once for each student's work, so that a second copy is known. */
  attempt: string;
  lessons: { id: string; title: string; questions: { page: number; title: string; first: FirstAnswer | null }[] }[];
}

interface FirstAnswer {
  /** Where the reader is the loop, the first mistake in any round, or else the last pick. */
  isRight: boolean;
  /** The same in every language: `ROUND:OFFER`, counted from 0; a typed answer that matches no offer, tidied; or for an order, each line's place in the run's, joined by commas. */
  key: string;
  /** As the student saw it. An order's lines are joined by ` → `. */
  text: string;
  rule: string | null;
}
