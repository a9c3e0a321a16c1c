//! Turns TypeScript into JavaScript by overwriting its types with spaces, so that every position stays.

use oxc::allocator::Allocator;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::parser::Parser;
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, SourceType, Span};

use crate::simulator::syntax::Edits;
use crate::simulator::syntax::{Start, syntax_error};
use crate::trace::Outcome;

const MODIFIERS: [&str; 6] = ["public", "private", "protected", "readonly", "override", "abstract"];

/// Returns the JavaScript, and the code that enums and parameter properties add to it.
pub fn strip(allocator: &Allocator, text: &str, base: Start) -> Result<(String, Edits), Outcome> {
    let parsed = Parser::new(allocator, text, SourceType::ts().with_module(true)).parse();
    if let Some(error) = parsed.diagnostics.first() {
        return Err(syntax_error(error, base));
    }
    let mut stripper = Stripper { text, bytes: text.into(), edits: Edits::default(), unsupported: None };
    stripper.visit_program(&parsed.program);
    match stripper.unsupported {
        Some(name) => Err(Outcome::Unsupported { name: name.into() }),
        None => Ok((String::from_utf8_lossy(&stripper.bytes).into_owned(), stripper.edits)),
    }
}

struct Stripper<'t> {
    text: &'t str,
    bytes: Vec<u8>,
    edits: Edits,
    unsupported: Option<&'static str>,
}

impl Stripper<'_> {
    fn erase(&mut self, start: u32, end: u32) {
        self.bytes[start as usize..end as usize]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
    }

    /// The semicolon keeps the neighbours from running together.
    fn erase_whole(&mut self, span: Span) {
        self.erase(span.start, span.end);
        self.bytes[span.start as usize] = b';';
    }

    /// Erases the `?` or `!` after a name.
    fn erase_mark(&mut self, after: u32, present: bool) {
        if let Some(at) = self.text[after as usize..].find(['?', '!']).filter(|_| present) {
            self.bytes[after as usize + at] = b' ';
        }
    }

    fn erase_with_comma(&mut self, span: Span) {
        let rest = &self.text[span.end as usize..];
        let after = rest.trim_start().strip_prefix(',').unwrap_or(rest);
        self.erase(span.start, (self.text.len() - after.len()) as u32);
    }

    fn erase_modifiers(&mut self, start: u32, end: u32) {
        let mut at = start;
        for word in self.text[start as usize..end as usize].split_inclusive(char::is_whitespace) {
            if MODIFIERS.contains(&word.trim_end()) {
                self.erase(at, at + word.len() as u32);
            }
            at += word.len() as u32;
        }
    }

    fn assign_parameter_properties(&mut self, constructor: &Function) {
        let names = parameter_properties(constructor);
        let Some(body) = &constructor.body else { return };
        let calls_super = |it: &Statement| matches!(it, Statement::ExpressionStatement(it) if it.expression.is_super_call_expression());
        let next = body.statements.iter().position(calls_super).map_or(0, |index| index + 1);
        let at = body.statements.get(next).map_or(body.span.end - 1, |next| next.span().start);
        // With no room after `super()`, the assignments go inside its probes, and so must be part of that expression.
        match next
            .checked_sub(1)
            .is_some_and(|call| body.statements[call].span().end == at && !self.text[..at as usize].ends_with(';'))
        {
            true => self.edits.insert(
                body.span.end - 1,
                names.map(|name| format!("&&(this.{name}={name},this)")).collect::<String>(),
            ),
            false => self.edits.insert(at, names.map(|name| format!(";this.{name}={name};")).collect::<String>()),
        }
    }
}

fn parameter_properties<'f>(constructor: &'f Function) -> impl Iterator<Item = &'f str> {
    let properties = constructor.params.items.iter().filter(|item| item.has_modifier());
    properties.filter_map(|item| Some(item.pattern.get_binding_identifier()?.name.as_str()))
}

impl<'a> Visit<'a> for Stripper<'_> {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        let declaration = match it {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            other => other.as_declaration(),
        };
        let is_only_types = match (it, declaration) {
            (_, Some(Declaration::FunctionDeclaration(function))) => function.body.is_none(),
            (_, Some(Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_))) => true,
            (_, Some(declaration)) => declaration.declare(),
            (Statement::ImportDeclaration(import), _) => import.import_kind.is_type(),
            (Statement::ExportNamedDeclaration(export), _) => export.export_kind.is_type(),
            _ => false,
        };
        match declaration {
            _ if is_only_types => self.erase_whole(it.span()),
            Some(Declaration::TSNamespaceDeclaration(_)) => self.unsupported = Some("namespace"),
            _ => walk::walk_statement(self, it),
        }
    }

    fn visit_ts_enum_declaration(&mut self, it: &TSEnumDeclaration<'a>) {
        // A later declaration adds to the first.
        let mut code = format!("=(({0}={{}})=>{{const $={0};let $n=-1;{{", it.id.name);
        for member in &it.body.members {
            let name = member.id.static_name();
            let key = serde_json::Value::from(name.as_str());
            let value = member.initializer.as_ref().map_or("$n+1", |value| value.span().source_text(self.text));
            code += &format!("$[{key}]=$n={value};if(typeof $n!==\"string\")$[$n]={key};");
            if matches!(member.id, TSEnumMemberName::Identifier(_)) && !oxc::syntax::keyword::is_reserved_keyword(&name)
            {
                code += &format!("const {name}=$n;");
            }
        }
        self.erase(it.span.start, it.id.span.start);
        self.bytes[it.span.start as usize..][..3].copy_from_slice(b"var");
        self.erase_whole(it.body.span);
        self.edits.insert(it.id.span.end, code + &format!("}}return $}})({})", it.id.name));
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        let inner = match it {
            Expression::TSAsExpression(cast) => &cast.expression,
            Expression::TSSatisfiesExpression(cast) => &cast.expression,
            Expression::TSNonNullExpression(cast) => &cast.expression,
            Expression::TSTypeAssertion(cast) => &cast.expression,
            _ => return walk::walk_expression(self, it),
        };
        self.erase(it.span().start, inner.span().start);
        self.erase(inner.span().end, it.span().end);
        self.visit_expression(inner);
    }

    fn visit_ts_as_expression(&mut self, it: &TSAsExpression<'a>) {
        self.erase(it.expression.span().end, it.span.end);
        self.visit_expression(&it.expression);
    }

    fn visit_ts_non_null_expression(&mut self, it: &TSNonNullExpression<'a>) {
        self.erase(it.expression.span().end, it.span.end);
        self.visit_expression(&it.expression);
    }

    fn visit_ts_type_annotation(&mut self, it: &TSTypeAnnotation<'a>) {
        self.erase(it.span.start, it.span.end);
    }

    fn visit_ts_type_parameter_declaration(&mut self, it: &TSTypeParameterDeclaration<'a>) {
        self.erase(it.span.start, it.span.end);
    }

    fn visit_ts_type_parameter_instantiation(&mut self, it: &TSTypeParameterInstantiation<'a>) {
        self.erase(it.span.start, it.span.end);
    }

    fn visit_ts_this_parameter(&mut self, it: &TSThisParameter<'a>) {
        self.erase_with_comma(it.span);
    }

    fn visit_import_specifier(&mut self, it: &ImportSpecifier<'a>) {
        if it.import_kind.is_type() {
            self.erase_with_comma(it.span);
        }
    }

    fn visit_decorator(&mut self, _: &Decorator<'a>) {
        self.unsupported = Some("@decorator");
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.erase_mark(it.id.span().end, it.definite);
        walk::walk_variable_declarator(self, it);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.erase_modifiers(it.span.start, it.pattern.span().start);
        self.erase_mark(it.pattern.span().end, it.optional);
        walk::walk_formal_parameter(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.assign_parameter_properties(it);
        walk::walk_function(self, it, flags);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        walk::walk_arrow_function_expression(self, it);
        // No line may end before `=>`, so the parameters' bracket moves to the end of the return type.
        if let Some(returned) = &it.return_type {
            self.bytes.swap(it.params.span.end as usize - 1, returned.span.end as usize - 1);
        }
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.erase_modifiers(it.span.start, it.id.as_ref().map_or(it.span.start, |id| id.span.start));
        if let Some(first) = it.implements.first() {
            let keyword =
                self.text[..first.span.start as usize].rfind("implements").unwrap_or(first.span.start as usize);
            self.erase(keyword as u32, it.body.span.start);
        }
        let methods = it.body.body.iter().filter_map(|element| match element {
            ClassElement::MethodDefinition(method) => Some(&method.value),
            _ => None,
        });
        let fields = methods.flat_map(|method| parameter_properties(method)).map(|name| format!("{name};"));
        self.edits.insert(it.body.span.start + 1, fields.collect::<String>());
        walk::walk_class(self, it);
    }

    fn visit_class_element(&mut self, it: &ClassElement<'a>) {
        let (key, is_marked) = match it {
            ClassElement::MethodDefinition(method) if method.value.body.is_some() => (&method.key, method.optional),
            ClassElement::PropertyDefinition(field) if !field.declare && !it.is_abstract() => {
                (&field.key, field.optional || field.definite)
            }
            ClassElement::StaticBlock(_) | ClassElement::AccessorProperty(_) => {
                return walk::walk_class_element(self, it);
            }
            _ => return self.erase_whole(it.span()),
        };
        self.erase_modifiers(it.span().start, key.span().start);
        self.erase_mark(key.span().end, is_marked);
        walk::walk_class_element(self, it);
    }
}
