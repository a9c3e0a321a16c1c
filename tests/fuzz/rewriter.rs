//! The rewriter never panics, and code that the engine accepts is still accepted with its probes and repairs.
#![no_main]

use boa_engine::ast::scope::Scope;
use boa_engine::interner::Interner;
use boa_engine::parser::{Parser, Source};
use loopscope::simulator::compat::repair;
use loopscope::simulator::instrument::{Unit, instrument, probe};
use loopscope::simulator::syntax::Goal;
use loopscope::trace::Id;

fn is_valid(code: &str, goal: Goal) -> bool {
    let (mut parser, scope) = (Parser::new(Source::from_bytes(code)), Scope::new_global());
    match goal {
        Goal::Module => parser.parse_module(&scope, &mut Interner::new()).is_ok(),
        _ => parser.parse_script(&scope, &mut Interner::new()).is_ok(),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = &loopscope::program::normalise(text);
    // The probes' own prefix is reserved, and Boa takes a division after the word `async` for a regular expression.
    if source.contains(probe::PREFIX) || source.split("async").skip(1).any(|rest| rest.trim_start().starts_with('/')) {
        return;
    }
    // oxc takes exponential time over nested `<(` in TypeScript, which the worker's limits end.
    for is_typescript in [false, source.matches('<').count() < 10] {
        let unit = Unit {
            file: Default::default(),
            source,
            range: 0..source.len(),
            is_typescript,
            goals: &[Goal::Script, Goal::Module],
            first_site: Id::new(0),
            first_layout: Id::new(0),
            top_scope: Id::new(0),
            globals: &Default::default(),
        };
        if let Ok(probed) = instrument(&unit)
            && let Ok(code) = repair(probed.code, probed.goal)
        {
            assert!(is_valid(&code, probed.goal) || !is_valid(source, probed.goal), "{code}");
        }
}
});
