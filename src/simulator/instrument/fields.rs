//! While Boa sets an instance's fields it keeps the class locked, so `id = ++User.count` would crash it, and `super`
//! means the wrong object. Such a field, and those after it, become private methods that the constructor calls.

use std::cell::LazyCell;

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;
use oxc::span::GetSpan;

use super::edits::Edits;
use super::probe::{self, PREFIX};

#[derive(Default)]
pub struct MovedFields {
    /// Where each begins.
    starts: Vec<u32>,
}

impl MovedFields {
    /// Also makes the constructor call them, unless that is for [`Self::around`] to do.
    pub fn of(class: &Class, name: &str, source: &str, edits: &mut Edits) -> Self {
        let fields = class.body.body.iter().filter_map(|element| match element {
            ClassElement::PropertyDefinition(field) if !field.r#static => Some(&**field),
            _ => None,
        });
        // Moving costs a little: a private field that is read too early no longer throws.
        let can_change = LazyCell::new(|| {
            class.body.body.iter().any(ClassElement::r#static)
                || class.span.source_text(source).contains(".constructor")
                || source.contains(&format!("{name}."))
        });
        let is_harmless = |field: &&PropertyDefinition| {
            let mut effects = Effects::default();
            field.value.iter().for_each(|value| effects.visit_expression(value));
            !(effects.uses_super || (effects.runs_code && *can_change))
        };
        let moved: Vec<&PropertyDefinition> = fields.skip_while(is_harmless).collect();
        if moved.is_empty() || !moved.iter().all(|field| can_be_read_again(&field.key)) {
            return Self::default();
        }
        let this = Self { starts: moved.iter().map(|field| field.span.start).collect() };
        this.call_in_constructor(class, edits);
        this
    }

    fn call_in_constructor(&self, class: &Class, edits: &mut Edits) {
        let constructor = class.body.body.iter().find_map(|element| match element {
            ClassElement::MethodDefinition(method) if method.kind.is_constructor() => Some(&*method.value),
            _ => None,
        });
        let (calls, start) = (self.calls(), class.body.span.start + 1);
        match (constructor, class.heritage.is_none()) {
            // A parameter's default comes after the fields, so whichever runs first sets them.
            (Some(constructor), true) => {
                let (once, is_done) = (format!("#{PREFIX}fields"), format!("#{PREFIX}hasFields"));
                edits.insert(start, format!("{is_done};{once}(){{if(!this.{is_done})this.{is_done}=1,this{calls}}}"));
                let mut defaults = Defaults::default();
                defaults.visit_formal_parameters(&constructor.params);
                defaults.0.into_iter().for_each(|start| edits.insert(start, format!("this.{once}()?0:")));
                constructor.body.iter().for_each(|body| edits.insert(body.span.start + 1, format!("this.{once}();")));
            }
            (Some(_), false) => {}
            (None, true) => edits.insert(start, format!("constructor(){{this{calls}}}")),
            (None, false) => edits.insert(start, format!("constructor(...all){{(super(...all)){calls}}}")),
        }
    }

    /// The text around a call that sets the fields after it, if it is `super(…)`.
    pub fn around(&self, call: &CallExpression) -> (&'static str, String) {
        if call.callee.is_super() && !self.starts.is_empty() {
            ("(", format!("){}", self.calls()))
        } else {
            Default::default()
        }
    }

    fn calls(&self) -> String {
        self.starts.iter().map(|start| format!(".#{PREFIX}{start}()")).collect()
    }

    /// Turns a field into its method if it is one of these, and returns the edit that must follow its value's.
    pub fn open(&self, field: &PropertyDefinition, source: &str, edits: &mut Edits) -> Option<Closing> {
        let start = Some(field.span.start).filter(|start| self.starts.contains(start))?;
        let key = field.key.span().source_text(source);
        let name = if field.key.is_expression() { key.to_owned() } else { format!("\"{key}\"") };
        let (declaration, assignment) = match field.key.is_private_identifier() {
            true => (format!("{key};"), format!("this.{key}=(")),
            false => (String::new(), format!("{}(this,{name},", probe::DEFINE)),
        };
        // The object literal gives an anonymous function the field's name.
        let head = format!(";{declaration}#{PREFIX}{start}(){{{assignment}{{[{name}]:");
        let value = field.value.as_ref().map(GetSpan::span);
        edits.replace(start, value.map_or(field.span.end, |value| value.start) - start, head);
        let missing = if value.is_none() { "void 0" } else { "" };
        Some(Closing(value.map_or(field.span.end, |value| value.end), format!("{missing}}}[{name}]);return this}}")))
    }
}

fn can_be_read_again(key: &PropertyKey) -> bool {
    key.as_expression()
        .is_none_or(|key| key.is_literal() || key.is_identifier_reference() || key.is_member_expression())
}

/// Where each default of a parameter list begins, if it could tell whether the fields are set.
#[derive(Default)]
struct Defaults(Vec<u32>);

impl<'a> Visit<'a> for Defaults {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.0.extend((!it.is_literal() && !it.is_anonymous_function_definition()).then(|| it.span().start));
    }
}

pub struct Closing(u32, String);

impl Closing {
    pub fn insert(self, edits: &mut Edits) {
        edits.insert(self.0, self.1);
    }
}

/// Whether evaluating `value` may call a function.
pub fn runs_code(value: &Expression) -> bool {
    let mut effects = Effects::default();
    effects.visit_expression(value);
    effects.runs_code
}

#[derive(Default)]
struct Effects {
    runs_code: bool,
    uses_super: bool,
    arrows: u32,
}

impl<'a> Visit<'a> for Effects {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        use Expression::*;
        let is_arrow = u32::from(matches!(it, ArrowFunctionExpression(_)));
        let runs_code = match it {
            NewExpression(it) => {
                !(it.arguments.is_empty() && (it.callee.is_specific_id("Map") || it.callee.is_specific_id("Set")))
            }
            ArrayExpression(it) => it.elements.iter().any(ArrayExpressionElement::is_spread),
            CallExpression(_) | ChainExpression(_) | TaggedTemplateExpression(_) => true,
            other => other.is_member_expression() || matches!(other, AssignmentExpression(_) | UpdateExpression(_)),
        };
        self.runs_code |= runs_code && self.arrows == 0;
        self.uses_super |= it.is_super();
        self.arrows += is_arrow;
        walk::walk_expression(self, it);
        self.arrows -= is_arrow;
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
}
