//! What only a presenter has: a clicker, a running order, a spotlight and a blank screen.

use eframe::egui::{self, Color32, Context, Id, LayerId, Mesh, Order, Vec2, ViewportCommand};

use super::App;
use super::command::Command;
use super::store::{Document, Mode};
use crate::trace::Direction;

const SPOT_RADIUS: f32 = 105.0;
const SPOT_EDGE: f32 = 22.0;

#[derive(Default)]
pub struct Presenting {
    pub is_blank: bool,
    pub has_spotlight: bool,
    /// One question of a class's results is gone over, and then those come back.
    pub is_from_results: bool,
}

impl Presenting {
    /// Darkens all of the screen, or all but a circle around the pointer.
    pub fn cover(&self, context: &Context, lang: crate::text::Lang) {
        let screen = context.content_rect();
        if self.is_blank {
            // It takes the clicks too, so that nothing changes unseen.
            egui::Area::new(Id::unique("blank")).order(Order::Tooltip).fade_in(false).fixed_pos(screen.min).show(
                context,
                |ui| {
                    let response = ui.allocate_rect(screen, egui::Sense::click_and_drag());
                    let label = crate::tr!(lang, "screen-is-blank");
                    response
                        .on_hover_cursor(egui::CursorIcon::None)
                        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &label));
                    ui.painter().rect_filled(screen, 0.0, Color32::BLACK);
                },
            );
        } else if let Some(pointer) = context.pointer_latest_pos().filter(|_| self.has_spotlight) {
            let (mut mesh, dark, corners) = (Mesh::default(), Color32::from_black_alpha(175), 64);
            let rings = [
                (SPOT_RADIUS, Color32::TRANSPARENT),
                (SPOT_RADIUS + SPOT_EDGE, dark),
                (2.0 * screen.size().length(), dark),
            ];
            for corner in 0..corners {
                let way = Vec2::angled(corner as f32 / corners as f32 * std::f32::consts::TAU);
                rings.into_iter().for_each(|(radius, ink)| mesh.colored_vertex(pointer + way * radius, ink));
                for [here, next] in [0, 1].map(|ring| [3 * corner + ring, 3 * ((corner + 1) % corners) + ring]) {
                    mesh.add_triangle(here, here + 1, next);
                    mesh.add_triangle(next, here + 1, next + 1);
                }
            }
            context.layer_painter(LayerId::new(Order::Foreground, Id::unique("spotlight"))).add(mesh);
        }
    }
}

impl App {
    pub(super) fn toggle_presenting(&mut self, context: &Context) {
        if self.presenting.as_ref().is_some_and(|presenting| presenting.is_from_results) {
            self.show_results();
        }
        self.presenting = self.presenting.is_none().then(Default::default);
        self.message.take_if(|message| message.is_passing);
        context.memory_mut(|memory| memory.stop_text_input());
        context.send_viewport_cmd(ViewportCommand::Fullscreen(self.presenting.is_some()));
    }

    /// A clicker's key steps through the run. In a lesson it also reveals answers, and turns each page as it gets there.
    pub(super) fn click_on(&mut self, direction: Direction, context: &Context) {
        let (step, is_forward) = (self.player.step, direction == Direction::Forward);
        let next = self.run.with_trace(|trace| trace.next_stop(step, self.workspace.settings.granularity, direction));
        let page =
            self.course.page_within(step, next, direction).filter(|_| self.workspace.settings.mode == Mode::Lessons);
        let command = match page {
            _ if is_forward && (self.is_secret() || self.player.is_touring()) => Command::NextPage,
            Some(_) if is_forward => Command::NextPage,
            Some(_) => Command::PreviousPage,
            None if is_forward => Command::StepForward,
            None => Command::StepBack,
        };
        context.memory_mut(|memory| memory.stop_text_input());
        self.apply(command, context);
    }

    /// The document that is `by` places on in the running order. With none, lessons and snippets keep their own order.
    pub(super) fn neighbour(&self, by: isize) -> Option<Document> {
        let (current, chosen) = (self.document(), &self.workspace.settings.running_order);
        let order: Vec<Document> = match current {
            _ if self.presenting.as_ref().is_some_and(|presenting| presenting.is_from_results) => Vec::new(),
            _ if !chosen.is_empty() => {
                chosen.iter().filter(|document| self.name_of(document).is_some()).cloned().collect()
            }
            Document::Snippet(_) => {
                self.workspace.snippets.iter().map(|snippet| Document::Snippet(snippet.id.clone())).collect()
            }
            Document::Lesson(_) => self.course.files().map(|file| Document::Lesson(file.key())).collect(),
        };
        let index = order
            .iter()
            .position(|document| *document == current)
            .map_or(Some(0), |index| index.checked_add_signed(by));
        order.into_iter().nth(index?)
    }

    pub(super) fn name_of(&self, document: &Document) -> Option<String> {
        super::dialogs::document_name(document, &self.workspace, &self.course)
    }

    /// From its beginning.
    pub(super) fn start_document(&mut self, document: &Document) {
        self.open_document(document);
        match document {
            Document::Snippet(_) => self.player.jump(0),
            Document::Lesson(_) => self.turn_page(|_| 0, false),
        }
    }

    pub(super) fn open_document(&mut self, document: &Document) {
        match document {
            _ if *document == self.document() => {}
            Document::Snippet(id) => self.switch(|app| {
                app.workspace.select(id);
                app.workspace.settings.mode = Mode::Playground;
            }),
            Document::Lesson(key) if self.course.files().any(|file| file.key() == *key) => {
                self.open_lesson(|file| file.key() == *key)
            }
            Document::Lesson(path) => self.open_path(path.as_ref()),
        }
    }
}
