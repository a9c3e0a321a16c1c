//! What `require` needs from the resolver and the probes. The rest of it is `assets/host/node/resolution.js`.

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsError, JsResult, JsValue};

use crate::program::require_candidates;
use crate::simulator::native::{self, text_argument};
use crate::simulator::observe::with;
use crate::simulator::runtime::{modules, scripts};
use crate::simulator::stop::stop;
use crate::simulator::syntax::Goal;

/// `requireCandidates(from, specifier)`, with paths from the root of the simulated disk.
pub fn candidates(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let paths = require_candidates(&text_argument(args, 0, context)?, &text_argument(args, 1, context)?);
    Ok(JsArray::from_iter(paths.iter().map(|path| native::string(&format!("/{path}"))), context).into())
}

/// `compile(filename, source)`: a CommonJS file's function, an ES module's exports, or null if that module awaits.
pub fn compile(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (filename, source) = (text_argument(args, 0, context)?, text_argument(args, 1, context)?);
    let program = with(|agent| agent.run.program.clone());
    // A file that the program has written has no tab to be stepped through.
    let file = filename
        .strip_prefix("/app/")
        .and_then(|path| program.find_path(path))
        .filter(|file| program.text(*file) == source);
    let Some(file) = file else {
        let wrapper = format!("(function (exports, require, module, __filename, __dirname) {{{source}\n}})");
        return scripts::evaluate_unprobed(&wrapper, context);
    };
    let script = scripts::load(file, Goal::CommonJs).unwrap_or_else(|outcome| stop(outcome));
    if script.goal == Goal::CommonJs {
        return scripts::evaluate(&script, context);
    }
    let module = modules::module_of(&script, true, context)?;
    match modules::start(&module, context)?.state() {
        PromiseState::Fulfilled(_) => Ok(module.namespace(context).into()),
        PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
        PromiseState::Pending => Ok(JsValue::null()),
    }
}
