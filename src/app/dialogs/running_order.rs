//! The lessons and snippets that a teacher will present, in order.

use std::path::Path;

use eframe::egui::{Align, Atom, Button, Id, Layout, ScrollArea, TextEdit, Ui};

use super::Surroundings;
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::icons::Icon;
use crate::app::lessons::Course;
use crate::app::store::{Document, Snippet, Workspace};
use crate::app::widgets::{choice, code, faint, named, quiet, section, text};
use crate::lesson::Lesson;
use crate::program::Program;
use crate::scene::Font;
use crate::text::{Lang, slug};
use crate::tr;

const PREVIEW_LINES: usize = 24;

/// `None` if it no longer exists. An author's lesson that is not open goes by its file's name.
pub fn document_name(document: &Document, workspace: &Workspace, course: &Course) -> Option<String> {
    match document {
        Document::Snippet(id) => Some(
            snippet_name(workspace.snippets.iter().find(|snippet| snippet.id == *id)?, workspace.settings.lang())
                .into(),
        ),
        Document::Lesson(key) => match course.files().find(|file| file.key() == *key) {
            Some(file) => Some(file.lesson.as_ref().ok()?.title.get(workspace.settings.lang()).into()),
            None => Path::new(key)
                .file_name()
                .filter(|_| Path::new(key).is_file())
                .map(|name| name.to_string_lossy().into()),
        },
    }
}

/// The title of the lesson that is being written about it, or else its file's name.
fn snippet_name(snippet: &Snippet, lang: Lang) -> &str {
    snippet
        .lesson
        .as_ref()
        .map(|lesson| lesson.title.get(lang))
        .filter(|title| !title.is_empty())
        .unwrap_or(&snippet.program.name)
}

/// Returns whether something was started.
pub fn show(ui: &mut Ui, viewer: &mut Viewer, workspace: &mut Workspace, around: &Surroundings, height: f32) -> bool {
    let (lang, theme, asked) = (viewer.lang, viewer.theme, viewer.commands.len());
    let mut order = workspace.settings.running_order.clone();
    faint(ui, theme, tr!(lang, "running-order-hint"));
    edit_list(ui, viewer, (workspace, around), ("running-order", &mut order), height - 110.0, true);
    if let Some(first) = order.iter().find(|document| document_name(document, workspace, around.course).is_some())
        && choice(ui, theme, tr!(lang, "present-from-start"), true).clicked()
    {
        viewer.commands.push(Command::Start(first.clone()));
        viewer.commands.extend((!viewer.is_presenting).then_some(Command::Present));
    }
    workspace.settings.running_order = order;
    viewer.commands.len() > asked
}

/// The list under its title on the left, and all that could be in it on the right. With `starts`, a click on an item opens it.
pub fn edit_list(
    ui: &mut Ui,
    viewer: &mut Viewer,
    (workspace, around): (&Workspace, &Surroundings),
    (title, order): (&str, &mut Vec<Document>),
    height: f32,
    starts: bool,
) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let scrolled = |salt: &str| {
        ScrollArea::vertical().id_salt(salt).max_height(height).min_scrolled_height(height).auto_shrink(false)
    };
    ui.columns_const(|[chosen, others]| {
        section(chosen, theme, tr!(lang, title));
        scrolled("chosen").show(chosen, |ui| {
            for (index, document) in order.clone().into_iter().enumerate() {
                let name =
                    document_name(&document, workspace, around.course).unwrap_or_else(|| tr!(lang, "no-longer-there"));
                let is_current = starts && document == around.document;
                let row = |ui: &mut Ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        row(ui, viewer, order, index, name, is_current)
                    })
                    .inner
                };
                if ui.horizontal(row).inner && starts {
                    viewer.commands.push(Command::Start(document));
                }
            }
        });
        let id = Id::unique("wanted item");
        let mut query: String = others.data(|data| data.get_temp(id)).unwrap_or_default();
        others.horizontal(|ui| {
            section(ui, theme, tr!(lang, "click-to-add"));
            named(ui.add(TextEdit::singleline(&mut query).hint_text(tr!(lang, "search"))), tr!(lang, "search"));
        });
        others.data_mut(|data| data.insert_temp(id, query.clone()));
        scrolled("others")
            .show(others, |ui| candidates(ui, viewer, workspace, around.course, &query.trim().to_lowercase(), order));
    });
}

fn candidates(
    ui: &mut Ui,
    viewer: &Viewer,
    workspace: &Workspace,
    course: &Course,
    query: &str,
    order: &mut Vec<Document>,
) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let snippets = workspace.snippets.iter().map(|snippet| Candidate {
        document: Document::Snippet(snippet.id.clone()),
        group: tr!(lang, "mode-playground"),
        name: snippet_name(snippet, lang),
        kind: String::new(),
        program: &snippet.program,
    });
    let mut lessons: Vec<_> = course.readable().collect();
    lessons.sort_by_key(|(_, lesson)| lesson.practice.then(|| lesson.place_among_puzzles()));
    let lessons = lessons.into_iter().map(|(file, lesson)| {
        let rule =
            lesson.teaches.first().filter(|_| lesson.practice).map(|rule| format!(" › {}", lang.rule_name(*rule)));
        Candidate {
            document: Document::Lesson(file.key()),
            group: lesson.chapter.get(lang).to_owned() + &rule.unwrap_or_default(),
            name: lesson.title.get(lang),
            kind: kind_of(lesson, lang),
            program: &lesson.program,
        }
    });
    let matches = |it: &Candidate| format!("{} {} {}", it.group, it.name, it.kind).to_lowercase().contains(query);
    let found: Vec<Candidate> = snippets.chain(lessons).filter(matches).collect();
    found.is_empty().then(|| faint(ui, theme, tr!(lang, "nothing-found")));
    for group in found.chunk_by(|a, b| a.group == b.group) {
        faint(ui, theme, &group[0].group);
        for Candidate { document, name, kind, program, .. } in group {
            let button = Button::new((*name, Atom::grow(), text(kind, Font::Regular, 12.5, theme.faint)))
                .frame_when_inactive(false)
                .truncate()
                .min_size([ui.available_width(), 0.0].into());
            let button =
                named(ui.add_enabled(!order.contains(document), button), tr!(lang, "add-to-order", name = *name));
            let start = || program.source.lines().take(PREVIEW_LINES).collect::<Vec<_>>().join("\n");
            if button.on_hover_ui(|ui| _ = ui.label(code(start(), theme.code))).clicked() {
                order.push(document.clone());
            }
        }
    }
}

struct Candidate<'c> {
    document: Document,
    group: String,
    name: &'c str,
    kind: String,
    program: &'c Program,
}

fn kind_of(lesson: &Lesson, lang: Lang) -> String {
    let level = lesson.level.filter(|_| lesson.practice).map(|level| tr!(lang, &format!("level-{}", slug(level))));
    let edits = lesson.questions().any(|(_, question)| !question.is_about_what_follows());
    let words = [
        lesson.practice.then(|| tr!(lang, "web-puzzle")),
        lesson.core.then(|| tr!(lang, "core")),
        level,
        edits.then(|| tr!(lang, "question-make-it-print")),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// From the right. Returns whether its name is clicked.
fn row(ui: &mut Ui, viewer: &Viewer, order: &mut Vec<Document>, index: usize, name: String, is_current: bool) -> bool {
    let mut is_pressed = |icon: Icon, key: &str| {
        named(quiet(ui, viewer.theme, Some(icon), "", false), format!("{}: {name}", tr!(viewer.lang, key))).clicked()
    };
    match [is_pressed(Icon::Close, "remove"), is_pressed(Icon::Down, "move-down"), is_pressed(Icon::Up, "move-up")] {
        [true, ..] => _ = order.remove(index),
        [_, true, _] if index + 1 < order.len() => order.swap(index, index + 1),
        [.., true] if index > 0 => order.swap(index, index - 1),
        _ => {}
    }
    let button = Button::selectable(is_current, (format!("{}.  {name}", index + 1), Atom::grow())).truncate();
    let response = ui
        .with_layout(Layout::left_to_right(Align::Center), |ui| ui.add_sized([ui.available_width(), 28.0], button))
        .inner;
    response.clicked()
}
