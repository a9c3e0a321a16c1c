//! The lesson's words, in a band of their own, with buttons that never move.

use eframe::egui::{
    self, Align, Button, Id, Label, Layout, Popup, Rect, RectAlign, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo,
    pos2, vec2,
};

use super::{Course, markdown};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::player::Player;
use crate::app::widgets::{named, row_in, text};
use crate::lesson::Page;
use crate::scene::Font;
use crate::tr;
use crate::trace::Work;

const TEXT_SIZE: f32 = 18.0;
const TITLE_HEIGHT: f32 = 31.0;
const LEAST_HEIGHT: f32 = 128.0;
/// Around the words: left, above and below.
const MARGINS: [f32; 3] = [26.0, 11.0, 8.0];
const CONTROLS_WIDTH: f32 = 300.0;
const LONGEST_LINE: f32 = 1_000.0;
const FADE_SECONDS: f32 = 0.25;

fn words_width(whole: f32) -> f32 {
    (whole - CONTROLS_WIDTH - MARGINS[0] - 46.0).min(LONGEST_LINE)
}

/// One height for the whole lesson: that of its longest page, unless that would crowd the stage out.
pub fn band_height(ui: &Ui, viewer: &Viewer, course: &Course) -> f32 {
    let (width, pages) = (words_width(ui.available_width()), course.lesson().map_or(&[][..], |lesson| &lesson.pages));
    let id = Id::unique(("band", &course.file.text, viewer.lang, width as u32));
    let measure = || {
        pages
            .iter()
            .map(|page| markdown::height(ui, page.text.get(viewer.lang), TEXT_SIZE, width, viewer.theme))
            .fold(0.0, f32::max)
    };
    let longest = ui.data(|data| data.get_temp(id)).unwrap_or_else(measure);
    ui.data_mut(|data| data.insert_temp(id, longest));
    (longest + TITLE_HEIGHT + MARGINS[1] + MARGINS[2] + 1.0).min(ui.available_height() * 0.32).max(LEAST_HEIGHT).ceil()
}

pub fn band(ui: &mut Ui, viewer: &mut Viewer, course: &mut Course, player: &Player) {
    let area = ui.available_rect_before_wrap();
    ui.take_available_space();
    let Some(page) = course.current_page().cloned() else { return };
    let words = Rect::from_x_y_ranges(
        area.left() + MARGINS[0]..=area.left() + MARGINS[0] + words_width(area.width()),
        area.top() + MARGINS[1]..=area.bottom() - MARGINS[2],
    );
    // The motion plays first, and then the words for it appear.
    let is_waiting = player.is_touring() || (course.arrival == Some(true) && course.step_of(course.page).is_some());
    let opacity =
        ui.ctx().animate_bool_with_time(Id::unique("words"), !is_waiting, if is_waiting { 0.0 } else { FADE_SECONDS });
    let child = &mut ui.new_child(UiBuilder::new().max_rect(words));
    if is_waiting {
        heading(child, viewer, &tr!(viewer.lang, "watch"), viewer.theme.faint, |_, _| {});
    } else if course.is_in_another_order() {
        let own = course.lesson().map(|lesson| lesson.program.choices.clone()).unwrap_or_default();
        let back = |ui: &mut Ui, viewer: &mut Viewer| {
            viewer.link_to(ui, tr!(viewer.lang, "back-to-own-order"), Command::WatchOrder(own))
        };
        heading(child, viewer, &tr!(viewer.lang, "another-order"), viewer.theme.text, back);
        markdown::show(child, viewer, &tr!(viewer.lang, "another-order-text"), TEXT_SIZE);
    } else {
        child.multiply_opacity(opacity);
        heading(child, viewer, page.title.get(viewer.lang), viewer.theme.text, |ui, viewer| {
            asides(ui, viewer, course, &page)
        });
        let text = ScrollArea::vertical()
            .id_salt(("page", &course.file.path, course.page))
            .min_scrolled_height(0.0)
            .auto_shrink(false);
        let is_gone = course.is_edited() && course.steps.is_some() && course.step_of(course.page).is_none();
        let words = if is_gone { &tr!(viewer.lang, "moment-is-gone") } else { page.text.get(viewer.lang) };
        text.show(child, |ui| markdown::show(ui, viewer, words, TEXT_SIZE));
    }
    let corner = area.right_bottom() - vec2(22.0, 18.0);
    let buttons = Rect::from_min_max(corner - vec2(CONTROLS_WIDTH, 44.0), corner);
    progress(ui, viewer, course, buttons.translate(vec2(0.0, -52.0)));
    self::buttons(ui, viewer, course, player, buttons);
}

fn heading(
    ui: &mut Ui,
    viewer: &mut Viewer,
    title: &str,
    ink: crate::scene::Color,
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
    if course.is_changed() {
        viewer.link_to(ui, Command::ResetLesson.label(lang), Command::ResetLesson);
        ui.add(Label::new(text(tr!(lang, "lesson-edited"), Font::Bold, 13.0, theme.hue(Work::Task))).truncate());
    }
}

fn progress(ui: &mut Ui, viewer: &mut Viewer, course: &Course, area: Rect) {
    let (lang, theme, pages) = (viewer.lang, viewer.theme, course.lesson().map_or(1, |lesson| lesson.pages.len()));
    let width = area.width() / pages as f32;
    for index in 0..pages {
        let rect = Rect::from_min_size(pos2(area.left() + width * index as f32, area.top()), vec2(width, 22.0));
        let response = ui
            .interact(rect, Id::unique(("page", index)), Sense::CLICK)
            .on_hover_cursor(egui::CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(lang, "go-to-page", page = index + 1)));
        let bar = rect.shrink2(vec2((width * 0.1).min(2.5), if response.hovered() { 7.0 } else { 8.5 }));
        ui.painter().rect_filled(bar, 3.0, color(if index <= course.page { theme.accent } else { theme.border }));
        viewer.on_click(response, Command::GoToPage(index));
    }
    let count = text(tr!(lang, "page-of", page = course.page + 1, pages = pages), Font::Regular, 13.0, theme.faint);
    ui.new_child(UiBuilder::new().max_rect(area.with_min_y(area.top() + 24.0)).layout(Layout::top_down(Align::Max)))
        .label(count);
}

fn buttons(ui: &mut Ui, viewer: &mut Viewer, course: &Course, player: &Player, mut area: Rect) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let Some(lesson) = course.lesson() else { return };
    let is_last = course.page + 1 == lesson.pages.len();
    let (key, is_main) = match () {
        () if player.is_touring() => ("do-next-page", true),
        () if viewer.is_secret && viewer.is_presenting => ("reveal", true),
        () if viewer.is_secret && !is_last => ("skip", false),
        () if is_last => (if lesson.practice { "next-puzzle" } else { "next-lesson" }, !viewer.is_secret),
        () => ("do-next-page", true),
    };
    let ends_course = is_last && course.next_lesson().is_none() && !player.is_touring() && !viewer.is_presenting;
    let buttons = [
        (76.0, Command::PreviousPage.label(lang), Command::PreviousPage, course.page > 0, false),
        (88.0, Command::Replay.label(lang), Command::Replay, course.way_here().is_some(), false),
        (120.0, tr!(lang, key), if ends_course { Command::Course } else { Command::NextPage }, true, is_main),
    ];
    for (index, (width, label, command, is_enabled, is_main)) in buttons.into_iter().enumerate() {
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
