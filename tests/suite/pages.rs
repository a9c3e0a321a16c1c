//! The page as it is painted, and the run by the clock.

use std::path::Path;

use loopscope::program::{Action, Program};
use loopscope::scene::{Picture, Rect, Theme, TimeAxis, View};
use loopscope::text::Lang;
use loopscope::trace::*;

use crate::{RECORDER, ROOT};

const MS: u64 = NS_PER_MS;

fn record(markup: &str, clicks: &[(&str, u32)]) -> Trace {
    let actions = clicks.iter().map(|(selector, at_ms)| Action::click(selector, *at_ms)).collect();
    let mut program = Program { actions, ..Program::new("index.html", markup) };
    program.limits.late_tasks = 0;
    RECORDER.record(&program)
}

fn example(name: &str, clicks: &[(&str, u32)]) -> Trace {
    record(&std::fs::read_to_string(Path::new(ROOT).join("examples/pages").join(name)).unwrap(), clicks)
}

fn paint_at(trace: &Trace, ms: u64) -> &Paint {
    trace.film.at(trace.step_before(ms * MS), ms * MS).unwrap()
}

/// The pixels around an element, as they are on the screen at a time.
fn look(trace: &Trace, selector: &str, ms: u64) -> Vec<u8> {
    let mut elements = trace.film.paints.iter().flat_map(|(_, paint)| trace.film.elements(paint));
    let view = elements.find(|it| it.selector == selector).unwrap().rect;
    let runs = paint_at(trace, ms).runs.iter().map(|run| trace.film.runs[*run as usize].clone()).collect();
    Picture { runs, view }.pixels([40, 40])
}

fn moves(trace: &Trace, selector: &str, from_ms: u64, to_ms: u64) -> bool {
    look(trace, selector, from_ms) != look(trace, selector, to_ms)
}

const BLOCK: &str = "const block = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); };";

#[test]
fn only_the_compositors_animations_go_on_while_the_thread_is_held() {
    let boxes = "<style>div { width: 50px; height: 50px; background: linear-gradient(red, blue) }
        @keyframes turn { to { transform: rotate(1turn) } } @keyframes grow { to { width: 0 } } @keyframes tint { to { color: red } }
        #turns { animation: turn 1s linear infinite } #grows { animation: grow 2s infinite } p { animation: tint 2s infinite }</style>
        <div id=turns></div><br><div id=grows></div><div id=fades></div><p id=tints>text</p><h1 id=says>Ready</h1><button id=go>Go</button>";
    let script = "fades.animate({ opacity: [1, 0] }, 3000);
        go.onclick = () => { says.textContent = 'Busy'; says.style.color = 'red'; block(900); turns.remove(); };";
    let trace = record(&format!("{boxes}<script>{BLOCK}{script}</script>"), &[("#go", 300)]);
    for (selector, goes_on) in
        [("#turns", true), ("#fades", true), ("#grows", false), ("#tints", false), ("#says", false)]
    {
        assert_eq!(moves(&trace, selector, 400, 1_100), goes_on, "{selector}");
        assert_eq!(moves(&trace, selector, 50, 290), selector != "#says", "{selector}");
    }
    assert!(!moves(&trace, "#says", 290, 1_100) && moves(&trace, "#says", 1_100, 1_300));
}

#[test]
fn an_endless_animation_lets_the_run_end_and_plays_on() {
    let trace =
        record("<style>@keyframes a { to { opacity: 0 } } p { animation: a 1s infinite }</style><p id=p>text</p>", &[]);
    assert!(trace.is_finished() && trace.steps.len() < 10 && trace.end_ns() < 100 * MS);
    assert!(moves(&trace, "#p", 20_100, 20_500));
}

#[test]
fn a_frame_lays_out_only_what_has_moved() {
    let steps_after = |change: &str| {
        let trace = record(&format!("<p id=p>text</p><script>setTimeout(() => {{ {change} }}, 100)</script>"), &[]);
        let events = trace.steps.iter().filter(|step| step.time_ns >= 100 * MS).map(|step| step.event);
        events
            .filter(|it| matches!(it, Event::ForcedLayout | Event::Style | Event::Layout | Event::Render))
            .collect::<Vec<_>>()
    };
    assert_eq!(steps_after("p.style.transform = 'scale(2)'"), [Event::Style, Event::Render]);
    assert_eq!(steps_after("p.offsetWidth; p.style.width = '9px'"), [Event::Style, Event::Layout, Event::Render]);
    assert_eq!(
        steps_after("p.style.width = '9px'; p.offsetWidth; p.offsetTop")[..2],
        [Event::ForcedLayout, Event::Style]
    );
}

#[test]
fn a_loop_that_forces_layouts_gets_a_warning() {
    let warnings = |body: &str| {
        let trace = record(&format!("<p id=p></p><script>for (let i = 0; i < 9; i++) {{ {body} }}</script>"), &[]);
        trace.findings().into_iter().map(|finding| finding.kind).collect::<Vec<_>>()
    };
    assert_eq!(warnings("p.style.width = p.offsetWidth + 1 + 'px';"), [FindingKind::LayoutThrashing { layouts: 9 }]);
    assert_eq!(warnings("p.offsetWidth;"), []);
}

#[test]
fn the_viewport_is_the_programs() {
    let markup = "<style>@media (max-width: 400px) { p { width: 7px } }</style><p id=p></p><script>console.log(innerWidth, p.offsetWidth)</script>";
    let narrow = RECORDER.record(&Program { viewport: (390, 700), ..Program::new("index.html", markup) });
    assert_eq!([narrow.stdout_lines(), record(markup, &[]).stdout_lines()], [["390 7"], ["800 784"]]);
}

#[test]
fn a_canvas_shows_what_was_drawn_only_at_the_next_paint() {
    let trace = example("bouncing-ball.html", &[]);
    assert!(trace.is_finished() && moves(&trace, "#canvas", 100, 600) && !moves(&trace, "#canvas", 2_000, 3_000));
}

#[test]
fn a_transition_replays_only_after_a_forced_layout() {
    let trace = example("forced-layout.html", &[("#plain", 1_000), ("#flushed", 2_000)]);
    assert!(!moves(&trace, "#bar", 900, 1_200) && moves(&trace, "#bar", 1_900, 2_200));
}

#[test]
fn awaits_in_a_loop_make_a_staircase_and_promise_all_a_stack() {
    let spans = Spans::of(&example("requests.html", &[]));
    let mut starts: Vec<_> = spans.requests.rows.iter().flatten().map(|span| span.time_ns.start / (100 * MS)).collect();
    starts.sort_unstable();
    assert_eq!((starts, spans.requests.rows.len()), (vec![0, 4, 8, 12, 12, 12], 6));
    let aborted =
        record("<script>fetch('/a?delay=500', { signal: AbortSignal.timeout(50) }).catch(() => {})</script>", &[]);
    let request = &Spans::of(&aborted).requests.rows[0][0];
    assert!(request.is_cut && request.time_ns.end < 60 * MS);
}

#[test]
fn a_click_that_waits_has_its_wait_and_stepping_stops_inside_the_freeze() {
    let markup = format!("<button id=a>a</button><script>{BLOCK} a.onclick = () => block(300);</script>");
    let trace = record(&markup, &[("#a", 100), ("#a", 150)]);
    let waits: Vec<u64> = Spans::of(&trace).actions.iter().map(|it| (it.time_ns.end - it.time_ns.start) / MS).collect();
    assert_eq!(waits, [0, 250]);
    for unit in Granularity::ALL {
        let stops = trace.stops_in(unit, 0..trace.last_step());
        assert!(stops.iter().any(|stop| trace.seek(*stop).blocked_ns() > Some(250 * MS)), "{unit:?}");
    }
}

#[test]
fn the_time_axis_is_drawn_while_a_turn_has_no_step_yet() {
    let mut trace = record("<p>text</p><script>setTimeout(() => {}, 5)</script>", &[]);
    trace.apply(Record::Continue(JobId::new(0)));
    let (spans, area) = (Spans::of(&trace), Rect::new(0.0, 0.0, 800.0, 200.0));
    let axis = TimeAxis { trace: &trace, spans: &spans, window: 0.0..99.0, area, horizon: u32::MAX };
    assert!(!axis.scene(View::new(&Theme::DARK, Lang::En)).backdrop.is_empty());
}
