//! A name's value at the playhead, shown while the pointer rests on it.

use std::ops::Range;
use std::time::Duration;

use eframe::egui::{Area, Event, Frame, Id, Order, Pos2, Rect, ScrollArea, Ui};

use super::marks::Page;
use crate::app::command::Command;
use crate::app::widgets::faint;
use crate::app::{Viewer, side};
use crate::tr;
use crate::trace::Declaration;

const DELAY: f64 = 0.3;
const WIDTH: f32 = 300.0;

#[derive(Default)]
pub struct Hover {
    /// The bytes of a variable's name with the properties that follow it, and since when.
    path: Option<(Range<usize>, f64)>,
    card: Option<Rect>,
    /// Where the pointer rested while the user typed. It must move before anything shows again.
    typed_at: Option<Pos2>,
}

fn is_of_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// `user.address.city` up to the end of the word at `at`.
fn path_at(text: &str, at: usize) -> Range<usize> {
    let end = text[at..].find(|c| !is_of_name(c)).map_or(text.len(), |length| at + length);
    let start = text[..at].trim_end_matches(|c| is_of_name(c) || c == '.').len();
    end - text[start..end].trim_start_matches('.').len()..end
}

impl Hover {
    pub fn show(&mut self, ui: &Ui, viewer: &mut Viewer, page: &Page, is_over_code: bool) {
        let (pointer, now, is_typing) = ui.input(|input| {
            let is_typing = input.events.iter().any(|event| matches!(event, Event::Text(_) | Event::Ime(_)));
            (input.pointer.hover_pos(), input.time, is_typing)
        });
        self.typed_at = if is_typing { pointer } else { self.typed_at.filter(|place| Some(*place) == pointer) };
        let (Some(file), Some(pointer), false) =
            (page.in_run, pointer, self.typed_at.is_some() || page.layout.folds.has_any())
        else {
            return (self.path, self.card) = (None, None);
        };
        let text = &page.layout.text;
        if !self.card.take().is_some_and(|card| card.expand(3.0).contains(pointer)) {
            let index = page.galley.cursor_from_pos(pointer - page.origin).index.0;
            let path = path_at(text, text.char_indices().nth(index).map_or(text.len(), |(at, _)| at));
            let is_on = is_over_code
                && page.span(path.clone()).contains(pointer)
                && !ui.input(|input| input.pointer.any_down());
            self.path = is_on.then(|| self.path.take().filter(|(old, _)| *old == path).unwrap_or((path, now)));
        }
        let Some((path, since)) = self.path.clone().filter(|(path, _)| text.get(path.clone()).is_some()) else {
            return;
        };
        if now < since + DELAY {
            return ui.ctx().request_repaint_after(Duration::from_secs_f64(since + DELAY - now));
        }
        let Some(declaration) = viewer.at.trace.declaration_at(file, path.start as u32) else { return };
        let area =
            Area::new(Id::unique("value")).order(Order::Tooltip).fixed_pos(page.span(path.clone()).left_bottom());
        let card = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).corner_radius(8).show(ui, |ui| value(ui, viewer, declaration, &text[path]))
        });
        self.card = Some(card.response.rect);
    }
}

/// A property that the trace lacks, such as a method, shows the object that it belongs to.
fn value(ui: &mut Ui, viewer: &mut Viewer, declaration: Declaration, path: &str) {
    let (at, lang, mut names) = (viewer.at, viewer.lang, path.split('.'));
    ui.set_width(WIDTH);
    let mut name = names.next().unwrap_or_default();
    let Some(mut reading) = at.read(declaration) else {
        faint(ui, viewer.theme, tr!(lang, "no-value-yet", name = name));
        return;
    };
    for property in names {
        let Some(found) = at.read_property(reading, property) else { break };
        (name, reading) = (property, found);
    }
    ScrollArea::vertical()
        .max_height(260.0)
        .min_scrolled_height(260.0)
        .show(ui, |ui| side::value_row(ui, viewer, name, reading.value));
    if !reading.is_in_scope {
        faint(ui, viewer.theme, tr!(lang, "out-of-scope"));
    }
    if let Some(step) = at.last_change(reading).filter(|_| !viewer.is_secret) {
        let place =
            at.trace.seek(step).site().map(|site| format!(" ({})", lang.place(at.trace, site))).unwrap_or_default();
        viewer.link_to(ui, tr!(lang, "who-changed") + &place, Command::Seek(step));
    }
}
