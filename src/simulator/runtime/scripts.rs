//! Evaluates scripts, with probes or without.

use std::path::PathBuf;

use boa_engine::ast::scope::Scope;
use boa_engine::parser::Parser;
use boa_engine::{Context, JsError, JsResult, JsValue, Script as BoaScript, Source as BoaSource};

use super::callbacks;
use crate::program::{FileId, Syntax};
use crate::simulator::compat;
use crate::simulator::observe::scripts::Script;
use crate::simulator::observe::with;
use crate::simulator::stop::stop;
use crate::simulator::syntax::Goal;
use crate::trace::Outcome;

/// Loads a whole file as the kind of script that its name and syntax call for.
pub fn load(file: FileId, classic: Goal) -> Result<Script, Outcome> {
    with(|agent| {
        let program = &agent.run.program;
        let goals = match program.syntax_of(file) {
            Syntax::Module => vec![Goal::Module],
            Syntax::CommonJs => vec![classic],
            _ if classic == Goal::CommonJs && program.is_module_package() => vec![Goal::Module],
            _ => vec![classic, Goal::Module],
        };
        agent.load(file, None, &goals)
    })
}

/// Evaluates a classic script, or gives a CommonJS file's function.
pub fn evaluate(script: &Script, context: &mut Context) -> JsResult<JsValue> {
    let parsed = parse(&script.code, script.file, None, context)?;
    for name in &script.awaited_names {
        context.eval(BoaSource::from_bytes(&compat::later_global(name)))?;
    }
    callbacks::without_checkpoints(context, |context| parsed.evaluate(context))
}

/// Evaluates a classic script that gets no probes, and may not be valid.
pub fn evaluate_unprobed(code: &str, context: &mut Context) -> JsResult<JsValue> {
    let parsed = parse(&repaired(code, Goal::Script), FileId::ENTRY, Some(code), context)?;
    callbacks::without_checkpoints(context, |context| parsed.evaluate(context))
}

fn parse(code: &str, file: FileId, unchecked: Option<&str>, context: &mut Context) -> JsResult<BoaScript> {
    BoaScript::parse(BoaSource::from_bytes(code).with_path(&path_of(file)), None, context)
        .map_err(|error| blame(error, code, unchecked, Goal::Script, context))
}

/// What Boa knows a file by, and gives back with its imports.
pub fn path_of(file: FileId) -> PathBuf {
    format!("/{}", with(|agent| agent.run.program.path_of(file))).into()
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
            stop(Outcome::OurFault { detail: message.split(" at line").next().unwrap_or_default().into() })
        }
    }
}

pub fn repaired(code: &str, goal: Goal) -> String {
    compat::repair(code.into(), goal).unwrap_or_else(|outcome| stop(outcome))
}
