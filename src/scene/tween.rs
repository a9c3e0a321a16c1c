//! The picture between two steps. Playing backwards is the same tween with `t` falling.
//!
//! One thing moves at a time: first the stack makes ready and the loop's marker moves, then each card that goes somewhere else, and last the cards
//! that close up behind it, while whatever else has changed fades over.

use super::path::Path;
use super::tile::TILE_RADIUS;
use super::{Color, Key, Look, Marker, Parcel, Point, Rect, Scene, Shape, Stroke, Theme, Tile, Zone};
use crate::trace::{Event, NS_PER_MS, Snapshot, Work};

/// In seconds, at normal speed.
const MARKER_TIME: f32 = 0.75;
const JOURNEY_TIME: f32 = 0.65;
const SETTLING_TIME: f32 = 0.22;
/// More travellers than this set off together.
const MOST_JOURNEYS: usize = 4;
/// How far ahead a changed shape is looked for in the other backdrop.
const LOOKAHEAD: usize = 48;

/// How long the picture should take from one step to a later one.
pub fn travel_seconds(earlier: Snapshot, later: Snapshot) -> f32 {
    let [from, to] = [earlier, later].map(|at| (at.turn().lap, at.turn().station));
    let journey = match later.step().event {
        Event::Enqueue(_) | Event::Dequeue(_) | Event::Rearm(_) | Event::Await(_) | Event::Yield(_) => JOURNEY_TIME,
        Event::HandOver(_) | Event::Subscribe(_) | Event::Log | Event::Settle { .. } | Event::Send(_) => {
            SETTLING_TIME + JOURNEY_TIME
        }
        Event::Idle | Event::Style | Event::Layout | Event::Render => 0.0,
        _ => JOURNEY_TIME / 2.0,
    };
    MARKER_TIME * f32::from(from != to || strains(earlier, later)) + journey + SETTLING_TIME
}

fn strains(earlier: Snapshot, later: Snapshot) -> bool {
    earlier.blocked_ns().or(later.blocked_ns()).is_some() && later.step().time_ns >= earlier.step().time_ns + NS_PER_MS
}

/// What the clock reads at `t`. Time that a busy thread takes has passed before anything else moves.
pub fn time_ns_between(earlier: Snapshot, later: Snapshot, t: f32) -> u64 {
    let share = if strains(earlier, later) { t * travel_seconds(earlier, later) / MARKER_TIME } else { t };
    earlier.step().time_ns + ((later.step().time_ns - earlier.step().time_ns) as f64 * f64::from(share.min(1.0))) as u64
}

/// A tile of either scene, or of both.
struct Change<'s> {
    old: Option<&'s Tile>,
    new: &'s Tile,
    /// If it goes to another zone: where it starts, and its way from there.
    journey: Option<(Rect, Path)>,
}

/// `t` runs from 0, which is `earlier`, to 1, which is `later`.
pub fn tween(earlier: &Scene, later: &Scene, t: f32, theme: &Theme) -> Scene {
    let parcel = parcel(earlier, later);
    let (changes, leaving) = match_up(earlier, later, parcel.as_ref());
    let journeys = changes.iter().filter(|change| change.journey.is_some()).count();
    let markers = earlier.marker.as_ref().zip(later.marker.as_ref());
    let strain = MARKER_TIME * f32::from(markers.is_some_and(|(old, new)| old.strains_until(new)));
    let marker_moves = markers.is_some_and(|(old, new)| old.way_to(new) > 0.0);
    // A call is on the stack before anything can fly out of it.
    let is_early = |change: &Change| change.old.is_none() && change.new.zone == Zone::Stack;
    let lead = SETTLING_TIME
        * f32::from((journeys > 0 || marker_moves) && (!leaving.is_empty() || changes.iter().any(is_early)));
    let (travel_from, travel) =
        (strain + lead + MARKER_TIME * f32::from(marker_moves), JOURNEY_TIME * f32::from(journeys > 0));
    let now = t * (travel_from + travel + SETTLING_TIME);
    let beat = |from: f32, length: f32| ((now - from) / length).clamp(0.0, 1.0);
    let settled = beat(travel_from + travel, SETTLING_TIME);

    let backdrop = fade_over(&earlier.backdrop, &later.backdrop, settled);
    let marker = markers.map(|(old, new)| match now < strain {
        true => strained(old, now / strain),
        false => move_marker(old, new, beat(strain + lead, MARKER_TIME), settled > 0.5 || strain > 0.0),
    });
    let mut scene = Scene { backdrop, marker, faded: settled, ..Scene::default() };
    let readied = if lead > 0.0 { beat(strain, lead) } else { settled };
    scene.tiles.extend(leaving.into_iter().map(|tile| Tile { opacity: 1.0 - readied, ..lifted(tile, readied) }));
    let mut travellers = Vec::new();
    for change in changes {
        let arrived = if is_early(&change) { readied } else { settled };
        let Change { old, new, journey } = change;
        let Some((start, way)) = journey else {
            scene.tiles.push(settle(old, new, arrived, t));
            continue;
        };
        let turns = journeys.min(MOST_JOURNEYS);
        let length = travel / turns as f32;
        let gone = beat(travel_from + length * travellers.len().min(turns - 1) as f32, length);
        let shown = old.filter(|_| gone < 0.5).unwrap_or(new);
        let opacity = match (old, new.key) {
            (_, Key::Parcel) => (gone * 6.0).min(1.0 - settled),
            (None, _) => (gone * 6.0).min(1.0),
            _ => 1.0,
        };
        let rect = start.lerp(new.rect, ease(gone)).centered_on(way.at(ease(gone)));
        if gone > 0.0 && settled < 1.0 && journeys <= MOST_JOURNEYS {
            let hue = new.colors(theme).1.color.faded(1.0 - settled);
            let goal = Shape::Rect {
                rect: new.rect,
                radius: TILE_RADIUS,
                fill: Color::NONE,
                stroke: Stroke::dashed(1.0, hue.faded(0.6)),
            };
            scene
                .trails
                .extend([goal, Shape::Line { points: way.start(ease(gone)), stroke: Stroke::dashed(2.0, hue) }]);
        }
        let progress = shown.progress.map(|from| if gone < 0.5 { from + (1.0 - from) * beat(0.0, 0.1) } else { from });
        travellers.push(Tile { rect, opacity, progress, ..shown.clone() });
    }
    scene.tiles.extend(travellers);
    scene.tiles.retain(|tile| tile.opacity > 0.0);
    let is_busy = |scene: &Scene| scene.tiles.iter().any(|tile| tile.zone == Zone::Stack && tile.opacity > 0.4);
    scene.gate = if is_busy(&scene) == is_busy(later) { later } else { earlier }.gate.clone();
    scene.targets.clone_from(&later.targets);
    scene
}

fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// A line on its way to the console, a value to its promise, or a message to another thread.
fn parcel(earlier: &Scene, later: &Scene) -> Option<Tile> {
    let is_new = |old: &Option<Parcel>, new: &Parcel| old.as_ref().is_none_or(|old| old.number < new.number);
    let sent =
        [(&earlier.printed, &later.printed), (&earlier.settled, &later.settled), (&earlier.posted, &later.posted)];
    let Parcel { text, to, .. } =
        sent.into_iter().find_map(|(old, new)| new.as_ref().filter(|new| is_new(old, new)))?;
    let look = Look::Data { is_changing: true };
    Some(Tile { rect: *to, ..Tile::new(Key::Parcel, Zone::Console, [text.clone(), String::new()], look, None) })
}

/// Also returns the tiles that are gone.
fn match_up<'s>(earlier: &'s Scene, later: &'s Scene, parcel: Option<&'s Tile>) -> (Vec<Change<'s>>, Vec<&'s Tile>) {
    let mut leaving: Vec<&Tile> = earlier.tiles.iter().collect();
    let mut change = |new: &'s Tile| {
        let is_alias = |old: &&Tile| Some(old.key) == new.alias || old.alias == Some(new.key);
        let same = leaving.iter().position(|old| old.key == new.key).or_else(|| leaving.iter().position(is_alias));
        let old = same.map(|index| leaving.remove(index));
        let start = match (old, new.zone) {
            (Some(old), zone) => (old.zone != zone).then_some((old.zone, old.rect)),
            (None, Zone::Stack | Zone::Variables | Zone::Heap) => None,
            (None, _) => new
                .source
                .or(later.origin)
                .or(earlier.origin)
                .map(|rect| (Zone::Stack, new.rect.centered_on(rect.center()))),
        };
        Change { old, new, journey: start.map(|(zone, rect)| (rect, route(later, zone, rect, new))) }
    };
    (later.tiles.iter().chain(parcel).map(&mut change).collect(), leaving)
}

fn route(scene: &Scene, from: Zone, start: Rect, tile: &Tile) -> Path {
    let (first, last) = (start.center(), tile.rect.center());
    let exit = scene.exits.iter().find(|(zone, _)| *zone == from);
    let between: Vec<Point> = match (exit, tile.zone) {
        (Some((_, corners)), Zone::Gate | Zone::Stack) => corners.clone(),
        // Work joins a queue from behind.
        (_, Zone::Lane(_)) if first[0] > last[0] => vec![[first[0], last[1]]],
        (_, Zone::Lane(_) | Zone::Console) => vec![[last[0], first[1] + (last[1] - first[1]) * 0.3]],
        _ => vec![[(first[0] + last[0]) / 2.0, first[1].min(last[1]) - 24.0]],
    };
    let is_straight = from == Zone::Gate;
    Path::rounded(&[vec![first], if is_straight { Vec::new() } else { between }, vec![last]].concat(), 70.0)
}

/// A call drops onto the stack, and is lifted off it.
fn lifted(tile: &Tile, by: f32) -> Tile {
    let rise = if tile.zone == Zone::Stack { 18.0 * ease(by) } else { 0.0 };
    Tile { rect: Rect { y: tile.rect.y - rise, ..tile.rect }, ..tile.clone() }
}

fn settle(old: Option<&Tile>, new: &Tile, settled: f32, t: f32) -> Tile {
    let Some(old) = old else { return Tile { opacity: settled, ..lifted(new, 1.0 - settled) } };
    let progress = old.progress.zip(new.progress).map(|(from, to)| from + (to - from) * t);
    let shown = if settled < 0.5 { old } else { new };
    Tile { rect: old.rect.lerp(new.rect, ease(settled)), progress: progress.or(shown.progress), ..shown.clone() }
}

/// It pushes against what holds it.
fn strained(marker: &Marker, t: f32) -> Marker {
    let jolt = 0.012 * (t * 3.0 * std::f32::consts::PI).sin().abs();
    Marker { share: marker.share + jolt, is_stuck: true, status: marker.straining.clone(), ..marker.clone() }
}

fn move_marker(old: &Marker, new: &Marker, t: f32, has_settled: bool) -> Marker {
    let way = old.way_to(new);
    if way == 0.0 {
        return if has_settled || old.work != new.work { new } else { old }.clone();
    }
    let trail = (way * ease(t)).min(0.14) * (1.0 - t * t);
    Marker {
        share: (old.share + way * ease(t)).rem_euclid(1.0),
        trail,
        is_stuck: false,
        ..if t < 0.8 && new.work != Work::Idle { old } else { new }.clone()
    }
}

/// Shapes that both have stay as they are, and keep their order among the rest.
fn fade_over(earlier: &[Shape], later: &[Shape], t: f32) -> Vec<Shape> {
    if t == 0.0 || t == 1.0 {
        return if t == 0.0 { earlier } else { later }.to_vec();
    }
    let (mut shapes, mut old) = (Vec::new(), earlier);
    let going = |shape: &Shape| shape.faded((1.0 - 2.0 * t).max(0.0));
    for new in later {
        match old.iter().take(LOOKAHEAD).enumerate().find_map(|(index, old)| Some((index, old.turning_into(new, t)?))) {
            Some((index, both)) => {
                shapes.extend(old[..index].iter().map(going).chain([both]));
                old = &old[index + 1..];
            }
            None => {
                shapes.push(new.faded(if matches!(new, Shape::Text { .. }) { (2.0 * t - 1.0).max(0.0) } else { t }))
            }
        }
    }
    shapes.extend(old.iter().map(going));
    shapes
}
