//! The window. Each frame is drawn from the stored work, the recording and the playhead; panels answer with commands.

mod apply;
mod command;
mod console;
mod dialogs;
mod editor;
mod files;
mod icons;
mod keeping;
mod lessons;
mod menu;
mod messages;
mod paint;
mod panels;
mod player;
mod presenting;
mod remarks;
mod removals;
mod run;
mod screen;
mod side;
mod snippets;
mod stage;
mod store;
mod style;
mod time_panel;
mod timeline;
mod top_bar;
mod transport;
mod why;
mod widgets;
mod workbench;
#[cfg(target_os = "linux")]
mod x11_input;

use std::path::PathBuf;

use eframe::egui::{self, Context, Ui};

use command::Command;
pub use store::default_store;
use store::{Document, Mode, Store, Workspace};

use crate::lesson::{Focus, LessonFile};
use crate::program::Program;
use crate::scene::{Part, Target, Theme, View};
use crate::simulator::Recorder;
use crate::text::Lang;
use crate::trace::{Snapshot, Spans, Trace};

const TITLE: &str = "Loopscope";

pub struct Options {
    pub recorder: Recorder,
    /// The folder for drafts, settings and progress.
    pub store: PathBuf,
    /// Overrides the stored language.
    pub lang: Option<Lang>,
    pub start: Option<Start>,
    /// Without the system's dialogs, the app asks for paths itself.
    pub has_file_dialogs: bool,
}

pub enum Start {
    /// With the file that it came from.
    Program(Box<Program>, Option<PathBuf>),
    Lessons(PathBuf),
    BuiltIn(&'static LessonFile),
}

/// Runs until the window is closed. An error says why it could not open.
pub fn open(options: Options) -> Result<(), String> {
    let recorder = options.recorder.clone();
    std::thread::spawn(move || recorder.warm_up());
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("loopscope")
        .with_icon(icon)
        .with_inner_size(screen::FIRST_SIZE)
        .with_min_inner_size(screen::LEAST_SIZE / 2.0);
    let native = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        keeping::close_on_signal(creation.egui_ctx.clone());
        Box::new(App::new(&creation.egui_ctx, options)) as Box<dyn eframe::App>
    };
    let run = || {
        #[cfg(target_os = "linux")]
        if let Some(input_method) = x11_input::InputMethod::find() {
            return input_method.run(TITLE, native, create);
        }
        eframe::run_native(TITLE, native, Box::new(|creation| Ok(create(creation))))
    };
    // What comes before the cause is a place in a library's source.
    run().map_err(|error| error.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.').into())
}

pub struct App {
    store: Store,
    workspace: Workspace,
    run: run::Run,
    player: player::Player,
    course: lessons::Course,
    author: lessons::Author,
    editor: editor::Editor,
    stage: stage::Stage,
    timeline: timeline::TimelinePanel,
    side: side::Side,
    /// What "Why now?" is about.
    selection: Option<Target>,
    shown_thread: crate::trace::ThreadId,
    files: files::Files,
    dialog: Option<dialogs::Dialog>,
    export: dialogs::ExportJob,
    /// Set while an edit is being recorded: the moment of the remark that the playhead stood on, if any.
    held_remark: Option<Option<crate::lesson::Anchor>>,
    /// The results files that have been opened.
    results: Vec<PathBuf>,
    presenting: Option<presenting::Presenting>,
    message: Option<messages::Message>,
    removals: Vec<(Document, removals::Removal)>,
    /// The user has chosen to quit although the work is not stored.
    may_lose_work: bool,
    has_fitted_screen: bool,
    theme: &'static Theme,
}

/// What every panel draws from, and where it puts its commands.
struct Viewer<'s> {
    /// The whole run, and the playhead in the thread that is shown.
    trace: &'s Trace,
    at: Snapshot<'s>,
    /// The step that the picture has reached. Words must not run ahead of it.
    told: Snapshot<'s>,
    /// On the program's clock, which runs on between steps.
    now_ns: u64,
    spans: &'s Spans,
    /// Where the program's entry is on disk.
    file: Option<std::path::PathBuf>,
    view: View<'s>,
    parts: &'s [Part],
    lang: Lang,
    theme: &'static Theme,
    run: &'s run::Run,
    /// What the lesson's page points at.
    focus: &'s [Focus],
    /// While a question is open, nothing may show what comes later.
    is_secret: bool,
    /// The step of the next question, past which the run is not shown.
    horizon: Option<u32>,
    pickables: &'s [lessons::Pickable],
    untaught: Vec<&'static crate::lesson::Term>,
    /// Whether the run is best watched by the clock.
    is_lively: bool,
    is_lesson: bool,
    is_presenting: bool,
    selection: Option<Target>,
    can_undo: bool,
    commands: Vec<Command>,
}

impl<'s> Viewer<'s> {
    /// A lesson keeps quiet where the usual sentence would need a word that comes later in the course.
    fn can_say(&self, sentence: &str) -> bool {
        !self.untaught.iter().any(|term| term.is_used_in(sentence))
    }

    /// The step that the clock has reached, on its way to the playhead.
    fn by_the_clock(&self) -> Snapshot<'s> {
        let passed = self.trace.step_at_time(self.now_ns).saturating_sub(1);
        let is_going_back = self.view.now_ns.is_none() && self.now_ns > self.at.step().time_ns;
        self.trace.seek(if is_going_back { passed } else { passed.clamp(self.told.index, self.at.index) })
    }

    /// Whether a moving page has been recorded well past the playhead, so that how its run ends is of no concern yet.
    fn has_time_left(&self) -> bool {
        self.is_lively && self.trace.end_ns() > self.now_ns + 1_000 * crate::trace::NS_PER_MS
    }
}

impl App {
    pub fn new(context: &Context, options: Options) -> Self {
        style::install(context);
        let (store, mut workspace) = Store::open(options.store);
        workspace.settings.lang = options.lang.or(workspace.settings.lang);
        context.set_zoom_factor(workspace.settings.zoom.max(1.0));
        let mut app = Self {
            message: None,
            removals: Vec::new(),
            may_lose_work: false,
            has_fitted_screen: false,
            store,
            course: lessons::Course::new(&mut workspace),
            workspace,
            run: run::Run::new(options.recorder, context),
            player: Default::default(),
            author: Default::default(),
            editor: Default::default(),
            stage: Default::default(),
            selection: None,
            shown_thread: Default::default(),
            timeline: Default::default(),
            side: Default::default(),
            files: files::Files::new(context, options.has_file_dialogs),
            dialog: None,
            export: Default::default(),
            held_remark: None,
            results: Vec::new(),
            presenting: None,
            theme: &Theme::DARK,
        };
        match options.start {
            Some(Start::Program(program, path)) => app.open_program(*program, path),
            Some(Start::Lessons(path)) => app.open_path(&path),
            Some(Start::BuiltIn(wanted)) => app.open_lesson(|file| file.path == wanted.path),
            None => app.resume_homework(),
        }
        app.show_document();
        app
    }

    /// Whether a recording, a search or an export is under way.
    pub fn is_busy(&self) -> bool {
        self.run.is_busy() || self.export.is_busy() || self.course.is_busy()
    }

    /// Whether the picture is on its way to a step or a page, other than by playing.
    pub fn is_moving(&self) -> bool {
        !self.player.is_playing && self.player.is_moving()
    }

    /// Whether a change has yet to reach the store.
    pub fn is_waiting_to_save(&self) -> bool {
        self.store.is_waiting_to_save()
    }

    fn say(&mut self, text: String) {
        self.message = Some(text.into());
    }

    fn document(&self) -> Document {
        match self.workspace.settings.mode {
            Mode::Playground => Document::Snippet(self.workspace.snippet().id.clone()),
            Mode::Lessons => Document::Lesson(self.course.key()),
        }
    }

    fn lang(&self) -> Lang {
        self.workspace.settings.lang()
    }

    fn program(&self) -> &Program {
        match self.workspace.settings.mode {
            Mode::Playground => &self.workspace.snippet().program,
            Mode::Lessons => &self.course.program,
        }
    }

    fn program_mut(&mut self) -> &mut Program {
        match self.workspace.settings.mode {
            Mode::Playground => &mut self.workspace.snippet_mut().program,
            Mode::Lessons => &mut self.course.program,
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this runs while the window is hidden too.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.guard_closing(context);
        if self.is_waiting_to_save() {
            self.remember(context);
        }
    }

    fn ui(&mut self, ui: &mut Ui, window: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.files.attach(window);
        self.has_fitted_screen = self.has_fitted_screen || screen::fit_window(&context);
        self.theme = style::apply(&context, self.workspace.settings.theme);
        let awaits_text = self.course.awaits_text() && !self.player.is_touring();
        let mut commands = match self.dialog {
            Some(_) => Vec::new(),
            None => Command::from_keys(&context, self.presenting.is_some(), awaits_text),
        };
        commands.extend(self.files.poll(&context));
        commands.into_iter().for_each(|command| self.apply(command, &context));
        self.advance(&context);
        let commands = self.panels(ui);
        if !commands.is_empty() {
            context.request_repaint();
        }
        commands.into_iter().for_each(|command| self.apply(command, &context));
        self.follow_program();
        self.remember(&context);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.store.save(&mut self.workspace);
        self.export.wind_down();
    }
}
