//! Finding lessons and terms.

use eframe::egui::{Key, Ui};

use super::Shelf;
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::lessons::markdown;
use crate::app::style::BODY;
use crate::app::widgets::{card, faint, text};
use crate::lesson::{Term, glossary};
use crate::scene::Font;
use crate::text::Lang;
use crate::tr;

/// `query` is in lower case.
pub fn results(ui: &mut Ui, viewer: &mut Viewer, shelf: Shelf, query: &str) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let called: Vec<&Term> = glossary().iter().filter(|term| term.is_called(query)).collect();
    // A search for another name of a term finds the lessons that use ours.
    let names = called.iter().flat_map(|term| Lang::ALL.map(|lang| term.term.get(lang).to_lowercase()));
    let names: Vec<String> = names.chain([query.into()]).collect();
    let (mut found, mut others): (Vec<_>, Vec<_>) =
        shelf.course.readable().partition(|(_, lesson)| lesson.title.get(lang).to_lowercase().contains(query));
    others.retain(|(_, lesson)| names.iter().any(|name| lesson.mentions(lang, name)));
    found.extend(others);
    if ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none()) {
        viewer.commands.extend(found.first().map(|(file, _)| Command::OpenLesson(file.path.clone())));
    }
    if called.is_empty() && found.is_empty() {
        faint(ui, theme, tr!(lang, "nothing-found"));
    }
    terms(ui, viewer, called, None);
    for listed in found {
        shelf.row(ui, viewer, listed, (listed.1.chapter.get(lang).into(), theme.faint));
    }
}

pub fn terms(ui: &mut Ui, viewer: &mut Viewer, mut terms: Vec<&Term>, first: Option<&String>) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    terms.sort_by_key(|term| (Some(&term.id) != first, term.term.get(lang).to_lowercase()));
    for term in terms {
        card(ui, theme, if Some(&term.id) == first { theme.highlight } else { theme.border }, |ui| {
            ui.label(text(term.term.get(lang), Font::Bold, 15.0, theme.text));
            markdown(ui, viewer, term.text.get(lang), BODY);
            let others = [term.term.get(lang.other())].into_iter().chain(term.aliases.iter().map(String::as_str));
            faint(ui, theme, others.collect::<Vec<_>>().join(" · "));
        });
    }
}
