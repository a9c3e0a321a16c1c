//! The lesson's words, in a band of their own, with buttons that never move.

use eframe::egui::{
    self, Align, Button, Id, Label, Layout, Popup, Rect, RectAlign, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo,
    pos2, vec2,
};

use super::verdict::answer_words;
use super::{Course, Reply, markdown};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::player::Player;
use crate::app::widgets::{named, row_in, text};
use crate::lesson::{Lesson, Page, Question};
use crate::scene::{Color, Font};
use crate::tr;
use crate::trace::Work;

pub(super) const TEXT_SIZE: f32 = 18.0;
pub(super) const TITLE_HEIGHT: f32 = 31.0;
const LEAST_HEIGHT: f32 = 128.0;
/// Around the words: left, above and below.
const MARGINS: [f32; 3] = [26.0, 11.0, 8.0];
const CONTROLS_WIDTH: f32 = 300.0;
const LONGEST_LINE: f32 = 1_000.0;
const FADE_SECONDS: f32 = 0.25;

fn words_width(whole: f32) -> f32 {
    (whole - CONTROLS_WIDTH - MARGINS[0] - 46.0).min(LONGEST_LINE)
}

/// The places of the words and of the buttons. The bar of pages stands above those.
pub(super) fn places(area: Rect) -> (Rect, Rect) {
    let left = area.left() + MARGINS[0];
    let words = Rect::from_x_y_ranges(
        left..=left + words_width(area.width()),
        area.top() + MARGINS[1]..=area.bottom() - MARGINS[2],
    );
    let corner = area.right_bottom() - vec2(22.0, 18.0);
    (words, Rect::from_min_max(corner - vec2(CONTROLS_WIDTH, 44.0), corner))
}

/// One height for the whole lesson: that of its longest page, unless that would crowd the stage out.
pub fn band_height(ui: &Ui, viewer: &Viewer, lesson: Option<&Lesson>) -> f32 {
    let texts: Vec<&str> =
        lesson.iter().flat_map(|lesson| &lesson.pages).map(|page| page.text.get(viewer.lang)).collect();
    let (width, slot) = (words_width(ui.available_width()), Id::unique("band"));
    let key = Id::unique((&texts, width as u32));
    let measure =
        || texts.iter().map(|text| markdown::height(ui, text, TEXT_SIZE, width, viewer.theme)).fold(0.0, f32::max);
    let known = ui.data(|data| data.get_temp::<(Id, f32)>(slot)).filter(|(measured, _)| *measured == key);
    let longest = known.map_or_else(measure, |(_, height)| height);
    ui.data_mut(|data| data.insert_temp(slot, (key, longest)));
    (longest + TITLE_HEIGHT + MARGINS[1] + MARGINS[2] + 1.0).min(ui.available_height() * 0.32).max(LEAST_HEIGHT).ceil()
}

pub fn band(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course, player: &Player) {
    let (words, buttons) = places(ui.available_rect_before_wrap());
    ui.take_available_space();
    let child = &mut ui.new_child(UiBuilder::new().max_rect(words));
    if !answer_words(child, viewer, course, player) {
        match course.current_page().cloned().filter(|_| viewer.is_lesson) {
            Some(page) => page_words(child, viewer, course, &page, player),
            None => {
                let key = if course.attempt.is_none() && course.is_asked { "loop-has-no-work" } else { "loop-intro" };
                heading(child, viewer, &Command::BeTheLoop.label(viewer.lang), viewer.theme.text, |_, _| {});
                markdown::show(child, viewer, &tr!(viewer.lang, key), TEXT_SIZE);
            }
        }
    }
    if viewer.is_lesson {
        let pages = course.lesson().map_or(1, |lesson| lesson.pages.len());
        let chosen = (pages > 1).then(|| progress(ui, viewer, [course.page, pages], buttons)).flatten();
        viewer.commands.extend(chosen.map(Command::GoToPage));
        button_row(ui, viewer, lesson_buttons(viewer, course, player), buttons);
    } else {
        let label = tr!(viewer.lang, "stop-being-the-loop");
        let stop =
            Control { width: 120.0, label, command: Command::BeTheLoop, is_enabled: true, is_main: !viewer.is_secret };
        button_row(ui, viewer, [stop], buttons.with_min_x(buttons.right() - 120.0));
    }
}

fn page_words(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course, page: &Page, player: &Player) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    // The motion plays first, and then the words for it appear.
    let is_waiting = player.is_touring() || (course.arrival == Some(true) && course.step_of(course.page).is_some());
    let opacity =
        ui.ctx().animate_bool_with_time(Id::unique("words"), !is_waiting, if is_waiting { 0.0 } else { FADE_SECONDS });
    if is_waiting {
        return heading(ui, viewer, &tr!(lang, "watch"), theme.faint, |_, _| {});
    } else if course.is_in_another_order() {
        let own = course.lesson().map(|lesson| lesson.program.choices.clone()).unwrap_or_default();
        let back = |ui: &mut Ui, viewer: &mut Viewer| {
            viewer.link_to(ui, tr!(lang, "back-to-own-order"), Command::WatchOrder(own))
        };
        heading(ui, viewer, &tr!(lang, "another-order"), theme.text, back);
        return markdown::show(ui, viewer, &tr!(lang, "another-order-text"), TEXT_SIZE);
    }
    let is_gone = course.is_edited() && course.steps.is_some() && course.step_of(course.page).is_none();
    let (title, words) = match &page.question {
        _ if course.is_solution() => (tr!(lang, "the-solution"), tr!(lang, "the-solution-text")),
        Some(Question::MakeItPrint { hints, .. }) if course.hints > 0 && !hints.is_empty() => {
            let number = course.hints.min(hints.len());
            (tr!(lang, "hint-number", number = number, hints = hints.len()), hints[number - 1].get(lang).into())
        }
        None if is_gone => (page.title.get(lang).into(), tr!(lang, "moment-is-gone")),
        _ => (page.title.get(lang).into(), page.text.get(lang).into()),
    };
    ui.multiply_opacity(opacity);
    heading(ui, viewer, &title, theme.text, |ui, viewer| asides(ui, viewer, course, page));
    let area = ScrollArea::vertical().id_salt(("page", &course.file.path, course.page)).min_scrolled_height(0.0);
    area.auto_shrink(false).show(ui, |ui| markdown::show(ui, viewer, &words, TEXT_SIZE));
}

pub(super) fn heading(
    ui: &mut Ui,
    viewer: &mut Viewer,
    title: &str,
    ink: Color,
    beside: impl FnOnce(&mut Ui, &mut Viewer),
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (_, line) = ui.allocate_space(vec2(ui.available_width(), TITLE_HEIGHT));
    let row = &mut row_in(ui, line.with_max_y(line.bottom() - 3.0), Layout::left_to_right);
    row.spacing_mut().item_spacing.x = 14.0;
    row.add(Label::new(text(title, Font::Bold, 20.0, ink)).truncate());
    beside(row, viewer);
}

/// What stands beside the title: a misconception, and the way back from an edit.
fn asides(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course, page: &Page) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    if let Some(myth) = &page.myth {
        let hue = theme.hue(Work::Task);
        let chip = ui.add(
            Button::new(text(tr!(lang, "myth"), Font::Bold, 13.0, hue)).fill(color(theme.tint(hue))).corner_radius(14),
        );
        course.shows_myth ^= chip.clicked();
        let frame = egui::Frame::popup(ui.style()).stroke((1.0, color(hue))).corner_radius(10).inner_margin(16);
        let popup = Popup::from_response(&chip)
            .open_bool(&mut course.shows_myth)
            .align(RectAlign::TOP_START)
            .gap(8.0)
            .frame(frame);
        popup.close_behavior(egui::PopupCloseBehavior::IgnoreClicks).show(|ui| {
            ui.set_width(520.0);
            markdown::show(ui, viewer, myth.get(lang), 17.0);
        });
    }
    if course.is_on_trial {
        viewer.link_to(ui, tr!(lang, "back-to-writing"), Command::SetMode(crate::app::store::Mode::Playground));
    }
    if course.is_changed() {
        viewer.link_to(ui, Command::ResetLesson.label(lang), Command::ResetLesson);
    }
    if course.is_changed() && !course.is_for_fixing() {
        ui.add(Label::new(text(tr!(lang, "lesson-edited"), Font::Bold, 13.0, theme.hue(Work::Task))).truncate());
    }
}

/// Returns a page that is clicked.
pub(super) fn progress(ui: &mut Ui, viewer: &Viewer, [page, pages]: [usize; 2], buttons: Rect) -> Option<usize> {
    let (lang, theme, area, mut chosen) = (viewer.lang, viewer.theme, buttons.translate(vec2(0.0, -52.0)), None);
    let width = area.width() / pages as f32;
    for index in 0..pages {
        let rect = Rect::from_min_size(pos2(area.left() + width * index as f32, area.top()), vec2(width, 22.0));
        let response = ui
            .interact(rect, Id::unique(("page", index)), Sense::CLICK)
            .on_hover_cursor(egui::CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(lang, "go-to-page", page = index + 1)));
        let bar = rect.shrink2(vec2((width * 0.1).min(2.5), if response.hovered() { 7.0 } else { 8.5 }));
        ui.painter().rect_filled(bar, 3.0, color(if index <= page { theme.accent } else { theme.border }));
        chosen = chosen.or(response.clicked().then_some(index));
    }
    let count = text(tr!(lang, "page-of", page = page + 1, pages = pages), Font::Regular, 13.0, theme.faint);
    ui.new_child(UiBuilder::new().max_rect(area.with_min_y(area.top() + 24.0)).layout(Layout::top_down(Align::Max)))
        .label(count);
    chosen
}

pub(super) struct Control {
    pub width: f32,
    pub label: String,
    pub command: Command,
    pub is_enabled: bool,
    pub is_main: bool,
}

fn lesson_buttons(viewer: &Viewer, course: &Course, player: &Player) -> [Control; 3] {
    let (lang, pages) = (viewer.lang, course.lesson().map_or(0, |lesson| lesson.pages.len()));
    let is_last = course.page + 1 == pages && !course.has_closing();
    let is_puzzle_next = course.resume.is_none() && course.lesson().is_some_and(|lesson| lesson.practice);
    let is_unsolved = viewer.is_secret || course.attempt.as_ref().is_some_and(|attempt| !attempt.is_solved);
    let can_retry = course.attempt.as_ref().is_some_and(|it| it.mistake().is_some() && !it.is_the_loop());
    let (key, command, is_main) = match () {
        () if can_retry => ("try-again", Command::Reply(Reply::TryAgain), true),
        () if player.is_touring() => ("do-next-page", Command::NextPage, true),
        () if viewer.is_secret && viewer.is_presenting => ("reveal", Command::NextPage, true),
        () if is_unsolved => ("skip", Command::NextPage, false),
        () if is_last => (if is_puzzle_next { "next-puzzle" } else { "next-lesson" }, Command::NextPage, true),
        () => ("do-next-page", Command::NextPage, true),
    };
    let plain = |width: f32, label: String, command: Command, is_enabled: bool| Control {
        width,
        label,
        command,
        is_enabled,
        is_main: false,
    };
    [
        plain(76.0, Command::PreviousPage.label(lang), Command::PreviousPage, course.page > 0),
        match can_retry {
            true => plain(88.0, tr!(lang, "skip"), Command::NextPage, true),
            false => plain(88.0, Command::Replay.label(lang), Command::Replay, course.way_here().is_some()),
        },
        Control { is_main, ..plain(120.0, tr!(lang, key), command, true) },
    ]
}

pub(super) fn button_row(
    ui: &mut Ui,
    viewer: &mut Viewer,
    controls: impl IntoIterator<Item = Control>,
    mut area: Rect,
) {
    let theme = viewer.theme;
    for (index, Control { width, label, command, is_enabled, is_main }) in controls.into_iter().enumerate() {
        let place = area.with_max_x(area.left() + width);
        area = area.with_min_x(place.right() + 8.0);
        let button = match is_main {
            true => Button::new(text(&label, Font::Bold, 16.0, theme.on_accent)).fill(color(theme.accent)),
            false => Button::new(text(&label, Font::Regular, 15.0, theme.text)),
        };
        let child = &mut ui.new_child(
            UiBuilder::new()
                .id_salt(index)
                .max_rect(place)
                .layout(Layout::centered_and_justified(egui::Direction::TopDown)),
        );
        child.spacing_mut().button_padding.x = 2.0;
        viewer.on_click(named(child.add_enabled(is_enabled, button.corner_radius(8)), label), command);
    }
}
