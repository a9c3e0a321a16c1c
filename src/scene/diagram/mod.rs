//! The diagram: fitted once to a whole run, and then drawn for any of its steps.

mod apis;
mod board;
mod floor;
mod fold;
mod heap;
mod lanes;
mod links;
mod pool;
mod promises;
mod stack;
mod track;

use board::Board;
use floor::{Floor, Needs};

use super::promise_graph::PromiseGraph;
use super::tile::{TILE_GAP, TILE_HEIGHT};
use super::{
    Color, Font, Part, Rect, SMALLEST_TYPE, Scene, Stroke, Target, TextStyle, Theme, Tile, View, Zone, strips,
};
use crate::text::{Lang, slug};
use crate::tr;
use crate::trace::{Id, Snapshot, Trace, Work};

/// What a lesson's diagram gets in a window of 1280 × 720.
pub const LESSON_AREA: Rect = Rect::new(0.0, 0.0, 830.0, 470.0);
/// What a phone of 390 pixels has room for.
pub const NARROW_WIDTH: f32 = 366.0;
const MOST_ENLARGEMENT: f32 = 1.3;
const HEADING: f32 = 28.0;
const PADDING: f32 = 10.0;
/// How many cards a zone lists when it is opened.
const MOST_LISTED: usize = 200;

/// One thread in full, under a strip for each if there are several.
pub struct Diagram {
    needs: Needs,
    floor: Floor,
    /// For each thread.
    plans: Vec<Plan>,
    area: Rect,
}

struct Plan {
    graph: PromiseGraph,
    board: Board,
}

/// Draws one step into a scene.
struct Drawing<'d> {
    scene: Scene,
    at: Snapshot<'d>,
    trace: &'d Trace,
    theme: &'d Theme,
    lang: Lang,
    view: View<'d>,
    diagram: &'d Plan,
    floor: &'d Floor,
}

impl Diagram {
    /// It has no place until [`Self::fit`] gives it one.
    pub fn new(trace: &Trace, parts: &[Part]) -> Self {
        let has_promises = parts.contains(&Part::Promises) || parts.contains(&Part::Heap);
        let graph = |trace: &Trace| if has_promises { PromiseGraph::new(trace) } else { PromiseGraph::default() };
        let plans: Vec<Plan> =
            trace.threads().map(|trace| Plan { graph: graph(trace), board: Board::default() }).collect();
        let others = trace.threads().zip(&plans).skip(1).map(|(trace, plan)| Needs::new(trace, parts, &plan.graph));
        let needs = others.fold(Needs::new(trace, parts, &plans[0].graph), Needs::with);
        Self { needs, floor: Floor::default(), plans, area: Rect::default() }
    }

    /// In `area`, or in the least that it needs if that is more.
    pub fn fitted(trace: &Trace, parts: &[Part], area: Rect) -> Self {
        let mut diagram = Self::new(trace, parts);
        let [w, h] = diagram.least_size();
        diagram.fit(area.union(Rect { w, h, ..area }));
        diagram
    }

    /// The height that it needs at a phone's width.
    pub fn narrow_height(&self) -> f32 {
        self.needs.narrow_height() + strips::height(self.plans.len())
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Nothing but the graph of promises.
    pub fn of_promises(trace: &Trace, area: Rect) -> Self {
        let mut diagram = Self::new(trace, &[Part::Promises]);
        diagram.floor = Floor { promises: Some(area), ..Floor::default() };
        diagram.seat_promises();
        diagram
    }

    pub fn stack_area(&self) -> Option<Rect> {
        self.floor.stack
    }

    /// The least width and height in which every part has room.
    pub fn least_size(&self) -> [f32; 2] {
        let [width, height] = self.needs.least_size();
        [width, height + strips::height(self.plans.len())]
    }

    /// With less, promises stand in a single column.
    pub fn fair_width(&self) -> f32 {
        self.least_size()[0] + if self.plans[0].graph.nodes.len() > 2 { 190.0 } else { 0.0 }
    }

    /// How much larger it can be drawn in `size` without cramping anything.
    pub fn enlargement(&self, [w, h]: [f32; 2]) -> f32 {
        (w / self.needs.comfortable_width()).min(h / self.comfortable_height()).clamp(1.0, MOST_ENLARGEMENT)
    }

    /// The height at which nothing is cramped, for a picture that can be as tall as it likes.
    pub fn comfortable_height(&self) -> f32 {
        self.needs.comfortable_height() + strips::height(self.plans.len())
    }

    pub fn fit(&mut self, area: Rect) {
        if std::mem::replace(&mut self.area, area) != area {
            let mut below = area;
            below.cut_top(strips::height(self.plans.len()), 0.0);
            self.floor = if area.w <= NARROW_WIDTH { Floor::narrow } else { Floor::new }(&self.needs, below);
            self.seat_promises();
        }
    }

    fn seat_promises(&mut self) {
        let Some(area) = self.floor.promises.map(floor::under_heading) else { return };
        self.plans.iter_mut().for_each(|plan| plan.board.fit(&plan.graph, area));
    }

    pub fn scene(&self, at: Snapshot, view: View) -> Scene {
        let mut drawing = self.drawing(at, view);
        let floor = drawing.floor;
        if self.plans.len() > 1 && floor.boundary.is_some() {
            drawing.scene = strips::row(at, self.area, view);
        }
        floor.boundary.inspect(|area| drawing.boundary(*area));
        floor.engine.inspect(|area| drawing.engine(*area));
        floor.memory.inspect(|area| drawing.panel(*area, view.theme.border));
        floor.stack.inspect(|area| drawing.stack(*area));
        floor.promises.inspect(|area| drawing.promises(*area));
        floor.suspended.inspect(|area| drawing.suspended(*area));
        floor.heap.inspect(|area| drawing.heap(*area));
        floor.apis.inspect(|area| drawing.apis(*area));
        drawing.event_loop();
        floor.rows.iter().for_each(|(lane, area)| drawing.lane(*lane, *area));
        drawing.scene
    }

    /// All that is in a zone, from the top of `area` down. Also returns the height that it takes.
    pub fn opened(&self, at: Snapshot, zone: Zone, area: Rect, view: View) -> (Scene, f32) {
        let (mut drawing, mut room) = (self.drawing(at, View { shows_hidden_microtasks: true, ..view }), area);
        let (tiles, count) = match zone {
            Zone::Promises => {
                let height = drawing.all_promises(area);
                return (drawing.scene, height);
            }
            Zone::Stack => drawing.calls().listed(),
            Zone::Suspended => drawing.suspensions().listed(),
            Zone::Variables => drawing.variables().listed(),
            Zone::Heap => drawing.objects().listed(),
            Zone::Waiters(promise) => drawing.waiters(promise).listed(),
            Zone::Apis => drawing.waits(&at.trace.apis, zone, true).listed(),
            Zone::Streams => drawing.waits(&at.trace.streams, zone, true).listed(),
            Zone::PoolLine => drawing.waits(&at.trace.pool.line, zone, true).listed(),
            Zone::Lane(lane) => drawing.jobs(lane).listed(),
            Zone::Gate | Zone::Console | Zone::Pool => (Vec::new(), 0),
        };
        let unlisted = count - tiles.len();
        tiles.into_iter().for_each(|tile| drawing.place(tile, room.cut_top(TILE_HEIGHT + 6.0, TILE_GAP)));
        if unlisted > 0 {
            drawing.hint(room.cut_top(HEADING, 0.0), 0.5, &drawing.more(unlisted));
        }
        (drawing.scene, room.y - area.y)
    }

    fn drawing<'d>(&'d self, at: Snapshot<'d>, view: View<'d>) -> Drawing<'d> {
        let (scene, theme, lang) = (Scene::default(), view.theme, view.lang);
        let plan = &self.plans[at.trace.thread.index()];
        Drawing { scene, at, trace: at.trace, theme, lang, view, diagram: plan, floor: &self.floor }
    }
}

impl Drawing<'_> {
    fn boundary(&mut self, area: Rect) {
        let edge = if self.at.run.workers.is_empty() {
            Stroke::solid(1.0, self.theme.outline)
        } else {
            Stroke::solid(1.5, self.theme.accent)
        };
        self.scene.rect(area, 14.0, self.theme.canvas, edge);
        let name = tr!(self.lang, &format!("host-name-{}", slug(self.trace.host)));
        let name = if self.at.run.workers.is_empty() {
            name
        } else {
            format!("{name} · {}", self.lang.thread_title(self.trace.thread))
        };
        let style = TextStyle::new(Font::Bold, 13.0, self.theme.secondary);
        let label = Rect::new(area.x + 20.0, area.y - 9.0, style.width(&name) + 22.0, 18.0);
        self.scene.fill(label, 9.0, self.theme.track);
        self.scene.aligned_text(label, 0.5, &name, style);
    }

    fn engine(&mut self, area: Rect) {
        self.panel(area, self.theme.border);
        let heading = Rect { h: HEADING + 4.0, ..area.inset(PADDING + 4.0, 0.0) };
        self.scene.text(heading, &tr!(self.lang, "engine"), TextStyle::new(Font::Bold, 14.0, self.theme.text));
    }

    fn panel(&mut self, area: Rect, edge: Color) {
        let width = if edge == self.theme.border { 1.0 } else { 1.5 };
        self.scene.rect(area, 11.0, self.theme.panel, Stroke::solid(width, edge));
    }

    /// Names a part along the top of `area`, and returns the room that is left on that line.
    fn heading(&mut self, part: Part, area: Rect, hue: Color, work: Option<Work>) -> Rect {
        self.titled(&part.name(self.trace.host, self.lang), part, Rect { h: HEADING, ..area }, hue, work)
    }

    fn titled(&mut self, name: &str, part: Part, mut line: Rect, hue: Color, work: Option<Work>) -> Rect {
        if let Some(work) = work {
            self.scene.backdrop.push(super::symbol(work, line.cut_left(10.0, 7.0).center(), 4.5, hue));
        }
        let width = self.scene.text(line, name, TextStyle::new(Font::Bold, 14.0, hue));
        self.scene.targets.push((line.cut_left(width, 8.0), Target::Part(part)));
        line
    }

    fn point_at(&mut self, part: Part, area: Rect) {
        if self.view.highlight.contains(&part) {
            self.scene.rect(
                area.inset(-3.5, -3.5),
                13.0,
                Color::NONE,
                Stroke::solid(self.theme.highlight_width(), self.theme.highlight),
            );
        }
    }

    fn hint(&mut self, area: Rect, align: f32, text: &str) {
        self.scene.aligned_text(area, align, text, TextStyle::new(Font::Regular, SMALLEST_TYPE, self.theme.faint));
    }

    /// The outline of a place that a card could take.
    fn vacancy(&mut self, area: Rect, text: &str) {
        self.scene.rect(area, super::tile::TILE_RADIUS, Color::NONE, Stroke::dashed(1.0, self.theme.outline));
        self.hint(area.inset(4.0, 0.0), 0.5, text);
    }

    fn place(&mut self, tile: Tile, rect: Rect) {
        self.scene.tiles.push(Tile { rect, ..tile });
    }
}
