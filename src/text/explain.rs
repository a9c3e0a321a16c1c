//! Sentences for "why now", "why not yet", warnings and races.

use super::sentence::{code, say};
use super::{Lang, Sentence, grouped, slug};
use crate::simulator::{Certainty, Orders, Swap};
use crate::tr;
use crate::trace::*;

impl Lang {
    pub fn promise_value(self, at: Snapshot, promise: ObjectId) -> String {
        match at.promise_state(promise) {
            PromiseState::Fulfilled(value) | PromiseState::Rejected(value) => at.describe(value),
            PromiseState::Pending => self.state_name(PromiseState::Pending),
        }
    }

    /// A promise's state, with its value or what it waits for, and what waits for it.
    pub fn promise_summary(self, at: Snapshot, object: ObjectId) -> String {
        let (state, Some(promise)) = (at.promise_state(object), at.trace.promise(object)) else { return String::new() };
        let (name, reactions) = (self.state_name(state), at.reactions(promise).len());
        match (state, at.leader(promise)) {
            (_, Some(leader)) => tr!(self, "promise-follows", leader = at.trace.object_name(leader)),
            (PromiseState::Pending, _) => tr!(self, "promise-pending", waiting = reactions),
            (PromiseState::Rejected(_), _) if reactions == 0 => {
                tr!(self, "promise-unhandled", value = self.promise_value(at, object))
            }
            _ => format!("{name}: {}", self.promise_value(at, object)),
        }
    }

    /// What the diagram shows, for those who cannot see it.
    pub fn describe_state(self, at: Snapshot) -> String {
        const MOST: usize = 8;
        let trace = at.trace;
        let list =
            |name: String, items: Vec<String>| (!items.is_empty()).then(|| format!("{name}: {}.", items.join(", ")));
        let stack: Vec<String> = at.stack().take(MOST).map(|entry| trace.frame_label(entry.frame)).collect();
        let stack = list(tr!(self, "part-stack"), stack).or_else(|| Some(tr!(self, "stack-is-empty")));
        let apis = list(
            tr!(self, "lane-waiting"),
            at.waits().take(MOST).map(|wait| self.card_title(trace, trace.wait_card(wait))).collect(),
        );
        let queues = Queue::ALL.map(|queue| {
            list(
                tr!(self, &format!("part-{}", slug(queue))),
                at.queue(queue).take(MOST).map(|job| self.job_title(trace, job)).collect(),
            )
        });
        let printed = at.console().iter().rev().take(MOST).rev().map(|(_, line)| snippet(&line.visible(), 40));
        let console = list(tr!(self, "tab-console"), printed.collect());
        [stack, apis].into_iter().chain(queues).chain([console]).flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn say_settled(self, at: Snapshot, promise: ObjectId) -> String {
        let key = if matches!(at.promise_state(promise), PromiseState::Rejected(_)) {
            "say-rejected"
        } else {
            "say-fulfilled"
        };
        say!(self, key, promise = at.trace.object_name(promise), value = self.promise_value(at, promise))
    }

    pub(super) fn say_queued(self, trace: &Trace, id: JobId) -> String {
        let (life, card) = (&trace.jobs[id], trace.job_card(id));
        let promise = trace.promise_behind(id);
        let key = match (life.job.trigger, card.kind, life.job.source) {
            _ if trace.is_the_librarys(id) => "say-queue-library",
            (Trigger::Settled(_), CardKind::Await { .. }, _) => "say-queue-await",
            (Trigger::Settled(_), ..) => "say-queue-settled",
            (_, CardKind::Await { .. }, _) => "say-queue-await-at-once",
            (_, CardKind::Reaction { .. }, _) => "say-queue-already",
            (_, CardKind::Adopt { .. }, _) => "say-queue-adopt",
            (_, CardKind::Internal, _) => "say-queue-internal",
            (Trigger::Outside, ..) => "say-queue-outside",
            (Trigger::Letter { .. }, CardKind::Api { api, .. }, _) if trace.texts[api] == "message" => {
                "say-queue-letter"
            }
            (Trigger::Letter { .. }, ..) => "say-queue-news",
            (_, _, Source::User) => "say-queue-user",
            (_, _, Source::Frame) => "say-queue-frame",
            (Trigger::Due(_), _, Source::Timer) => "say-queue-timer",
            (Trigger::Due(_), CardKind::Api { api, .. }, _) if super::cards::reads_body(&trace.texts[api]) => {
                "say-queue-done"
            }
            (Trigger::Due(wait), _, Source::Network) if super::cards::is_request(trace, trace.waits[wait]) => {
                "say-queue-reply"
            }
            (_, _, Source::Network)
                if trace.host == crate::program::Host::Node || life.job.trigger != Trigger::Direct =>
            {
                "say-queue-socket"
            }
            (Trigger::Due(_), _, Source::Idle) => "say-queue-idle",
            (Trigger::Due(_), ..) => "say-queue-done",
            _ if card.callback.is_none() => "say-queue-host",
            _ => "say-queue-direct",
        };
        let at = trace.seek(life.queued_at);
        let api = if let CardKind::Api { api, .. } = card.kind { trace.texts[api].as_str() } else { "" };
        say!(
            self,
            key,
            name = if matches!(trace.card_label(card), Label::Hidden(_)) {
                say!(self, "hidden-microtask", label = code(&self.card_title(trace, card)))
            } else {
                self.card_title(trace, card)
            },
            queue = self.lane_name(trace.lane_of(id)),
            api = api,
            detail =
                if let CardKind::Api { detail: Some(detail), .. } = card.kind { &trace.texts[detail] } else { api },
            thread = if let Trigger::Letter { from, .. } = life.job.trigger {
                self.thread_name(from)
            } else {
                String::new()
            },
            place = card.site.map(|site| self.place(trace, site)).unwrap_or_default(),
            now = self.duration(at.step().time_ns),
            promise = promise.map(|promise| trace.object_name(promise)).unwrap_or_default(),
            state = promise.map(|promise| self.state_name(at.promise_state(promise))).unwrap_or_default(),
        )
    }

    pub fn cause(self, trace: &Trace, cause: Cause) -> Sentence {
        let at = trace.seek(cause.step());
        match (cause, at.step().event) {
            (Cause::Script(_), _) => Sentence(say!(self, "cause-script")),
            (_, Event::Settle { promise, .. }) => Sentence(self.say_settled(at, promise)),
            _ => self.sentence(at),
        }
    }

    /// Why the work of this turn was queued, and why it runs now and no sooner, each with the step that shows it.
    pub fn why_now(self, at: Snapshot) -> Vec<(Sentence, u32)> {
        let (trace, turn) = (at.trace, at.turn());
        let Some(job) = turn.job else {
            let reason = if turn.work == Work::Script {
                Sentence(say!(self, "why-script"))
            } else {
                self.sentence(trace.seek(turn.from))
            };
            return vec![(reason, turn.from)];
        };
        let JobLife { queued_at, dequeued_at, .. } = trace.jobs[job];
        let taken = dequeued_at.unwrap_or(turn.from);
        let late = trace.lateness(job).map(|(late_ns, culprit)| {
            let turn = &trace.turns[culprit];
            let culprit = turn.job.map_or_else(|| say!(self, "the-script"), |job| code(&self.job_title(trace, job)));
            let late = self.duration(late_ns);
            (
                Sentence(say!(self, "why-late", name = self.job_title(trace, job), late = late, culprit = culprit)),
                turn.from,
            )
        });
        let queued = (Sentence(self.say_queued(trace, job)), queued_at);
        [queued].into_iter().chain(late).chain([(self.sentence(trace.seek(taken)), taken)]).collect()
    }

    pub fn obstacle(self, trace: &Trace, obstacle: Obstacle) -> Sentence {
        Sentence(match obstacle {
            Obstacle::NotDue { left_ns } => say!(self, "wait-not-due", left = self.duration(left_ns)),
            Obstacle::NoEvent => say!(self, "wait-no-event"),
            Obstacle::Pending(promise) => say!(self, "wait-pending", promise = trace.object_name(promise)),
            Obstacle::StackBusy(frame) => {
                say!(self, "wait-stack-busy", who = self.who(trace, trace.frames[frame].site))
            }
            Obstacle::Ahead { queue, count } => say!(self, "wait-ahead", queue = self.queue_name(queue), count = count),
            Obstacle::NextFrame => say!(self, "wait-next-frame"),
            Obstacle::None => say!(self, "wait-none"),
        })
    }

    pub fn finding(self, trace: &Trace, finding: &Finding) -> Sentence {
        Sentence(match finding.kind {
            FindingKind::LongTask { duration_ns, lost_frames: Some(frames) } => {
                say!(self, "finding-long-task", duration = self.duration(duration_ns), frames = grouped(frames))
            }
            FindingKind::LongTask { duration_ns, .. } => {
                say!(self, "finding-long-callback", duration = self.duration(duration_ns))
            }
            FindingKind::Starvation { microtasks, starved } => {
                say!(
                    self,
                    "finding-starvation",
                    count = grouped(microtasks as u64),
                    name = self.job_title(trace, starved)
                )
            }
            FindingKind::LayoutThrashing { layouts } => {
                say!(self, "finding-thrashing", count = grouped(layouts as u64))
            }
            FindingKind::NeverSettled { function } => {
                say!(self, "finding-never-settled", who = self.who(trace, function))
            }
            FindingKind::Unhandled(promise) => say!(self, "finding-unhandled", promise = trace.object_name(promise)),
        })
    }

    pub fn orders_heading(self, orders: &Orders) -> String {
        match orders.certainty() {
            Certainty::Open => {
                tr!(self, if orders.complete { "orders-count" } else { "orders-at-least" }, count = orders.orders.len())
            }
            _ if orders.leans_on.iter().any(|it| it.guess == Guess::Random) => tr!(self, "order-is-random"),
            single => tr!(self, &format!("order-is-{}", slug(single))),
        }
    }

    /// Of two orders, says what goes first in each. `number` counts from 1.
    pub fn order_name(self, orders: &Orders, number: usize) -> String {
        match orders
            .orders
            .last()
            .and_then(|order| order.swap)
            .map(|swap| (swap.taken.source, swap.usual.source))
            .filter(|(other, usual)| orders.orders.len() == 2 && other != usual)
        {
            Some((other, usual)) => {
                let name = tr!(self, "order-first", source = self.source_name(if number == 1 { usual } else { other }));
                name.char_indices().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }).collect()
            }
            None => tr!(self, "order-heading", number = number),
        }
    }

    /// Why there is more than one order, or only one.
    pub fn orders_reason(self, trace: &Trace, orders: &Orders) -> String {
        let swaps = orders.orders.iter().filter_map(|order| Some((order.choices.len(), order.swap?)));
        let fewest = swaps.clone().map(|(choices, _)| choices).min();
        let mut sentences: Vec<String> = Vec::new();
        for (_, swap) in swaps.filter(|(choices, _)| Some(*choices) == fewest) {
            let reason = self.swap_reason(trace, swap);
            if sentences.len() < 2 && !sentences.contains(&reason) {
                sentences.push(reason);
            }
        }
        match orders.certainty() {
            Certainty::Guaranteed => sentences.push(tr!(self, "orders-guaranteed")),
            Certainty::Usual => {
                let guesses: Vec<String> =
                    orders.leans_on.iter().map(|assumption| self.assumption(assumption)).collect();
                sentences.push(tr!(self, "orders-usual", guesses = guesses.join("; ")));
            }
            Certainty::Open | Certainty::Unknown if !orders.complete => sentences.push(tr!(self, "orders-cut-short")),
            _ => {}
        }
        sentences.join(" ")
    }

    fn swap_reason(self, trace: &Trace, Swap { taken, usual }: Swap) -> String {
        let key = match taken.reason {
            Reason::Stall => format!("orders-stall-{}", slug(trace.host)),
            Reason::Sources if taken.source == usual.source => "orders-close".into(),
            Reason::Close if taken.source != usual.source => "orders-sources".into(),
            reason => format!("orders-{}", slug(reason)),
        };
        tr!(self, &key, first = self.source_name(taken.source), second = self.source_name(usual.source))
    }

    fn assumption(self, Assumption { guess, subject, duration_ns, .. }: &Assumption) -> String {
        let duration = self.duration(*duration_ns);
        tr!(self, &format!("guess-{}", slug(guess)), subject = snippet(subject, 60), duration = duration)
    }

    pub fn notice(self, trace: &Trace, notice: &Notice) -> String {
        let other = tr!(self, &format!("host-name-{}", slug(trace.host.other())));
        tr!(self, &format!("notice-{}", slug(notice.kind)), subject = snippet(&notice.subject, 80), other = other)
    }
}
