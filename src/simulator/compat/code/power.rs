//! With whole numbers Boa loses digits in `**`, and it makes `1 ** NaN` 1.

use boa_engine::value::Numeric;

use super::division;
use super::prelude::*;

/// `(base, power)`
pub const HELPER: Helper = ("__ls$P", |_, args, context| {
    match (args.get_or_undefined(0).to_numeric(context)?, args.get_or_undefined(1).to_numeric(context)?) {
        (Numeric::Number(base), Numeric::Number(power)) => Ok(pow(base, power).into()),
        (base, power) => JsValue::from(base).pow(&power.into(), context),
    }
});

pub fn pow(base: f64, power: f64) -> f64 {
    if base.abs() == 1.0 && !power.is_finite() { f64::NAN } else { base.powf(power) }
}

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("Math.pow", context, |_, args, _, context| {
        Ok(pow(args.get_or_undefined(0).to_number(context)?, args.get_or_undefined(1).to_number(context)?).into())
    })?;
    Ok(())
}

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    match node {
        AstKind::BinaryExpression(it) if it.operator == BinaryOperator::Exponential => {
            repairs.edits.wrap(it.span, format!("{}(", HELPER.0), ")");
            repairs.edits.respell(Span::new(it.left.span().end, it.right.span().start), ",");
        }
        AstKind::AssignmentExpression(it) if it.operator == AssignmentOperator::Exponential => match &it.left {
            AssignmentTarget::AssignmentTargetIdentifier(variable) => {
                repairs.edits.respell(Span::new(it.span.start, it.right.span().start), format!("{}=", variable.name));
                repairs.edits.wrap(it.right.span(), format!("{}({},", HELPER.0, variable.name), ")");
            }
            _ => repairs.edits.wrap(it.right.span(), format!("{}(", division::HELPER.0), ",1/0)"),
        },
        _ => {}
    }
}

#[test]
fn smallest_program() {
    super::check("1 ** NaN", "NaN");
}
