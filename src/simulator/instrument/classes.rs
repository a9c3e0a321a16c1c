//! Probes for a class, its methods, fields and static blocks.

use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::functions::{Body, Naming};
use super::probe::{self, Probe};
use super::rewriter::Rewriter;
use crate::simulator::syntax::skip_trivia;
use crate::trace::SiteKind;

impl Rewriter<'_> {
    pub fn class(&mut self, class: &Class) {
        let name = self.take_naming(class.span, class.id.as_ref().map(|id| id.name.as_str())).name;
        let site = self.site(class.span, SiteKind::Class { name: name.clone() }, Probe::Plain);
        if let Some(heritage) = &class.heritage {
            self.wrap(&heritage.expression, format!("({}=(0,", probe::SUSPECT), "))");
        }
        self.edits.insert(class.body.span.start + 1, format!("static{{{}({site},this)}}", probe::CLASS));
        let outer_uses_this = self.uses_this;
        for element in &class.body.body {
            match element {
                ClassElement::MethodDefinition(method) => self.method(method, &name, class.heritage.is_some()),
                ClassElement::PropertyDefinition(field) => self.unprobed(|this| this.field(field)),
                ClassElement::StaticBlock(block) => self.static_block(block),
                ClassElement::AccessorProperty(_) | ClassElement::TSIndexSignature(_) => {}
            }
        }
        self.uses_this = outer_uses_this;
    }

    fn field(&mut self, field: &PropertyDefinition) {
        self.visit_property_key(&field.key);
        if let Some(value) = &field.value {
            self.name_next(value, Some(self.code(field.key.span())), None);
            self.visit_expression(value);
        }
    }

    fn method(&mut self, method: &MethodDefinition, class: &str, is_derived: bool) {
        self.unprobed(|this| this.visit_property_key(&method.key));
        let is_constructor = method.kind.is_constructor();
        let name = if is_constructor { format!("new {class}") } else { self.code(method.key.span()).into() };
        let text = self.code(method.span);
        let text = if method.r#static { skip_trivia(text.strip_prefix("static").unwrap_or(text)) } else { text };
        let whole = Some(Span::new(method.span.end - text.len() as u32, method.span.end));
        self.naming =
            Some(Naming { start: method.value.span.start, name, whole, is_derived: is_constructor && is_derived });
        self.function(&method.value);
    }

    fn static_block(&mut self, block: &StaticBlock) {
        let Some(first) = block.body.first().map(|statement| statement.span().start) else { return };
        let prologue = self.edits.blank(first);
        let bindings = self.bindings(block.scope_id(), &block.body);
        let temps = self.in_body(Body::default(), "var", |this| {
            this.in_block_scope(first, &bindings, |this| this.visit_statements(&block.body));
        });
        self.edits.fill(prologue, temps);
    }
}
