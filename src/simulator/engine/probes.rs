//! The functions that rewritten code calls. `instrument::probe` gives each one's arguments.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue, Source};

use super::heap::Change;
use super::native::{self, Native, Peek};
use super::stack::{Call, Exit, MAX_DEPTH, Operands};
use super::{Engine, conversions, delegation, deletion, errors, hidden, iterators, numbers, with, wording};
use crate::simulator::instrument::probe::{self, Callee, Flavour, Opens, Probe};
use crate::trace::*;

/// An empty loop of so many rounds may take a millisecond.
const HARD_ROUNDS: f64 = 100_000.0;
/// Shorter empty loops are stepped through.
const SKIP_FROM_ROUNDS: f64 = 1_000.0;

const PROBES: [(&str, Native); 32] = [
    (probe::GROUP, |_, args, _| Ok(args.get_or_undefined(0).clone())),
    (probe::POWER, numbers::power),
    (probe::CONVERTING, conversions::allow_again),
    // The host library's calls count here too, so there is room for more than the program's own.
    (probe::DEEPER, |_, _, context| {
        if native::depth(context) < 2 * MAX_DEPTH { Ok(JsValue::undefined()) } else { Err(errors::overflow().into()) }
    }),
    (probe::IMPORT, |_, args, context| run(args, context, import)),
    (probe::FLOAT, |_, args, _| {
        let (value, bound) = (args.get_or_undefined(0), args.get_or_undefined(1).as_number());
        Ok(value.as_number().filter(|number| Some(*number) < bound).map_or_else(|| value.clone(), JsValue::rational))
    }),
    (probe::BIND, |_, args, context| iterators::bound(args.get_or_undefined(0), args.get_or_undefined(1), context)),
    (probe::DELEGATE, delegation::delegate),
    (probe::OPEN_ITERATOR, iterators::open_for_loop),
    (probe::ITERATOR_RESULT, |_, args, _| Ok(iterators::check_result(args.get_or_undefined(0))?.into())),
    (probe::SHRINKING, |_, args, _| {
        deletion::before_removal(args.get_or_undefined(0));
        Ok(args.get_or_undefined(0).clone())
    }),
    (probe::DEFINE, |_, args, context| {
        let [object, key, value] = [0, 1, 2].map(|index| args.get_or_undefined(index).clone());
        let key = key.to_property_key(context)?;
        Ok(object.to_object(context)?.create_data_property_or_throw(key, value, context)?.into())
    }),
    (probe::ENTER, |_, args, context| run(args, context, enter)),
    (probe::SCOPE, |_, args, context| run(args, context, scope)),
    (probe::STATEMENT, |_, args, context| run(args, context, statement)),
    (probe::ITERATION, |_, args, context| run(args, context, iteration)),
    (probe::SKIP, |_, args, context| run(args, context, skip)),
    (probe::WRITE, |_, args, context| run(args, context, write)),
    (probe::MUTATE, |_, args, context| run(args, context, mutate)),
    (probe::CALL, |_, args, context| run(args, context, call)),
    (probe::CALL_AFTER_SPREAD, |_, args, context| run(args, context, call).map(|_| iterators::empty_iterable(context))),
    (probe::CALLED, |_, args, context| run(args, context, called)),
    (probe::CATCH, |_, args, context| run(args, context, catch)),
    (probe::RESUME, |_, args, context| run(args, context, resume)),
    (probe::CLASS, |_, args, context| run(args, context, class)),
    (probe::NULLISH, |_, args, context| run(args, context, nullish)),
    (probe::BRANCH, |_, args, context| run(args, context, branch)),
    (probe::RETURN, |_, args, context| run(args, context, return_value)),
    (probe::THROW, |_, args, context| run(args, context, throw)),
    (probe::AWAIT, |_, args, context| run(args, context, await_value)),
    (probe::YIELD, |_, args, context| run(args, context, yield_value)),
    (probe::ITERABLE, |_, args, context| run(args, context, iterable)),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let (global, courier) = (context.global_object(), probe::PREFIX);
    let probes = JsObject::with_null_proto();
    native::define_all(&probes, &PROBES, context);
    native::define(&probes, probe::DEAD_ZONE, hidden::dead_zone(context)?);
    native::define(&global, courier, probes);
    let names = PROBES.map(|(name, _)| name).join(",") + "," + probe::DEAD_ZONE;
    let keys = format!("{} = function* (object) {{ for (const key in object) yield key; }}", probe::KEYS);
    context.eval(Source::from_bytes(&format!(
        "const {} = {courier}, {{{names}}} = {courier}, {keys}; let {};",
        probe::ALL,
        probe::SUSPECT
    )))?;
    global.delete_property_or_throw(native::key(courier), context)?;
    Ok(())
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

    fn scope(&self, index: usize, engine: &Engine) -> Option<ScopeId> {
        Some(ScopeId::new(self.args.get(index)?.as_i32()? as usize)).filter(|scope| engine.stack.has_scope(*scope))
    }

    fn value(&mut self, engine: &mut Engine) -> Value {
        engine.value(self.args.get_or_undefined(1), self.context)
    }

    fn store(&mut self, engine: &mut Engine, scope: ScopeId, slots: &[u32], first_argument: usize) {
        for (slot, value) in slots.iter().zip(self.args.iter().skip(first_argument)) {
            engine.code.wrote(engine.stack.scopes[scope].0, *slot);
            let value = engine.value(value, self.context);
            engine.record(Record::Variable { scope, slot: *slot, value });
        }
    }

    fn open_block(&mut self, engine: &mut Engine, opens: &Opens, first_argument: usize) -> ScopeId {
        let scope = engine.new_scope(opens.shape, self.scope(1, engine), false);
        self.store(engine, scope, &opens.initial, first_argument);
        scope
    }
}

#[inline(always)]
fn run(
    args: &[JsValue],
    context: &mut Context,
    body: impl FnOnce(&mut Engine, &mut Hit, &Probe) -> JsResult<JsValue>,
) -> JsResult<JsValue> {
    with(|engine| {
        let index = args.first().and_then(JsValue::as_i32).unwrap_or(-1) as usize;
        let Some(probe) = engine.code.probes.get(index).cloned() else { return Ok(JsValue::undefined()) };
        body(engine, &mut Hit { site: SiteId::new(index), depth: native::depth(context), args, context }, &probe)
    })
}

fn handle(scope: ScopeId) -> JsResult<JsValue> {
    Ok((scope.index() as i32).into())
}

fn enter(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Enter { opens, flavour, .. } = probe else { return hit.pass() };
    let receiver = engine.stack.entering.take().and(engine.stack.receiver.take());
    engine.sync(hit.depth - 1);
    if engine.stack.calls.len() >= MAX_DEPTH {
        return Err(errors::overflow().into());
    }
    let scope = match (&engine.code.sites[hit.site].kind, hit.scope(1, engine)) {
        (SiteKind::Script { .. }, Some(top_level)) => top_level,
        (_, parent) => engine.new_scope(opens.shape, parent, true),
    };
    hit.store(engine, scope, &opens.initial, 2);
    engine.promises.is_watching = true;
    let promise =
        (flavour.is_async && !flavour.is_generator).then(|| engine.claim_promise(hit.site, hit.depth)).flatten();
    engine.enter(Call { receiver, promise, ..Call::new(hit.depth, hit.site, Some(scope), *flavour) });
    handle(scope)
}

fn scope(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Scope(opens) = probe else { return hit.pass() };
    handle(hit.open_block(engine, opens, 2))
}

fn statement(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    if let Some(scope) = hit.scope(1, engine) {
        engine.arrive(hit.depth, hit.site, scope);
        engine.step(Event::Statement);
    }
    Ok(JsValue::undefined())
}

fn iteration(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let (Probe::Loop { opens, polls }, Some(outer)) = (probe, hit.scope(1, engine)) else { return hit.pass() };
    let round = hit.args.get_or_undefined(2).as_i32().unwrap_or(0) as u32;
    engine.arrive(hit.depth, hit.site, outer);
    engine.spend(engine.clock.costs.round_ns);
    let scope = opens.as_ref().map_or(outer, |opens| hit.open_block(engine, opens, 3));
    if let Some(top) = engine.stack.calls.last_mut() {
        top.scope = Some(scope);
    }
    // Only a loop that keeps the thread can be waiting for the clock.
    if *polls && round > 1 && engine.agenda.turn == engine.code.last_polled_in {
        engine.clock.polling_round = Some(round);
    }
    engine.code.last_polled_in = engine.agenda.turn;
    engine.step(Event::Iteration(round));
    handle(scope)
}

fn skip(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let (Probe::Skip { inclusive }, Some(from), Some(end)) =
        (probe, hit.operand().as_number(), hit.args.get_or_undefined(2).as_number())
    else {
        return hit.pass();
    };
    let rounds = if *inclusive { (end - from).floor() + 1.0 } else { (end - from).ceil() };
    // Beyond 2^53 adding 1 changes nothing, and the loop really is endless.
    if from.fract() != 0.0 || !(SKIP_FROM_ROUNDS..1e15).contains(&rounds) || from.abs() > 1e15 {
        return hit.pass();
    }
    engine.sync_in_code(hit.depth, hit.site);
    engine.block(rounds as u64 * engine.clock.costs.empty_round_ns);
    engine.output.has_worked_hard |= rounds >= HARD_ROUNDS;
    Ok((from + rounds).into())
}

fn write(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    if let (Probe::Write { slots }, Some(scope)) = (probe, hit.scope(2, engine)) {
        engine.sync_in_code(hit.depth, hit.site);
        hit.store(engine, scope, slots, 3);
        engine.step(Event::Write { scope, slot: slots[0] });
    }
    hit.pass()
}

fn mutate(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    engine.sync_in_code(hit.depth, hit.site);
    let pairs = hit.args.get(2..).unwrap_or_default().as_chunks().0;
    let changed = pairs.iter().filter_map(|[object, key]| Some((object.as_object()?, key)));
    let refresh = |_, (object, key): (JsObject, &JsValue)| {
        engine.guard_originals(&object, hit.context);
        engine.refresh(&object, Change::Property(key), hit.context)
    };
    if let Some(object) = changed.fold(None, refresh) {
        engine.step(Event::Mutate(object));
    }
    hit.pass()
}

fn call(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Call { callee, arguments, .. } = probe else { return hit.pass() };
    let scope = engine.sync_in_code(hit.depth, hit.site).and_then(|top| top.scope);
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
    engine.stack.entering = match function.and_then(|function| function.as_callable()) {
        Some(function) if engine.is_built_in(&function, hit.context) => {
            let arguments = operands.take(*arguments);
            let argument = |index| arguments.clone().nth(index).cloned().unwrap_or_default();
            let operands = Some(Operands { function, receiver, arguments: [argument(0), argument(1)] });
            for argument in arguments {
                let value = engine.value(argument, hit.context);
                engine.record(Record::Argument(value));
            }
            engine.enter(Call { scope, operands, ..Call::new(hit.depth, hit.site, None, Flavour::default()) });
            None
        }
        other => {
            engine.stack.receiver = receiver.is_object().then_some(receiver);
            other
        }
    };
    hit.pass()
}

fn called(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    engine.sync(hit.depth);
    if engine.stack.calls.last().is_some_and(|top| top.activation.is_none() && top.depth == hit.depth) {
        let value = hit.value(engine);
        set_exit(engine.stack.calls.last_mut(), Exit::Return(value));
        engine.leave();
    } else if let (Probe::Call { is_new: true, .. }, Some(object)) = (probe, hit.operand().as_object()) {
        // Class fields are set where no probe can stand.
        engine.refresh(&object, Change::Anything, hit.context);
    }
    hit.pass()
}

fn set_exit(call: Option<&mut Call>, exit: Exit) {
    if let Some(call) = call {
        call.exit = exit;
    }
}

fn catch(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    let error = hit.args.get_or_undefined(2);
    engine.reword(error, hit.context);
    if let Some(scope) = hit.scope(1, engine) {
        engine.arrive(hit.depth, hit.site, scope);
        let value = engine.value(error, hit.context);
        engine.step(Event::Catch(value));
    }
    Ok(error.clone())
}

fn resume(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    if let Some(scope) = hit.scope(2, engine) {
        engine.arrive(hit.depth, hit.site, scope);
    }
    hit.pass()
}

fn class(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    if let Some(class) = hit.operand().as_object() {
        engine.track(&class, ObjectKind::Function(hit.site), "Function");
    }
    hit.pass()
}

fn branch(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    engine.sync_in_code(hit.depth, hit.site);
    engine.step(Event::Branch(hit.operand().to_boolean()));
    hit.pass()
}

fn return_value(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    engine.sync_in_code(hit.depth, hit.site);
    let value = hit.value(engine);
    set_exit(engine.stack.calls.last_mut(), Exit::Return(value));
    hit.pass()
}

fn throw(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    set_exit(engine.sync_in_code(hit.depth, hit.site), Exit::Throw);
    let value = hit.value(engine);
    engine.step(Event::Throw(value));
    hit.pass()
}

fn import(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    engine.sync_in_code(hit.depth, hit.site);
    engine.importing = hit.operand().as_string().map(|specifier| specifier.to_std_string_lossy());
    hit.pass()
}

fn await_value(engine: &mut Engine, hit: &mut Hit, _: &Probe) -> JsResult<JsValue> {
    engine.sync_in_code(hit.depth, hit.site);
    engine.note_awaited(hit.operand());
    hit.pass()
}

fn yield_value(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    engine.sync_in_code(hit.depth, hit.site);
    let exit =
        if matches!(probe, Probe::Yield { delegates: true }) { Exit::Delegate } else { Exit::Yield(hit.value(engine)) };
    set_exit(engine.stack.calls.last_mut(), exit);
    hit.pass()
}

fn nullish(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    engine.sync_in_code(hit.depth, hit.site);
    let what = if hit.operand().is_null() { "null" } else { "undefined" };
    if what == "null" {
        engine.confirm_suspicion(NoticeKind::MissingElement);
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

fn iterable(engine: &mut Engine, hit: &mut Hit, probe: &Probe) -> JsResult<JsValue> {
    let Probe::Iterable { text, is_async, is_argument } = probe else { return hit.pass() };
    let value = engine.unwatched(hit.operand());
    let mut lacks = |symbol: JsSymbol| matches!(native::peek_value(&value, &symbol.into(), hit.context), Peek::Missing);
    if !lacks(JsSymbol::iterator()) || (*is_async && !lacks(JsSymbol::async_iterator())) {
        return hit.pass();
    }
    engine.sync_in_code(hit.depth, hit.site);
    engine.found_lacking(&value);
    let iterable = if *is_async { "async iterable" } else { "iterable" };
    if *is_argument && !value.is_null_or_undefined() {
        return Err(native::type_error("Spread syntax requires ...iterable[Symbol.iterator] to be a function"));
    } else if let (true, Some(text)) = (*is_argument, text) {
        return Err(native::type_error(format!("{text} is not iterable (cannot read property {})", value.display())));
    }
    let Some(text) = text else {
        return Err(native::type_error(wording::not_iterable(&wording::describe_with_type(&value))));
    };
    Err(native::type_error(match text.strip_suffix("(...)") {
        Some(function) => format!("{function} is not a function or its return value is not {iterable}"),
        None => format!("{text} is not {iterable}"),
    }))
}
