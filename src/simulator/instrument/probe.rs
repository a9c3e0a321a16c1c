//! The contract between rewritten code and the engine. A probe's first argument is its site.
//! Probes are global `const` bindings, which `globalThis` does not show.

use std::rc::Rc;

use crate::simulator::cost::Rate;
use crate::simulator::numeric::Kernel;
pub use crate::simulator::syntax::PREFIX;
use crate::trace::LayoutId;

/// `(site, parent scope, ...initial values)`: starts a call, and returns its scope.
pub const ENTER: &str = "__ls$e";
/// `(site, parent scope, ...initial values)`: returns a new block scope.
pub const SCOPE: &str = "__ls$o";
/// `(site, scope)`
pub const STATEMENT: &str = "__ls$s";
/// `(site, scope, round, ...initial values)`: returns the round's scope.
pub const ITERATION: &str = "__ls$l";
/// `(site)`: a loop that has a twin is over.
pub const LOOP_END: &str = "__ls$k";
/// A variable that is true while work is folded.
pub const IS_FOLDING: &str = "__ls$H";
/// A variable: how many more rounds and calls of twins pass before the next [`COUNT`].
pub const UNCOUNTED: &str = "__ls$F";
/// `(site)`: charges a batch of rounds or calls, and returns how many the next has.
pub const COUNT: &str = "__ls$T";
/// `(site, ...inputs, ...functions of Math)`: runs a kernel, and returns whether it could.
pub const COMPUTE: &str = "__ls$K";
/// `(index)`: an input as the kernel left it. At -3 is whether it handed a round back, at -2 whether it returned, and at -1 what.
pub const OUTPUT: &str = "__ls$O";
/// `(site, result, scope, ...new values)`
pub const WRITE: &str = "__ls$w";
/// `(site, scope, ...a function for each import that gives its value)`
pub const IMPORTS: &str = "__ls$I";
/// `(site, result, ...each changed object and its key)`
pub const MUTATE: &str = "__ls$m";
/// `(site, last operand, ...earlier operands)`: the call is about to happen.
pub const CALL: &str = "__ls$c";
/// As [`CALL`], after a spread argument; returns an empty iterable.
pub const CALL_AFTER_SPREAD: &str = "__ls$z";
/// `(site, scope, error)`: returns the error.
pub const CATCH: &str = "__ls$h";
/// `(site, value, scope)`: a generator goes on after `yield`.
pub const RESUME: &str = "__ls$u";
/// `(site, class)`
pub const CLASS: &str = "__ls$x";
/// `(site, null or undefined)`: returns something whose use throws V8's error.
pub const NULLISH: &str = "__ls$n";
/// `(iterable, scope)`: returns what an async `yield*` should iterate over.
pub const DELEGATE: &str = "__ls$j";
/// `(function, this)`: returns the function bound, for `object.method?.()`.
pub const BIND: &str = "__ls$f";
/// `(value)`: returns it, as parentheses would.
pub const GROUP: &str = "__ls$G";
/// A variable that keeps a value for a possible error message: an object that strict code changes, or a superclass.
pub const SUSPECT: &str = "__ls$v";
/// An object that holds the probes.
pub const ALL: &str = "__ls$all";
/// Those that most code calls.
pub const COMMON: [&str; 12] =
    [STATEMENT, CALL, CALLED, ENTER, RETURN, WRITE, NULLISH, BRANCH, MUTATE, SCOPE, ITERATION, ITERABLE];

// These take `(site, value)` and return the value.
pub const CALLED: &str = "__ls$d";
pub const BRANCH: &str = "__ls$b";
pub const RETURN: &str = "__ls$r";
pub const THROW: &str = "__ls$t";
pub const AWAIT: &str = "__ls$a";
pub const YIELD: &str = "__ls$y";
pub const IMPORT: &str = "__ls$g";
pub const ITERABLE: &str = "__ls$i";

/// Ends each function's text, followed by its site and `*/}`, so that a function object can be traced to its source.
pub const FUNCTION_MARK: &str = "/*__ls$";

/// What the engine needs to know about a site, beyond what the trace does.
#[derive(Clone, Debug, Default)]
pub enum Probe {
    #[default]
    Plain,
    Enter {
        opens: Opens,
        flavour: Flavour,
        pattern: Option<Pattern>,
        cost_ps: u64,
    },
    Scope(Opens),
    /// `polls` is set when the loop's end may depend on the clock.
    Loop {
        opens: Option<Opens>,
        polls: bool,
        seems_endless: bool,
        /// Where the whole statement ends in its file.
        end: u32,
        cost_ps: u64,
    },
    /// A round of `for await` is over.
    BackAtHead,
    Twin {
        cost_ps: u64,
        kernel: Option<Rc<Kernel>>,
    },
    /// `is_shared` is set when another module may have imported one of the variables.
    Write {
        slots: Vec<u32>,
        is_shared: bool,
    },
    /// `text` is the callee as V8 prints it.
    Call {
        callee: Callee,
        arguments: usize,
        text: String,
        is_new: bool,
        rate: Rate,
    },
    Yield {
        delegates: bool,
    },
    Member,
    PrivateMember {
        name: String,
    },
    NestedPattern {
        name: String,
    },
    Delete {
        name: String,
    },
    Destructure {
        property: Option<FirstProperty>,
        text: String,
    },
    /// With no `text`, V8 describes the value instead.
    Iterable {
        text: Option<String>,
        is_async: bool,
        /// It is spread into a call.
        is_argument: bool,
    },
}

#[derive(Clone, Debug)]
pub struct FirstProperty {
    pub name: String,
    pub has_default: bool,
}

/// How a parameter is taken apart.
#[derive(Clone, Debug)]
pub enum Pattern {
    Object { first_property: Option<FirstProperty> },
    Array,
}

#[derive(Clone, Debug)]
pub struct Opens {
    pub layout: LayoutId,
    /// The slots whose values the probe passes.
    pub initial: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Flavour {
    pub is_async: bool,
    pub is_generator: bool,
}

/// How a call's leading operands give its callee.
#[derive(Clone, Debug)]
pub enum Callee {
    /// No operands.
    Unknown,
    /// The function.
    Value,
    /// The receiver.
    Named(String),
    /// The receiver and the key.
    Keyed,
}
