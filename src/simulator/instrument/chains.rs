//! Optional chains. No probe fits inside one, so `a?.b.c` is rewritten to `(t=a)==null?void 0:t.b.c`.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};

use super::probe;
use super::rewriter::Rewriter;
use crate::simulator::syntax::skip_trivia;

/// The part of a chain that has been evaluated, and the code that now stands for it.
pub struct Evaluated {
    pub span: Span,
    pub code: String,
}

/// One member access or call of a chain.
#[derive(Clone, Copy)]
struct Link<'l, 'a> {
    object: &'l Expression<'a>,
    is_optional: bool,
    is_call: bool,
    has_dot: bool,
}

impl<'l, 'a> Link<'l, 'a> {
    fn call(call: &'l CallExpression<'a>) -> Self {
        Self { object: &call.callee, is_optional: call.optional, is_call: true, has_dot: false }
    }

    fn member(member: &'l MemberExpression<'a>) -> Self {
        Self { object: member.object(), is_optional: member.optional(), is_call: false, has_dot: !member.is_computed() }
    }

    fn previous(&self) -> Option<Self> {
        match self.object {
            Expression::CallExpression(call) => Some(Self::call(call)),
            other => other.as_member_expression().map(Self::member),
        }
    }
}

impl Rewriter<'_> {
    pub fn chain(&mut self, chain: &ChainExpression) {
        let last = match &chain.expression {
            ChainElement::CallExpression(call) => Some(Link::call(call)),
            other => other.as_member_expression().map(Link::member),
        };
        let mut optional: Vec<Link> =
            std::iter::successors(last, Link::previous).filter(|link| link.is_optional).collect();
        optional.reverse();
        if optional.iter().any(|link| link.is_call && is_chain(link.object)) {
            return self.unprobed(|this| walk::walk_chain_expression(this, chain));
        }
        let start = chain.span.start;
        self.edits.insert(start, "(");
        let outer = (self.evaluated.take(), self.edits.diversion.take());
        for link in optional {
            let (span, code) = (link.object.span(), self.short_circuit(link, start));
            // What would wrap the chain from its start now wraps the stand-in.
            self.edits.diversion = Some((start, span.end));
            self.evaluated = Some(Evaluated { span, code });
        }
        match &chain.expression {
            ChainElement::CallExpression(call) => self.call(call),
            other if let Some(member) = other.as_member_expression() => self.member(member, None),
            _ => {}
        }
        (self.evaluated, self.edits.diversion) = outer;
        self.edits.insert(chain.span.end, ")");
    }

    /// Evaluates what comes before a `?.`, and returns the code that stands for it afterwards.
    fn short_circuit(&mut self, link: Link, start: u32) -> String {
        let (value, end) = (self.temp(), link.object.span().end);
        self.edits.insert(start, format!("({value}=(0,"));
        let this = match link.object.without_parentheses().as_member_expression().filter(|_| link.is_call) {
            Some(method) => {
                let receiver = (!method.object().is_super()).then(|| self.temp());
                self.member(method, receiver.as_deref());
                Some(receiver.unwrap_or_else(|| "this".into()))
            }
            None => {
                self.visit_expression(link.object);
                None
            }
        };
        self.edits.insert(end, "))==null?void 0:");
        let operator = self.text.len() - skip_trivia(&self.text[end as usize..]).len();
        self.edits.replace(operator as u32, if link.has_dot { 1 } else { 2 }, "");
        this.map_or_else(|| value.clone(), |this| format!("{}({value},{this})", probe::BIND))
    }
}

/// In `delete a?.b` and `(a?.b)()` a chain is more than its value, so it must be left as it is.
pub fn is_chain(expression: &Expression) -> bool {
    matches!(expression.without_parentheses(), Expression::ChainExpression(_))
}
