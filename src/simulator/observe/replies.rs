//! Notices when the program reads something that one of the simulated network's default replies lacks.

use boa_engine::object::builtins::JsProxy;
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue};
use rustc_hash::FxHashMap;

use super::{Agent, with};
use crate::simulator::native::{self, Peek};
use crate::trace::NoticeKind;

/// The language itself asks any object for these.
const ASKED_IN_PASSING: [&str; 2] = ["then", "toJSON"];

#[derive(Default)]
pub(super) struct Replies {
    urls_by_body: FxHashMap<JsString, String>,
    urls: FxHashMap<JsObject, String>,
    /// The program holds a proxy in place of each parsed reply, which nothing else may give away.
    behind_watchers: FxHashMap<JsObject, JsObject>,
}

impl Agent {
    pub fn expect_default_reply(&mut self, body: JsString, url: String) {
        self.replies.urls_by_body.insert(body, url);
    }

    /// The reply that `value` watches, or else `value` itself.
    pub fn unwatched(&self, value: &JsValue) -> JsValue {
        let reply = value.as_object().and_then(|watcher| self.replies.behind_watchers.get(&watcher));
        reply.map_or_else(|| value.clone(), |reply| reply.clone().into())
    }

    /// Tells the learner, if `value` is a default reply.
    pub(super) fn found_lacking(&mut self, value: &JsValue) {
        if let Some(url) = value.as_object().and_then(|reply| self.replies.urls.get(&reply)) {
            self.run.notice(NoticeKind::DefaultReply, url.clone());
        }
    }
}

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    native::intercept_at("JSON.parse", context, |this, args, original, context| {
        let text = args.get_or_undefined(0).to_string(context)?;
        let parsed = original.call(this, &[text.clone().into(), args.get_or_undefined(1).clone()], context)?;
        watch(&text, parsed, context)
    })?;
    Ok(())
}

/// What the program gets for `parsed`, which `JSON.parse` made of `text`.
fn watch(text: &JsString, parsed: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let Some((reply, url)) = parsed.as_object().zip(with(|agent| agent.replies.urls_by_body.get(text).cloned())) else {
        return Ok(parsed);
    };
    let watcher = JsObject::from(JsProxy::builder(reply.clone()).get(read).build(context)?);
    with(|agent| {
        agent.add_alias(&watcher, &reply, context);
        agent.replies.urls.insert(reply.clone(), url);
        agent.replies.behind_watchers.insert(watcher.clone(), reply);
    });
    Ok(watcher.into())
}

fn read(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (reply, key) =
        (args.get_or_undefined(0).to_object(context)?, args.get_or_undefined(1).to_property_key(context)?);
    let is_wanted = match &key {
        PropertyKey::String(name) => !ASKED_IN_PASSING.iter().any(|asked| name == asked),
        PropertyKey::Symbol(symbol) => *symbol == JsSymbol::iterator(),
        PropertyKey::Index(_) => true,
    };
    if is_wanted && matches!(native::peek(&reply, &key), Peek::Missing) {
        with(|agent| agent.found_lacking(&reply.clone().into()));
    }
    reply.get(key, context)
}
