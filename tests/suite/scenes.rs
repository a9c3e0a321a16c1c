//! Nothing in a scene overlaps or overflows.

use loopscope::lesson;
use loopscope::scene::{self, DIAGRAM_MIN, Key, Look, Part, Rect, Scene, Shape, Theme, View};
use loopscope::text::Lang;
use loopscope::trace::{Event, Granularity, Snapshot, Work};

use crate::{RECORDER, at_log, record, steps};

const AREA: Rect = Rect::new(0.0, 0.0, DIAGRAM_MIN[0], DIAGRAM_MIN[1]);

fn draw(at: Snapshot, lang: Lang, parts: &[Part]) -> Scene {
    scene::diagram(at, AREA, View { theme: &Theme::DARK, lang, parts, highlight: &[] })
}

fn assert_tidy(scene: &Scene, place: &str) {
    let shapes = scene.shapes(&Theme::DARK);
    let texts: Vec<(&Shape, Rect)> =
        shapes.iter().filter(|shape| matches!(shape, Shape::Text { .. })).map(|text| (text, text.bounds())).collect();
    for shape in &shapes {
        assert!(AREA.union(shape.bounds().inset(0.1, 0.1)) == AREA, "{place}: {shape:?} overflows");
    }
    for (index, (text, bounds)) in texts.iter().enumerate() {
        assert!(
            texts[..index].iter().all(|(_, other)| !other.overlaps(*bounds)),
            "{place}: {text:?} overlaps other text"
        );
    }
    for (index, tile) in scene.tiles.iter().enumerate() {
        let headings = scene.backdrop.iter().filter(|shape| matches!(shape, Shape::Text { .. })).map(Shape::bounds);
        assert!(
            scene.tiles[..index].iter().map(|other| other.rect).chain(headings).all(|other| !other.overlaps(tile.rect)),
            "{place}: {tile:?} overlaps"
        );
    }
}

#[test]
fn every_step_of_every_lesson_is_tidy() {
    for file in lesson::built_in() {
        let lesson = file.lesson.as_ref().unwrap();
        let (trace, parts) =
            (RECORDER.record(&lesson.program), if lesson.parts.is_empty() { &Part::ALL[..] } else { &lesson.parts });
        // Of the thousands of rounds of a blocking loop, a sample is enough.
        let is_folded = |step: u32| trace.folds().iter().any(|fold| fold.len() > 100 && fold.contains(&step));
        for at in steps(&trace).filter(|at| at.index % 500 == 0 || !is_folded(at.index)) {
            Lang::ALL
                .iter()
                .for_each(|lang| assert_tidy(&draw(at, *lang, parts), &format!("{} step {}", file.id(), at.index)));
        }
    }
}

#[test]
fn crowds_and_long_names_are_tidy_and_show_their_ends() {
    let name = "이름이아주긴함수".repeat(20);
    let trace = record(&format!(
        "function {name}() {{}}\nfor (let i = 0; i < 10000; i++) setTimeout({name});\n\
         for (let i = 0; i < 50; i++) {{ setTimeout({name}, 99); queueMicrotask({name}); requestAnimationFrame({name}); (async () => await new Promise({name}))(); }}\n\
         (function down(n) {{ n ? down(n - 1) : console.log('deep'); }})(1000);"
    ));
    let scene = draw(at_log(&trace, "deep"), Lang::En, &Part::ALL);
    assert_tidy(&scene, "the crowd");
    for work in [Work::Task, Work::Microtask, Work::Frame, Work::Api] {
        assert!(scene.tiles.iter().filter(|tile| tile.look == Look::Work(work)).count() >= 3, "{work:?}");
    }
    assert!(scene.backdrop.iter().any(|shape| matches!(shape, Shape::Text { text, .. } if text == "+9,997")));
    assert!(["(global)", "down(0)"].iter().all(|title| scene.tiles.iter().any(|tile| tile.title == *title)));
}

#[test]
fn a_card_travels_from_its_queue_to_the_stack() {
    let trace = record("setTimeout(function late() {}, 5);");
    let taken = steps(&trace).find(|at| matches!(at.step().event, Event::Dequeue(_))).unwrap().index;
    let [queued, in_hand, called] =
        [taken - 1, taken, taken + 1].map(|step| draw(trace.seek(step), Lang::En, &Part::ALL));
    let place = |scene: &Scene| {
        scene.tiles.iter().filter(|tile| !matches!(tile.key, Key::Object(_))).map(|tile| tile.rect).collect::<Vec<_>>()
    };
    for (from, to) in [(&queued, &in_hand), (&in_hand, &called)] {
        assert_ne!(place(from), place(to));
        assert_eq!(place(&scene::tween(from, to, 0.5)), [place(from)[0].lerp(place(to)[0], 0.5)]);
    }
}

#[test]
fn a_long_sleep_is_folded_out_of_playback() {
    let trace = record("const end = Date.now() + 5000;\nwhile (Date.now() < end) {}");
    assert!(trace.steps.len() > 10_000 && trace.stops_in(Granularity::Line, 0..trace.last_step()).len() < 20);
    assert!(scene::Axis::new(&trace, |_| false).length() < 60.0);
}
