//! Takes the keys that edit code differently from prose, before the text field sees them.

use std::ops::Range;

use eframe::egui::{Event, Id, Key, Ui};

use super::{editing, select, selection};
use crate::program::Syntax;

#[rustfmt::skip]
const CARET_KEYS: [Key; 10] = [
    Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Home, Key::End, Key::PageUp, Key::PageDown,
    Key::Backspace, Key::Delete,
];

enum Effect {
    /// With the new selection.
    Edited(Range<usize>),
    /// egui will edit, or move the caret, so whatever follows must wait for it.
    Left,
    None,
}

/// Returns whether it has taken any.
pub fn take_keys(ui: &Ui, id: Id, text: &mut String, syntax: Syntax) -> bool {
    let (mut selected, mut is_edited, mut has_left) = (selection(ui, id, text), false, false);
    let mut is_kept = |event: &Event| {
        match if has_left { Effect::None } else { apply(event, text, selected.clone(), syntax) } {
            Effect::Edited(range) => {
                (selected, is_edited) = (range, true);
                return false;
            }
            Effect::Left => has_left = true,
            Effect::None => {}
        }
        true
    };
    ui.input_mut(|input| input.events.retain(&mut is_kept));
    if is_edited {
        select(ui, id, text, selected);
    }
    is_edited
}

fn apply(event: &Event, text: &mut String, selected: Range<usize>, syntax: Syntax) -> Effect {
    Effect::Edited(match event {
        // An input method's text replaces what it was composing, which only egui knows.
        Event::Text(typed) => match typed.parse() {
            Ok(c) => editing::type_char(text, selected, c, syntax != Syntax::Html),
            Err(_) => return Effect::Left,
        },
        Event::Key { key, pressed: true, modifiers, .. } => match key {
            Key::Tab if modifiers.shift_only() => editing::outdent(text, selected),
            Key::Tab if modifiers.is_none() => editing::indent(text, selected),
            Key::Slash if modifiers.command => editing::toggle_comment(text, selected),
            Key::Enter if !modifiers.command => editing::new_line(text, selected),
            Key::Backspace if modifiers.is_none() && editing::is_in_empty_pair(text, &selected) => {
                editing::delete_pair(text, selected)
            }
            _ if modifiers.command || modifiers.ctrl || CARET_KEYS.contains(key) => return Effect::Left,
            _ => return Effect::None,
        },
        Event::Paste(_) | Event::Cut | Event::Ime(_) | Event::PointerButton { .. } => return Effect::Left,
        _ => return Effect::None,
    })
}
