//! A run with workers has a trace for each thread. Each step is real in one of them, and `Elsewhere` in the others.

use super::*;

impl Trace {
    pub fn apply(&mut self, record: Record) {
        let speaker = self.builder.speaker;
        match record {
            Record::Worker { name, source } => self.add_worker(name, source),
            Record::Speaker(thread) => self.builder.speaker = thread,
            record if self.workers.is_empty() => self.apply_own(record),
            Record::Step { elapsed_ns, .. } => {
                self.thread_mut(speaker).apply_own(record);
                self.pass_step(speaker, elapsed_ns);
            }
            Record::End(_) => {
                self.apply_own(record);
                self.pass_step(ThreadId::MAIN, 0);
            }
            Record::Console(_) | Record::Notice(_) | Record::Choice(_) | Record::Assumption(_) => {
                self.apply_own(record)
            }
            record => self.thread_mut(speaker).apply_own(record),
        }
    }

    fn add_worker(&mut self, name: String, source: Option<String>) {
        let program = source.map_or(self.program.clone(), |text| Arc::new(self.program.with_inline_worker(&text).0));
        let (thread, made_at) = (ThreadId::new(self.workers.len() + 1), self.steps.len() as u32);
        let mut worker = Self { thread, name, made_at, host: self.host, ..Self::new(program) };
        let absent = Step { event: Event::Elsewhere, ..worker.steps[0] };
        worker.steps.extend(self.steps[1..].iter().map(|step| Step { time_ns: step.time_ns, ..absent }));
        self.workers.push(worker);
    }

    /// `actor` has taken a step, which the others stand through. Playback stops where any thread would.
    fn pass_step(&mut self, actor: ThreadId, elapsed_ns: u64) {
        let index = self.thread(actor).last_step();
        if self.actor(index) != actor {
            self.actors.set(index, actor);
        }
        let is_over = |worker: &Trace| worker.step(worker.last_step()).event == Event::End;
        for worker in self.workers.iter_mut().filter(|worker| worker.thread != actor && !is_over(worker)) {
            worker.stand_by(elapsed_ns);
        }
        if actor != ThreadId::MAIN {
            self.stand_by(elapsed_ns);
            let worker = &self.workers[actor.index() - 1];
            for (all, own) in self.stops.iter_mut().zip(&worker.stops) {
                let last = all.last().copied();
                all.extend(own[own.len().saturating_sub(2)..].iter().filter(|stop| Some(**stop) > last));
            }
            if worker.folds().last().is_some_and(|fold| fold.end > index) {
                self.fold_away(index);
            }
        }
    }

    fn stand_by(&mut self, elapsed_ns: u64) {
        if std::mem::take(&mut self.builder.is_asleep) {
            self.begin_turn(Event::Idle, Work::Idle, None);
        }
        let last = *self.step(self.last_step());
        self.steps.push(Step { event: Event::Elsewhere, time_ns: last.time_ns + elapsed_ns, ..last });
    }

    pub fn thread(&self, thread: ThreadId) -> &Self {
        thread.index().checked_sub(1).and_then(|index| self.workers.get(index)).unwrap_or(self)
    }

    fn thread_mut(&mut self, thread: ThreadId) -> &mut Self {
        if thread == ThreadId::MAIN { self } else { &mut self.workers[thread.index() - 1] }
    }

    /// This one, and then its workers.
    pub fn threads(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.workers)
    }

    pub fn is_worker(&self) -> bool {
        self.thread != ThreadId::MAIN
    }

    pub fn actor(&self, step: u32) -> ThreadId {
        self.actors.at(step).map_or(self.thread, |(_, thread)| *thread)
    }

    /// A step, as the thread that takes it sees it.
    pub fn follow(&self, step: u32) -> Snapshot<'_> {
        self.seek(step).in_thread(self.actor(step.min(self.last_step())))
    }

    /// The steps around this one that belong to the same turn of the same thread.
    pub fn stretch(&self, step: u32) -> Range<u32> {
        let (trace, own) = (self.follow(step).trace, self.actors.span_at(step));
        let turn = trace.turn_steps(trace.turn_index(step));
        turn.start.max(own.start)..turn.end.min(own.end)
    }

    /// Whether a worker has been made by then, and has not ended before.
    pub fn exists_at(&self, step: u32) -> bool {
        (self.made_at..=self.last_step()).contains(&step)
    }
}
