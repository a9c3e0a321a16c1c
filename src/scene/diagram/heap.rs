//! Variables, and the objects that they refer to.

use super::super::path::Path;
use super::super::tile::{ROW_HEIGHT, TILE_GAP};
use super::floor::under_heading;
use super::fold::Crowd;
use super::{Drawing, HEADING, MOST_LISTED, Part, Rect, Stroke, Target, Tile, Zone};
use crate::scene::{Key, Look};
use crate::tr;
use crate::trace::*;

/// Between a variable and its object.
const ARROW_ROOM: f32 = 36.0;
/// For the arrows from one object to another.
const LOOP_ROOM: f32 = 24.0;
/// Whose variables are looked at, from the top of the stack.
const MOST_CALLS: usize = 6;
const MOST_VARIABLES: usize = 40;

/// A variable in reach.
struct InReach<'t> {
    scope: ScopeId,
    slot: u32,
    owner: SiteId,
    binding: Binding<'t>,
}

impl<'d> Drawing<'d> {
    pub(super) fn heap(&mut self, mut area: Rect) {
        let hue = self.theme.secondary;
        area.w = area.w.min(620.0);
        let mut names = area.cut_left(((area.w - ARROW_ROOM) * 0.42).floor(), ARROW_ROOM.min(area.w * 0.1));
        self.titled(&tr!(self.lang, "tab-variables"), Part::Heap, Rect { h: HEADING, ..names }, hue, None);
        self.heading(Part::Heap, area, hue, None);
        (names, area) = (under_heading(names), under_heading(area));
        area.cut_right(LOOP_ROOM, 0.0);

        let (height, first) = (if area.h > 280.0 { ROW_HEIGHT + 8.0 } else { ROW_HEIGHT }, self.scene.tiles.len());
        let [variables, objects] =
            [self.variables(), self.objects()].map(|crowd| self.fold_column(crowd, area.h, height));
        for (folded, mut room) in [(variables, names), (objects, area)] {
            if folded.items.is_empty() {
                self.vacancy(Rect { h: height, ..room }, &tr!(self.lang, "none"));
            }
            self.set_out(folded, self.theme.faint, |is_pile| {
                room.cut_top(if is_pile { ROW_HEIGHT } else { height }, TILE_GAP)
            });
        }
        let tiles = self.scene.tiles[first..].to_vec();
        let filled = tiles.iter().map(|tile| tile.rect).fold(Rect { h: height, ..names.union(area) }, Rect::union);
        self.point_at(Part::Heap, filled.inset(-2.0, -2.0));
        self.references(&tiles);
        for variable in tiles.iter().filter(|tile| tile.zone == Zone::Variables && tile.target.is_some()) {
            if let Some(object) = tiles.iter().find(|tile| tile.zone == Zone::Heap && tile.target == variable.target) {
                let (from, to) =
                    ([variable.rect.right(), variable.rect.center()[1]], [object.rect.x, object.rect.center()[1]]);
                let stroke = Stroke::solid(1.5, self.theme.hue(Work::Script));
                self.scene.fill(Rect::around([from[0] + 1.0, from[1]], 3.5), 3.5, stroke.color);
                self.scene.arrow(&Path::swerve(from, to), stroke);
            }
        }
    }

    /// From each object to those that it holds.
    fn references(&mut self, tiles: &[Tile]) {
        let objects = tiles
            .iter()
            .filter_map(|tile| if let Key::Object(object) = tile.key { Some((object, tile.rect)) } else { None });
        for (holder, from) in objects.clone() {
            let held = self.at.entries(holder);
            for (lane, (object, to)) in objects.clone().enumerate() {
                if object != holder
                    && self.is_data(object)
                    && held.iter().any(|entry| entry.value == Value::Object(object))
                {
                    let (x, [start, end]) =
                        (to.right() + 13.0 + (lane % 3) as f32 * 4.5, [from.center()[1] + 5.0, to.center()[1] - 4.0]);
                    let way = Path::rounded(&[[from.right(), start], [x, start], [x, end], [to.right(), end]], 4.0);
                    self.scene.arrow(&way, Stroke::solid(1.25, self.theme.faint));
                }
            }
        }
    }

    /// The innermost first. Declared functions are left out: the code shows them.
    fn in_reach(&self) -> Vec<InReach<'d>> {
        let innermost =
            self.at.stack().take(MOST_CALLS).filter_map(|entry| entry.scope).chain(self.at.top_level_scope());
        let mut found: Vec<InReach> = Vec::new();
        for view in innermost.flat_map(|scope| self.at.scopes(scope)) {
            let is_new = found.iter().all(|known| known.scope != view.id);
            let is_data = |binding: &Binding| match binding.value {
                Some(Value::Object(object)) => self.is_data(object),
                value => value.is_some_and(|value| value != Value::Undefined),
            };
            let bindings = (0..).zip(view.bindings).filter(|(_, binding)| is_new && is_data(binding));
            let room = MOST_VARIABLES - found.len();
            found.extend(bindings.take(room).map(|(slot, binding)| InReach {
                scope: view.id,
                slot,
                owner: view.owner,
                binding,
            }));
        }
        found
    }

    fn is_data(&self, object: ObjectId) -> bool {
        use ObjectKind::*;
        matches!(self.trace.objects[object].kind, Plain | Array | Map | Set | Opaque)
    }

    /// Those that refer to an object come first.
    pub(super) fn variables(&self) -> Crowd<'_> {
        let mut variables = self.in_reach();
        variables.sort_by_key(|variable| (!matches!(variable.binding.value, Some(Value::Object(_))), variable.scope));
        let tile = |InReach { scope, slot, owner, binding }: InReach| {
            let (title, target) = match binding.value {
                Some(Value::Object(object)) => (binding.name.into(), Some(Target::Object(object))),
                value => (format!("{} = {}", binding.name, self.at.brief(value.unwrap_or(Value::Undefined))), None),
            };
            let note = if self.trace.is_script(owner) { String::new() } else { self.trace.site_label(owner) };
            Tile::new(
                Key::Variable(scope, slot),
                Zone::Variables,
                [title, note],
                Look::Data { is_changing: binding.changed },
                target,
            )
        };
        Crowd::new(Zone::Variables, variables.len(), variables.into_iter().map(tile))
    }

    /// Those that a variable refers to, then other data, then functions.
    pub(super) fn objects(&self) -> Crowd<'_> {
        let (all, changed) =
            (self.at.own_objects(), if let Event::Mutate(object) = self.at.step().event { Some(object) } else { None });
        let referred = self
            .in_reach()
            .into_iter()
            .filter_map(|it| if let Some(Value::Object(id)) = it.binding.value { Some(id) } else { None });
        let referred: Vec<ObjectId> = referred.collect();
        let mut objects = [&referred, &all[all.len().saturating_sub(MOST_LISTED)..]].concat();
        objects.sort_by_key(|object| (!referred.contains(object), !self.is_data(*object), *object));
        objects.dedup();
        let tile = move |object: ObjectId| {
            let note = if self.is_data(object) { String::new() } else { tr!(self.lang, "function") };
            let look = Look::Data { is_changing: changed == Some(object) };
            Tile::new(
                Key::Object(object),
                Zone::Heap,
                [self.at.describe(Value::Object(object)), note],
                look,
                Some(Target::Object(object)),
            )
        };
        Crowd::new(Zone::Heap, all.len(), objects.into_iter().map(tile))
    }
}
