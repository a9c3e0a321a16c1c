//! Boa's `toExponential` and `toPrecision` round differently from the standard.

use boa_engine::{Context, JsArgs, JsResult};

use crate::simulator::native;

/// Enough to write any float exactly.
const ALL_DIGITS: usize = 767;
const MOST_DIGITS: f64 = 100.0;

pub fn install(context: &mut Context) -> JsResult<()> {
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

#[test]
fn smallest_program() {
    super::check("(25).toExponential(0)", "3e+1");
}
