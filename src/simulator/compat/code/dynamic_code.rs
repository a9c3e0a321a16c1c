//! Code that is made at run time is repaired as it is handed to `eval` or `Function`.

use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::simulator::stop::stop;
use crate::simulator::syntax::Goal;

/// `(code)`: returns it repaired. A direct `eval` does not call the function.
pub const HELPER: Helper = ("__ls$E", |_, args, _| Ok(repaired(args.get_or_undefined(0))));

const BEFORE_BODY: &str = "\n/*__ls$*/) {\n";

/// What `toString` gives for each function that a constructor has made.
#[derive(Default)]
struct Written(FxHashMap<JsObject, JsValue>);

pub fn repair<'a>(node: AstKind<'a>, repairs: &mut Repairs<'_, 'a>) {
    if let AstKind::CallExpression(call) = node
        && matches!(call.callee.without_parentheses(), Expression::Identifier(it) if it.name == "eval" && repairs.symbol_of(it).is_none())
        && let Some(code) = call.arguments.first().and_then(|first| first.as_expression())
    {
        repairs.edits.wrap(code.span(), format!("{}(", HELPER.0), ")");
    }
}

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("eval", context, |this, args, original, context| {
        original.call(this, &[repaired(args.get_or_undefined(0))], context)
    })?;
    let all = context.intrinsics().constructors();
    let constructors = [
        ("function", all.function()),
        ("function*", all.generator_function()),
        ("async function", all.async_function()),
        ("async function*", all.async_generator_function()),
    ];
    for (keyword, constructor) in constructors.map(|(keyword, standard)| (keyword, standard.constructor())) {
        native::intercept(&constructor, context, move |new_target, args, original, context| {
            construct(keyword, new_target, args, original, context)
        });
    }
    native::intercept_at("Function.prototype.toString", context, |this, args, original, context| {
        let written = this.as_object().and_then(|it| native::state::<Written>(context).borrow().0.get(&it).cloned());
        written.map_or_else(|| original.call(this, args, context), Ok)
    })?;
    Ok(())
}

fn repair_or_stop(code: String) -> String {
    super::repair(code, Goal::Script).unwrap_or_else(|outcome| stop(outcome))
}

fn repaired(code: &JsValue) -> JsValue {
    let text = code.as_string().and_then(|text| text.to_std_string().ok());
    text.map_or_else(|| code.clone(), |text| native::string(&repair_or_stop(text)))
}

fn construct(
    keyword: &str,
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let mut texts =
        (0..args.len()).map(|index| native::text_argument(args, index, context)).collect::<JsResult<Vec<_>>>()?;
    let (body, parameters) = (texts.pop().unwrap_or_default(), texts.join(","));
    let head = format!("{keyword} anonymous(");
    let whole = repair_or_stop(format!("{head}{parameters}{BEFORE_BODY}{body}\n}}"));
    let parts = whole.strip_prefix(&head).and_then(|rest| rest.strip_suffix('}')?.split_once(BEFORE_BODY.trim_end()));
    let (new_parameters, new_body) = parts.unwrap_or((&parameters, &body));
    // Boa reads past the end of a list that ends in a pattern.
    let comma = if new_parameters.trim_end().ends_with(['}', ']']) { "," } else { "" };
    let parts = [&format!("{new_parameters}{comma}"), new_body].map(native::string);
    let function = match new_target.as_object() {
        Some(new_target) => original.construct(&parts, Some(&new_target), context)?,
        None => original.call(new_target, &parts, context)?.to_object(context)?,
    };
    let written = native::string(&format!("{head}{parameters}\n) {{\n{body}\n}}"));
    native::state::<Written>(context).borrow_mut().0.insert(function.clone(), written);
    Ok(function.into())
}

#[test]
fn smallest_program() {
    super::check(
        "Function('n', 'return n * --n')(4) + ' ' + eval('1 ** NaN') + ' ' + (0, eval)('1 ** NaN')",
        "12 NaN NaN",
    );
}
