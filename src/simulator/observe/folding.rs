//! The budget of detail. A loop, a recursion or a built-in's callbacks that have used it up run on as one folded step.
//!
//! Meanwhile statements and plain calls leave no records. What prints, schedules, settles or suspends still does.

use std::ops::Range;
use std::time::{Duration, Instant};

use boa_engine::{Context, JsObject, JsResult, JsValue, Source};
use rustc_hash::FxHashMap;

use super::{Agent, with};
use crate::simulator::instrument::probe::IS_FOLDING;
use crate::trace::*;

/// Fewer rounds or callbacks than this are each of interest, however much each does.
const MANY: u32 = 8;
const LEAST_DETAIL: u32 = 1_000;
/// Workers come in numbers, and are there for heavy work.
const WORKER_HALVINGS: u32 = 3;
/// A loop that seems endless gets this share of the run's real time.
const ENDLESS_SHARE: u32 = 7;

#[derive(Default)]
pub(super) struct Folding {
    /// The outermost repetition that is under way.
    repetition: Option<Repetition>,
    /// Set while that is folded: the time at which it began to be.
    since_ns: Option<u64>,
    pub deadline: Option<Instant>,
    folds: u32,
    /// For each function, where on the stack its outermost call was.
    outermost: FxHashMap<SiteId, usize>,
    /// What the trace has yet to learn.
    pub variables: FxHashMap<(ScopeId, u32), JsValue>,
    is_heap_outdated: bool,
    /// What the program's twins take it to be.
    is_published: bool,
}

struct Repetition {
    /// Its call's place on the stack, and the step at which that came there.
    index: usize,
    entered_at: u32,
    kind: Kind,
    since_step: u32,
}

enum Kind {
    Loop { site: SiteId, code: Range<u32>, around: ScopeId, seems_endless: bool },
    Recursion,
    Callbacks,
}

struct Switch(JsObject);

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let switch = context.eval(Source::from_bytes(&format!("(is => {IS_FOLDING} = is)")))?.to_object(context)?;
    context.insert_data(Switch(switch));
    Ok(())
}

/// Tells the twins whether to run, if that has changed.
pub fn publish(context: &mut Context) {
    let news = with(|agent| {
        let is_folding = agent.is_folding();
        if !is_folding {
            agent.catch_up(context);
        }
        (std::mem::replace(&mut agent.folding.is_published, is_folding) != is_folding).then_some(is_folding)
    });
    if let Some((is_folding, switch)) = news.zip(context.get_data::<Switch>().map(|switch| switch.0.clone())) {
        let _ = switch.call(&JsValue::undefined(), &[is_folding.into()], context);
        super::imports::follow(context);
    }
}

impl Agent {
    pub fn is_folding(&self) -> bool {
        self.folding.since_ns.is_some()
    }

    pub(super) fn is_folded_loop(&self, site: SiteId) -> bool {
        matches!(self.folding.repetition, Some(Repetition { kind: Kind::Loop { site: folded, .. }, .. }) if folded == site)
    }

    pub(super) fn must_publish(&self) -> bool {
        self.folding.is_published != self.is_folding()
    }

    /// A step that a fold leaves out.
    pub(super) fn detail(&mut self, event: Event) {
        if !self.is_folding() {
            self.step(event);
        }
    }

    /// A loop of the top call begins a round.
    pub(super) fn note_round(&mut self, site: SiteId, end: u32, round: u32, around: ScopeId, seems_endless: bool) {
        if !self.is_repeating() && round >= MANY {
            let code = self.code.sites[site].start..end;
            self.begin_repetition(self.stack.calls.len() - 1, Kind::Loop { site, code, around, seems_endless });
        }
        self.fold_if_due();
    }

    /// One of the program's functions has come on the stack.
    pub(super) fn note_call(&mut self, function: SiteId) {
        let (top, is_repeating) = (self.stack.calls.len() - 1, self.is_repeating());
        let calls = &mut self.stack.calls;
        let outermost = self.folding.outermost.entry(function).or_insert(top);
        if calls.get(*outermost).is_none_or(|call| call.origin != function) {
            *outermost = top;
        }
        let outermost = *outermost;
        let callbacks = calls[..top].last_mut().filter(|caller| caller.activation.is_none()).map_or(0, |caller| {
            caller.callbacks += 1;
            caller.callbacks
        });
        match &mut self.folding.repetition {
            Some(it) if is_repeating && outermost < top && outermost <= it.index => {
                (it.index, it.entered_at, it.kind) = (outermost, calls[outermost].entered_at, Kind::Recursion)
            }
            _ if is_repeating => {}
            _ if outermost < top => self.begin_repetition(outermost, Kind::Recursion),
            _ if callbacks >= MANY => self.begin_repetition(top - 1, Kind::Callbacks),
            _ => {}
        }
        self.fold_if_due();
    }

    fn begin_repetition(&mut self, index: usize, kind: Kind) {
        let (entered_at, since_step) = (self.stack.calls[index].entered_at, self.run.steps());
        self.folding.repetition = Some(Repetition { index, entered_at, kind, since_step });
    }

    fn is_repeating(&mut self) -> bool {
        let is_under_way = |it: &Repetition| {
            let call = self.stack.calls.get(it.index).filter(|call| call.entered_at == it.entered_at);
            call.is_some_and(|call| !matches!(&it.kind, Kind::Loop { code, .. } if !code.contains(&self.code.sites[call.site].start)))
        };
        self.folding.repetition = self.folding.repetition.take().filter(is_under_way);
        self.folding.repetition.is_some()
    }

    /// The budget halves with each fold, and as the run grows. It counts from the repetition's own start, so that an
    /// edit elsewhere leaves a kernel's inputs as they were.
    fn fold_if_due(&mut self) {
        let Some(it) = &self.folding.repetition else { return };
        let (limits, steps) = (self.run.program.limits, self.run.steps());
        let halvings =
            self.folding.folds + steps / limits.detail.max(1) / 2 + WORKER_HALVINGS * u32::from(self.run.is_worker());
        let budget = limits.detail.unbounded_shr(halvings).max(LEAST_DETAIL.min(limits.detail));
        if steps - it.since_step >= budget {
            let patience = Duration::from_millis((limits.wall_ms / ENDLESS_SHARE).into());
            let seems_endless = matches!(it.kind, Kind::Loop { seems_endless: true, .. });
            self.folding.deadline = seems_endless.then(|| Instant::now() + patience);
            (self.folding.since_ns, self.folding.is_heap_outdated) = (Some(self.run.clock.now_ns), true);
            self.folding.folds += 1;
        }
    }

    /// Ends the fold if a probe at `site` is outside it, or if `is_leaving` says that the folded code itself stops there.
    pub(super) fn check_fold(&mut self, depth: usize, site: SiteId, is_leaving: bool, context: &mut Context) {
        let Some(it) = self.folding.repetition.as_ref().filter(|_| self.is_folding()) else { return };
        let is_inside = match (depth.cmp(&self.stack.calls[it.index].depth), &it.kind) {
            (std::cmp::Ordering::Equal, Kind::Loop { code, .. }) => {
                !is_leaving && code.contains(&self.code.sites[site].start)
            }
            (std::cmp::Ordering::Equal, Kind::Recursion) => !is_leaving,
            (order, _) => order.is_gt(),
        };
        let is_out_of_time = self.run.is_out_of_time();
        if !is_inside || is_out_of_time {
            self.sync(self.stack.calls[it.index].depth);
            self.catch_up(context);
            self.end_fold();
        }
    }

    /// Ends the fold if it belongs to the top call, which is about to leave.
    pub(super) fn end_fold_of_top(&mut self) {
        if self.folding.repetition.as_ref().is_some_and(|it| it.index + 1 == self.stack.calls.len()) {
            self.end_fold();
        }
    }

    fn end_fold(&mut self) {
        let Some((since_ns, it)) = self.folding.since_ns.zip(self.folding.repetition.as_ref()) else { return };
        let (index, place) =
            (it.index, if let Kind::Loop { site, around, .. } = it.kind { Some((site, around)) } else { None });
        while self.stack.calls.last().is_some_and(|top| top.is_folded) {
            self.stack.calls.pop();
        }
        if let Some((site, around)) = place {
            (self.stack.calls[index].site, self.stack.calls[index].scope) = (site, Some(around));
        }
        self.settle_charges();
        self.run.usage.note_folded();
        self.step(Event::Folded { duration_ns: self.run.clock.now_ns - since_ns });
        (self.folding.since_ns, self.folding.repetition, self.folding.deadline) = (None, None, None);
    }

    fn catch_up(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.folding.is_heap_outdated) {
            for ((scope, slot), value) in std::mem::take(&mut self.folding.variables) {
                self.store(scope, slot, &value, context);
            }
            self.refresh_all(context);
        }
    }
}
