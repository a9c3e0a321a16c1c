//! The one place where commands take effect, and what follows from a change of program.

use std::path::Path;

use eframe::egui::{Context, ViewportCommand};

use super::App;
use super::command::Command;
use super::dialogs::Dialog;
use super::files::Purpose;
use super::lessons::Reply;
use super::player::{Landing, Pace, Player};
use super::removals::Removal;
use super::side::Pane;
use super::store::{Mode, Snippet, ZOOMS};
use crate::program::{FileKey, Program, Route, Syntax, markup_for};
use crate::scene::Target;
use crate::text::slug;
use crate::trace::{Direction, Granularity, NS_PER_MS, Notice, NoticeKind, Place, Trace};

const ZOOM_STEP: f32 = 0.125;

impl App {
    pub(super) fn apply(&mut self, command: Command, context: &Context) {
        if self.is_secret() && command.gives_the_run_away() {
            return;
        }
        // Any key brings a blank screen back, and does no more.
        if let Some(presenting) = self.presenting.as_mut().filter(|it| it.is_blank && command != Command::FilesChanged)
        {
            return presenting.is_blank = false;
        }
        if command.gives_the_run_away() || matches!(command, Command::Run | Command::WatchOrder(_)) {
            self.course.make_way();
        }
        let (settings, step) = (&mut self.workspace.settings, self.player.step);
        let granularity = settings.granularity;
        match command {
            Command::Run => self.restart(),
            Command::Stop => self.run.stop(),
            Command::RunLonger => self.program_mut().limits = self.program().limits.longer(),
            Command::SetSpeed(speed) => (settings.speed, self.player.pace) = (speed, Some(Pace::Steps)),
            Command::SetPace(pace) => self.player.pace = Some(pace),
            Command::EnlargePage(is_large) => self.side.is_page_large = Some(is_large),
            Command::SetGranularity(granularity) => settings.granularity = granularity,
            Command::FitTimeline => self.timeline.fit(),
            Command::ToggleTimeline => self.timeline.toggle(),
            Command::ToggleTimeAxis => self.timeline.toggle_axis(),
            Command::Why => self.apply(Command::Select(Some(Target::Step(step))), context),
            Command::Select(Some(Target::Part(part))) => self.dialog = Some(Dialog::glossary(&slug(part))),
            Command::Select(Some(Target::Thread(thread))) => {
                self.player.watched = Some(thread).filter(|it| Some(*it) != self.player.watched)
            }
            Command::Select(target) => self.selection = target.filter(|_| target != self.selection),
            Command::TogglePane(pane) => self.side.toggle(pane),
            Command::ToggleBreakpoint(file, line) => self.player.toggle_breakpoint(file, line),
            Command::AddFile(file) => self.add_file(file),
            Command::RenameFile(old, new) => self.rename_file(old, new),
            Command::RemoveFile(file) => self.remove_file(file),

            Command::SwitchLanguage => settings.lang = Some(settings.lang().other()),
            // The screen is filled already.
            Command::ZoomIn | Command::ZoomOut | Command::ZoomReset if self.presenting.is_some() => {}
            Command::ZoomIn => settings.zoom = (settings.zoom + ZOOM_STEP).min(*ZOOMS.end()),
            Command::ZoomOut if context.zoom_factor() <= 1.0 => {}
            Command::ZoomOut => settings.zoom = (settings.zoom - ZOOM_STEP).max(*ZOOMS.start()),
            Command::ZoomReset => settings.zoom = 1.0,
            Command::Present => self.toggle_presenting(context),
            Command::RunningOrder => self.dialog = Some(Dialog::RunningOrder),
            Command::Start(document) => self.start_document(&document),
            Command::NextItem => self.neighbour(1).iter().for_each(|next| self.start_document(next)),
            Command::PreviousItem => self.neighbour(-1).iter().for_each(|previous| self.start_document(previous)),
            Command::Spotlight => self.presenting.iter_mut().for_each(|it| it.has_spotlight ^= true),
            Command::Blank => self.presenting.iter_mut().for_each(|it| it.is_blank ^= true),
            Command::ClickForward => self.click_on(Direction::Forward, context),
            Command::ClickBack => self.click_on(Direction::Back, context),
            Command::TogglePrediction => {
                settings.predict_first ^= true;
                self.course.forget_run();
            }
            Command::Dismiss => self.message = None,
            Command::Find => self.editor.open_find(false),
            Command::Replace => self.editor.open_find(true),
            Command::Snippets => {
                if settings.mode == Mode::Lessons {
                    self.apply(Command::SetMode(Mode::Playground), context);
                }
                super::snippets::open(context);
            }
            Command::Course => {
                self.dialog = Some(Dialog::course(
                    self.course.homework().is_none() && self.course.lesson().is_some_and(|lesson| lesson.practice),
                ))
            }
            Command::Setup => self.dialog = Some(Dialog::Setup),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::Compare => self.dialog = Some(Dialog::compare()),

            Command::SwitchHost => {
                self.apply(Command::SetHost(self.run.with_trace(|trace| trace.host.other())), context)
            }
            Command::SetHost(host) => (self.program_mut().host, self.program_mut().choices) = (Some(host), Vec::new()),
            Command::SetProgram(program) => *self.program_mut() = *program,
            Command::WatchOrder(choices) => {
                self.program_mut().choices = choices;
                self.restart();
            }
            Command::Act(action) => {
                match self.player.pace(self.is_lively()) {
                    Pace::Steps => self.player.landing = Landing::Action(action.at_ms),
                    Pace::RealTime(_) => {
                        let now_ns = self.run.with_trace(|trace| self.player.now_ns(trace));
                        (self.player.time_ns, self.player.is_playing) = (Some(now_ns), true);
                        self.player.acted_ns.get_or_insert(now_ns);
                    }
                }
                self.program_mut().actions.push(action);
            }
            Command::Arrive(arrival) => {
                self.player.landing = Landing::Action(arrival.at_ms);
                self.program_mut().arrivals.push(arrival);
            }
            Command::MoveAction(index, at_ms) => match at_ms {
                _ if index >= self.program().actions.len() => {}
                Some(at_ms) => self.program_mut().actions[index].at_ms = at_ms,
                None => {
                    let actions = vec![self.program_mut().actions.remove(index)];
                    self.note_removal(Removal::Rows(Program { actions, ..Program::default() }.into()));
                }
            },
            Command::Remedy(notice) => self.remedy(notice),

            Command::SetMode(mode) => self.switch(|app| app.workspace.settings.mode = mode),
            Command::NewSnippet => {
                self.switch(|app| app.workspace.add(Snippet::new(Program::new(&app.workspace.unused_name(), ""))))
            }
            Command::SelectSnippet(index) => self.switch(|app| app.workspace.current = index),
            Command::MoveSnippet(from, to) => self.workspace.reorder(from, to),
            Command::CloseSnippet if self.workspace.snippet().has_unsaved_work() => {
                self.dialog = Some(Dialog::ConfirmDelete)
            }
            Command::CloseSnippet | Command::DeleteSnippet => self.delete_snippet(),
            Command::Removed(removal) => self.note_removal(*removal),
            Command::Undo => self.undo_removal(),
            Command::QuitAnyway => {
                self.may_lose_work = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }

            Command::NextPage if self.player.is_touring() => self.player.finish_tour(),
            Command::NextPage if self.is_secret() && self.player.has_just_arrived(context) => {}
            Command::NextPage if self.presenting.is_some() && self.is_secret() => self.reply(Reply::Reveal),
            Command::NextPage => self.turn_page(|page| page + 1, true),
            Command::Reply(reply) => self.reply(reply),
            Command::Practise(kind) => self.practise(kind),
            Command::BeTheLoop => self.toggle_being_the_loop(),
            Command::AddPage => self.add_page(),
            Command::TryLesson => self.try_lesson(),
            Command::ExportRules => self.export_rules(),
            Command::HandOut(draft, extension) => self.hand_out(draft, extension),
            Command::OpenResults => self.open_results(),
            Command::ForgetResults => self.results.clear(),
            Command::SaveTable => self.save_table(),
            Command::SaveResults => self.save_results(),
            Command::HomeworkSummary => self.show_homework_summary(),
            Command::PresentQuestion(question) => self.present_question(&question, context),
            Command::Replay => self.replay(),
            Command::PreviousPage => self.turn_page(|page| page.saturating_sub(1), false),
            Command::GoToPage(page) => self.turn_page(|_| page, false),
            Command::OpenLesson(path) => self.open_lesson(|file| file.path == path),
            Command::ResetLesson => self.reset_lesson(),
            Command::WriteLesson => self.write_lesson(),
            Command::Open => self.files.ask(Purpose::Open, Path::new("")),
            Command::OpenFolder => self.files.ask(Purpose::OpenFolder, Path::new("")),
            Command::Save => self.save(context),
            Command::SaveAs => self.save_as(),
            Command::SaveLesson => self.save_lesson(),
            Command::ChoosePath(purpose, suggestion) => self.files.ask(purpose, &suggestion),
            Command::AskPath(purpose, suggestion) => {
                self.dialog = Some(Dialog::Path(purpose, suggestion.display().to_string()))
            }
            Command::Write(writing) => self.write(*writing, context),
            Command::UsePath(purpose, path) => self.use_path(purpose, &path, context),
            Command::FilesChanged => self.reload_files(),
            Command::Export => self.dialog = Some(Dialog::Export(Default::default())),
            Command::ExportAgain => self.export_again(context),
            Command::ChooseExportPath => self.choose_export_path(),
            Command::CopyImage => self.copy_image(context),
            Command::CancelExport => self.export.cancel(),
            Command::StepForward => self.go(|trace, _| trace.next_stop(step, granularity, Direction::Forward)),
            Command::StepBack => self.go(|trace, _| trace.next_stop(step, granularity, Direction::Back)),
            Command::StepInto => self.go(|trace, _| trace.next_stop(step, Granularity::Line, Direction::Forward)),
            Command::StepOver => self.go(|trace, _| trace.follow(step).trace.step_over(step, Direction::Forward)),
            Command::StepOverBack => self.go(|trace, _| trace.follow(step).trace.step_over(step, Direction::Back)),
            Command::StepOut => self.go(|trace, _| trace.follow(step).trace.step_out(step, Direction::Forward)),
            Command::StepOutBack => self.go(|trace, _| trace.follow(step).trace.step_out(step, Direction::Back)),
            Command::ToStart => self.go(|trace, player| player.first_break((0..step).rev(), trace).or(Some(0))),
            Command::ToEnd => {
                self.go(|trace, player| player.first_break(step + 1..=trace.last_step(), trace).or(Some(u32::MAX)))
            }
            Command::SeekLine(file, line) => self.go(|trace, _| {
                let place = Place { file: trace.program.id_of(&file)?, line };
                trace.find_line((step + 1..=trace.last_step()).chain(0..=step), &[place])
            }),
            Command::Seek(step) => self.go(|_, _| Some(step)),
            Command::Scrub(step) => self.player.jump(step),
            Command::ScrubToTime(time_ns) => self.run.with_trace(|trace| self.player.jump_to_time(time_ns, trace)),
            Command::Play => self.run.with_trace(|trace| self.player.toggle_playing(trace)),
            Command::Bookmark => self.player.toggle_bookmark(),
            Command::LoopFrom => self.run.with_trace(|trace| self.player.set_loop(Some(step), None, trace)),
            Command::LoopTo => self.run.with_trace(|trace| self.player.set_loop(None, Some(step), trace)),
            Command::ClearLoop => self.player.looped = None,
        }
    }

    pub(super) fn is_secret(&self) -> bool {
        self.course.is_secret(&self.workspace.settings)
    }

    /// Whether the run is best watched by the clock. A lesson has its own pace.
    pub(super) fn is_lively(&self) -> bool {
        match self.workspace.settings.mode {
            Mode::Playground => self.stage.spans().is_lively && !self.course.is_the_loop,
            Mode::Lessons => self.course.is_for_trying(),
        }
    }

    fn restart(&mut self) {
        if !self.is_secret() {
            self.player.landing = Landing::Play;
        }
    }

    fn go(&mut self, find: impl FnOnce(&Trace, &Player) -> Option<u32>) {
        if let Some(step) = self.run.with_trace(|trace| Some(find(trace, &self.player)?.min(trace.last_step()))) {
            self.player.seek(step.min(self.course.horizon(&self.workspace.settings).unwrap_or(step)));
        }
    }

    /// Adds what a notice says is missing.
    fn remedy(&mut self, Notice { kind, subject }: Notice) {
        let other_host = self.run.with_trace(|trace| trace.host.other());
        let program = self.program_mut();
        match kind {
            NoticeKind::OtherHost => program.host = Some(other_host),
            NoticeKind::MissingElement | NoticeKind::MissingTarget if program.syntax() == Syntax::Html => {
                let at = program
                    .source
                    .to_ascii_lowercase()
                    .find("<body")
                    .and_then(|body| Some(body + program.source[body..].find('>')? + 1));
                program.source.insert_str(at.unwrap_or(0), &markup_for(&subject));
            }
            NoticeKind::MissingElement | NoticeKind::MissingTarget => program.page += &markup_for(&subject),
            NoticeKind::MissingFile => self.add_file(FileKey::Named(subject)),
            NoticeKind::Outside => self.allow_folder_of(&subject),
            NoticeKind::MadeUpReply => program.network.push(Route { url: subject, fails: true, ..Route::default() }),
            NoticeKind::DefaultReply | NoticeKind::NoSuchHost
                if program.network.iter().all(|route| route.url != subject) =>
            {
                program.network.push(Route { url: subject, ..Route::default() });
            }
            _ => {}
        }
        match kind {
            NoticeKind::DefaultReply | NoticeKind::NoSuchHost | NoticeKind::Dialog | NoticeKind::NoServer => {
                self.dialog = Some(Dialog::Setup)
            }
            NoticeKind::MissingElement | NoticeKind::MissingTarget => self.side.open(Pane::Page),
            _ => {}
        }
    }

    /// Changes which document is shown.
    pub(super) fn switch(&mut self, change: impl FnOnce(&mut Self)) {
        self.note_place();
        change(self);
        self.show_document();
    }

    pub(super) fn show_document(&mut self) {
        let snippet = self.workspace.snippet();
        self.player = match self.workspace.settings.mode {
            Mode::Playground => {
                Player::resuming(snippet.playhead, snippet.bookmarks.clone(), snippet.all_breakpoints())
            }
            Mode::Lessons => Player::default(),
        };
        self.timeline.fit();
        self.side.forget_closing();
        self.side.is_page_large = None;
        self.selection = None;
        self.editor.open(self.document());
        self.course.forget_run();
        (self.course.is_the_loop, self.held_remark) = (false, None);
        self.workspace.settings.export.style.lines = None;
        self.watch_files();
        self.run.replace(self.program().clone());
    }

    /// Records again if the program has changed.
    pub(super) fn follow_program(&mut self) {
        if self.run.is_outdated(self.program()) {
            self.run.update(self.program().clone());
        }
    }

    /// What happens between frames by itself: a recording arrives, the playhead moves on, an export ends.
    pub(super) fn advance(&mut self, context: &Context) {
        self.follow_program();
        self.hold_remark();
        let was_at_end = self.run.with_trace(|trace| trace.outcome.is_some() && self.player.step == trace.last_step())
            && !self.player.is_anchored();
        let live_ns = self.player.time_ns.filter(|_| self.player.is_playing);
        let awaited_ns = match self.player.landing {
            Landing::Action(at_ms) => u64::from(at_ms) * NS_PER_MS,
            _ => self.player.acted_ns.or(live_ns).unwrap_or(0),
        };
        if self.run.poll(context, awaited_ns) {
            self.player.time_ns = self.player.acted_ns.take().or(self.player.time_ns);
            self.selection = None;
            self.player.keep_place();
            if live_ns.is_none() {
                self.timeline.fit();
            }
            self.course.forget_run();
            self.look_for_missing_files();
            if was_at_end && live_ns.is_none() && self.player.landing == Landing::Stay {
                self.player.landing = Landing::End;
            }
        }
        self.follow_course();
        self.follow_remarks();
        self.follow_draft();
        let (is_current, is_secret) = (!self.run.is_waiting(), self.is_secret());
        let is_lively = self.is_lively();
        let (player, settings) = (&mut self.player, &self.workspace.settings);
        let horizon = self.course.horizon(settings);
        self.run.with_trace(|trace| {
            if is_current && !is_secret {
                player.land(trace);
            }
            match player.slowdown(is_lively) {
                Some(slowdown) => player.advance_in_time(context, trace, slowdown, horizon, !is_current),
                None => player.advance(context, trace, settings, horizon),
            }
        });
        self.offer_network_table();
        self.finish_export();
        let zoom = super::screen::zoom(context, self.workspace.settings.zoom, self.presenting.is_some());
        if context.zoom_factor() != zoom {
            context.set_zoom_factor(zoom);
        }
    }

    /// When playback gets to where a default reply lacks a field, it pauses at the table that can supply one.
    fn offer_network_table(&mut self) {
        if !self.player.is_playing || self.dialog.is_some() || self.presenting.is_some() {
            return;
        }
        let is_new = |notice: &Notice| {
            notice.kind == NoticeKind::DefaultReply
                && self.program().network.iter().all(|route| route.url != notice.subject)
        };
        let reached = self.run.with_trace(|trace| {
            trace.notices.iter().find(|(step, notice)| *step <= self.player.step && is_new(notice)).cloned()
        });
        if let Some((_, notice)) = reached {
            self.player.is_playing = false;
            self.remedy(notice);
        }
    }
}
