//! Grows a trace from the runner's records.

use rustc_hash::FxHashMap;

use super::navigate::Folding;
use super::*;

/// What only matters while records arrive.
#[derive(Debug, Default)]
pub(super) struct Builder {
    pub(super) folding: Folding,
    /// Each suspended call's stay, by its function scope.
    suspensions: FxHashMap<ScopeId, u32>,
    first_argument: u32,
    caller_site: Option<SiteId>,
    pub(super) has_gone_round: bool,
    pub(super) is_before_paint: bool,
    pub(super) speaker: ThreadId,
    pub(super) is_asleep: bool,
}

impl Trace {
    pub(super) fn apply_own(&mut self, record: Record) {
        let now = self.steps.len() as u32;
        match record {
            Record::Step { event, site, scope, elapsed_ns } => self.add_step(event, site, scope, elapsed_ns),
            Record::Scope { layout, parent } => {
                let first_variable = self.variables.len();
                self.variables.resize_with(first_variable + self.layouts[layout].variables.len(), History::default);
                self.scopes.push(Scope { layout, parent, first_variable: first_variable as u32, opened_at: now });
            }
            Record::Variable { scope, slot, value } => {
                self.variables[(self.scopes[scope].first_variable + slot) as usize].set(now, value);
                self.note_holder(value, scope, slot);
            }
            Record::Caller(site) => self.builder.caller_site = Some(site),
            Record::Argument(value) => self.arguments.push(value),
            Record::Text(text) => _ = self.texts.push(text),
            Record::Object { kind, class } => self.add_object(kind, class),
            Record::HostObject(object) => self.objects[object].is_the_hosts = true,
            Record::Entry { object, slot, held } => self.objects[object].fill_slot(now, slot, held),
            Record::Shift { object, first_rank } => self.objects[object].first_rank.set(now, first_rank),
            Record::Settlement { promise, value } => self.promise_mut(promise).value = value,
            Record::Size { object, size } => self.objects[object].size.set(now, size),
            Record::Origin { promise, site } => self.set_origin(promise, site),
            Record::Fulfilled(promise) => self.promise_mut(promise).settled = Some((now, true)),
            Record::Card(card) => {
                let id = self.cards.push(CardLife { card, made_at: now, job: None, api_stay: None });
                self.add_reaction(id);
            }
            Record::Wait(wait) => {
                self.name_listener(wait);
                self.waits.push(wait);
            }
            Record::Job(job) => {
                let callback = job.card.and_then(|card| self.cards[card].card.callback);
                let (dequeued_at, queue_stay, phase_stay) = Default::default();
                let id = self.jobs.push(JobLife { job, queued_at: now, dequeued_at, callback, queue_stay, phase_stay });
                if let Some(card) = job.card {
                    self.cards[card].job = Some(id);
                }
            }
            Record::Identify { job, card, callback } => self.identify(job, card, callback),
            Record::Continue(job) => {
                self.begin_turn(Event::Statement, self.jobs[job].job.source.queue().into(), Some(job))
            }
            Record::Round => self.builder.has_gone_round = true,
            Record::Progress { time_ns } => self.progress_ns = time_ns,
            Record::Memo(_) | Record::Worker { .. } | Record::Speaker(_) => {}
            Record::Asleep => self.builder.is_asleep = self.turns.last().is_some_and(|turn| turn.work != Work::Idle),
            Record::Exit(outcome) => self.outcome = Some(outcome),
            Record::Pool(seats) => self.pool.seats.resize_with(seats as usize, History::default),
            Record::Fill(card, fill) => self.fills.entry(card).or_default().set(now, fill),
            Record::Exchange { label, since_ns } => {
                self.exchanges.push(Exchange { label, arrived_ns: since_ns, step: now - 1, answer: None, body: None })
            }
            Record::Answer { exchange, status, time_ns, body } => {
                let exchange = &mut self.exchanges[exchange as usize];
                (exchange.answer, exchange.body) = (Some((time_ns, status)), body);
            }
            Record::Stream(card, object) => _ = self.stream_objects.insert(card, object),
            Record::Pipe(from, to) => _ = self.pipes.insert((from, to)),
            Record::Console(line) => self.console.push((now, line)),
            Record::Marks(marks) => self.film.runs.push(marks.into()),
            Record::Paint(paint) => self.film.add(now, paint),
            Record::Repeat { from_ns } => self.film.repeats_from_ns = Some(from_ns),
            Record::Notice(notice) => self.notices.push((now - 1, notice)),
            Record::Choice(point) => self.choices.push(point),
            Record::Assumption(assumption) => self.assumptions.push(assumption),
            Record::Code { sites, layouts } => {
                sites.into_iter().for_each(|site| _ = self.sites.push(site));
                layouts.into_iter().for_each(|layout| _ = self.layouts.push(layout));
            }
            Record::Host(host) => self.host = host,
            Record::End(outcome) => {
                let last = *self.step(now - 1);
                // A run that was cut off ends where it stood, with its stack.
                let site = last.site.filter(|_| last.frame.is_some());
                self.add_step(Event::End, site, last.scope, 0);
                self.outcome = Some(outcome);
            }
        }
    }

    fn add_step(&mut self, event: Event, site: Option<SiteId>, scope: Option<ScopeId>, elapsed_ns: u64) {
        let now = self.steps.len() as u32;
        let (mut frame, time_ns) = self.steps.last().map_or((None, 0), |last| (last.frame, last.time_ns));
        self.builder.is_asleep = false;
        match event {
            Event::Ready | Event::Idle => self.begin_turn(event, Work::Idle, None),
            Event::End if frame.is_none() => self.begin_turn(event, Work::Idle, None),
            Event::Render if matches!(self.step(now - 1).event, Event::Style | Event::Layout) => {}
            Event::Style | Event::Render => self.begin_turn(event, Work::Render, None),
            Event::Call => {
                let is_script = site.is_some_and(|site| self.is_script(site));
                if is_script && frame.is_none() {
                    self.begin_turn(event, Work::Script, None);
                    self.scripts.extend(scope.map(|scope| (now, scope)));
                }
                frame.zip(site).inspect(|(caller, function)| self.name_executor(*caller, *function));
                frame = site.map(|site| self.push_frame(site, scope));
            }
            Event::CallBuiltIn => frame = site.map(|site| self.push_frame(site, None)),
            Event::Resume(activation) => {
                self.end_suspension(activation, now);
                let function = self.layouts[self.scopes[activation].layout].owner;
                frame = Some(self.push_frame(function, Some(activation)));
            }
            Event::Return(_) | Event::Unwind | Event::Await(_) | Event::Yield(_) => {
                frame = frame.and_then(|top| self.pop_frame(top, event));
            }
            Event::Settle { promise, fulfilled } => self.promise_mut(promise).settled = Some((now, fulfilled)),
            Event::Follow { promise, leader } => self.promise_mut(promise).leaders.set(now, leader),
            Event::HandOver(wait) | Event::Rearm(wait) => {
                let Wait { card, source, .. } = self.waits[wait];
                self.leave_apis(card);
                let shelf = match source {
                    Source::Io => {
                        self.pool.arrive(wait, now);
                        Shelf::Pool
                    }
                    _ if self.fills.contains_key(&card) => Shelf::Streams(self.streams.arrive(wait, now)),
                    _ => Shelf::Other(self.other_apis.arrive(wait, now)),
                };
                self.cards[card].api_stay = Some((self.apis.arrive(wait, now), shelf));
            }
            Event::Cancel(card) => {
                self.leave_apis(card);
                if let Some(job) = self.cards[card].job {
                    self.leave_queue(job);
                }
            }
            Event::Enqueue(id) => {
                let job = self.jobs[id].job;
                if let Some(card) = job.card {
                    self.leave_apis(card);
                }
                self.jobs[id].queue_stay = Some(self.queues[job.source.queue() as usize].arrive(id, now));
                if let Lane::Phase(phase) = self.lane_of(id) {
                    self.jobs[id].phase_stay = Some(self.phases[phase as usize].arrive(id, now));
                }
            }
            Event::Dequeue(job) => {
                self.leave_queue(job);
                self.jobs[job].dequeued_at = Some(now);
                self.begin_turn(event, self.jobs[job].job.source.queue().into(), Some(job));
            }
            _ => {}
        }
        if matches!(event, Event::Style | Event::Render) {
            self.builder.is_before_paint = event == Event::Style;
        }
        self.steps.push(Step { event, site, frame, scope, time_ns: time_ns + elapsed_ns });
        self.index_stops();
    }

    pub(super) fn begin_turn(&mut self, event: Event, work: Work, job: Option<JobId>) {
        let (from, (station, lap)) = (self.steps.len() as u32, self.next_station(event, job));
        self.turns.pop_if(|empty| empty.from == from);
        let previous = self.turns.last().filter(|_| matches!(work, Work::Microtask | Work::Tick));
        let within = previous.map_or(self.turns.len() as u32, |previous| previous.within);
        self.turns.push(Turn { from, work, job, within, station, lap });
    }

    fn push_frame(&mut self, site: SiteId, activation: Option<ScopeId>) -> FrameId {
        let caller = self.steps[self.steps.len() - 1];
        let parent = caller.frame.map(|id| (id, &self.frames[id]));
        let depth = parent.map_or(0, |(_, parent)| parent.depth + 1);
        self.deepest = self.deepest.max(depth + 1);
        let end = self.arguments.len() as u32;
        let frame = StackFrame {
            parent: caller.frame,
            flame_ancestor: parent
                .filter(|_| depth >= FLAME_DEPTH)
                .map(|(id, parent)| parent.flame_ancestor.unwrap_or(id)),
            depth,
            site,
            activation,
            caller_site: self.builder.caller_site.take().or(caller.site),
            caller_scope: caller.scope,
            arguments: std::mem::replace(&mut self.builder.first_argument, end)..end,
            steps: self.steps.len() as u32..u32::MAX,
        };
        self.frames.push(frame)
    }

    fn pop_frame(&mut self, top: FrameId, event: Event) -> Option<FrameId> {
        let now = self.steps.len() as u32;
        self.frames[top].steps.end = now;
        if let Event::Return(Value::Object(object)) = event {
            self.note_returned(object, top);
        }
        let card = if let Event::Await(card) = event { Some(card) } else { None };
        if let (Event::Await(_) | Event::Yield(_), Some(activation)) = (event, self.frames[top].activation) {
            let stay = self.suspended.arrive(Suspension { frame: top, card }, now);
            self.builder.suspensions.insert(activation, stay);
        }
        self.frames[top].parent
    }

    fn identify(&mut self, job: JobId, card: CardId, callback: Option<ObjectId>) {
        self.jobs[job].job.card = Some(card);
        self.jobs[job].callback = callback;
        let life = &mut self.cards[card];
        life.job = Some(job);
        if let CardKind::Await { activation, .. } = life.card.kind {
            self.end_suspension(activation, self.jobs[job].queued_at.max(self.cards[card].made_at));
        }
    }

    fn end_suspension(&mut self, activation: ScopeId, step: u32) {
        if let Some(stay) = self.builder.suspensions.remove(&activation) {
            self.suspended.leave(stay, step);
        }
    }

    fn leave_apis(&mut self, card: CardId) {
        let (Some((stay, shelf)), now) = (self.cards[card].api_stay.take(), self.steps.len() as u32) else { return };
        self.apis.leave(stay, now);
        match shelf {
            Shelf::Pool => self.pool.leave(self.apis.all()[stay as usize].item, now),
            Shelf::Streams(stay) => self.streams.leave(stay, now),
            Shelf::Other(stay) => self.other_apis.leave(stay, now),
        }
    }

    fn leave_queue(&mut self, job: JobId) {
        let life = &mut self.jobs[job];
        if let Some(stay) = life.queue_stay.take() {
            self.queues[life.job.source.queue() as usize].leave(stay, self.steps.len() as u32);
        }
        if let Some(stay) = life.phase_stay.take() {
            self.phases[Phase::of(life.job.source) as usize].leave(stay, self.steps.len() as u32);
        }
    }
}
