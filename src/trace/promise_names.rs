//! What a promise is called: its variable, or the call that made it, with the arguments.

use super::*;

const MOST_CHARS: usize = 40;

impl Trace {
    pub(super) fn note_holder(&mut self, value: Value, scope: ScopeId, slot: u32) {
        let Value::Object(object) = value else { return };
        let layout = self.scopes[scope].layout;
        let declared =
            matches!(self.layouts[layout].variables[slot as usize].kind, VariableKind::Var | VariableKind::Lexical);
        if declared {
            self.objects[object].holder.get_or_insert((layout, slot));
        }
        if declared && self.promise(object).is_some_and(|promise| promise.variable.is_none()) {
            self.promise_mut(object).variable = Some((layout, slot));
            *self.promises_named.entry((layout, slot)).or_default() += 1;
        }
    }

    /// `sleep(100)` says more than the `new Promise` inside it, and `fetch("/a")` more than a wrapper's name.
    pub(super) fn note_returned(&mut self, object: ObjectId, frame: FrameId) {
        if self.promise(object).is_some() {
            self.promise_mut(object).was_returned = true;
        }
        let Some(Promise { origin: Some(origin), returned_by: None, .. }) = self.promise(object) else { return };
        let is_vague = matches!(&self.sites[*origin].kind, SiteKind::Call { name } if name.contains("Promise"));
        let call = &self.frames[frame];
        let is_plain =
            matches!(&self.sites[call.site].kind, SiteKind::Function { name, is_async: false, .. } if !name.is_empty());
        if (is_vague || self.is_derived(*origin)) && is_plain && call.steps.start < self.objects[object].seen_at {
            self.promise_mut(object).returned_by = Some(frame);
        }
    }

    fn is_derived(&self, origin: SiteId) -> bool {
        matches!(&self.sites[origin].kind, SiteKind::Call { name } if ["then", "catch", "finally"].contains(&name.as_str()))
    }

    /// `None` too for a promise that a built-in made and kept to itself, as a stream's constructor does.
    pub(super) fn own_origin(&self, promise: &Promise) -> Option<SiteId> {
        let is_kept = || {
            !promise.was_returned
                && promise.reactions.iter().any(|card| self.is_library_reaction(self.cards[*card].card))
        };
        promise.origin.filter(|origin| !matches!(self.sites[*origin].kind, SiteKind::Call { .. }) || !is_kept())
    }

    /// Whether it is a by-product that the program has no use for, as at the end of a chain.
    pub fn is_spare(&self, promise: &Promise) -> bool {
        let is_by_product =
            |origin| self.is_derived(origin) || !matches!(self.sites[origin].kind, SiteKind::Call { .. });
        let origin = self.own_origin(promise);
        let is_waited_for = |card: &CardId| match self.cards[*card].card.kind {
            CardKind::Reaction { role: Role::Forward | Role::AfterFinally, .. } => origin.is_some(),
            _ => origin.is_some() || !self.is_library_reaction(self.cards[*card].card),
        };
        let is_rejected = matches!(promise.settled, Some((_, false))) && origin.is_some();
        origin.is_none_or(is_by_product)
            && promise.variable.is_none()
            && !is_rejected
            && !promise.reactions.iter().any(is_waited_for)
    }

    /// The variable that first held it, even if that has held others too.
    pub fn variable_name(&self, promise: &Promise) -> Option<&str> {
        promise.variable.map(|(layout, slot)| self.layouts[layout].variables[slot as usize].name.as_str())
    }

    fn own_variable(&self, promise: &Promise) -> Option<&str> {
        self.variable_name(promise).filter(|_| promise.variable.is_some_and(|it| self.promises_named[&it] == 1))
    }

    pub(super) fn promise_name(&self, promise: &Promise) -> String {
        let awaited = || promise.reactions.first().and_then(|card| self.cards[*card].card.site);
        let name = match (self.own_variable(promise), self.making_call(promise), promise.origin) {
            (Some(variable), ..) => variable.into(),
            (_, Some(frame), _) if self.is_script(self.frames[frame].site) => self.frame_label(frame),
            (_, Some(frame), _) if self.is_anonymous(self.frames[frame].site) => {
                format!("async ({})", self.short_arguments(frame))
            }
            (_, Some(frame), _) => format!("{}({})", self.frame_label(frame), self.short_arguments(frame)),
            (_, _, Some(site)) => format!("{}()", self.site_label(site)),
            _ => awaited().map_or("Promise", |site| self.code_of(site)).into(),
        };
        snippet(&name, MOST_CHARS)
    }

    /// Where the program made it, or else first waited for it.
    pub fn promise_site(&self, promise: &Promise) -> Option<SiteId> {
        let own_call =
            self.making_call(promise).map(|frame| &self.frames[frame]).filter(|frame| frame.activation.is_some());
        let awaited = || self.cards[*promise.reactions.first()?].card.site;
        own_call.and_then(|frame| frame.caller_site).or(promise.origin).or_else(awaited)
    }

    /// A built-in is on the stack when it makes its promise, and an async function is about to be.
    fn making_call(&self, promise: &Promise) -> Option<FrameId> {
        let seen_at = self.objects[promise.object].seen_at;
        let [before, after] =
            [seen_at - 1, seen_at].map(|step| self.steps.get(step as usize).and_then(|step| step.frame));
        let is_origin = |frame: &FrameId| Some(self.frames[*frame].site) == promise.origin;
        promise.returned_by.or(after.filter(is_origin)).or(before.filter(is_origin))
    }

    /// Another promise's call is left out, or a chain's names would nest without end.
    fn short_arguments(&self, frame: FrameId) -> String {
        let at = self.seek(self.frames[frame].steps.start);
        let is_executor = self.frame_label(frame) == "new Promise";
        let shorten = |value: Value| {
            let Value::Object(object) = value else { return at.brief(value) };
            match self.objects[object].kind {
                ObjectKind::Promise => self.promise(object).and_then(|it| self.own_variable(it)).unwrap_or("…").into(),
                ObjectKind::Array => "[…]".into(),
                ObjectKind::Function(site) if is_executor && self.is_anonymous(site) => "…".into(),
                _ => at.brief(value),
            }
        };
        self.arguments(frame).into_iter().map(shorten).collect::<Vec<_>>().join(", ")
    }
}
