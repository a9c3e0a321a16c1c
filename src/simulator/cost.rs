//! What code would cost in V8, judged from its syntax. The figures are picoseconds of optimised code, from Node.js 24.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;

const ROUND: u64 = 400;
const CALL: u64 = 1_000;
const OPERATOR: u64 = 200;
const DIVISION: u64 = 1_500;
const POWER: u64 = 8_000;
const BRANCH: u64 = 300;
const PROPERTY: u64 = 500;
const ALLOCATION: u64 = 25_000;
const TEXT: u64 = 40_000;
const THROW: u64 = 2_000_000;

#[rustfmt::skip]
const MATH: [(&[&str], u64); 3] = [
    (&["abs", "floor", "ceil", "trunc", "round", "sign", "min", "max", "imul", "fround"], 600),
    (&["sqrt"], 2_000),
    (&["random"], 6_000),
];
const OTHER_MATH: u64 = 15_000;

/// Methods whose cost does not depend on a size.
const QUICK: [(&[&str], u64); 4] = [
    (&["charCodeAt", "codePointAt", "charAt", "at", "pop"], 2_000),
    (&["push"], 9_000),
    (&["get", "has"], 20_000),
    (&["set", "add", "delete"], 70_000),
];

/// What a built-in costs for each item or character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rate {
    /// Of its receiver, or else of its first argument.
    pub given: u64,
    pub made: u64,
    /// `given` is paid again each time that the input doubles.
    pub sorts: bool,
}

#[rustfmt::skip]
const RATES: [(&[&str], u64, u64); 12] = [
    (&["sort", "toSorted"], 15_000, 0),
    (&["JSON.parse"], 7_000, 0),
    (&["JSON.stringify"], 0, 4_000),
    (&["Set", "Map", "Object.fromEntries", "structuredClone"], 0, 100_000),
    (&["Object.keys", "Object.values", "Object.entries"], 0, 50_000),
    (&["Array.from", "flat", "flatMap", "split"], 0, 30_000),
    (&["map", "filter", "forEach", "reduce", "reduceRight", "every"], 7_000, 0),
    (&["join"], 0, 8_000),
    (&["replace", "replaceAll", "match", "matchAll", "btoa", "atob", "encodeURIComponent"], 3_000, 0),
    (&["fill", "Array"], 0, 2_000),
    (&["concat", "slice", "reverse", "toReversed", "toUpperCase", "toLowerCase"], 0, 800),
    (&["indexOf", "lastIndexOf", "includes", "unshift", "splice"], 300, 0),
];

/// `callee` is the code before the arguments, such as `list.sort`.
pub fn rate_of(callee: &str) -> Rate {
    let is_named = |name: &&str| callee.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    let found = RATES.iter().position(|(names, ..)| names.iter().any(is_named));
    found.map_or_else(Rate::default, |row| Rate { given: RATES[row].1, made: RATES[row].2, sorts: row == 0 })
}

/// The cost of a call that looks like one of the quick methods.
pub fn of_quick_call(call: &CallExpression) -> Option<u64> {
    let Expression::StaticMemberExpression(method) = &call.callee else { return None };
    let look_up = |table: &[(&[&str], u64)]| {
        table.iter().find(|(names, _)| names.contains(&method.property.name.as_str())).map(|(_, cost)| *cost)
    };
    if method.object.is_specific_id("Math") { look_up(&MATH).or(Some(OTHER_MATH)) } else { look_up(&QUICK) }
}

/// One round, without the rounds of loops inside it or the functions that it calls.
pub fn of_round(statement: &Statement) -> u64 {
    let mut sum = Sum(ROUND);
    match statement {
        Statement::ForStatement(it) => {
            it.test.iter().chain(&it.update).for_each(|part| sum.visit_expression(part));
            sum.visit_statement(&it.body);
        }
        Statement::WhileStatement(it) => walk::walk_while_statement(&mut sum, it),
        Statement::DoWhileStatement(it) => walk::walk_do_while_statement(&mut sum, it),
        Statement::ForOfStatement(it) => sum.visit_statement(&it.body),
        Statement::ForInStatement(it) => {
            sum.0 += ALLOCATION;
            sum.visit_statement(&it.body);
        }
        _ => {}
    }
    sum.0
}

/// One call of a function with this body, likewise.
pub fn of_call<'a>(statements: &[Statement<'a>], result: Option<&Expression<'a>>) -> u64 {
    let mut sum = Sum(CALL);
    statements.iter().for_each(|statement| sum.visit_statement(statement));
    result.inspect(|result| sum.visit_expression(result));
    sum.0
}

struct Sum(u64);

impl Sum {
    /// Which way a branch goes is not known, so each counts half.
    fn branches(&mut self, visit: impl FnOnce(&mut Self)) {
        let mut both = Self(0);
        visit(&mut both);
        self.0 += BRANCH + both.0 / 2;
    }
}

fn of_operator(operator: Option<BinaryOperator>, operands: [Option<&Expression>; 2]) -> u64 {
    match operator {
        Some(BinaryOperator::Addition) if operands.iter().flatten().any(|it| it.is_string_literal()) => TEXT,
        Some(BinaryOperator::Division | BinaryOperator::Remainder) => DIVISION,
        Some(BinaryOperator::Exponential) if !operands[1].is_some_and(|power| power.is_number_value(2.0)) => POWER,
        Some(_) => OPERATOR,
        None => 0,
    }
}

impl<'a> Visit<'a> for Sum {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        match it {
            Statement::IfStatement(it) => {
                self.visit_expression(&it.test);
                // A branch that throws is seldom taken.
                let ways = [&it.consequent].into_iter().chain(&it.alternate);
                self.branches(|sum| ways.filter(|way| !throws(way)).for_each(|way| sum.visit_statement(way)));
            }
            Statement::ThrowStatement(_) => self.0 += THROW,
            _ if it.is_iteration_statement() => {}
            _ => walk::walk_statement(self, it),
        }
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.0 += match it {
            Expression::ConditionalExpression(it) => {
                self.visit_expression(&it.test);
                let ways = [&it.consequent, &it.alternate];
                return self.branches(|sum| ways.into_iter().for_each(|way| sum.visit_expression(way)));
            }
            Expression::BinaryExpression(it) => of_operator(Some(it.operator), [Some(&it.left), Some(&it.right)]),
            Expression::AssignmentExpression(it) => {
                of_operator(it.operator.to_binary_operator(), [None, Some(&it.right)])
            }
            Expression::CallExpression(call) if let Some(cost) = of_quick_call(call) => cost - PROPERTY,
            Expression::CallExpression(call) if call.callee.is_member_expression() => ALLOCATION,
            Expression::TemplateLiteral(text) => TEXT * text.expressions.len() as u64,
            Expression::ObjectExpression(_) | Expression::ArrayExpression(_) | Expression::NewExpression(_) => {
                ALLOCATION
            }
            _ => 0,
        };
        walk::walk_expression(self, it);
    }

    fn visit_member_expression(&mut self, it: &MemberExpression<'a>) {
        self.0 += PROPERTY;
        walk::walk_member_expression(self, it);
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}

fn throws(statement: &Statement) -> bool {
    match statement {
        Statement::BlockStatement(block) => block.body.last().is_some_and(throws),
        other => matches!(other, Statement::ThrowStatement(_)),
    }
}
