//! The options. Their help is in `assets/text/*/commands.ftl`, under each one's name.

use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::export::ExportArguments;
use crate::program::{Action, Arrival, ArrivalKind, Host, Program, VIEWPORT_SIDES};
use crate::text::{Lang, slug};
use crate::tr;

#[derive(Parser)]
#[command(name = "loopscope", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
pub struct Shared {
    #[arg(long, global = true, value_parser = one_of(&[Host::Browser, Host::Node]))]
    pub host: Option<Host>,
    #[arg(long, global = true, value_parser = one_of(&Lang::ALL))]
    pub lang: Option<Lang>,
    #[arg(long, global = true, value_name = "SELECTOR@MS", value_parser = parse_click)]
    pub click: Vec<Action>,
    #[arg(long, global = true, value_name = "'METHOD /PATH@MS'", value_parser = arrival(ArrivalKind::Request))]
    pub request: Vec<Arrival>,
    #[arg(long, global = true, value_name = "TEXT@MS", value_parser = arrival(ArrivalKind::Message))]
    pub message: Vec<Arrival>,
    #[arg(long, global = true, value_name = "TEXT@MS", value_parser = arrival(ArrivalKind::Line))]
    pub line: Vec<Arrival>,
    #[arg(long, global = true, action = ArgAction::Count)]
    pub longer: u8,
    #[arg(long, global = true, value_name = "STEPS")]
    pub detail: Option<u32>,
    #[arg(long, global = true, value_name = "WxH", value_parser = viewport)]
    pub viewport: Option<(u16, u16)>,
    #[arg(long, global = true, value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    Run {
        file: PathBuf,
        #[arg(long)]
        stats: bool,
    },
    Trace {
        file: PathBuf,
    },
    Orders {
        file: PathBuf,
        #[arg(long)]
        json: bool,
    },
    Export(ExportArguments),
    #[command(subcommand)]
    Lessons(LessonsCommand),
    Results {
        #[arg(id = "results", value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        #[arg(long)]
        csv: bool,
    },
}

#[derive(Subcommand)]
pub enum LessonsCommand {
    List,
    Check {
        dir: Option<PathBuf>,
        #[arg(long)]
        course: bool,
    },
}

impl Shared {
    pub fn apply(&self, program: &mut Program) {
        program.host = self.host.or(program.host);
        program.actions.extend(self.click.iter().cloned());
        program.arrivals.extend([&self.request, &self.message, &self.line].into_iter().flatten().cloned());
        program.limits = (0..self.longer).fold(program.limits, |limits, _| limits.longer());
        program.viewport = self.viewport.unwrap_or(program.viewport);
        program.limits.detail = self.detail.unwrap_or(program.limits.detail);
    }
}

/// The language of help and usage errors, which is needed before the options are parsed.
pub static HELP_LANG: LazyLock<Lang> = LazyLock::new(|| {
    let words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().replace("--lang=", "--lang ")).collect();
    Lang::ALL
        .into_iter()
        .find(|lang| words.join(" ").contains(&format!("--lang {}", slug(lang))))
        .unwrap_or_else(Lang::of_system)
});

pub fn parse() -> Arguments {
    let matches = with_help(Arguments::command()).get_matches();
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

fn with_help(command: clap::Command) -> clap::Command {
    let about = tr!(HELP_LANG, &format!("help-{}", command.get_name()));
    let explain = |argument: clap::Arg| {
        let help = tr!(HELP_LANG, &format!("help-arg-{}", argument.get_id()));
        argument.help(help)
    };
    command.about(about).mut_args(explain).mut_subcommands(with_help)
}

/// Accepts the kebab-case names of an enum's variants.
pub fn one_of<T: Copy + std::fmt::Debug + Send + Sync + 'static>(
    variants: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let names = variants.iter().map(|variant| &*slug(variant).leak());
    PossibleValuesParser::new(names)
        .map(|name| variants.iter().copied().find(|variant| slug(variant) == name).unwrap_or(variants[0]))
}

fn parse_click(text: &str) -> Result<Action, String> {
    let click = text.rsplit_once('@').and_then(|(selector, ms)| Some(Action::click(selector, ms.parse().ok()?)));
    click.filter(|click| !click.selector.is_empty()).ok_or_else(|| tr!(HELP_LANG, "bad-click"))
}

fn arrival(kind: ArrivalKind) -> impl Fn(&str) -> Result<Arrival, String> + Clone {
    move |given| {
        let timed =
            |(text, ms): (&str, &str)| Some(Arrival { at_ms: ms.trim().parse().ok()?, kind, text: text.into() });
        given.rsplit_once('@').and_then(timed).ok_or_else(|| tr!(HELP_LANG, "bad-arrival"))
    }
}

fn viewport(text: &str) -> Result<(u16, u16), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| VIEWPORT_SIDES.contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides.ok_or_else(|| tr!(*HELP_LANG, "bad-viewport", least = *VIEWPORT_SIDES.start(), most = *VIEWPORT_SIDES.end()))
}
