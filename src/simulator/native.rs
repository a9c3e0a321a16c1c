//! Small tools for working with Boa's objects from Rust.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::builtins::proxy::Proxy;
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::object::builtins::JsArray;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::string::JsStrVariant;
use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, Source,
};

pub type Native = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;

/// A function that rewritten code calls, and its name there.
pub type Helper = (&'static str, Native);

/// How many JavaScript frames Boa has. Native functions add none.
pub fn depth(context: &Context) -> usize {
    context.stack_trace().size_hint().0
}

pub fn key(name: &str) -> PropertyKey {
    JsString::from(name).into()
}

pub fn string(text: &str) -> JsValue {
    JsString::from(text).into()
}

pub fn text_argument(args: &[JsValue], index: usize, context: &mut Context) -> JsResult<String> {
    Ok(text_of(&args.get_or_undefined(index).to_string(context)?))
}

/// Many times quicker than Boa's `to_std_string_lossy`, which formats each character.
pub fn text_of(string: &JsString) -> String {
    match string.as_str().variant() {
        JsStrVariant::Latin1(bytes) => encoding_rs::mem::decode_latin1(bytes).into(),
        JsStrVariant::Utf16(units) => String::from_utf16_lossy(units),
    }
}

pub fn list_argument(args: &[JsValue], index: usize, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let Some(list) = args.get_or_undefined(index).as_object() else { return Ok(Vec::new()) };
    let list = JsArray::from_object(list)?;
    (0..list.length(context)?).map(|index| list.get(index, context)).collect()
}

pub fn type_error(message: impl Into<String>) -> JsError {
    JsNativeError::typ().with_message(message.into()).into()
}

pub fn function(name: &str, length: usize, body: NativeFunction, context: &Context) -> JsObject {
    // Looking the empty text up among Boa's static strings is slow, and every promise makes two such functions.
    let name = if name.is_empty() { JsString::default() } else { name.into() };
    FunctionObjectBuilder::new(context.realm(), body).name(name).length(length).build().into()
}

/// Adds a property that is writable and configurable but not enumerable, as built-ins are.
pub fn define(object: &JsObject, name: &str, value: impl Into<JsValue>) {
    object.insert_property(
        key(name),
        PropertyDescriptor::builder().value(value).writable(true).configurable(true).enumerable(false),
    );
}

/// Names an object for `Object.prototype.toString`.
pub fn set_tag(object: &JsObject, tag: &str) {
    let property =
        PropertyDescriptor::builder().value(string(tag)).writable(false).configurable(true).enumerable(false);
    object.insert_property(JsSymbol::to_string_tag(), property);
}

pub fn define_all(object: &JsObject, functions: &[(&str, Native)], context: &Context) {
    for (name, body) in functions {
        define(object, name, function(name, 1, NativeFunction::from_fn_ptr(*body), context));
    }
}

/// Declares global constants, which `globalThis` does not show. `more` is run with them, and has their object as `courier`.
pub fn declare_hidden(helpers: &[Helper], more: &str, context: &mut Context) -> JsResult<()> {
    let (global, courier) = (context.global_object(), JsObject::with_null_proto());
    define_all(&courier, helpers, context);
    define(&global, "courier", courier);
    let names: Vec<&str> = helpers.iter().map(|(name, _)| *name).collect();
    context.eval(Source::from_bytes(&format!("const {{{}}} = courier; {more}", names.join(","))))?;
    global.delete_property_or_throw(key("courier"), context).map(drop)
}

/// Changes the built-in at `path`, as [`intercept`] does.
pub fn intercept_at(
    path: &str,
    context: &mut Context,
    body: impl Fn(&JsValue, &[JsValue], &JsObject, &mut Context) -> JsResult<JsValue> + Copy + 'static,
) -> JsResult<JsObject> {
    Ok(intercept(&intrinsic(path, context)?, context, body))
}

/// The object at a path from the global object, such as `Array.prototype.push`.
pub fn intrinsic(path: &str, context: &mut Context) -> JsResult<JsObject> {
    path.split('.').try_fold(context.global_object(), |object, name| object.get(key(name), context)?.to_object(context))
}

/// Changes what a built-in does while keeping its identity, so that Boa's own calls to it are seen too.
/// `body` gets the old behaviour as a function, and for a constructor `new.target` as `this`. That function is also returned.
pub fn intercept(
    target: &JsObject,
    context: &Context,
    body: impl Fn(&JsValue, &[JsValue], &JsObject, &mut Context) -> JsResult<JsValue> + Copy + 'static,
) -> JsObject {
    let build = |body| {
        JsObject::from(FunctionObjectBuilder::new(context.realm(), body).constructor(target.is_constructor()).build())
    };
    let swap_bodies = |a: &JsObject, b: &JsObject| {
        if let (Some(mut a), Some(mut b)) =
            (a.downcast_mut::<NativeFunctionObject>(), b.downcast_mut::<NativeFunctionObject>())
        {
            std::mem::swap(&mut *a, &mut *b);
        }
    };
    let original = build(NativeFunction::from_fn_ptr(|_, _, _| Ok(JsValue::undefined())));
    swap_bodies(target, &original);
    swap_bodies(target, &build(NativeFunction::from_copy_closure_with_captures(body, original.clone())));
    original
}

pub fn own_property(object: &JsObject, key: &PropertyKey) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(key)
}

pub fn enumerable_keys(object: &JsObject, with_indices: bool) -> Vec<PropertyKey> {
    let borrowed = object.borrow();
    let mut indices: Vec<u32> =
        if with_indices { borrowed.properties().index_property_keys().collect() } else { Vec::new() };
    indices.sort_unstable();
    let keys = indices.into_iter().map(PropertyKey::from).chain(borrowed.shape().keys());
    keys.filter(|key| borrowed.properties().get(key).is_some_and(|property| property.enumerable() == Some(true)))
        .collect()
}

/// An object, then each of its prototypes.
pub fn with_prototypes(object: &JsObject) -> impl Iterator<Item = JsObject> + use<> {
    std::iter::successors(Some(object.clone()), JsObject::prototype)
}

/// A property read that runs no code.
pub enum Peek {
    Found(JsValue),
    Missing,
    /// A getter or a proxy is in the way.
    Unknown,
}

impl Peek {
    pub fn found(self) -> Option<JsValue> {
        if let Self::Found(value) = self { Some(value) } else { None }
    }
}

pub fn peek(object: &JsObject, key: &PropertyKey) -> Peek {
    let mut holder = object.clone();
    while !holder.is::<Proxy>() {
        if let Some(property) = holder.borrow().properties().get(key) {
            return property.value().cloned().map_or(Peek::Unknown, Peek::Found);
        }
        match holder.prototype() {
            Some(prototype) => holder = prototype,
            None => return Peek::Missing,
        }
    }
    Peek::Unknown
}

pub fn peek_value(value: &JsValue, key: &PropertyKey, context: &mut Context) -> Peek {
    value.to_object(context).map_or(Peek::Missing, |object| peek(&object, key))
}

pub fn peek_text(object: &JsObject, name: &str) -> Option<String> {
    Some(peek(object, &key(name)).found()?.as_string()?.to_std_string_lossy())
}

/// The name of the nearest constructor on an object's prototype chain.
pub fn class_name(object: &JsObject) -> Option<String> {
    with_prototypes(object).skip(1).find_map(|prototype| {
        let constructor = prototype.borrow().properties().get(&key("constructor"))?.value()?.as_object()?;
        peek_text(&constructor, "name").filter(|name| !name.is_empty())
    })
}

/// The one `T` of a realm.
pub fn state<T: Default + 'static>(context: &mut Context) -> Rc<RefCell<T>> {
    if !context.has_data::<Rc<RefCell<T>>>() {
        context.insert_data(Rc::new(RefCell::new(T::default())));
    }
    context.get_data::<Rc<RefCell<T>>>().cloned().unwrap_or_default()
}

/// A value as V8 puts it in a message, running no code.
pub fn describe(value: &JsValue) -> String {
    match (value.as_string(), value.as_object()) {
        (Some(text), _) => text.to_std_string_lossy(),
        (_, Some(array)) if array.is_array() => "[object Array]".into(),
        (_, Some(object)) => format!("#<{}>", class_name(&object).unwrap_or_else(|| "Object".into())),
        _ => value.display().to_string(),
    }
}

/// Milliseconds from the program, as nanoseconds.
pub fn duration_ns(milliseconds: &JsValue, context: &mut Context) -> JsResult<u64> {
    Ok((milliseconds.to_number(context)?.min(1e12) * 1e6) as u64)
}
