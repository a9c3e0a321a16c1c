//! Objects and promises, with their contents at any step.

use super::*;

#[derive(Debug)]
pub struct Object {
    pub kind: ObjectKind,
    pub class: TextId,
    /// The step at which the trace first saw it.
    pub seen_at: u32,
    /// The first variable that referred to it, other than a parameter.
    pub holder: Option<(LayoutId, u32)>,
    /// Its entries are the fields that the host shows for it.
    pub is_the_hosts: bool,
    /// How many entries it has, which may be more than are recorded.
    pub size: History<u32>,
    /// A slot is used again once its entry is gone, so there are few however long the object lives.
    slots: Vec<History<Option<Held>>>,
    /// The rank of an array's index 0.
    pub(super) first_rank: History<i32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub key: Value,
    pub value: Value,
    pub changed_at: u32,
}

impl Object {
    pub(super) fn fill_slot(&mut self, step: u32, slot: u8, held: Option<Held>) {
        if usize::from(slot) == self.slots.len() {
            self.slots.push(History::default());
        }
        self.slots[usize::from(slot)].set(step, held);
    }
}

#[derive(Debug)]
pub struct Promise {
    pub object: ObjectId,
    pub origin: Option<SiteId>,
    /// The first variable that held it.
    pub variable: Option<(LayoutId, u32)>,
    /// The call that made it and gave it to its caller, if that says more than `origin` does.
    pub(super) returned_by: Option<FrameId>,
    pub(super) was_returned: bool,
    /// The step, and whether it was fulfilled.
    pub settled: Option<(u32, bool)>,
    /// What it is settled with.
    pub(super) value: Value,
    pub leaders: History<ObjectId>,
    pub reactions: Vec<CardId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PromiseState {
    Pending,
    Fulfilled(Value),
    Rejected(Value),
}

impl Trace {
    pub(super) fn add_object(&mut self, kind: ObjectKind, class: TextId) {
        let seen_at = self.steps.len() as u32;
        let (holder, is_the_hosts, size, slots, first_rank) = Default::default();
        let object = self.objects.push(Object { kind, class, seen_at, holder, is_the_hosts, size, slots, first_rank });
        if kind == ObjectKind::Promise {
            let (origin, variable, returned_by, settled, leaders, reactions) = Default::default();
            self.promises.push(Promise {
                object,
                origin,
                variable,
                returned_by,
                was_returned: false,
                settled,
                value: Value::Undefined,
                leaders,
                reactions,
            });
        } else if !matches!(kind, ObjectKind::BuiltIn | ObjectKind::Resolver(_)) {
            self.own_objects.push(object);
        }
    }

    fn promise_index(&self, object: ObjectId) -> Option<usize> {
        self.promises.binary_search_by_key(&object, |promise| promise.object).ok()
    }

    pub fn promise(&self, object: ObjectId) -> Option<&Promise> {
        self.promise_index(object).map(|index| &self.promises[index])
    }

    pub(super) fn promise_mut(&mut self, object: ObjectId) -> &mut Promise {
        let index = self.promise_index(object).expect("the runner reports a promise before using it");
        &mut self.promises[index]
    }

    pub(super) fn set_origin(&mut self, object: ObjectId, site: SiteId) {
        if matches!(self.sites[site].kind, SiteKind::Function { .. }) {
            self.call_promises.push((ScopeId::new(self.scopes.len() - 1), object));
        }
        if self.promise_mut(object).origin.replace(site).is_none() {
            self.named_promises.insert(self.named_promises.partition_point(|earlier| *earlier < object), object);
        }
    }

    pub(super) fn add_reaction(&mut self, card: CardId) {
        if let Some(promise) = self.cards[card].card.kind.awaited() {
            self.promise_mut(promise).reactions.push(card);
        }
    }

    pub fn promise_of_call(&self, activation: ScopeId) -> Option<ObjectId> {
        self.call_promises
            .binary_search_by_key(&activation, |(call, _)| *call)
            .ok()
            .map(|index| self.call_promises[index].1)
    }

    /// The promise whose outcome queued a job.
    pub fn promise_behind(&self, job: JobId) -> Option<ObjectId> {
        match self.jobs[job].job.trigger {
            Trigger::Settled(promise) => Some(promise),
            _ => self.job_card(job).kind.awaited(),
        }
    }
}

impl<'t> Snapshot<'t> {
    pub fn promises(&self) -> &'t [ObjectId] {
        self.seen_so_far(&self.trace.named_promises)
    }

    pub fn own_objects(&self) -> &'t [ObjectId] {
        self.seen_so_far(&self.trace.own_objects)
    }

    fn seen_so_far(&self, objects: &'t [ObjectId]) -> &'t [ObjectId] {
        &objects[..objects.partition_point(|object| self.trace.objects[*object].seen_at <= self.index)]
    }

    /// In JavaScript's order. A settled promise has one entry: its value.
    pub fn entries(&self, id: ObjectId) -> Vec<Entry> {
        if let Some(promise) = self.trace.promise(id) {
            let entry = |(changed_at, _)| Entry { key: Value::Undefined, value: promise.value, changed_at };
            return Vec::from_iter(promise.settled.filter(|(step, _)| *step <= self.index).map(entry));
        }
        let object = &self.trace.objects[id];
        let slots = object.slots.iter().filter_map(|slot| slot.at(self.index));
        let mut held: Vec<(u32, Held)> = slots.filter_map(|(step, held)| Some((step, (*held)?))).collect();
        held.sort_unstable_by_key(|(_, held)| match (object.kind, held.key) {
            (ObjectKind::Plain, Value::Integer(index)) => (0, index),
            _ => (1, held.rank),
        });
        let first_rank = object.first_rank.at(self.index).map_or(0, |(_, rank)| *rank);
        let entry = |(changed_at, Held { rank, key, value })| {
            let key = if object.kind == ObjectKind::Array { Value::Integer(rank - first_rank) } else { key };
            Entry { key, value, changed_at }
        };
        held.into_iter().map(entry).collect()
    }

    pub fn promise_state(&self, object: ObjectId) -> PromiseState {
        match self.trace.promise(object) {
            Some(&Promise { settled: Some((step, is_fulfilled)), value, .. }) if step <= self.index => {
                if is_fulfilled {
                    PromiseState::Fulfilled(value)
                } else {
                    PromiseState::Rejected(value)
                }
            }
            _ => PromiseState::Pending,
        }
    }

    /// The reactions registered so far, whether or not they have run.
    pub fn reactions(&self, promise: &'t Promise) -> &'t [CardId] {
        &promise.reactions[..promise.reactions.partition_point(|card| self.trace.cards[*card].made_at <= self.index)]
    }

    /// The reactions that it has yet to queue.
    pub fn waiters(&self, promise: &'t Promise) -> &'t [CardId] {
        let (reactions, cards) = (self.reactions(promise), &self.trace.cards);
        // A run that was cut off may never have learnt which job a card became.
        let is_over = promise.settled.is_some_and(|(step, _)| step < self.index);
        let has_left =
            |card: &CardId| cards[*card].job.map_or(is_over, |job| self.trace.jobs[job].queued_at <= self.index);
        &reactions[reactions.partition_point(has_left)..]
    }

    /// The promise that this one was resolved with, while it still waits for it.
    pub fn leader(&self, promise: &Promise) -> Option<ObjectId> {
        let pending = self.promise_state(promise.object) == PromiseState::Pending;
        promise.leaders.at(self.index).filter(|_| pending).map(|(_, leader)| *leader)
    }
}
