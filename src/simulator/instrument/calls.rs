//! Probes around calls, which put built-ins on the stack and tell where each caller stands.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::chains::is_chain;
use super::probe::{self, Callee, Probe};
use super::rewriter::Rewriter;
use super::scopes::Written;
use crate::simulator::cost;
use crate::trace::{SiteKind, snippet};

/// Later arguments are not shown on the stack.
const MOST_ARGUMENTS: usize = 6;
/// Each link of a chain keeps the text of those before it, so that text is cut short.
const DEEPEST_TEXT: u32 = 40;
const UNNAMED: &str = "(intermediate value)";

/// The values that a call's probe gets, in the order that they are evaluated.
struct Operands {
    site: usize,
    temps: Vec<String>,
}

impl Rewriter<'_> {
    pub fn call(&mut self, call: &CallExpression) {
        let callee = call.callee.without_parentheses();
        let form = match (callee, callee.as_member_expression()) {
            _ if call.optional => Callee::Value,
            _ if callee.is_specific_id("eval") => Callee::Unknown,
            (Expression::Super(_) | Expression::ChainExpression(_), _) => Callee::Unknown,
            (_, Some(member)) if member.object().is_super() => Callee::Unknown,
            (_, Some(MemberExpression::PrivateFieldExpression(_))) => Callee::Unknown,
            (_, Some(MemberExpression::StaticMemberExpression(member))) => {
                Callee::Named(member.property.name.to_string())
            }
            (_, Some(MemberExpression::ComputedMemberExpression(_))) => Callee::Keyed,
            (_, None) => Callee::Value,
        };
        // A chain of method calls points at the link that runs.
        let start = match callee {
            Expression::StaticMemberExpression(member)
                if matches!(member.object, Expression::CallExpression(_) | Expression::NewExpression(_))
                    || self.code(member.span).contains('\n') =>
            {
                member.property.span.start
            }
            function if function.is_function() => call.callee.span().end,
            _ => call.span.start,
        };
        let site = self.call_site(Span::new(start, call.span.end), &call.callee, &form, &call.arguments, false);
        let (open, close) = self.this_after_super(call);

        self.edits.insert(call.span.start, format!("{open}{}({site},", probe::CALLED));
        self.operands(site, &call.callee, &form, &call.arguments);
        self.edits.insert(call.span.end, format!("){close}"));
    }

    pub fn construction(&mut self, call: &NewExpression) {
        let site = self.call_site(call.span, &call.callee, &Callee::Value, &call.arguments, true);
        self.edits.insert(call.span.start, format!("({}({site},", probe::CALLED));
        self.operands(site, &call.callee, &Callee::Value, &call.arguments);
        self.edits.insert(call.span.end, "))");
    }

    fn call_site(
        &mut self,
        span: Span,
        callee: &Expression,
        form: &Callee,
        arguments: &[Argument],
        is_new: bool,
    ) -> usize {
        let name = format!("{}{}", if is_new { "new " } else { "" }, short_name(callee));
        let arguments = arguments.iter().take_while(|argument| !argument.is_spread()).take(MOST_ARGUMENTS).count();
        let text = callee_text(callee);
        let probe = Probe::Call { callee: form.clone(), arguments, rate: cost::rate_of(&text), text, is_new };
        self.site(span, SiteKind::Call { name }, probe)
    }

    fn this_after_super(&mut self, call: &CallExpression) -> (String, String) {
        let constructor =
            self.body.as_ref().and_then(|body| body.awaits_super.clone()).filter(|_| call.callee.is_super());
        let Some((layout, scope)) = constructor else { return Default::default() };
        // The call's result stands in for `this`, since reading that changes how Boa ends the constructor.
        let (name, slot) = (self.temp(), self.this_slot(layout));
        let (open, close) = self.write_probes(call.span, &[Written { scope, slot, name: name.clone() }]);
        (format!("{open}{name}="), close)
    }

    /// Keeps each operand in a temporary, and wraps the last one in the probe.
    fn operands(&mut self, site: usize, callee: &Expression, form: &Callee, arguments: &[Argument]) {
        let mut operands = Operands { site, temps: Vec::new() };
        let ends_here = arguments.is_empty();
        match (form, callee.without_parentheses().as_member_expression()) {
            (Callee::Value, _) => self.operand(&mut operands, callee, ends_here),
            (Callee::Named(_), Some(member)) if ends_here => {
                self.edits.insert(member.object().span().start, format!("{}({site},", probe::CALL));
                self.member_object(member, None);
                self.edits.insert(member.object().span().end, ")");
            }
            (Callee::Named(_) | Callee::Keyed, Some(member)) => {
                let receiver = self.temp();
                self.member_object(member, Some(&receiver));
                operands.temps.push(receiver);
                if let MemberExpression::ComputedMemberExpression(computed) = member {
                    self.operand(&mut operands, &computed.expression, ends_here);
                }
            }
            _ if is_chain(callee) => self.unprobed(|this| this.visit_expression(callee)),
            _ => self.visit_expression(callee),
        }
        for (index, argument) in arguments.iter().enumerate() {
            let is_last = index + 1 == arguments.len();
            match argument.as_expression() {
                Some(value) if is_last || index < MOST_ARGUMENTS => self.operand(&mut operands, value, is_last),
                _ if let Argument::SpreadElement(spread) = argument => self.spread_argument(&spread.argument),
                _ => self.visit_argument(argument),
            }
        }
        // A spread runs the user's iterator, which must finish before the call counts as made.
        if let (Some(spread @ Argument::SpreadElement(_)), false) = (arguments.last(), matches!(form, Callee::Unknown))
        {
            let temps: String = operands.temps.iter().map(|temp| format!(",{temp}")).collect();
            self.edits.insert(spread.span().end, format!(",...{}({site},void 0{temps})", probe::CALL_AFTER_SPREAD));
        }
    }

    fn operand(&mut self, operands: &mut Operands, value: &Expression, is_last: bool) {
        if is_last {
            let temps: String = operands.temps.iter().map(|temp| format!(",{temp}")).collect();
            let (open, close) = (format!("{}({},", probe::CALL, operands.site), format!("{temps})"));
            // After `new`, a call needs its parentheses.
            if operands.temps.is_empty() {
                self.wrap_argument(value, format!("({open}"), &format!("{close})"));
            } else {
                self.wrap_argument(value, open, &close);
            }
        } else {
            let temp = self.temp();
            self.capture(value, &temp);
            operands.temps.push(temp);
        }
    }
}

/// An expression as V8 prints it in an error message.
pub fn callee_text(expression: &Expression) -> String {
    text_to_depth(expression, DEEPEST_TEXT)
}

fn text_to_depth(expression: &Expression, depth: u32) -> String {
    let part = |inner: &Expression| text_to_depth(inner, depth - 1);
    match expression.without_parentheses() {
        _ if depth == 0 => UNNAMED.into(),
        Expression::Identifier(name) => name.name.to_string(),
        Expression::ThisExpression(_) => "this".into(),
        Expression::Super(_) => "super".into(),
        Expression::NullLiteral(_) => "null".into(),
        Expression::BooleanLiteral(flag) => flag.value.to_string(),
        Expression::NumericLiteral(number) => number.value.to_string(),
        Expression::StringLiteral(text) => format!("\"{}\"", text.value),
        Expression::StaticMemberExpression(it) => {
            format!("{}{}{}", part(&it.object), if it.optional { "?." } else { "." }, it.property.name)
        }
        Expression::PrivateFieldExpression(it) => format!("{}.#{}", part(&it.object), it.field.name),
        Expression::ComputedMemberExpression(it) => match &it.expression {
            Expression::StringLiteral(key) => format!("{}.{}", part(&it.object), key.value),
            key => format!("{}[{}]", part(&it.object), part(key)),
        },
        Expression::CallExpression(call) => format!("{}(...)", part(&call.callee)),
        Expression::ObjectExpression(object) if object.properties.is_empty() => "{}".into(),
        Expression::ArrayExpression(array) => {
            let item = |item: &ArrayExpressionElement| item.as_expression().map(part).unwrap_or_default();
            format!("[{}]", array.elements.iter().map(item).collect::<Vec<_>>().join(","))
        }
        _ => UNNAMED.into(),
    }
}

/// `console.log` or `list.push`, but just `then` at the end of a longer expression.
pub fn short_name(callee: &Expression) -> String {
    match callee.without_parentheses() {
        Expression::StaticMemberExpression(it) => {
            let is_reaction = matches!(it.property.name.as_str(), "then" | "catch" | "finally");
            if it.object.is_identifier_reference() && !is_reaction {
                callee_text(callee)
            } else {
                it.property.name.to_string()
            }
        }
        function if function.is_function() => "ƒ".into(),
        other => snippet(&callee_text(other), 40),
    }
}
