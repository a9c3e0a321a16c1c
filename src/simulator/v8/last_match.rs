//! `RegExp.$1` and its like, which Boa lacks and old tutorials use.

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

use crate::simulator::native;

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

pub fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("RegExp.prototype.exec", context, |this, args, original, context| {
        let result = original.call(this, args, context)?;
        result.as_object().inspect(|found| _ = native::state::<LastMatch>(context).replace(LastMatch::of(found)));
        Ok(result)
    })?;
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

impl LastMatch {
    fn of(found: &JsObject) -> Self {
        let text = |value: JsValue| value.as_string().unwrap_or_default();
        let named = |name: JsString| native::peek(found, &name.into()).found().unwrap_or_default();
        let groups = (0..).map_while(|index: u32| found.borrow().properties().get(&index.into())?.value().cloned());
        let start = named(js_string!("index")).as_number().unwrap_or(0.0) as usize;
        Self { groups: groups.map(text).collect(), input: text(named(js_string!("input"))), start }
    }
}
