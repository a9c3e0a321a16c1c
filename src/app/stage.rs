//! The diagram in the window: kept fitted to its room, moved between steps, and answering to the pointer.

use std::sync::Arc;

use eframe::egui::{
    self, Id, Popup, PopupCloseBehavior, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::command::Command;
use super::paint::{Canvas, color};
use super::player::Player;
use super::{Viewer, screen, style};
use crate::program::Program;
use crate::scene::{self, Diagram, Font, GLANCE_WIDTH, Parcel, Part, Rect, Scene, Target, View, Zone};
use crate::tr;
use crate::trace::{Event, Snapshot, Spans, Trace, Work};

#[derive(Default)]
pub struct Stage(Option<Fitted>);

struct Fitted {
    /// Which run this is for, and how much of it had been recorded.
    program: Arc<Program>,
    steps: usize,
    workers: usize,
    used: Vec<Part>,
    parts: Vec<Part>,
    diagram: Diagram,
    spans: Arc<Spans>,
}

impl Stage {
    /// `choose` is given the parts that the run uses, and returns those to show.
    pub fn prepare(&mut self, trace: &Trace, choose: impl FnOnce(&[Part]) -> Vec<Part>) {
        // A run that is still growing is looked over again each time that it has doubled.
        let is_current = |fitted: &Fitted| {
            let steps = trace.steps.len();
            Arc::ptr_eq(&fitted.program, &trace.program)
                && fitted.workers == trace.workers.len()
                && (fitted.steps == steps || (trace.outcome.is_none() && steps < 2 * fitted.steps))
        };
        let known = self.0.take().filter(is_current);
        let used = known.as_ref().map_or_else(|| Part::used_by(trace), |fitted| fitted.used.clone());
        let parts = choose(&used);
        self.0 = known.filter(|fitted| fitted.parts == parts).or_else(|| {
            let diagram = Diagram::new(trace, &parts);
            Some(Fitted {
                program: trace.program.clone(),
                steps: trace.steps.len(),
                workers: trace.workers.len(),
                used,
                parts,
                diagram,
                spans: Spans::of(trace).into(),
            })
        });
    }

    pub fn parts(&self) -> &[Part] {
        self.0.as_ref().map_or(&[], |fitted| &fitted.parts)
    }

    pub fn spans(&self) -> Arc<Spans> {
        self.0.as_ref().map_or_else(Arc::default, |fitted| fitted.spans.clone())
    }

    /// The page as the subject, with the diagram in its compact form.
    pub fn show_with_page(ui: &mut Ui, viewer: &mut Viewer) {
        let room = ui.available_rect_before_wrap().shrink2(vec2(0.0, 5.0));
        let scale = if viewer.is_presenting { (room.width() / 750.0).clamp(1.0, 1.3) } else { 1.0 };
        let (page, beside) = room.split_left_right_at_x(room.right() - GLANCE_WIDTH * scale);
        super::side::page(ui, viewer, page.with_max_x(page.right() - 12.0), true);
        let (canvas, view) =
            (Canvas::new(beside, (scale * 14.0).floor() / 14.0), View { now_ns: Some(viewer.now_ns), ..viewer.view });
        canvas.paint(ui.painter(), &scene::glance(viewer.by_the_clock(), canvas.area, view).backdrop);
        ui.interact(beside, Id::unique("diagram"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, viewer.lang.describe_state(viewer.at)));
        if viewer.run.is_stale() {
            veil(ui, viewer, room);
        }
    }

    pub fn least_height(&self) -> f32 {
        self.0.as_ref().map_or(0.0, |fitted| fitted.diagram.least_size()[1])
    }

    /// The least, and a fair one.
    pub fn widths(&self) -> [f32; 2] {
        self.0.as_ref().map_or([0.0; 2], |Fitted { diagram, .. }| [diagram.least_size()[0], diagram.fair_width()])
    }

    /// `next_line` is where the console will put the next line that is printed.
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer, player: &Player, next_line: egui::Pos2) {
        let Some(Fitted { diagram, .. }) = &mut self.0 else { return };
        let (screen, least) = (ui.available_rect_before_wrap(), diagram.least_size().into());
        screen::with_room(ui, "stage", least, |ui| {
            // In steps, to spare the font atlas.
            let canvas =
                Canvas::new(ui.max_rect(), (diagram.enlargement(ui.max_rect().size().into()) * 14.0).floor() / 14.0);
            diagram.fit(canvas.area);
            let scene_at = |at: Snapshot| {
                let mut scene = diagram.scene(at, viewer.view);
                scene.printed = at
                    .console()
                    .last()
                    .map(|(_, line)| Parcel::new(at.console().len(), &line.visible(), canvas.locate(next_line), 0.0));
                scene
            };
            let here = scene_at(viewer.at);
            let moving =
                player.motion.map(|(from, t)| match (scene_at(viewer.at.moved_to(from)), from < viewer.at.index) {
                    (earlier, true) => scene::tween(&earlier, &here, t, viewer.theme),
                    (later, false) => scene::tween(&here, &later, 1.0 - t, viewer.theme),
                });
            // A printed line flies out of the stage, to the console.
            let mut painter = ui.painter().clone();
            if screen.contains_rect(ui.max_rect()) {
                painter.set_clip_rect(ui.ctx().content_rect());
            }
            canvas.paint(&painter, &moving.as_ref().unwrap_or(&here).shapes(viewer.theme));

            let background = ui.interact(ui.max_rect(), Id::unique("diagram"), Sense::CLICK);
            background.widget_info(|| WidgetInfo::labeled(Role::Image, true, viewer.lang.describe_state(viewer.at)));
            if let Some((area, _)) =
                here.hit_areas().find(|(_, target)| Some(*target) == player.watched.map(Target::Thread))
            {
                let corner = canvas.rect(area).right_top();
                ui.painter().circle(
                    corner + vec2(-3.0, 3.0),
                    6.0,
                    color(viewer.theme.accent),
                    Stroke::new(2.0, color(viewer.theme.canvas)),
                );
            }
            viewer.commands.extend(background.clicked().then_some(Command::Select(None)));
            respond(ui, viewer, canvas, &here, Some(diagram), moving.is_none());
            super::lessons::pick_cards(ui, viewer, canvas, &here, diagram.stack_area());
        });
        if viewer.run.is_stale() {
            veil(ui, viewer, screen);
        }
    }
}

/// Says that the picture is not of the code in the editor.
fn veil(ui: &Ui, viewer: &Viewer, area: egui::Rect) {
    let (painter, theme, hue) = (ui.painter(), viewer.theme, color(viewer.theme.hue(Work::Task)));
    painter.rect_filled(area, 0.0, color(theme.canvas.faded(0.55)));
    let label = painter.layout_no_wrap(tr!(viewer.lang, "stale"), style::font(Font::Bold, 13.0), hue);
    let place = egui::Rect::from_center_size(area.center_top() + vec2(0.0, 14.0), label.size());
    painter.rect(place.expand2(vec2(12.0, 5.0)), 12.0, color(theme.raised), Stroke::new(1.0, hue), StrokeKind::Inside);
    ui.interact(place, Id::unique("stale"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, label.text()));
    painter.galley(place.min, label, hue);
}

/// Makes cards and headings answer to the pointer and the keyboard. With a `diagram`, its piles open.
fn respond(ui: &mut Ui, viewer: &mut Viewer, canvas: Canvas, scene: &Scene, diagram: Option<&Diagram>, is_still: bool) {
    let hovered = super::side::hovered_object(ui.ctx()).map(Target::Object);
    for (index, (area, target)) in scene.hit_areas().enumerate() {
        let (rect, id) = (canvas.rect(area), Id::unique(("stage", diagram.is_some(), index)));
        let response = ui.interact(rect, id, Sense::click()).on_hover_cursor(egui::CursorIcon::PointingHand);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label(viewer, scene, area, target)));
        if is_still && ([viewer.selection, hovered].contains(&Some(target)) || response.has_focus()) {
            ui.painter().rect_stroke(rect, 7.0, Stroke::new(2.0, color(viewer.theme.text)), StrokeKind::Outside);
        }
        let is_cut = || scene.tiles.iter().any(|tile| tile.rect == area && tile.is_cut(viewer.theme));
        let response = match response.hovered() && (matches!(target, Target::Object(_) | Target::Thread(_)) || is_cut())
        {
            true => response.on_hover_text(label(viewer, scene, area, target)),
            false => response,
        };
        if let (Target::More(zone), Some(diagram)) = (target, diagram) {
            let popup = Popup::from_toggle_button_response(&response).id(Id::unique((zone, area.x as i32)));
            popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| opened(ui, viewer, diagram, zone));
        } else if response.double_clicked() {
            viewer.commands.extend(moment_of(viewer, target).map(Command::Seek));
        } else if response.clicked() && !matches!(target, Target::More(_)) {
            viewer.commands.push(Command::Select(Some(target)));
        }
    }
}

fn opened(ui: &mut Ui, viewer: &mut Viewer, diagram: &Diagram, zone: Zone) {
    let width = if zone == Zone::Promises { 720.0 } else { 280.0 };
    ui.set_width(width);
    ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).show(ui, |ui| {
        let canvas = Canvas::new(egui::Rect::from_min_size(ui.cursor().min, vec2(width, 0.0)), 1.0);
        let (scene, height) = diagram.opened(viewer.at, zone, canvas.area, viewer.view);
        ui.allocate_space(vec2(width, height));
        canvas.paint(ui.painter(), &scene.shapes(viewer.theme));
        respond(ui, viewer, canvas, &scene, None, true);
    });
}

fn label(viewer: &Viewer, scene: &Scene, area: Rect, target: Target) -> String {
    let (lang, trace) = (viewer.lang, viewer.at.trace);
    match (target, scene.tiles.iter().find(|tile| tile.rect == area)) {
        (_, Some(tile)) if tile.note.is_empty() => tile.title.clone(),
        (_, Some(tile)) => format!("{}, {}", tile.title, tile.note),
        (Target::Part(part), _) => tr!(lang, "what-is", name = part.name(trace.host, lang)),
        (Target::Thread(thread), _) => tr!(lang, "watch-thread", thread = lang.thread_title(thread)),
        (Target::Object(promise), _) => {
            format!("{}, {}", trace.object_name(promise), lang.promise_summary(viewer.at, promise))
        }
        _ => tr!(lang, "show-all"),
    }
}

/// The step at which a card runs, a call began, or a promise settles.
pub fn moment_of(viewer: &Viewer, target: Target) -> Option<u32> {
    let trace = viewer.at.trace;
    let step = match target {
        Target::Card(card) => {
            let turns = trace.turns[trace.turn_index(viewer.at.index)..].iter();
            let mut runs = turns.filter(|turn| matches!(trace.step(turn.from).event, Event::Dequeue(_)));
            runs.find(|turn| turn.job.is_some_and(|job| trace.jobs[job].job.card == Some(card)))?.from
        }
        Target::Frame(frame) => trace.frames[frame].steps.start,
        Target::Object(object) => trace
            .promise(object)
            .and_then(|promise| promise.settled)
            .map_or(trace.objects[object].seen_at, |(step, _)| step),
        Target::Step(step) => step,
        Target::Thread(thread) => viewer.trace.thread(thread).turns.get(1)?.from,
        Target::Part(_) | Target::More(_) | Target::Line(_) => return None,
    };
    viewer.horizon.is_none_or(|horizon| step <= horizon).then_some(step)
}
