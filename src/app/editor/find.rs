//! The bar that finds text in the code.

use std::ops::Range;

use eframe::egui::{Frame, Key, Margin, TextEdit, Ui};

use crate::app::Viewer;
use crate::app::widgets::{faint, named};
use crate::tr;

#[derive(Default)]
pub struct Find {
    is_open: bool,
    wants_focus: bool,
    query: String,
    current: Option<Range<usize>>,
}

impl Find {
    pub fn open(&mut self) {
        (self.is_open, self.wants_focus) = (true, true);
    }

    pub fn current(&self) -> Option<Range<usize>> {
        self.current.clone().filter(|_| self.is_open)
    }

    /// Returns a match that has just become the current one.
    pub fn show(&mut self, ui: &mut Ui, viewer: &Viewer, text: &str, caret: usize) -> Option<Range<usize>> {
        if !self.is_open {
            return None;
        }
        let bar = Frame::NONE
            .inner_margin(Margin::symmetric(12, 2))
            .show(ui, |ui| ui.horizontal(|ui| self.bar(ui, viewer, text, caret)).inner);
        bar.inner
    }

    fn bar(&mut self, ui: &mut Ui, viewer: &Viewer, text: &str, caret: usize) -> Option<Range<usize>> {
        let name = tr!(viewer.lang, "do-find");
        let field = named(ui.add(TextEdit::singleline(&mut self.query).hint_text(&name).desired_width(150.0)), name);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let is_backwards = ui.input(|input| input.modifiers.shift);
        if std::mem::take(&mut self.wants_focus) || is_entered {
            field.request_focus();
        }
        let (haystack, needle) = (text.to_ascii_lowercase(), self.query.to_ascii_lowercase());
        let starts: Vec<usize> =
            haystack.match_indices(&needle).map(|(at, _)| at).take_while(|_| !needle.is_empty()).collect();
        let is_next = ui.button(tr!(viewer.lang, "find-next")).clicked() || is_entered;
        let moves = is_next || field.changed();
        if moves {
            let later = starts.partition_point(|start| *start < caret + usize::from(is_next && !is_backwards));
            let index = (later + starts.len() - usize::from(is_next && is_backwards && !starts.is_empty()))
                .checked_rem(starts.len());
            self.current = index.map(|index| starts[index]..starts[index] + needle.len());
        }
        self.current.take_if(|current| !starts.contains(&current.start));
        let number = self
            .current
            .as_ref()
            .and_then(|current| starts.iter().position(|start| *start == current.start))
            .map_or(0, |index| index + 1);
        faint(ui, viewer.theme, format!("{number} / {}", starts.len()));
        self.is_open =
            !ui.button(tr!(viewer.lang, "close")).clicked() && !ui.input(|input| input.key_pressed(Key::Escape));
        self.current.clone().filter(|_| moves)
    }
}
