//! Code that gets no probes, such as an imported file, is still kept from the faults of Boa that ordinary code meets.

use oxc::allocator::Allocator;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::span::GetSpan;

use super::crowds::thin;
use super::edits::Edits;
use super::fields::MovedFields;
use super::operators::Operators;
use super::parse::{self, Goal};

/// Code that does not parse is left for Boa to reject.
pub fn mend(text: &str) -> String {
    let allocator = Allocator::default();
    let mut mender =
        Mender { text, edits: Edits::default(), fields: MovedFields::default(), arrows: 0, deepest_this: 0 };
    let Ok(parsed) = parse::parse(&allocator, text, &[Goal::CommonJs, Goal::Module], 0) else { return text.into() };
    mender.visit_program(parsed.program);
    // Boa wants a semicolon after a last `export { … }`.
    mender.edits.insert(text.len() as u32, "\n;");
    let may_hide_global = |_: &str| false;
    thin(mender.edits.apply(text), &parsed.scoping, parsed.goal, 0, &may_hide_global).code
}

struct Mender<'t> {
    text: &'t str,
    edits: Edits,
    fields: MovedFields,
    /// How many arrows are around the code being visited, and around the deepest `this` in the innermost.
    arrows: u32,
    deepest_this: u32,
}

impl Operators<'_> for Mender<'_> {
    fn edits(&mut self) -> &mut Edits {
        &mut self.edits
    }

    fn moved_fields(&self) -> &MovedFields {
        &self.fields
    }

    fn spelling(&self, variable: &IdentifierReference) -> String {
        variable.name.to_string()
    }
}

impl<'a> Visit<'a> for Mender<'_> {
    /// A parenthesis that now begins the statement must not continue the line before.
    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        let start = self.edits.blank(it.span.start);
        self.visit_expression(&it.expression);
        if self.edits.precedes_parenthesis(start) {
            self.edits.fill(start, "0,".into());
        }
    }

    /// Boa loses `this` in an arrow inside an arrow, unless the outer one mentions it too.
    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let (outer, body) = (std::mem::take(&mut self.deepest_this), it.body.span());
        self.arrows += 1;
        self.enclose_parameter(&it.params);
        self.visit_formal_parameters(&it.params);
        let opening = self.edits.blank(body.start);
        self.visit_arrow_function_body(&it.body);
        if self.deepest_this > self.arrows {
            if let ArrowFunctionBody::FunctionBody(_) = it.body {
                self.edits.insert(body.end - 1, ";0&&this");
            } else {
                self.edits.fill(opening, "(0&&this,".into());
                self.edits.insert(body.end, ")");
            }
        }
        self.arrows -= 1;
        self.deepest_this = self.deepest_this.max(outer);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.parameter(it, |this, default| this.visit_expression(default));
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.deepest_this = self.deepest_this.max(self.arrows);
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        self.binary(it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.assignment(it, |this| this.visit_expression(&it.right));
    }

    fn visit_template_literal(&mut self, it: &TemplateLiteral<'a>) {
        self.template(it);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.tagged_template(it);
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        self.split_try(it);
        walk::walk_try_statement(self, it);
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        self.update(it);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        walk::walk_simple_assignment_target(self, it);
        if let SimpleAssignmentTarget::StaticMemberExpression(member) = it
            && member.property.name == "length"
        {
            self.edits.bracket(member, self.text);
        }
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        let name = it.id.as_ref().map_or("", |id| id.name.as_str());
        let outer = std::mem::replace(&mut self.fields, MovedFields::of(it, name, self.text, &mut self.edits));
        walk::walk_class(self, it);
        self.fields = outer;
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        let closing = self.fields.open(it, self.text, &mut self.edits);
        walk::walk_property_definition(self, it);
        closing.into_iter().for_each(|closing| closing.insert(&mut self.edits));
        self.edits.terminate(it.span, self.text);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.unprobed_call(it);
    }
}
