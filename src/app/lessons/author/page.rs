//! The settings of one page.

use eframe::egui::Ui;

use super::{field, insert_page, question, rename_moments};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::removals::Removal;
use crate::app::widgets::{faint, membership};
use crate::lesson::{Claim, Focus, Lesson, Page, Question, Text, page_steps};
use crate::text::slug;
use crate::tr;
use crate::trace::{Snapshot, snippet};

pub fn settings(ui: &mut Ui, viewer: &mut Viewer, lesson: &mut Lesson, index: usize) {
    let (lang, trace, mut steps) = (viewer.lang, viewer.trace, page_steps(lesson, viewer.trace));
    let (Some(page), Some(step)) = (lesson.pages.get_mut(index), steps.get(index).copied()) else { return };
    match step {
        Some(step) => {
            faint(ui, viewer.theme, tr!(lang, "author-page", page = index + 1, step = step));
            question::settings(ui, viewer, &mut page.question, trace.seek(step));
            if matches!(page.question, Some(Question::NextOutput | Question::ValueOf(..))) {
                question::mistakes(ui, viewer, &mut page.mistakes);
            }
            ui.separator();
            extras(ui, viewer, page, trace.follow(step));
        }
        None => _ = ui.colored_label(ui.visuals().error_fg_color, tr!(lang, "author-lost")),
    }
    ui.separator();
    let moves =
        ui.add_enabled(step != Some(viewer.at.index), eframe::egui::Button::new(tr!(lang, "author-move"))).clicked();
    if ui.button(tr!(lang, "author-remove")).clicked() || moves {
        let moments = lesson.pages.iter().map(|page| page.at.clone()).collect();
        let page = lesson.pages.remove(index);
        steps.remove(index);
        rename_moments(lesson, steps, trace);
        match moves {
            true => _ = insert_page(lesson, Page { claims: Vec::new(), ..page }, trace, viewer.at.index),
            false => viewer.commands.push(Command::Removed(Removal::Page(index, page.into(), moments).into())),
        }
    }
}

fn extras(ui: &mut Ui, viewer: &Viewer, page: &mut Page, at: Snapshot) {
    let (lang, host) = (viewer.lang, at.trace.host);
    let mut has_myth = page.myth.is_some();
    if ui.checkbox(&mut has_myth, tr!(lang, "author-myth")).changed() {
        page.myth = has_myth.then(Text::default);
        page.myth
            .iter_mut()
            .for_each(|myth| *myth.edit(lang) = tr!(lang, "author-myth-start").replace(" | ", " \n\n") + " ");
    }
    page.myth.iter_mut().for_each(|myth| field(ui, viewer, myth, "myth", 4));
    if !at.trace.film.is_empty() || page.try_it {
        ui.checkbox(&mut page.try_it, tr!(lang, "author-try-it"));
    }
    ui.collapsing(tr!(lang, "author-point"), |ui| {
        for (focus, part) in Focus::PARTS.into_iter().filter_map(|focus| Some((focus, focus.part()?))) {
            if part.exists_in(host) {
                membership(ui, &mut page.highlight, focus, part.name(host, lang));
            }
        }
        for focus in Focus::PANELS {
            membership(ui, &mut page.highlight, focus, tr!(lang, &format!("focus-{}", slug(focus))));
        }
    });
    ui.collapsing(tr!(lang, "author-claims"), |ui| {
        faint(ui, viewer.theme, tr!(lang, "author-claims-hint"));
        let orders = viewer.run.orders().map(|orders| Claim::Orders(orders.orders.len()));
        for claim in Claim::all_at(at).into_iter().chain(orders) {
            let is_alike = |other: &Claim| other.is_like(&claim);
            let mut is_claimed = page.claims.iter().any(is_alike);
            let shown = page.claims.iter().find(|other| is_alike(other)).unwrap_or(&claim).in_words(host, lang);
            if ui.checkbox(&mut is_claimed, snippet(&shown, 34)).on_hover_text(&shown).changed() {
                page.claims.retain(|other| !is_alike(other));
                page.claims.extend(is_claimed.then(|| claim.clone()));
            }
        }
    });
}
