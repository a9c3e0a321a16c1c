//! The diagram at each stop, and samples of the window's own motion between them.

use serde_json::{Value, json};

use super::ink::{Ink, THEMES, area, number};
use crate::export::{Exporter, Shot};
use crate::scene::{Diagram, LESSON_AREA, NARROW_WIDTH, Rect, Scene, Target, View, travel_seconds, tween};
use crate::trace::CardId;

/// The player glides from one sample to the next.
const SAMPLES_A_SECOND: f32 = 14.0;
/// Room for a highlight around the outermost part.
const MARGIN: f32 = 2.0;

pub struct Stage<'e> {
    exporter: &'e Exporter<'e>,
    diagram: Diagram,
}

impl<'e> Stage<'e> {
    /// The wide one, and the narrow.
    pub fn both(exporter: &'e Exporter) -> [Self; 2] {
        [false, true].map(|is_narrow| {
            let mut diagram = Diagram::new(exporter.trace, &exporter.style.parts);
            let [w, h] = match is_narrow {
                true => [NARROW_WIDTH, diagram.narrow_height()],
                false => [LESSON_AREA.w, diagram.comfortable_height().min(LESSON_AREA.h).max(diagram.least_size()[1])],
            };
            diagram.fit(Rect::new(0.0, MARGIN, w, h));
            Self { exporter, diagram }
        })
    }

    fn whole(&self) -> Rect {
        self.diagram.area().inset(0.0, -MARGIN)
    }

    fn scenes(&self, shot: &Shot) -> [Scene; 2] {
        let highlight = [self.exporter.style.highlight.as_slice(), &shot.highlight].concat();
        THEMES.map(|theme| {
            let view = View { theme, ..self.exporter.view(shot, &highlight) };
            let mut scene = self.diagram.scene(self.exporter.trace.follow(shot.step), view);
            self.exporter.annotate(&mut scene, self.whole(), None, shot, theme);
            scene
        })
    }

    pub fn card_area(&self, shot: &Shot, card: CardId) -> Option<Value> {
        let [scene, _] = self.scenes(shot);
        scene.tiles.iter().find(|tile| tile.target == Some(Target::Card(card))).map(|tile| area(tile.rect))
    }

    pub fn json(&self, ink: &mut Ink, stops: &[Shot], pages: &[Shot]) -> Value {
        let still = |ink: &mut Ink, scenes: &[Scene; 2]| json!({"backdrop": ink.backdrop(scenes), "sprites": ink.sprites(scenes)});
        let (mut stills, mut moves, mut previous) = (Vec::new(), Vec::new(), None);
        for shot in stops {
            let scenes = self.scenes(shot);
            stills.push(still(ink, &scenes));
            moves.extend(
                previous.take().map(|(step, earlier)| self.motion(ink, (step, &earlier), (shot.step, &scenes))),
            );
            previous = Some((shot.step, scenes));
        }
        let page_stills: Vec<Value> = pages.iter().map(|shot| still(ink, &self.scenes(shot))).collect();
        let (Rect { w, h, .. }, stack) = (self.whole(), self.diagram.stack_area().map(area));
        json!({"width": number(w), "height": number(h), "stack": stack, "stills": stills, "pageStills": page_stills, "moves": moves})
    }

    /// From one thread's diagram to another's, it cuts.
    fn motion(
        &self,
        ink: &mut Ink,
        (from, earlier): (u32, &[Scene; 2]),
        (to, later): (u32, &[Scene; 2]),
    ) -> Option<Value> {
        let at = Some(self.exporter.trace.follow(to)).filter(|at| at.run.actor(from) == at.trace.thread)?;
        let seconds = travel_seconds(at.moved_to(from), at);
        let count = (seconds * SAMPLES_A_SECOND).round().max(2.0) as u32;
        let sample = |index: u32| {
            let scenes =
                [0, 1].map(|theme| tween(&earlier[theme], &later[theme], index as f32 / count as f32, THEMES[theme]));
            json!({"fade": number(scenes[0].faded), "sprites": ink.sprites(&scenes)})
        };
        Some(json!({"seconds": number(seconds), "samples": (1..count).map(sample).collect::<Vec<_>>()}))
    }
}
