//! Watches Boa's promises: which are made, how they settle, and what each of its opaque jobs is for.

use boa_engine::builtins::promise::{OperationType, Promise, PromiseState};
use boa_engine::context::HostHooks;
use boa_engine::job::{JobCallback, PromiseJob};
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{Context, Finalize, JsArgs, JsData, JsObject, JsResult, JsValue, NativeFunction, Trace};
use rustc_hash::{FxHashMap, FxHashSet};

use super::stack::Exit;
use super::{Agent, call_shielded, errors, synced, with};
use crate::simulator::compat::{local_times, shield};
use crate::simulator::native;
use crate::simulator::native::Peek;
use crate::trace::*;

#[derive(Clone, Copy, Trace, Finalize)]
#[boa_gc(unsafe_no_drop)]
pub(super) struct ReactionId(usize);

/// Kept with a job's callback, to find its card and its `Agent::ambient` when the job runs.
#[derive(Trace, Finalize, JsData)]
struct Tag(ReactionId, Option<JsObject>);

#[derive(Default)]
pub struct Promises {
    /// While Boa loads and starts modules, the depth that it does so from. Promises made there are no part of the program.
    pub loading_at: Option<usize>,
    /// Rejected with no handler and not yet reported, each with its place in the order of rejection.
    pub unhandled: FxHashMap<ObjectId, u32>,
    rejections: u32,
    rejections_told: u32,
    pub reported: FxHashSet<ObjectId>,
    pub handled_late: Vec<ObjectId>,
    reactions: Vec<Option<(CardId, CardKind)>>,
    /// By the index of an object. Promises settle roughly in order, so a list is read faster than a map.
    pending: Vec<Pending>,
    /// The intercepted built-in that is running, and the depth that it was called from.
    activity: Option<(usize, Activity)>,
    /// Jobs that wait for the step that explains them, before their own.
    pub unannounced: Vec<PromiseJob>,
    unidentified: Option<JobId>,
    running: Option<CardKind>,
    /// The last promise made, and the depth at which that happened.
    newest: Option<(ObjectId, usize)>,
    combining: Option<Combining>,
    finally_callback: Option<JsValue>,
    /// Boa calls these through a function of its own.
    finally_cards: FxHashMap<CardId, Option<ObjectId>>,
    resolving_functions: Vec<JsValue>,
}

#[derive(Clone, Default)]
struct Pending {
    /// Whether the program made it, as opposed to the engine.
    is_named: bool,
    /// A reaction with no fitting handler is recognised by the promise that it settles.
    settled_by: Option<ReactionId>,
    /// The newest of those that wait for it, and how many do.
    waiter: Option<Waiter>,
    waiters: u32,
    /// How many promises it combines.
    inputs: u32,
}

/// A call of `Promise.all` or its kin that is under way.
#[derive(Clone, Copy)]
struct Combining {
    kind: Combinator,
    /// That at which it subscribes to its inputs.
    depth: usize,
    result: Option<ObjectId>,
}

/// What goes on when a promise settles.
#[derive(Clone, Copy)]
pub(super) enum Waiter {
    Call(ScopeId),
    Promise(ObjectId),
    Combinator { promise: ObjectId, kind: Combinator, index: u32 },
}

impl Promises {
    pub(super) fn sole_waiter(&self, promise: ObjectId) -> Option<Waiter> {
        self.pending.get(promise.index()).filter(|pending| pending.waiters == 1)?.waiter
    }

    /// The promise that the running reaction will settle.
    pub(super) fn settling(&self) -> Option<ObjectId> {
        if let CardKind::Reaction { derived, .. } = self.running? { derived } else { None }
    }

    fn pending(&mut self, promise: ObjectId) -> &mut Pending {
        self.pending.resize(self.pending.len().max(promise.index() + 1), Pending::default());
        &mut self.pending[promise.index()]
    }

    /// The number of the newest rejection, if there are unhandled ones that the host has not yet heard of.
    pub fn take_news_of_rejections(&mut self) -> Option<u32> {
        let is_news = std::mem::replace(&mut self.rejections_told, self.rejections) != self.rejections;
        (is_news && !self.unhandled.is_empty()).then_some(self.rejections)
    }
}

#[derive(Clone, Copy)]
enum Activity {
    Then(ReactionId),
    /// With the reaction, once `resolve` has found a thenable.
    Resolve(Option<ReactionId>),
}

/// The executor that hands Boa's resolving functions to us.
struct Capture(JsObject);

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let capture = NativeFunction::from_fn_ptr(|_, args, _| {
        with(|agent| agent.promises.resolving_functions.extend_from_slice(args));
        Ok(JsValue::undefined())
    });
    context.insert_data(Capture(native::function("", 2, capture, context)));
    native::intercept_at("Promise", context, construct)?;
    native::intercept_at("Promise.prototype.then", context, then)?;
    native::intercept_at("Promise.prototype.finally", context, |this, args, original, context| {
        with(|agent| agent.promises.finally_callback = Some(args.get_or_undefined(0).clone()));
        let result = original.call(this, args, context);
        with(|agent| agent.promises.finally_callback = None);
        result
    })?;
    for kind in Combinator::ALL {
        native::intercept_at(kind.name(), context, move |this, args, original, context| {
            let combining = Combining { kind, depth: shield::depth_inside(context), result: None };
            let outer = with(|agent| agent.promises.combining.replace(combining));
            let result = original.call(this, args, context);
            with(|agent| agent.promises.combining = outer);
            result
        })?;
    }
    native::intercept_at("Promise.withResolvers", context, |this, args, original, context| {
        let made = original.call(this, args, context)?.to_object(context)?;
        let parts =
            ["promise", "resolve", "reject"].map(|name| native::peek(&made, &native::key(name)).found()?.as_object());
        if let [Some(promise), Some(resolve), Some(reject)] = parts {
            with(|agent| agent.promise_id(&promise).map(|promise| agent.name_resolvers(promise, &[resolve, reject])));
        }
        Ok(made.into())
    })?;
    Ok(())
}

pub fn state_of(promise: &JsObject) -> PromiseState {
    JsPromise::from_object(promise.clone()).map_or(PromiseState::Pending, |promise| promise.state())
}

fn construct(new_target: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let new_target = new_target
        .as_object()
        .ok_or_else(|| native::type_error("Promise constructor cannot be invoked without 'new'"))?;
    let executor = args.get_or_undefined(0);
    let executor = executor.as_callable().ok_or_else(|| {
        native::type_error(format!("Promise resolver {} is not a function", native::describe(executor)))
    })?;
    let capture =
        context.get_data::<Capture>().filter(|_| with(|agent| agent.is_watching_promises(native::depth(context))));
    let Some(capture) = capture.map(|capture| capture.0.clone()) else {
        return Ok(original.construct(args, Some(&new_target), context)?.into());
    };
    let promise = original.construct(&[capture.into()], Some(&new_target), context)?;
    let resolvers = with(|agent| {
        let id = agent.add_promise(&promise, native::depth(context));
        let resolvers = watch_resolvers(id, &agent.promises.resolving_functions, context);
        agent.promises.resolving_functions.clear();
        if !agent.is_built_in(&executor, context) {
            agent.name_resolvers(id, &resolvers);
        }
        resolvers
    });
    run_executor(&executor, &JsValue::undefined(), resolvers, context)?;
    Ok(promise.into())
}

/// Boa's own handlers need no shield, and one that resumes a call must be just above that call.
fn call_handler(handler: &JsObject, this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let result = if handler.is::<NativeFunctionObject>() {
        handler.call(this, args, context)
    } else {
        call_shielded(handler, this, args, context)
    };
    result.map_err(|error| errors::finished(error, context))
}

fn run_executor(
    executor: &JsObject,
    this: &JsValue,
    [resolve, reject]: [JsObject; 2],
    context: &mut Context,
) -> JsResult<JsValue> {
    call_handler(executor, this, &[resolve.into(), reject.clone().into()], context).or_else(|error| {
        let reason = errors::thrown_value(error, context);
        reject.call(&JsValue::undefined(), &[reason], context)
    })
}

fn watch_resolvers(promise: ObjectId, originals: &[JsValue], context: &Context) -> [JsObject; 2] {
    [0, 1].map(|index| {
        let body = move |_: &JsValue, args: &[JsValue], original: &JsValue, context: &mut Context| match original
            .as_object()
        {
            Some(original) => settle(promise, &original, args.get_or_undefined(0), context),
            None => Ok(JsValue::undefined()),
        };
        native::function(
            "",
            1,
            NativeFunction::from_copy_closure_with_captures(body, originals[index].clone()),
            context,
        )
    })
}

/// Calls a built-in with `activity` set, and returns its result and what the activity became.
fn during(
    activity: Activity,
    depth: usize,
    context: &mut Context,
    call: impl FnOnce(&mut Context) -> JsResult<JsValue>,
) -> (JsResult<JsValue>, Option<Activity>) {
    let outer = synced(context, |agent, _| agent.promises.activity.replace((depth, activity)));
    let result = call(context);
    (result, with(|agent| std::mem::replace(&mut agent.promises.activity, outer)).map(|(_, activity)| activity))
}

fn settle(promise: ObjectId, original: &JsObject, value: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let object = with(|agent| {
        agent.reword(value, context);
        let settled_by = agent.promises.pending(promise).settled_by.take();
        if let Some(reaction) = settled_by.and_then(|reaction| agent.promises.reactions[reaction.0]) {
            agent.identify(reaction, None);
        }
        agent.object(promise).clone()
    });
    let was_pending = state_of(&object) == PromiseState::Pending;
    let (this, args) = (&JsValue::undefined(), std::slice::from_ref(value));
    let runs_getter =
        value.as_object().is_some_and(|value| matches!(native::peek(&value, &native::key("then")), Peek::Unknown));
    let depth = if runs_getter { shield::depth_inside(context) } else { native::depth(context) };
    let (result, activity) = during(Activity::Resolve(None), depth, context, |context| {
        if runs_getter { call_shielded(original, this, args, context) } else { original.call(this, args, context) }
    });
    with(|agent| match (state_of(&object), activity, value.as_object()) {
        (PromiseState::Fulfilled(value), ..) if was_pending => agent.settled(promise, true, &value, context),
        (PromiseState::Rejected(reason), ..) if was_pending => agent.settled(promise, false, &reason, context),
        (_, Some(Activity::Resolve(Some(reaction))), Some(thenable)) => {
            let leader = agent.object_id(&thenable, context);
            agent.step(Event::Follow { promise, leader });
            let card = agent.reaction_card(reaction, CardKind::Adopt { promise, leader }, None);
            agent.announce_jobs(Some((Trigger::Direct, Some(card))));
        }
        _ => {}
    });
    result
}

fn then(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let (reaction, finally_callback) = with(|agent| (agent.new_reaction(), agent.promises.finally_callback.take()));
    let derived =
        during(Activity::Then(reaction), native::depth(context), context, |context| original.call(this, args, context))
            .0?;
    with(|agent| {
        let promise = agent.promise_id(&this.as_object()?)?;
        let derived = derived.as_object().and_then(|derived| agent.promise_id(&derived));
        let combining = agent.promises.combining.filter(|it| it.depth == native::depth(context));
        let role = agent.role(args, finally_callback.is_some(), combining);
        let callback = finally_callback.as_ref().or(args.iter().find(|handler| handler.is_callable()));
        let callback = callback.filter(|_| matches!(role, Role::Then | Role::Catch | Role::Finally));
        let callback = callback.and_then(|callback| agent.callback_id(callback, context));
        let combined = combining.and_then(|combining| combining.result);
        let kind = CardKind::Reaction { role, promise, derived: combined.or(derived) };
        let card = agent.reaction_card(reaction, kind, callback);
        if role == Role::Finally {
            agent.promises.finally_cards.insert(card, callback);
        }
        if let Some(derived) = derived {
            agent.promises.pending(derived).settled_by = Some(reaction);
        }
        if agent.promises.unannounced.is_empty() {
            agent.step(Event::Subscribe(card));
        }
        agent.announce_jobs(Some((Trigger::Direct, Some(card))));
        Some(())
    });
    Ok(derived)
}

impl Agent {
    fn is_watching_promises(&self, depth: usize) -> bool {
        let is_in_module =
            |loading_at| self.stack.calls.iter().any(|call| loading_at < call.depth && call.depth <= depth);
        self.promises.loading_at.is_none_or(is_in_module)
    }

    fn add_promise(&mut self, object: &JsObject, depth: usize) -> ObjectId {
        // A call that began to await makes no more promises: this one is the next call's, at the same depth.
        let has_left = self.stack.calls.last().is_some_and(|top| top.awaiting.is_some() && top.depth == depth);
        self.sync(depth - usize::from(has_left));
        let promise = self.track(object, ObjectKind::Promise, "Promise");
        self.promises.newest = Some((promise, depth));
        if let Some(combining) = &mut self.promises.combining {
            combining.result.get_or_insert(promise);
        }
        // `await` wraps a value that is no promise in one.
        if let Some(top) = self.stack.calls.last_mut().filter(|top| top.flavour.is_async && top.depth == depth) {
            top.awaited.get_or_insert(promise);
        }
        if let Some(call) = self.stack.calls.last_mut().filter(|call| call.activation.is_none() && call.made.is_none())
        {
            call.made = Some(promise);
            let site = call.origin;
            self.name_origin(promise, site);
        }
        promise
    }

    /// An async function's promise is made just before its body starts.
    pub(super) fn claim_promise(&mut self, site: SiteId, depth: usize) -> Option<ObjectId> {
        let (promise, _) = self.promises.newest.take_if(|(_, made_at)| *made_at == depth)?;
        self.name_origin(promise, site);
        Some(promise)
    }

    fn name_origin(&mut self, promise: ObjectId, site: SiteId) {
        self.promises.pending(promise).is_named = true;
        self.run.record(Record::Origin { promise, site });
    }

    fn name_resolvers(&mut self, promise: ObjectId, resolvers: &[JsObject; 2]) {
        for (function, name) in resolvers.iter().zip(["resolve", "reject"]) {
            self.track(function, ObjectKind::Resolver(promise), name);
        }
    }

    fn role(&self, handlers: &[JsValue], is_finally: bool, combining: Option<Combining>) -> Role {
        match self.promises.running.filter(|_| self.stack_is_empty()) {
            _ if is_finally => Role::Finally,
            _ if let Some(Combining { kind, .. }) = combining => Role::Combine(kind),
            Some(CardKind::Adopt { .. }) => Role::Forward,
            Some(CardKind::Reaction { role: Role::Finally, .. }) => Role::AfterFinally,
            _ if !handlers.get_or_undefined(0).is_callable() && handlers.get_or_undefined(1).is_callable() => {
                Role::Catch
            }
            _ => Role::Then,
        }
    }

    fn settled(&mut self, promise: ObjectId, fulfilled: bool, value: &JsValue, context: &mut Context) {
        self.reword(value, context);
        let value = self.value(value, context);
        self.run.record(Record::Settlement { promise, value });
        if self.promises.pending(promise).is_named || !fulfilled || !self.promises.unannounced.is_empty() {
            self.step(Event::Settle { promise, fulfilled });
        } else {
            self.run.record(Record::Fulfilled(promise));
        }
        self.announce_jobs(Some((Trigger::Settled(promise), None)));
    }

    fn new_reaction(&mut self) -> ReactionId {
        self.promises.reactions.push(None);
        ReactionId(self.promises.reactions.len() - 1)
    }

    fn reaction_card(&mut self, reaction: ReactionId, kind: CardKind, callback: Option<ObjectId>) -> CardId {
        let card = self.card(kind, callback);
        self.promises.reactions[reaction.0] = Some((card, kind));
        if let Some(promise) = kind.awaited() {
            let waiter = self.waiter(kind);
            let pending = self.promises.pending(promise);
            (pending.waiter, pending.waiters) = (waiter, pending.waiters + 1);
        }
        card
    }

    fn waiter(&mut self, kind: CardKind) -> Option<Waiter> {
        Some(match (kind, self.promises.running) {
            (CardKind::Await { activation, .. }, _) => Waiter::Call(activation),
            (CardKind::Reaction { role: Role::Forward, .. }, Some(CardKind::Adopt { promise, .. })) => {
                Waiter::Promise(promise)
            }
            (CardKind::Reaction { role: Role::Combine(kind), derived: Some(promise), .. }, _) => {
                let inputs = &mut self.promises.pending(promise).inputs;
                Waiter::Combinator { promise, kind, index: std::mem::replace(inputs, *inputs + 1) }
            }
            (CardKind::Reaction { derived, .. }, _) => Waiter::Promise(derived?),
            _ => return None,
        })
    }

    /// Outside `then` and `resolve`, Boa makes callbacks for `await`, and in `for await` some of its own before them.
    fn await_reaction(&mut self, depth: usize) -> ReactionId {
        self.sync(depth);
        let reaction = self.new_reaction();
        if let Some(top) = self.stack.calls.last_mut().filter(|top| top.flavour.is_async && top.depth == depth) {
            top.awaiting = Some(reaction);
        }
        reaction
    }

    /// `last` is the second of the two callbacks that an `await` makes, for fulfilment and for rejection.
    pub(super) fn await_card(&mut self, last: ReactionId, activation: ScopeId, promise: Option<ObjectId>) -> CardId {
        let card = self.reaction_card(last, CardKind::Await { activation, promise }, None);
        self.promises.reactions[last.0 - 1] = self.promises.reactions[last.0];
        card
    }

    pub(super) fn announce_jobs(&mut self, cause: Option<(Trigger, Option<CardId>)>) {
        if self.promises.unannounced.is_empty() {
            return;
        }
        let (trigger, card) = cause.unwrap_or((Trigger::Direct, None));
        for job in std::mem::take(&mut self.promises.unannounced) {
            self.queue_urgent(
                Job { source: Source::Microtask, card, trigger },
                Box::new(|id, context| run_job(job, id, context)),
            );
        }
    }

    fn identify(&mut self, (card, kind): (CardId, CardKind), callback: Option<ObjectId>) {
        if let Some(job) = self.promises.unidentified.take() {
            self.promises.running = Some(kind);
            self.run.record(Record::Identify { job, card, callback });
        }
    }

    /// A promise and the reason that it was rejected with.
    pub fn rejection(&self, promise: ObjectId) -> [JsValue; 2] {
        let object = self.object(promise);
        [object.clone().into(), state_of(object).as_rejected().cloned().unwrap_or_default()]
    }
}

fn run_job(job: PromiseJob, id: JobId, context: &mut Context) -> JsResult<()> {
    with(|agent| agent.promises.unidentified = Some(id));
    let result = job.call(context).map_err(|error| errors::finished(error, context));
    synced(context, |agent, _| (agent.promises.unidentified, agent.promises.running) = (None, None));
    result.map(drop)
}

pub struct Hooks;

impl HostHooks for Hooks {
    fn make_job_callback(&self, callback: JsFunction, context: &mut Context) -> JobCallback {
        let depth = native::depth(context);
        let reaction = with(|agent| match agent.promises.activity.filter(|(at, _)| *at == depth) {
            Some((_, Activity::Then(reaction))) => reaction,
            Some((_, Activity::Resolve(_))) => {
                let reaction = agent.new_reaction();
                agent.promises.activity = Some((depth, Activity::Resolve(Some(reaction))));
                reaction
            }
            None => agent.await_reaction(depth),
        });
        JobCallback::new(callback, Tag(reaction, with(|agent| agent.ambient.clone())))
    }

    fn call_job_callback(
        &self,
        job: &JobCallback,
        this: &JsValue,
        args: &[JsValue],
        context: &mut Context,
    ) -> JsResult<JsValue> {
        let callback: &JsObject = job.callback();
        let reaction = job.host_defined().downcast_ref::<Tag>().and_then(|Tag(id, ambient)| {
            with(|agent| {
                agent.ambient.clone_from(ambient);
                Some((id.0, agent.promises.reactions[id.0]?))
            })
        });
        let Some((index, (card, kind))) = reaction else { return call_handler(callback, this, args, context) };
        let awaits_needlessly = with(|agent| {
            let shown = match kind {
                CardKind::Reaction { role: Role::Then | Role::Catch, .. } => Some(agent.object_id(callback, context)),
                CardKind::Adopt { .. } if !agent.is_built_in(callback, context) => {
                    Some(agent.object_id(callback, context))
                }
                _ => agent.promises.finally_cards.remove(&card).flatten(),
            };
            agent.identify((card, kind), shown);
            let CardKind::Await { activation, .. } = kind else { return false };
            let is_rejected = agent.promises.reactions[..index]
                .last()
                .is_some_and(|first| first.is_some_and(|(same, _)| same == card));
            agent.resume(activation, native::depth(context) + 1, is_rejected.then_some(Exit::Throw));
            agent.ends_delegation(activation, is_rejected, args.get_or_undefined(0))
        });
        let CardKind::Adopt { promise, .. } = kind else {
            let result = call_handler(callback, this, args, context);
            if let Some(job) = awaits_needlessly.then(|| with(Agent::skip_await)).flatten() {
                job.call(context)?;
            }
            return synced(context, |_, _| result);
        };
        let resolvers = watch_resolvers(promise, args, context);
        with(|agent| (!agent.is_built_in(callback, context)).then(|| agent.name_resolvers(promise, &resolvers)));
        run_executor(callback, this, resolvers, context)
    }

    fn promise_rejection_tracker(&self, promise: &JsObject<Promise>, operation: OperationType, _: &mut Context) {
        with(|agent| {
            let Some(id) = agent.promise_id(&promise.clone().upcast()) else { return };
            let promises = &mut agent.promises;
            match operation {
                OperationType::Reject => {
                    promises.rejections += 1;
                    promises.unhandled.insert(id, promises.rejections);
                }
                OperationType::Handle if promises.reported.remove(&id) => promises.handled_late.push(id),
                OperationType::Handle => _ = promises.unhandled.remove(&id),
            }
        });
    }

    fn local_timezone_offset_seconds(&self, unix_time_seconds: i64) -> i32 {
        local_times::offset_seconds(unix_time_seconds)
    }
}
