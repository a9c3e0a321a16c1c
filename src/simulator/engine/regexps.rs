//! A regular expression's `source`, and `RegExp.$1` and its like, which Boa lacks and old tutorials use.

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

use super::{native, regexp_twins};

/// A copy of the last successful match, since the program may change the array that it got.
#[derive(Default)]
struct LastMatch {
    groups: Vec<JsString>,
    input: JsString,
    start: usize,
}

type Reader = fn(&LastMatch, usize) -> Option<JsString>;

const GROUP: Reader = |last, index| last.groups.get(index).cloned();
const NAMED: [([&str; 2], Reader); 5] = [
    (["lastMatch", "$&"], GROUP),
    (["input", "$_"], |last, _| Some(last.input.clone())),
    (["lastParen", "$+"], |last, _| last.groups.get(1..)?.last().cloned()),
    (["leftContext", "$`"], |last, _| Some(last.input.as_str().get(..last.start)?.into())),
    (["rightContext", "$'"], |last, _| {
        Some(last.input.as_str().get(last.start + last.groups.first()?.len()..)?.into())
    }),
];

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let boas_source =
        native::intercept(&regexp_twins::getter("source", context), context, |this, args, original, context| {
            Ok(escaped_once(&original.call(this, args, context)?.to_string(context)?).into())
        });
    regexp_twins::install(boas_source, context);
    native::intercept(
        &native::intrinsic("RegExp.prototype.exec", context)?,
        context,
        |this, args, original, context| {
            let result = regexp_twins::exec(this, args, original, context)?;
            result.as_object().inspect(|found| _ = native::state::<LastMatch>(context).replace(LastMatch::of(found)));
            Ok(result)
        },
    );
    let constructor = native::intrinsic("RegExp", context)?;
    let named = NAMED.into_iter().flat_map(|(names, reader)| names.map(|name| (name.to_owned(), reader, 0)));
    for (name, reader, index) in named.chain((1..=9).map(|index| (format!("${index}"), GROUP, index))) {
        let get = NativeFunction::from_copy_closure(move |_, _, context| {
            Ok(reader(&native::state::<LastMatch>(context).borrow(), index).unwrap_or_default().into())
        });
        let getter = PropertyDescriptor::builder().get(native::function("", 0, get, context));
        constructor
            .insert_property(native::key(&name), getter.set(JsValue::undefined()).configurable(true).enumerable(false));
    }
    Ok(())
}

/// Boa puts a backslash before every slash, even one that has its own or stands in a class.
pub(super) fn escaped_once(source: &JsString) -> JsString {
    let [backslash, slash, open, close] = [b'\\', b'/', b'[', b']'].map(u16::from);
    let (mut units, mut written) = (source.iter().peekable(), Vec::new());
    let (mut is_escaped, mut is_in_class) = (false, false);
    while let Some(unit) = units.next() {
        if unit == backslash && units.peek() == Some(&slash) && (is_escaped || is_in_class) {
            continue;
        }
        is_in_class = if is_escaped { is_in_class } else { unit == open || (is_in_class && unit != close) };
        is_escaped = unit == backslash && !is_escaped;
        written.push(unit);
    }
    written.as_slice().into()
}

impl LastMatch {
    fn of(found: &JsObject) -> Self {
        let text = |value: JsValue| value.as_string().unwrap_or_default();
        let named = |name: JsString| native::peek(found, &name.into()).found().unwrap_or_default();
        let groups = (0..).map_while(|index: u32| found.borrow().properties().get(&index.into())?.value().cloned());
        let start = named(js_string!("index")).as_number().unwrap_or(0.0) as usize;
        Self { groups: groups.map(text).collect(), input: text(named(js_string!("input"))), start }
    }
}
