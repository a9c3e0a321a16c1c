//! Variables that `instrument::crowds` has moved into a store: their dead zone, and their sight to other code.

use std::cell::LazyCell;

use boa_engine::object::builtins::JsProxy;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue};
use oxc::syntax::identifier::is_identifier_part;
use rustc_hash::FxHashSet;

use super::native;
use crate::simulator::instrument::probe::INITIALISE;

/// An escape can spell any name.
const ANY_NAME: &str = "\\u";

/// The prototype of every store, so it is asked only for a variable that has no value yet.
pub(super) fn dead_zone(context: &mut Context) -> JsResult<JsObject> {
    fn too_early(name: &str) -> JsError {
        JsNativeError::reference().with_message(format!("Cannot access '{name}' before initialization")).into()
    }
    let proxy = JsProxy::builder(JsObject::with_null_proto())
        .get(|_, args, context| Err(too_early(&native::text_argument(args, 1, context)?)))
        .set(|_, args, context| {
            let key = native::text_argument(args, 1, context)?;
            let name = key.strip_prefix(INITIALISE).ok_or_else(|| too_early(&key))?;
            native::define(&args.get_or_undefined(3).to_object(context)?, name, args.get_or_undefined(2).clone());
            Ok(JsValue::from(true))
        });
    Ok(proxy.build(context)?.into())
}

/// Unwinds out of Boa when code that was made at run time names a hidden global.
pub struct StartOver;

/// A classic script's variable may be hidden only if no other code names it.
#[derive(Default)]
pub(super) struct HiddenGlobals {
    pub is_forbidden: bool,
    pub names: FxHashSet<String>,
    /// The words of all code that has run without probes.
    mentioned: FxHashSet<String>,
}

impl HiddenGlobals {
    /// Takes note of code without probes, before it is compiled.
    pub fn admit(&mut self, code: &str) {
        for word in words(code) {
            if self.names.contains(word) || (word == ANY_NAME && !self.names.is_empty()) {
                std::panic::resume_unwind(Box::new(StartOver));
            }
            self.mentioned.insert(word.into());
        }
    }

    /// Tests that a name is neither in the code so far nor in `others`.
    pub fn unnamed_by(&self, others: [&str; 3]) -> impl Fn(&str) -> bool {
        let named = LazyCell::new(move || others.into_iter().flat_map(words).collect::<FxHashSet<_>>());
        move |name| {
            let is_named = |word: &str| self.mentioned.contains(word) || named.contains(word);
            !(self.is_forbidden || is_named(name) || is_named(ANY_NAME))
        }
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c| !is_identifier_part(c)).chain(code.contains(ANY_NAME).then_some(ANY_NAME))
}
