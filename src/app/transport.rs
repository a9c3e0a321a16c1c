//! The strip under the diagram: the step's sentence and the clock, then the controls and the scrubber.

use eframe::egui::{self, Align2, Id, Layout, Popup, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::Viewer;
use super::command::Command;
use super::icons::{self, Icon};
use super::paint::{Canvas, color};
use super::player::Player;
use super::side::{self, Pane};
use super::store::Settings;
use super::style::{self, BODY};
use super::timeline::TimelinePanel;
use super::widgets::{faint, named, quiet, row_in, text};
use crate::scene::{self, Font};
use crate::text::{grouped, slug};
use crate::tr;
use crate::trace::{Granularity, Outcome};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const CONTROLS_HEIGHT: f32 = 30.0;
const TIMELINE_HEIGHT: f32 = 108.0;

/// With no lesson's words on screen, a room reads the sentence.
fn sentence_size(viewer: &Viewer) -> f32 {
    if viewer.is_presenting && !viewer.is_lesson { 20.0 } else { 14.5 }
}

pub fn height(viewer: &Viewer, has_timeline: bool) -> f32 {
    (sentence_size(viewer) * 2.72).ceil() + CONTROLS_HEIGHT + TIMELINE_HEIGHT * f32::from(has_timeline)
}

pub fn show(
    ui: &mut Ui,
    viewer: &mut Viewer,
    player: &mut Player,
    settings: &Settings,
    timeline: &mut TimelinePanel,
    is_open: bool,
    side: &side::Contents,
) {
    let area = ui.available_rect_before_wrap();
    ui.take_available_space();
    let (area, lanes) = area.split_top_bottom_at_y(area.bottom() - TIMELINE_HEIGHT * f32::from(is_open));
    let (words, controls) = area.split_top_bottom_at_y(area.bottom() - CONTROLS_HEIGHT);
    narration(ui, viewer, player, words.shrink2(vec2(4.0, 0.0)));

    let row = &mut row_in(ui, controls, Layout::left_to_right);
    row.spacing_mut().item_spacing.x = 2.0;
    if viewer.is_secret {
        row.disable();
    }
    buttons(row, viewer, player);
    let left = row.cursor().left() + 10.0;
    let right = row.with_layout(Layout::right_to_left(egui::Align::Center), |ui| {
        options(ui, viewer, settings, is_open, side);
        ui.cursor().right() - 10.0
    });
    let middle = Rect::from_x_y_ranges(left..=right.inner.max(left + 20.0), controls.y_range());
    if is_open {
        let (step, last) = (grouped(viewer.at.index.into()), grouped(viewer.trace.last_step().into()));
        let row = &mut row_in(ui, middle, Layout::left_to_right);
        faint(row, viewer.theme, tr!(viewer.lang, "step-of", step = step, last = last));
    }
    if !viewer.is_secret {
        timeline.show(ui, viewer, player, settings.granularity, if is_open { lanes } else { middle }, !is_open);
    }
}

/// While the picture moves, the last sentence stays, and fades.
fn narration(ui: &mut Ui, viewer: &mut Viewer, player: &Player, area: Rect) {
    let (lang, size) = (viewer.lang, sentence_size(viewer));
    let (words, clock) = area.split_left_right_at_x(area.right() - size * 6.0);
    let response = ui.interact(words, Id::unique("narration"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, lang.narrate(viewer.at)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
    let (canvas, mut painter) = (Canvas::new(words, 1.0), ui.painter().clone());
    painter.multiply_opacity(player.motion.map_or(1.0, |(_, t)| (1.0 - 3.0 * t).max(0.4)));
    canvas.paint(&painter, &scene::narration(viewer.told, canvas.area, viewer.view, size, None).backdrop);

    // The clock runs while the timers do.
    let time = lang.duration(match player.motion.map(|(from, t)| (viewer.trace.seek(from), t)) {
        Some((from, t)) if from.index < viewer.at.index => scene::time_ns_between(from, viewer.at, t),
        Some((from, t)) => scene::time_ns_between(viewer.at, from, 1.0 - t),
        None => viewer.at.step().time_ns,
    });
    ui.interact(clock, Id::unique("clock"), Sense::hover())
        .on_hover_text(tr!(lang, "clock-hint"))
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, tr!(lang, "clock", time = &time)));
    ui.painter().text(
        clock.right_center(),
        Align2::RIGHT_CENTER,
        time,
        style::font(Font::Bold, size),
        color(viewer.theme.text),
    );
}

fn buttons(ui: &mut Ui, viewer: &mut Viewer, player: &Player) {
    let (lang, theme, has_ends) = (viewer.lang, viewer.theme, !viewer.is_lesson && !viewer.is_presenting);
    let step = |ui: &mut Ui, viewer: &mut Viewer, buttons: [(Icon, Command); 2]| {
        for (icon, command) in
            buttons.into_iter().filter(|(icon, _)| has_ends || !matches!(icon, Icon::First | Icon::Last))
        {
            viewer.icon_button(ui, icon, command.label(lang), command);
        }
    };
    step(ui, viewer, [(Icon::First, Command::ToStart), (Icon::Previous, Command::StepBack)]);
    let (icon, key) = if player.is_playing { (Icon::Pause, "pause") } else { (Icon::Play, "play") };
    if viewer.is_lesson {
        // There the button to press is Next.
        viewer.icon_button(ui, icon, tr!(lang, key), Command::Play);
    } else {
        let (rect, response) = ui.allocate_exact_size(vec2(32.0, 28.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), tr!(lang, key)));
        ui.painter().circle(
            rect.center(),
            14.0,
            color(theme.accent),
            Stroke::new(f32::from(response.has_focus()), color(theme.text)),
        );
        icons::paint(ui.painter(), icon, rect.center(), color(theme.on_accent));
        viewer.on_click(response, Command::Play);
    }
    step(ui, viewer, [(Icon::Next, Command::StepForward), (Icon::Last, Command::ToEnd)]);
}

/// From the right.
fn options(ui: &mut Ui, viewer: &mut Viewer, settings: &Settings, is_open: bool, side: &side::Contents) {
    let (lang, theme, is_full) = (viewer.lang, viewer.theme, !viewer.is_lesson && !viewer.is_presenting);
    let is_roomy = is_full && ui.available_width() > 520.0;
    let label = if is_roomy { tr!(lang, "menu-timeline") } else { String::new() };
    let toggle = quiet(ui, theme, Some(if is_open { Icon::Down } else { Icon::Up }), &label, false);
    viewer.on_click(named(toggle, Command::ToggleTimeline.label(lang)), Command::ToggleTimeline);
    for pane in [Pane::Page, Pane::Variables].into_iter().filter(|pane| is_full && !side.panes.contains(pane)) {
        if pane == Pane::Variables || side::has_page(viewer) {
            viewer.on_click(quiet(ui, theme, None, &pane.name(lang), false), Command::TogglePane(pane));
        }
    }
    if is_full {
        viewer.quiet_button(ui, None, Command::Why);
    }
    let speed = named(quiet(ui, theme, None, &format!("{}×", settings.speed), false), tr!(lang, "playback"));
    Popup::menu(&speed).show(|ui| playback_menu(ui, viewer, settings));
    match &viewer.trace.outcome {
        None if viewer.trace.steps.len() > 1 => {
            viewer.primary_button(ui, Command::Stop);
            ui.label(text(tr!(lang, "recording"), Font::Regular, BODY, theme.secondary));
        }
        Some(Outcome::Stopped(limit)) if limit.can_run_longer() && !viewer.is_lesson => {
            viewer.primary_button(ui, Command::RunLonger)
        }
        _ => {}
    }
}

fn playback_menu(ui: &mut Ui, viewer: &mut Viewer, settings: &Settings) {
    let lang = viewer.lang;
    faint(ui, viewer.theme, tr!(lang, "speed"));
    ui.horizontal(|ui| {
        for speed in SPEEDS {
            viewer
                .on_click(ui.selectable_label(speed == settings.speed, format!("{speed}×")), Command::SetSpeed(speed));
        }
    });
    faint(ui, viewer.theme, tr!(lang, "step-by"));
    ui.horizontal(|ui| {
        for unit in Granularity::ALL {
            let label = tr!(lang, &format!("unit-{}", slug(unit)));
            viewer.on_click(ui.selectable_label(unit == settings.granularity, label), Command::SetGranularity(unit));
        }
    });
    let groups = [
        [Command::StepInto, Command::StepOver, Command::StepOverBack, Command::StepOut, Command::StepOutBack],
        [Command::Bookmark, Command::LoopFrom, Command::LoopTo, Command::ClearLoop, Command::FitTimeline],
    ];
    for group in groups {
        ui.separator();
        group.into_iter().for_each(|command| viewer.menu_item(ui, command));
    }
}
