//! Repairs for the faults of Boa 0.22. All code gets them: the program with its probes, `eval`, and the host library.
//!
//! Each file has one fault, most with a test of its smallest program. That test also fails once Boa runs the program
//! rightly by itself, so after an upgrade the failing tests name the files to delete. Then run both kinds of random
//! programs (`tests/oracle/README.md`).
//!
//! Some limits of Boa are met where they arise:
//!
//! | Boa | So | In |
//! |---|---|---|
//! | Has opaque promise jobs | Hooks and intercepted built-ins work out what each is for | `observe/promises.rs` |
//! | Has no write barrier | Built-ins that change an object report it | `observe/mutators.rs` |
//! | Hides a proxy's target, and what a Map or Set iterator has left | Both are noted at creation | `observe/heap/`, `runtime/console/iterators.rs` |
//! | Awaits once too often when `return()` ends an async `yield*` | The extra job runs at once | `observe/delegation.rs` |
//! | Takes quadratic time over a long chain of calls, and over blocks in blocks | A probe stands for parentheses; `else if` gets no block | `instrument/` |
//! | Has inline caches that miss an accessor turning into data | A lazy global stays an accessor | `runtime/library/` |
//! | Misreads punctuation in a pattern with the `v` flag | A field's `pattern` is escaped | `assets/host/dom/validity.js` |

mod built_ins;
mod code;
mod later_global;

use boa_engine::optimizer::OptimizerOptions;
use boa_engine::{Context, JsResult};

pub use built_ins::{iteration, local_times, shield};
pub use code::{MAX_DEPTH, overflow, pow, repair};
pub use later_global::later_global;

pub fn install(context: &mut Context) -> JsResult<()> {
    // An entry probe throws a catchable error well before Boa's own limits, which cannot be caught.
    context.runtime_limits_mut().set_recursion_limit(MAX_DEPTH * 6);
    context.runtime_limits_mut().set_stack_size_limit(usize::MAX);
    context.runtime_limits_mut().set_backtrace_limit(0);
    context.set_optimizer_options(OptimizerOptions::empty());
    code::install(context)?;
    built_ins::install(context)
}

/// Checks that `program` ends with the value `right` once it is repaired, and not before.
#[cfg(test)]
fn check(program: &str, right: &str) {
    use boa_engine::Source;

    let result = |is_repaired: bool| {
        let mut context = Context::default();
        context.set_optimizer_options(OptimizerOptions::empty());
        context.runtime_limits_mut().set_loop_iteration_limit(1_000);
        let mut code = program.to_owned();
        if is_repaired {
            install(&mut context).unwrap();
            code = repair(code, super::syntax::Goal::Script)
                .unwrap_or_else(|outcome| format!("{:?}", format!("{outcome:?}")));
        }
        let value = context.eval(Source::from_bytes(&code)).and_then(|value| value.to_string(&mut context));
        value.map_or_else(|error| error.to_string(), |text| text.to_std_string_lossy())
    };
    assert_eq!(result(true), right);
    let unrepaired = std::panic::catch_unwind(|| result(false));
    assert_ne!(unrepaired.ok().as_deref(), Some(right), "Boa needs no repair for this");
}
