//! All the rules on one sheet of paper.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Font, PAPER, Rect, Scene, Stroke, TextStyle, View, symbol};
use crate::highlight::Highlighter;
use crate::program::{Host, Syntax};
use crate::text::Sentence;
use crate::tr;
use crate::trace::{Rule, Work};

const CODE_LINE: f32 = 15.0;

#[derive(Deserialize)]
pub struct RuleExample {
    pub rule: Rule,
    pub host: Host,
    pub prints: Vec<String>,
    pub code: String,
}

pub fn rule_examples() -> &'static [RuleExample] {
    static EXAMPLES: LazyLock<Vec<RuleExample>> = LazyLock::new(|| {
        ron::from_str(include_str!("../../assets/rule-examples.ron")).expect("the examples are valid")
    });
    &EXAMPLES
}

pub fn rule_sheet(view: View) -> Scene {
    let (mut scene, mut room, View { theme, lang, .. }) = (Scene::default(), PAPER.inset(30.0, 26.0), view);
    scene.text(room.cut_top(32.0, 8.0), &tr!(lang, "sheet-title"), TextStyle::new(Font::Bold, 24.0, theme.text));
    let (mut foot, note) = (room.cut_bottom(14.0, 4.0), TextStyle::new(Font::Regular, 12.0, theme.faint));
    scene.aligned_text(foot.cut_right(100.0, 0.0), 1.0, "Loopscope", note);
    scene.text(foot, &tr!(lang, "sheet-note"), note);
    let (mut ladder, width) = (room.cut_top(50.0, 10.0), (room.w - 3.0 * 8.0) / 4.0);
    let rungs = [
        ("sheet-first", Work::Script),
        ("sheet-second", Work::Microtask),
        ("sheet-third", Work::Frame),
        ("sheet-fourth", Work::Task),
    ];
    for (number, (key, work)) in (1..).zip(rungs) {
        let (place, hue) = (ladder.cut_left(width, 8.0), theme.hue(work));
        scene.rect(place, 8.0, theme.tint(hue), Stroke::solid(1.0, hue));
        let mut inside = place.inset(9.0, 9.0);
        scene.text(inside.cut_left(14.0, 5.0), &number.to_string(), TextStyle::new(Font::Bold, 19.0, hue));
        scene.paragraph(
            &mut inside,
            &Sentence::of_prose(&tr!(lang, key)),
            TextStyle::new(Font::Bold, 12.0, theme.text),
            theme,
        );
    }
    let lines =
        |pair: &[RuleExample]| pair.iter().map(|example| example.code.lines().count()).max().unwrap_or(0) as f32;
    let rows = rule_examples().chunks(2);
    let share = (room.h + 6.0 - rows.clone().map(lines).sum::<f32>() * CODE_LINE) / rows.len() as f32 - 6.0;
    for pair in rows {
        let mut row = room.cut_top((share + lines(pair) * CODE_LINE).floor(), 6.0);
        pair.iter().for_each(|example| card(&mut scene, row.cut_left((room.w - 8.0) / 2.0, 8.0), example, view));
    }
    scene
}

fn card(scene: &mut Scene, place: Rect, example: &RuleExample, View { theme, lang, .. }: View) {
    scene.rect(place, 8.0, theme.panel, Stroke::solid(1.0, theme.border));
    let (mut inside, small) = (place.inset(11.0, 7.0), TextStyle::new(Font::Regular, 12.0, theme.secondary));
    let work = match example.rule {
        Rule::InOrder | Rule::CalledAtOnce | Rule::ExecutorAtOnce | Rule::AsyncAtOnce | Rule::RunToEnd => Work::Script,
        Rule::AwaitYields | Rule::MicrotasksFirst | Rule::WaitsOnPromise | Rule::MicrotasksRunDry => Work::Microtask,
        Rule::TicksFirst => Work::Tick,
        _ => Work::Task,
    };
    let mut title = inside.cut_top(20.0, 0.0);
    scene.backdrop.push(symbol(work, title.cut_left(8.0, 6.0).center(), 4.0, theme.hue(work)));
    scene.text(title, &lang.rule_name(example.rule), TextStyle::new(Font::Bold, 13.0, theme.text));
    scene.paragraph(&mut inside, &Sentence::of_prose(&lang.rule_gist(example.rule)), small, theme);
    let result = if example.prints.is_empty() { tr!(lang, "sheet-either") } else { example.prints.join(" ") };
    let mut rows = inside.cut_bottom(CODE_LINE * example.code.lines().count() as f32, 0.0);
    let last = Rect { y: rows.bottom() - CODE_LINE, h: CODE_LINE, ..rows };
    scene.aligned_text(last, 1.0, &format!("→ {result}"), TextStyle::new(Font::Bold, 12.0, theme.hue(work)));
    for line in example.code.lines() {
        let highlighter = Highlighter::of(line, Syntax::JavaScript);
        scene.code_row(rows.cut_top(CODE_LINE, 0.0), line, 0..line.len(), &highlighter, 12.0, theme);
    }
}
