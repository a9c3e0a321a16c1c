//! A whole picture of one step, for an export. Its size is the same at every step.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::listing::{self, LINE_SPACING, TITLE_HEIGHT};
use super::{Axis, Diagram, Font, Part, Rect, SMALLEST_TYPE, Scene, Stroke, TextStyle, Timeline, View, narration};
use super::{GLANCE_WIDTH, NARROW_WIDTH, PageView, TimeAxis, console, glance};
use crate::highlight::Colours;
use crate::trace::{Id, Spans, Trace};

const MARGIN: f32 = 14.0;
const GAP: f32 = 10.0;
const NARRATION: f32 = 88.0;
const TIMELINE: f32 = 112.0;
const COLUMN_WIDTH: f32 = 700.0;
const CODE_SIZE: f32 = 14.0;
const NARRATION_SIZE: f32 = 16.0;
const CAPTION_SIZE: f32 = 14.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// 1280 × 720.
    #[default]
    Slide,
    /// 700 wide, for a blog.
    Column,
    /// 390 wide, so that a phone shows it at its own size.
    Phone,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Slide, Self::Column, Self::Phone];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Panel {
    Code,
    Diagram,
    Narration,
    Console,
    Timeline,
    Promises,
    Page,
    /// The timeline by the clock.
    Time,
}

impl Panel {
    pub const ALL: [Self; 8] = [
        Self::Code,
        Self::Page,
        Self::Diagram,
        Self::Narration,
        Self::Console,
        Self::Timeline,
        Self::Time,
        Self::Promises,
    ];
    /// A screen can't hold them all, so the words stand between the code and the diagram, in sight with either.
    const ON_A_PHONE: [Self; 8] = [
        Self::Code,
        Self::Console,
        Self::Page,
        Self::Narration,
        Self::Diagram,
        Self::Timeline,
        Self::Time,
        Self::Promises,
    ];
    pub const USUAL: [Self; 4] = [Self::Code, Self::Diagram, Self::Narration, Self::Console];
}

pub struct Poster {
    pub size: [f32; 2],
    places: Vec<(Panel, Rect)>,
    /// For each thread, since a worker may have a file of its own.
    colours: Vec<Colours>,
    axis: Axis,
    spans: Spans,
    code_size: f32,
    lines: Range<usize>,
    diagram: Diagram,
    promises: Option<Diagram>,
}

impl Poster {
    /// `lines` are the first and the last of the code to show.
    pub fn new(trace: &Trace, layout: Layout, panels: &[Panel], parts: &[Part], lines: Option<[u32; 2]>) -> Self {
        let count = trace.program.source.lines().count().max(1);
        let chosen = lines.map(|ends| ends.map(|line| (line as usize).clamp(1, count)));
        let lines = chosen.map_or(0..usize::MAX, |[first, last]| first.min(last) - 1..first.max(last));
        let mut diagram = Diagram::new(trace, parts);
        let spans = Spans::of(trace);
        let time_height = TimeAxis::height(trace, &spans) + 8.0;
        let (size, places) = match layout {
            Layout::Slide => ([1280.0, 720.0], slide(panels, time_height)),
            Layout::Column => column(trace, panels, &diagram, time_height, [COLUMN_WIDTH, MARGIN], &lines),
            Layout::Phone => column(trace, panels, &diagram, time_height, [NARROW_WIDTH + 24.0, 12.0], &lines),
        };
        let place_of = |wanted: Panel| places.iter().find(|(panel, _)| *panel == wanted).map(|(_, place)| *place);
        place_of(Panel::Diagram).into_iter().filter(|area| area.w > GLANCE_WIDTH).for_each(|area| diagram.fit(area));
        let code_size = code_size(trace, place_of(Panel::Code).map_or(0.0, |place| place.w), &lines);
        Self {
            promises: place_of(Panel::Promises).map(|area| Diagram::of_promises(trace, area.inset(GAP + 2.0, 5.0))),
            diagram,
            size,
            places,
            colours: trace.threads().map(|thread| Colours::for_program(&thread.program)).collect(),
            axis: Axis::new(trace, |_| false),
            spans,
            code_size,
            lines,
        }
    }

    pub fn place_of(&self, wanted: Panel) -> Option<Rect> {
        self.places.iter().find(|(panel, _)| *panel == wanted).map(|(_, place)| *place)
    }

    pub fn scene(&self, trace: &Trace, step: u32, view: View, caption: Option<&str>) -> Scene {
        let (at, mut scene) = (trace.follow(step), Scene::default());
        for (panel, area) in self.places.iter().copied() {
            match panel {
                Panel::Code => scene.add(listing::code_listing(
                    at,
                    area,
                    view,
                    &self.colours[at.trace.thread.index()],
                    self.code_size,
                    if at.trace.is_worker() { 0..usize::MAX } else { self.lines.clone() },
                )),
                Panel::Page => scene.add(PageView::new(trace, area).scene(trace.seek(step), view, 0.0)),
                Panel::Time => {
                    scene.fill(area, 9.0, view.theme.panel);
                    let (window, area) = (TimeAxis::fitted(trace, &self.spans, view.time_ns(at)), area.inset(GAP, 4.0));
                    let axis = TimeAxis { trace, spans: &self.spans, window, area, horizon: u32::MAX };
                    scene.add(axis.scene(view));
                    scene.add(axis.playhead(view.time_ns(at), view));
                }
                Panel::Diagram if area.w <= GLANCE_WIDTH => scene.add(glance(at, area, view)),
                Panel::Diagram => scene.add(self.diagram.scene(at, view)),
                Panel::Narration => {
                    scene.rect(area, 9.0, view.theme.panel, Stroke::solid(1.0, view.theme.border));
                    let size = if caption.is_some() || area.w <= NARROW_WIDTH { CAPTION_SIZE } else { NARRATION_SIZE };
                    scene.add(narration(at, area.inset(16.0, 4.0), view, size, caption));
                }
                Panel::Console if self.size[0] < COLUMN_WIDTH => scene.add(console::strip(at, area, view)),
                Panel::Console => scene.add(console::listing(at, area, view, CODE_SIZE)),
                Panel::Timeline => {
                    scene.fill(area, 9.0, view.theme.panel);
                    let timeline = Timeline {
                        trace,
                        axis: &self.axis,
                        window: 0.0..self.axis.length(),
                        area: area.inset(GAP, 4.0),
                        horizon: u32::MAX,
                        is_strip: false,
                    };
                    scene.add(timeline.scene(view));
                    scene.add(timeline.playhead(step, view));
                }
                Panel::Promises => {
                    scene.rect(area, 9.0, view.theme.panel, Stroke::solid(1.0, view.theme.border));
                    // Its cards are in the diagram too, and only one of a kind can travel.
                    let graph = self.promises.iter().flat_map(|graph| graph.scene(at, view).shapes(view.theme));
                    scene.backdrop.extend(graph);
                }
            }
        }
        scene
    }
}

/// Long lines get smaller type before they wrap.
fn code_size(trace: &Trace, panel_width: f32, lines: &Range<usize>) -> f32 {
    let width =
        |line: &str| TextStyle::new(Font::Code, 1.0, super::Color::NONE).width(&line[..line.floor_char_boundary(120)]);
    let shown = trace.scripts().flat_map(|text| text.lines().skip(lines.start).take(lines.len().min(500)));
    ((panel_width - 14.0) / (shown.map(width).fold(1.0, f32::max) + 3.6)).clamp(SMALLEST_TYPE, CODE_SIZE)
}

/// The diagram on the right, over its narration; the other panels stacked on the left.
fn slide(panels: &[Panel], time_height: f32) -> Vec<(Panel, Rect)> {
    let (mut area, mut places) = (Rect::new(0.0, 0.0, 1280.0, 720.0).inset(MARGIN, MARGIN), Vec::new());
    let has = |panel: Panel| panels.contains(&panel);
    places.extend(has(Panel::Timeline).then(|| (Panel::Timeline, area.cut_bottom(TIMELINE, GAP))));
    places.extend(has(Panel::Time).then(|| (Panel::Time, area.cut_bottom(time_height, GAP))));
    let side: Vec<(Panel, f32)> = [(Panel::Code, 5.0), (Panel::Promises, 3.5), (Panel::Console, 2.0)]
        .into_iter()
        .filter(|(panel, _)| has(*panel))
        .collect();
    let mut left =
        ((has(Panel::Diagram) || has(Panel::Page)) && !side.is_empty()).then(|| area.cut_left(410.0, MARGIN));
    places.extend(has(Panel::Narration).then(|| {
        (
            Panel::Narration,
            area.cut_bottom(if has(Panel::Timeline) || has(Panel::Time) { 52.0 } else { NARRATION }, GAP),
        )
    }));
    // Beside the page, or over a tall time axis, the diagram takes its compact form.
    let is_compact = has(Panel::Page) || (has(Panel::Time) && area.h < 380.0);
    places.extend(
        has(Panel::Diagram)
            .then(|| (Panel::Diagram, if is_compact { area.cut_right(GLANCE_WIDTH, GAP) } else { area })),
    );
    places.extend(has(Panel::Page).then_some((Panel::Page, area)));
    let left = left.get_or_insert(area);
    let unit = (left.h + GAP) / side.iter().map(|(_, weight)| weight).sum::<f32>();
    places.extend(side.into_iter().map(|(panel, weight)| (panel, left.cut_top((unit * weight - GAP).floor(), GAP))));
    places
}

fn column(
    trace: &Trace,
    panels: &[Panel],
    diagram: &Diagram,
    time_height: f32,
    [width, margin]: [f32; 2],
    chosen: &Range<usize>,
) -> ([f32; 2], Vec<(Panel, Rect)>) {
    let lines = |count: usize, most: usize, size: f32| {
        (TITLE_HEIGHT + 7.0 + count.clamp(1, most) as f32 * size * LINE_SPACING).ceil()
    };
    let mut area = Rect::new(margin, margin, width - 2.0 * margin, 0.0);
    let (room, is_narrow, size) = (area.w, area.w <= NARROW_WIDTH, code_size(trace, area.w, chosen));
    let most = if chosen.end < usize::MAX {
        60
    } else if is_narrow {
        10
    } else {
        24
    };
    let rows = |text: &str| listing::row_count(text, room, size, chosen.start..chosen.end.min(chosen.start + most));
    let height = |panel: Panel| match panel {
        Panel::Code => lines(trace.scripts().map(rows).max().unwrap_or(0), most, size),
        Panel::Diagram if is_narrow => diagram.narrow_height(),
        Panel::Diagram => diagram.comfortable_height(),
        Panel::Narration => NARRATION,
        Panel::Console if is_narrow => console::strip_height(trace, room),
        Panel::Console => {
            lines(trace.console.iter().take(10).map(|(_, line)| line.text.lines().count()).sum(), 10, CODE_SIZE)
        }
        Panel::Timeline => TIMELINE,
        Panel::Time => time_height,
        Panel::Page => {
            (trace.film.content.map_or(0.0, |content| content.y1 as f32) * 1.3 + 60.0).clamp(160.0, room * 0.72).ceil()
        }
        Panel::Promises => {
            if trace.named_promises.len() > 4 {
                300.0
            } else {
                180.0
            }
        }
    };
    let places = if is_narrow { Panel::ON_A_PHONE } else { Panel::ALL }
        .into_iter()
        .filter(|panel| panels.contains(panel))
        .map(|panel| (panel, area.cut_top(height(panel), GAP)))
        .collect();
    ([width, area.y - GAP + margin], places)
}
