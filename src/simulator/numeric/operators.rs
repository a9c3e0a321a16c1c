//! Cranelift's code for JavaScript's operators and `Math`.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I32, I64};
use cranelift_codegen::ir::{self, InstBuilder, Value};
use oxc::ast::ast::BinaryOperator;

use super::emit::{Emitter, Typed};
use super::kernel::{Math, Term};
use super::machine::{self, Memory};
use super::types::Type;
use crate::simulator::compat;
use crate::simulator::v8::math::MATH;

/// Below this, a float's quotient by a whole number tells their remainder.
const QUOTIENT_IS_EXACT_BELOW: f64 = (1u64 << 52) as f64;
const FITS_AN_INTEGER_BELOW: f64 = (1u64 << 62) as f64;

extern "C" fn remainder(memory: &mut Memory) {
    memory.passed[0] = (f64::from_bits(memory.passed[0]) % f64::from_bits(memory.passed[1])).to_bits();
}

extern "C" fn power(base: f64, power: f64) -> f64 {
    compat::pow(base, power)
}

extern "C" fn atan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x)
}

extern "C" fn listed(row: usize, number: f64) -> f64 {
    MATH[row].1(number)
}

extern "C" fn low_word(memory: &mut Memory) {
    memory.passed[0] = (f64::from_bits(memory.passed[0]) % (1u64 << 32) as f64) as i64 as u64;
}

impl Emitter<'_> {
    /// Something that `brif` takes.
    pub fn truth(&mut self, Typed(value, held): Typed) -> Option<Value> {
        match held {
            Type::Boolean | Type::Whole(_) => Some(value),
            Type::Float => {
                let (size, zero) = (self.code.ins().fabs(value), self.code.ins().f64const(0.0));
                Some(self.code.ins().fcmp(FloatCC::GreaterThan, size, zero))
            }
            _ => None,
        }
    }

    fn operand(&mut self, term: &Term) -> Option<Typed> {
        self.term(term).filter(|Typed(_, held)| *held != Type::Undefined)
    }

    fn float(&mut self, Typed(value, held): Typed, term: &Term) -> Value {
        match term.as_number() {
            Some(number) => self.code.ins().f64const(number),
            None if held == Type::Float => value,
            None => self.code.ins().fcvt_from_sint(F64, value),
        }
    }

    /// The quick way if `is_usual`, and else the slow one.
    fn usually(
        &mut self,
        is_usual: Value,
        held: ir::Type,
        quick: impl FnOnce(&mut Self) -> Value,
        slow: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let [usual, rare, joined] = [(); 3].map(|()| self.code.create_block());
        let result = self.code.append_block_param(joined, held);
        self.code.ins().brif(is_usual, usual, [], rare, []);
        self.code.switch_to_block(usual);
        let value = quick(self);
        self.code.ins().jump(joined, &[value.into()]);
        self.code.switch_to_block(rare);
        self.code.set_cold_block(rare);
        let value = slow(self);
        self.code.ins().jump(joined, &[value.into()]);
        self.code.switch_to_block(joined);
        result
    }

    fn compare_with(&mut self, condition: FloatCC, value: Value, bound: f64) -> Value {
        let bound = self.code.ins().f64const(bound);
        self.code.ins().fcmp(condition, value, bound)
    }

    /// https://tc39.es/ecma262/#sec-toint32
    fn word(&mut self, Typed(mut value, held): Typed) -> Value {
        if held == Type::Float {
            let size = self.code.ins().fabs(value);
            let fits = self.compare_with(FloatCC::LessThan, size, FITS_AN_INTEGER_BELOW);
            let slow = |this: &mut Self| this.call_rare(low_word, &[value], I64);
            value = self.usually(fits, I64, |this| this.code.ins().fcvt_to_sint_sat(I64, value), slow);
        }
        self.code.ins().ireduce(I32, value)
    }

    pub fn operation(&mut self, term: &Term, held: Type) -> Option<Value> {
        match term {
            Term::Not(only) => {
                let value = self.term(only)?;
                let truth = self.truth(value)?;
                let is_false = self.code.ins().icmp_imm_s(IntCC::Equal, truth, 0);
                Some(self.code.ins().uextend(I64, is_false))
            }
            Term::Negate(only) => {
                let value = self.operand(only)?;
                let value = self.float(value, only);
                Some(self.code.ins().fneg(value))
            }
            Term::Binary(operator, left, right) => self.binary(*operator, [left, right], held),
            Term::Math(function, arguments) => self.math(*function, arguments),
            _ => None,
        }
    }

    fn binary(&mut self, operator: BinaryOperator, terms: [&Term; 2], held: Type) -> Option<Value> {
        use BinaryOperator::*;
        let (left, right) = (self.operand(terms[0])?, self.operand(terms[1])?);
        if operator.is_bitwise() {
            return Some(self.bitwise(operator, left, right));
        }
        let are_whole = left.1 != Type::Float && right.1 != Type::Float;
        let (a, b) = (self.float(left, terms[0]), self.float(right, terms[1]));
        if held == Type::Boolean {
            let (whole, float) = match operator {
                StrictEquality | StrictInequality if (left.1 == Type::Boolean) != (right.1 == Type::Boolean) => {
                    return None;
                }
                Equality | StrictEquality => (IntCC::Equal, FloatCC::Equal),
                Inequality | StrictInequality => (IntCC::NotEqual, FloatCC::NotEqual),
                LessThan => (IntCC::SignedLessThan, FloatCC::LessThan),
                LessEqualThan => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
                GreaterThan => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
                _ => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
            };
            let holds = if are_whole {
                self.code.ins().icmp(whole, left.0, right.0)
            } else {
                self.code.ins().fcmp(float, a, b)
            };
            return Some(self.code.ins().uextend(I64, holds));
        }
        Some(match (operator, held) {
            (Addition, Type::Whole(_)) => self.code.ins().iadd(left.0, right.0),
            (Subtraction, Type::Whole(_)) => self.code.ins().isub(left.0, right.0),
            (Multiplication, Type::Whole(_)) => self.code.ins().imul(left.0, right.0),
            (Addition, _) => self.code.ins().fadd(a, b),
            (Subtraction, _) => self.code.ins().fsub(a, b),
            (Multiplication, _) => self.code.ins().fmul(a, b),
            (Division, _) => self.code.ins().fdiv(a, b),
            (Remainder, _) if are_whole => self.whole_remainder([left.0, right.0], [a, b]),
            (Remainder, _) => self.float_remainder(a, b),
            _ if terms[1].as_number() == Some(2.0) => self.code.ins().fmul(a, a),
            _ => self.call_rust(power as *const u8, &[a, b], F64),
        })
    }

    fn bitwise(&mut self, operator: BinaryOperator, left: Typed, right: Typed) -> Value {
        let (a, b) = (self.word(left), self.word(right));
        let word = match operator {
            BinaryOperator::BitwiseAnd => self.code.ins().band(a, b),
            BinaryOperator::BitwiseOR => self.code.ins().bor(a, b),
            BinaryOperator::BitwiseXOR => self.code.ins().bxor(a, b),
            BinaryOperator::ShiftLeft => self.code.ins().ishl(a, b),
            BinaryOperator::ShiftRight => self.code.ins().sshr(a, b),
            _ => {
                let word = self.code.ins().ushr(a, b);
                return self.code.ins().uextend(I64, word);
            }
        };
        self.code.ins().sextend(I64, word)
    }

    fn whole_remainder(&mut self, [a, b]: [Value; 2], floats: [Value; 2]) -> Value {
        let below_b = self.code.ins().iadd_imm_s(b, -1);
        let signs = self.code.ins().bor(a, below_b);
        let is_usual = self.code.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, signs, 0);
        let quick = |this: &mut Self| {
            let rest = this.code.ins().urem(a, b);
            this.code.ins().fcvt_from_sint(F64, rest)
        };
        self.usually(is_usual, F64, quick, |this| this.call_rare(remainder, &floats, F64))
    }

    fn float_remainder(&mut self, a: Value, b: Value) -> Value {
        let quotient = self.code.ins().fdiv(a, b);
        let quotient = self.code.ins().trunc(quotient);
        let product = self.code.ins().fmul(quotient, b);
        let (rest, whole_b) = (self.code.ins().fsub(a, product), self.code.ins().trunc(b));
        let checks = [
            self.code.ins().fcmp(FloatCC::GreaterThanOrEqual, whole_b, b),
            self.compare_with(FloatCC::GreaterThan, b, 0.0),
            self.compare_with(FloatCC::GreaterThan, a, 0.0),
            self.compare_with(FloatCC::LessThan, a, QUOTIENT_IS_EXACT_BELOW),
        ];
        let is_not_over = self.compare_with(FloatCC::GreaterThanOrEqual, rest, 0.0);
        let is_usual = checks.into_iter().fold(is_not_over, |all, check| self.code.ins().band(all, check));
        self.usually(is_usual, F64, |_| rest, |this| this.call_rare(remainder, &[a, b], F64))
    }

    fn math(&mut self, function: Math, arguments: &[Term]) -> Option<Value> {
        let operands: Vec<Typed> = arguments.iter().map(|it| self.operand(it)).collect::<Option<_>>()?;
        let floats: Vec<Value> = operands.iter().zip(arguments).map(|(operand, it)| self.float(*operand, it)).collect();
        Some(match function {
            Math::Random => self.call_rust(machine::random as *const u8, &[self.memory], F64),
            Math::Abs => self.code.ins().fabs(floats[0]),
            Math::Floor => self.code.ins().floor(floats[0]),
            Math::Ceil => self.code.ins().ceil(floats[0]),
            Math::Trunc => self.code.ins().trunc(floats[0]),
            Math::Sqrt => self.code.ins().sqrt(floats[0]),
            Math::Min => floats.into_iter().reduce(|a, b| self.code.ins().fmin(a, b))?,
            Math::Max => floats.into_iter().reduce(|a, b| self.code.ins().fmax(a, b))?,
            Math::Atan2 => self.call_rust(atan2 as *const u8, &floats, F64),
            Math::Listed(row) => {
                let row = self.code.ins().iconst(I64, row as i64);
                self.call_rust(listed as *const u8, &[row, floats[0]], F64)
            }
            Math::Imul => {
                let (a, b) = (self.word(operands[0]), self.word(operands[1]));
                let product = self.code.ins().imul(a, b);
                self.code.ins().sextend(I64, product)
            }
            Math::Sign => {
                let (one, has_sign) = (self.code.ins().f64const(1.0), self.truth(Typed(floats[0], Type::Float))?);
                let signed = self.code.ins().fcopysign(one, floats[0]);
                self.code.ins().select(has_sign, signed, floats[0])
            }
            // Halves go up, and -0.2 gives -0.
            Math::Round => {
                let (above, one) = (self.code.ins().ceil(floats[0]), self.code.ins().f64const(1.0));
                let (gap, below) = (self.code.ins().fsub(above, floats[0]), self.code.ins().floor(floats[0]));
                let is_nearer_below = self.compare_with(FloatCC::GreaterThan, gap, 0.5);
                let is_tiny = self.compare_with(FloatCC::LessThan, floats[0], 0.5);
                let is_one = self.code.ins().fcmp(FloatCC::Equal, above, one);
                // Just under a half, the gap is rounded to one.
                let is_under_half = self.code.ins().band(is_tiny, is_one);
                let goes_down = self.code.ins().bor(is_nearer_below, is_under_half);
                self.code.ins().select(goes_down, below, above)
            }
        })
    }
}
