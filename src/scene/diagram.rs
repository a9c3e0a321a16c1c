//! The diagram as a whole: the runtime's boundary, and where each part goes inside it.

use super::{Color, Font, Part, Rect, Scene, Stroke, Target, TextStyle, Theme};
use crate::program::Host;
use crate::text::{Lang, grouped, slug};
use crate::tr;
use crate::trace::{Queue, Snapshot, Trace, Work};

/// The least width and height in which every part has room. A smaller area should scale the scene.
pub const DIAGRAM_MIN: [f32; 2] = [650.0, 440.0];
pub const NARRATION_HEIGHT: f32 = 68.0;
pub(super) const GAP: f32 = 8.0;
pub(super) const HEADING: f32 = 24.0;
const QUEUE_HEIGHT: f32 = 69.0;
const LOOP_WIDTH: f32 = 192.0;
const LOOP_HEIGHT: f32 = 190.0;
/// Room for the arrows between parts.
const LANE: f32 = 14.0;

/// How to draw, as opposed to what.
#[derive(Clone, Copy)]
pub struct View<'v> {
    pub theme: &'v Theme,
    pub lang: Lang,
    pub parts: &'v [Part],
    pub highlight: &'v [Part],
}

/// Draws one step's parts into a scene.
pub(super) struct Drawing<'d> {
    pub scene: Scene,
    pub at: Snapshot<'d>,
    pub trace: &'d Trace,
    pub theme: &'d Theme,
    pub lang: Lang,
    view: View<'d>,
}

impl Part {
    pub fn of_queue(queue: Queue) -> Self {
        [Self::Ticks, Self::Microtasks, Self::Frames, Self::Tasks][queue as usize]
    }

    pub fn exists_in(self, host: Host) -> bool {
        self != if host == Host::Node { Self::Frames } else { Self::Ticks }
    }

    pub fn name(self, host: Host, lang: Lang) -> String {
        if (self, host) == (Self::WebApis, Host::Node) {
            tr!(lang, "node-apis")
        } else {
            tr!(lang, &format!("part-{}", slug(self)))
        }
    }
}

pub fn diagram(at: Snapshot, area: Rect, view: View) -> Scene {
    let mut drawing =
        Drawing { scene: Scene::default(), at, trace: at.trace, theme: view.theme, lang: view.lang, view };
    let inside = drawing.boundary(area);
    drawing.parts(inside);
    drawing.scene
}

impl Drawing<'_> {
    pub fn shows(&self, part: Part) -> bool {
        self.view.parts.contains(&part) && part.exists_in(self.trace.host)
    }

    fn boundary(&mut self, mut area: Rect) -> Rect {
        area.cut_top(7.0, 0.0);
        self.scene.rect(
            area,
            14.0,
            self.theme.canvas,
            Stroke::solid(1.0, self.theme.border.mix(self.theme.faint, 0.35)),
        );
        let (name, style) = (
            tr!(self.lang, &format!("host-name-{}", slug(self.trace.host))),
            TextStyle::new(Font::Bold, 12.0, self.theme.secondary),
        );
        let label = Rect::new(area.x + 18.0, area.y - 7.0, style.width(&name) + 18.0, 16.0);
        self.scene.fill(label, 8.0, self.theme.raised);
        self.scene.aligned_text(label, 0.5, &name, style);
        area.cut_top(5.0, 0.0);
        area.inset(GAP, GAP)
    }

    fn parts(&mut self, mut area: Rect) {
        let queues: Vec<Queue> = Queue::ALL.into_iter().filter(|queue| self.shows(Part::of_queue(*queue))).collect();
        let has_engine = [Part::Stack, Part::Heap, Part::Suspended].into_iter().any(|part| self.shows(part));
        let queues_height = queues.len() as f32 * (QUEUE_HEIGHT + 5.0) - 5.0;
        let lower_height = if self.shows(Part::Loop) { queues_height.max(LOOP_HEIGHT) } else { queues_height.max(0.0) };
        let mut lower = area.cut_bottom(lower_height, if lower_height > 0.0 { LANE } else { 0.0 });
        let apis_width =
            if has_engine { (area.w * if self.shows(Part::Heap) { 0.31 } else { 0.45 }).round() } else { area.w };
        let apis = self.shows(Part::WebApis).then(|| area.cut_right(apis_width, LANE));
        let stack = has_engine.then(|| self.engine(area)).flatten();
        let link = Stroke::solid(1.25, self.theme.faint);
        if let Some(apis) = apis {
            self.apis(apis);
            if has_engine {
                self.scene.arrow(vec![[area.right(), apis.y + 46.0], [apis.x, apis.y + 46.0]], link);
            }
        }

        let ring = self.shows(Part::Loop).then(|| lower.cut_left(LOOP_WIDTH, GAP));
        let trunk = lower.cut_right(if apis.is_some() { LANE + 4.0 } else { 0.0 }, 0.0).right() - 4.0;
        let mut rows = lower.inset(0.0, (lower.h - queues_height) / 2.0);
        let mut source = None;
        for (index, queue) in queues.into_iter().enumerate() {
            let row = rows.cut_top(QUEUE_HEIGHT, 5.0);
            self.queue(queue, row);
            source = source.or((self.at.turn().work == queue.into()).then_some(row));
            // The engine fills its own queues; the host fills the others.
            match (queue, apis) {
                (Queue::Ticks | Queue::Microtasks, _) if index == 0 && has_engine => {
                    self.scene.arrow(vec![[row.x + 70.0, area.bottom()], [row.x + 70.0, row.y]], link);
                }
                (Queue::Frames | Queue::Tasks, Some(apis)) => {
                    let y = row.center()[1];
                    self.scene.arrow(vec![[trunk, apis.bottom()], [trunk, y], [row.right(), y]], link);
                }
                _ => {}
            }
        }
        if let Some(ring) = ring {
            self.event_loop(ring, source, stack);
        }
    }

    /// Draws a part's box and heading, and returns the room under the heading.
    pub fn frame(
        &mut self,
        part: Part,
        area: Rect,
        fill: Color,
        stroke: Stroke,
        hue: Color,
        work: Option<Work>,
    ) -> Rect {
        self.scene.rect(area, 9.0, fill, stroke);
        let mut inside = area.inset(GAP, 0.0);
        self.heading(part, inside.cut_top(HEADING, 0.0), hue, work);
        self.point_at(part, area);
        inside.cut_bottom(5.0, 0.0);
        inside
    }

    pub fn heading(&mut self, part: Part, mut area: Rect, hue: Color, work: Option<Work>) {
        area.cut_left(2.0, 0.0);
        if let Some(work) = work {
            self.scene.backdrop.push(super::marker(work, area.cut_left(9.0, 6.0).center(), 4.0, hue));
        }
        let width =
            self.scene.text(area, &part.name(self.trace.host, self.lang), TextStyle::new(Font::Bold, 12.5, hue));
        self.scene.targets.push((Rect { w: width, ..area }, Target::Part(part)));
    }

    pub fn point_at(&mut self, part: Part, area: Rect) {
        if self.view.highlight.contains(&part) {
            self.scene.rect(area.inset(-2.5, -2.5), 11.0, Color::NONE, Stroke::solid(2.5, self.theme.highlight));
        }
    }

    pub fn hint(&mut self, area: Rect, align: f32, text: &str) {
        self.scene.aligned_text(area, align, text, TextStyle::new(Font::Regular, 11.5, self.theme.faint));
    }

    pub fn more(&mut self, area: Rect, count: usize) {
        self.hint(area, 0.5, &tr!(self.lang, "more", count = grouped(count as u64)));
    }
}

/// The sentence under the diagram. A `caption` takes the narration's place.
pub fn narration(at: Snapshot, area: Rect, view: View, caption: Option<&str>, has_link: bool) -> Scene {
    let (mut scene, theme, lang) = (Scene::default(), view.theme, view.lang);
    let has_failed = at.index == at.trace.last_step() && lang.problem(at.trace).is_some();
    scene.rect(area, 9.0, theme.panel, Stroke::solid(1.0, theme.border));
    scene.fill(
        Rect::new(area.x, area.y + 2.0, 4.0, area.h - 4.0),
        2.0,
        if has_failed { theme.error } else { theme.hue(at.turn().work) },
    );
    let (inside, style) = (area.inset(17.0, 4.0), TextStyle::new(Font::Bold, 14.5, theme.text));
    let why = lang.why_now(at).filter(|_| caption.is_none());
    let room = (inside.h / 19.5) as usize - usize::from(why.is_some());
    let style = if caption.is_some() { TextStyle { font: Font::Regular, ..style } } else { style };
    let lines = style.wrap(&caption.map_or_else(|| lang.narrate(at), Into::into), inside.w, room);
    let mut rows = inside.inset(0.0, (inside.h - 19.5 * (lines.len() + usize::from(why.is_some())) as f32) / 2.0);
    lines.iter().for_each(|line| _ = scene.text(rows.cut_top(19.5, 0.0), line, style));
    if let Some((reason, step)) = why {
        if has_link {
            let (label, link) = (tr!(lang, "go-there"), TextStyle::new(Font::Bold, 12.5, theme.hue(Work::Script)));
            let place = rows.cut_right(link.width(&label) + 1.0, GAP);
            scene.text(place, &label, link);
            scene.targets.push((place.inset(-4.0, -2.0), Target::Step(step)));
        }
        scene.text(
            rows,
            &tr!(lang, "why-now-line", reason = reason),
            TextStyle::new(Font::Regular, 12.5, theme.secondary),
        );
    }
    scene
}
