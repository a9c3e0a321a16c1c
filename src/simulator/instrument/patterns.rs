//! Destructuring: what Boa's errors leave unsaid.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::GetSpan;

use super::probe::{self, FirstProperty, Pattern, Probe};
use super::rewriter::Rewriter;
use crate::trace::SiteKind;

impl Rewriter<'_> {
    /// A nested pattern with no default gets one that fails as V8 does. A parameter can't, as that would change `length`.
    pub fn nested_pattern(&mut self, pattern: &BindingPattern) {
        if let BindingPattern::ObjectPattern(object) = pattern
            && let Some(FirstProperty { name, .. }) = first_property(object)
        {
            let site = self.site(pattern.span(), SiteKind::Expression, Probe::NestedPattern { name });
            self.edits.insert(pattern.span().end, format!("={}({site})", probe::NULLISH));
        }
    }
}

pub fn first_property(pattern: &ObjectPattern) -> Option<FirstProperty> {
    let first = pattern.properties.first()?;
    Some(FirstProperty { name: first.key.static_name()?.into(), has_default: first.value.is_assignment_pattern() })
}

pub fn first_target(pattern: &ObjectAssignmentTarget) -> Option<FirstProperty> {
    let (name, has_default) = match pattern.properties.first()? {
        AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
            (it.binding.name.to_string(), it.init.is_some())
        }
        AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
            (it.name.static_name()?.into(), !it.binding.is_assignment_target())
        }
    };
    Some(FirstProperty { name, has_default })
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
