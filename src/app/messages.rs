//! Messages, which float over the window so that they move nothing.

use std::time::Duration;

use eframe::egui::{Align2, Area, Context, Frame, Id, Label, Margin, Order, Stroke, Ui};

use super::Viewer;
use super::command::Command;
use super::icons::Icon;
use super::paint::color;
use super::style::BODY;
use super::widgets::text;
use crate::scene::{Color, Font};
use crate::tr;

const GOOD_NEWS_SECONDS: f64 = 6.0;

pub struct Message {
    text: String,
    offer: Option<Command>,
    /// Good news goes when a presentation starts, and by itself unless it offers something.
    pub is_passing: bool,
    shown_at: Option<f64>,
}

impl Message {
    pub fn passing(text: String) -> Self {
        Self { is_passing: true, ..text.into() }
    }

    pub fn offering(text: String, offer: Command) -> Self {
        Self { offer: Some(offer), ..Self::passing(text) }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, offer: None, is_passing: false, shown_at: None }
    }
}

/// `failure` is why the work cannot be stored, and stays for as long as that lasts. So does an export's `progress`.
pub fn show(
    context: &Context,
    viewer: &mut Viewer,
    message: &mut Option<Message>,
    failure: Option<String>,
    progress: Option<f32>,
) {
    let now = context.input(|input| input.time);
    let passing = message.as_mut().filter(|message| message.is_passing && message.offer.is_none());
    match passing.map(|message| *message.shown_at.get_or_insert(now) + GOOD_NEWS_SECONDS - now) {
        Some(..0.0) => *message = None,
        Some(left) => context.request_repaint_after(Duration::from_secs_f64(left)),
        None => {}
    }
    if message.is_none() && failure.is_none() && progress.is_none() {
        return;
    }
    Area::new(Id::unique("messages")).order(Order::Foreground).anchor(Align2::CENTER_TOP, [0.0, 52.0]).show(
        context,
        |ui| {
            if let Some(cause) = failure {
                let words = tr!(viewer.lang, "not-stored", cause = cause);
                toast(ui, viewer, &words, viewer.theme.error, |ui, viewer| viewer.button(ui, Command::SaveAs));
            }
            if let Some(done) = progress {
                toast(ui, viewer, &tr!(viewer.lang, "exporting"), viewer.theme.accent, |ui, viewer| {
                    ui.add(eframe::egui::ProgressBar::new(done).desired_width(180.0).show_percentage());
                    viewer.button(ui, Command::CancelExport);
                });
            }
            if let Some(message) = message {
                toast(ui, viewer, &message.text, viewer.theme.outline, |ui, viewer| {
                    message.offer.iter().for_each(|offer| viewer.primary_button(ui, offer.clone()));
                    viewer.icon_button(ui, Icon::Close, Command::Dismiss.label(viewer.lang), Command::Dismiss);
                });
            }
        },
    );
}

fn toast(ui: &mut Ui, viewer: &mut Viewer, words: &str, edge: Color, buttons: impl FnOnce(&mut Ui, &mut Viewer)) {
    let frame = Frame::popup(ui.style()).fill(color(viewer.theme.raised)).stroke(Stroke::new(1.0, color(edge)));
    frame.corner_radius(10).inner_margin(Margin { left: 16, right: 8, top: 7, bottom: 7 }).show(ui, |ui| {
        ui.horizontal(|ui| {
            let width = (ui.ctx().content_rect().width() - 240.0).clamp(120.0, 560.0);
            let words = text(words, Font::Regular, BODY, viewer.theme.text);
            let galley = eframe::egui::WidgetText::from(words).into_galley(
                ui,
                Some(eframe::egui::TextWrapMode::Wrap),
                width,
                eframe::egui::TextStyle::Body,
            );
            ui.add(Label::new(galley));
            ui.add_space(6.0);
            buttons(ui, viewer);
        });
    });
}
