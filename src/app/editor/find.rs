//! The bar that finds and replaces text in the code.

use std::ops::Range;

use eframe::egui::{Frame, Key, Margin, TextEdit, Ui};

use crate::app::Viewer;
use crate::app::icons::Icon;
use crate::app::widgets::{faint, named, quiet};
use crate::tr;

const FIELD_WIDTH: f32 = 130.0;

#[derive(Default)]
pub struct Find {
    is_open: bool,
    wants_focus: bool,
    wants_replacement: bool,
    query: String,
    /// `None` while only finding.
    replacement: Option<String>,
    current: Option<Range<usize>>,
}

impl Find {
    pub fn open(&mut self, replaces: bool) {
        (self.is_open, self.wants_focus) = (true, true);
        self.replacement = replaces.then(|| self.replacement.take().unwrap_or_default());
    }

    pub fn current(&self) -> Option<Range<usize>> {
        self.current.clone().filter(|_| self.is_open)
    }

    /// Returns a match that has just become the current one, and whether the text has changed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewer: &Viewer,
        text: &mut String,
        caret: usize,
    ) -> (Option<Range<usize>>, bool) {
        if !self.is_open {
            return (None, false);
        }
        let bars = Frame::NONE.inner_margin(Margin::symmetric(12, 2)).show(ui, |ui| {
            let found = ui.horizontal(|ui| self.bar(ui, viewer, text, caret)).inner;
            let is_replaced =
                self.replacement.is_some() && ui.horizontal(|ui| self.replace_bar(ui, viewer, text)).inner;
            (if is_replaced { self.current.clone() } else { found }, is_replaced)
        });
        bars.inner
    }

    /// Where the matches start. Case does not count.
    fn matches(&self, text: &str) -> Vec<usize> {
        let (haystack, needle) = (text.to_ascii_lowercase(), self.query.to_ascii_lowercase());
        haystack.match_indices(&needle).map(|(at, _)| at).take_while(|_| !needle.is_empty()).collect()
    }

    /// Returns whether it has replaced anything.
    fn replace_bar(&mut self, ui: &mut Ui, viewer: &Viewer, text: &mut String) -> bool {
        let (name, starts, length) = (tr!(viewer.lang, "replace-with"), self.matches(text), self.query.len());
        let replacement = self.replacement.get_or_insert_default();
        let field = named(ui.add(TextEdit::singleline(replacement).hint_text(&name).desired_width(FIELD_WIDTH)), name);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered || std::mem::take(&mut self.wants_replacement) {
            field.request_focus();
        }
        let [one, all] = ["replace-one", "replace-every"].map(|key| ui.button(tr!(viewer.lang, key)).clicked());
        let current = self.current.as_ref().map(|current| current.start).or(starts.first().copied());
        let chosen = if all { starts } else { Vec::from_iter(current.filter(|_| one || is_entered)) };
        let Some(last) = chosen.last().map(|start| start + replacement.len()) else { return false };
        let (mut replaced, mut done) = (String::new(), 0);
        for start in chosen {
            replaced.extend([&text[done..start], replacement.as_str()]);
            done = start + length;
        }
        *text = replaced + &text[done..];
        self.current =
            self.matches(text).into_iter().find(|start| !all && *start >= last).map(|start| start..start + length);
        true
    }

    fn bar(&mut self, ui: &mut Ui, viewer: &Viewer, text: &str, caret: usize) -> Option<Range<usize>> {
        let name = tr!(viewer.lang, "do-find");
        let field =
            named(ui.add(TextEdit::singleline(&mut self.query).hint_text(&name).desired_width(FIELD_WIDTH)), name);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let is_backwards = ui.input(|input| input.modifiers.shift);
        if std::mem::take(&mut self.wants_focus) || is_entered {
            field.request_focus();
        }
        // Tab goes from one field to the other, past the buttons.
        let had_focus = field.has_focus() || field.lost_focus();
        if had_focus
            && !field.gained_focus()
            && self.replacement.is_some()
            && ui.input(|input| input.key_pressed(Key::Tab) && !input.modifiers.shift)
        {
            self.wants_replacement = true;
        }
        let starts = self.matches(text);
        let icon_button = |ui: &mut Ui, icon, label: String| {
            named(quiet(ui, viewer.theme, Some(icon), "", false), &label).on_hover_text(label).clicked()
        };
        let is_next = icon_button(ui, Icon::Down, tr!(viewer.lang, "find-next")) || is_entered;
        let moves = is_next || field.changed();
        if moves {
            let later = starts.partition_point(|start| *start < caret + usize::from(is_next && !is_backwards));
            let index = (later + starts.len() - usize::from(is_next && is_backwards && !starts.is_empty()))
                .checked_rem(starts.len());
            self.current = index.map(|index| starts[index]..starts[index] + self.query.len());
        }
        self.current.take_if(|current| !starts.contains(&current.start));
        let number = self
            .current
            .as_ref()
            .and_then(|current| starts.iter().position(|start| *start == current.start))
            .map_or(0, |index| index + 1);
        faint(ui, viewer.theme, format!("{number} / {}", starts.len()));
        if self.replacement.is_none() && quiet(ui, viewer.theme, None, &tr!(viewer.lang, "do-replace"), false).clicked()
        {
            self.replacement = Some(String::new());
        }
        self.is_open = !icon_button(ui, Icon::Close, tr!(viewer.lang, "close"))
            && !ui.input(|input| input.key_pressed(Key::Escape));
        self.current.clone().filter(|_| moves)
    }
}
