//! Letters from other threads become tasks when they arrive, however busy this thread is.

use super::Scheduler;
use super::agenda::Task;
use crate::simulator::run::{Address, FOREVER};
use crate::simulator::stop::stop;
use crate::trace::*;

/// How the letters for one end of a link are queued and shown.
#[derive(Clone, Copy)]
pub struct Mailbox {
    pub label: TextId,
    /// The program's listener for messages.
    pub callback: Option<ObjectId>,
    /// Node's number for the port.
    pub list: u64,
}

impl Scheduler<'_> {
    pub(super) fn queue_due_letters(&mut self) {
        while let Some(letter) = self.run.take_due_letter() {
            let Mailbox { label, callback, list } = self.agenda.mailboxes[&letter.link];
            let card = (!letter.name.is_empty()).then(|| {
                let kind = CardKind::Api { api: self.run.text(&letter.name), detail: Some(label) };
                self.run.add_card(Card { kind, callback: callback.filter(|_| letter.name == "message"), site: None })
            });
            let mut task = Task::new(Source::Message, card, 0);
            (task.list, task.keeps_alive, task.is_unseen) = (list, false, card.is_none());
            task.trigger = Trigger::Letter { from: letter.from, sent_ns: letter.sent_ns };
            let ticket = self.post(task);
            self.agenda.letters.insert(ticket, letter);
        }
    }

    /// Sleeps with nothing else to wait for. Returns false if no letter can come any more.
    pub fn await_letter(&mut self) -> bool {
        self.run.has_workers() && self.rest(FOREVER)
    }

    pub fn hesitate(&mut self) {
        let duration_ns = self.run.hesitation_ns();
        if duration_ns > 0 {
            self.spend(duration_ns);
        }
    }

    /// `Atomics.wait`. Returns whether another thread ended it.
    pub fn sleep(&mut self, address: Address, most_ns: u64) -> bool {
        let until_ns = self.run.clock.now_ns.saturating_add(most_ns);
        self.run.begin_sleep(address);
        self.step(Event::Sleep);
        while self.run.is_sleeping() && self.run.clock.now_ns < until_ns {
            // An interval is not set again while the thread sleeps, so this ends.
            if !self.run.pass_time(self.agenda.next_due_ns().unwrap_or(FOREVER).min(until_ns)) {
                stop(Outcome::Stopped(Limit::Deadlock));
            }
            self.queue_due_work();
        }
        let is_woken = !self.run.is_sleeping();
        self.run.end_sleep();
        self.step(Event::Blocked);
        is_woken
    }
}
