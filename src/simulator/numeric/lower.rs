//! Reduces a loop or a function, and the functions that it calls, to a kernel. Anything else in them gives `None`.

use std::hash::{DefaultHasher, Hash, Hasher};

use oxc::ast::ast::*;
use oxc::semantic::{ScopeId, Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::kernel::{Kernel, Loop, Math, Routine, Step, Term, Var};
use super::outline::{Definition, Outline, symbol_of};
use crate::simulator::cost;
use crate::simulator::v8::math::MATH;

const MOST_ROUTINES: usize = 32;

/// A kernel, and what the code around it has to pass and to take back.
pub struct Lowered {
    pub kernel: Kernel,
    /// The name of each input, and its symbol if this script declares it.
    pub inputs: Vec<(String, Option<SymbolId>)>,
    pub written: Vec<usize>,
    /// The functions of `Math` that it takes to be the real ones.
    pub math: Vec<String>,
    pub returns: bool,
}

/// The rest of a loop, from the start of a round's body.
pub fn lower_loop(statement: &Statement, outline: &Outline, scoping: &Scoping) -> Option<Lowered> {
    let mut lowerer = Lowerer::new(*outline.scopes.get(&statement.span().start)?, outline, scoping);
    let rest = lowerer.looped(statement)?;
    let lowered = lowerer.finish(vec![Step::Loop(Box::new(Loop { tests_first: false, ..rest }))]);
    let Lowered { kernel, written, .. } = &lowered;
    let can_be_undone =
        !kernel.is_random && !written.iter().any(|input| kernel.shared.contains(&kernel.inputs[*input]));
    (can_be_undone || !kernel.hands_back).then_some(lowered)
}

/// A call of the function at `start`. One with no loop or call is not worth a kernel.
pub fn lower_call(start: u32, outline: &Outline, scoping: &Scoping) -> Option<Lowered> {
    let definition = *outline.by_start.get(&start)?;
    let mut lowerer = Lowerer::new(*outline.scopes.get(&start)?, outline, scoping);
    let routine = lowerer.routine(definition)?;
    let parameters = definition.parameters.items.iter().filter_map(|item| item.pattern.get_binding_identifier());
    let arguments = parameters.map(|it| Term::Get(lowerer.add_input(&it.name, Some(it.symbol_id())))).collect();
    lowerer.returns = true;
    lowerer.repeats.then(|| lowerer.finish(vec![Step::Return(Some(Term::Call(routine, arguments)))]))
}

struct Lowerer<'l, 'f> {
    entry_scope: ScopeId,
    outline: &'l Outline<'f>,
    scoping: &'l Scoping,
    routines: Vec<Routine>,
    routine_at: FxHashMap<u32, usize>,
    variables: usize,
    inputs: Vec<(Var, String, Option<SymbolId>)>,
    shared: Vec<Var>,
    written: Vec<usize>,
    math: Vec<String>,
    returns: bool,
    repeats: bool,
    hands_back: bool,
    inside: Inside,
}

/// What belongs to the routine that is being lowered.
#[derive(Clone, Default)]
struct Inside {
    /// `None` for the first.
    function: Option<Span>,
    /// Those that surely have a value here.
    locals: Vec<(SymbolId, Var)>,
    /// The label of each open loop.
    loops: Vec<Option<String>>,
    label: Option<String>,
}

impl<'l, 'f> Lowerer<'l, 'f> {
    fn new(entry_scope: ScopeId, outline: &'l Outline<'f>, scoping: &'l Scoping) -> Self {
        let (routine_at, variables, inputs, shared, written, math, returns, repeats, inside) = Default::default();
        let routines = vec![Routine::default()];
        Self {
            entry_scope,
            outline,
            scoping,
            routines,
            routine_at,
            variables,
            inputs,
            shared,
            written,
            math,
            returns,
            repeats,
            hands_back: false,
            inside,
        }
    }

    fn finish(mut self, body: Vec<Step>) -> Lowered {
        self.routines[0].body = body;
        let inputs: Vec<Var> = self.inputs.iter().map(|(variable, ..)| *variable).collect();
        let mut hasher = DefaultHasher::new();
        (&self.routines, &inputs).hash(&mut hasher);
        let is_random = self.math.iter().any(|name| name == "random");
        let Self { routines, variables, shared, written, math, returns, hands_back, .. } = self;
        let kernel = Kernel { routines, variables, inputs, shared, is_random, hands_back, hash: hasher.finish() };
        let inputs = self.inputs.into_iter().map(|(_, name, symbol)| (name, symbol)).collect();
        Lowered { kernel, inputs, written, math, returns }
    }

    fn fresh(&mut self) -> Var {
        self.variables += 1;
        self.variables - 1
    }

    fn add_input(&mut self, name: &str, symbol: Option<SymbolId>) -> Var {
        let variable = self.fresh();
        self.inputs.push((variable, name.into(), symbol));
        variable
    }

    fn declare(&mut self, symbol: SymbolId) -> Var {
        let known = self.inside.locals.iter().find(|(other, _)| *other == symbol).map(|(_, variable)| *variable);
        let variable = known.unwrap_or_else(|| self.fresh());
        self.inside.locals.push((symbol, variable));
        variable
    }

    fn variable(&mut self, name: &str, symbol: Option<SymbolId>, is_written: bool) -> Option<Var> {
        let is_constant =
            |id| self.scoping.symbol_flags(id).is_const_variable() || self.scoping.symbol_flags(id).is_import();
        if is_written && symbol.is_none_or(is_constant) {
            return None;
        }
        if let Some((_, variable)) = self.inside.locals.iter().find(|(other, _)| Some(*other) == symbol) {
            return Some(*variable);
        }
        // One of a routine's own that may have no value, or an outer one that is hidden where the kernel is called.
        let declared_at = symbol.map(|symbol| self.scoping.symbol_span(symbol));
        if self.inside.function.zip(declared_at).is_some_and(|(function, at)| function.contains_inclusive(at))
            || self.scoping.find_binding(self.entry_scope, name.into()) != symbol
            || (symbol.is_none() && matches!(name, "undefined" | "arguments"))
        {
            return None;
        }
        let index = self.inputs.iter().position(|(_, other, _)| other == name).unwrap_or_else(|| {
            self.add_input(name, symbol);
            self.inputs.len() - 1
        });
        let variable = self.inputs[index].0;
        if self.inside.function.is_some() && !self.shared.contains(&variable) {
            self.shared.push(variable);
        }
        if is_written && !self.written.contains(&index) {
            self.written.push(index);
        }
        Some(variable)
    }

    fn routine(&mut self, it: Definition) -> Option<usize> {
        if let Some(index) = self.routine_at.get(&it.span.start) {
            return Some(*index);
        }
        let index = Some(self.routines.len()).filter(|count| *count < MOST_ROUTINES && it.parameters.rest.is_none())?;
        self.routine_at.insert(it.span.start, index);
        self.routines.push(Routine::default());
        let outer = std::mem::replace(&mut self.inside, Inside { function: Some(it.span), ..Inside::default() });
        let names = it.parameters.items.iter().map(|item| item.pattern.get_binding_identifier());
        let parameters = names.map(|name| Some(self.declare(name?.symbol_id()))).collect::<Option<_>>()?;
        let mut body = self.block(it.statements)?;
        if let Some(result) = it.result {
            body.push(Step::Return(Some(self.term(result)?)));
        }
        self.inside = outer;
        self.routines[index] = Routine { parameters, body, cost_ps: cost::of_call(it.statements, it.result) };
        Some(index)
    }

    fn block(&mut self, statements: &[Statement]) -> Option<Vec<Step>> {
        let (outer, mut steps) = (self.inside.locals.len(), Vec::new());
        statements.iter().try_for_each(|statement| self.statement(statement, &mut steps))?;
        self.inside.locals.truncate(outer);
        Some(steps)
    }

    fn nested(&mut self, statement: &Statement) -> Option<Vec<Step>> {
        self.block(std::slice::from_ref(statement))
    }

    /// One way of an `if`. In the loop that was asked for it may be anything, such as a report of progress.
    fn branch(&mut self, statement: &Statement) -> Option<Vec<Step>> {
        let (routines, inputs, math) = (self.routines.len(), self.inputs.len(), self.math.len());
        let (inside, shared, written) = (self.inside.clone(), self.shared.len(), self.written.len());
        let steps = self.nested(statement);
        if steps.is_some() || inside.function.is_some() {
            return steps;
        }
        self.routines.truncate(routines);
        self.routine_at.retain(|_, routine| *routine < routines);
        self.inputs.truncate(inputs);
        self.math.truncate(math);
        self.shared.truncate(shared);
        self.written.truncate(written);
        (self.inside, self.hands_back) = (inside, true);
        Some(vec![Step::HandBack])
    }

    fn statement(&mut self, statement: &Statement, steps: &mut Vec<Step>) -> Option<()> {
        let label = self.inside.label.take();
        match statement {
            Statement::EmptyStatement(_) => {}
            Statement::BlockStatement(it) => steps.extend(self.block(&it.body)?),
            Statement::ExpressionStatement(it) => steps.push(Step::Do(self.effect(&it.expression)?)),
            Statement::VariableDeclaration(it) => self.declaration(it, steps)?,
            Statement::IfStatement(it) => {
                let (test, yes) = (self.test(&it.test)?, self.branch(&it.consequent)?);
                steps.push(Step::If(test, yes, it.alternate.as_ref().map_or(Some(Vec::new()), |no| self.branch(no))?));
            }
            Statement::ReturnStatement(it) => {
                self.returns |= self.inside.function.is_none();
                steps
                    .push(Step::Return(it.argument.as_ref().map_or(Some(None), |result| self.term(result).map(Some))?));
            }
            Statement::BreakStatement(it) => steps.push(Step::Break(self.loops_passed(it.label.as_ref())?)),
            Statement::ContinueStatement(it) => steps.push(Step::Continue(self.loops_passed(it.label.as_ref())?)),
            Statement::LabeledStatement(it) if it.body.is_iteration_statement() => {
                self.inside.label = Some(it.label.name.to_string());
                self.statement(&it.body, steps)?;
            }
            other => {
                match if let Statement::ForStatement(it) = other { it.init.as_ref() } else { None } {
                    Some(ForStatementInit::VariableDeclaration(it)) => self.declaration(it, steps)?,
                    Some(init) => steps.push(Step::Do(self.effect(init.to_expression())?)),
                    None => {}
                }
                self.inside.label = label;
                steps.push(Step::Loop(self.looped(other)?.into()));
            }
        }
        Some(())
    }

    fn loops_passed(&self, label: Option<&LabelIdentifier>) -> Option<usize> {
        let is_meant = |name: &Option<String>| label.is_none_or(|label| name.as_deref() == Some(label.name.as_str()));
        self.inside.loops.iter().rev().position(is_meant)
    }

    fn looped(&mut self, statement: &Statement) -> Option<Loop> {
        let (test, update, body) = match statement {
            Statement::ForStatement(it) => (it.test.as_ref(), it.update.as_ref(), &it.body),
            Statement::WhileStatement(it) => (Some(&it.test), None, &it.body),
            Statement::DoWhileStatement(it) => (Some(&it.test), None, &it.body),
            _ => return None,
        };
        self.repeats = true;
        self.inside.loops.push(self.inside.label.take());
        let body = self.nested(body)?;
        self.inside.loops.pop();
        Some(Loop {
            tests_first: !matches!(statement, Statement::DoWhileStatement(_)),
            test: test.map_or(Some(Term::boolean(true)), |test| self.test(test))?,
            update: update.map_or(Some(None), |update| self.effect(update).map(Some))?,
            body,
            cost_ps: cost::of_round(statement),
        })
    }

    fn declaration(&mut self, declaration: &VariableDeclaration, steps: &mut Vec<Step>) -> Option<()> {
        for it in declaration.declarations.iter() {
            let (name, value) = (it.id.get_binding_identifier()?, self.term(it.init.as_ref()?)?);
            // A `var` in the loop that was asked for outlives it.
            let variable = match declaration.kind {
                VariableDeclarationKind::Var if self.inside.function.is_none() => {
                    self.variable(&name.name, Some(name.symbol_id()), true)?
                }
                kind if kind.is_using() => return None,
                _ => self.declare(name.symbol_id()),
            };
            steps.push(Step::Do(Term::Set(variable, value.into())));
        }
        Some(())
    }

    /// An expression whose value is dropped, so that it may be of two types.
    fn effect(&mut self, expression: &Expression) -> Option<Term> {
        let dropped = |term: Term| Term::Then(term.into(), Term::boolean(true).into());
        match expression.without_parentheses() {
            Expression::ConditionalExpression(it) => {
                let test = self.test(&it.test)?;
                Some(Term::choose(test, dropped(self.effect(&it.consequent)?), dropped(self.effect(&it.alternate)?)))
            }
            Expression::LogicalExpression(_) => self.test(expression),
            other => self.term(other),
        }
    }

    /// An expression of which only the truth matters.
    fn test(&mut self, expression: &Expression) -> Option<Term> {
        match expression.without_parentheses() {
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                let (left, right) = (self.test(&it.left)?, self.test(&it.right)?);
                Some(match it.operator {
                    LogicalOperator::And => Term::choose(left, right, Term::boolean(false)),
                    _ => Term::choose(left, Term::boolean(true), right),
                })
            }
            other => Some(Term::Not(Term::Not(self.term(other)?.into()).into())),
        }
    }

    fn target(&mut self, target: &SimpleAssignmentTarget) -> Option<Var> {
        let SimpleAssignmentTarget::AssignmentTargetIdentifier(it) = target else { return None };
        self.variable(&it.name, symbol_of(it, self.scoping), true)
    }

    fn term(&mut self, expression: &Expression) -> Option<Term> {
        Some(match expression.without_parentheses() {
            Expression::NumericLiteral(it) => Term::number(it.value),
            Expression::BooleanLiteral(it) => Term::boolean(it.value),
            Expression::Identifier(it) => match (it.name.as_str(), symbol_of(it, self.scoping)) {
                ("Infinity", None) => Term::number(f64::INFINITY),
                ("NaN", None) => Term::number(f64::NAN),
                (name, symbol) => Term::Get(self.variable(name, symbol, false)?),
            },
            Expression::StaticMemberExpression(it) => Term::number(match self.global_member(it)? {
                ("Math", "PI") => std::f64::consts::PI,
                ("Math", "E") => std::f64::consts::E,
                ("Math", "LN2") => std::f64::consts::LN_2,
                ("Math", "SQRT2") => std::f64::consts::SQRT_2,
                ("Number", "MAX_SAFE_INTEGER") => 9_007_199_254_740_991.0,
                ("Number", "EPSILON") => f64::EPSILON,
                _ => return None,
            }),
            Expression::UnaryExpression(it) if it.operator.is_not() => Term::Not(self.test(&it.argument)?.into()),
            Expression::UnaryExpression(it) => match (it.operator, self.term(&it.argument)?) {
                (UnaryOperator::UnaryNegation, term) => {
                    term.as_number().map_or(Term::Negate(term.into()), |it| Term::number(-it))
                }
                (UnaryOperator::UnaryPlus, term) => {
                    Term::binary(BinaryOperator::Multiplication, term, Term::number(1.0))
                }
                (UnaryOperator::BitwiseNot, term) => Term::binary(BinaryOperator::BitwiseXOR, term, Term::number(-1.0)),
                _ => return None,
            },
            Expression::BinaryExpression(it) if !it.operator.is_relational() => {
                Term::binary(it.operator, self.term(&it.left)?, self.term(&it.right)?)
            }
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                let (kept, left, right) = (self.fresh(), self.term(&it.left)?, self.term(&it.right)?);
                let (yes, no) = if it.operator.is_and() { (right, Term::Get(kept)) } else { (Term::Get(kept), right) };
                Term::choose(Term::Set(kept, left.into()), yes, no)
            }
            Expression::ConditionalExpression(it) => {
                Term::choose(self.test(&it.test)?, self.term(&it.consequent)?, self.term(&it.alternate)?)
            }
            Expression::SequenceExpression(it) => {
                let mut terms = it.expressions.iter().map(|part| self.term(part));
                let first = terms.next()??;
                terms.try_fold(first, |before, term| Some(Term::Then(before.into(), term?.into())))?
            }
            Expression::UpdateExpression(it) => Term::Count(
                self.target(&it.argument)?,
                if it.operator == UpdateOperator::Increment { 1 } else { -1 },
                it.prefix,
            ),
            Expression::AssignmentExpression(it) if !it.operator.is_logical() => {
                let (variable, value) = (self.target(it.left.as_simple_assignment_target()?)?, self.term(&it.right)?);
                match it.operator.to_binary_operator() {
                    Some(BinaryOperator::Addition) if value.as_number() == Some(1.0) => Term::Count(variable, 1, true),
                    Some(operator) => Term::Set(variable, Term::binary(operator, Term::Get(variable), value).into()),
                    None => Term::Set(variable, value.into()),
                }
            }
            Expression::CallExpression(it) => self.call(it)?,
            _ => return None,
        })
    }

    fn global_member<'m>(&self, member: &'m StaticMemberExpression) -> Option<(&'m str, &'m str)> {
        let Expression::Identifier(object) = &member.object else { return None };
        symbol_of(object, self.scoping).is_none().then_some((object.name.as_str(), member.property.name.as_str()))
    }

    fn call(&mut self, call: &CallExpression) -> Option<Term> {
        let mut arguments: Vec<Term> =
            call.arguments.iter().map(|it| self.term(it.as_expression()?)).collect::<Option<_>>()?;
        if let Expression::Identifier(name) = &call.callee {
            let definition = self.outline.called(name, self.scoping)?;
            self.repeats = true;
            let fits = arguments.len() == definition.parameters.items.len();
            return Some(Term::Call(self.routine(definition).filter(|_| fits)?, arguments));
        }
        let Expression::StaticMemberExpression(method) = &call.callee else { return None };
        let ("Math", name) = self.global_member(method)? else { return None };
        if !self.math.iter().any(|known| known == name) {
            self.math.push(name.into());
        }
        let function = match (name, arguments.len()) {
            ("pow", 2) => {
                return Some(Term::binary(BinaryOperator::Exponential, arguments.remove(0), arguments.remove(0)));
            }
            ("random", 0) => Math::Random,
            ("abs", 1) => Math::Abs,
            ("floor", 1) => Math::Floor,
            ("ceil", 1) => Math::Ceil,
            ("trunc", 1) => Math::Trunc,
            ("sqrt", 1) => Math::Sqrt,
            ("round", 1) => Math::Round,
            ("sign", 1) => Math::Sign,
            ("min", 1..) => Math::Min,
            ("max", 1..) => Math::Max,
            ("imul", 2) => Math::Imul,
            ("atan2", 2) => Math::Atan2,
            (_, 1) => Math::Listed(MATH.iter().position(|(other, _)| *other == name)?),
            _ => return None,
        };
        Some(Term::Math(function, arguments))
    }
}
