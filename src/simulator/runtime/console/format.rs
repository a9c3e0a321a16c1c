//! Node's `util.format`.

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::{Context, JsResult, JsSymbol, JsValue};

use super::inspect::{inspect, inspect_fully};
use crate::simulator::native;

pub fn format(args: &[JsValue], context: &mut Context) -> JsResult<String> {
    let mut rest = args.iter();
    let mut parts = Vec::new();
    if let (Some(template), true) = (args.first().and_then(JsValue::as_string), args.len() > 1) {
        rest.next();
        parts.push(substitute(&template.to_std_string_lossy(), &mut rest, context)?);
    }
    for value in rest {
        parts.push(
            value
                .as_string()
                .map_or_else(|| inspect(value, Some(2), context), |text| Ok(text.to_std_string_lossy()))?,
        );
    }
    Ok(parts.join(" "))
}

fn substitute(template: &str, values: &mut std::slice::Iter<JsValue>, context: &mut Context) -> JsResult<String> {
    let mut text = String::new();
    let mut chars = template.chars().peekable();
    while let Some(c) = chars.next() {
        let specifier =
            chars.next_if(|next| c == '%' && (*next == '%' || ("sdifjoOc".contains(*next) && values.len() > 0)));
        match specifier.filter(|specifier| *specifier != '%').and_then(|specifier| Some((specifier, values.next()?))) {
            Some((specifier, value)) => text += &convert(specifier, value, context)?,
            None => text.push(c),
        }
    }
    Ok(text)
}

fn convert(specifier: char, value: &JsValue, context: &mut Context) -> JsResult<String> {
    let through = |function: &str, context: &mut Context| {
        native::intrinsic(function, context)?.call(&JsValue::undefined(), std::slice::from_ref(value), context)
    };
    match specifier {
        'c' => Ok(String::new()),
        'o' => inspect_fully(value, Some(4), context),
        'O' => inspect(value, Some(2), context),
        'j' => Ok(through("JSON.stringify", context)
            .and_then(|text| text.to_string(context))
            .map_or("[Circular]".into(), |text| text.to_std_string_lossy())),
        's' if value.is_string() || value.is_callable() || has_own_conversion(value, context) => {
            Ok(value.to_string(context)?.to_std_string_lossy())
        }
        's' => inspect(value, Some(0), context),
        'd' | 'i' if value.is_bigint() => inspect(value, Some(0), context),
        _ if value.is_symbol() => Ok("NaN".into()),
        'd' => inspect(&value.to_number(context)?.into(), Some(0), context),
        _ => inspect(&through(if specifier == 'i' { "parseInt" } else { "parseFloat" }, context)?, Some(0), context),
    }
}

fn has_own_conversion(value: &JsValue, context: &mut Context) -> bool {
    let mut method = |key| native::peek_value(value, &key, context).found().and_then(|method| method.as_object());
    value.is_object()
        && [native::key("toString"), JsSymbol::to_primitive().into()]
            .into_iter()
            .any(|key| method(key).is_some_and(|method| method.is::<OrdinaryFunction>()))
}
