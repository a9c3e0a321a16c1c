//! What each task, microtask and tick does when its turn comes, and the card that stands for it.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use boa_engine::{Context, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::{Agent, with};
use crate::program::Host;
use crate::simulator::run::{Letter, LinkId};
use crate::simulator::schedule::{Task, Ticket};
use crate::trace::*;

type Action = Rc<dyn Fn(&mut Context)>;
type Reader = Rc<dyn Fn(Letter, &mut Context)>;
/// A microtask or a tick. Its error is an uncaught one.
type Urgent = Box<dyn FnOnce(JobId, &mut Context) -> JsResult<()>>;

#[derive(Default)]
pub(super) struct Actions {
    tasks: FxHashMap<Ticket, Action>,
    readers: FxHashMap<LinkId, Reader>,
    urgent: [VecDeque<(JobId, Urgent)>; 2],
}

impl Agent {
    pub fn card(&mut self, kind: CardKind, callback: Option<ObjectId>) -> CardId {
        self.run.add_card(Card { kind, callback, site: self.stack.position().site })
    }

    pub fn api_card(&mut self, api: &str, detail: Option<&str>, callback: &JsValue, context: &mut Context) -> CardId {
        let kind = CardKind::Api { api: self.run.text(api), detail: detail.map(|detail| self.run.text(detail)) };
        let callback = self.callback_id(callback, context);
        self.card(kind, callback)
    }

    /// Says what the task that has just been scheduled does.
    pub fn assign(&mut self, ticket: Ticket, action: impl Fn(&mut Context) + 'static) -> Ticket {
        let action: Action = match self.ambient.clone().filter(|_| self.run.host == Host::Node) {
            None => Rc::new(action),
            ambient => Rc::new(move |context| {
                with(|agent| agent.ambient.clone_from(&ambient));
                action(context)
            }),
        };
        self.actions.tasks.insert(ticket, action);
        ticket
    }

    /// Says what becomes of the letters for a link, and lets them come.
    pub fn read_letters(&mut self, link: LinkId, reader: impl Fn(Letter, &mut Context) + 'static) {
        self.actions.readers.insert(link, Rc::new(reader));
        self.run.open_link(link);
        self.scheduler().queue_due_work();
    }

    /// Hands a task to the host's APIs if it has to wait, and else queues it.
    pub fn start(&mut self, task: Task, action: impl Fn(&mut Context) + 'static) -> Ticket {
        let now_ns = self.run.clock.fine_ns();
        let mut scheduler = self.scheduler();
        let waits = task.has_waited() || task.needs_turns();
        let ticket = if waits { scheduler.hand_over(task, now_ns) } else { scheduler.post(task) };
        self.assign(ticket, action)
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        self.actions.tasks.remove(&ticket);
        self.scheduler().cancel(ticket);
    }

    /// Takes a task out of its queue.
    pub fn take(&mut self, ticket: Ticket) -> Option<Action> {
        let task = self.scheduler().take(ticket)?;
        self.ambient = None;
        if let Some(letter) = self.agenda.letters.remove(&ticket) {
            let (reader, letter) = (self.actions.readers.get(&letter.link)?.clone(), Cell::new(Some(letter)));
            return Some(Rc::new(move |context| letter.take().into_iter().for_each(|letter| reader(letter, context))));
        }
        if task.repeats { self.actions.tasks.get(&ticket).cloned() } else { self.actions.tasks.remove(&ticket) }
    }

    pub fn queue_urgent(&mut self, job: Job, action: Urgent) {
        let id = self.scheduler().enqueue(job);
        self.actions.urgent[job.source.queue() as usize].push_back((id, action));
    }

    pub fn has_urgent(&self, queue: Queue) -> bool {
        !self.actions.urgent[queue as usize].is_empty()
    }

    pub fn take_urgent(&mut self, queue: Queue) -> Option<(JobId, Urgent)> {
        let (job, action) = self.actions.urgent[queue as usize].pop_front()?;
        self.scheduler().start_job(job, queue);
        Some((job, action))
    }

    /// Gives the running chore a card after all, because the program is about to see it.
    pub fn reveal_chore(&mut self, callback: &JsValue, context: &mut Context) {
        if let Some((source, name)) = self.agenda.chore.take() {
            let card = Some(self.api_card(name, None, callback, context));
            let job = self.scheduler().enqueue(Job { source, card, trigger: Trigger::Direct });
            self.agenda.running = Some(job);
            self.scheduler().start_job(job, Queue::Tasks);
        }
    }
}
