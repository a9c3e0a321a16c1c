//! V8's messages for the errors that Boa words differently.

use super::Engine;
use crate::simulator::instrument::probe::Probe;
use crate::trace::{Site, SiteId, SiteKind};

/// A part of Boa's message, and V8's whole message. `{callee}` is the function being called, and `{argument}` its first argument.
const REWORDINGS: [(&str, &str); 20] = [
    ("not a callable function", "{callee} is not a function"),
    ("not a constructor", "{callee} is not a constructor"),
    ("class constructor cannot be invoked without 'new'", "Class constructor {callee} cannot be invoked without 'new'"),
    ("constructor without new", "Constructor {callee} requires 'new'"),
    ("cannot mutate an immutable binding", "Assignment to constant variable."),
    ("cannot convert 'null' or 'undefined' to object", "Cannot convert undefined or null to object"),
    ("cyclic object value", "Converting circular structure to JSON"),
    ("invalid array length", "Invalid array length"),
    ("bad length for array", "Invalid array length"),
    ("cannot mix BigInt", "Cannot mix BigInt and other types, use explicit conversions"),
    ("SameValue(resolution, promise) is true", "Chaining cycle detected for promise #<Promise>"),
    ("no promise in Promise.any was fulfilled", "All promises were rejected"),
    ("called on an empty array", "Reduce of empty array with no initial value"),
    ("is not callable", "{argument} is not a function"),
    ("invalid callback function", "{argument} is not a function"),
    ("` is not iterable", "{argument} is not iterable (cannot read property Symbol(Symbol.iterator))"),
    ("can't convert symbol to string", "Cannot convert a Symbol value to a string"),
    ("right-hand side of 'instanceof' should be an object", "Right-hand side of 'instanceof' is not an object"),
    ("Cannot destructure 'undefined' value", "Cannot destructure 'undefined' as it is undefined."),
    ("Cannot destructure 'null' value", "Cannot destructure 'object null' as it is null."),
];

impl Engine {
    pub(super) fn v8_wording(&self, message: &str) -> Option<String> {
        if let Some(name) = message.strip_prefix("cannot assign to uninitialized global property ") {
            return Some(format!("{} is not defined", name.trim_matches('`')));
        }
        if let Some(name) = message.strip_prefix("cannot set non-writable property: ") {
            return Some(match self.callee_text().filter(|callee| callee.ends_with(".push")) {
                Some(_) => format!("Cannot add property {name}, object is not extensible"),
                None => format!("Cannot assign to read only property '{name}' of object '#<Object>'"),
            });
        }
        if message.contains("uninitialized binding") {
            return Some(format!(
                "Cannot access '{}' before initialization",
                self.uninitialised_name(self.current_site()?)?
            ));
        }
        let (_, wording) = REWORDINGS.iter().find(|(boa, _)| message.contains(boa))?;
        Some(match wording {
            _ if wording.contains("{callee}") => wording.replace("{callee}", self.callee_text()?),
            _ if wording.contains("{argument}") => wording.replace("{argument}", &self.first_argument()?),
            _ => (*wording).into(),
        })
    }

    fn callee_text(&self) -> Option<&str> {
        if let Probe::Call { text, .. } = &*self.code.probes[self.current_site()?] { Some(text) } else { None }
    }

    /// As V8 describes the value that a built-in refuses.
    fn first_argument(&self) -> Option<String> {
        let value = self.stack.calls.last()?.first_argument.as_ref()?;
        Some(match value.type_of() {
            "undefined" => "undefined".into(),
            kind if value.is_object() => kind.into(),
            kind => format!("{kind} {}", value.display()),
        })
    }

    /// The variable in the running statement whose declaration has not run, which Boa's error does not name.
    fn uninitialised_name(&self, site: SiteId) -> Option<&str> {
        let here = &self.code.sites[site];
        let encloses = |other: &&Site| {
            matches!(other.kind, SiteKind::Statement(_)) && other.start <= here.start && here.end <= other.end
        };
        let statement = self.code.sites.iter().filter(encloses).min_by_key(|statement| statement.end - statement.start);
        let mut words = self.program.source[statement.unwrap_or(here).range()]
            .split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$'));
        // The statement's own declaration comes first in its text, and is the culprit only if nothing else is.
        words.rfind(|word| self.code.is_uninitialised(word))
    }
}
