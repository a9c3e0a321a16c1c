//! Spells out a `for…of` or `for…in` loop that Boa would lose track of.
//!
//! Boa keeps a call's open iterators on one stack. An error leaves that of a `for…in` on it, and can take one too many
//! off for an array pattern; `break` to a block's label takes none off. A generator that is closed does not close
//! them, or at a `yield*` does so too early.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::edits::Blank;
use super::jumps::Enclosure;
use super::probe::{self, PREFIX};
use super::rewriter::Rewriter;
use super::unwinding::Contents;

/// What `for…of` and `for…in` have in common.
pub struct Iteration<'i, 'a> {
    pub span: Span,
    pub left: &'i ForStatementLeft<'a>,
    pub right: &'i Expression<'a>,
    pub body: &'i Statement<'a>,
    pub is_async: bool,
    pub is_over_keys: bool,
}

impl Rewriter<'_> {
    /// Takes a loop whose head has been visited since `head`, and whose `labels` begin `at`. Returns the text that must follow it.
    pub fn step_by_hand(&mut self, it: &Iteration, at: u32, head: Blank, site: usize, labels: usize) -> String {
        let body = Contents::of(|finder| finder.visit_statement(it.body));
        // A jump that passes a `finally` becomes a `break` to a label.
        let is_in_finally = self.enclosures.iter().any(|enclosure| matches!(enclosure, Enclosure::Finally(..)));
        let breaks_to_label = body.breaks_to_label || (body.continues_label && is_in_finally);
        let goes_on_astray = breaks_to_label || (body.tries && (body.lists_keys || body.takes_arrays_apart));
        let stays_open = !it.is_over_keys && (body.lists_keys || body.yields);
        if !goes_on_astray && !stays_open {
            return String::new();
        }
        let [left, right] = [it.left.span(), it.right.span()].map(|span| self.edits.cut(span, head, self.text));
        let right = if it.is_over_keys { format!("{}(({right}))", probe::KEYS) } else { right };
        let (binding, dead_zone) = match it.left {
            ForStatementLeft::VariableDeclaration(declaration) => {
                let names = declaration.declarations[0].id.get_binding_identifiers();
                let names = names.iter().filter(|_| !declaration.kind.is_var());
                (format!("{left}={PREFIX}step;"), names.map(|name| format!("let {};", name.name)).collect())
            }
            _ => (format!("({left}={PREFIX}step);"), String::new()),
        };
        let [iterator, step, is_open, error] =
            ["iterator", "step", "isOpen", "error"].map(|name| format!("{PREFIX}{name}"));
        let (wait, open, check) =
            (if it.is_async { "await " } else { "" }, probe::OPEN_ITERATOR, probe::ITERATOR_RESULT);
        let opened = self.temp();
        self.edits.insert(at, format!("{{{opened}={open}({},{right},{site});{dead_zone}}}", it.is_async));
        self.open_finally(at, labels);
        self.edits.insert(at, format!("{{let {iterator}={opened},{step},{is_open};try{{try{{"));
        let test =
            format!("{is_open}=0,!({step}={check}({wait}{iterator}.next())).done&&({step}={step}.value,{is_open}=1)");
        self.edits.replace(it.span.start, it.body.span().start - it.span.start, format!("while({test}){{{binding}"));
        let can_close = format!("{is_open}&&({is_open}=0,{step}={iterator}.return)!=null");
        format!(
            "}}}}catch({error}){{try{{if({can_close}){wait}{step}()}}catch{{}}throw {error}}}}}\
             finally{{if({can_close}){check}({wait}{step}())}}}}"
        )
    }
}
