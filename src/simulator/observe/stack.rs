//! The call stack as the learner sees it: the program's own calls, and the built-ins that they call.
//!
//! Nothing reports that a call has left. Each entry keeps the depth of Boa's stack at which it runs, and is
//! taken off when a probe or hook finds Boa's stack shallower.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;

use super::promises::ReactionId;
use super::{Agent, synced, with};
use crate::simulator::compat::iteration::Watcher;
use crate::simulator::compat::shield;
use crate::simulator::instrument::probe::Flavour;
use crate::simulator::native;
use crate::simulator::run::Position;
use crate::trace::*;

#[derive(Default)]
pub(super) struct Stack {
    pub calls: Vec<Call>,
    /// The function that has been called, until its body starts.
    pub entering: Option<JsObject>,
    /// What that function is called on.
    pub receiver: Option<JsValue>,
    pub suspended: FxHashMap<ScopeId, Call>,
    /// Each scope's layout, and the function scope that it is part of.
    pub scopes: Table<ScopeId, (LayoutId, ScopeId)>,
    generators: FxHashMap<JsObject, ScopeId>,
    /// The generator whose body may be about to start.
    starting: Option<JsObject>,
    /// A generator that was told to go on: its call, the depth that it will run at, and how it would leave.
    waking: Option<(ScopeId, usize, Exit)>,
    last_yield: Option<Value>,
}

pub(super) struct Call {
    /// A built-in has its caller's depth.
    pub depth: usize,
    /// The function, or for a built-in the call.
    pub origin: SiteId,
    /// `None` for a built-in.
    pub activation: Option<ScopeId>,
    pub flavour: Flavour,
    pub site: SiteId,
    pub scope: Option<ScopeId>,
    pub exit: Exit,
    /// The reaction that will resume this call, if it is about to wait.
    pub awaiting: Option<ReactionId>,
    pub awaited: Option<ObjectId>,
    /// For a built-in, the first promise that it made, which is usually the one that it returns.
    pub made: Option<ObjectId>,
    /// For a built-in, to name in its error.
    pub operands: Option<Operands>,
    /// These three are for an error's `stack`.
    pub receiver: Option<JsValue>,
    pub promise: Option<ObjectId>,
    pub has_resumed: bool,
    /// The trace does not have it. Its `activation` is then that of the code around its function.
    pub is_folded: bool,
    pub entered_at: u32,
    /// How often a built-in has called the program.
    pub callbacks: u32,
}

pub(super) struct Operands {
    pub function: JsObject,
    pub receiver: JsValue,
    pub arguments: [JsValue; 2],
}

/// How a call will have left, if it is found gone.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    Throw,
    Return(Value),
    Yield(Value),
    Delegate,
}

impl Call {
    pub fn new(depth: usize, site: SiteId, activation: Option<ScopeId>, flavour: Flavour) -> Self {
        let (awaiting, awaited, made, operands, receiver, promise, has_resumed) = Default::default();
        Self {
            depth,
            origin: site,
            activation,
            flavour,
            site,
            scope: activation,
            exit: Exit::Throw,
            awaiting,
            awaited,
            made,
            operands,
            receiver,
            promise,
            has_resumed,
            is_folded: false,
            entered_at: 0,
            callbacks: 0,
        }
    }
}

impl Stack {
    pub fn position(&self) -> Position {
        self.calls.last().map_or_else(Position::default, |top| Position { site: Some(top.site), scope: top.scope })
    }

    pub fn next_scope(&self) -> ScopeId {
        self.scopes.next_id()
    }

    pub fn activation_of(&self, scope: usize) -> Option<ScopeId> {
        self.scopes.get(scope).map(|(_, activation)| *activation)
    }

    pub fn has_scope(&self, scope: ScopeId) -> bool {
        scope.index() < self.scopes.len()
    }
}

impl Agent {
    pub fn stack_is_empty(&self) -> bool {
        self.stack.calls.is_empty()
    }

    /// Takes off every call deeper than `depth`.
    pub(super) fn sync(&mut self, depth: usize) {
        self.wake(depth);
        while self.stack.calls.last().is_some_and(|top| top.depth > depth) {
            self.leave();
        }
        self.announce_jobs(None);
    }

    /// The library may call the program again from deeper down. A call has left if the library now has its depth.
    pub(super) fn leave_replaced_calls(&mut self, context: &Context) {
        let is_replaced = |top: &Call| {
            let frame =
                native::depth(context).checked_sub(top.depth).and_then(|above| context.stack_trace().nth(above));
            top.activation.is_some() && frame.is_some_and(super::originals::is_in_library)
        };
        while self.stack.calls.last().is_some_and(is_replaced) {
            self.leave();
        }
    }

    /// As [`Self::sync`], when the program's own code runs at `depth`, so no built-in that it called still does.
    pub(super) fn sync_in_code(&mut self, depth: usize, site: SiteId) -> Option<&mut Call> {
        self.sync(depth);
        if self.stack.calls.last().is_some_and(|top| top.activation.is_none() && top.depth == depth) {
            self.leave();
        }
        if self.is_folding() {
            self.find_twin(depth, site);
        }
        let top = self.stack.calls.last_mut()?;
        top.site = site;
        (top.awaiting, top.awaited) = (None, None);
        Some(top)
    }

    /// A twin has no entry probe, so its call is noticed when another of its probes runs.
    fn find_twin(&mut self, depth: usize, site: SiteId) {
        let function = self.code.owners[site];
        self.stack.calls.pop_if(|top| top.is_folded && top.depth == depth && top.origin != function);
        if let Some(scope) = self.stack.calls.last().filter(|top| top.depth < depth).map(|top| top.scope) {
            self.enter(Call { is_folded: true, ..Call::new(depth, function, scope, Flavour::default()) });
        }
    }

    pub(super) fn note_awaited(&mut self, value: &JsValue) {
        let promise = value.as_object().and_then(|object| self.promise_id(&object));
        if let Some(top) = self.stack.calls.last_mut() {
            top.awaited = promise;
        }
    }

    pub(super) fn leave(&mut self) {
        if self.stack.calls.pop_if(|top| top.is_folded).is_some() {
            return;
        }
        self.end_fold_of_top();
        let awaits = self.stack.calls.last().and_then(|top| Some((top.awaiting?, top.activation?, top.awaited)));
        let card = awaits.map(|(reaction, activation, promise)| self.await_card(reaction, activation, promise));
        let Some(mut call) = self.stack.calls.pop() else { return };
        let event = match (card, call.exit) {
            (Some(card), _) => Event::Await(card),
            (None, Exit::Throw) => Event::Unwind,
            (None, Exit::Return(value)) => Event::Return(value),
            (None, Exit::Yield(value)) => Event::Yield(*self.stack.last_yield.insert(value)),
            (None, Exit::Delegate) => Event::Yield(self.stack.last_yield.unwrap_or(Value::Undefined)),
        };
        if let (Event::Await(_) | Event::Yield(_), Some(activation)) = (event, call.activation) {
            call.awaited = None;
            self.stack.suspended.insert(activation, call);
        }
        self.step(event);
    }

    pub(super) fn new_scope(&mut self, layout: LayoutId, parent: Option<ScopeId>, starts_call: bool) -> ScopeId {
        let id = self.stack.next_scope();
        let activation = parent.filter(|_| !starts_call).map_or(id, |parent| self.stack.scopes[parent].1);
        self.run.record(Record::Scope { layout, parent });
        self.code.opened(layout);
        self.stack.scopes.push((layout, activation))
    }

    pub(super) fn enter(&mut self, call: Call) {
        if let (true, Some(activation)) = (call.flavour.is_generator, call.activation) {
            self.stack.generators.extend(self.stack.starting.take().map(|generator| (generator, activation)));
        }
        if call.is_folded {
            return self.stack.calls.push(call);
        }
        let event = if call.activation.is_some() { Event::Call } else { Event::CallBuiltIn };
        self.push(call, event);
    }

    fn push(&mut self, call: Call, event: Event) {
        if let Some(site) = self.stack.position().site.filter(|site| Some(*site) != self.run.last_site) {
            self.run.record(Record::Caller(site));
        }
        self.stack.calls.push(Call { entered_at: self.run.steps(), ..call });
        self.step(event);
    }

    fn wake(&mut self, depth: usize) {
        if let Some((activation, depth, exit)) = self.stack.waking.take_if(|(_, runs_at, _)| *runs_at <= depth) {
            self.resume(activation, depth, Some(exit));
        }
    }

    /// Puts a suspended call back on the stack. `exit` replaces how it was going to leave.
    pub(super) fn resume(&mut self, activation: ScopeId, depth: usize, exit: Option<Exit>) {
        if let Some(call) = self.stack.suspended.remove(&activation) {
            let exit = exit.filter(|_| call.exit != Exit::Delegate).unwrap_or(call.exit);
            self.push(Call { depth, exit, awaiting: None, has_resumed: true, ..call }, Event::Resume(activation));
        }
    }

    /// Notes that code in `scope` runs at `site`.
    pub(super) fn arrive(&mut self, depth: usize, site: SiteId, scope: ScopeId) {
        let activation = self.stack.scopes[scope].1;
        if self.stack.calls.last().is_none_or(|top| top.activation != Some(activation)) {
            self.sync(depth);
            self.resume(activation, depth, None);
        }
        if let Some(top) = self.sync_in_code(depth, site) {
            top.scope = Some(scope);
            if matches!(top.exit, Exit::Yield(_) | Exit::Delegate) {
                top.exit = Exit::Throw;
            }
        }
    }
}

/// Calls a function whose errors go no further than native code.
pub fn call_shielded(
    function: &JsObject,
    this: &JsValue,
    args: &[JsValue],
    context: &mut Context,
) -> JsResult<JsValue> {
    with(|agent| agent.stack.entering = Some(function.clone()));
    shield::call(function, this, args, context)
}

const LOOP_WATCHER: Watcher = Watcher {
    place: |context| {
        let depth = native::depth(context);
        synced(context, |agent, _| agent.stack.calls.last().filter(|top| top.depth == depth).map(|top| top.site))
    },
    closes: |site, context| with(|agent| _ = agent.sync_in_code(native::depth(context), site)),
    awaits: |promise, context| synced(context, |agent, _| agent.note_awaited(promise)),
    finishes: super::errors::finished,
};

/// A generator is back on the stack once it is told to go on, even if no probe of it runs.
pub(super) fn install(context: &mut Context) -> JsResult<()> {
    context.insert_data(LOOP_WATCHER);
    let objects = context.intrinsics().objects();
    for prototype in [objects.generator(), objects.async_generator()] {
        for name in ["next", "return", "throw"] {
            let method = prototype.get(native::key(name), context)?.to_object(context)?;
            native::intercept(&method, context, move |this, args, original, context| {
                synced(context, |agent, context| {
                    agent.stack.starting = this.as_object();
                    let stack = &mut agent.stack;
                    let activation = *stack.generators.get(stack.starting.as_ref()?)?;
                    // An async generator that is awaiting only queues the request.
                    stack.suspended.get(&activation).filter(|call| call.awaiting.is_none())?;
                    let exit = match name {
                        "return" => Exit::Return(agent.value(args.get_or_undefined(0), context)),
                        _ => Exit::Throw,
                    };
                    agent.stack.waking = Some((activation, native::depth(context) + 1, exit));
                    Some(())
                });
                let result = super::errors::call(original, this, args, context);
                with(|agent| agent.wake(usize::MAX));
                result
            });
        }
    }
    Ok(())
}
