//! Scenes as files: SVG first, and the other formats from it. The same input gives the same bytes.

mod animation;
mod pdf;
mod raster;
mod storyboard;
mod svg;

use std::collections::BTreeMap;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use raster::Image;

use crate::files::{Permission, Receipt, WriteError};
use crate::lesson::{Lesson, page_steps};
use crate::scene::{self, Layout, Panel, Part, Poster, Rect, Scene, Theme, View};
use crate::text::Lang;
use crate::tr;
use crate::trace::{Granularity, Trace};

pub const SCALES: RangeInclusive<f32> = 1.0..=4.0;
const MOST_PICTURES: usize = 2_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    #[default]
    Png,
    Svg,
    Gif,
    Pdf,
    Storyboard,
}

impl Format {
    pub const ALL: [Self; 5] = [Self::Png, Self::Svg, Self::Gif, Self::Pdf, Self::Storyboard];

    pub fn extension(self) -> &'static str {
        ["png", "svg", "gif", "pdf", "md"][self as usize]
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|format| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format.extension())))
    }

    /// 1.5 makes a slide 1920 × 1080.
    pub fn usual_scale(self) -> f32 {
        if self == Self::Gif { 1.0 } else { 1.5 }
    }

    pub fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Svg)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Backing {
    #[default]
    Light,
    Dark,
    /// The light theme's panels, with nothing behind them.
    Transparent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Style {
    pub layout: Layout,
    pub panels: Vec<Panel>,
    pub parts: Vec<Part>,
    pub highlight: Vec<Part>,
    pub backing: Backing,
    pub lang: Lang,
    /// Pixels per point. `None` is the format's usual.
    pub scale: Option<f32>,
    pub shows_hidden_microtasks: bool,
}

impl Default for Style {
    fn default() -> Self {
        let (layout, highlight, backing, lang, scale, shows_hidden_microtasks) = Default::default();
        Self {
            layout,
            panels: Panel::USUAL.into(),
            parts: Part::ALL.into(),
            highlight,
            backing,
            lang,
            scale,
            shows_hidden_microtasks,
        }
    }
}

/// One picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub step: u32,
    /// Takes the narration's place.
    pub caption: Option<String>,
    /// Added to the style's.
    pub highlight: Vec<Part>,
    /// What the caption speaks of.
    pub named: Vec<String>,
}

impl Shot {
    pub fn of_steps(steps: impl IntoIterator<Item = u32>, captions: &BTreeMap<u32, String>) -> Vec<Self> {
        steps
            .into_iter()
            .map(|step| Self { step, caption: captions.get(&step).cloned(), highlight: Vec::new(), named: Vec::new() })
            .collect()
    }

    /// Both ends of the range, and the steps between at which playback stops.
    pub fn steps_in(trace: &Trace, range: RangeInclusive<u32>, granularity: Granularity) -> Vec<u32> {
        let (first, last) = range.into_inner();
        let mut steps = [vec![first], trace.stops_in(granularity, first..last), vec![last]].concat();
        steps.dedup();
        steps
    }

    /// A handout: one picture for each page, with its text.
    pub fn of_lesson(lesson: &Lesson, trace: &Trace, lang: Lang, captions: &BTreeMap<u32, String>) -> Vec<Self> {
        let pages = lesson.pages.iter().zip(page_steps(lesson, trace));
        let shots = pages.filter_map(|(page, step)| {
            let label = |text: String| {
                let is_labelled = text.split_whitespace().next().is_some_and(|word| word.ends_with(':'));
                if is_labelled { format!(" {text}") } else { format!(" {} {text}", tr!(lang, "myth")) }
            };
            let myth = page.myth.as_ref().map(|myth| label(myth.plain(lang))).unwrap_or_default();
            let text = format!("{} — {}{myth}", page.title.get(lang), page.text.plain(lang));
            let caption = captions.get(&step?).cloned().or(Some(text));
            Some(Self { step: step?, caption, highlight: page.parts().collect(), named: page.names(lang) })
        });
        shots.collect()
    }
}

#[derive(Debug)]
pub enum ExportError {
    Write(WriteError),
    ReplacesInput,
    UnknownFormat,
    StepOutOfRange { last: u32 },
    BadScale,
    NothingToDraw,
    TooManyPictures,
    Encoding(String),
    Cancelled,
}

impl From<io::Error> for ExportError {
    fn from(error: io::Error) -> Self {
        Self::Write(error.into())
    }
}

impl From<WriteError> for ExportError {
    fn from(error: WriteError) -> Self {
        Self::Write(error)
    }
}

impl ExportError {
    pub fn describe(&self, path: &Path, lang: Lang) -> String {
        let cause = match self {
            Self::Write(error) => return lang.write_error(path, error),
            Self::ReplacesInput => tr!(lang, "export-replaces-input"),
            Self::UnknownFormat => tr!(lang, "export-unknown-format"),
            Self::StepOutOfRange { last } => tr!(lang, "export-step-range", last = *last),
            Self::BadScale => tr!(lang, "export-bad-scale"),
            Self::NothingToDraw => tr!(lang, "export-nothing"),
            Self::TooManyPictures => tr!(lang, "export-too-many", most = MOST_PICTURES),
            Self::Encoding(detail) => detail.clone(),
            Self::Cancelled => tr!(lang, "export-cancelled"),
        };
        tr!(lang, "cannot-write", name = path.display().to_string(), cause = cause)
    }
}

/// Is told how many pictures are done, and returns whether to go on.
pub type Progress<'p> = &'p mut dyn FnMut(usize) -> bool;

/// Draws the steps of one trace in one style.
pub struct Exporter<'e> {
    trace: &'e Trace,
    style: &'e Style,
    poster: Poster,
}

impl<'e> Exporter<'e> {
    pub fn new(trace: &'e Trace, style: &'e Style) -> Self {
        Self { trace, style, poster: Poster::new(trace, style.layout, &style.panels, &style.parts) }
    }

    pub fn theme(&self) -> &'static Theme {
        if self.style.backing == Backing::Dark { &Theme::DARK } else { &Theme::LIGHT }
    }

    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.poster.size[0], self.poster.size[1])
    }

    pub fn scene(&self, shot: &Shot) -> Scene {
        let highlight = [self.style.highlight.as_slice(), &shot.highlight].concat();
        let view = View {
            highlight: &highlight,
            named: &shot.named,
            shows_hidden_microtasks: self.style.shows_hidden_microtasks,
            ..View::new(self.theme(), self.style.lang)
        };
        self.poster.scene(self.trace, shot.step, view, shot.caption.as_deref())
    }

    pub fn image(&self, shot: &Shot) -> Result<Image, ExportError> {
        raster::render(&self.tree(shot)?, self.style.scale.unwrap_or(Format::Png.usual_scale()))
    }

    fn tree(&self, shot: &Shot) -> Result<resvg::usvg::Tree, ExportError> {
        let background = (self.style.backing != Backing::Transparent).then_some(self.theme().canvas);
        svg::tree(&self.scene(shot).shapes(self.theme()), self.area(), background)
    }

    fn caption(&self, shot: &Shot) -> String {
        shot.caption.clone().unwrap_or_else(|| self.style.lang.narrate(self.trace.follow(shot.step)))
    }

    /// Writes the whole export or leaves everything as it was. A still takes the last of `shots`.
    ///
    /// All is drawn in memory first, so that an interruption finds nothing on the disk.
    pub fn write(
        &self,
        path: &Path,
        shots: &[Shot],
        permission: &Permission,
        progress: Progress,
    ) -> Result<Receipt, ExportError> {
        let format = Format::of_path(path).ok_or(ExportError::UnknownFormat)?;
        let last = shots.last().filter(|_| !self.style.panels.is_empty()).ok_or(ExportError::NothingToDraw)?;
        if shots.iter().any(|shot| shot.step > self.trace.last_step()) {
            return Err(ExportError::StepOutOfRange { last: self.trace.last_step() });
        } else if self.style.scale.is_some_and(|scale| !SCALES.contains(&scale)) {
            return Err(ExportError::BadScale);
        } else if shots.len() > MOST_PICTURES {
            return Err(ExportError::TooManyPictures);
        }
        let pictures = storyboard::picture_paths(path, if format == Format::Storyboard { shots.len() } else { 0 });
        permission.check([&path.to_owned()].into_iter().chain(&pictures))?;
        let tick: Tick = &mut |done| if progress(done) { Ok(()) } else { Err(ExportError::Cancelled) };
        let (mut files, mut outdated) = (Vec::new(), Vec::new());
        let bytes = match format {
            Format::Png => self.image(last)?.png()?,
            Format::Svg => {
                let description = self.style.lang.describe_state(self.trace.follow(last.step));
                svg::outlined(&self.tree(last)?, &self.caption(last), &description).into()
            }
            Format::Gif => animation::gif(self, shots, tick)?,
            Format::Pdf => {
                pdf::document(&self.trace.program.name, shots.len(), &|index| self.tree(&shots[index]), tick)?
            }
            Format::Storyboard => {
                files = storyboard::pictures(self, shots, &pictures, tick)?;
                outdated = storyboard::outdated_pictures(path, &pictures);
                storyboard::markdown(self, shots, &pictures).into()
            }
        };
        let receipt = Receipt::new(path, &bytes);
        files.push((path.into(), bytes));
        permission.write(&files, &outdated)?;
        Ok(receipt)
    }
}

/// The rules on one sheet, as a picture or else as a PDF.
pub fn rule_sheet(format: Option<Format>, lang: Lang) -> Result<Vec<u8>, ExportError> {
    let (theme, title) = (&Theme::LIGHT, tr!(lang, "sheet-title"));
    let tree = || svg::tree(&scene::rule_sheet(View::new(theme, lang)).shapes(theme), scene::PAPER, Some(theme.panel));
    match format {
        Some(Format::Png) => raster::render(&tree()?, 2.0)?.png(),
        Some(Format::Svg) => Ok(svg::outlined(&tree()?, &title, "").into()),
        _ => pdf::document(&title, 1, &|_| tree(), &mut |_| Ok(())),
    }
}

type Tick<'t> = &'t mut dyn FnMut(usize) -> Result<(), ExportError>;

fn encoding_error(error: impl std::fmt::Display) -> ExportError {
    ExportError::Encoding(error.to_string())
}
