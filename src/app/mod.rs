//! The window. Each frame is drawn from the stored work, the recording and the playhead; panels answer with commands.

mod apply;
mod command;
mod dialogs;
mod editor;
mod files;
mod keeping;
mod lessons;
mod paint;
mod player;
mod presenting;
mod removals;
mod run;
mod screen;
mod side;
mod stage;
mod store;
mod style;
mod timeline;
mod top_bar;
mod transport;
mod widgets;
mod workbench;
#[cfg(target_os = "linux")]
mod x11_input;

use std::path::PathBuf;
use std::sync::PoisonError;

use eframe::egui::{self, Context, Frame, Margin, Panel, Ui};

use command::Command;
pub use store::default_store;
use store::{Document, Mode, Store, Workspace};

use crate::lesson::Focus;
use crate::program::Program;
use crate::scene::{Part, Target, Theme, View};
use crate::simulator::Recorder;
use crate::text::Lang;
use crate::trace::{Snapshot, Trace};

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
    editor: editor::Editor,
    timeline: timeline::TimelinePanel,
    side: side::Side,
    files: files::Files,
    dialog: Option<dialogs::Dialog>,
    export: dialogs::ExportJob,
    presenting: Option<presenting::Presenting>,
    message: Option<top_bar::Message>,
    removals: Vec<(Document, removals::Removal)>,
    /// The user has chosen to quit although the work is not stored.
    may_lose_work: bool,
    has_fitted_screen: bool,
    theme: &'static Theme,
}

/// What every panel draws from, and where it puts its commands.
struct Viewer<'s> {
    trace: &'s Trace,
    at: Snapshot<'s>,
    view: View<'s>,
    lang: Lang,
    theme: &'static Theme,
    run: &'s run::Run,
    /// What the lesson's page points at.
    focus: &'s [Focus],
    /// While a question is open, nothing may show what comes later.
    is_secret: bool,
    selection: Option<Target>,
    can_undo: bool,
    commands: Vec<Command>,
}

impl App {
    pub fn new(context: &Context, options: Options) -> Self {
        style::install(context);
        let (store, mut workspace) = Store::open(options.store);
        workspace.settings.lang = options.lang.or(workspace.settings.lang);
        context.set_zoom_factor(workspace.settings.zoom);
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
            editor: Default::default(),
            timeline: Default::default(),
            side: Default::default(),
            files: files::Files::new(context, options.has_file_dialogs),
            dialog: None,
            export: Default::default(),
            presenting: None,
            theme: &Theme::DARK,
        };
        match options.start {
            Some(Start::Program(program, path)) => app.open_program(*program, path),
            Some(Start::Lessons(path)) => app.open_path(&path),
            None => {}
        }
        app.show_document();
        app
    }

    /// Whether a recording, a search or an export is under way.
    pub fn is_busy(&self) -> bool {
        self.run.is_busy() || self.export.is_busy() || self.course.is_busy()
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

    /// The parts of the diagram that both the lesson and the user want.
    fn parts(&self) -> Vec<Part> {
        let of_lesson = self.course.lesson().map(|lesson| lesson.parts.as_slice()).filter(|parts| !parts.is_empty());
        // Edited code may need the parts that the lesson leaves out.
        let wanted = of_lesson
            .filter(|_| self.workspace.settings.mode == Mode::Lessons && !self.course.is_edited())
            .unwrap_or(&Part::ALL);
        wanted.iter().copied().filter(|part| !self.workspace.settings.hidden_parts.contains(part)).collect()
    }

    fn panels(&mut self, ui: &mut Ui) -> Vec<Command> {
        let (shared, parts) = (self.run.shared_trace(), self.parts());
        let trace = shared.read().unwrap_or_else(PoisonError::into_inner);
        let (lang, theme) = (self.lang(), self.theme);
        let focus = self.course.focus(self.workspace.settings.mode, self.player.step);
        let highlight: Vec<Part> = focus.iter().filter_map(|focus| focus.part()).collect();
        let mut viewer = Viewer {
            trace: &trace,
            at: trace.seek(self.player.step),
            view: View { theme, lang, parts: &parts, highlight: &highlight },
            lang,
            theme,
            run: &self.run,
            focus: &focus,
            is_secret: self.course.is_secret(&self.workspace.settings),
            selection: self.side.selection,
            can_undo: !self.removals.is_empty(),
            commands: Vec::new(),
        };
        let (document, failure) = (self.document(), self.store.failure().map(|failure| failure.describe(lang)));
        let Self { workspace, player, course, editor, timeline, side, .. } = self;
        let surface = |margin: Margin| Frame::NONE.fill(paint::color(theme.panel)).inner_margin(margin);
        let canvas = egui::CentralPanel::default()
            .frame(Frame::NONE.fill(paint::color(theme.canvas)).inner_margin(Margin::symmetric(10, 8)));
        screen::with_least_room(ui, |ui| {
            let width = ui.available_width();
            if self.presenting.is_none() {
                Panel::top("top")
                    .exact_size(44.0)
                    .frame(surface(Margin::symmetric(12, 0)))
                    .show(ui, |ui| top_bar::show(ui, &mut viewer, workspace, course));
            }
            let bar = |name: &'static str| Panel::top(name).frame(surface(Margin::symmetric(14, 6)));
            if let Some(cause) = &failure {
                bar("unsaved").show(ui, |ui| top_bar::unsaved(ui, &mut viewer, cause));
            }
            if let Some(message) = &self.message {
                bar("message").show(ui, |ui| top_bar::message(ui, &mut viewer, message));
            }
            if let Some(presenting) = &mut self.presenting {
                canvas.show(ui, |ui| presenting.show(ui, &mut viewer, player));
                return;
            }
            let timeline_height = match ui.available_height() {
                // An open question hides the timeline, and needs the room for code.
                _ if viewer.is_secret => 46.0,
                800.0.. => 196.0,
                _ => 144.0,
            };
            Panel::bottom("time").exact_size(timeline_height).frame(surface(Margin::symmetric(14, 4))).show(ui, |ui| {
                transport::show(ui, &mut viewer, player, &workspace.settings);
                timeline.show(ui, &mut viewer, player, workspace.settings.granularity);
            });
            // A panel remembers its width under its name, so each size of window gets names of its own.
            let sized = |name: &str| egui::Id::unique((name, (width / 250.0) as u32));
            let left = Panel::left(sized("work"))
                .default_size((width * 0.305).clamp(300.0, 560.0))
                .size_range(260.0..=width * 0.5);
            left.frame(surface(Margin::ZERO))
                .show(ui, |ui| workbench::show(ui, &mut viewer, workspace, course, editor, player));
            let right = Panel::right(sized("side"))
                .default_size((width * 0.198).clamp(200.0, 380.0))
                .size_range(180.0..=width * 0.4);
            right.frame(surface(Margin::symmetric(10, 6))).show(ui, |ui| side.show(ui, &mut viewer));
            canvas.show(ui, |ui| stage::show(ui, &mut viewer, player));
        });
        self.dialog.take_if(|dialog| {
            let program =
                if workspace.settings.mode == Mode::Lessons { &course.program } else { &workspace.snippet().program };
            let surroundings = dialogs::Surroundings { document, program: program.clone(), course, player };
            !dialog.show(ui.ctx(), &mut viewer, workspace, &surroundings, &self.export)
        });
        viewer.commands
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
        let mut commands =
            if self.dialog.is_some() { Vec::new() } else { Command::from_keys(&context, self.presenting.is_some()) };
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
