//! The functions that rewritten code calls. `instrument::probe` gives each one's arguments.

use boa_engine::object::ObjectInitializer;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, js_string};

use super::heap::Change;
use super::stack::{Call, Exit, Operands};
use super::{Agent, delegation, errors, folding, imports, originals, with, wording};
use crate::simulator::compat::iteration::{bound, itself};
use crate::simulator::compat::{MAX_DEPTH, overflow};
use crate::simulator::cost::Rate;
use crate::simulator::instrument::probe::{self, Callee, Flavour, Opens, Probe};
use crate::simulator::native::{self, Helper, Peek};
use crate::simulator::v8::wording::{describe_with_type, not_iterable};
use crate::trace::*;

/// Twins report one in so many of their rounds and calls. A prime, so that it does not keep time with a loop.
const BATCH: u32 = 251;

const PROBES: [Helper; 28] = [
    (probe::GROUP, |_, args, _| Ok(args.get_or_undefined(0).clone())),
    (probe::IMPORT, |_, args, context| run(args, context, import)),
    (probe::BIND, |_, args, context| bound(args.get_or_undefined(0), args.get_or_undefined(1), context)),
    (probe::DELEGATE, delegation::delegate),
    (probe::ENTER, |_, args, context| run(args, context, enter)),
    (probe::SCOPE, |_, args, context| run(args, context, scope)),
    (probe::STATEMENT, |_, args, context| run(args, context, statement)),
    (probe::ITERATION, |_, args, context| run(args, context, iteration)),
    (probe::LOOP_END, |_, args, context| run(args, context, loop_end)),
    (probe::COUNT, |_, args, context| run(args, context, count)),
    (probe::COMPUTE, |_, args, context| run(args, context, compute)),
    (probe::OUTPUT, |_, args, _| Ok(with(|agent| agent.output(args.first()?.as_i32()?)).unwrap_or_default())),
    (probe::WRITE, |_, args, context| run(args, context, write).inspect(|_| imports::follow(context))),
    (probe::IMPORTS, |_, args, context| run(args, context, list_imports).inspect(|_| imports::follow(context))),
    (probe::MUTATE, |_, args, context| run(args, context, mutate)),
    (probe::CALL, |_, args, context| run(args, context, call)),
    (probe::CALL_AFTER_SPREAD, |_, args, context| run(args, context, call).map(|_| empty_iterable(context))),
    (probe::CALLED, |_, args, context| run(args, context, called)),
    (probe::CATCH, |_, args, context| {
        // Before a fold ends, and takes the calls that the error left.
        with(|agent| agent.reword(args.get_or_undefined(2), context));
        run(args, context, catch)
    }),
    (probe::RESUME, |_, args, context| run(args, context, resume)),
    (probe::CLASS, |_, args, context| run(args, context, class)),
    (probe::NULLISH, |_, args, context| run(args, context, nullish)),
    (probe::BRANCH, |_, args, context| run(args, context, branch)),
    (probe::RETURN, |_, args, context| run_leaving(args, context, return_value)),
    (probe::THROW, |_, args, context| run(args, context, throw)),
    (probe::AWAIT, |_, args, context| run_leaving(args, context, await_value)),
    (probe::YIELD, |_, args, context| run_leaving(args, context, yield_value)),
    (probe::ITERABLE, |_, args, context| run(args, context, iterable)),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let variables = format!("{}, {} = false, {} = 0", probe::SUSPECT, probe::IS_FOLDING, probe::UNCOUNTED);
    native::declare_hidden(&PROBES, &format!("const {} = courier; let {variables};", probe::ALL), context)
}

/// Spreads to nothing, without touching an iterator that the program could have replaced.
fn empty_iterable(context: &mut Context) -> JsValue {
    ObjectInitializer::new(context)
        .function(itself(), (JsSymbol::iterator(), js_string!()), 0)
        .function(itself(), js_string!("next"), 0)
        .property(js_string!("done"), true, Default::default())
        .build()
        .into()
}

/// One call of a probe.
struct Hit<'h> {
    site: SiteId,
    depth: usize,
    args: &'h [JsValue],
    context: &'h mut Context,
}

impl Hit<'_> {
    fn operand(&self) -> &JsValue {
        self.args.get_or_undefined(1)
    }

    fn pass(&self) -> JsResult<JsValue> {
        Ok(self.operand().clone())
    }

    fn scope(&self, index: usize, agent: &Agent) -> Option<ScopeId> {
        self.scope_around(index, agent).filter(|_| self.args[index].as_i32() >= Some(0))
    }

    /// The scope, or for one that was opened in a fold the nearest around it that the trace has.
    fn scope_around(&self, index: usize, agent: &Agent) -> Option<ScopeId> {
        let handle = self.args.get(index)?.as_i32()?;
        Some(ScopeId::new(handle.max(!handle) as usize)).filter(|scope| agent.stack.has_scope(*scope))
    }

    fn value(&mut self, agent: &mut Agent) -> Value {
        agent.value(self.args.get_or_undefined(1), self.context)
    }

    fn store(&mut self, agent: &mut Agent, scope: ScopeId, slots: &[u32], first_argument: usize) {
        for (slot, value) in slots.iter().zip(self.args.iter().skip(first_argument)) {
            agent.store(scope, *slot, value, self.context);
        }
    }

    fn open_block(&mut self, agent: &mut Agent, opens: &Opens, first_argument: usize) -> ScopeId {
        let scope = agent.new_scope(opens.layout, self.scope_around(1, agent), false);
        self.store(agent, scope, &opens.initial, first_argument);
        scope
    }
}

#[inline(always)]
fn run(args: &[JsValue], context: &mut Context, body: impl Body) -> JsResult<JsValue> {
    run_as(false, args, context, body)
}

/// For a probe at which a call stops running.
#[inline(always)]
fn run_leaving(args: &[JsValue], context: &mut Context, body: impl Body) -> JsResult<JsValue> {
    run_as(true, args, context, body)
}

trait Body: FnOnce(&mut Agent, &mut Hit, &Probe) -> JsResult<JsValue> {}
impl<F: FnOnce(&mut Agent, &mut Hit, &Probe) -> JsResult<JsValue>> Body for F {}

#[inline(always)]
fn run_as(is_leaving: bool, args: &[JsValue], context: &mut Context, body: impl Body) -> JsResult<JsValue> {
    let (result, must_publish) = with(|agent| {
        let index = args.first().and_then(JsValue::as_i32).unwrap_or(-1) as usize;
        let Some(probe) = agent.code.probes.get(index).cloned() else { return (Ok(JsValue::undefined()), false) };
        let (site, depth) = (SiteId::new(index), native::depth(context));
        if agent.is_folding() {
            agent.check_fold(depth, site, is_leaving, context);
        }
        (body(agent, &mut Hit { site, depth, args, context }, &probe), agent.must_publish())
    });
    if must_publish {
        folding::publish(context);
    }
    result
}

fn handle(scope: ScopeId) -> JsResult<JsValue> {
    Ok((scope.index() as i32).into())
}

/// Stands for a scope that is opened in a fold.
fn handle_inside(around: Option<ScopeId>) -> JsResult<JsValue> {
    Ok(around.map_or(JsValue::undefined(), |scope| (!(scope.index() as i32)).into()))
}

fn enter(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Enter { opens, flavour, cost_ps, .. } = probe else { return hit.pass() };
    let is_expected = agent.stack.entering.is_some();
    let receiver = agent.stack.entering.take().and(agent.stack.receiver.take());
    agent.sync(hit.depth - 1);
    if !is_expected {
        agent.leave_replaced_calls(hit.context);
    }
    if agent.stack.calls.len() >= MAX_DEPTH {
        return Err(overflow().into());
    }
    let (is_script, around) =
        (matches!(agent.code.sites[hit.site].kind, SiteKind::Script { .. }), hit.scope_around(1, agent));
    agent.charge_code(hit.site, *cost_ps, 1);
    // A call that can be suspended may outlive the fold.
    if agent.is_folding() && !is_script && !flavour.is_async && !flavour.is_generator {
        let activation = around.and_then(|scope| agent.stack.activation_of(scope.index()));
        agent.enter(Call { receiver, is_folded: true, ..Call::new(hit.depth, hit.site, activation, *flavour) });
        return handle_inside(around);
    }
    let scope = around.filter(|_| is_script).unwrap_or_else(|| agent.new_scope(opens.layout, around, true));
    hit.store(agent, scope, &opens.initial, 2);
    let promise =
        (flavour.is_async && !flavour.is_generator).then(|| agent.claim_promise(hit.site, hit.depth)).flatten();
    agent.enter(Call { receiver, promise, ..Call::new(hit.depth, hit.site, Some(scope), *flavour) });
    if !agent.is_folding() {
        agent.note_call(hit.site);
    }
    handle(scope)
}

fn scope(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    match probe {
        Probe::Scope(opens) if !agent.is_folding() => handle(hit.open_block(agent, opens, 2)),
        _ => handle_inside(hit.scope_around(1, agent)),
    }
}

fn statement(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    if let Some(scope) = hit.scope_around(1, agent) {
        agent.arrive(hit.depth, hit.site, scope);
        agent.detail(Event::Statement);
    }
    Ok(JsValue::undefined())
}

fn iteration(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    if let (Probe::BackAtHead, Some(outer)) = (probe, hit.scope_around(1, agent)) {
        agent.arrive(hit.depth, hit.site, outer);
    }
    let (Probe::Loop { opens, polls, seems_endless, end, cost_ps }, Some(outer)) = (probe, hit.scope_around(1, agent))
    else {
        return hit.pass();
    };
    let round = hit.args.get_or_undefined(2).as_i32().unwrap_or(0) as u32;
    agent.arrive(hit.depth, hit.site, outer);
    agent.charge_code(hit.site, *cost_ps, 1);
    // Only a loop that keeps the thread can be waiting for the clock.
    if *polls && round > 1 && agent.agenda.turn == agent.code.last_polled_in {
        agent.run.clock.polling_round = Some(round);
    }
    agent.code.last_polled_in = agent.agenda.turn;
    if !agent.is_folding() {
        agent.note_round(hit.site, *end, round, outer, *seems_endless);
    }
    if agent.is_folding() {
        return handle_inside(Some(outer));
    }
    let scope = opens.as_ref().map_or(outer, |opens| hit.open_block(agent, opens, 3));
    if let Some(top) = agent.stack.calls.last_mut() {
        top.scope = Some(scope);
    }
    agent.step(Event::Iteration(round));
    handle(scope)
}

fn loop_end(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    if agent.is_folded_loop(hit.site) {
        agent.check_fold(hit.depth, hit.site, true, hit.context);
    }
    hit.pass()
}

fn count(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Twin { cost_ps, .. } = probe else { return hit.pass() };
    if hit.depth > MAX_DEPTH {
        return Err(overflow().into());
    }
    agent.sync(hit.depth);
    agent.charge_code(hit.site, *cost_ps, BATCH);
    Ok((BATCH - 1).into())
}

fn compute(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Twin { kernel: Some(kernel), .. } = probe else { return Ok(false.into()) };
    agent.sync(hit.depth);
    let is_done = agent.compute(kernel, &hit.args[1..]);
    agent.check_fold(hit.depth, hit.site, false, hit.context);
    Ok(is_done.into())
}

fn write(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    if let (Probe::Write { slots, is_shared }, Some(scope)) = (probe, hit.scope(2, agent)) {
        agent.imports.are_outdated |= is_shared;
        if agent.is_folding() {
            let writes = slots.iter().zip(&hit.args[3..]).map(|(slot, value)| ((scope, *slot), value.clone()));
            agent.folding.variables.extend(writes);
        } else {
            agent.sync_in_code(hit.depth, hit.site);
            hit.store(agent, scope, slots, 3);
            agent.step(Event::Write { scope, slot: slots[0] });
        }
    }
    hit.pass()
}

fn list_imports(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    if let (Probe::Write { slots, .. }, Some(scope)) = (probe, hit.scope(1, agent)) {
        agent.imports.add(scope, slots, &hit.args[2..]);
    }
    Ok(JsValue::undefined())
}

fn mutate(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    agent.sync_in_code(hit.depth, hit.site);
    let pairs = hit.args.get(2..).unwrap_or_default().as_chunks().0;
    let changed = pairs.iter().filter_map(|[object, key]| Some((object.as_object()?, key)));
    let refresh = |_, (object, key): (JsObject, &JsValue)| {
        originals::guard(&object, hit.context);
        agent.refresh(&object, Change::Property(key), hit.context)
    };
    if let Some(object) = changed.fold(None, refresh) {
        agent.step(Event::Mutate(object));
    }
    hit.pass()
}

fn call(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Call { callee, arguments, rate, .. } = probe else { return hit.pass() };
    let scope = agent.sync_in_code(hit.depth, hit.site).and_then(|top| top.scope);
    let mut operands = hit.args.iter().skip(2).chain(hit.args.get(1));
    let mut next = || operands.next().cloned().unwrap_or_default();
    let receiver = if matches!(callee, Callee::Named(_) | Callee::Keyed) { next() } else { JsValue::undefined() };
    let function = match callee {
        Callee::Unknown => None,
        Callee::Value => Some(next()),
        Callee::Named(name) => native::peek_value(&receiver, &native::key(name), hit.context).found(),
        Callee::Keyed => {
            let key = next();
            let key = (!key.is_object()).then(|| key.to_property_key(hit.context).ok()).flatten();
            key.and_then(|key| native::peek_value(&receiver, &key, hit.context).found())
        }
    };
    agent.stack.entering = match function.and_then(|function| function.as_callable()) {
        Some(function) if agent.is_built_in(&function, hit.context) => {
            let arguments = operands.take(*arguments);
            let argument = |index| arguments.clone().nth(index).cloned().unwrap_or_default();
            let (first, is_folded) = (argument(0), agent.is_folding());
            let operands =
                Some(Operands { function, receiver: receiver.clone(), arguments: [argument(0), argument(1)] });
            for argument in arguments.filter(|_| !is_folded) {
                let value = agent.value(argument, hit.context);
                agent.run.record(Record::Argument(value));
            }
            agent.enter(Call {
                scope,
                operands,
                is_folded,
                ..Call::new(hit.depth, hit.site, None, Flavour::default())
            });
            if rate.given > 0 {
                agent.charge_built_in(*rate, &[&receiver, &first], None);
            }
            None
        }
        other => {
            agent.stack.receiver = receiver.is_object().then_some(receiver);
            other
        }
    };
    hit.pass()
}

fn called(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    agent.sync(hit.depth);
    if agent.stack.calls.last().is_some_and(|top| top.activation.is_none() && top.depth == hit.depth) {
        if let Probe::Call { rate: rate @ Rate { made: 1.., .. }, .. } = probe {
            agent.charge_built_in(*rate, &[], Some(hit.operand()));
        }
        note_result(agent, hit);
        agent.leave();
    } else if let (Probe::Call { is_new: true, .. }, Some(object)) = (probe, hit.operand().as_object()) {
        // Class fields are set where no probe can stand.
        agent.refresh(&object, Change::Anything, hit.context);
    }
    hit.pass()
}

fn note_result(agent: &mut Agent, hit: &mut Hit) {
    let is_folded = agent.stack.calls.last().is_some_and(|top| top.is_folded);
    let value = if is_folded { Value::Undefined } else { hit.value(agent) };
    set_exit(agent.stack.calls.last_mut(), Exit::Return(value));
}

fn set_exit(call: Option<&mut Call>, exit: Exit) {
    if let Some(call) = call {
        call.exit = exit;
    }
}

fn catch(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    let error = hit.args.get_or_undefined(2);
    match hit.scope_around(1, agent) {
        Some(scope) => agent.arrive(hit.depth, hit.site, scope),
        None => _ = agent.sync_in_code(hit.depth, hit.site),
    }
    if !agent.is_folding() {
        let value = agent.value(error, hit.context);
        agent.step(Event::Catch(value));
    }
    Ok(error.clone())
}

fn resume(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    if let Some(scope) = hit.scope_around(2, agent) {
        agent.arrive(hit.depth, hit.site, scope);
    }
    hit.pass()
}

fn class(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    if let Some(class) = hit.operand().as_object() {
        agent.track(&class, ObjectKind::Function(hit.site), "Function");
    }
    hit.pass()
}

fn branch(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    agent.sync_in_code(hit.depth, hit.site);
    agent.detail(Event::Branch(hit.operand().to_boolean()));
    hit.pass()
}

fn return_value(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    agent.sync_in_code(hit.depth, hit.site);
    note_result(agent, hit);
    hit.pass()
}

fn throw(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    set_exit(agent.sync_in_code(hit.depth, hit.site), Exit::Throw);
    if !agent.is_folding() {
        let value = hit.value(agent);
        agent.step(Event::Throw(value));
    }
    hit.pass()
}

fn import(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    agent.sync_in_code(hit.depth, hit.site);
    agent.importing = hit.operand().as_string().map(|specifier| specifier.to_std_string_lossy());
    hit.pass()
}

fn await_value(agent: &mut Agent, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    agent.sync_in_code(hit.depth, hit.site);
    agent.note_awaited(hit.operand());
    hit.pass()
}

fn yield_value(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    agent.sync_in_code(hit.depth, hit.site);
    let exit =
        if matches!(probe, Probe::Yield { delegates: true }) { Exit::Delegate } else { Exit::Yield(hit.value(agent)) };
    set_exit(agent.stack.calls.last_mut(), exit);
    hit.pass()
}

fn nullish(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    agent.sync_in_code(hit.depth, hit.site);
    let what = if hit.operand().is_null() { "null" } else { "undefined" };
    if what == "null" {
        agent.run.blame_missing_element();
    }
    match probe {
        Probe::Destructure { property, text } => {
            Err(native::type_error(wording::cannot_destructure(property.as_ref(), text, what)))
        }
        Probe::PrivateMember { name } => {
            Err(native::type_error(format!("Cannot read properties of {what} (reading '#{name}')")))
        }
        _ => errors::stand_in_for(what, hit.context),
    }
}

fn iterable(agent: &mut Agent, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Iterable { text, is_async, is_argument } = probe else { return hit.pass() };
    let value = agent.unwatched(hit.operand());
    let mut lacks = |symbol: JsSymbol| matches!(native::peek_value(&value, &symbol.into(), hit.context), Peek::Missing);
    if !lacks(JsSymbol::iterator()) || (*is_async && !lacks(JsSymbol::async_iterator())) {
        return hit.pass();
    }
    agent.sync_in_code(hit.depth, hit.site);
    agent.found_lacking(&value);
    let iterable = if *is_async { "async iterable" } else { "iterable" };
    if *is_argument && !value.is_null_or_undefined() {
        return Err(native::type_error("Spread syntax requires ...iterable[Symbol.iterator] to be a function"));
    } else if let (true, Some(text)) = (*is_argument, text) {
        return Err(native::type_error(format!("{text} is not iterable (cannot read property {})", value.display())));
    }
    let Some(text) = text else {
        return Err(native::type_error(not_iterable(&describe_with_type(&value))));
    };
    Err(native::type_error(match text.strip_suffix("(...)") {
        Some(function) => format!("{function} is not a function or its return value is not {iterable}"),
        None => format!("{text} is not {iterable}"),
    }))
}
