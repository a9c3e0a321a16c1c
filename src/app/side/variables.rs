//! The selected call's variables by scope, and the heap that they point into.

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{self, Context, Id, Label, Sense, Shape, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::widgets::{code, faint, section};
use crate::scene::Target;
use crate::text::{grouped, slug};
use crate::tr;
use crate::trace::{self, ObjectId, ObjectKind, ScopeRole, StackEntry, Value, Work};

const MOST_ROWS: usize = 100;
const MOST_OBJECTS: usize = 30;
const MOST_DEPTH: usize = 8;

/// The object whose reference the pointer was over in the last frame.
pub fn hovered_object(context: &Context) -> Option<ObjectId> {
    let (object, pass) = context.data(|data| data.get_temp::<(ObjectId, u64)>(Id::unique("hovered object")))?;
    (pass + 1 >= context.cumulative_pass_nr()).then_some(object)
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let (at, trace, lang, theme) = (viewer.at, viewer.at.trace, viewer.lang, viewer.theme);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 19.0;
    let suspended = at.suspended().take(1_000).map(|suspension| trace.suspension_point(suspension));
    let selected = at.stack().chain(suspended).find(|entry| viewer.selection == Some(Target::Frame(entry.frame)));
    let entry: Option<StackEntry> =
        selected.or_else(|| at.stack().find(|entry| trace.frames[entry.frame].activation.is_some()));
    // With an empty stack, the top level's variables are still there.
    let innermost = entry.and_then(|entry| entry.scope).or_else(|| at.top_level_scope());
    entry.inspect(|entry| {
        _ = ui.add(Label::new(code(trace.call_label(entry.frame), theme.hue(Work::Script))).truncate())
    });
    let views = innermost.map(|innermost| at.scopes(innermost)).unwrap_or_default();
    if views.is_empty() {
        faint(ui, theme, tr!(lang, "no-variables"));
    }
    for view in views {
        ui.add_space(5.0);
        let owner = if view.role == ScopeRole::Closure { trace.site_label(view.owner) } else { String::new() };
        section(ui, theme, tr!(lang, &format!("scope-{}", slug(view.role)), owner = owner));
        for (slot, binding) in view.bindings.iter().take(MOST_ROWS).enumerate() {
            row(
                ui,
                viewer,
                Id::unique((view.id, slot)),
                Row { name: binding.name, value: binding.value, is_changed: binding.changed, depth: 0 },
            );
        }
    }
    let chosen = if let Some(Target::Object(object)) = viewer.selection {
        Some(object).filter(|object| trace.objects[*object].seen_at <= at.index)
    } else {
        None
    };
    let mut objects: Vec<ObjectId> = [at.own_objects(), at.promises()]
        .iter()
        .flat_map(|all| all.iter().rev().take(MOST_OBJECTS))
        .copied()
        .chain(chosen)
        .collect();
    objects.sort_by_key(|object| (Some(*object) != chosen, *object));
    objects.dedup();
    if !objects.is_empty() {
        ui.add_space(9.0);
        section(ui, theme, tr!(lang, "part-heap"));
    }
    for object in objects {
        row(
            ui,
            viewer,
            Id::unique(("heap", object)),
            Row { name: "", value: Some(Value::Object(object)), is_changed: false, depth: 0 },
        );
    }
}

/// One value, which can be opened if it is an object.
pub fn value_row(ui: &mut Ui, viewer: &mut Viewer, name: &str, value: Option<Value>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 19.0;
    row(ui, viewer, Id::unique(("value", name)), Row { name, value, is_changed: false, depth: 0 });
}

struct Row<'r> {
    name: &'r str,
    /// `None` is uninitialised.
    value: Option<Value>,
    is_changed: bool,
    depth: usize,
}

fn row(ui: &mut Ui, viewer: &mut Viewer, id: Id, row: Row) {
    let object = if let Some(Value::Object(object)) = row.value { Some(object) } else { None };
    let has_contents =
        |object: &ObjectId| viewer.at.size(*object) > 0 || viewer.at.trace.objects[*object].kind == ObjectKind::Promise;
    match object.filter(has_contents).filter(|_| row.depth < MOST_DEPTH) {
        Some(object) => {
            ui.spacing_mut().indent = 12.0;
            let header = CollapsingState::load_with_default_open(ui.ctx(), id, false)
                .show_header(ui, |ui| line(ui, viewer, &row, Some(object)));
            let (toggle, ..) = header.body(|ui| contents(ui, viewer, id, object, row.depth + 1));
            crate::app::widgets::named(
                toggle,
                tr!(
                    viewer.lang,
                    "expand",
                    name = if row.name.is_empty() { viewer.at.trace.object_name(object) } else { row.name.into() }
                ),
            );
        }
        None => {
            _ = ui.horizontal(|ui| {
                ui.add_space(12.0);
                line(ui, viewer, &row, object);
            })
        }
    }
}

fn line(ui: &mut Ui, viewer: &mut Viewer, row: &Row, object: Option<ObjectId>) {
    let (theme, background) = (viewer.theme, ui.painter().add(Shape::Noop));
    let value = row.value.map_or_else(|| tr!(viewer.lang, "uninitialised"), |value| viewer.at.describe(value));
    // Two names for one object show the same number; a promise has its own in its name.
    let identity = object
        .and_then(|object| viewer.at.own_objects().binary_search(&object).ok())
        .map(|index| format!("@{} ", index + 1))
        .unwrap_or_default();
    let name = if row.name.is_empty() { String::new() } else { format!("{}: ", row.name) };
    let ink = if row.value.is_none() { theme.faint } else { theme.text };
    let mut job = egui::text::LayoutJob::default();
    for (part, ink) in [(name, theme.secondary), (identity, theme.hue(Work::Api)), (value, ink)] {
        code(part, ink).append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    let response =
        ui.add(Label::new(job).truncate().sense(if object.is_some() { Sense::click() } else { Sense::hover() }));
    let is_lit =
        object.is_some() && (hovered_object(ui.ctx()) == object || viewer.selection == object.map(Target::Object));
    if is_lit || row.is_changed {
        let tint = if is_lit { theme.highlight } else { theme.hue(Work::Frame) };
        ui.painter().set(
            background,
            Shape::rect_filled(response.rect.expand2(egui::vec2(3.0, 1.5)), 3.0, color(tint.faded(0.22))),
        );
    }
    if let Some(object) = object {
        if response.hovered() {
            let pass = ui.ctx().cumulative_pass_nr();
            ui.data_mut(|data| data.insert_temp(Id::unique("hovered object"), (object, pass)));
        }
        viewer.on_click(response, Command::Select(Some(Target::Object(object))));
    }
}

fn contents(ui: &mut Ui, viewer: &mut Viewer, id: Id, object: ObjectId, depth: usize) {
    let (at, trace, lang) = (viewer.at, viewer.at.trace, viewer.lang);
    let promise = trace.promise(object);
    if promise.is_some() {
        faint(ui, viewer.theme, lang.promise_summary(at, object));
    }
    let mut shown = 0;
    for entry in at.entries(object) {
        let name = match trace.objects[object].kind {
            ObjectKind::Set | ObjectKind::Promise => String::new(),
            ObjectKind::Map => at.brief(entry.key),
            _ => at.key_name(entry.key),
        };
        row(
            ui,
            viewer,
            id.with(shown),
            Row { name: &name, value: Some(entry.value), is_changed: entry.changed_at == at.index, depth },
        );
        shown += 1;
    }
    match (trace.objects[object].kind, at.size(object).saturating_sub(shown)) {
        (_, 0) => {}
        (ObjectKind::Plain, _) => _ = faint(ui, viewer.theme, "…"),
        (_, hidden) => _ = faint(ui, viewer.theme, tr!(lang, "more", count = grouped(hidden as u64))),
    }
    let waiting = promise
        .filter(|_| at.promise_state(object) == trace::PromiseState::Pending)
        .map_or(&[][..], |promise| at.reactions(promise));
    for card in waiting.iter().take(MOST_OBJECTS) {
        let label =
            code(format!("→ {}", lang.card_title(trace, trace.cards[*card].card)), viewer.theme.hue(Work::Microtask));
        viewer.on_click(
            ui.add(Label::new(label).truncate().sense(Sense::click())),
            Command::Select(Some(Target::Card(*card))),
        );
    }
}
