//! Scripts and functions: their entry and exit probes, and their names.

use super::patterns::sole_pattern;
use super::probe::{self, Flavour, Probe};
use super::rewriter::Rewriter;
use super::scopes::symbols_of;
use crate::simulator::cost;
use crate::simulator::syntax::Goal;
use crate::trace::{Id, LayoutId, ScopeKind, SiteId, SiteKind, StatementKind};
use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::semantic::ScopeId as OxcScope;
use oxc::span::{GetSpan, Span};

const MANY_VARIABLES: usize = 50;

/// A function body, static block or script, which can declare temporaries.
#[derive(Default)]
pub struct Body {
    temps_in_use: usize,
    temps_needed: usize,
    pub flavour: Flavour,
    pub is_strict: bool,
    /// A derived constructor's scope, which gets its `this` from `super()`.
    pub awaits_super: Option<(LayoutId, String)>,
}

/// The name for the function or class at `start`.
pub struct Naming {
    pub start: u32,
    pub name: String,
    /// A method's text begins at its key.
    pub whole: Option<Span>,
    pub is_derived: bool,
}

/// What plain and arrow functions have in common.
struct Callable<'f, 'a> {
    span: Span,
    name: Option<&'f str>,
    flavour: Flavour,
    scope: OxcScope,
    parameters: &'f FormalParameters<'a>,
    code: Code<'f, 'a>,
    binds_this: bool,
}

#[derive(Clone, Copy)]
enum Code<'f, 'a> {
    Block(&'f FunctionBody<'a>),
    Expression(&'f Expression<'a>),
}

impl Rewriter<'_> {
    /// A variable that is this expression's own until it has been visited.
    pub fn temp(&mut self) -> String {
        let body = self.body.as_mut().expect("only a body is probed");
        body.temps_in_use += 1;
        body.temps_needed = body.temps_needed.max(body.temps_in_use);
        temp_name(self.unit.first_site, body.temps_in_use)
    }

    pub fn temps_in_use(&self) -> usize {
        self.body.as_ref().map_or(0, |body| body.temps_in_use)
    }

    pub fn release_temps(&mut self, in_use: usize) {
        if let Some(body) = &mut self.body {
            body.temps_in_use = in_use;
        }
    }

    /// Visits a body, and returns the declaration of its temporaries.
    pub fn in_body(&mut self, body: Body, keyword: &str, visit: impl FnOnce(&mut Self)) -> String {
        let outer = self.body.replace(body);
        visit(self);
        let needed = std::mem::replace(&mut self.body, outer).map_or(0, |body| body.temps_needed);
        let temps: Vec<String> = (1..=needed).map(|number| temp_name(self.unit.first_site, number)).collect();
        if temps.is_empty() { String::new() } else { format!("{keyword} {};", temps.join(",")) }
    }

    pub fn unprobed(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.body.take();
        visit(self);
        self.body = outer;
    }

    pub fn program(&mut self, program: &Program) {
        if program.hashbang.is_some() {
            self.edits.replace(0, 2, "//");
        }
        let is_module = self.goal == Goal::Module;
        let end = self.text.trim_end().len() as u32;
        let first = program.body.first().map_or(end, |statement| statement.span().start);
        let site = self.site(Span::empty(first), SiteKind::Script { is_module }, Probe::Plain);
        let kind = if self.goal == Goal::Script { ScopeKind::Global } else { ScopeKind::Module };
        let bindings = self.bindings(program.scope_id(), &program.body);
        let (opens, values) = self.open_scope(kind, SiteId::new(site), &bindings);
        let imports = self.imports_probe(&bindings);
        self.set_probe(
            site,
            Probe::Enter {
                opens,
                flavour: Flavour { is_async: is_module, is_generator: false },
                pattern: None,
                cost_ps: 0,
            },
        );
        let prologue = self.edits.blank(first);
        // A top-level `var` would be a property of the global object.
        let keyword = if self.goal == Goal::CommonJs { "var" } else { "let" };
        let body = Body { is_strict: self.scoping.scope_flags(program.scope_id()).is_strict_mode(), ..Body::default() };
        let temps = self.in_body(body, keyword, |this| this.visit_statements(&program.body));
        let nearer = if self.goal == Goal::CommonJs { self.nearer_probes(program.scope_id()) } else { String::new() };
        self.edits.fill(
            prologue,
            format!("\n;{nearer}{temps}{imports}{}({site},{}{values});", probe::ENTER, self.scope_handle()),
        );
        let exit = self.site(Span::empty(end), SiteKind::Expression, Probe::Plain);
        self.edits.insert(self.text.len() as u32, format!("\n;{}({exit});", probe::RETURN));
    }

    /// Boa looks for a name by going through each scope's variables in turn, so a large scope begins with the probes.
    fn nearer_probes(&self, scope: OxcScope) -> String {
        let is_large = self.scoping.get_bindings(scope).len() > MANY_VARIABLES;
        if is_large { format!("const{{{}}}={};", probe::COMMON.join(","), probe::ALL) } else { String::new() }
    }

    pub fn name_next(&mut self, value: &Expression, name: Option<&str>, whole: Option<Span>) {
        let start = value.without_parentheses().span().start;
        self.naming = Some(Naming { start, name: name.unwrap_or_default().into(), whole, is_derived: false });
    }

    pub fn take_naming(&mut self, span: Span, own_name: Option<&str>) -> Naming {
        let given = self.naming.take().filter(|naming| naming.start == span.start);
        let naming = given.unwrap_or(Naming { start: span.start, name: String::new(), whole: None, is_derived: false });
        Naming { name: own_name.map_or(naming.name, Into::into), ..naming }
    }

    pub fn function(&mut self, it: &Function) {
        let Some(body) = &it.body else { return };

        self.callable(&Callable {
            span: it.span,
            name: it.id.as_ref().map(|id| id.name.as_str()),
            flavour: Flavour { is_async: it.r#async, is_generator: it.generator },
            scope: it.scope_id(),
            parameters: &it.params,
            code: Code::Block(body),
            binds_this: true,
        });
    }

    pub fn arrow(&mut self, it: &ArrowFunctionExpression) {
        self.callable(&Callable {
            span: it.span,
            name: None,
            flavour: Flavour { is_async: it.r#async, is_generator: false },
            scope: it.scope_id(),
            parameters: &it.params,
            code: match &it.body {
                ArrowFunctionBody::FunctionBody(body) => Code::Block(body),
                expression => Code::Expression(expression.to_expression()),
            },
            binds_this: false,
        });
    }

    fn callable(&mut self, it: &Callable) {
        let naming = self.take_naming(it.span, it.name);
        let (code_span, statements, result) = match it.code {
            Code::Block(body) => (body.span, body.statements.as_slice(), None),
            Code::Expression(expression) => (expression.span(), [].as_slice(), Some(expression)),
        };
        let Flavour { is_async, is_generator } = it.flavour;
        let body_start = self.unit.range.start as u32 + code_span.start;
        let kind = SiteKind::Function { name: naming.name, body_start, is_async, is_generator };
        let site = self.site(naming.whole.unwrap_or(it.span), kind, Probe::Plain);
        let outer_uses_this = std::mem::take(&mut self.uses_this);

        let patterns = it.parameters.items.iter().map(|item| &item.pattern);
        let patterns = patterns.chain(it.parameters.rest.iter().map(|rest| &rest.rest.argument));
        let mut bindings = self.bindings(it.scope, statements);
        bindings.parameters = patterns.flat_map(symbols_of).collect();
        self.unprobed(|this| this.visit_formal_parameters(it.parameters));

        let parent = self.scope_handle().to_owned();
        let (mut opens, mut values) = self.open_scope(ScopeKind::Function, SiteId::new(site), &bindings);
        let handle = self.scope_handle().to_owned();
        let (prologue, brace) = match it.code {
            Code::Block(body) => {
                (self.edits.blank(body.directives.last().map_or(body.span.start + 1, |last| last.span.end)), "")
            }
            Code::Expression(_) => (self.edits.blank(code_span.start), "{"),
        };
        let body = Body {
            awaits_super: naming.is_derived.then(|| (opens.layout, handle.clone())),
            flavour: it.flavour,
            is_strict: self.scoping.scope_flags(it.scope).is_strict_mode(),
            ..Body::default()
        };
        let mut twin = String::new();
        let temps = self.in_body(body, "var", |this| {
            this.function_code(it.code, site);
            // The twin does not have the function's scope.
            let own = this.scopes.pop();
            if !is_async && !is_generator && !naming.is_derived {
                twin = this.function_twin(it.span, SiteId::new(site), statements, result);
            }
            this.scopes.extend(own);
        });
        self.scopes.pop();

        if it.binds_this && self.uses_this && !naming.is_derived {
            opens.initial.push(self.this_slot(opens.layout));
            values += ",this";
        }
        self.uses_this = outer_uses_this || (self.uses_this && !it.binds_this);
        let (pattern, cost_ps) = (sole_pattern(it.parameters), cost::of_call(statements, result));
        self.set_probe(site, Probe::Enter { opens, flavour: it.flavour, pattern, cost_ps });
        let nearer = self.nearer_probes(it.scope);
        self.edits.fill(
            prologue,
            format!("{brace};{nearer}{temps}{twin}const {handle}={}({site},{parent}{values});", probe::ENTER),
        );
    }

    fn function_code(&mut self, code: Code, function: usize) {
        let mark = format!("{}{function}*/", probe::FUNCTION_MARK);
        match code {
            Code::Block(body) => {
                self.visit_statements(&body.statements);
                let brace = body.span.end - 1;
                if !matches!(body.statements.last(), Some(Statement::ReturnStatement(_))) {
                    let exit = self.site(Span::new(brace, brace + 1), SiteKind::Expression, Probe::Plain);
                    self.edits.insert(brace, format!(";{}({exit});", probe::RETURN));
                }
                self.edits.insert(brace, mark);
            }
            Code::Expression(result) => {
                let kind = super::statements::expression_kind(result, self.text);
                let kind = if kind == StatementKind::Evaluate { StatementKind::Return } else { kind };
                let site = self.statement_probe(result.span().start, result.span(), kind);
                self.wrap_argument(result, format!("return {}({site},", probe::RETURN), &format!("){mark}}}"));
            }
        }
    }
}

/// Classic scripts share their top-level bindings, so the name includes the script.
fn temp_name(script: SiteId, number: usize) -> String {
    format!("{}{}_{number}", probe::PREFIX, script.index())
}
