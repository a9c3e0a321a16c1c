//! The small language that number-only code is reduced to.

use std::hash::{Hash, Hasher};

use oxc::ast::ast::BinaryOperator;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Scalar {
    /// As its bits, so that NaN and the infinities survive JSON.
    Number(u64),
    Boolean(bool),
}

impl Scalar {
    pub fn number(number: f64) -> Self {
        Self::Number(number.to_bits())
    }
}

impl Hash for Scalar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(bits) => bits.hash(state),
            Self::Boolean(flag) => flag.hash(state),
        }
    }
}

pub type Var = usize;

#[derive(Debug)]
pub struct Kernel {
    /// The first is the loop or the call that was asked for.
    pub routines: Vec<Routine>,
    pub variables: usize,
    /// The variables that come from outside, in the order that they are passed.
    pub inputs: Vec<Var>,
    /// Those of them that a called function uses.
    pub shared: Vec<Var>,
    pub is_random: bool,
    /// Whether it has a [`Step::HandBack`].
    pub hands_back: bool,
    /// The same for the same computation, wherever it stands and whatever its names are.
    pub hash: u64,
}

#[derive(Debug, Default, Hash)]
pub struct Routine {
    pub parameters: Vec<Var>,
    pub body: Vec<Step>,
    pub cost_ps: u64,
}

#[derive(Debug, Hash)]
pub enum Step {
    Do(Term),
    If(Term, Vec<Step>, Vec<Step>),
    Loop(Box<Loop>),
    /// These count the loops to pass over, from the innermost.
    Break(usize),
    Continue(usize),
    Return(Option<Term>),
    /// Stands for a branch that does more than reckon. Boa runs this round of the first loop, from its start.
    HandBack,
}

#[derive(Debug, Hash)]
pub struct Loop {
    pub tests_first: bool,
    pub test: Term,
    pub update: Option<Term>,
    pub body: Vec<Step>,
    pub cost_ps: u64,
}

#[derive(Clone, Debug, Hash)]
pub enum Term {
    Literal(Scalar),
    Get(Var),
    Set(Var, Box<Term>),
    /// `++` or `--`, and whether it gives the new value.
    Count(Var, i8, bool),
    Not(Box<Term>),
    Negate(Box<Term>),
    Binary(BinaryOperator, Box<Term>, Box<Term>),
    Choose(Box<Term>, Box<Term>, Box<Term>),
    /// The first for its effect, and then the second.
    Then(Box<Term>, Box<Term>),
    Call(usize, Vec<Term>),
    Math(Math, Vec<Term>),
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Math {
    Abs,
    Floor,
    Ceil,
    Trunc,
    Sqrt,
    Min,
    Max,
    Imul,
    Round,
    Sign,
    Atan2,
    Random,
    /// A row of `v8::math::MATH`.
    Listed(usize),
}

impl Term {
    pub fn number(number: f64) -> Self {
        Self::Literal(Scalar::number(number))
    }

    pub fn boolean(flag: bool) -> Self {
        Self::Literal(Scalar::Boolean(flag))
    }

    pub fn binary(operator: BinaryOperator, left: Self, right: Self) -> Self {
        Self::Binary(operator, left.into(), right.into())
    }

    pub fn choose(test: Self, yes: Self, no: Self) -> Self {
        Self::Choose(test.into(), yes.into(), no.into())
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Literal(Scalar::Number(bits)) = self { Some(f64::from_bits(*bits)) } else { None }
    }
}
