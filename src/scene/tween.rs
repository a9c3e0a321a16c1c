//! The picture between two steps. Playing backwards is the same tween with `t` falling.

use super::{Key, Look, Rect, Scene, Tile};

/// `t` runs from 0, which is `earlier`, to 1, which is `later`.
pub fn tween(earlier: &Scene, later: &Scene, t: f32) -> Scene {
    let eased = t * t * (3.0 - 2.0 * t);
    let mut scene = if t < 0.5 { earlier } else { later }.clone();
    let mut leaving: Vec<&Tile> = earlier.tiles.iter().collect();
    let mut arriving = Vec::new();
    for tile in &later.tiles {
        let matches = |old: &&Tile| old.key == tile.key || Some(old.key) == tile.alias || old.alias == Some(tile.key);
        let same = leaving.iter().position(|old| old.key == tile.key).or_else(|| leaving.iter().position(matches));
        arriving.push(match same.map(|index| leaving.remove(index)) {
            Some(old) => {
                let progress = old.progress.zip(tile.progress).map(|(from, to)| from + (to - from) * t);
                let shown = if t < 0.5 { old } else { tile };
                let has_moved = old.rect != tile.rect;
                (
                    has_moved,
                    Tile {
                        rect: old.rect.lerp(tile.rect, eased),
                        progress: progress.or(shown.progress),
                        ..shown.clone()
                    },
                )
            }
            None => (
                true,
                Tile {
                    rect: entrance(tile, later).lerp(tile.rect, eased),
                    opacity: (t * 3.0).min(1.0),
                    ..tile.clone()
                },
            ),
        });
    }
    arriving.sort_by_key(|(has_moved, _)| *has_moved);
    let fading = leaving.into_iter().map(|tile| Tile { opacity: (1.0 - t * 1.6).max(0.0), ..tile.clone() });
    scene.tiles = fading.chain(arriving.into_iter().map(|(_, tile)| tile)).filter(|tile| tile.opacity > 0.0).collect();
    scene
}

/// New work flies out of the call that registers it. Anything else settles into its place.
fn entrance(tile: &Tile, scene: &Scene) -> Rect {
    match (tile.key, tile.look, scene.origin) {
        (Key::Card(_) | Key::Job(_), Look::Work(_), Some(origin)) => origin,
        _ => Rect { y: tile.rect.y - 10.0, ..tile.rect },
    }
}
