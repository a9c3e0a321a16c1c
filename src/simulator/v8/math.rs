//! `Math`, with V8's last digits.

use boa_engine::{Context, JsArgs, JsResult};

use crate::simulator::native;

type Unary = fn(f64) -> f64;

/// For these, `libm` agrees with V8 more often than the system's library does: both descend from fdlibm.
#[rustfmt::skip]
pub const MATH: [(&str, Unary); 16] = [
    ("acos", libm::acos), ("acosh", libm::acosh), ("asin", libm::asin), ("asinh", libm::asinh), ("atan", libm::atan),
    ("atanh", libm::atanh), ("cos", libm::cos), ("cosh", libm::cosh), ("exp", exp), ("expm1", libm::expm1),
    ("log", libm::log), ("log1p", libm::log1p), ("log2", libm::log2), ("sin", libm::sin), ("sinh", libm::sinh),
    ("tan", libm::tan),
];

pub fn install(context: &mut Context) -> JsResult<()> {
    for (name, function) in MATH {
        native::intercept_at(&format!("Math.{name}"), context, move |_, args, _, context| {
            Ok(function(args.get_or_undefined(0).to_number(context)?).into())
        })?;
    }
    native::intercept_at("Math.atan2", context, |_, args, _, context| {
        Ok(libm::atan2(args.get_or_undefined(0).to_number(context)?, args.get_or_undefined(1).to_number(context)?)
            .into())
    })?;
    native::intercept_at("Math.hypot", context, |_, args, _, context| {
        Ok(hypot(&args.iter().map(|side| side.to_number(context).map(f64::abs)).collect::<JsResult<Vec<_>>>()?).into())
    })?;
    Ok(())
}

/// V8 makes this one case exact.
fn exp(power: f64) -> f64 {
    if power == 1.0 { std::f64::consts::E } else { libm::exp(power) }
}

/// Kahan's sum of the squares, scaled by the longest side.
fn hypot(sides: &[f64]) -> f64 {
    let longest = sides.iter().copied().fold(0.0, f64::max);
    if longest.is_infinite() || (longest == 0.0 && !sides.iter().any(|side| side.is_nan())) {
        return longest;
    }
    let (sum, _) = sides.iter().fold((0.0, 0.0), |(sum, lost): (f64, f64), side| {
        let term = (side / longest).powi(2) - lost;
        (sum + term, (sum + term - sum) - term)
    });
    sum.sqrt() * longest
}
