//! While Boa sets an instance's fields it keeps the class locked, so `id = ++User.count` would crash it, and `super`
//! means the wrong object. Such a field, and those after it, become private methods that the constructor calls.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;
use oxc::span::GetSpan;

use super::edits::Edits;
use super::probe::{self, PREFIX};

#[derive(Clone, Default)]
pub struct MovedFields {
    /// Where each begins.
    starts: Vec<u32>,
}

impl MovedFields {
    /// Also makes the constructor call them, unless that is for [`Self::around`] to do.
    pub fn of(class: &Class, edits: &mut Edits) -> Self {
        let fields = class.body.body.iter().filter_map(|element| match element {
            ClassElement::PropertyDefinition(field) if !field.r#static => Some(&**field),
            _ => None,
        });
        let has_state = class.id.is_some() || class.body.body.iter().any(ClassElement::r#static);
        let is_harmless = |field: &&PropertyDefinition| {
            let mut effects = Effects::default();
            field.value.iter().for_each(|value| effects.visit_expression(value));
            !(effects.uses_super || (effects.runs_code && has_state))
        };
        let moved: Vec<&PropertyDefinition> = fields.skip_while(is_harmless).collect();
        let constructor = class.body.body.iter().find_map(|element| match element {
            ClassElement::MethodDefinition(method) if method.kind.is_constructor() => Some(&*method.value),
            _ => None,
        });
        let mut in_parameters = Effects::default();
        constructor.inspect(|constructor| in_parameters.visit_formal_parameters(&constructor.params));
        // A computed key, or a base class's default for a parameter, could tell that the fields come late.
        let is_base = class.heritage.is_none();
        if moved.is_empty() || moved.iter().any(|field| field.computed) || (is_base && in_parameters.could_see_fields())
        {
            return Self::default();
        }
        let this = Self { starts: moved.iter().map(|field| field.span.start).collect() };
        let (calls, start) = (this.calls(), class.body.span.start + 1);
        match (constructor.and_then(|constructor| constructor.body.as_ref()), is_base) {
            (Some(body), true) => edits.insert(body.span.start + 1, format!("this{calls};")),
            (Some(_), false) => {}
            (None, true) => edits.insert(start, format!("constructor(){{this{calls}}}")),
            (None, false) => edits.insert(start, format!("constructor(...all){{(super(...all)){calls}}}")),
        }
        this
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
        let start = self.starts.binary_search(&field.span.start).ok().map(|index| self.starts[index])?;
        let key = field.key.span().source_text(source);
        let name = if field.key.is_expression() { key.to_owned() } else { format!("\"{key}\"") };
        let (declaration, assignment) = match field.key.is_private_identifier() {
            true => (format!("{key};"), format!("this.{key}=(")),
            false => (String::new(), format!("{}(this,{name},", probe::DEFINE)),
        };
        // The object literal gives an anonymous function the field's name.
        let head = format!(";{declaration}#{PREFIX}{start}(){{{assignment}{{{name}:");
        let value = field.value.as_ref().map(GetSpan::span);
        edits.replace(start, value.map_or(field.span.end, |value| value.start) - start, head);
        let missing = if value.is_none() { "void 0" } else { "" };
        Some(Closing(value.map_or(field.span.end, |value| value.end), format!("{missing}}}[{name}]);return this}}")))
    }
}

pub struct Closing(u32, String);

impl Closing {
    pub fn insert(self, edits: &mut Edits) {
        edits.insert(self.0, self.1);
    }
}

#[derive(Default)]
struct Effects {
    runs_code: bool,
    uses_this: bool,
    uses_super: bool,
    arrows: u32,
}

impl Effects {
    fn could_see_fields(&self) -> bool {
        self.uses_this || self.uses_super
    }
}

impl<'a> Visit<'a> for Effects {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        use Expression::*;
        let is_arrow = u32::from(matches!(it, ArrowFunctionExpression(_)));
        let is_collection = |it: &oxc::ast::ast::NewExpression| {
            it.arguments.is_empty() && ["Map", "Set"].iter().any(|name| it.callee.is_specific_id(name))
        };
        let runs_code = match it {
            NewExpression(it) => !is_collection(it),
            other => {
                other.is_member_expression()
                    || matches!(
                        other,
                        CallExpression(_) | ChainExpression(_) | AssignmentExpression(_) | UpdateExpression(_)
                    )
            }
        };
        self.runs_code |= runs_code && self.arrows == 0;
        self.uses_this |= matches!(it, ThisExpression(_));
        self.uses_super |= it.is_super();
        self.arrows += is_arrow;
        walk::walk_expression(self, it);
        self.arrows -= is_arrow;
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
}
