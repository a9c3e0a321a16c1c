//! One sentence for each step: who does what, with which value, and why.

use super::cards::{combinator, reads_body};
use super::sentence::{code, say};
use super::{Lang, Sentence, grouped, slug};
use crate::program::Host;
use crate::trace::*;

const CODE_CHARS: usize = 48;

impl Lang {
    /// Why nothing happens, at a time when the thread is held.
    pub fn freeze(self, at: Snapshot, time_ns: u64) -> Option<String> {
        at.blocked_at(time_ns).filter(|_| !at.trace.is_worker())?;
        let is_composited = at.trace.film.at(at.index, time_ns).is_some_and(|paint| paint.by == Painter::Compositor);
        let who = Narrator { lang: self, trace: at.trace, at }.running();
        let key = match at.trace.host {
            Host::Node => "say-freeze-node",
            Host::Browser if !at.run.workers.is_empty() => "say-freeze-main",
            Host::Browser if is_composited => "say-freeze-composited",
            Host::Browser => "say-freeze",
        };
        Some(crate::tr!(self, key, who = who))
    }

    pub fn narrate(self, at: Snapshot) -> String {
        self.sentence(at).to_string()
    }

    pub fn sentence(self, at: Snapshot) -> Sentence {
        let sentence = Narrator { lang: self, at, trace: at.trace }.sentence();
        let names_thread = !at.run.workers.is_empty() && !matches!(at.step().event, Event::Ready | Event::End);
        Sentence(if names_thread { format!("{}: {sentence}", self.thread_title(at.trace.thread)) } else { sentence })
    }

    /// The subject of a sentence: a function, or the script.
    pub(super) fn who(self, trace: &Trace, site: SiteId) -> String {
        if matches!(trace.sites[site].kind, SiteKind::Script { .. }) {
            say!(self, "the-script")
        } else {
            code(&trace.site_label(site))
        }
    }
}

struct Narrator<'t> {
    lang: Lang,
    at: Snapshot<'t>,
    trace: &'t Trace,
}

impl Narrator<'_> {
    fn sentence(&self) -> String {
        let Self { lang, at, trace } = *self;
        match at.step().event {
            Event::Ready if trace.is_worker() => {
                say!(lang, "say-worker-ready", thread = lang.thread_name(trace.thread))
            }
            Event::Ready => say!(lang, "say-ready"),
            Event::Call => self.call(),
            Event::CallBuiltIn => say!(lang, "say-call-built-in", who = self.running(), call = self.top_call()),
            Event::Return(value) => self.return_value(value),
            Event::Unwind => say!(lang, "say-unwind", who = self.left()),
            Event::Await(card) => self.await_point(card),
            Event::Yield(value) => say!(lang, "say-yield", who = self.left(), value = at.describe(value)),
            Event::Resume(_) => self.resumption(),
            Event::Statement => self.statement(),
            Event::Iteration(round) => self.iteration(round),
            Event::Branch(taken) => {
                say!(lang, if taken { "say-branch-taken" } else { "say-branch-skipped" }, test = self.code())
            }
            Event::Write { scope, slot } => {
                let binding = at.binding(scope, slot);
                let value = binding.value.unwrap_or(Value::Undefined);
                let kind =
                    if let Value::Object(object) = value { Some((object, trace.objects[object].kind)) } else { None };
                match kind {
                    Some((_, ObjectKind::Function(_))) => say!(lang, "say-write-function", name = binding.name),
                    Some((promise, ObjectKind::Promise)) => say!(
                        lang,
                        "say-write-promise",
                        name = binding.name,
                        state = lang.state_name(at.promise_state(promise))
                    ),
                    _ => say!(lang, "say-write", name = binding.name, value = at.describe(value)),
                }
            }
            Event::Mutate(object)
                if trace.objects[object].is_the_hosts
                    && trace.texts[trace.objects[object].class].ends_with("Element") =>
            {
                say!(lang, "say-mutate-page", code = self.code())
            }
            Event::Mutate(object) if at.size(object) == 0 => {
                say!(lang, "say-mutate-unseen", code = self.code(), object = trace.object_name(object))
            }
            Event::Mutate(object) => {
                say!(lang, "say-mutate", code = self.code(), value = at.describe(Value::Object(object)))
            }
            Event::Throw(value) => say!(lang, "say-throw", who = self.running(), value = at.describe(value)),
            Event::Catch(value) => say!(lang, "say-catch", who = self.running(), value = at.describe(value)),
            Event::Subscribe(card) => self.subscription(trace.cards[card].card),
            Event::Settle { promise, .. } => self.settlement(promise),
            Event::Follow { promise, leader } => {
                say!(lang, "say-follow", promise = trace.object_name(promise), leader = trace.object_name(leader))
            }
            Event::HandOver(wait) => self.hand_over(wait),
            Event::Rearm(wait) if trace.waits[wait].source == Source::Io => {
                say!(lang, "say-pool-again", name = lang.card_title(trace, trace.wait_card(wait)))
            }
            Event::Rearm(wait) => say!(
                lang,
                "say-rearm",
                name = lang.card_title(trace, trace.wait_card(wait)),
                due = lang.duration(trace.waits[wait].due_ns.unwrap_or(0))
            ),
            Event::Cancel(card) if at.fill(card).is_some() => {
                say!(lang, "say-stream-done", name = lang.stream_title(trace, card))
            }
            Event::Cancel(card) => say!(lang, "say-cancel", name = lang.card_title(trace, trace.cards[card].card)),
            Event::Enqueue(job) => lang.say_queued(trace, job),
            Event::Dequeue(job) => self.dequeue(job),
            Event::Style => say!(lang, "say-style"),
            Event::Layout => say!(lang, "say-layout"),
            Event::ForcedLayout => say!(lang, "say-forced-layout", who = self.running()),
            Event::Render => say!(lang, "say-render"),
            Event::Idle => say!(lang, "say-idle", waited = self.elapsed(), now = lang.duration(at.step().time_ns)),
            Event::Blocked => say!(lang, "say-blocked", who = self.running(), now = lang.duration(at.step().time_ns)),
            Event::Folded { duration_ns } => {
                say!(lang, "say-folded", who = self.running(), took = lang.duration(duration_ns))
            }
            Event::Log => self.log(),
            Event::Unhandled(promise) => {
                say!(lang, "say-unhandled", promise = trace.object_name(promise), value = self.outcome_of(promise))
            }
            Event::Fill(card) => self.filling(card),
            Event::Answered(index) => {
                let Exchange { label, arrived_ns, answer, body, .. } = trace.exchanges[index as usize];
                let (status, body) =
                    (answer.map_or(0, |(_, status)| status), body.map(|body| snippet(&trace.texts[body], 70)));
                let key = if status == 0 {
                    "say-answer-cut"
                } else if body.is_some() {
                    "say-answered-with"
                } else {
                    "say-answered"
                };
                let took = lang.duration(at.step().time_ns.saturating_sub(arrived_ns));
                say!(
                    lang,
                    key,
                    name = trace.texts[label].as_str(),
                    took = took,
                    status = status,
                    text = body.unwrap_or_default()
                )
            }
            Event::Send(Some(to)) => say!(lang, "say-send", who = self.running(), thread = lang.thread_name(to)),
            Event::Send(None) => say!(lang, "say-send-away", who = self.running()),
            Event::Relay => say!(lang, "say-relay", who = self.running()),
            Event::Sleep => say!(lang, "say-sleep", who = self.running()),
            Event::Elsewhere => say!(lang, "say-elsewhere"),
            Event::End => lang.ending(trace),
        }
    }

    /// The innermost of the program's own calls.
    fn running(&self) -> String {
        let mut frames = self.at.stack().map(|entry| &self.trace.frames[entry.frame]);
        let own = frames.find(|frame| frame.activation.is_some());
        own.map_or_else(|| say!(self.lang, "the-host"), |frame| self.lang.who(self.trace, frame.site))
    }

    fn left(&self) -> String {
        self.at.left_frame().map(|frame| self.lang.who(self.trace, self.trace.frames[frame].site)).unwrap_or_default()
    }

    /// A function that has called itself is still on the stack, so only its arguments tell which call has left.
    fn left_recursion(&self) -> Option<String> {
        let (left, top) = (self.at.left_frame()?, self.at.step().frame?);
        let is_named = !self.trace.is_anonymous(self.trace.frames[left].site);
        (is_named && self.trace.frames[left].site == self.trace.frames[top].site)
            .then(|| snippet(&self.trace.call_label(left), 80))
    }

    fn top_call(&self) -> String {
        self.at.step().frame.map(|frame| snippet(&self.trace.call_label(frame), 80)).unwrap_or_default()
    }

    fn code(&self) -> String {
        self.at.step().site.map(|site| snippet(self.trace.code_of(site), CODE_CHARS)).unwrap_or_default()
    }

    fn elapsed(&self) -> String {
        // Other threads may have taken steps while this one rested, or woken it for nothing that shows.
        let trace = self.trace;
        let earlier = trace.turns.get(1..trace.turn_index(self.at.index)).unwrap_or_default();
        let rests = earlier.iter().rev().take_while(|turn| turn.work == Work::Idle && !self.at.run.workers.is_empty());
        let since = rests.last().map_or(self.at.index, |rest| rest.from);
        self.lang.duration(self.at.step().time_ns - trace.seek(since).previous().step().time_ns)
    }

    fn filling(&self, card: CardId) -> String {
        let (lang, before) = (self.lang, self.at.previous().fill(card));
        let Some(fill) = self.at.fill(card) else { return String::new() };
        let has_shrunk = before.is_some_and(|before| before.held > fill.held);
        let key = match (fill.side, has_shrunk) {
            (Some(Side::Draining), _) if fill.held == 0 => "say-fill-drained",
            (Some(Side::Draining), true) => "say-fill-draining",
            (Some(Side::Draining), false) => "say-fill-write-false",
            _ if fill.held == 0 => "say-fill-empty",
            (_, true) => "say-fill-less",
            (Some(Side::Readable), _) if fill.is_full() => "say-fill-read-enough",
            _ if fill.is_full() => "say-fill-full",
            _ => "say-fill-more",
        };
        say!(lang, key, name = lang.stream_title(self.trace, card), fill = lang.fill(fill))
    }

    fn outcome_of(&self, promise: ObjectId) -> String {
        self.lang.promise_value(self.at, promise)
    }

    fn call(&self) -> String {
        let (lang, trace, call) = (self.lang, self.trace, self.top_call());
        let Some(frame) = self.at.step().frame.map(|frame| &trace.frames[frame]) else { return call };
        match (&trace.sites[frame.site].kind, frame.parent.map(|parent| &trace.frames[parent])) {
            (SiteKind::Script { is_module }, _) => {
                say!(lang, if *is_module { "say-module-start" } else { "say-script-start" })
            }
            (_, None) if self.at.previous().job_in_hand().is_none() && self.at.turn().work == Work::Task => {
                say!(lang, "say-call-same-task", call = call)
            }
            (_, None) => say!(lang, "say-call-from-loop", call = call),
            (_, Some(parent)) if parent.activation.is_none() => {
                say!(lang, "say-call-from-built-in", who = lang.who(trace, parent.site), call = call)
            }
            (SiteKind::Function { is_async: true, is_generator: false, .. }, Some(parent)) => {
                say!(lang, "say-call-async", who = lang.who(trace, parent.site), call = call)
            }
            (_, Some(parent)) => say!(lang, "say-call", who = lang.who(trace, parent.site), call = call),
        }
    }

    fn return_value(&self, value: Value) -> String {
        let (lang, trace, who) = (self.lang, self.trace, self.left());
        let kind = self.at.left_frame().map(|frame| &trace.sites[trace.frames[frame].site].kind);
        let shown = self.at.describe(value);
        let sentence = match (kind, value) {
            (Some(SiteKind::Script { .. }), _) => say!(lang, "say-script-end"),
            (Some(SiteKind::Function { is_async: true, is_generator: false, .. }), _) => {
                say!(lang, "say-return-async", who = who, value = shown)
            }
            (_, Value::Undefined) => say!(lang, "say-finish", who = who),
            _ => say!(lang, "say-return", who = self.left_recursion().unwrap_or(who), value = shown),
        };
        if self.at.depth() == 0 { say!(lang, "say-stack-empty", sentence = sentence) } else { sentence }
    }

    fn await_point(&self, card: CardId) -> String {
        let (lang, who) = (self.lang, self.left());
        match self.trace.cards[card].card.kind {
            CardKind::Await { promise: Some(promise), .. }
                if self.at.promise_state(promise) == PromiseState::Pending =>
            {
                say!(lang, "say-await", who = who, promise = self.trace.object_name(promise))
            }
            CardKind::Await { promise: Some(promise), .. } => {
                say!(lang, "say-await-settled", who = who, value = self.outcome_of(promise))
            }
            _ => say!(lang, "say-await-iteration", who = who),
        }
    }

    fn resumption(&self) -> String {
        let (lang, who, line) = (self.lang, self.running(), self.at.line().unwrap_or(0));
        let awaited =
            self.at.turn().job.filter(|_| self.at.depth() == 1).and_then(|job| self.trace.promise_behind(job));
        match awaited.map(|promise| self.at.promise_state(promise)) {
            Some(PromiseState::Fulfilled(value)) => {
                say!(lang, "say-resume-value", who = who, line = line, value = self.at.describe(value))
            }
            Some(PromiseState::Rejected(reason)) => {
                say!(lang, "say-resume-error", who = who, line = line, value = self.at.describe(reason))
            }
            _ => say!(lang, "say-resume", who = who, line = line),
        }
    }

    fn statement(&self) -> String {
        let Some(SiteKind::Statement(kind)) = self.at.step().site.map(|site| &self.trace.sites[site].kind) else {
            return self.code();
        };
        let subject = match kind {
            StatementKind::Declare { names: subject }
            | StatementKind::Call { callee: subject }
            | StatementKind::Assign { target: subject } => subject.clone(),
            _ => self.code(),
        };
        say!(self.lang, &format!("say-statement-{}", slug(kind)), who = self.running(), subject = subject)
    }

    fn iteration(&self, round: u32) -> String {
        let scopes = self.at.step().scope.map(|scope| self.at.scopes(scope)).unwrap_or_default();
        let fresh = scopes.iter().take(1).flat_map(|scope| &scope.bindings).filter(|binding| binding.changed);
        let values: Vec<String> =
            fresh.filter_map(|it| Some(format!("{} = {}", it.name, self.at.describe(it.value?)))).collect();
        let (who, round) = (self.running(), grouped(round.into()));
        match values.is_empty() {
            true => say!(self.lang, "say-round", who = who, round = round),
            false => say!(self.lang, "say-round-with", who = who, round = round, values = values.join(", ")),
        }
    }

    fn subscription(&self, card: Card) -> String {
        let (lang, trace) = (self.lang, self.trace);
        let CardKind::Reaction { role, promise, .. } = card.kind else { return String::new() };
        let promise = trace.object_name(promise);
        match role {
            Role::Then | Role::Catch | Role::Finally => {
                say!(lang, "say-subscribe", name = lang.card_title(trace, card), promise = promise)
            }
            Role::Combine(_) => {
                say!(lang, "say-subscribe-combine", combinator = combinator(card), promise = promise)
            }
            Role::Forward | Role::AfterFinally => say!(lang, "say-subscribe-engine", promise = promise),
        }
    }

    fn settlement(&self, promise: ObjectId) -> String {
        let waiting = self.trace.promise(promise).map_or(0, |promise| self.at.reactions(promise).len());
        say!(self.lang, "say-settle", sentence = self.lang.say_settled(self.at, promise), waiting = waiting)
    }

    fn hand_over(&self, id: WaitId) -> String {
        let (lang, trace, wait, card) = (self.lang, self.trace, self.trace.waits[id], self.trace.wait_card(id));
        let CardKind::Api { api, detail } = card.kind else { return String::new() };
        let key = match (wait.source, wait.due_ns) {
            (Source::Timer, _) if card.callback.is_some() => "say-hand-over-timer",
            (Source::Timer, _)
                if detail.is_some() && trace.texts[api].starts_with("set") && trace.host == Host::Browser =>
            {
                "say-hand-over-no-function"
            }
            (Source::Network, _) if reads_body(&trace.texts[api]) => "say-hand-over-body",
            (Source::Network, _) if !super::cards::is_request(trace, wait) => "say-hand-over-socket",
            (Source::Network, _) => "say-hand-over-network",
            (Source::Idle, _) => "say-hand-over-idle",
            (Source::Io, _) if trace.pool.seat_of(id, self.at.index).is_some() => "say-hand-over-pool",
            (Source::Io, _) => "say-hand-over-pool-line",
            (_, None) if self.at.fill(wait.card).is_some() => "say-hand-over-stream",
            (_, None) if trace.texts[api] == "Worker" => "say-hand-over-worker",
            (_, None) if trace.texts[api] == "server" => "say-hand-over-server",
            (_, None) if card.callback.is_none() => "say-hand-over-handle",
            (_, None) => "say-hand-over-listener",
            _ => "say-hand-over",
        };
        let delay = lang.duration(wait.due_ns.unwrap_or(0).saturating_sub(wait.since_ns));
        let (host, detail) =
            (say!(lang, &format!("host-{}", slug(trace.host))), trace.texts[detail.unwrap_or(api)].as_str());
        say!(
            lang,
            key,
            api = trace.texts[api].as_str(),
            name = lang.stream_title(trace, wait.card),
            host = host,
            delay = delay,
            detail = detail
        )
    }

    fn dequeue(&self, job: JobId) -> String {
        let (lang, trace, card) = (self.lang, self.trace, self.trace.job_card(job));
        let name_of = |object: Option<ObjectId>| object.map(|object| trace.object_name(object)).unwrap_or_default();
        match trace.card_label(card) {
            Label::Hidden(CardKind::Adopt { promise, leader }) => {
                say!(lang, "say-run-adopt", promise = trace.object_name(promise), leader = trace.object_name(leader))
            }
            Label::Hidden(CardKind::Reaction { role, promise, derived }) => {
                let key = match role {
                    Role::Then | Role::Catch | Role::Finally => "say-run-pass-through",
                    Role::Forward => "say-run-forward",
                    Role::AfterFinally => "say-run-after-finally",
                    Role::Combine(_) => "say-run-combine",
                };
                say!(
                    lang,
                    key,
                    promise = trace.object_name(promise),
                    derived = name_of(derived),
                    value = self.outcome_of(promise),
                    combinator = combinator(card)
                )
            }
            Label::Hidden(_) => say!(lang, "say-run-internal"),
            Label::Code(name) if trace.is_the_librarys(job) => say!(lang, "say-run-library", name = name),
            Label::Code(name) => {
                let source = trace.jobs[job].job.source;
                match (trace.host, source.queue()) {
                    (Host::Node, Queue::Tasks) => {
                        say!(lang, "say-take-in-phase", name = name, phase = Phase::of(source).name())
                    }
                    (_, Queue::Tasks) if trace.queue(Queue::Microtasks).all().is_empty() => {
                        say!(lang, "say-take-task-plainly", name = name, source = lang.source_name(source))
                    }
                    (_, queue) => {
                        say!(lang, &format!("say-take-{}", slug(queue)), name = name, source = lang.source_name(source))
                    }
                }
            }
        }
    }

    fn log(&self) -> String {
        let Some(line) = self.at.printed() else { return String::new() };
        let text = snippet(line.visible().lines().next().unwrap_or_default(), 70);
        let key = if line.level == Level::Uncaught { "say-uncaught" } else { "say-log" };
        let is_callback =
            self.at.depth() == 0 && self.at.turn().job.is_some_and(|job| self.trace.job_card(job).callback.is_some());
        let who = self
            .at
            .turn()
            .job
            .filter(|_| is_callback)
            .map_or_else(|| self.running(), |job| code(&self.lang.job_title(self.trace, job)));
        // A function with no name goes by its first statement, which may print something else.
        let own = self.at.stack().map(|entry| &self.trace.frames[entry.frame]).find(|frame| frame.activation.is_some());
        let is_misleading =
            |site: &SiteId| self.trace.is_anonymous(*site) && self.trace.code_of(*site).trim().lines().count() > 3;
        let who = own
            .map(|frame| frame.site)
            .filter(is_misleading)
            .map_or(who, |site| say!(self.lang, "function-on-line", line = self.trace.line_of(site)));
        say!(self.lang, key, who = who, text = text)
    }
}
