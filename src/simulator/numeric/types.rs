//! Works out which of a kernel's values are sure to be whole numbers, which the processor handles much faster.

use oxc::ast::ast::BinaryOperator;

use super::kernel::{Kernel, Math, Scalar, Step, Term};

/// Every whole number of up to so many bits is exact as a float, with room to spare.
const EXACT_BITS: u32 = 51;
/// What bit operators give.
const WORD_BITS: u32 = 32;
/// No run lasts long enough to count further by ones.
const COUNTER_BITS: u32 = 46;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    /// Nothing has been seen yet.
    Unknown,
    Undefined,
    Boolean,
    /// Never -0, and no larger in size than 2 to this power.
    Whole(u32),
    Float,
    /// Now one, now another.
    Mixed,
}

impl Type {
    pub fn of_input(input: Scalar) -> Self {
        Self::of(input).stored()
    }

    fn of(value: Scalar) -> Self {
        let Scalar::Number(bits) = value else { return Self::Boolean };
        let whole = f64::from_bits(bits) as i64;
        let is_whole = (whole as f64).to_bits() == bits;
        if is_whole { Self::whole(u64::BITS - whole.unsigned_abs().leading_zeros()) } else { Self::Float }
    }

    fn whole(bits: u32) -> Self {
        if bits <= EXACT_BITS { Self::Whole(bits) } else { Self::Float }
    }

    /// A variable has one of few types, so that the search for them ends soon.
    fn stored(self) -> Self {
        match self {
            Self::Whole(..=WORD_BITS) => Self::Whole(WORD_BITS),
            Self::Whole(..=COUNTER_BITS) => Self::Whole(COUNTER_BITS),
            Self::Whole(_) => Self::Float,
            other => other,
        }
    }

    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, only) | (only, Self::Unknown) => only,
            (Self::Whole(a), Self::Whole(b)) => Self::Whole(a.max(b)),
            (Self::Whole(_) | Self::Float, Self::Whole(_) | Self::Float) => Self::Float,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }

    /// As an operand of arithmetic.
    fn numeric(self) -> Self {
        if self == Self::Boolean { Self::Whole(1) } else { self }
    }
}

#[derive(Clone, PartialEq)]
pub struct Types {
    pub variables: Vec<Type>,
    pub results: Vec<Type>,
}

impl Types {
    pub fn infer(kernel: &Kernel, inputs: &[Type]) -> Self {
        let (variables, results) = (vec![Type::Unknown; kernel.variables], vec![Type::Unknown; kernel.routines.len()]);
        let mut types = Self { variables, results };
        kernel.inputs.iter().zip(inputs).for_each(|(variable, given)| types.variables[*variable] = *given);
        loop {
            let before = types.clone();
            for (index, routine) in kernel.routines.iter().enumerate() {
                types.learn_steps(&routine.body, index, kernel);
                if !returns(&routine.body) {
                    types.results[index] = Type::Undefined;
                }
            }
            if types == before {
                return types;
            }
        }
    }

    fn learn_steps(&mut self, steps: &[Step], routine: usize, kernel: &Kernel) {
        for step in steps {
            match step {
                Step::Do(term) => self.learn(term, kernel),
                Step::If(test, yes, no) => {
                    self.learn(test, kernel);
                    self.learn_steps(yes, routine, kernel);
                    self.learn_steps(no, routine, kernel);
                }
                Step::Loop(it) => {
                    self.learn_steps(&it.body, routine, kernel);
                    it.update.iter().chain([&it.test]).for_each(|term| self.learn(term, kernel));
                }
                Step::Return(result) => {
                    result.iter().for_each(|term| self.learn(term, kernel));
                    let given = result.as_ref().map_or(Type::Undefined, |term| self.of(term));
                    self.results[routine] = self.results[routine].join(given.stored());
                }
                Step::Break(_) | Step::Continue(_) | Step::HandBack => {}
            }
        }
    }

    fn learn(&mut self, term: &Term, kernel: &Kernel) {
        match term {
            Term::Literal(_) | Term::Get(_) => {}
            Term::Count(variable, ..) => self.widen(*variable, Type::Whole(COUNTER_BITS)),
            Term::Set(variable, value) => {
                self.learn(value, kernel);
                self.widen(*variable, self.of(value));
            }
            Term::Not(only) | Term::Negate(only) => self.learn(only, kernel),
            Term::Binary(_, a, b) | Term::Then(a, b) => [a, b].into_iter().for_each(|part| self.learn(part, kernel)),
            Term::Choose(a, b, c) => [a, b, c].into_iter().for_each(|part| self.learn(part, kernel)),
            Term::Math(_, arguments) => arguments.iter().for_each(|part| self.learn(part, kernel)),
            Term::Call(routine, arguments) => {
                for (parameter, argument) in kernel.routines[*routine].parameters.iter().zip(arguments) {
                    self.learn(argument, kernel);
                    self.widen(*parameter, self.of(argument));
                }
            }
        }
    }

    fn widen(&mut self, variable: usize, given: Type) {
        self.variables[variable] = self.variables[variable].join(given.stored());
    }

    pub fn of(&self, term: &Term) -> Type {
        match term {
            Term::Literal(value) => Type::of(*value),
            Term::Get(variable) | Term::Set(variable, _) | Term::Count(variable, ..) => self.variables[*variable],
            Term::Not(_) => Type::Boolean,
            Term::Math(Math::Imul, _) => Type::Whole(WORD_BITS),
            Term::Negate(_) | Term::Math(..) => Type::Float,
            Term::Choose(_, yes, no) => self.of(yes).join(self.of(no)),
            Term::Then(_, last) => self.of(last),
            Term::Call(routine, _) => self.results[*routine],
            Term::Binary(operator, ..) if operator.is_equality() || operator.is_compare() => Type::Boolean,
            Term::Binary(operator, ..) if operator.is_bitwise() => Type::Whole(WORD_BITS),
            Term::Binary(operator, left, right) => {
                // Only a product with a positive number cannot be -0.
                let scales = [left, right].iter().any(|factor| factor.as_number().is_some_and(|number| number > 0.0));
                match (operator, self.of(left).numeric(), self.of(right).numeric()) {
                    (_, Type::Unknown, _) | (_, _, Type::Unknown) => Type::Unknown,
                    (BinaryOperator::Addition | BinaryOperator::Subtraction, Type::Whole(a), Type::Whole(b)) => {
                        Type::whole(a.max(b) + 1)
                    }
                    (BinaryOperator::Multiplication, Type::Whole(a), Type::Whole(b)) if scales => Type::whole(a + b),
                    _ => Type::Float,
                }
            }
        }
    }
}

fn returns(steps: &[Step]) -> bool {
    steps.iter().any(|step| match step {
        Step::Return(_) => true,
        Step::If(_, yes, no) => returns(yes) || returns(no),
        Step::Loop(it) => returns(&it.body),
        _ => false,
    })
}
