//! Destructuring, whose errors Boa gives with no word of what was wanted.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::GetSpan;

use super::probe::{self, Pattern, Probe};
use super::rewriter::Rewriter;
use crate::trace::SiteKind;

impl Rewriter<'_> {
    /// A nested pattern with no default gets one that fails as V8 does. A parameter can't, as that would change `length`.
    pub fn nested_pattern(&mut self, pattern: &BindingPattern) {
        if matches!(pattern, BindingPattern::ObjectPattern(object) if !object.properties.is_empty()) {
            let site = self.site(pattern.span(), SiteKind::Expression, Probe::Member);
            self.edits.insert(pattern.span().end, format!("={}({site})", probe::NULLISH));
        }
    }
}

pub fn first_property(pattern: &ObjectPattern) -> Option<String> {
    Some(pattern.properties.first()?.key.static_name()?.into())
}

pub fn first_target(pattern: &ObjectAssignmentTarget) -> Option<String> {
    match pattern.properties.first()? {
        AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => Some(it.binding.name.to_string()),
        AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => Some(it.name.static_name()?.into()),
    }
}

/// The pattern that is to blame if destructuring these parameters fails: known only if there is just one.
pub fn sole_pattern(parameters: &FormalParameters) -> Option<Pattern> {
    let mut found = Patterns::default();
    found.visit_formal_parameters(parameters);
    found.0.pop().filter(|_| found.0.is_empty())
}

#[derive(Default)]
struct Patterns(Vec<Pattern>);

impl<'a> Visit<'a> for Patterns {
    fn visit_object_pattern(&mut self, it: &ObjectPattern<'a>) {
        self.0.push(Pattern::Object { first_property: first_property(it) });
    }

    fn visit_array_pattern(&mut self, _: &ArrayPattern<'a>) {
        self.0.push(Pattern::Array);
    }

    fn visit_expression(&mut self, _: &Expression<'a>) {}
}
