//! Writing a lesson about the playground's program: each page in the band where it will stand, and its settings beside the stage.

mod checking;
mod lesson;
mod page;
mod pins;
mod question;

use eframe::egui::{self, Id, Layout, Rect, Sense, TextEdit, Ui, UiBuilder};

use super::band::{Control, TEXT_SIZE, TITLE_HEIGHT, button_row, places, progress};
use super::markdown;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::store::{Mode, Snippet};
use crate::app::widgets::{named, row_in, tab};
use crate::app::{App, Viewer, style};
use crate::lesson::{Claim, Lesson, Moment, Page, Text, page_steps};
use crate::scene::Font;
use crate::tr;
use crate::trace::Trace;

#[derive(Default)]
pub struct Author {
    /// Of the pages that share the playhead's moment, the one that is being written.
    page: usize,
    shows_lesson: bool,
    checker: checking::Checker,
    pins: Option<pins::Pins>,
    /// Whether the playhead stood at the page's moment in the last run that was whole.
    was_at_page: bool,
    /// Its title is yet to be given the keyboard.
    is_page_new: bool,
}

impl Author {
    /// The last page that the playhead has reached, and whether it stands at that page's moment.
    pub fn follow<'l>(&mut self, lesson: &'l Lesson, trace: &Trace, step: u32) -> Option<(&'l Page, bool)> {
        let steps = page_steps(lesson, trace);
        let reached = steps.iter().rposition(|it| it.is_some_and(|it| it <= step)).unwrap_or(0);
        // A page whose moment is gone stays until another is chosen.
        if steps.get(self.page).is_none_or(|own| own.is_some() && *own != steps[reached]) {
            self.page = reached;
        }
        Some((lesson.pages.get(self.page)?, steps[self.page] == Some(step)))
    }

    pub fn band(&mut self, ui: &mut Ui, viewer: &mut Viewer, lesson: &mut Lesson) {
        let (lang, (words, buttons), pages) =
            (viewer.lang, places(ui.available_rect_before_wrap()), lesson.pages.len());
        ui.take_available_space();
        match lesson.pages.get_mut(self.page) {
            Some(page) => write_in_place(ui, viewer, page, words, std::mem::take(&mut self.is_page_new)),
            None => markdown::show(
                &mut ui.new_child(UiBuilder::new().max_rect(words)),
                viewer,
                &tr!(lang, "author-hint"),
                TEXT_SIZE,
            ),
        }
        if let Some(page) = (pages > 0).then(|| progress(ui, viewer, [self.page, pages], buttons)).flatten() {
            self.page = page;
            viewer.commands.extend(page_steps(lesson, viewer.trace)[page].map(Command::Scrub));
        }
        let control = |width: f32, command: Command| {
            let is_main = command == Command::AddPage;
            Control { width, label: command.label(lang), is_enabled: is_main || pages > 0, is_main, command }
        };
        button_row(ui, viewer, [control(128.0, Command::TryLesson), control(164.0, Command::AddPage)], buttons);
    }

    pub fn settings(&mut self, ui: &mut Ui, viewer: &mut Viewer, draft: &mut Option<Lesson>) {
        let Some(lesson) = draft else { return };
        let has_pages = !lesson.pages.is_empty();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            for (is_lesson, key) in
                [(true, "author-heading"), (false, "author-this-page")].into_iter().take(1 + usize::from(has_pages))
            {
                if tab(ui, viewer.theme, tr!(viewer.lang, key), is_lesson == (self.shows_lesson || !has_pages))
                    .clicked()
                {
                    self.shows_lesson = is_lesson;
                }
            }
        });
        let is_given_up = egui::ScrollArea::vertical().id_salt(self.shows_lesson).auto_shrink(false).show(ui, |ui| {
            if self.shows_lesson || !has_pages {
                self.actions(ui, viewer, lesson);
                self.checker.show(ui, viewer, lesson);
                lesson::settings(ui, viewer, lesson);
            } else {
                self.checker.show(ui, viewer, lesson);
                page::settings(ui, viewer, lesson, self.page);
            }
            !has_pages && ui.button(tr!(viewer.lang, "author-stop")).clicked()
        });
        let removal =
            draft.take_if(|_| is_given_up.inner).map(|lesson| crate::app::removals::Removal::Lesson(lesson.into()));
        viewer.commands.extend(removal.map(|removal| Command::Removed(removal.into())));
    }

    fn actions(&mut self, ui: &mut Ui, viewer: &mut Viewer, lesson: &Lesson) {
        let lang = viewer.lang;
        ui.add_enabled_ui(!lesson.pages.is_empty(), |ui| {
            ui.horizontal(|ui| {
                viewer.primary_button(ui, Command::SaveLesson);
                if ui.button(tr!(lang, "author-check")).clicked() {
                    self.checker.start(viewer.run, lesson);
                }
            })
        });
    }
}

impl App {
    /// After an edit of the code, the pages go back to their moments, and what they claim is checked.
    pub(in crate::app) fn follow_draft(&mut self) {
        let Self { author, run, player, workspace, .. } = self;
        let is_whole = !run.is_waiting() && !run.is_recording() && !run.is_outdated(&workspace.snippet().program);
        if workspace.settings.mode != Mode::Playground || !is_whole || run.is_stale() {
            return;
        }
        let Snippet { id, lesson: Some(lesson), .. } = workspace.snippet_mut() else { return };
        let is_edited = run.with_trace(|trace| {
            if author.pins.as_ref().is_some_and(|pins| pins.snippet != *id) {
                author.checker = Default::default();
            }
            author.pins.take_if(|pins| !pins.are_for(id, lesson));
            let is_edited = author.pins.get_or_insert_with(|| pins::Pins::new(id, lesson, trace)).follow(lesson, trace);
            let step = page_steps(lesson, trace).get(author.page).copied().flatten();
            step.into_iter().filter(|_| is_edited && author.was_at_page).for_each(|step| player.jump(step));
            author.was_at_page = step.map_or(author.was_at_page, |step| step == player.step);
            is_edited
        });
        if is_edited && !lesson.pages.is_empty() {
            author.checker.start(run, lesson);
        }
        author.checker.follow(run, lesson);
    }

    /// Puts a page at the playhead, with a claim that keeps it true when the code changes.
    pub(in crate::app) fn add_page(&mut self) {
        let (Some(lesson), playhead) = (&mut self.workspace.snippet_mut().lesson, self.player.step) else { return };
        let (index, step) = self.run.with_trace(|trace| {
            let index = insert_page(lesson, Page::new(Moment::Same), trace, playhead);
            let step = page_steps(lesson, trace)[index].unwrap_or(playhead);
            lesson.pages[index].claims = vec![Claim::Console(trace.seek(step).stdout_lines())];
            (index, step)
        });
        (self.author.page, self.author.shows_lesson, self.author.is_page_new) = (index, false, true);
        self.player.jump(step);
    }
}

/// Returns its index.
fn insert_page(lesson: &mut Lesson, page: Page, trace: &Trace, step: u32) -> usize {
    let mut steps = page_steps(lesson, trace);
    let index = steps.iter().rposition(|it| it.is_some_and(|it| it <= step)).map_or(0, |last| last + 1);
    lesson.pages.insert(index, page);
    steps.insert(index, Some(step));
    rename_moments(lesson, steps, trace);
    index
}

/// A moment is counted from the page before it, so it is named anew when its neighbours change.
fn rename_moments(lesson: &mut Lesson, steps: Vec<Option<u32>>, trace: &Trace) {
    let mut previous = 0;
    for (page, step) in lesson.pages.iter_mut().zip(steps) {
        if let Some(step) = step {
            page.at = Moment::naming(trace, previous, step);
            previous = page.at.find(trace, previous).unwrap_or(previous);
        }
    }
}

/// The text shows as the learner will see it, and as its Markdown while it is being written.
fn write_in_place(ui: &mut Ui, viewer: &mut Viewer, page: &mut Page, area: Rect, is_new: bool) {
    let (lang, theme, id) = (viewer.lang, viewer.theme, Id::unique("page's text"));
    let (above, below) = area.split_top_bottom_at_y(area.top() + TITLE_HEIGHT);
    let (name, hint) = (tr!(lang, "author-page-title"), hint_for(viewer, &page.title, "author-page-title"));
    let title =
        TextEdit::singleline(page.title.edit(lang)).font(style::font(Font::Bold, 20.0)).frame(egui::Frame::NONE);
    let title = title.hint_text(egui::RichText::new(hint).size(20.0)).desired_width(f32::INFINITY);
    let title = named(row_in(ui, above.with_max_y(above.bottom() - 3.0), Layout::left_to_right).add(title), name);
    if is_new {
        title.request_focus();
    }
    let is_title_done =
        title.lost_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
    let (ui, name) = (&mut ui.new_child(UiBuilder::new().max_rect(below)), tr!(lang, "author-page-text"));
    let is_asked_for = ui.data_mut(|data| data.remove_temp::<bool>(id.with("wanted"))).is_some() || is_title_done;
    egui::ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        if is_asked_for || page.text.exact(lang).is_empty() || ui.memory(|memory| memory.has_focus(id)) {
            let hint = egui::RichText::new(hint_for(viewer, &page.text, "author-page-text")).size(TEXT_SIZE);
            let edit = TextEdit::multiline(page.text.edit(lang)).id(id).font(style::font(Font::Regular, TEXT_SIZE));
            let response = named(ui.add(edit.hint_text(hint).desired_rows(3).desired_width(f32::INFINITY)), name);
            if is_asked_for {
                response.request_focus();
            }
        } else {
            markdown::show(ui, viewer, page.text.get(lang), TEXT_SIZE);
            let response = named(ui.interact(below, id.with("preview"), Sense::click()), name);
            if response.hovered() || response.has_focus() {
                ui.painter().rect_stroke(below, 6.0, (1.0, color(theme.outline)), egui::StrokeKind::Inside);
            }
            if response.on_hover_cursor(egui::CursorIcon::Text).clicked() {
                ui.data_mut(|data| data.insert_temp(id.with("wanted"), true));
            }
        }
    });
}

fn hint_for(viewer: &Viewer, text: &Text, key: &str) -> String {
    match text.exact(viewer.lang.other()) {
        "" => tr!(viewer.lang, key),
        other => tr!(viewer.lang, "author-translate", text = other),
    }
}

/// Edits the text in the window's language.
fn field(ui: &mut Ui, viewer: &Viewer, text: &mut Text, key: &str, rows: usize) {
    let hint = hint_for(viewer, text, key);
    let text = text.edit(viewer.lang);
    let edit = if rows > 1 { TextEdit::multiline(text).desired_rows(rows) } else { TextEdit::singleline(text) };
    named(ui.add(edit.hint_text(hint).desired_width(f32::INFINITY)), tr!(viewer.lang, key));
}

/// A row for each item, and buttons that remove one and add one.
fn list<T: Default>(
    ui: &mut Ui,
    viewer: &Viewer,
    items: &mut Vec<T>,
    add: &str,
    most: usize,
    mut row: impl FnMut(&mut Ui, &mut T),
) {
    let mut index = 0;
    items.retain_mut(|item| {
        index += 1;
        let card = |ui: &mut Ui| {
            row(ui, item);
            ui.small_button(tr!(viewer.lang, "remove")).clicked()
        };
        !ui.push_id((add, index), |ui| crate::app::widgets::card(ui, viewer.theme, viewer.theme.border, card)).inner
    });
    if items.len() < most && ui.button(tr!(viewer.lang, add)).clicked() {
        items.push(T::default());
    }
}
