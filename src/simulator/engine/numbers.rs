//! Arithmetic, and converting and formatting numbers, where the result would not be V8's.

use boa_engine::object::builtins::JsTypedArray;
use boa_engine::value::Numeric;
use boa_engine::{Context, JsArgs, JsResult, JsValue};

use super::native;

type Unary = fn(f64) -> f64;

/// For these, `libm` agrees with V8 more often than the system's library does: both descend from fdlibm.
#[rustfmt::skip]
const MATH: [(&str, Unary); 16] = [
    ("acos", libm::acos), ("acosh", libm::acosh), ("asin", libm::asin), ("asinh", libm::asinh), ("atan", libm::atan),
    ("atanh", libm::atanh), ("cos", libm::cos), ("cosh", libm::cosh), ("exp", exp), ("expm1", libm::expm1),
    ("log", libm::log), ("log1p", libm::log1p), ("log2", libm::log2), ("sin", libm::sin), ("sinh", libm::sinh),
    ("tan", libm::tan),
];
/// Enough to write any float exactly.
const ALL_DIGITS: usize = 767;
const MOST_DIGITS: f64 = 100.0;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    for (name, function) in MATH {
        native::intercept(
            &native::intrinsic(&format!("Math.{name}"), context)?,
            context,
            move |_, args, _, context| Ok(function(args.get_or_undefined(0).to_number(context)?).into()),
        );
    }
    native::intercept(&native::intrinsic("Math.atan2", context)?, context, |_, args, _, context| {
        Ok(libm::atan2(args.get_or_undefined(0).to_number(context)?, args.get_or_undefined(1).to_number(context)?)
            .into())
    });
    native::intercept(&native::intrinsic("Math.pow", context)?, context, |_, args, _, context| {
        Ok(pow(args.get_or_undefined(0).to_number(context)?, args.get_or_undefined(1).to_number(context)?).into())
    });
    native::intercept(&native::intrinsic("Math.hypot", context)?, context, |_, args, _, context| {
        Ok(hypot(&args.iter().map(|side| side.to_number(context).map(f64::abs)).collect::<JsResult<Vec<_>>>()?).into())
    });
    native::intercept(&native::intrinsic("parseInt", context)?, context, |this, args, original, context| {
        let (text, radix) = (args.get_or_undefined(0).to_string(context)?, args.get_or_undefined(1).to_i32(context)?);
        let rough = original.call(this, &[text.clone().into(), radix.into()], context)?;
        // Boa rounds at each digit.
        let long = rough.as_number().filter(|number| matches!(radix, 0 | 10) && number.abs() > 1e15);
        let exact = long.and_then(|long| Some(leading_decimal(&text.to_std_string_lossy())?.copysign(long)));
        Ok(exact.map_or(rough, Into::into))
    });
    // Boa clamps what a constructor copies from another kind of typed array, but its `set` wraps as it should.
    for kind in ["Int8", "Uint8", "Uint8Clamped", "Int16", "Uint16", "Int32", "Uint32"] {
        let constructor = native::intrinsic(&format!("{kind}Array"), context)?;
        native::intercept(&constructor, context, |new_target, args, original, context| {
            let Some(new_target) = new_target.as_object() else { return original.call(new_target, args, context) };
            let Some(source) = args.first().and_then(|it| JsTypedArray::from_object(it.as_object()?).ok()) else {
                return Ok(original.construct(args, Some(&new_target), context)?.into());
            };
            let copy = original.construct(&[source.length(context)?.into()], Some(&new_target), context)?;
            JsTypedArray::from_object(copy.clone())?.set_values(source.into(), None, context)?;
            Ok(copy.into())
        });
    }
    for (name, least) in [("toExponential", 0.0), ("toPrecision", 1.0)] {
        let method = native::intrinsic(&format!("Number.prototype.{name}"), context)?;
        native::intercept(&method, context, move |this, args, original, context| {
            let wanted = args.get_or_undefined(0).as_number().filter(|count| (least..=MOST_DIGITS).contains(count));
            let (Some(number), Some(count)) = (this.as_number().filter(|it| it.is_finite() && *it != 0.0), wanted)
            else {
                return original.call(this, args, context);
            };
            let (digits, exponent) = significant_digits(number.abs(), (count + 1.0 - least) as usize);
            let is_plain = name == "toPrecision" && (-6..digits.len() as i32).contains(&exponent);
            let text = if is_plain {
                with_point(&digits, exponent)
            } else {
                format!("{}e{exponent:+}", with_point(&digits, 0))
            };
            Ok(native::string(&format!("{}{text}", if number < 0.0 { "-" } else { "" })))
        });
    }
    Ok(())
}

/// V8 makes this one case exact.
fn exp(power: f64) -> f64 {
    if power == 1.0 { std::f64::consts::E } else { libm::exp(power) }
}

fn pow(base: f64, power: f64) -> f64 {
    if base.abs() == 1.0 && !power.is_finite() { f64::NAN } else { base.powf(power) }
}

/// The `**` operator. Boa loses digits with whole numbers, and makes `1 ** NaN` 1.
pub(super) fn power(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match (args.get_or_undefined(0).to_numeric(context)?, args.get_or_undefined(1).to_numeric(context)?) {
        (Numeric::Number(base), Numeric::Number(power)) => Ok(pow(base, power).into()),
        (base, power) => JsValue::from(base).pow(&power.into(), context),
    }
}

/// `None` for the `0` of `0x`.
fn leading_decimal(text: &str) -> Option<f64> {
    text.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok().filter(|number| *number != 0.0)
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

/// The digits, with a half rounded up, and the first one's power of ten.
fn significant_digits(number: f64, count: usize) -> (String, i32) {
    let exact = format!("{number:.ALL_DIGITS$e}");
    let (digits, exponent) = exact.split_once('e').unwrap_or_default();
    let (digits, exponent) = (digits.replace('.', "").into_bytes(), exponent.parse().unwrap_or(0));
    let mut kept = digits[..count].to_vec();
    if digits[count] >= b'5' {
        let Some(last) = kept.iter().rposition(|digit| *digit < b'9') else {
            return (format!("{:0<count$}", 1), exponent + 1);
        };
        kept[last] += 1;
        kept[last + 1..].fill(b'0');
    }
    (kept.into_iter().map(char::from).collect(), exponent)
}

fn with_point(digits: &str, exponent: i32) -> String {
    match usize::try_from(exponent).map(|exponent| digits.split_at(exponent + 1)) {
        Ok((whole, "")) => whole.into(),
        Ok((whole, fraction)) => format!("{whole}.{fraction}"),
        Err(_) => format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize)),
    }
}
