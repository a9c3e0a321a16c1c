//! Loading a page: the parser and its scripts, the load events, and the user's actions.

use std::collections::VecDeque;
use std::ops::Range;

use blitz_dom::NodeId;
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsNativeError, JsValue};

use super::dom::{Dom, ReadyState, ScriptElement};
use super::post_chore_as;
use crate::program::{Action, FileId, Program, Syntax, join_url, name_of};
use crate::simulator::native;
use crate::simulator::observe::scripts::Script;
use crate::simulator::observe::with;
use crate::simulator::runtime::library::{self, Hook};
use crate::simulator::runtime::{callbacks, modules, scripts};
use crate::simulator::schedule::frames::Frames;
use crate::simulator::schedule::{Priority, Task};
use crate::simulator::stop::stop;
use crate::simulator::syntax::Goal;
use crate::trace::{NS_PER_MS, NoticeKind, Outcome, Source};

/// After a script this long, Chromium's parser lets other tasks in.
const PARSER_BUDGET_NS: u64 = 50 * NS_PER_MS;

/// Code that has none of these words cannot tell when the page's loading events come.
const SIGNS_OF_LOADING: [&str; 6] = ["DOMContentLoaded", "load", "pageshow", "ready", "autofocus", "$("];

#[derive(Default)]
struct Parser {
    /// Those that the parser has yet to reach.
    ahead: VecDeque<PageScript>,
    deferred: VecDeque<PageScript>,
    /// How many `async` scripts have been reached, and have not run.
    loading: usize,
    has_several: bool,
    /// Set once `DOMContentLoaded` is queued: how urgent that and `load` are.
    end_priority: Option<Priority>,
}

struct PageScript {
    /// None for the script that stands beside the markup.
    element: Option<NodeId>,
    code: Code,
    is_module: bool,
    timing: Timing,
}

#[derive(Clone, Copy, PartialEq)]
enum Timing {
    /// The parser waits for it.
    Blocking,
    /// In order, once the page is parsed.
    Deferred,
    /// Whenever it is ready, which only `load` waits for.
    Async,
}

enum Code {
    Loaded(Script),
    Inline(FileId, Range<usize>),
    File(FileId),
    /// Its text was not found in the markup again, so it gets no probes.
    Unplaced(String),
    Absent(String),
}

pub fn load(context: &mut Context) -> Result<(), Outcome> {
    let program = with(|agent| agent.run.program.clone());
    let is_page = program.syntax() == Syntax::Html;
    let (page, dom) = (if is_page { FileId::ENTRY } else { FileId::PAGE }, native::state::<Dom>(context));
    let mut scripts = Vec::new();
    if !program.text(page).trim().is_empty() {
        dom.borrow_mut().load(program.text(page));
        scripts = find_scripts(&mut dom.borrow_mut(), page, &program);
        let sheets = dom.borrow_mut().linked_sheets();
        sheets.iter().filter(|url| program.find_url(url).is_none()).for_each(|url| notice_absent(url));
        // Handlers in attributes, and elements used by their id, need the library before any script asks for it.
        callbacks::finish(library::require("dom/page", context), context);
    }
    // The entry follows the markup, unless that has a place for it.
    if !is_page && !scripts.iter().any(|script| matches!(script.code, Code::File(FileId::ENTRY))) {
        let main = scripts::load(FileId::ENTRY, Goal::Script)?;
        let is_module = main.goal == Goal::Module;
        let timing = if is_module { Timing::Deferred } else { Timing::Blocking };
        scripts.push(PageScript { element: None, code: Code::Loaded(main), is_module, timing });
    }
    let parser = Parser { has_several: scripts.len() > 1, ahead: scripts.into(), ..Parser::default() };
    native::state::<Parser>(context).replace(parser);
    program.actions.iter().for_each(|action| schedule_action(action.clone(), context));
    parse_on(context);
    Ok(())
}

fn find_scripts(dom: &mut Dom, page: FileId, program: &Program) -> Vec<PageScript> {
    let markup = program.text(page);
    let mut searched = 0;
    let scripts =
        dom.scripts().into_iter().filter_map(|ScriptElement { id, kind, url, text, is_async, is_deferred }| {
            let is_module = kind.eq_ignore_ascii_case("module");
            let timing = match () {
                // An inline classic script ignores both attributes.
                () if url.is_none() && !is_module => Timing::Blocking,
                () if is_async => Timing::Async,
                () if is_deferred || is_module => Timing::Deferred,
                () => Timing::Blocking,
            };
            // html5ever keeps no positions, so each script's text is found again after its start tag.
            let found =
                markup[searched..].find(&format!(">{text}</")).filter(|_| !text.is_empty()).map(|at| searched + at + 1);
            searched = found.map_or(searched, |start| start + text.len());
            let code = match (url, found) {
                (Some(url), _) => program.find_url(&url).map_or(Code::Absent(url), Code::File),
                (None, Some(start)) => Code::Inline(page, start..searched),
                (None, None) => Code::Unplaced(text),
            };
            let is_code = is_module || kind.is_empty() || kind.to_lowercase().ends_with("javascript");
            is_code.then_some(PageScript { element: Some(id), code, is_module, timing })
        });
    scripts.collect()
}

/// Goes on to the next script that runs. The rest of the page follows in a task, which by default goes before all others.
fn parse_on(context: &mut Context) {
    let parser = native::state::<Parser>(context);
    let started_ns = with(|agent| agent.run.clock.now_ns);
    let next = loop {
        let mut state = parser.borrow_mut();
        match state.ahead.pop_front() {
            Some(script) if script.timing == Timing::Deferred => state.deferred.push_back(script),
            Some(script) => break Some(script),
            None => break state.deferred.pop_front(),
        }
    };
    let was_deferred = next.as_ref().is_some_and(|script| script.timing == Timing::Deferred);
    if let Some(script) = next {
        if was_deferred {
            finish_parsing(context)
        } else {
            parse_up_to(script.element, context)
        }
        if script.timing == Timing::Async { load_async(script, context) } else { run_script(&script, context) }
    }
    if is_parsing(context) {
        return with(|agent| {
            let yields = agent.run.clock.now_ns - started_ns >= PARSER_BUDGET_NS;
            let mut rest = Task::new(Source::Parser, None, 0);
            rest.priority = if yields { Priority::Background } else { Priority::Continuation };
            agent.start(rest, parse_on);
        });
    }
    finish_parsing(context);
    // Chromium goes straight on from a deferred script to these events.
    let priority = if was_deferred { Priority::Continuation } else { Priority::Normal };
    parser.borrow_mut().end_priority = Some(priority);
    post_page_event("DOMContentLoaded", priority, |context| lifecycle("DOMContentLoaded", context));
    post_load_if_due(context);
}

fn load_async(script: PageScript, context: &mut Context) {
    native::state::<Parser>(context).borrow_mut().loading += 1;
    let run = move |context: &mut Context| {
        run_script(&script, context);
        let parser = native::state::<Parser>(context);
        parser.replace_with(|old| Parser {
            loading: old.loading - 1,
            end_priority: old.end_priority.map(|_| Priority::Normal),
            ..std::mem::take(old)
        });
        post_load_if_due(context);
    };
    let mut task = Task::new(Source::Script, None, 0);
    task.priority = Priority::Background;
    with(|agent| agent.start(task, run));
}

fn post_load_if_due(context: &mut Context) {
    let parser = native::state::<Parser>(context);
    let Parser { loading: 0, end_priority: Some(priority), .. } = *parser.borrow() else { return };
    post_page_event("load", priority, |context| {
        native::state::<Dom>(context).borrow_mut().ready_state = ReadyState::Complete;
        lifecycle("load", context);
    });
}

fn post_page_event(name: &'static str, priority: Priority, action: fn(&mut Context)) {
    post_chore_as(name, priority, !with(|agent| agent.run.program.mentions_any(&SIGNS_OF_LOADING)), action);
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
    if dom.borrow().ready_state == ReadyState::Loading {
        parse_up_to(None, context);
        dom.borrow_mut().ready_state = ReadyState::Interactive;
        lifecycle("interactive", context);
    }
}

fn lifecycle(stage: &str, context: &mut Context) {
    callbacks::finish(library::call_hook(Hook::Lifecycle, &[native::string(stage)], context), context);
}

fn run_script(script: &PageScript, context: &mut Context) {
    native::state::<Dom>(context).borrow_mut().current_script = script.element.filter(|_| !script.is_module);
    let goal = if script.is_module { Goal::Module } else { Goal::Script };
    match &script.code {
        Code::Loaded(loaded) => evaluate(loaded, true, context),
        Code::File(file) if script.is_module => {
            run_code(context, |context| modules::evaluate(modules::module_at(*file, context), context))
        }
        Code::File(FileId::ENTRY) => evaluate_or_report(scripts::load(FileId::ENTRY, goal), true, context),
        Code::File(file) => evaluate_or_report(with(|agent| agent.load(*file, None, &[goal])), true, context),
        Code::Inline(file, range) => {
            evaluate_or_report(with(|agent| agent.load(*file, Some(range.clone()), &[goal])), false, context)
        }
        Code::Unplaced(text) => {
            run_code(context, |context| _ = callbacks::finish(scripts::evaluate_unprobed(text, context), context))
        }
        Code::Absent(url) => notice_absent(url),
    }
    native::state::<Dom>(context).borrow_mut().current_script = None;
}

fn notice_absent(url: &str) {
    let has_stand_in = ["jquery", "axios"].iter().any(|name| url.to_lowercase().contains(name));
    with(|agent| match join_url(agent.run.program.within(), url) {
        _ if has_stand_in => {}
        Some(path) => agent.run.notice(NoticeKind::MissingFile, name_of(&path, agent.run.program.within())),
        None => agent.run.notice(NoticeKind::Library, url.into()),
    });
}

/// A browser reports a broken script, and goes on to the next.
fn evaluate_or_report(loaded: Result<Script, Outcome>, is_whole_file: bool, context: &mut Context) {
    match loaded {
        Ok(script) => evaluate(&script, is_whole_file, context),
        Err(Outcome::SyntaxError { file, message, offset, .. })
            if native::state::<Parser>(context).borrow().has_several && !is_entry_script(file) =>
        {
            let place = with(|agent| agent.lines.describe(&agent.run.program, file, offset));
            let error = JsNativeError::syntax().with_message(format!("{} ({place})", message.replace('`', "'")));
            callbacks::finish(Err(error.into()), context);
            callbacks::checkpoint(context);
        }
        Err(outcome) => stop(outcome),
    }
}

fn is_entry_script(file: FileId) -> bool {
    file == FileId::ENTRY && with(|agent| agent.run.program.syntax()) != Syntax::Html
}

fn evaluate(script: &Script, is_whole_file: bool, context: &mut Context) {
    run_code(context, |context| match script.goal {
        Goal::Module => modules::evaluate(modules::module_of(script, is_whole_file, context), context),
        _ => _ = callbacks::finish(scripts::evaluate(script, context), context),
    });
}

fn run_code(context: &mut Context, evaluate: impl FnOnce(&mut Context)) {
    with(|agent| (agent.agenda.running, agent.agenda.nesting) = (None, 0));
    evaluate(context);
    callbacks::checkpoint(context);
}

fn schedule_action(action: Action, context: &mut Context) {
    let kind = if action.text.is_some() { "input" } else { "click" };
    // The window finds an element with no id by its whole path, which is too long for a card.
    let last = action.selector.rsplit_once("> ").and_then(|(_, last)| last.split_once(":nth-child"));
    let name = last.map_or(action.selector.as_str(), |(tag, _)| tag);
    let card = with(|agent| agent.api_card(kind, Some(name), &JsValue::undefined(), context));
    let at_ns = u64::from(action.at_ms) * NS_PER_MS;
    let perform = move |context: &mut Context| {
        let Some(target) = native::state::<Dom>(context).borrow_mut().find(&action.selector) else {
            return with(|agent| agent.run.notice(NoticeKind::MissingTarget, action.selector.clone()));
        };
        native::state::<Frames>(context).borrow_mut().is_prompt = true;
        let text = action.text.as_deref().map_or(JsValue::undefined(), native::string);
        let [x, y] = action.point.map_or([JsValue::undefined(), JsValue::undefined()], |(x, y)| [x.into(), y.into()]);
        let args = [target.into(), native::string(kind), text, x, y];
        let result = library::require("dom/page", context)
            .and_then(|_| library::require("dom/actions", context))
            .and_then(|_| library::call_hook(Hook::Action, &args, context));
        callbacks::finish(result, context);
    };
    // Even at 0 ms the user comes after the first script.
    with(|agent| {
        let ticket = agent.scheduler().hand_over(Task::new(Source::User, Some(card), at_ns.max(1)), 0);
        agent.assign(ticket, perform);
    });
}

pub fn is_parsing(context: &mut Context) -> bool {
    let parser = native::state::<Parser>(context);
    !(parser.borrow().ahead.is_empty() && parser.borrow().deferred.is_empty())
}
