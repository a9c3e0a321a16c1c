//! The settings of a whole lesson.

use eframe::egui::{ComboBox, TextEdit, Ui};

use super::field;
use crate::app::Viewer;
use crate::app::widgets::{choices, code, faint, membership, named};
use crate::lesson::{Lesson, Level, built_in, glossary};
use crate::scene::Part;
use crate::text::slug;
use crate::tr;
use crate::trace::Rule;

const MOST_PHRASES: usize = 30;

pub fn settings(ui: &mut Ui, viewer: &Viewer, lesson: &mut Lesson) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    field(ui, viewer, &mut lesson.title, "author-title", 1);
    field(ui, viewer, &mut lesson.chapter, "author-chapter", 1);
    field(ui, viewer, &mut lesson.goal, "author-goal", 2);
    field(ui, viewer, &mut lesson.takeaway, "author-takeaway", 2);
    ui.checkbox(&mut lesson.core, tr!(lang, "author-core"));
    ui.checkbox(&mut lesson.practice, tr!(lang, "author-practice"));
    if lesson.practice {
        let name =
            |level: Option<Level>| level.map(|level| tr!(lang, &format!("level-{}", slug(level)))).unwrap_or_default();
        ui.horizontal(|ui| choices(ui, theme, &mut lesson.level, &Level::ALL.map(Some), name));
    } else {
        puzzle(ui, viewer, &mut lesson.puzzle);
    }
    ui.collapsing(tr!(lang, "diagram-parts"), |ui| {
        faint(ui, theme, tr!(lang, "author-parts"));
        for part in Part::ALL.into_iter().filter(|part| part.exists_in(viewer.trace.host)) {
            membership(ui, &mut lesson.parts, part, part.name(viewer.trace.host, lang));
        }
    });
    ui.collapsing(tr!(lang, "author-teaches"), |ui| {
        Rule::ALL.into_iter().for_each(|rule| membership(ui, &mut lesson.teaches, rule, lang.rule_name(rule)))
    });
    for (key, ids) in [("author-introduces", &mut lesson.introduces), ("author-needs", &mut lesson.needs)] {
        ui.collapsing(tr!(lang, key), |ui| {
            glossary().iter().for_each(|term| membership(ui, ids, term.id.clone(), term.term.get(lang).into()))
        });
    }
    ui.collapsing(tr!(lang, "author-words"), |ui| words(ui, viewer, lesson));
}

fn puzzle(ui: &mut Ui, viewer: &Viewer, chosen: &mut String) {
    let puzzles =
        built_in().iter().filter_map(|file| Some((file.id(), file.lesson.as_ref().ok().filter(|it| it.practice)?)));
    let mut titles = vec![(String::new(), tr!(viewer.lang, "author-no-puzzle"))];
    titles.extend(puzzles.map(|(id, puzzle)| (id, puzzle.title.get(viewer.lang).into())));
    let shown = titles.iter().find(|(id, _)| id == chosen).map_or(chosen.clone(), |(_, title)| title.clone());
    ComboBox::from_id_salt("puzzle")
        .width(ui.available_width() - 10.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, |ui| titles.into_iter().for_each(|(id, title)| _ = ui.selectable_value(chosen, id, title)));
}

/// A field for each of the program's strings that it prints.
fn words(ui: &mut Ui, viewer: &Viewer, lesson: &mut Lesson) {
    let (source, printed) = (&viewer.trace.program.source, viewer.trace.stdout_lines().concat());
    let strings = source
        .split(['"', '\'', '`'])
        .map(str::trim)
        .filter(|it| it.contains(char::is_alphabetic) && printed.contains(it));
    let phrases: std::collections::BTreeSet<String> =
        strings.take(MOST_PHRASES).map(Into::into).chain(lesson.words.keys().cloned()).collect();
    for phrase in phrases {
        let mut korean = lesson.words.remove(&phrase).unwrap_or_default();
        ui.label(code(&phrase, viewer.theme.code));
        named(ui.add(TextEdit::singleline(&mut korean).id_salt(&phrase).desired_width(f32::INFINITY)), &phrase);
        lesson.words.extend((!korean.is_empty()).then_some((phrase, korean)));
    }
}
