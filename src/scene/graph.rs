//! Promises as a graph: each under the one that it comes from, with what else it waits for at the side.

use rustc_hash::FxHashMap;

use super::engine::object_tile;
use super::tile::TILE_HEIGHT;
use super::{Color, Key, Rect, Scene, Stroke, View};
use crate::trace::*;

const INDENT: f32 = 14.0;
const MOST_INDENTS: usize = 4;
const ROW_GAP: f32 = 12.0;
/// Room for the dashed links on the right.
const MARGIN: f32 = 8.0 + LANES as f32 * LANE;
const LANES: usize = 4;
const LANE: f32 = 6.0;

/// Draws the newest promises, at most `most`, from the top of `area`. Also returns the height that they take.
pub fn promise_graph(at: Snapshot, area: Rect, view: View, most: usize) -> (Scene, f32) {
    let (trace, theme, mut scene) = (at.trace, view.theme, Scene::default());
    let all = at.promises();
    let shown = &all[all.len().saturating_sub(most)..];
    let mut children: FxHashMap<ObjectId, Vec<ObjectId>> = FxHashMap::default();
    let mut feeds: Vec<(ObjectId, ObjectId)> = Vec::new();
    for promise in shown.iter().filter_map(|object| trace.promise(*object)) {
        feeds.extend(promise.leaders.at(at.index).map(|(_, leader)| (*leader, promise.object)));
        for card in at.reactions(promise).iter().take(most) {
            match trace.cards[*card].card.kind {
                CardKind::Reaction { role: Role::Combine(_), derived: Some(combined), .. } => {
                    feeds.push((promise.object, combined))
                }
                CardKind::Reaction { derived: Some(derived), .. } if shown.binary_search(&derived).is_ok() => {
                    children.entry(promise.object).or_default().push(derived);
                }
                CardKind::Await { activation, .. } => {
                    feeds.extend(trace.promise_of_call(activation).map(|own| (promise.object, own)))
                }
                _ => {}
            }
        }
    }

    let is_root = |object: &&ObjectId| children.values().all(|derived| !derived.contains(object));
    let mut pending: Vec<(ObjectId, usize, Option<Rect>)> =
        shown.iter().rev().filter(is_root).map(|root| (*root, 0, None)).collect();
    let (mut room, mut places) = (area, FxHashMap::default());
    while let Some((object, indents, parent)) = pending.pop() {
        let mut place = room.cut_top(TILE_HEIGHT, ROW_GAP);
        place.cut_left(indents.min(MOST_INDENTS) as f32 * INDENT, 0.0);
        place.cut_right(MARGIN, 0.0);
        let link = Stroke::solid(1.25, theme.faint);
        match parent {
            Some(parent) if parent.x == place.x => {
                scene.arrow(vec![[place.x + 20.0, parent.bottom()], [place.x + 20.0, place.y]], link)
            }
            Some(parent) => scene.arrow(
                vec![
                    [parent.x + 4.0, parent.bottom()],
                    [parent.x + 4.0, place.center()[1]],
                    [place.x, place.center()[1]],
                ],
                link,
            ),
            None => {}
        }
        let has_changed = matches!(at.step().event, Event::Settle { promise, .. } | Event::Follow { promise, .. } if promise == object);
        let mut tile = object_tile(at, object, place, has_changed, theme, view.lang);
        (tile.key, tile.note) = (Key::Node(object), view.lang.promise_summary(at, object));
        scene.tiles.push(tile);
        places.insert(object, place);
        // A plain chain runs straight down; only a fork is indented.
        let derived = children.get(&object).map_or(&[][..], Vec::as_slice);
        pending
            .extend(derived.iter().rev().map(|child| (*child, indents + usize::from(derived.len() > 1), Some(place))));
    }
    let links = feeds.iter().filter_map(|(from, to)| Some((*to, *places.get(from)?, *places.get(to)?)));
    draw_feeds(&mut scene, links.collect(), theme.hue(Work::Microtask));
    (scene, room.y - area.y)
}

/// Each promise that waits for others gets one lane, which its sources join at a dot.
fn draw_feeds(scene: &mut Scene, mut links: Vec<(ObjectId, Rect, Rect)>, color: Color) {
    links.sort_by_key(|(target, ..)| *target);
    for (lane, links) in links.chunk_by(|a, b| a.0 == b.0).enumerate() {
        let (to, stroke) = (links[0].2, Stroke::dashed(1.25, color));
        let (x, to_y) = (to.right() + MARGIN - 3.0 - (LANES - 1 - lane % LANES) as f32 * LANE, to.center()[1] - 7.0);
        let (mut top, mut bottom) = (to_y, to_y);
        for (_, from, _) in links {
            let y = from.center()[1] + 7.0;
            (top, bottom) = (top.min(y), bottom.max(y));
            scene.line(vec![[from.right(), y], [x, y]], Stroke::solid(1.0, color.faded(0.5)));
            scene.fill(Rect::around([x, y], 2.25), 2.25, color);
        }
        scene.line(vec![[x, top], [x, bottom]], stroke);
        scene.arrow(vec![[x, to_y], [to.right(), to_y]], stroke);
    }
}
