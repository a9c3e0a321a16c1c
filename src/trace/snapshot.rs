//! The state of the run at one step.

use super::*;

#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'t> {
    /// That of the thread which is looked at.
    pub trace: &'t Trace,
    /// The main thread's, which has the console and the other threads.
    pub run: &'t Trace,
    pub index: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct StackEntry {
    pub frame: FrameId,
    /// Where this call stands, and the innermost scope there.
    pub site: Option<SiteId>,
    pub scope: Option<ScopeId>,
}

#[derive(Debug)]
pub struct ScopeView<'t> {
    pub id: ScopeId,
    pub role: ScopeRole,
    pub owner: SiteId,
    pub bindings: Vec<Binding<'t>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeRole {
    Block,
    Local,
    Closure,
    Module,
    Global,
}

#[derive(Clone, Copy, Debug)]
pub struct Binding<'t> {
    pub name: &'t str,
    /// `None` while a `let`, `const` or `class` is uninitialised.
    pub value: Option<Value>,
    pub changed: bool,
}

impl<'t> Snapshot<'t> {
    pub fn step(&self) -> &'t Step {
        self.trace.step(self.index)
    }

    pub fn previous(&self) -> Self {
        Self { index: self.index.saturating_sub(1), ..*self }
    }

    /// The same moment in another thread, or that thread's last.
    pub fn in_thread(&self, thread: ThreadId) -> Self {
        Self { run: self.run, ..self.run.thread(thread).seek(self.index) }
    }

    /// Another step, as this thread sees it.
    pub fn moved_to(&self, step: u32) -> Self {
        Self { run: self.run, ..self.trace.seek(step) }
    }

    pub fn time_ms(&self) -> f64 {
        self.step().time_ns as f64 / NS_PER_MS as f64
    }

    pub fn turn(&self) -> &'t Turn {
        &self.trace.turns[self.trace.turn_index(self.index)]
    }

    /// The code that this step is about. A call that leaves points at where it left from.
    pub fn site(&self) -> Option<SiteId> {
        let card = match self.step().event {
            Event::Enqueue(job) | Event::Dequeue(job) => self.trace.jobs[job].job.card,
            Event::Rearm(wait) => Some(self.trace.waits[wait].card),
            Event::Fill(card) if self.depth() == 0 => Some(card),
            _ => None,
        };
        let left_from = || self.left_frame().and(self.previous().step().site);
        card.and_then(|card| self.trace.card_site(card)).or_else(left_from).or(self.step().site)
    }

    pub fn place(&self) -> Option<Place> {
        self.site().map(|site| self.trace.place_of(site))
    }

    /// The place of this step, or of the last before it that has one.
    pub fn recent_place(&self) -> Option<Place> {
        (self.index.saturating_sub(20)..=self.index).rev().find_map(|step| self.trace.seek(step).place())
    }

    pub fn line(&self) -> Option<u32> {
        self.site().map(|site| self.trace.line_of(site))
    }

    /// The frame that this step took off the stack.
    pub fn left_frame(&self) -> Option<FrameId> {
        let leaves = matches!(self.step().event, Event::Return(_) | Event::Unwind | Event::Await(_) | Event::Yield(_));
        self.previous().step().frame.filter(|_| leaves)
    }

    pub fn depth(&self) -> usize {
        self.step().frame.map_or(0, |top| self.trace.frames[top].depth as usize + 1)
    }

    /// Top first.
    pub fn stack(&self) -> impl Iterator<Item = StackEntry> + use<'t> {
        let (step, frames) = (self.step(), &self.trace.frames);
        let top = step.frame.map(|frame| StackEntry { frame, site: step.site, scope: step.scope });
        std::iter::successors(top, |above| {
            let above = &frames[above.frame];
            above.parent.map(|frame| StackEntry { frame, site: above.caller_site, scope: above.caller_scope })
        })
    }

    /// The lowest frames, at most [`FLAME_DEPTH`], top first.
    pub fn stack_base(&self) -> impl Iterator<Item = FrameId> + use<'t> {
        let frames = &self.trace.frames;
        let top = self.step().frame.map(|top| frames[top].flame_ancestor.unwrap_or(top));
        std::iter::successors(top, |frame| frames[*frame].parent)
    }

    /// The job that the loop has taken out but not yet put on the stack.
    pub fn job_in_hand(&self) -> Option<JobId> {
        let turn = self.turn();
        let job = turn.job.filter(|job| self.trace.jobs[*job].dequeued_at == Some(turn.from))?;
        let frames: &[StackFrame] = &self.trace.frames;
        let first_call = frames.get(frames.partition_point(|frame| frame.steps.start < turn.from));
        first_call.is_none_or(|frame| frame.steps.start > self.index).then_some(job)
    }

    /// The job in hand, once it is at work, if its callback is a built-in such as `resolve`. No frame is recorded for those.
    pub fn running_built_in(&self) -> Option<JobId> {
        let is_built_in = |card: Card| card.callback.is_some() && self.trace.card_function(card).is_none();
        self.job_in_hand().filter(|job| self.index > self.turn().from && is_built_in(self.trace.job_card(*job)))
    }

    /// Whether [`Self::site`] only tells where waiting work came from.
    pub fn is_looking_back(&self) -> bool {
        let is_due = matches!(self.step().event, Event::Enqueue(job) if self.site() != self.step().site && self.trace.jobs[job].job.card.is_some());
        is_due || self.depth() == 0
    }

    pub fn queue(&self, queue: Queue) -> impl Iterator<Item = JobId> + use<'t> {
        self.trace.queue(queue).at(self.index).map(|stay| stay.item)
    }

    pub fn queue_len(&self, queue: Queue) -> usize {
        self.trace.queue(queue).count(self.index)
    }

    pub fn waits(&self) -> impl Iterator<Item = WaitId> + use<'t> {
        self.trace.apis.at(self.index).map(|stay| stay.item)
    }

    pub fn fill(&self, card: CardId) -> Option<Fill> {
        self.trace.fills.get(&card)?.at(self.index).map(|(_, fill)| *fill)
    }

    pub fn suspended(&self) -> impl Iterator<Item = Suspension> + use<'t> {
        self.trace.suspended.at(self.index).map(|stay| stay.item)
    }

    pub fn console(&self) -> &'t [(u32, ConsoleLine)] {
        &self.run.console[..self.run.console.partition_point(|(step, _)| *step <= self.index)]
    }

    pub fn printed(&self) -> Option<&'t ConsoleLine> {
        self.console().last().filter(|(step, _)| *step == self.index).map(|(_, line)| line)
    }

    pub fn stdout_lines(&self) -> Vec<String> {
        stdout_lines(self.console())
    }

    pub fn page(&self) -> Option<&'t Paint> {
        self.run.film.at(self.index, self.step().time_ns)
    }

    pub fn binding(&self, scope: ScopeId, slot: u32) -> Binding<'t> {
        let scope = self.trace.scopes[scope];
        let variable = &self.trace.layouts[scope.layout].variables[slot as usize];
        let written = self.trace.variables[(scope.first_variable + slot) as usize].at(self.index);
        let initial = (variable.kind == VariableKind::Var).then_some(Value::Undefined);
        Binding {
            name: &variable.name,
            value: written.map(|(_, value)| *value).or(initial),
            changed: written.is_some_and(|(step, _)| step == self.index),
        }
    }

    /// The top level of the latest script to have started.
    pub fn top_level_scope(&self) -> Option<ScopeId> {
        let scripts = &self.trace.scripts;
        scripts[..scripts.partition_point(|(step, _)| *step <= self.index)].last().map(|(_, scope)| *scope)
    }

    /// Every scope that code in `innermost` can see, from the inside out.
    pub fn scopes(&self, innermost: ScopeId) -> Vec<ScopeView<'t>> {
        let mut left_function = false;
        let chain = std::iter::successors(Some(innermost), |scope| self.trace.scopes[*scope].parent);
        let views = chain.map(|id| {
            let layout = &self.trace.layouts[self.trace.scopes[id].layout];
            let role = match layout.kind {
                ScopeKind::Global => ScopeRole::Global,
                ScopeKind::Module => ScopeRole::Module,
                _ if left_function => ScopeRole::Closure,
                ScopeKind::Function => ScopeRole::Local,
                ScopeKind::Block => ScopeRole::Block,
            };
            left_function |= layout.kind == ScopeKind::Function;
            let bindings = (0..layout.variables.len() as u32).map(|slot| self.binding(id, slot)).collect();
            ScopeView { id, role, owner: layout.owner, bindings }
        });
        views.filter(|view| !view.bindings.is_empty()).collect()
    }
}

impl Trace {
    /// The values that a frame was called with.
    pub fn arguments(&self, frame: FrameId) -> Vec<Value> {
        let frame = &self.frames[frame];
        let Some(activation) = frame.activation else {
            return self.arguments[frame.arguments.start as usize..frame.arguments.end as usize].to_vec();
        };
        let at_entry = self.seek(frame.steps.start);
        let variables = (0..).zip(&self.layouts[self.scopes[activation].layout].variables);
        let parameters = variables.filter(|(_, variable)| variable.kind == VariableKind::Parameter);
        parameters.filter_map(|(slot, _)| at_entry.binding(activation, slot).value).collect()
    }

    pub fn function_of(&self, activation: ScopeId) -> SiteId {
        self.layouts[self.scopes[activation].layout].owner
    }

    /// Where a suspended call stopped.
    pub fn suspension_point(&self, suspension: Suspension) -> StackEntry {
        let last = self.step(self.frames[suspension.frame].steps.end - 1);
        let site = suspension.card.and_then(|card| self.cards[card].card.site).or(last.site);
        StackEntry { frame: suspension.frame, site, scope: last.scope }
    }
}
