//! What stands above a scene's backdrop, in pieces that a player can move without drawing them anew.

use super::{Key, Point, Scene, Shape, Theme, Tile};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LayerKey {
    Trails,
    Gate,
    Status,
    Marker,
    Tile(Key),
    Notes,
}

/// Its shapes are where the scene has them, and opaque.
pub struct Layer {
    pub key: LayerKey,
    /// The point of it that moves.
    pub origin: Point,
    pub opacity: f32,
    pub shapes: Vec<Shape>,
}

impl Scene {
    /// Back to front.
    pub fn layers(&self, theme: &Theme) -> Vec<Layer> {
        let fixed =
            |key: LayerKey, shapes: &[Shape]| Layer { key, origin: [0.0; 2], opacity: 1.0, shapes: shapes.into() };
        let drawn = |draw: &dyn Fn(&mut Scene)| {
            let mut scene = Scene::default();
            draw(&mut scene);
            scene.backdrop
        };
        let mut layers = vec![fixed(LayerKey::Trails, &self.trails), fixed(LayerKey::Gate, &self.gate)];
        if let Some(marker) = &self.marker {
            let dot = fixed(LayerKey::Marker, &drawn(&|scene| marker.draw_dot(scene, theme)));
            layers.extend([
                fixed(LayerKey::Status, &marker.status),
                Layer { origin: marker.track.at(marker.share), ..dot },
            ]);
        }
        layers.extend(self.tiles.iter().map(|tile| Layer {
            key: LayerKey::Tile(tile.key),
            origin: [tile.rect.x, tile.rect.y],
            opacity: tile.opacity,
            shapes: drawn(&|scene| Tile { opacity: 1.0, ..tile.clone() }.draw(scene, theme)),
        }));
        layers.push(fixed(LayerKey::Notes, &self.overlay));
        layers.retain(|layer| !layer.shapes.is_empty());
        layers
    }
}
