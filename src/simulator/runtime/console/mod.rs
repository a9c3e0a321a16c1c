//! `console`, printing as Node.js does under both hosts.

mod format;
mod headings;
mod inspect;
mod iterators;
mod layout;
mod table;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};
use rustc_hash::FxHashMap;

pub use format::format;
pub use inspect::CUSTOM_INSPECTION;
pub use inspect::{inspect, inspect_fully};

use crate::simulator::native;
use crate::simulator::observe::stack_lines::Top;
use crate::simulator::observe::{synced, with};
use crate::trace::{Level, NS_PER_MS};

#[derive(Default)]
struct Console {
    indent: usize,
    counts: FxHashMap<String, u64>,
    started_ns: FxHashMap<String, u64>,
}

type Method = fn(&[JsValue], &mut Context) -> JsResult<()>;

const METHODS: [(&str, Method); 22] = [
    ("log", log),
    ("info", log),
    ("debug", log),
    ("dirxml", log),
    ("warn", |args, context| print(Level::Warning, &format(args, context)?, context)),
    ("error", |args, context| print(Level::Error, &format(args, context)?, context)),
    ("trace", trace),
    ("assert", assert),
    ("dir", dir),
    ("table", |args, context| match table::table(args, context)? {
        Some(text) => print(Level::Log, &text, context),
        None => log(&args[..args.len().min(1)], context),
    }),
    ("group", group),
    ("groupCollapsed", group),
    ("groupEnd", |_, context| {
        edit(context, |console| console.indent = console.indent.saturating_sub(2));
        Ok(())
    }),
    ("count", count),
    ("countReset", |args, context| {
        label(args, context).map(|label| edit(context, |console| _ = console.counts.remove(&label)))
    }),
    ("time", time),
    ("timeLog", |args, context| time_log("timeLog", args, context)),
    ("timeEnd", |args, context| time_log("timeEnd", &args[..args.len().min(1)], context)),
    ("clear", |_, _| Ok(())),
    // These only speak to an attached profiler.
    ("profile", |_, _| Ok(())),
    ("profileEnd", |_, _| Ok(())),
    ("timeStamp", |_, _| Ok(())),
];

pub fn install(context: &mut Context) -> JsResult<()> {
    let console = JsObject::with_object_proto(context.intrinsics());
    for (name, method) in METHODS {
        let body = NativeFunction::from_copy_closure(move |_, args, context| {
            method(args, context).map(|()| JsValue::undefined())
        });
        let function = native::function(name, 0, body, context);
        with(|agent| agent.nickname(&function, format!("console.{name}")));
        console.create_data_property_or_throw(native::key(name), function, context)?;
    }
    native::set_tag(&console, "console");
    native::define(&context.global_object(), "console", console);
    iterators::install(context)
}

fn edit<T>(context: &mut Context, action: impl FnOnce(&mut Console) -> T) -> T {
    action(&mut native::state::<Console>(context).borrow_mut())
}

fn print(level: Level, text: &str, context: &mut Context) -> JsResult<()> {
    let indent = " ".repeat(edit(context, |console| console.indent));
    let text = format!("{indent}{}\n", text.replace('\n', &format!("\n{indent}")));
    super::library::print(level, text, context)
}

fn log(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    print(Level::Log, &format(args, context)?, context)
}

fn with_prefix(prefix: &str, args: &[JsValue], context: &mut Context) -> JsResult<String> {
    Ok(if args.is_empty() { prefix.into() } else { format!("{prefix}: {}", format(args, context)?) })
}

fn trace(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let text = with_prefix("Trace", args, context)?
        + &synced(context, |agent, context| agent.stack_lines(Top::Everything, context));
    print(Level::Warning, &text, context)
}

fn assert(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    if args.get_or_undefined(0).to_boolean() {
        return Ok(());
    }
    print(Level::Error, &with_prefix("Assertion failed", args.get(1..).unwrap_or_default(), context)?, context)
}

/// `undefined` is the default depth, and `null` no limit.
pub fn depth_option(depth: &JsValue, context: &mut Context) -> JsResult<Option<usize>> {
    Ok(match depth {
        _ if depth.is_undefined() => Some(2),
        _ if depth.is_null() => None,
        _ => Some(depth.to_number(context)? as usize),
    })
}

fn dir(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let depth =
        args.get_or_undefined(1).as_object().map(|options| options.get(native::key("depth"), context)).transpose()?;
    let depth = depth_option(&depth.unwrap_or_default(), context)?;
    print(Level::Log, &inspect(args.get_or_undefined(0), depth, context)?, context)
}

fn group(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    if !args.is_empty() {
        log(args, context)?;
    }
    edit(context, |console| console.indent += 2);
    Ok(())
}

fn label(args: &[JsValue], context: &mut Context) -> JsResult<String> {
    if args.get_or_undefined(0).is_undefined() { Ok("default".into()) } else { native::text_argument(args, 0, context) }
}

fn count(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let label = label(args, context)?;
    let count =
        edit(context, |console| *console.counts.entry(label.clone()).and_modify(|count| *count += 1).or_insert(1));
    print(Level::Log, &format!("{label}: {count}"), context)
}

fn time(args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let (label, now_ns) = (label(args, context)?, with(|agent| agent.run.clock.now_ns));
    if edit(context, |console| console.started_ns.contains_key(&label)) {
        return print(Level::Warning, &format!("Warning: Label '{label}' already exists for console.time()"), context);
    }
    edit(context, |console| console.started_ns.insert(label, now_ns));
    Ok(())
}

fn time_log(method: &str, args: &[JsValue], context: &mut Context) -> JsResult<()> {
    let label = label(args, context)?;
    let started_ns = edit(context, |console| {
        if method == "timeEnd" { console.started_ns.remove(&label) } else { console.started_ns.get(&label).copied() }
    });
    let Some(started_ns) = started_ns else {
        return print(Level::Warning, &format!("Warning: No such label '{label}' for console.{method}()"), context);
    };
    let ms =
        (with(|agent| *agent.run.clock.read_ns.insert(agent.run.clock.now_ns)) - started_ns) as f64 / NS_PER_MS as f64;
    let elapsed = match ms {
        ..1_000.0 => format!("{}ms", (ms * 1_000.0).round() / 1_000.0),
        ..60_000.0 => format!("{:.3}s", ms / 1_000.0),
        _ => format!("{}:{:06.3} (m:ss.mmm)", (ms / 60_000.0).floor(), ms % 60_000.0 / 1_000.0),
    };
    let heading = ["%s: %s", &label, &elapsed].map(native::string);
    log(&[&heading, args.get(1..).unwrap_or_default()].concat(), context)
}
