//! Rewrites for the operators and other small forms that Boa gets wrong. They need no probes, so imported files get them too.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::GetSpan;

use super::edits::Edits;
use super::fields::MovedFields;
use super::probe;

pub trait Operators<'a>: Visit<'a> {
    fn edits(&mut self) -> &mut Edits;

    /// Those of the class being visited.
    fn moved_fields(&self) -> &MovedFields;

    /// What a variable is called in the rewritten code.
    fn spelling(&self, variable: &IdentifierReference) -> String;

    /// Visits `expression` between two insertions.
    fn wrap(&mut self, expression: &Expression<'a>, open: impl Into<String>, close: impl Into<String>) {
        self.edits().insert(expression.span().start, open);
        self.visit_expression(expression);
        self.edits().insert(expression.span().end, close);
    }

    /// Boa reads a bare variable on the left only after the right side has run, as in `n * f(--n)`. It also
    /// takes a `/` after `async` for the start of a regular expression.
    fn binary(&mut self, it: &BinaryExpression<'a>) {
        if it.operator == BinaryOperator::Exponential {
            self.wrap(&it.left, format!("{}(", probe::POWER), "");
            let (start, end) = (it.left.span().end, it.right.span().start);
            self.edits().replace(start, end - start, ",");
            return self.wrap(&it.right, "", ")");
        }
        match &it.left {
            Expression::Identifier(variable) if assigns(&it.right, &variable.name) || variable.name == "async" => {
                self.wrap(&it.left, "(", ")")
            }
            left => self.visit_expression(left),
        }
        self.right_operand(&it.right, it.operator);
    }

    /// With whole numbers, Boa loses digits of a power and the sign of `0 / -1`, and crashes at `-(2 ** 31) % -1`.
    fn right_operand(&mut self, operand: &Expression<'a>, operator: BinaryOperator) {
        let open = || format!("{}(", probe::FLOAT);
        match operator {
            BinaryOperator::Exponential => self.wrap(operand, open(), ",1/0)"),
            BinaryOperator::Division | BinaryOperator::Remainder if !operand.is_literal() => {
                self.wrap(operand, open(), ",0)")
            }
            _ => self.visit_expression(operand),
        }
    }

    /// When `b ??= c` assigns nothing, Boa lets `b` take the value of an assignment around it.
    fn assignment(&mut self, it: &AssignmentExpression<'a>, visit_value: impl FnOnce(&mut Self)) {
        let guard = match (&it.left, it.operator.to_logical_operator()) {
            (AssignmentTarget::AssignmentTargetIdentifier(variable), Some(operator)) => {
                Some(format!("{}{}(", self.spelling(variable), operator.as_str()))
            }
            _ => None,
        };
        guard.iter().for_each(|guard| self.edits().insert(it.span.start, guard));
        self.visit_assignment_target(&it.left);
        match it.operator.to_binary_operator() {
            Some(BinaryOperator::Exponential)
                if let AssignmentTarget::AssignmentTargetIdentifier(variable) = &it.left =>
            {
                let (start, end, name) = (variable.span.end, it.right.span().start, self.spelling(variable));
                self.edits().replace(start, end - start, format!("={}({name},", probe::POWER));
                self.wrap(&it.right, "", ")");
            }
            Some(operator) => self.right_operand(&it.right, operator),
            None => visit_value(self),
        }
        guard.iter().for_each(|_| self.edits().insert(it.span.end, ")"));
    }

    /// Boa's `x++` gives the old value as it was, not as a number.
    fn update(&mut self, it: &UpdateExpression<'a>) {
        let (false, SimpleAssignmentTarget::AssignmentTargetIdentifier(variable)) = (it.prefix, &it.argument) else {
            return walk::walk_update_expression(self, it);
        };
        let name = self.spelling(variable);
        self.edits().insert(it.span.start, format!("(typeof {name}===\"number\"||({name}=-(-{name})),"));
        walk::walk_update_expression(self, it);
        self.edits().insert(it.span.end, ")");
    }

    /// Boa turns a template's values into text only after the last has been evaluated, as in `${list} ${list.pop()}`.
    fn template(&mut self, it: &TemplateLiteral<'a>) {
        let is_inert = |value: &Expression| value.is_identifier_reference() || value.is_literal();
        let last_active = it.expressions.iter().rposition(|value| !is_inert(value)).unwrap_or(0);
        for (index, value) in it.expressions.iter().enumerate() {
            if index < last_active { self.wrap(value, "`${", "}`") } else { self.visit_expression(value) }
        }
    }

    fn unprobed_call(&mut self, it: &CallExpression<'a>) {
        let (before, after) = self.moved_fields().around(it);
        self.edits().insert(it.span.start, before);
        walk::walk_call_expression(self, it);
        self.edits().insert(it.span.end, after);
    }

    /// Boa misreads `of => …` and its like, unless the parameter is in parentheses.
    fn enclose_parameter(&mut self, it: &FormalParameters<'a>) {
        let is_word = |item: &&FormalParameter| {
            item.span == it.span
                && item
                    .pattern
                    .get_identifier_name()
                    .is_some_and(|name| matches!(name.as_str(), "of" | "async" | "let"))
        };
        if let Some(word) = it.items.first().filter(is_word) {
            self.edits().insert(word.span.start, "(");
            self.edits().insert(word.span.end, ")");
        }
    }

    /// Boa gives a function no name from the parameter that it is the default of.
    fn parameter(&mut self, it: &FormalParameter<'a>, visit_default: impl FnOnce(&mut Self, &Expression<'a>)) {
        self.visit_binding_pattern(&it.pattern);
        let Some(default) = &it.initializer else { return };
        let name = it.pattern.get_identifier_name().filter(|_| default.is_anonymous_function_definition());
        let (open, close) = name.map(|name| naming(&name)).unwrap_or_default();
        self.edits().insert(default.span().start, open);
        visit_default(self, default);
        self.edits().insert(default.span().end, close);
    }

    /// A tag gets the values themselves.
    fn tagged_template(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.visit_expression(&it.tag);
        self.visit_expressions(&it.quasi.expressions);
    }

    /// Boa loses an error that leaves `catch` if `finally` meets another, so each gets a `try` of its own.
    fn split_try(&mut self, it: &TryStatement<'a>) {
        if let (Some(handler), Some(_)) = (&it.handler, &it.finalizer) {
            self.edits().insert(it.block.span.start, "{try");
            self.edits().insert(handler.span.end, "}");
        }
    }
}

/// The text around an anonymous function or class that gives it a name.
pub fn naming(name: &str) -> (String, String) {
    (format!("{{\"{name}\":"), format!("}}[\"{name}\"]"))
}

fn assigns(expression: &Expression, name: &str) -> bool {
    struct Finder<'n>(&'n str, bool);

    impl<'a> Visit<'a> for Finder<'_> {
        fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
            self.1 |= matches!(it, SimpleAssignmentTarget::AssignmentTargetIdentifier(it) if it.name == self.0);
            walk::walk_simple_assignment_target(self, it);
        }

        fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
            self.1 |= it.binding.name == self.0;
            walk::walk_assignment_target_property_identifier(self, it);
        }
    }

    let mut finder = Finder(name, false);
    finder.visit_expression(expression);
    finder.1
}
