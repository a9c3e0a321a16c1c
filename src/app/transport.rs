//! The strip under the diagram: the step's sentence and the clock, then the controls and the scrubber.

use eframe::egui::{self, Align2, Id, Layout, Popup, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

use super::Viewer;
use super::command::Command;
use super::icons::{self, Icon};
use super::paint::{Canvas, color};
use super::player::{Pace, Player};
use super::side::{self, Pane};
use super::store::Settings;
use super::style::{self, BODY};
use super::timeline::TimelinePanel;
use super::widgets::{choice, faint, named, quiet, row_in, text};
use crate::scene::{self, Font};
use crate::text::{grouped, slug};
use crate::tr;
use crate::trace::{Granularity, NS_PER_MS, Outcome};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const SLOWDOWNS: [u32; 5] = [1, 3, 10, 100, 1_000];
/// At a quicker pace, the sentences would only flicker.
const READABLE_FROM: u32 = 100;
const CONTROLS_HEIGHT: f32 = 30.0;

/// With no lesson's words on screen, a room reads the sentence.
fn sentence_size(viewer: &Viewer) -> f32 {
    if viewer.is_presenting && !viewer.is_lesson { 20.0 } else { 14.5 }
}

pub fn height(viewer: &Viewer, timeline_height: f32) -> f32 {
    (sentence_size(viewer) * 2.72).ceil() + CONTROLS_HEIGHT + timeline_height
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
    let (area, lanes) = area.split_top_bottom_at_y(area.bottom() - timeline.height(viewer, is_open));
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
        options(ui, viewer, settings, player.pace(viewer.is_lively), is_open, side);
        ui.cursor().right() - 10.0
    });
    let middle = Rect::from_x_y_ranges(left..=right.inner.max(left + 20.0), controls.y_range());
    if is_open {
        let (step, last) = (grouped(viewer.at.index.into()), grouped(viewer.trace.last_step().into()));
        let row = &mut row_in(ui, middle, Layout::left_to_right);
        let is_by_time = timeline.is_by_time();
        row.spacing_mut().item_spacing.x = 2.0;
        for (key, is_time) in
            [("axis-steps", false), ("axis-time", true)].into_iter().filter(|_| middle.width() > 115.0)
        {
            if choice(row, viewer.theme, tr!(viewer.lang, key), is_time == is_by_time).clicked()
                && is_time != is_by_time
            {
                viewer.commands.push(Command::ToggleTimeAxis);
            }
        }
        if !is_by_time && row.available_width() > 150.0 {
            row.add_space(8.0);
            faint(row, viewer.theme, tr!(viewer.lang, "step-of", step = step, last = last));
        }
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
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, lang.narrate(viewer.trace.follow(viewer.at.index))));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
    let (canvas, mut painter) = (Canvas::new(words, 1.0), ui.painter().clone());
    painter.multiply_opacity(player.motion.map_or(1.0, |(_, t)| (1.0 - 3.0 * t).max(0.4)));
    let is_quick = player.is_playing && matches!(player.pace(viewer.is_lively), Pace::RealTime(..READABLE_FROM));
    let playing = || tr!(lang, if side::has_page(viewer) { "playing-with-page" } else { "playing-by-the-clock" });
    let caption = player.time_ns.and_then(|time_ns| lang.freeze(viewer.at, time_ns)).or_else(|| is_quick.then(playing));
    let caption = caption.or_else(|| (!viewer.can_say(&lang.narrate(viewer.told))).then(String::new));
    canvas.paint(&painter, &scene::narration(viewer.told, canvas.area, viewer.view, size, caption.as_deref()).backdrop);
    let time = lang.duration(if is_quick { viewer.now_ns / NS_PER_MS * NS_PER_MS } else { viewer.now_ns });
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
fn options(ui: &mut Ui, viewer: &mut Viewer, settings: &Settings, pace: Pace, is_open: bool, side: &side::Contents) {
    let (lang, theme, is_full) = (viewer.lang, viewer.theme, !viewer.is_lesson && !viewer.is_presenting);
    let is_roomy = is_full && ui.available_width() > 520.0;
    let label = if is_roomy { tr!(lang, "menu-timeline") } else { String::new() };
    let toggle = quiet(ui, theme, Some(if is_open { Icon::Down } else { Icon::Up }), &label, false);
    viewer.on_click(named(toggle, Command::ToggleTimeline.label(lang)), Command::ToggleTimeline);
    for pane in [Pane::Page, Pane::Variables].into_iter().filter(|pane| is_full && !side.panes.contains(pane)) {
        if pane == Pane::Variables || (side::has_page(viewer) && !side.is_page_large) {
            viewer.on_click(quiet(ui, theme, None, &pane.name(lang), false), Command::TogglePane(pane));
        }
    }
    if is_full {
        viewer.quiet_button(ui, None, Command::Why);
    }
    let label = match pace {
        Pace::Steps => format!("{}×", settings.speed),
        Pace::RealTime(slowdown) => format!("{} {}", tr!(lang, "real-time"), slowed(slowdown)),
    };
    let speed = named(quiet(ui, theme, None, &label, false), tr!(lang, "playback"));
    Popup::menu(&speed).show(|ui| playback_menu(ui, viewer, settings, pace));
    match &viewer.trace.outcome {
        _ if viewer.has_time_left() => {}
        None if viewer.trace.steps.len() > 1 => {
            viewer.primary_button(ui, Command::Stop);
            let reached = lang.duration(viewer.trace.progress_ns.max(viewer.trace.end_ns()) / NS_PER_MS * NS_PER_MS);
            ui.label(text(tr!(lang, "recording", time = reached), Font::Regular, BODY, theme.secondary));
        }
        Some(Outcome::Stopped(limit)) if limit.can_run_longer() && !viewer.is_lesson => {
            viewer.primary_button(ui, Command::RunLonger)
        }
        _ => {}
    }
}

fn slowed(slowdown: u32) -> String {
    if slowdown == 1 { "1×".into() } else { format!("1/{slowdown}×") }
}

fn playback_menu(ui: &mut Ui, viewer: &mut Viewer, settings: &Settings, pace: Pace) {
    let lang = viewer.lang;
    faint(ui, viewer.theme, tr!(lang, "speed"));
    ui.horizontal(|ui| {
        for speed in SPEEDS {
            viewer.on_click(
                ui.selectable_label(pace == Pace::Steps && speed == settings.speed, format!("{speed}×")),
                Command::SetSpeed(speed),
            );
        }
    });
    faint(ui, viewer.theme, tr!(lang, "real-time"));
    ui.horizontal(|ui| {
        for slowdown in SLOWDOWNS {
            let button = ui.selectable_label(pace == Pace::RealTime(slowdown), slowed(slowdown));
            let button = named(button, format!("{} {}", tr!(lang, "real-time"), slowed(slowdown)));
            viewer.on_click(button, Command::SetPace(Pace::RealTime(slowdown)));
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
