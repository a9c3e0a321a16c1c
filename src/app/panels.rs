//! What stands where in the window. Presenting is the same, with a slimmer bar and larger type.

use eframe::egui::{self, Frame, Margin, Panel, Ui};

use super::command::Command;
use super::paint::color;
use super::store::Mode;
use super::{App, Viewer, dialogs, lessons, messages, screen, top_bar, transport, workbench};
use crate::lesson::Focus;
use crate::scene::{Part, Target, View};

const BAR_HEIGHTS: [f32; 2] = [44.0, 30.0];
const LEAST_WITH_PAGE: f32 = 760.0;
const STAGE_MARGIN: Margin = Margin { left: 14, right: 14, top: 5, bottom: 3 };

impl App {
    pub(super) fn panels(&mut self, ui: &mut Ui) -> Vec<Command> {
        let shared = self.run.shared_trace();
        let trace = shared.read();
        self.prepare_stage(&trace);
        let (lang, theme, settings) = (self.lang(), self.theme, &self.workspace.settings);
        let is_lesson = settings.mode == Mode::Lessons;
        let is_writing = !is_lesson && self.presenting.is_none() && !self.course.is_the_loop;
        let draft = self.workspace.snippet().lesson.as_ref().filter(|_| is_writing);
        let written = draft.and_then(|lesson| self.author.follow(lesson, &trace, self.player.step));
        let page = self.course.page_at(settings.mode, &self.player).or(written.filter(|it| it.1).map(|it| it.0));
        let (pickables, is_writing) = (self.course.pickables(&self.player), draft.is_some());
        let focus: Vec<Focus> = page.map(|page| page.highlight.clone()).unwrap_or_default();
        let highlight: Vec<Part> = page.iter().flat_map(|page| page.parts()).collect();
        let (named, parts) = (self.course.names(settings.mode, self.player.step, lang), self.stage.parts().to_vec());
        let (spans, at) = (self.stage.spans(), self.player.seen(&trace));
        // What is selected is known by its id in one thread.
        if std::mem::replace(&mut self.shown_thread, at.trace.thread) != at.trace.thread {
            self.selection.take_if(|target| !matches!(target, Target::Step(_)));
        }
        let mut viewer = Viewer {
            now_ns: self.player.now_ns(&trace),
            file: self.linked_file().map(|link| link.path.clone()),
            spans: &spans,
            trace: &trace,
            at,
            told: trace.follow(self.player.told()),
            view: View {
                theme,
                lang,
                highlight: &highlight,
                named: &named,
                shows_hidden_microtasks: settings.shows_hidden_microtasks,
                now_ns: self.player.time_ns,
            },
            parts: &parts,
            lang,
            theme,
            run: &self.run,
            focus: &focus,
            is_secret: self.course.is_secret(settings),
            horizon: self.course.horizon(settings),
            pickables: &pickables,
            untaught: if is_lesson && !self.course.is_edited() { self.course.untaught() } else { Vec::new() },
            is_lively: self.is_lively(),
            is_lesson,
            is_presenting: self.presenting.is_some(),
            selection: self.selection,
            can_undo: !self.removals.is_empty(),
            commands: Vec::new(),
        };
        let (document, failure) = (self.document(), self.store.failure().map(|failure| failure.describe(lang)));
        let next_up = self.presenting.as_ref().and_then(|_| self.name_of(&self.neighbour(1)?));
        let Self { workspace, player, course, author, editor, stage, timeline, side, .. } = self;
        let surface = |margin: Margin| Frame::NONE.fill(color(theme.panel)).inner_margin(margin);
        screen::with_least_room(ui, |ui| {
            let bar = Panel::top("top").exact_size(BAR_HEIGHTS[usize::from(viewer.is_presenting)]);
            bar.frame(surface(Margin::symmetric(12, 0))).show(ui, |ui| match viewer.is_presenting {
                true => top_bar::slim(ui, &mut viewer, workspace, course, next_up),
                false => top_bar::show(ui, &mut viewer, workspace, course),
            });
            if is_lesson && course.is_closing {
                let panel = egui::CentralPanel::default().frame(Frame::NONE.fill(color(theme.canvas)));
                return panel.show(ui, |ui| lessons::closing(ui, &mut viewer, course, workspace)).inner;
            }
            let draft = workspace.snippet_mut().lesson.as_mut().filter(|_| is_writing);
            if is_lesson || course.is_the_loop || is_writing {
                let lesson = draft.as_deref().or(course.lesson().filter(|_| is_lesson));
                let band = Panel::bottom("band").exact_size(lessons::band_height(ui, &viewer, lesson));
                band.frame(surface(Margin::ZERO)).show(ui, |ui| match draft {
                    Some(lesson) => author.band(ui, &mut viewer, lesson),
                    None => lessons::band(ui, &mut viewer, course, player),
                });
            }
            let beside = side.contents(&viewer, course, is_writing);
            let widths = if beside.is_page_large { [LEAST_WITH_PAGE; 2] } else { stage.widths() };
            let spare = widths.map(|width| ui.available_width() - width - STAGE_MARGIN.sum().x - beside.width());
            let program = if viewer.is_lesson { &course.program } else { &workspace.snippet().program };
            let fit = workbench::Fit::new(ui, &viewer, program, spare);
            let console = fit
                .panel(ui)
                .frame(surface(Margin::ZERO))
                .show(ui, |ui| workbench::show(ui, &mut viewer, &fit, workspace, course, editor, player));
            if beside.width() > 0.0 {
                let panel = Panel::right("side").resizable(false).exact_size(beside.width());
                panel
                    .frame(surface(Margin::symmetric(12, 6)))
                    .show(ui, |ui| beside.show(ui, &mut viewer, workspace, author));
            }
            let canvas = Frame::NONE.fill(color(theme.canvas)).inner_margin(STAGE_MARGIN);
            egui::CentralPanel::default().frame(canvas).show(ui, |ui| {
                if !player.is_touring() && lessons::question_stage(ui, &mut viewer, course) {
                    return;
                }
                let strip = Panel::bottom("strip").show_separator_line(false).frame(Frame::NONE);
                timeline.set_defaults(
                    &viewer,
                    ui.available_height() - transport::height(&viewer, 0.0) - stage.least_height(),
                );
                let is_open = timeline.is_open() || course.calls_for(viewer.is_lesson, Focus::Timeline);
                strip
                    .exact_size(
                        transport::height(&viewer, timeline.height(&viewer, is_open))
                            + lessons::task_height(course) * f32::from(viewer.is_lesson),
                    )
                    .show(ui, |ui| {
                        if !lessons::question_strip(ui, &mut viewer, course, player.is_touring()) {
                            transport::show(ui, &mut viewer, player, &workspace.settings, timeline, is_open, &beside);
                        }
                    });
                match beside.is_page_large {
                    true => super::stage::Stage::show_with_page(ui, &mut viewer),
                    false => stage.show(ui, &mut viewer, player, console.inner),
                }
            });
        });
        self.presenting.iter().for_each(|presenting| presenting.cover(ui.ctx(), lang));
        messages::show(ui.ctx(), &mut viewer, &mut self.message, failure, self.export.progress());
        self.dialog.take_if(|dialog| {
            let program = if viewer.is_lesson { &course.program } else { &workspace.snippet().program };
            let surroundings =
                dialogs::Surroundings { document, program: program.clone(), course, player, parts: &parts };
            !dialog.show(ui.ctx(), &mut viewer, workspace, &surroundings, &self.export)
        });
        viewer.commands
    }

    fn prepare_stage(&mut self, trace: &crate::trace::Trace) {
        let (settings, course) = (&self.workspace.settings, &self.course);
        self.stage.prepare(trace, |used| {
            let (mut parts, pointed_at) = match settings.mode {
                Mode::Lessons => course.parts(used),
                Mode::Playground => match &self.workspace.snippet().lesson {
                    Some(lesson) if !lesson.parts.is_empty() => (lesson.parts_for(trace), Vec::new()),
                    _ => ([used, &settings.added_parts].concat(), Vec::new()),
                },
            };
            parts.retain(|part| !settings.hidden_parts.contains(part));
            Part::ALL.into_iter().filter(|part| parts.contains(part) || pointed_at.contains(part)).collect()
        });
    }
}
