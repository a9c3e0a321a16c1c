//! Destructuring: the forms that Boa gets wrong, and what its errors leave unsaid.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::GetSpan;

use super::probe::{self, FirstProperty, Pattern, Probe};
use super::rewriter::Rewriter;
use crate::trace::SiteKind;

const COMPUTED_KEY: &str = "{ [key]: … = … }";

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

    pub fn object_pattern(&mut self, pattern: &ObjectPattern) {
        if let Some(rest) = &pattern.rest {
            for property in &pattern.properties {
                let value = if let BindingPattern::AssignmentPattern(it) = &property.value {
                    &it.left
                } else {
                    &property.value
                };
                let spare = format!("{}rest{}", probe::PREFIX, self.unit.range.start as u32 + property.span.start);
                if !value.is_binding_identifier() {
                    self.keep_out_of_rest(&property.key, property.computed, &spare, rest.span.start);
                }
            }
        }
        walk::walk_object_pattern(self, pattern);
    }

    pub fn object_target(&mut self, pattern: &ObjectAssignmentTarget) {
        for property in &pattern.properties {
            let AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) = property else { continue };
            let (target, has_default) = match &it.binding {
                AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => (&it.binding, true),
                other => (other.to_assignment_target(), false),
            };
            let rest_is_member = pattern.rest.as_ref().is_some_and(|rest| rest.target.is_member_expression());
            if is_computed(&it.name, it.computed)
                && (has_default || rest_is_member || target.is_assignment_target_pattern())
            {
                self.unsupported = Some(COMPUTED_KEY);
            }
            if let Some(rest) = pattern.rest.as_ref().filter(|_| target.is_assignment_target_pattern()) {
                self.keep_out_of_rest(&it.name, it.computed, probe::SUSPECT, rest.span.start);
            }
        }
        walk::walk_object_assignment_target(self, pattern);
    }

    /// Boa leaves a key in `...rest` if its value is taken apart, so the key is named again with a plain target.
    fn keep_out_of_rest(&mut self, key: &PropertyKey, is_computed: bool, target: &str, rest: u32) {
        match key.as_expression().filter(|key| is_computed && !key.is_identifier_reference() && !key.is_literal()) {
            Some(_) => self.unsupported = Some(COMPUTED_KEY),
            None if is_computed => self.edits.insert(rest, format!("[{}]:{target},", self.code(key.span()))),
            None => self.edits.insert(rest, format!("{}:{target},", self.code(key.span()))),
        }
    }

    /// Boa reads an arrow's parameters as an object literal first, and cannot turn all of those into patterns.
    pub fn check_arrow_parameters(&mut self, parameters: &FormalParameters) {
        let mut found = ComputedKeys(false);
        found.visit_formal_parameters(parameters);
        self.unsupported = self.unsupported.or(found.0.then_some(COMPUTED_KEY));
    }
}

/// To Boa, a number is a computed key.
pub fn is_computed(key: &PropertyKey, has_brackets: bool) -> bool {
    has_brackets || matches!(key, PropertyKey::NumericLiteral(_))
}

struct ComputedKeys(bool);

impl<'a> Visit<'a> for ComputedKeys {
    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        self.0 |= is_computed(&it.key, it.computed)
            && matches!(it.value, BindingPattern::AssignmentPattern(_) | BindingPattern::ArrayPattern(_));
        walk::walk_binding_property(self, it);
    }

    fn visit_expression(&mut self, _: &Expression<'a>) {}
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
