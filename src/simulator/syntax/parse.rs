//! Parsing, and what the syntax tree says about the kind of program.

use oxc::allocator::Allocator;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::diagnostics::OxcDiagnostic;
use oxc::parser::{ParseOptions, Parser};
use oxc::semantic::{Scoping, Semantic, SemanticBuilder, SymbolFlags, SymbolId};
use oxc::span::{SourceType, Span};

use crate::program::FileId;
use crate::trace::Outcome;

/// oxc lets these pass for white space, as TypeScript does. JavaScript does not.
const NOT_WHITE_SPACE: [char; 2] = ['\u{200b}', '\u{85}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Script,
    Module,
    CommonJs,
}

/// Where a text begins: its file, and its offset there.
pub type Start = (FileId, u32);

pub struct Parsed<'a> {
    pub program: &'a Program<'a>,
    pub scoping: Scoping,
    pub goal: Goal,
}

/// If no goal fits, the error of the one that got furthest is the likeliest to be the real mistake.
pub fn parse<'a>(allocator: &'a Allocator, text: &'a str, goals: &[Goal], base: Start) -> Result<Parsed<'a>, Outcome> {
    let mut errors = Vec::new();
    let mut awaits_a_call = None;
    for goal in goals {
        match parse_as(allocator, text, *goal) {
            // `await (x)` is a valid call in a script, but nobody means that.
            Ok(parsed) if is_free(&parsed.scoping, "await") => awaits_a_call = Some(parsed),
            Ok(parsed) => return Ok(parsed),
            Err(error) => errors.push(error),
        }
    }
    let furthest = errors.iter().rev().max_by_key(|error| place(error).0);
    awaits_a_call.ok_or_else(|| syntax_error(furthest.expect("there is a goal"), base))
}

/// For code whose surroundings are not known, such as that of `eval`. `None` if it cannot be read at all.
pub fn parse_loosely<'a>(allocator: &'a Allocator, text: &'a str, goal: Goal) -> Option<Semantic<'a>> {
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed =
        Parser::new(allocator, text, SourceType::mjs().with_script(goal != Goal::Module)).with_options(options).parse();
    let program = parsed.diagnostics.is_empty().then(|| allocator.alloc(parsed.program))?;
    Some(SemanticBuilder::new().with_build_nodes(true).build(program).semantic)
}

fn parse_as<'a>(allocator: &'a Allocator, text: &'a str, goal: Goal) -> Result<Parsed<'a>, OxcDiagnostic> {
    let source_type = SourceType::mjs().with_script(goal != Goal::Module);
    let options = ParseOptions {
        parse_regular_expression: true,
        allow_return_outside_function: goal == Goal::CommonJs,
        ..ParseOptions::default()
    };
    let parsed = Parser::new(allocator, text, source_type).with_options(options).parse();
    if let Some(error) = parsed.diagnostics.into_iter().next() {
        return Err(error);
    }
    if let Some(span) =
        parsed.irregular_whitespaces.iter().find(|span| span.source_text(text).contains(NOT_WHITE_SPACE))
    {
        return Err(OxcDiagnostic::error("Invalid or unexpected token").with_label(*span));
    }
    let program = allocator.alloc(parsed.program);
    if let Some(span) = text.contains("```").then(|| Fences::first(program)).flatten() {
        return Err(OxcDiagnostic::error("Unexpected token").with_label(span));
    }
    let checked = SemanticBuilder::new().with_check_syntax_error(true).build(program);
    let is_real = |error: &OxcDiagnostic| !is_hoisted_twice(error, program, checked.semantic.scoping(), goal);
    match checked.diagnostics.into_iter().find(is_real) {
        Some(error) => Err(error),
        None => Ok(Parsed { program, scoping: checked.semantic.into_scoping(), goal }),
    }
}

/// oxc refuses a `var` that has the name of an async function or a generator. JavaScript does so only in a block or a module.
fn is_hoisted_twice(error: &OxcDiagnostic, program: &Program, scoping: &Scoping, goal: Goal) -> bool {
    let mut hoisted = HoistedFunctions::default();
    hoisted.visit_program(program);
    if goal != Goal::Module {
        hoisted.note(&program.body);
    }
    let is_labelled = |span: Span| error.labels.iter().any(|label| label.offset() == span.start);
    let meets_a_var = |symbol: SymbolId| {
        let mut others = scoping.symbol_redeclarations(symbol).iter();
        others.any(|it| it.flags == SymbolFlags::FunctionScopedVariable && is_labelled(it.span))
    };
    hoisted.0.into_iter().any(|(span, symbol)| is_labelled(span) && meets_a_var(symbol))
}

/// The names of the async functions and generators that stand directly in a function's body.
#[derive(Default)]
struct HoistedFunctions(Vec<(Span, SymbolId)>);

impl HoistedFunctions {
    fn note(&mut self, statements: &[Statement]) {
        self.0.extend(statements.iter().filter_map(|statement| match statement {
            Statement::FunctionDeclaration(it) if it.r#async || it.generator => {
                it.id.as_ref().map(|name| (name.span, name.symbol_id()))
            }
            _ => None,
        }));
    }
}

impl<'a> Visit<'a> for HoistedFunctions {
    fn visit_function_body(&mut self, it: &FunctionBody<'a>) {
        self.note(&it.statements);
        walk::walk_function_body(self, it);
    }
}

/// Code between two Markdown fences happens to be valid: an empty template that is called as a tag, which can only throw.
struct Fences<'t> {
    text: &'t str,
    first: Option<Span>,
}

impl Fences<'_> {
    fn first(program: &Program) -> Option<Span> {
        let mut fences = Fences { text: program.source_text, first: None };
        fences.visit_program(program);
        fences.first
    }
}

impl<'a> Visit<'a> for Fences<'_> {
    fn visit_template_literal(&mut self, it: &TemplateLiteral<'a>) {
        if self.text[it.span.start as usize..].starts_with("```") {
            self.first.get_or_insert(Span::sized(it.span.start, 3));
        }
        walk::walk_template_literal(self, it);
    }
}

/// The offset and length of the offending code. A redeclaration also labels the innocent first use.
fn place(error: &OxcDiagnostic) -> (u32, u32) {
    let label = error.labels.iter().max_by_key(|label| (label.primary(), label.offset()));
    label.map_or((0, 0), |label| (label.offset(), label.len()))
}

pub fn syntax_error(error: &OxcDiagnostic, (file, base): Start) -> Outcome {
    let (offset, length) = place(error);
    Outcome::SyntaxError { file, offset: base + offset, length, message: error.message.to_string() }
}

pub fn is_free(scoping: &Scoping, name: &str) -> bool {
    scoping.root_unresolved_references().keys().any(|free| free.as_str() == name)
}

/// Whether code relies on Node.js. A name that it tests with `typeof` is one that it can do without.
pub fn needs_node(source: &str, is_typescript: bool, is_node_module: fn(&str) -> bool) -> bool {
    const NAMES: [&str; 5] = ["require", "process", "setImmediate", "__dirname", "__filename"];
    let shebang = source.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    if shebang.split(['/', ' ']).any(|word| matches!(word, "node" | "nodejs" | "ts-node" | "tsx")) {
        return true;
    }
    if !NAMES.iter().chain(&["import"]).any(|name| source.contains(name)) {
        return false;
    }
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let source_type = SourceType::unambiguous().with_typescript(is_typescript);
    let program = Parser::new(&allocator, source, source_type).with_options(options).parse().program;
    let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
    let mut clues = HostClues::default();
    clues.visit_program(&program);
    clues.specifiers.iter().any(|specifier| specifier.starts_with("node:") || is_node_module(specifier))
        || NAMES.iter().any(|name| is_free(&scoping, name) && !clues.tested.contains(name))
}

#[derive(Default)]
struct HostClues<'a> {
    tested: Vec<&'a str>,
    specifiers: Vec<&'a str>,
}

impl<'a> Visit<'a> for HostClues<'a> {
    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        if let (UnaryOperator::Typeof, Expression::Identifier(name)) = (it.operator, &it.argument) {
            self.tested.push(name.name.as_str());
        }
        walk::walk_unary_expression(self, it);
    }

    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        self.specifiers.push(it.source.value.as_str());
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        if let Expression::StringLiteral(specifier) = &it.source {
            self.specifiers.push(specifier.value.as_str());
        }
    }
}
