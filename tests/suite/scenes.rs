//! Nothing in a scene overlaps, overflows or is too small, and what moves takes its way.

use loopscope::lesson;
use loopscope::program::{Host, Program};
use loopscope::scene::{
    self, Diagram, LESSON_AREA, Layout, Look, Panel, Part, Poster, Rect, Scene, Shape, Target, Theme, View, Zone,
};
use loopscope::text::Lang;
use loopscope::trace::{Event, Granularity, Lane, Queue, Snapshot, Trace, Work};

use crate::{RECORDER, at_log, record, steps};

const VIEW: View = View::new(&Theme::DARK, Lang::En);
const CROWD: &str = "function NAME() {}\nfor (let i = 0; i < 10000; i++) setTimeout(NAME);\nconst hub = new Promise(NAME), data = { NAME };\n\
    for (let i = 0; i < 50; i++) { setTimeout(NAME, 99); queueMicrotask(NAME); hub.then(NAME); (async () => await new Promise(NAME))(); (function* () { yield; })().next(); }\n\
    (function down(n) { n ? down(n - 1) : console.log('deep'); })(1000);";

fn diagram(trace: &Trace) -> Diagram {
    Diagram::fitted(trace, &Part::used_by(trace), LESSON_AREA)
}

pub fn texts(scene: &Scene) -> Vec<String> {
    let text = |shape| if let Shape::Text { text, .. } = shape { Some(text) } else { None };
    scene.shapes(&Theme::DARK).into_iter().filter_map(text).collect()
}

pub fn assert_tidy(scene: &Scene, area: Rect, place: &str) {
    let shapes = scene.shapes(&Theme::DARK);
    let mut texts: Vec<Rect> = Vec::new();
    for shape in &shapes {
        assert!(area.contains(shape.bounds().inset(0.1, 0.1)), "{place}: {shape:?} overflows");
        if let Shape::Text { style, .. } = shape {
            assert!(style.size >= 12.0, "{place}: {shape:?} is too small");
            assert!(
                texts.iter().all(|other| !other.overlaps(shape.bounds().inset(0.1, 0.1))),
                "{place}: {shape:?} overlaps other text"
            );
            texts.push(shape.bounds());
        }
    }
    let headings = scene.backdrop.iter().filter(|shape| matches!(shape, Shape::Text { .. })).map(Shape::bounds);
    let piles = scene.targets.iter().filter(|(_, target)| matches!(target, Target::More(_))).map(|(pile, _)| *pile);
    let mut taken: Vec<Rect> = headings.chain(piles).collect();
    for tile in &scene.tiles {
        assert!(taken.iter().all(|other| !other.overlaps(tile.rect)), "{place}: {tile:?} overlaps");
        taken.push(tile.rect);
    }
}

/// In the smallest window that is meant for a lesson, with the least room that the diagram accepts, and on a phone.
#[test]
fn every_step_of_every_lesson_is_tidy() {
    for file in lesson::built_in() {
        let lesson = file.lesson.as_ref().unwrap();
        let trace = RECORDER.record(&lesson.program);
        let [usual, least] =
            [LESSON_AREA, Rect::default()].map(|area| Diagram::fitted(&trace, &lesson.parts_for(&trace), area));
        let mut narrow = Diagram::new(&trace, &lesson.parts_for(&trace));
        narrow.fit(Rect::new(0.0, 0.0, scene::NARROW_WIDTH, narrow.narrow_height()));
        let diagrams = [usual, least, narrow];
        assert_eq!(diagrams[0].area(), LESSON_AREA, "{}", file.id());
        // The thousands of rounds of a blocking loop differ only in their clock, so a sample is enough.
        let is_folded = |step: u32| trace.folds().iter().any(|fold| fold.len() > 100 && fold.contains(&step));
        for at in steps(&trace).filter(|at| at.index % 500 == 0 || !is_folded(at.index)) {
            for (diagram, lang) in diagrams.iter().flat_map(|diagram| Lang::ALL.map(|lang| (diagram, lang))) {
                let scene = diagram.scene(at, View { highlight: &Part::ALL, ..View::new(&Theme::DARK, lang) });
                assert_tidy(
                    &scene,
                    diagram.area(),
                    &format!("{} step {} in {:?}", file.id(), at.index, diagram.area()),
                );
            }
        }
    }
}

#[test]
fn crowds_and_long_names_are_tidy_with_any_parts_in_any_room() {
    let mut dice = fastrand::Rng::with_seed(3);
    for host in [Host::Browser, Host::Node] {
        let source = CROWD.replace("NAME", &"이름이아주긴함수".repeat(20));
        let trace = RECORDER.record(&Program { host: Some(host), ..Program::new("main.js", &source) });
        let at = at_log(&trace, "deep");
        for _ in 0..150 {
            let parts: Vec<Part> = Part::ALL.into_iter().filter(|_| dice.u8(..4) > 0).collect();
            let diagram =
                Diagram::fitted(&trace, &parts, Rect::new(0.0, 0.0, dice.u16(..1500).into(), dice.u16(..900).into()));
            assert_tidy(
                &diagram.scene(at, VIEW),
                diagram.area(),
                &format!("{host:?} {parts:?} in {:?}", diagram.area()),
            );
        }
        for (layout, panels) in
            Layout::ALL.into_iter().flat_map(|layout| [(layout, &Panel::ALL[..]), (layout, &Panel::USUAL)])
        {
            let poster = Poster::new(&trace, layout, panels, &Part::used_by(&trace), None);
            let area = Rect::new(0.0, 0.0, poster.size[0], poster.size[1]);
            assert_tidy(&poster.scene(&trace, at.index, VIEW, None), area, &format!("{host:?} {layout:?} {panels:?}"));
        }
    }
}

#[test]
fn a_long_line_wraps_in_an_export() {
    let trace = record(
        "\tconst [first, second] = [String('a long piece of text'), String('and another piece of text'), 'the end'];",
    );
    let shown =
        texts(&Poster::new(&trace, Layout::Slide, &Panel::USUAL, &[Part::Stack], None).scene(&trace, 0, VIEW, None));
    assert!(shown.contains(&"'the end'".into()) && shown.iter().all(|text| !text.contains('…')), "{shown:?}");
}

#[test]
fn overflow_is_counted_shows_both_ends_and_opens() {
    let trace = record(&CROWD.replace("NAME", "f"));
    let (at, diagram) =
        (at_log(&trace, "deep"), Diagram::fitted(&trace, &Part::used_by(&trace), Rect::new(0.0, 0.0, 1000.0, 640.0)));
    let (scene, tasks) = (diagram.scene(at, VIEW), Zone::Lane(Lane::Queue(Queue::Tasks)));
    let shown = scene.tiles.iter().filter(|tile| tile.zone == tasks).count();
    assert!(shown >= 3 && texts(&scene).contains(&format!("+9,{}", 1_000 - shown)));
    assert!(["(global)", "down(0)"].iter().all(|title| scene.tiles.iter().any(|tile| tile.title == *title)));
    assert!(
        [tasks, Zone::Stack, Zone::Apis, Zone::Promises]
            .iter()
            .all(|zone| scene.targets.iter().any(|(_, it)| *it == Target::More(*zone)))
    );
    assert_eq!(diagram.opened(at, Zone::Apis, LESSON_AREA, VIEW).0.tiles.len(), 50);
}

#[test]
fn what_the_words_name_is_not_folded_away() {
    let names = |prefix: &str| (0..12).map(|index| format!("{prefix}{index}")).collect::<Vec<_>>();
    let declare = |index| format!("setTimeout(function t{index}() {{}}); const p{index} = new Promise(() => {{}});\n");
    let trace = record(&((0..12).map(declare).collect::<String>() + "console.log('all');"));
    let draw = |named: &[String]| diagram(&trace).scene(at_log(&trace, "all"), View { named, ..VIEW });
    for named in names("t").into_iter().zip(names("p")).map(<[String; 2]>::from) {
        let scene = draw(&named);
        assert!(named.iter().all(|name| texts(&scene).contains(name)) && scene.folded_names.is_empty(), "{named:?}");
    }
    assert!([names("t"), names("p")].iter().all(|named| !draw(named).folded_names.is_empty()));
}

#[test]
fn a_callback_waits_in_its_promise_and_goes_by_the_queue_and_the_gate_to_the_stack() {
    let trace = record("const p = new Promise((done) => setTimeout(done, 5));\np.then(function late() {});");
    let diagram = diagram(&trace);
    let place = |scene: &Scene| {
        scene.tiles.iter().find(|tile| tile.title.starts_with("late")).map(|tile| (tile.zone, tile.rect))
    };
    let mut scenes: Vec<Scene> =
        steps(&trace).map(|at| diagram.scene(at, VIEW)).filter(|scene| place(scene).is_some()).collect();
    scenes.dedup_by_key(|scene| place(scene));
    let zones: Vec<Zone> = scenes.iter().map(|scene| place(scene).unwrap().0).collect();
    assert!(
        matches!(zones[..], [Zone::Waiters(_), Zone::Lane(Lane::Queue(Queue::Microtasks)), Zone::Gate, Zone::Stack]),
        "{zones:?}"
    );
    for [from, to] in scenes.array_windows() {
        let way: Vec<Rect> =
            (0..=100).map(|t| place(&scene::tween(from, to, t as f32 / 100.0, &Theme::DARK)).unwrap().1).collect();
        let is_near = |a: Rect, b: Rect, most: f32| (a.x - b.x).hypot(a.y - b.y) < most;
        assert!(is_near(way[0], place(from).unwrap().1, 0.1) && is_near(way[100], place(to).unwrap().1, 0.1));
        assert!(way.array_windows().all(|[a, b]| is_near(*a, *b, 40.0)));
    }
}

#[test]
fn the_marker_goes_round_before_the_card_leaves_and_sticks_while_the_thread_is_blocked() {
    let trace = record(
        "setTimeout(() => {});\nsetTimeout(function busy() { const end = Date.now() + 200; while (Date.now() < end); console.log('free'); });",
    );
    let (diagram, taken) =
        (diagram(&trace), steps(&trace).filter(|at| matches!(at.step().event, Event::Dequeue(_))).nth(1).unwrap());
    let [from, to] = [taken.previous(), taken].map(|at| diagram.scene(at, VIEW));
    let midway = scene::tween(&from, &to, 0.25, &Theme::DARK);
    assert!((midway.marker.unwrap().share - to.marker.as_ref().unwrap().share).abs() > 0.25);
    assert_eq!(midway.tiles[0].rect, from.tiles[0].rect);
    let blocked = diagram.scene(at_log(&trace, "free"), VIEW);
    assert!(
        texts(&blocked).iter().any(|text| text.starts_with("blocked for "))
            && texts(&blocked).contains(&"The stack is busy".into())
    );
    assert!(blocked.marker.unwrap().is_stuck && !to.marker.unwrap().is_stuck);
}

#[test]
fn a_built_in_callback_runs_on_the_stack_and_its_value_flies_to_the_promise() {
    let trace = record("const order = new Promise((resolve) => setTimeout(resolve, 5, 'pizza'));");
    let settled = steps(&trace).find(|at| matches!(at.step().event, Event::Settle { .. })).unwrap();
    let [from, to] = [settled.previous(), settled].map(|at| diagram(&trace).scene(at, VIEW));
    let places = |scene: &Scene| scene.tiles.iter().map(|tile| (tile.title.clone(), tile.zone)).collect::<Vec<_>>();
    assert_eq!([places(&from), places(&to)], [Zone::Gate, Zone::Stack].map(|zone| [("resolve".to_owned(), zone)]));
    assert!(scene::tween(&from, &to, 0.6, &Theme::DARK).tiles.iter().any(|tile| tile.title == "\"pizza\""));
}

#[test]
fn the_engines_own_microtasks_share_a_card_unless_asked_for() {
    let trace = record("Promise.all([1, 2, 3]);\nqueueMicrotask(function mine() {});\nconsole.log('queued');");
    let queued = |at: Snapshot, shows_hidden_microtasks| {
        let diagram = Diagram::fitted(&trace, &[Part::Microtasks], LESSON_AREA);
        diagram
            .scene(at, View { shows_hidden_microtasks, ..VIEW })
            .tiles
            .into_iter()
            .map(|tile| (tile.title, tile.look))
            .collect::<Vec<_>>()
    };
    let at = at_log(&trace, "queued");
    assert_eq!(queued(at, false), [("3 hidden".into(), Look::Quiet), ("mine".into(), Look::Work(Work::Microtask))]);
    assert_eq!(queued(at, true).len(), 4);
}

#[test]
fn a_part_that_the_run_never_uses_takes_no_room() {
    assert_eq!(Part::used_by(&record("console.log(1);")), [Part::Stack]);
    assert_eq!(Part::used_by(&record("const user = {};")), [Part::Stack, Part::Heap]);
    assert_eq!(Part::used_by(&record("queueMicrotask(() => {});")), [Part::Stack, Part::Microtasks, Part::Loop]);
}

#[test]
fn a_long_sleep_is_folded_out_of_playback() {
    let trace = record("const end = Date.now() + 5000;\nwhile (Date.now() < end) {}");
    assert!(trace.steps.len() > 10_000 && trace.stops_in(Granularity::Line, 0..trace.last_step()).len() < 20);
    assert!(scene::Axis::new(&trace, |_| false).length() < 60.0);
}
