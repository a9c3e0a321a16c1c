//! When the user's work goes to the store, and what happens if it cannot.

use eframe::egui::{Context, ViewportCommand, ViewportId};

use super::App;
use super::dialogs::Dialog;
use super::player::Landing;
use super::store::Mode;
use crate::files;

/// Ctrl+C and the system's shutdown close the window as its button does. A second signal does not wait for that.
pub fn close_on_signal(context: Context) {
    let mut has_asked = false;
    let _ = ctrlc::set_handler(move || {
        if std::mem::replace(&mut has_asked, true) {
            files::exit_between_writes();
        }
        context.send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Close);
    });
}

impl App {
    /// Copies what only the panels know into the work.
    pub(super) fn note_place(&mut self) {
        match self.workspace.settings.mode {
            Mode::Playground => {
                let snippet = self.workspace.snippet_mut();
                snippet.bookmarks.clone_from(&self.player.bookmarks);
                snippet.set_breakpoints(&self.player.breakpoints);
                if !self.player.is_playing && self.player.landing == Landing::Stay {
                    snippet.playhead = self.player.step;
                }
            }
            Mode::Lessons => self.course.store_in(&mut self.workspace),
        }
    }

    pub(super) fn remember(&mut self, context: &Context) {
        self.note_place();
        let had_failed = self.store.failure().is_some();
        if let Some(wait) = self.store.save_soon(&mut self.workspace) {
            context.request_repaint_after(wait);
        }
        let set_aside = self.store.take_set_aside(self.lang());
        if set_aside.is_some() || had_failed != self.store.failure().is_some() {
            context.request_repaint();
        }
        set_aside.into_iter().for_each(|text| self.say(text));
    }

    /// Holds the window open, with a question, if closing it would lose what the user made.
    pub(super) fn guard_closing(&mut self, context: &Context) {
        if self.may_lose_work || !context.input(|input| input.viewport().close_requested()) {
            return;
        }
        self.note_place();
        self.store.save(&mut self.workspace);
        let names = self.store.unstored(&self.workspace).join(", ");
        if let Some(failure) = self.store.failure().filter(|_| !names.is_empty()) {
            let lost = crate::tr!(self.lang(), "quit-names", names = names);
            self.dialog = Some(Dialog::Quit(format!("{lost}\n{}", failure.describe(self.lang()))));
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
                context.send_viewport_cmd(command);
            }
        }
    }
}
