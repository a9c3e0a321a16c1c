//! Loading a page: the parser and its scripts, the load events, and the user's actions.

use std::collections::VecDeque;
use std::ops::Range;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsNativeError, JsValue};
use dom_query::NodeId;

use super::dom::Dom;
use super::frames::Frames;
use super::{paint, post_chore};
use crate::program::{Action, Syntax};
use crate::simulator::agenda::{Priority, Task};
use crate::simulator::engine::scripts::Script;
use crate::simulator::engine::{self, native, with};
use crate::simulator::instrument::Goal;
use crate::simulator::library::{self, Hook};
use crate::simulator::{callbacks, modules, run};
use crate::trace::{NS_PER_MS, NoticeKind, Outcome, PageView, Source};

/// After a script this long, Chromium's parser lets other tasks in.
const PARSER_BUDGET_NS: u64 = 50 * NS_PER_MS;

#[derive(Default)]
struct Parser {
    /// Classic scripts in order, then modules.
    scripts: VecDeque<PageScript>,
    ran_any: bool,
}

struct PageScript {
    element: NodeId,
    code: Code,
    is_module: bool,
}

enum Code {
    /// Part of the source, which gets probes.
    Inline(Range<usize>),
    /// From the markup beside the script, or from one of the program's files.
    Foreign(String),
    External(String),
}

pub fn load(context: &mut Context) -> Result<(), Outcome> {
    let program = with(|engine| engine.program.clone());
    let is_page = program.syntax() == Syntax::Html;
    let (markup, dom) = (if is_page { &program.source } else { &program.page }, native::state::<Dom>(context));
    native::state::<Frames>(context).borrow_mut().is_prompt = true;
    let main = (!is_page).then(|| run::load_main(Goal::Script)).transpose()?;
    if !markup.trim().is_empty() {
        dom.replace(Dom::parse(markup));
        let mut scripts = find_scripts(&dom.borrow(), markup, is_page, &program);
        scripts.sort_by_key(|script| script.is_module);
        native::state::<Parser>(context).borrow_mut().scripts = scripts.into();
        // Handlers in attributes, and elements used by their id, need the library before any script asks for it.
        callbacks::finish(library::require("dom/page", context), context);
    }
    program.actions.iter().for_each(|action| schedule_action(action.clone(), context));
    match main {
        Some(main) => {
            // The markup's own scripts come first, as it stands before ours.
            while let Some(script) = { native::state::<Parser>(context).borrow_mut().scripts.pop_front() } {
                run_script(&script, context);
            }
            parse_up_to(None, context);
            if main.goal == Goal::Module {
                finish_parsing(context);
            }
            evaluate(&main, context);
            parse_on(context);
        }
        None => parse_on(context),
    }
    Ok(())
}

fn find_scripts(dom: &Dom, markup: &str, has_probes: bool, program: &crate::program::Program) -> Vec<PageScript> {
    let mut searched = 0;
    let scripts = dom.scripts().into_iter().filter_map(|(element, kind, url, text)| {
        let is_module = kind.eq_ignore_ascii_case("module");
        // html5ever keeps no positions, so each script's text is found again after its start tag.
        let found =
            markup[searched..].find(&format!(">{text}</")).filter(|_| !text.is_empty()).map(|at| searched + at + 1);
        searched = found.map_or(searched, |start| start + text.len());
        let code = match (url, found) {
            (Some(url), _) if url.trim_start_matches("./") == program.name => return None,
            (Some(url), _) => {
                program.files.get(url.trim_start_matches("./")).cloned().map_or(Code::External(url), Code::Foreign)
            }
            (None, Some(start)) if has_probes => Code::Inline(start..searched),
            (None, _) => Code::Foreign(text),
        };
        (is_module || kind.is_empty() || kind.to_lowercase().ends_with("javascript")).then_some(PageScript {
            element,
            code,
            is_module,
        })
    });
    scripts.collect()
}

/// Runs the next script. The rest of the page follows in a task, which by default goes before all others.
fn parse_on(context: &mut Context) {
    let parser = native::state::<Parser>(context);
    let started_ns = with(|engine| engine.clock.now_ns);
    let next = parser.borrow_mut().scripts.pop_front();
    if let Some(script) = next {
        run_script(&script, context);
    }
    if parser.borrow().scripts.is_empty() {
        finish_parsing(context);
        post_chore("DOMContentLoaded", |context| lifecycle("DOMContentLoaded", context));
        return post_chore("load", |context| {
            native::state::<Dom>(context).borrow_mut().ready_state = "complete";
            lifecycle("load", context);
        });
    }
    with(|engine| {
        let yields = engine.clock.now_ns - started_ns >= PARSER_BUDGET_NS;
        let mut rest = Task::new(Source::Parser, None, 0, parse_on);
        rest.priority = if yields { Priority::Background } else { Priority::Continuation };
        engine.post(rest);
    });
}

fn parse_up_to(script: Option<NodeId>, context: &mut Context) {
    let attached = native::state::<Dom>(context).borrow_mut().parse_up_to(script);
    if !attached.is_empty() {
        let nodes = JsArray::from_iter(attached.into_iter().map(Into::into), context);
        callbacks::finish(library::call_hook(Hook::Parsed, &[nodes.into()], context), context);
        callbacks::checkpoint(context);
    }
}

fn finish_parsing(context: &mut Context) {
    let dom = native::state::<Dom>(context);
    if dom.borrow().ready_state == "loading" {
        parse_up_to(None, context);
        dom.borrow_mut().ready_state = "interactive";
        lifecycle("interactive", context);
    }
}

fn lifecycle(stage: &str, context: &mut Context) {
    callbacks::finish(library::call_hook(Hook::Lifecycle, &[native::string(stage)], context), context);
}

fn run_script(script: &PageScript, context: &mut Context) {
    if script.is_module {
        finish_parsing(context);
    } else {
        parse_up_to(Some(script.element), context);
    }
    let goal = if script.is_module { Goal::Module } else { Goal::Script };
    let parser = native::state::<Parser>(context);
    let is_only_script =
        !std::mem::replace(&mut parser.borrow_mut().ran_any, true) && parser.borrow().scripts.is_empty();
    match &script.code {
        Code::Inline(range) => match with(|engine| engine.load(range.clone(), &[goal])) {
            Ok(loaded) => evaluate(&loaded, context),
            // A browser reports a broken script, and goes on to the next.
            Err(Outcome::SyntaxError { message, offset, .. }) if !is_only_script => {
                let place = with(|engine| engine.place_of(offset));
                let error = JsNativeError::syntax().with_message(format!("{} ({place})", message.replace('`', "'")));
                callbacks::finish(Err(error.into()), context);
                callbacks::checkpoint(context);
            }
            Err(outcome) => engine::stop(outcome),
        },
        Code::Foreign(code) => evaluate(
            &Script { code: with(|engine| engine.load_foreign(code)), goal, uses_module_scope: false },
            context,
        ),
        Code::External(url) => {
            let has_stand_in = ["jquery", "axios"].iter().any(|name| url.to_lowercase().contains(name));
            with(|engine| (!has_stand_in).then(|| engine.notice(NoticeKind::Library, url.clone())));
        }
    }
}

fn evaluate(script: &Script, context: &mut Context) {
    with(|engine| (engine.agenda.running, engine.agenda.nesting) = (None, 0));
    if script.goal == Goal::Module {
        modules::evaluate(&script.code, context);
    } else {
        callbacks::finish(run::evaluate(&script.code, context), context);
    }
    callbacks::checkpoint(context);
}

fn schedule_action(action: Action, context: &mut Context) {
    let kind = if action.text.is_some() { "input" } else { "click" };
    let card = with(|engine| engine.api_card(kind, Some(&action.selector), &JsValue::undefined(), context));
    let at_ns = u64::from(action.at_ms) * NS_PER_MS;
    let perform = move |context: &mut Context| {
        let Some(target) = native::state::<Dom>(context).borrow_mut().find(&action.selector) else {
            return with(|engine| engine.notice(NoticeKind::MissingTarget, action.selector.clone()));
        };
        native::state::<Frames>(context).borrow_mut().is_prompt = true;
        let args =
            [target.into(), native::string(kind), action.text.as_deref().map_or(JsValue::undefined(), native::string)];
        let result = library::require("dom/page", context)
            .and_then(|_| library::require("dom/actions", context))
            .and_then(|_| library::call_hook(Hook::Action, &args, context));
        callbacks::finish(result, context);
    };
    // Even at 0 ms the user comes after the first script.
    with(|engine| engine.hand_over(Task::new(Source::User, Some(card), at_ns.max(1), perform), 0));
}

pub fn is_parsing(context: &mut Context) -> bool {
    !native::state::<Parser>(context).borrow().scripts.is_empty()
}

/// Since when the page has needed painting.
pub fn changed_ns(context: &mut Context) -> Option<u64> {
    native::state::<Dom>(context).borrow().changed_ns
}

/// The page as it looks now, if that may have changed.
pub fn paint(context: &mut Context) -> Option<PageView> {
    let dom = native::state::<Dom>(context);
    dom.borrow_mut().changed_ns.take()?;
    Some(paint::view(&dom.borrow()))
}
