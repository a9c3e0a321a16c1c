//! Play, step, speed, and where the playhead is.

use eframe::egui::{Align, Layout, Ui};

use super::Viewer;
use super::command::Command;
use super::player::Player;
use super::store::Settings;
use super::style::BODY;
use super::widgets::{Icon, named, text};
use crate::scene::Font;
use crate::text::{grouped, slug};
use crate::tr;
use crate::trace::{Granularity, Outcome};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

pub fn show(ui: &mut Ui, viewer: &mut Viewer, player: &Player, settings: &Settings) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.trace);
    ui.horizontal(|ui| {
        if viewer.is_secret {
            ui.disable();
        }
        let (main, main_label) =
            if player.is_playing { (Icon::Pause, tr!(lang, "pause")) } else { (Icon::Play, tr!(lang, "play")) };
        for (icon, command) in [
            (Icon::First, Command::ToStart),
            (Icon::Previous, Command::StepBack),
            (main, Command::Play),
            (Icon::Next, Command::StepForward),
            (Icon::Last, Command::ToEnd),
        ] {
            let label = if icon == main { main_label.clone() } else { command.label(lang) };
            viewer.icon_button(ui, icon, label, command);
        }
        ui.add_space(6.0);
        let speed = ui.menu_button(format!("{}×", settings.speed), |ui| {
            SPEEDS.into_iter().for_each(|speed| {
                viewer.on_click(
                    ui.selectable_label(speed == settings.speed, format!("{speed}×")),
                    Command::SetSpeed(speed),
                )
            });
        });
        named(speed.response, tr!(lang, "speed"));
        let unit = |granularity: Granularity| tr!(lang, &format!("unit-{}", slug(granularity)));
        ui.menu_button(tr!(lang, "step-by", unit = unit(settings.granularity)), |ui| {
            for granularity in Granularity::ALL {
                viewer.on_click(
                    ui.selectable_label(granularity == settings.granularity, unit(granularity)),
                    Command::SetGranularity(granularity),
                );
            }
            ui.separator();
            let calls =
                [Command::StepInto, Command::StepOver, Command::StepOverBack, Command::StepOut, Command::StepOutBack];
            calls.into_iter().for_each(|command| viewer.menu_item(ui, command));
        });
        ui.add_space(8.0);
        if viewer.is_secret {
            ui.label(text(tr!(lang, "timeline-hidden"), Font::Regular, 13.5, theme.text));
            return;
        }
        let (step, last) = (grouped(viewer.at.index.into()), grouped(trace.last_step().into()));
        ui.label(text(tr!(lang, "step-of", step = step, last = last), Font::Bold, 13.5, theme.text));
        ui.add_space(6.0);
        ui.label(text(
            tr!(lang, "clock", time = lang.duration(viewer.at.step().time_ns)),
            Font::Regular,
            13.5,
            theme.faint,
        ));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button(tr!(lang, "menu-timeline"), |ui| {
                let commands =
                    [Command::Bookmark, Command::LoopFrom, Command::LoopTo, Command::ClearLoop, Command::FitTimeline];
                commands.into_iter().for_each(|command| viewer.menu_item(ui, command));
            });
            viewer.button(ui, Command::Why);
            match &trace.outcome {
                None => {
                    viewer.primary_button(ui, Command::Stop);
                    ui.label(text(tr!(lang, "recording"), Font::Regular, BODY, theme.secondary));
                }
                Some(Outcome::Stopped(limit)) if limit.can_run_longer() => {
                    viewer.primary_button(ui, Command::RunLonger)
                }
                Some(_) => {}
            }
        });
    });
}
