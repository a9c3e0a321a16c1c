//! Node's `util.inspect` with its default options. It calls no proxy trap, and no getter but `Symbol.toStringTag` and an error's own.

use boa_engine::builtins::array_buffer::{ArrayBuffer, SharedArrayBuffer};
use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::promise::{Promise, PromiseState};
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::builtins::typed_array::TypedArray;
use boa_engine::module::ModuleNamespace;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, JsVariant, NativeFunction};

use super::layout::{self, COMPACT_LEVELS, LINE_LENGTH, Parts};
use super::{headings, iterators};
use crate::program::Syntax;
use crate::simulator::native;
use crate::simulator::native::{enumerable_keys, own_property};
use crate::simulator::observe::{promises, with};

const SLOPPY_KEYS: [&str; 2] = ["arguments", "caller"];
const MOST_ITEMS: usize = 100;
const MOST_STRING_UNITS: usize = 10_000;
pub const CUSTOM_INSPECTION: &str = "nodejs.util.inspect.custom";

/// `depth` of `None` is no limit.
pub fn inspect(value: &JsValue, depth: Option<usize>, context: &mut Context) -> JsResult<String> {
    Inspector::new(depth, context).value(value, 0)
}

/// For `%o` and `showHidden`, which also show the properties that are not enumerable.
pub fn inspect_fully(value: &JsValue, depth: Option<usize>, context: &mut Context) -> JsResult<String> {
    Inspector { shows_hidden: true, ..Inspector::new(depth, context) }.value(value, 0)
}

/// For a cell of `console.table`.
pub fn inspect_briefly(value: &JsValue, context: &mut Context) -> JsResult<String> {
    Inspector { most_items: 3, ..Inspector::new(Some(0), context) }.value(value, 0)
}

fn is_arguments(object: &JsObject) -> bool {
    !object.is_callable()
        && own_property(object, &native::key("callee")).is_some_and(|callee| callee.enumerable() == Some(false))
}

/// Boa does not tell whether a function is strict, so the program as a whole decides. A class's `prototype` is read-only.
fn is_sloppy_function(object: &JsObject) -> bool {
    object.is::<OrdinaryFunction>()
        && object.is_constructor()
        && own_property(object, &native::key("prototype")).is_some_and(|own| own.writable() == Some(true))
        && with(|agent| {
            agent.run.program.syntax() != Syntax::Module && !agent.run.program.mentions_any(&["use strict"])
        })
}

struct Inspector<'c> {
    context: &'c mut Context,
    max_depth: usize,
    most_items: usize,
    shows_hidden: bool,
    seen: Vec<JsObject>,
    circular: Vec<JsObject>,
    indent: usize,
    /// The level of the object that was opened last.
    current_depth: usize,
}

/// What an object holds besides its properties.
enum Contents {
    None,
    List(u64),
    Map(Vec<(JsValue, JsValue)>, usize),
    Set(Vec<JsValue>, usize),
    Promise(PromiseState),
    Hidden,
    Bytes(Vec<String>),
}

impl<'c> Inspector<'c> {
    fn new(depth: Option<usize>, context: &'c mut Context) -> Self {
        let (seen, circular) = Default::default();
        Self {
            context,
            max_depth: depth.unwrap_or(usize::MAX).min(1_000),
            most_items: MOST_ITEMS,
            shows_hidden: false,
            seen,
            circular,
            indent: 0,
            current_depth: 0,
        }
    }

    fn value(&mut self, value: &JsValue, level: usize) -> JsResult<String> {
        let Some(object) = value.as_object() else { return Ok(self.primitive(value)) };
        let object = with(|agent| agent.behind_proxies(&object));
        let object = headings::shown_for(object, self.context)?;
        if let Some(custom) = self.custom(value, &object, level)? {
            return Ok(custom);
        }
        if self.seen.contains(&object) {
            if !self.circular.contains(&object) {
                self.circular.push(object.clone());
            }
            return Ok(format!("[Circular *{}]", self.reference_number(&object).unwrap_or(0)));
        }
        self.object(&object, level)
    }

    fn reference_number(&self, object: &JsObject) -> Option<usize> {
        self.circular.iter().position(|other| other == object).map(|index| index + 1)
    }

    fn nested(&mut self, value: &JsValue, level: usize) -> JsResult<String> {
        self.indent += 2;
        let text = self.value(value, level + 1);
        self.indent -= 2;
        text
    }

    fn primitive(&self, value: &JsValue) -> String {
        match value.variant() {
            JsVariant::String(text) => self.string(&text),
            JsVariant::Float64(number) if number == 0.0 && number.is_sign_negative() => "-0".into(),
            JsVariant::Float64(number) => ryu_js::Buffer::new().format(number).into(),
            JsVariant::Symbol(symbol) => symbol.descriptive_string().to_std_string_lossy(),
            _ => value.display().to_string(),
        }
    }

    fn string(&self, text: &JsString) -> String {
        let units: Vec<u16> = text.iter().take(MOST_STRING_UNITS).collect();
        let more = more(text.len() - units.len(), "character").unwrap_or_default();
        let is_long = units.len() > 16 && units.len() + self.indent + 4 > LINE_LENGTH;
        let lines = units.split_inclusive(|unit| is_long && *unit == u16::from(b'\n'));
        let quoted: Vec<String> = lines.map(|line| layout::quote(line.iter().copied())).collect();
        if quoted.is_empty() {
            "''".into()
        } else {
            quoted.join(&format!(" +\n{}", " ".repeat(self.indent + 2))) + &more
        }
    }

    fn custom(&mut self, value: &JsValue, object: &JsObject, level: usize) -> JsResult<Option<String>> {
        let is_custom = |key: &PropertyKey| matches!(key, PropertyKey::Symbol(symbol) if symbol.description().is_some_and(|name| name == CUSTOM_INSPECTION));
        let holders =
            native::with_prototypes(object).filter(|holder| holder.prototype().is_some() && !holder.is_array());
        let method = holders
            .filter_map(|holder| Some((holder.borrow().shape().keys().into_iter().rfind(is_custom)?, holder.clone())))
            .next();
        let is_prototype = own_property(object, &native::key("constructor")).is_some();
        let Some(method) = method
            .filter(|_| !is_prototype)
            .and_then(|(key, holder)| own_property(&holder, &key)?.value()?.as_callable())
        else {
            return Ok(None);
        };
        let again = NativeFunction::from_fn_ptr(|_, args, context| {
            Ok(native::string(&inspect(&args.first().cloned().unwrap_or_default(), Some(2), context)?))
        });
        let options = JsObject::with_object_proto(self.context.intrinsics());
        native::define_all(
            &options,
            &[("stylize", |_, args, _| Ok(args.first().cloned().unwrap_or_default()))],
            self.context,
        );
        let args = [
            (self.max_depth as f64 - level as f64).into(),
            options.into(),
            native::function("inspect", 2, again, self.context).into(),
        ];
        let result = method.call(value, &args, self.context)?;
        match result.as_string() {
            Some(text) => Ok(Some(self.indented(&text.to_std_string_lossy()))),
            None if result == *value => Ok(None),
            None => self.value(&result, level).map(Some),
        }
    }

    fn indented(&self, text: &str) -> String {
        text.replace('\n', &format!("\n{}", " ".repeat(self.indent)))
    }

    fn object(&mut self, object: &JsObject, level: usize) -> JsResult<String> {
        let class = native::class_name(object);
        let tag = object.get(JsSymbol::to_string_tag(), self.context)?.as_string().map(|tag| tag.to_std_string_lossy());
        let tag = tag.filter(|tag| {
            !tag.is_empty()
                && !class.as_ref().is_some_and(|class| has_word(class, tag))
                && own_property(object, &JsSymbol::to_string_tag().into())
                    .is_none_or(|own| own.enumerable() != Some(true))
        });
        let (heading, contents) = match iterators::remaining(object, self.context) {
            Some((heading, values)) => {
                (Some(heading), Contents::Set(values.iter().take(self.most_items).cloned().collect(), values.len()))
            }
            None if object.is::<ModuleNamespace>() => (Some("[Module: null prototype]".into()), Contents::None),
            None => (is_arguments(object).then(|| "[Arguments]".into()), self.contents(object, class.as_deref())?),
        };
        let size = match &contents {
            Contents::List(size) => format!("({size})"),
            Contents::Map(_, size) | Contents::Set(_, size) => format!("({size})"),
            _ => String::new(),
        };
        let name = class.clone().map_or(format!("[Object{size}: null prototype]"), |class| class + &size);
        let prefix = tag.as_ref().map_or(format!("{name} "), |tag| format!("{name} [{tag}] "));
        let is_list = matches!(contents, Contents::List(_));
        let mut keys = self.keys(object, !is_list)?;
        let base = headings::heading(object, class.as_deref(), &mut keys, self.context)?;
        let base = self.indented(&base);
        let is_plain = tag.is_none()
            && matches!((class.as_deref(), object.is_array()), (Some("Array"), true) | (Some("Object"), false));
        let (bracket, closing) = if is_list { ('[', ']') } else { ('{', '}') };
        // Node.js pads an iterator's braces even with nothing between them.
        let gap = if heading.as_ref().is_some_and(|heading| heading != "[Arguments]") { "  " } else { "" };
        let opening = match heading {
            Some(heading) => format!("{heading} {bracket}"),
            None if is_plain || !base.is_empty() => bracket.to_string(),
            None => format!("{prefix}{bracket}"),
        };
        if keys.is_empty()
            && matches!(contents, Contents::None | Contents::List(0) | Contents::Map(_, 0) | Contents::Set(_, 0))
        {
            return Ok(if base.is_empty() { format!("{opening}{gap}{closing}") } else { base });
        }
        if level > self.max_depth {
            return Ok(match (class, tag) {
                _ if object.is::<ModuleNamespace>() => "[Object: null prototype] [Module]".into(),
                (Some(class), Some(tag)) => format!("[{class} [{tag}]]"),
                (Some(class), None) => format!("[{class}]"),
                (None, _) => name,
            });
        }

        self.seen.push(object.clone());
        self.current_depth = level;
        let mut entries = self.entries(object, &contents, level)?;
        for key in &keys {
            entries.push(format!("{}: {}", key_text(object, key), self.property(object, key, level)?));
        }
        self.seen.pop();
        let reference = self.reference_number(object).map(|number| format!("<ref *{number}>"));
        let base = reference.into_iter().chain((!base.is_empty()).then_some(base)).collect::<Vec<_>>().join(" ");
        let count = entries.len();
        if let (Contents::List(length), true) = (contents, count > 6) {
            let is_number = |index: usize| {
                object.is::<TypedArray>()
                    || own_property(object, &index.into())
                        .is_some_and(|it| it.value().is_some_and(|it| it.is_number() || it.is_bigint()))
            };
            entries = layout::in_columns(
                entries,
                length > MOST_ITEMS as u64 && count > MOST_ITEMS,
                (0..count).all(is_number),
                self.indent,
            );
        }
        let may_share_line = self.current_depth - level < COMPACT_LEVELS && entries.len() == count;
        Ok(Parts { base, opening, closing, entries }.join(self.indent, may_share_line))
    }

    fn keys(&mut self, object: &JsObject, with_indices: bool) -> JsResult<Vec<PropertyKey>> {
        if !object.is::<ModuleNamespace>() && !self.shows_hidden {
            return Ok(enumerable_keys(object, with_indices));
        }
        let mut keys = object.own_property_keys(self.context)?;
        keys.retain(|key| match key {
            PropertyKey::Index(_) => with_indices,
            PropertyKey::Symbol(_) => self.shows_hidden,
            PropertyKey::String(_) => true,
        });
        // V8 gives these to a plain function outside strict mode.
        let prototype = keys.iter().position(|key| *key == native::key("prototype"));
        if let Some(at) = prototype.filter(|_| is_sloppy_function(object)) {
            keys.splice(at..at, SLOPPY_KEYS.map(native::key));
        }
        Ok(keys)
    }

    fn contents(&mut self, object: &JsObject, class: Option<&str>) -> JsResult<Contents> {
        if let Some(map) = object.downcast_ref::<OrderedMap<JsValue>>() {
            return Ok(Contents::Map(
                map.iter().take(self.most_items).map(|(key, value)| (key.clone(), value.clone())).collect(),
                map.len(),
            ));
        }
        if let Some(set) = object.downcast_ref::<OrderedSet>() {
            return Ok(Contents::Set(set.iter().take(self.most_items).cloned().collect(), set.len()));
        }
        Ok(match class {
            _ if object.is_array() || object.is::<TypedArray>() => {
                Contents::List(object.get(native::key("length"), self.context)?.to_length(self.context)?)
            }
            _ if object.is::<Promise>() => Contents::Promise(promises::state_of(object)),
            _ if object.is::<ArrayBuffer>() || object.is::<SharedArrayBuffer>() => {
                Contents::Bytes(headings::bytes(object)?)
            }
            Some("WeakMap" | "WeakSet") if !object.is_ordinary() => Contents::Hidden,
            _ => Contents::None,
        })
    }

    fn entries(&mut self, object: &JsObject, contents: &Contents, level: usize) -> JsResult<Vec<String>> {
        let (mut entries, hidden): (Vec<String>, usize) = match contents {
            Contents::None => (Vec::new(), 0),
            Contents::Hidden => (vec!["<items unknown>".into()], 0),
            Contents::Bytes(entries) => (entries.clone(), 0),
            Contents::List(length) => self.items(object, *length, level)?,
            Contents::Set(values, size) => {
                (values.iter().map(|value| self.nested(value, level)).collect::<JsResult<_>>()?, size - values.len())
            }
            Contents::Map(pairs, size) => {
                let pair = |(key, value): &(JsValue, JsValue)| {
                    Ok(format!("{} => {}", self.nested(key, level)?, self.nested(value, level)?))
                };
                (pairs.iter().map(pair).collect::<JsResult<_>>()?, size - pairs.len())
            }
            Contents::Promise(PromiseState::Pending) => (vec!["<pending>".into()], 0),
            Contents::Promise(PromiseState::Fulfilled(value)) => (vec![self.nested(value, level)?], 0),
            Contents::Promise(PromiseState::Rejected(reason)) => {
                (vec![format!("<rejected> {}", self.nested(reason, level)?)], 0)
            }
        };
        entries.extend(more(hidden, "item"));
        Ok(entries)
    }

    /// A list's first items, with runs of holes as one entry, and how many are left.
    fn items(&mut self, list: &JsObject, length: u64, level: usize) -> JsResult<(Vec<String>, usize)> {
        let (mut entries, mut index) = (Vec::new(), 0);
        while index < length && entries.len() < self.most_items {
            let mut next = index + 1;
            entries.push(if list.is::<TypedArray>() {
                let number = list.get(index, self.context)?;
                self.primitive(&number)
            } else if own_property(list, &index.into()).is_some() {
                self.property(list, &index.into(), level)?
            } else {
                next = list
                    .borrow()
                    .properties()
                    .index_property_keys()
                    .map(u64::from)
                    .filter(|other| *other > index)
                    .min()
                    .unwrap_or(length);
                format!("<{} empty item{}>", next - index, if next - index > 1 { "s" } else { "" })
            });
            index = next;
        }
        Ok((entries, (length - index) as usize))
    }

    fn property(&mut self, object: &JsObject, key: &PropertyKey, level: usize) -> JsResult<String> {
        let property = own_property(object, key).unwrap_or_default();
        // What is stored lags behind a parameter that was assigned.
        if (property.is_data_descriptor() && is_arguments(object)) || object.is::<ModuleNamespace>() {
            return match object.get(key.clone(), self.context) {
                Ok(value) => self.nested(&value, level),
                Err(_) => Ok("<uninitialized>".into()),
            };
        } else if property.is_empty() && is_sloppy_function(object) {
            return Ok("null".into());
        }
        let exists = |accessor: Option<&JsValue>| accessor.is_some_and(JsValue::is_callable);
        Ok(match (exists(property.get()), exists(property.set())) {
            (true, true) => "[Getter/Setter]".into(),
            (true, false) => "[Getter]".into(),
            (false, true) => "[Setter]".into(),
            (false, false) => self.nested(&property.value().cloned().unwrap_or_default(), level)?,
        })
    }
}

/// Whether a name in camel case holds `word`, as `MyPromise` does `Promise`.
fn has_word(name: &str, word: &str) -> bool {
    name.split_once(word).is_some_and(|(_, rest)| rest.chars().next().is_none_or(char::is_uppercase))
}

pub fn more(count: usize, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("... {count} more {noun}{}", if count > 1 { "s" } else { "" }))
}

fn key_text(object: &JsObject, key: &PropertyKey) -> String {
    let is_plain = |name: &str| {
        !name.starts_with(|c: char| c.is_ascii_digit())
            && !name.is_empty()
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    match key {
        PropertyKey::Symbol(symbol) => symbol.descriptive_string().to_std_string_lossy(),
        PropertyKey::Index(index) => format!("'{}'", index.get()),
        PropertyKey::String(name) => match name.to_std_string_lossy() {
            name if own_property(object, key).map_or(object.is_callable(), |own| own.enumerable() != Some(true)) => {
                format!("[{name}]")
            }
            name if name == "__proto__" => "['__proto__']".into(),
            name if is_plain(&name) => name,
            _ => layout::quote(name.iter()),
        },
    }
}
