//! Everything that the user can ask for. One table gives menus, keys and the shortcut sheet their labels and keys.

use std::path::PathBuf;

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::files::{Purpose, Writing};
use super::lessons::{AskedQuestion, Practice, Reply};
use super::player::Pace;
use super::removals::Removal;
use super::side::Pane;
use super::store::{Document, Mode};
use crate::program::{Action, Choice, FileKey, Host, Program};
use crate::scene::Target;
use crate::text::{Lang, slug};
use crate::tr;
use crate::trace::{Granularity, Notice};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Run,
    Play,
    StepForward,
    StepBack,
    ToStart,
    ToEnd,
    StepOver,
    StepOverBack,
    StepInto,
    StepOut,
    StepOutBack,
    Bookmark,
    LoopFrom,
    LoopTo,
    ClearLoop,
    FitTimeline,
    ToggleTimeline,
    ToggleTimeAxis,
    Why,
    NextPage,
    PreviousPage,
    Replay,
    Course,
    Snippets,
    NewSnippet,
    Open,
    OpenFolder,
    Save,
    SaveAs,
    Find,
    Replace,
    Export,
    ExportAgain,
    CopyImage,
    Present,
    RunningOrder,
    NextItem,
    PreviousItem,
    Spotlight,
    Blank,
    /// These two are what a clicker sends.
    ClickForward,
    ClickBack,
    SwitchLanguage,
    SwitchHost,
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Setup,
    Compare,
    Shortcuts,
    Stop,
    RunLonger,
    ResetLesson,
    WriteLesson,
    SaveLesson,
    AddPage,
    TryLesson,
    BeTheLoop,
    ExportRules,
    OpenResults,
    ForgetResults,
    SaveTable,
    SaveResults,
    HomeworkSummary,
    CloseSnippet,
    DeleteSnippet,
    ChooseExportPath,
    CancelExport,
    TogglePrediction,
    Dismiss,
    Undo,
    QuitAnyway,

    Seek(u32),
    /// Moves the playhead with no animation.
    Scrub(u32),
    ScrubToTime(u64),
    SeekLine(FileKey, u32),
    SetPace(Pace),
    EnlargePage(bool),
    Select(Option<Target>),
    TogglePane(Pane),
    /// Opens a lesson or a snippet at its beginning.
    Start(Document),
    ToggleBreakpoint(FileKey, u32),
    AddFile(FileKey),
    RenameFile(String, String),
    RemoveFile(FileKey),
    SetSpeed(f32),
    SetGranularity(Granularity),
    SetMode(Mode),
    SetHost(Host),
    SetProgram(Box<Program>),
    WatchOrder(Vec<Choice>),
    Act(Action),
    Arrive(crate::program::Arrival),
    /// Moves a user's action to another time, or removes it.
    MoveAction(usize, Option<u32>),
    Remedy(Notice),
    GoToPage(usize),
    Reply(Reply),
    Practise(Practice),
    /// A draft of homework, and the extension to give it.
    HandOut(usize, &'static str),
    PresentQuestion(AskedQuestion),
    OpenLesson(PathBuf),
    SelectSnippet(usize),
    MoveSnippet(usize, usize),
    Removed(Box<Removal>),
    /// These two carry the path to suggest. The second asks without the system's dialog.
    ChoosePath(Purpose, PathBuf),
    AskPath(Purpose, PathBuf),
    UsePath(Purpose, PathBuf),
    Write(Box<Writing>),
    FilesChanged,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Longer combinations come first, since egui lets an extra Shift match a shorter one.
pub const KEYS: [(Command, Modifiers, Key); 45] = [
    (Command::Run, CTRL, Key::Enter),
    (Command::Play, Modifiers::NONE, Key::Space),
    (Command::StepForward, Modifiers::NONE, Key::ArrowRight),
    (Command::StepBack, Modifiers::NONE, Key::ArrowLeft),
    (Command::ToStart, Modifiers::NONE, Key::Home),
    (Command::ToEnd, Modifiers::NONE, Key::End),
    (Command::StepOverBack, Modifiers::SHIFT, Key::F10),
    (Command::StepOver, Modifiers::NONE, Key::F10),
    (Command::StepOutBack, CTRL_SHIFT, Key::F11),
    (Command::StepOut, Modifiers::SHIFT, Key::F11),
    (Command::StepInto, Modifiers::NONE, Key::F11),
    (Command::Bookmark, Modifiers::NONE, Key::M),
    (Command::LoopFrom, Modifiers::NONE, Key::OpenBracket),
    (Command::LoopTo, Modifiers::NONE, Key::CloseBracket),
    (Command::ClearLoop, Modifiers::NONE, Key::Backslash),
    (Command::Why, Modifiers::NONE, Key::W),
    (Command::BeTheLoop, CTRL, Key::B),
    (Command::NextPage, Modifiers::NONE, Key::PageDown),
    (Command::PreviousPage, Modifiers::NONE, Key::PageUp),
    (Command::Replay, Modifiers::NONE, Key::R),
    (Command::Course, CTRL, Key::L),
    (Command::Snippets, CTRL, Key::P),
    (Command::NewSnippet, CTRL, Key::N),
    (Command::Open, CTRL, Key::O),
    (Command::SaveAs, CTRL_SHIFT, Key::S),
    (Command::Save, CTRL, Key::S),
    (Command::Undo, CTRL, Key::Z),
    (Command::Find, CTRL, Key::F),
    (Command::Replace, CTRL, Key::H),
    (Command::ToggleTimeAxis, Modifiers::SHIFT, Key::T),
    (Command::ToggleTimeline, Modifiers::NONE, Key::T),
    (Command::FitTimeline, Modifiers::NONE, Key::F),
    (Command::ExportAgain, CTRL_SHIFT, Key::E),
    (Command::Export, CTRL, Key::E),
    (Command::CopyImage, CTRL, Key::I),
    (Command::Present, Modifiers::NONE, Key::F5),
    (Command::RunningOrder, Modifiers::NONE, Key::F6),
    (Command::SwitchLanguage, Modifiers::NONE, Key::F2),
    (Command::SwitchHost, Modifiers::NONE, Key::F3),
    (Command::ZoomIn, CTRL, Key::Equals),
    (Command::ZoomIn, CTRL, Key::Plus),
    (Command::ZoomOut, CTRL, Key::Minus),
    (Command::ZoomReset, CTRL, Key::Num0),
    (Command::Setup, CTRL, Key::Comma),
    (Command::Shortcuts, Modifiers::NONE, Key::F1),
];

pub const PRESENTER_KEYS: [(Command, Modifiers, Key); 4] = [
    (Command::NextItem, Modifiers::NONE, Key::N),
    (Command::PreviousItem, Modifiers::NONE, Key::P),
    (Command::Spotlight, Modifiers::NONE, Key::S),
    (Command::Blank, Modifiers::NONE, Key::B),
];

/// What a presenter's clicker sends.
const CLICKER: [(Command, Modifiers, Key); 6] = [
    (Command::Blank, Modifiers::NONE, Key::Period),
    (Command::ClickForward, Modifiers::NONE, Key::PageDown),
    (Command::ClickBack, Modifiers::NONE, Key::PageUp),
    (Command::NextPage, Modifiers::NONE, Key::ArrowDown),
    (Command::PreviousPage, Modifiers::NONE, Key::ArrowUp),
    (Command::Present, Modifiers::NONE, Key::Escape),
];

impl Command {
    /// Whether it would show what an open question asks about.
    pub fn gives_the_run_away(&self) -> bool {
        use Command::*;
        let moves = matches!(
            self,
            Play | StepForward | StepBack | ToStart | ToEnd | Seek(_) | Scrub(_) | ScrubToTime(_) | SeekLine(..)
        );
        let steps_calls = matches!(self, StepOver | StepOverBack | StepInto | StepOut | StepOutBack);
        moves || steps_calls
    }

    pub fn label(&self, lang: Lang) -> String {
        tr!(lang, &format!("do-{}", slug(self)))
    }

    pub fn shortcut(&self, context: &Context) -> Option<String> {
        let (_, modifiers, key) = KEYS.iter().chain(&PRESENTER_KEYS).find(|(command, ..)| command == self)?;
        // egui spells a key's name out, as in `Ctrl+Comma`.
        let symbol = match key {
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::Minus => "-",
            _ if key.symbol_or_name().is_ascii() => key.symbol_or_name(),
            _ => key.name(),
        };
        Some(context.format_shortcut(&KeyboardShortcut::new(*modifiers, *key)).replace(key.name(), symbol))
    }

    /// `awaits_text` if an answer can be typed with no click first.
    pub fn from_keys(context: &Context, is_presenting: bool, awaits_text: bool) -> Vec<Self> {
        let (is_typing, has_focus) = (context.text_edit_focused(), context.memory(|memory| memory.focused().is_some()));
        let id = eframe::egui::Id::unique("was typing");
        let was_typing = context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), is_typing));
        // Plain keys and undo belong to a text field, and Space to a focused button.
        let is_free = |modifiers: &Modifiers, key: &Key| match key {
            Key::Z => !is_typing,
            // egui has just taken the focus away with it, or will close a popup.
            Key::Escape => !was_typing && !eframe::egui::Popup::is_any_open(context),
            _ if modifiers.command || (Key::F1..=Key::F12).contains(key) => true,
            Key::Space => !has_focus,
            Key::PageDown | Key::PageUp if is_presenting => true,
            Key::OpenBracket | Key::CloseBracket | Key::Backslash if awaits_text => false,
            _ if awaits_text && (Key::A..=Key::Z).contains(key) => false,
            _ => !is_typing,
        };
        let bindings = CLICKER
            .iter()
            .chain(&PRESENTER_KEYS)
            .filter(|_| is_presenting)
            .chain(&KEYS)
            .filter(|(_, modifiers, key)| is_free(modifiers, key));
        let pressed = |(command, modifiers, key): &(Self, Modifiers, Key)| {
            std::iter::repeat_n(
                command.clone(),
                context.input_mut(|input| input.count_and_consume_key(*modifiers, *key)),
            )
        };
        let digit = |digit: &u32| {
            Key::from_name(&digit.to_string()).is_some_and(|key| context.input(|input| input.key_pressed(key)))
        };
        let answers = (1..=9).filter(|_| !is_typing).filter(digit).map(|digit| Self::Reply(Reply::Digit(digit)));
        bindings.flat_map(pressed).chain(answers).collect()
    }
}
