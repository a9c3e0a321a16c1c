//! Gives an error V8's message, with what the stack and the probes know of its cause.

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::{Context, JsValue, Source};

use super::Agent;
use super::stack::{Exit, Operands};
use crate::simulator::instrument::probe::{FirstProperty, Pattern, Probe, SUSPECT};
use crate::simulator::native::{self, describe};
use crate::simulator::v8::wording::{cycles, describe_with_type, not_iterable, table, writes};
use crate::trace::{Id, Site, SiteKind};

impl Agent {
    pub(super) fn v8_wording(&mut self, message: &str, context: &mut Context) -> Option<String> {
        if let Some(name) = message.strip_prefix("cannot assign to uninitialized global property ") {
            return Some(format!("{} is not defined", name.trim_matches('`')));
        }
        if let Some(name) = self.used_too_early(message) {
            return Some(format!("Cannot access '{name}' before initialization"));
        }
        if message.contains("cyclic object value") {
            return Some(cycles::message(
                self.built_in_operands().map_or(&JsValue::undefined(), |it| &it.arguments[0]),
            ));
        }
        if self.has_lost_this(message) {
            return Some("Illegal invocation".into());
        }
        self.refused_write(message, context)
            .or_else(|| self.refused_parameter(message, context))
            .or_else(|| table::wordings(message).find_map(|wording| self.fill_in(wording, message, context)))
    }

    fn refused_write(&self, message: &str, context: &mut Context) -> Option<String> {
        let name = message.strip_prefix("cannot set non-writable property: ")?;
        let key = native::string(name).to_property_key(context).ok()?;
        // The value being assigned may have made writes of its own, so each suspect is checked.
        let operands = self.built_in_operands().into_iter().flat_map(|call| [&call.receiver, &call.arguments[0]]);
        let mut suspects: Vec<JsValue> = operands.cloned().collect();
        suspects.retain(JsValue::is_object);
        suspects.extend(suspect(context).filter(|it| !it.is_null_or_undefined()));
        let refusal = suspects.iter().find_map(|target| writes::why_refused(target, &key, context));
        Some(refusal.unwrap_or_else(|| format!("Cannot assign to read only property '{name}' of object '#<Object>'")))
    }

    /// `None` if the wording needs something that is not known.
    fn fill_in(&self, wording: &str, message: &str, context: &mut Context) -> Option<String> {
        let argument = |index: usize| Some(&self.built_in_operands()?.arguments[index]);
        let mut pieces = wording.split('{');
        let mut text = pieces.next()?.to_owned();
        for (field, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            text += &match field {
                // A built-in that is on the stack was callable: the error is from code without probes, below it.
                "callee" if message == "not a callable function" && self.has_called_unprobed() => return None,
                "callee" => self.callee_text()?.into(),
                "quoted" => message.split('`').nth(1)?.into(),
                "last" => message.rsplit(' ').next()?.into(),
                "suspect" => describe(&suspect(context)?),
                "private" | "nested" | "deleted" => self.property_in_statement(field)?.into(),
                "this" if self.callee_text()?.ends_with(".call") => describe(argument(0)?),
                "this" => describe(&self.built_in_operands()?.receiver),
                "0" => describe(argument(0)?),
                "1" => describe(argument(1)?),
                "flags" => argument(1)?.as_string().unwrap_or_default().to_std_string_lossy(),
                "item" => {
                    let list = argument(0)?.as_object()?;
                    let mut items = (0..).map_while(|index: u32| native::peek(&list, &index.into()).found());
                    describe(&items.find(|item| !item.is_object())?)
                }
                "typed 0" => describe_with_type(argument(0)?),
                "iterable" => describe_with_type(argument(0).filter(|_| self.takes_iterable())?),
                _ => describe_with_type(argument(1)?),
            };
            text += rest;
        }
        Some(text)
    }

    fn callee_text(&self) -> Option<&str> {
        // A getter that gave the callee has returned, but may not have been taken off the stack.
        let caller = self.stack.calls.iter().rfind(|call| !matches!(call.exit, Exit::Return(_)))?;
        if let Probe::Call { text, .. } = &*self.code.probes[caller.site] { Some(text) } else { None }
    }

    fn has_called_unprobed(&self) -> bool {
        self.callee_text() == Some("eval") || self.built_in_operands().is_some()
    }

    fn built_in_operands(&self) -> Option<&Operands> {
        self.stack.calls.last()?.operands.as_ref()
    }

    /// Whether a method of the host library, which unlike Boa's own is JavaScript, was called on the wrong object.
    fn has_lost_this(&self, message: &str) -> bool {
        let Some(call) = self.built_in_operands() else { return false };
        let is_detached = call.receiver.is_undefined() && message.contains("cannot convert 'null' or 'undefined'");
        call.function.is::<OrdinaryFunction>()
            && (is_detached || (message.contains("Private element") && !call.arguments.iter().any(JsValue::is_object)))
    }

    fn takes_iterable(&self) -> bool {
        let callee = self.callee_text().unwrap_or_default();
        ["Promise.", "Array.from", "Map", "Set", "WeakMap", "WeakSet"].iter().any(|start| callee.starts_with(start))
    }

    /// The property that the running statement's probes of that kind are about.
    fn property_in_statement(&self, kind: &str) -> Option<&str> {
        let statement = self.current_statement()?;
        let probes = self.code.sites.iter().zip(self.code.probes.iter());
        let inside = probes.filter(|(site, _)| statement.contains(site.file, site.start..site.end));
        let mut names = inside.filter_map(|(_, probe)| match (kind, &**probe) {
            ("private", Probe::PrivateMember { name })
            | ("nested", Probe::NestedPattern { name })
            | ("deleted", Probe::Delete { name }) => Some(name.as_str()),
            _ => None,
        });
        // With several, which of them failed is not known.
        let first = names.next()?;
        names.all(|name| name == first).then_some(first)
    }

    /// The function that failed to take its arguments apart had not started, so no probe of it has run.
    fn refused_parameter(&mut self, message: &str, context: &mut Context) -> Option<String> {
        let given = match message {
            "Cannot destructure 'undefined' value" => "undefined",
            "Cannot destructure 'null' value" => "object null",
            _ => message.strip_prefix("value with type `")?.strip_suffix("` is not iterable")?,
        };
        let callback = || {
            self.stack
                .calls
                .iter()
                .rev()
                .find_map(|call| call.operands.as_ref())?
                .arguments
                .iter()
                .find_map(JsValue::as_callable)
        };
        let function = self.stack.entering.clone().or_else(callback)?;
        let site = self.function_site(&function, context)?;
        let Probe::Enter { pattern: Some(pattern), .. } = &*self.code.probes[site] else { return None };
        Some(match pattern {
            Pattern::Array => not_iterable(given),
            Pattern::Object { first_property } => {
                cannot_destructure(first_property.as_ref(), given, given.trim_start_matches("object "))
            }
        })
    }

    fn current_statement(&self) -> Option<&Site> {
        let site = self.current_site()?;
        let here = &self.code.sites[site];
        let encloses = |other: &&Site| {
            matches!(other.kind, SiteKind::Statement(_)) && other.contains(here.file, here.start..here.end)
        };
        // A statement's site comes before those inside it.
        Some(self.code.sites.iter().take(site.index() + 1).rfind(encloses).unwrap_or(here))
    }

    /// The `let`, `const` or `class` that the running statement used before its declaration ran. Boa either
    /// gives no name, or says that the name is not defined.
    fn used_too_early(&self, message: &str) -> Option<&str> {
        let named = message.strip_suffix(" is not defined");
        if named.is_none() && !message.contains("uninitialized binding") {
            return None;
        }
        let statement = self.current_statement()?;
        let mut names = self.code.lexical_uses(statement).map(|range| &self.run.program.text(statement.file)[range]);
        names.find(|name| named.map_or_else(|| self.code.is_uninitialised(name), |named| named == *name))
    }
}

fn suspect(context: &mut Context) -> Option<JsValue> {
    context.eval(Source::from_bytes(SUSPECT)).ok()
}

pub fn cannot_destructure(property: Option<&FirstProperty>, text: &str, nullish: &str) -> String {
    match property {
        Some(FirstProperty { name, has_default: true }) => {
            format!("Cannot read properties of {nullish} (reading '{name}')")
        }
        Some(FirstProperty { name, .. }) => {
            format!("Cannot destructure property '{name}' of '{text}' as it is {nullish}.")
        }
        None => format!("Cannot destructure '{text}' as it is {nullish}."),
    }
}
