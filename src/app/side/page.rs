//! The page as it was last painted. Using it adds a real user's action at the playhead.

use eframe::egui::{self, Id, Layout, Role, Sense, TextEdit, Ui, WidgetInfo, vec2};

use super::Pane;
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::icons::Icon;
use crate::app::paint::{Canvas, color};
use crate::app::widgets::{faint, named, quiet, row_in, text};
use crate::program::Action;
use crate::scene::{Font, PageView, View};
use crate::tr;
use crate::trace::{ElementKind, NS_PER_MS, PageElement};

/// Past the end of the run, an action comes after a moment's pause, as a person's would.
const PAUSE_MS: u32 = 200;

pub fn has_page(viewer: &Viewer) -> bool {
    !viewer.trace.film.is_empty()
}

pub fn page(ui: &mut Ui, viewer: &mut Viewer, area: egui::Rect, is_large: bool) {
    let (canvas, trace, lang) = (Canvas::new(area, 1.0), viewer.trace, viewer.lang);
    let (page, size_label) =
        (PageView::new(trace, canvas.area), tr!(lang, if is_large { "page-smaller" } else { "page-larger" }));
    // The page runs on between steps, where the diagram's words wait.
    let (at, view) = (viewer.by_the_clock(), View { now_ns: Some(viewer.now_ns), ..viewer.view });
    if has_page(viewer) {
        canvas.paint(ui.painter(), &page.scene(at, view, if is_large { 150.0 } else { 50.0 }).backdrop);
    } else {
        faint(
            &mut ui.new_child(egui::UiBuilder::new().max_rect(area.translate(vec2(0.0, 32.0)))),
            viewer.theme,
            tr!(lang, "page-none"),
        );
    }
    let bar = &mut row_in(ui, canvas.rect(page.bar()).shrink2(vec2(2.0, 0.0)), Layout::right_to_left);
    bar.spacing_mut().item_spacing.x = 0.0;
    viewer.icon_button(
        bar,
        Icon::Close,
        tr!(lang, "close-pane", name = Pane::Page.name(lang)),
        Command::TogglePane(Pane::Page),
    );
    match is_large {
        true => viewer.on_click(quiet(bar, viewer.theme, None, &size_label, false), Command::EnlargePage(false)),
        false => viewer.icon_button(bar, Icon::Previous, size_label, Command::EnlargePage(true)),
    }
    let paper = canvas.rect(page.paper());
    let Some(paint) = trace.film.at(at.index, viewer.now_ns) else {
        if is_large && at.index == 0 && !viewer.is_lesson {
            let place = egui::Rect::from_center_size(paper.center(), vec2(200.0, 40.0));
            let button = egui::Button::new(text(tr!(lang, "start-page"), Font::Bold, 16.0, viewer.theme.on_accent));
            viewer.on_click(ui.put(place, button.fill(color(viewer.theme.accent))), Command::Play);
        }
        return;
    };
    for element in trace.film.elements(paint) {
        let (rect, id) =
            (canvas.rect(page.place(element.rect)).intersect(paper), Id::unique(("page", &element.selector)));
        if !rect.is_positive() {
            continue;
        }
        if element.kind == ElementKind::Field {
            field(ui, viewer, element, rect, id);
            continue;
        }
        let is_button = element.kind == ElementKind::Button;
        let response = ui.interact(rect, id, if is_button { Sense::click() } else { Sense::CLICK });
        let label = if element.text.is_empty() { &element.selector } else { &element.text };
        response.widget_info(|| WidgetInfo::labeled(if is_button { Role::Button } else { Role::Label }, true, label));
        if response.clicked() {
            let offset =
                response.interact_pointer_pos().map(|place| page.locate(canvas.locate(place)) - element.rect.origin());
            act(viewer, element, None, offset.map(|offset| (offset.x as i32, offset.y as i32)));
        }
        if is_button {
            response.on_hover_cursor(egui::CursorIcon::PointingHand);
        }
    }
}

/// It takes the keys unseen, since only a paint may show them. It is ahead of the page while it has the keyboard.
fn field(ui: &mut Ui, viewer: &mut Viewer, element: &PageElement, rect: egui::Rect, id: Id) {
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let mut draft =
        ui.data(|data| data.get_temp::<String>(id)).filter(|_| has_focus).unwrap_or_else(|| element.text.clone());
    let edit = TextEdit::singleline(&mut draft).id(id).frame(egui::Frame::NONE).text_color(egui::Color32::TRANSPARENT);
    let mut unseen = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    unseen.visuals_mut().text_cursor.stroke = egui::Stroke::NONE;
    let response = named(unseen.put(rect, edit), &element.selector);
    if has_focus {
        ui.painter().rect_stroke(rect, 2.0, (2.0, color(viewer.theme.accent)), egui::StrokeKind::Outside);
    }
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if response.changed() || is_entered {
        act(viewer, element, Some(if is_entered { format!("{draft}\n") } else { draft.clone() }), None);
    }
    ui.data_mut(|data| data.insert_temp(id, draft));
}

fn act(viewer: &mut Viewer, element: &PageElement, text: Option<String>, point: Option<(i32, i32)>) {
    let (at, now_ms) = (viewer.trace.seek(viewer.at.index), viewer.now_ns.div_ceil(NS_PER_MS) as u32);
    let is_live = viewer.view.now_ns.is_some();
    let pause = if at.index == at.trace.last_step() && !is_live { PAUSE_MS } else { 0 };
    // Keystrokes come in order, however far the playhead has got.
    let earlier =
        at.trace.program.actions.iter().filter(|action| text.is_some() && action.selector == element.selector);
    let at_ms =
        earlier.map(|action| action.at_ms + if is_live { 1 } else { PAUSE_MS / 2 }).fold(now_ms + pause, u32::max);
    if !viewer.is_secret {
        viewer.commands.push(Command::Act(Action { at_ms, selector: element.selector.clone(), text, point }));
    }
}
