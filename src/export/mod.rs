//! Scenes as files: SVG first, and the other formats from it. The same input gives the same bytes.

mod animation;
mod handout;
mod pdf;
mod raster;
mod remarks;
mod shots;
mod storyboard;
mod svg;
mod web;
mod worksheet;

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use handout::Handout;
pub use raster::Image;
pub use remarks::{Note, Remark, Remarks, Spot};
pub use shots::Shot;

use crate::files::{Permission, Receipt, WriteError};
use crate::scene::{self, Layout, Panel, Part, Poster, Rect, Scene, Theme, View};
use crate::text::Lang;
use crate::tr;
use crate::trace::Trace;

pub const SCALES: RangeInclusive<f32> = 1.0..=4.0;
pub const HOLD_SECONDS: RangeInclusive<f32> = 0.2..=20.0;
const MOST_PICTURES: usize = 2_000;

/// The one that the user has named comes last.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    #[default]
    Png,
    Svg,
    Gif,
    Pdf,
    Storyboard,
    Html,
}

impl Format {
    pub const ALL: [Self; 6] = [Self::Png, Self::Svg, Self::Gif, Self::Pdf, Self::Storyboard, Self::Html];

    pub fn extension(self) -> &'static str {
        ["png", "svg", "gif", "pdf", "md", "html"][self as usize]
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|format| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format.extension())))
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
    /// The first and the last line of the code to show.
    pub lines: Option<[u32; 2]>,
    /// How long a GIF rests on each picture.
    pub hold_seconds: f32,
}

impl Style {
    /// 1.5 makes a slide 1920 × 1080, and a phone has two pixels or more to a point.
    pub fn scale_for(&self, format: Format) -> f32 {
        self.scale.unwrap_or(match (self.layout, format) {
            (Layout::Phone, _) => 2.0,
            (_, Format::Gif) => 1.0,
            _ => 1.5,
        })
    }
}

impl Default for Style {
    fn default() -> Self {
        let (layout, highlight, backing, lang, scale, shows_hidden_microtasks, lines) = Default::default();
        Self {
            layout,
            panels: Panel::USUAL.into(),
            parts: Part::ALL.into(),
            highlight,
            backing,
            lang,
            scale,
            shows_hidden_microtasks,
            lines,
            hold_seconds: 1.3,
        }
    }
}

#[derive(Debug)]
pub enum ExportError {
    Write(WriteError),
    ReplacesInput,
    UnknownFormat,
    StepOutOfRange {
        last: u32,
    },
    BadScale,
    NothingToDraw,
    TooManyPictures,
    /// For a web page.
    TooManyStops,
    /// The page's moment never comes, a claim is false, or its question can't be asked there.
    BrokenLesson {
        title: String,
        page: usize,
    },
    NothingToAsk,
    NotForLessons,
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
        match self {
            Self::Write(error) => lang.write_error(path, error),
            _ => tr!(lang, "cannot-write", name = path.display().to_string(), cause = self.cause(lang)),
        }
    }

    pub fn cause(&self, lang: Lang) -> String {
        match self {
            Self::Write(error) => lang.write_error(Path::new(""), error),
            Self::ReplacesInput => tr!(lang, "export-replaces-input"),
            Self::UnknownFormat => tr!(lang, "export-unknown-format"),
            Self::StepOutOfRange { last } => tr!(lang, "export-step-range", last = *last),
            Self::BadScale => tr!(lang, "export-bad-scale"),
            Self::NothingToDraw => tr!(lang, "export-nothing"),
            Self::TooManyPictures => tr!(lang, "export-too-many", most = MOST_PICTURES),
            Self::TooManyStops => tr!(lang, "export-too-long", most = web::MOST_STOPS),
            Self::BrokenLesson { title, page } => tr!(lang, "export-broken-lesson", title = title, page = page + 1),
            Self::NothingToAsk => tr!(lang, "export-nothing-to-ask"),
            Self::NotForLessons => tr!(lang, "export-not-for-lessons"),
            Self::Encoding(detail) => detail.clone(),
            Self::Cancelled => tr!(lang, "export-cancelled"),
        }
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
        Self { trace, style, poster: Poster::new(trace, style.layout, &style.panels, &style.parts, style.lines) }
    }

    pub fn theme(&self) -> &'static Theme {
        if self.style.backing == Backing::Dark { &Theme::DARK } else { &Theme::LIGHT }
    }

    pub fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.poster.size[0], self.poster.size[1])
    }

    fn view<'v>(&self, shot: &'v Shot, highlight: &'v [Part]) -> View<'v> {
        let Style { lang, shows_hidden_microtasks, .. } = *self.style;
        View { highlight, named: &shot.named, shows_hidden_microtasks, ..View::new(self.theme(), lang) }
    }

    pub fn scene(&self, shot: &Shot) -> Scene {
        let highlight = [self.style.highlight.as_slice(), &shot.highlight].concat();
        let mut scene = self.poster.scene(self.trace, shot.step, self.view(shot, &highlight), shot.caption.as_deref());
        self.annotate(&mut scene, self.area(), self.poster.place_of(Panel::Narration), shot, self.theme());
        scene
    }

    fn annotate(&self, scene: &mut Scene, whole: Rect, caption: Option<Rect>, shot: &Shot, theme: &Theme) {
        let at = self.trace.follow(shot.step);
        let notes: Vec<_> =
            shot.notes.iter().filter_map(|note| Some((note.on.area(scene, at)?, note.text.as_str()))).collect();
        scene.annotate(whole, caption, &notes, theme);
    }

    /// How long a GIF of them lasts.
    pub fn seconds(&self, shots: &[Shot]) -> f32 {
        animation::seconds(self, shots)
    }

    pub fn image(&self, shot: &Shot) -> Result<Image, ExportError> {
        raster::render(&self.tree(shot)?, self.style.scale_for(Format::Png))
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
        let is_storyboard = Format::of_path(path) == Some(Format::Storyboard);
        let pictures = storyboard::picture_paths(path, if is_storyboard { shots.len().min(MOST_PICTURES) } else { 0 });
        permission.check([&path.to_owned()].into_iter().chain(&pictures))?;
        let outdated = if is_storyboard { storyboard::outdated_pictures(path, &pictures) } else { Vec::new() };
        save(&self.files(path, shots, progress)?, &outdated, permission)
    }

    pub fn files(&self, path: &Path, shots: &[Shot], progress: Progress) -> Result<Files, ExportError> {
        let format = Format::of_path(path).ok_or(ExportError::UnknownFormat)?;
        let last = shots.last().filter(|_| !self.style.panels.is_empty()).ok_or(ExportError::NothingToDraw)?;
        if shots.iter().any(|shot| shot.step > self.trace.last_step()) {
            return Err(ExportError::StepOutOfRange { last: self.trace.last_step() });
        } else if self.style.scale.is_some_and(|scale| !SCALES.contains(&scale)) {
            return Err(ExportError::BadScale);
        } else if shots.len() > web::MOST_STOPS && format == Format::Html {
            return Err(ExportError::TooManyStops);
        } else if shots.len() > MOST_PICTURES {
            return Err(ExportError::TooManyPictures);
        }
        let tick: Tick = &mut |done| if progress(done) { Ok(()) } else { Err(ExportError::Cancelled) };
        let mut files = Files::new();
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
            Format::Html => web::of_run(self, shots, tick)?,
            Format::Storyboard => {
                let pictures = storyboard::picture_paths(path, shots.len());
                files = storyboard::pictures(self, shots, &pictures, tick)?;
                storyboard::markdown(self, shots, &pictures).into()
            }
        };
        files.push((path.into(), bytes));
        Ok(files)
    }
}

fn save(files: &Files, outdated: &[PathBuf], permission: &Permission) -> Result<Receipt, ExportError> {
    let (path, bytes) = files.last().ok_or(ExportError::NothingToDraw)?;
    permission.write(files, outdated)?;
    Ok(Receipt::new(path, bytes))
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
