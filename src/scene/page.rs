//! The page as the user sees it, with their pointer, and a sign when it is frozen.

use super::picture::Picture;
use super::{Color, Font, Point, Rect, SMALLEST_TYPE, Scene, Shape, Stroke, TextStyle, View};
use crate::program::Action;
use crate::tr;
use crate::trace::{Event, NS_PER_MS, Paint, Snapshot, Source, Trace, Work};

const BAR_HEIGHT: f32 = 30.0;
const MOST_ZOOM: f64 = 1.6;
const MARGIN_PX: f64 = 8.0;
/// The pointer stays this long after its click was taken up.
const POINTER_NS: u64 = 350 * NS_PER_MS;

/// Places the page in an area. It shows the part that the run ever draws in, as large as fits.
pub struct PageView<'t> {
    trace: &'t Trace,
    area: Rect,
    /// In the page's own pixels.
    shown: kurbo::Rect,
    zoom: f64,
}

impl<'t> PageView<'t> {
    pub fn new(trace: &'t Trace, area: Rect) -> Self {
        let (width, height) = trace.program.viewport;
        let viewport = kurbo::Rect::new(0.0, 0.0, width.into(), height.into());
        let content = trace.film.content.unwrap_or_default().inflate(MARGIN_PX, MARGIN_PX).intersect(viewport);
        let room = kurbo::Size::new(area.w.max(1.0).into(), (area.h - BAR_HEIGHT).max(1.0).into());
        let fit = |width: f64, height: f64| (room.width / width).min(room.height / height);
        // A narrow panel never enlarges, or a few words would fill it.
        let zoom = fit(content.width(), content.height()).min((room.width / 380.0).clamp(1.0, MOST_ZOOM));
        let size = room / zoom;
        let start = |from: f64, to: f64, length: f64, whole: f64| {
            if to <= length { 0.0 } else { ((from + to - length) / 2.0).min(whole - length).max(0.0) }
        };
        let origin = (
            start(content.x0, content.x1, size.width, viewport.x1),
            start(content.y0, content.y1, size.height, viewport.y1),
        );
        Self { trace, area, shown: kurbo::Rect::from_origin_size(origin, size).intersect(viewport), zoom }
    }

    pub fn bar(&self) -> Rect {
        Rect { h: BAR_HEIGHT, ..self.area }
    }

    /// Where the page itself is.
    pub fn paper(&self) -> Rect {
        self.place(self.shown)
    }

    pub fn place(&self, rect: kurbo::Rect) -> Rect {
        let scaled = (rect - self.shown.origin().to_vec2()).scale_from_origin(self.zoom);
        Rect::new(
            self.area.x + scaled.x0 as f32,
            self.area.y + BAR_HEIGHT + scaled.y0 as f32,
            scaled.width() as f32,
            scaled.height() as f32,
        )
    }

    /// In the page's own pixels.
    pub fn locate(&self, [x, y]: Point) -> kurbo::Point {
        self.shown.origin()
            + kurbo::Vec2::new((x - self.area.x).into(), (y - self.area.y - BAR_HEIGHT).into()) / self.zoom
    }

    /// `spare` is the room to leave at the right of the bar.
    pub fn scene(&self, at: Snapshot, view: View, spare: f32) -> Scene {
        let (mut scene, theme, lang, film) = (Scene::default(), view.theme, view.lang, &self.trace.film);
        let now_ns = view.time_ns(at);
        let paint = film.at(at.index, now_ns);
        scene.rect(self.area, 6.0, theme.raised, Stroke::solid(1.0, theme.border));
        let picture = Picture {
            runs: paint.iter().flat_map(|it| &it.runs).map(|run| film.runs[*run as usize].clone()).collect(),
            view: self.shown,
        };
        scene.backdrop.push(Shape::Picture { rect: self.paper(), picture });
        let mut bar = self.bar().inset(10.0, 5.0);
        bar.cut_right(spare, 0.0);
        if let Some(held_ns) = at.blocked_at(now_ns) {
            let (text, style) = (
                tr!(lang, "page-frozen", time = lang.duration(held_ns / NS_PER_MS * NS_PER_MS)),
                TextStyle::new(Font::Bold, 12.5, theme.error),
            );
            let sign = bar.cut_right((style.width(&text) / 8.0).ceil() * 8.0 + 16.0, 6.0);
            scene.fill(sign, 10.0, theme.raised.mix(theme.error, 0.16));
            scene.aligned_text(sign, 0.5, &text, style);
            scene.rect(self.paper(), 0.0, Color::NONE, Stroke::solid(2.5, theme.error));
        }
        let (title, style) = (
            tr!(lang, if paint.is_some() { "page-painted" } else { "page-unpainted" }),
            TextStyle::new(Font::Regular, 12.5, theme.secondary),
        );
        let title = [title, tr!(lang, "tab-page")].into_iter().find(|title| style.width(title) <= bar.w);
        scene.text(bar, &title.unwrap_or_default(), style);
        paint.inspect(|paint| self.pointers(&mut scene, at, paint, view));
        scene
    }

    fn point_of(&self, action: &Action, paint: &Paint) -> Option<Point> {
        let elements = || self.trace.film.elements(paint);
        // A selector that someone typed may name only the tag.
        let is_tag = |selector: &str| {
            selector.rsplit("> ").next().is_some_and(|last| last.starts_with(&format!("{}:", action.selector)))
        };
        let target = elements()
            .find(|it| it.selector == action.selector)
            .or_else(|| elements().find(|it| is_tag(&it.selector)))?
            .rect;
        let point = action.point.map_or(target.center(), |(x, y)| target.origin() + (f64::from(x), f64::from(y)));
        let place = self.place(kurbo::Rect::from_points(point, point));
        self.paper().contains(place).then_some([place.x, place.y])
    }

    fn pointers(&self, scene: &mut Scene, at: Snapshot, paint: &Paint, view: View) {
        let (trace, now_ns, hue) = (self.trace, view.time_ns(at), view.theme.hue(Work::Task));
        let mut made: Vec<&Action> =
            trace.program.actions.iter().filter(|it| u64::from(it.at_ms) * NS_PER_MS <= now_ns).collect();
        made.sort_by_key(|action| action.at_ms);
        let is_users = |job| trace.jobs[job].job.source == Source::User;
        let waiting = at.queue(crate::trace::Queue::Tasks).take(200).filter(|job| is_users(*job)).count();
        let is_recent = made.last().is_some_and(|last| now_ns < u64::from(last.at_ms) * NS_PER_MS + POINTER_NS)
            && at.step().event != Event::End;
        let shown = if waiting > 0 { waiting } else { usize::from(is_recent && at.index > 0) };
        let points: Vec<Point> =
            made.iter().rev().take(shown).filter_map(|action| self.point_of(action, paint)).collect();
        points
            .iter()
            .for_each(|point| scene.rect(Rect::around(*point, 13.0), 13.0, hue.faded(0.2), Stroke::solid(2.0, hue)));
        let Some([x, y]) = points.first().copied() else { return };
        let arrow = |grown: f32| {
            vec![
                [x - grown, y - 2.0 * grown],
                [x + 13.0 + 2.0 * grown, y + 13.0 + grown],
                [x - grown, y + 18.0 + 2.0 * grown],
            ]
        };
        scene.backdrop.push(Shape::Polygon { points: arrow(1.3), fill: view.theme.paper });
        scene.backdrop.push(Shape::Polygon { points: arrow(0.0), fill: view.theme.ink });
        if waiting > 0 && at.depth() > 0 {
            let (text, style) =
                (tr!(view.lang, "click-waits", count = waiting), TextStyle::new(Font::Bold, SMALLEST_TYPE + 0.5, hue));
            let (width, paper) = (style.width(&text) + 20.0, self.paper());
            let sign = Rect::new(
                (x + 12.0).min(paper.right() - width - 4.0).max(paper.x),
                (y + 24.0).min(paper.bottom() - 28.0),
                width,
                24.0,
            );
            scene.rect(sign, 7.0, view.theme.panel, Stroke::solid(1.0, hue));
            scene.aligned_text(sign, 0.5, &text, style);
        }
    }
}
