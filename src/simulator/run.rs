//! One run, from a fresh realm to its outcome.

use std::ops::Range;

use boa_engine::ast::scope::Scope;
use boa_engine::parser::Parser;
use boa_engine::{
    Context, JsArgs, JsError, JsObject, JsResult, JsValue, NativeFunction, Script as BoaScript, Source as BoaSource,
};

use super::engine::scripts::Script;
use super::engine::{self, EPOCH_MS, native, with};
use super::instrument::{self, Goal};
use super::{browser, callbacks, console, library, node};
use crate::program::{Host, Program, Syntax};
use crate::trace::Outcome;

pub fn detect_host(program: &Program) -> Host {
    program.host.unwrap_or_else(|| match program.syntax() {
        Syntax::Html => Host::Browser,
        Syntax::CommonJs => Host::Node,
        syntax if instrument::needs_node(&program.source, syntax == Syntax::TypeScript, library::is_node_module) => {
            Host::Node
        }
        _ => Host::Browser,
    })
}

/// Runs the engine's program until nothing is left to do.
pub fn run(context: &mut Context) -> Outcome {
    let (host, syntax) = with(|engine| (engine.host, engine.program.syntax()));
    if let Err(error) = install_common(context).and_then(|()| library::install(host, context)) {
        return Outcome::Crashed { detail: error.to_string() };
    }
    match host {
        Host::Browser => browser::run(context),
        Host::Node if syntax == Syntax::Html => Outcome::Unsupported { name: "HTML (Node.js)".into() },
        Host::Node => node::run(context),
    }
}

fn install_common(context: &mut Context) -> JsResult<()> {
    let global = context.global_object();
    console::install(context)?;
    native::define_all(&global, &[("queueMicrotask", callbacks::queue_microtask)], context);
    let performance = JsObject::with_object_proto(context.intrinsics());
    let now = NativeFunction::from_copy_closure_with_captures(performance_now, performance.clone());
    native::define(&performance, "now", native::function("now", 0, now, context));
    native::define(&performance, "timeOrigin", EPOCH_MS as f64);
    native::define(&global, "performance", performance);
    Ok(())
}

fn performance_now(this: &JsValue, _: &[JsValue], performance: &JsObject, _: &mut Context) -> JsResult<JsValue> {
    with(|engine| match engine.host {
        _ if this.as_object().as_ref() == Some(performance) => Ok(engine.performance_now().into()),
        Host::Browser => Err(native::type_error("Illegal invocation")),
        Host::Node => Err(native::type_error("Value of \"this\" must be of type Performance")),
    })
}

/// Loads the whole source as the kind of script that its name and syntax call for.
pub fn load_main(classic: Goal) -> Result<Script, Outcome> {
    with(|engine| {
        let goals = match engine.program.syntax() {
            Syntax::Module => vec![Goal::Module],
            Syntax::CommonJs => vec![classic],
            _ => vec![classic, Goal::Module],
        };
        let whole: Range<usize> = 0..engine.program.source.len();
        engine.load(whole, &goals)
    })
}

/// Evaluates a classic script that we have rewritten from valid code.
pub fn evaluate(code: &str, context: &mut Context) -> JsResult<JsValue> {
    evaluate_rewritten(code, None, context)
}

/// Evaluates a classic script that gets no probes, and may not be valid.
pub fn evaluate_foreign(code: &str, context: &mut Context) -> JsResult<JsValue> {
    evaluate_rewritten(&with(|engine| engine.load_foreign(code)), Some(code), context)
}

fn evaluate_rewritten(code: &str, unchecked: Option<&str>, context: &mut Context) -> JsResult<JsValue> {
    with(|engine| engine.promises.is_watching = true);
    let script = BoaScript::parse(BoaSource::from_bytes(code), None, context)
        .map_err(|error| blame(error, code, unchecked, Goal::Script, context))?;
    callbacks::without_checkpoints(context, |context| script.evaluate(context))
}

/// Ends the run if it is our rewriting that Boa cannot read. Else gives the error, as the program's own text causes it.
pub fn blame(error: JsError, code: &str, unchecked: Option<&str>, goal: Goal, context: &mut Context) -> JsError {
    let mut fault_of = |code: &str| {
        let (mut parser, scope) = (Parser::new(BoaSource::from_bytes(code)), Scope::new_global());
        match goal {
            Goal::Module => parser.parse_module(&scope, context.interner_mut()).err(),
            _ => parser.parse_script(&scope, context.interner_mut()).err(),
        }
    };
    match (fault_of(code), unchecked.and_then(fault_of)) {
        // It clashes with another script's declarations.
        (None, _) => error,
        (Some(_), Some(fault)) => fault.into(),
        (Some(fault), None) => {
            let message = fault.to_string();
            engine::stop(Outcome::OurFault { detail: message.split(" at line").next().unwrap_or_default().into() })
        }
    }
}

/// Milliseconds from the program, as nanoseconds.
pub fn duration_argument(args: &[JsValue], index: usize, context: &mut Context) -> JsResult<u64> {
    Ok((args.get_or_undefined(index).to_number(context)?.min(1e12) * 1e6) as u64)
}
