//! All that the player needs for one run.

use serde_json::{Value, json};

use super::ink::{Ink, Pool, THEMES, hex, number, sentence};
use super::pages::Pages;
use super::screen::Screen;
use super::stage::Stage;
use crate::export::handout::Prepared;
use crate::export::{ExportError, Exporter, Shot, Tick};
use crate::highlight::Highlighter;
use crate::program::{FileId, Syntax};
use crate::scene::{Color, LESSON_AREA, NARROW_WIDTH, Rect, TimeAxis, View, waiting_lines};
use crate::text::{Lang, Sentence};
use crate::trace::{NS_PER_MS, Spans, ThreadId, Trace, snippet};

/// The console keeps this many lines before each stop, and this much of a line.
const LINES_A_STOP: usize = 40;
const MOST_CHARS: usize = 2_000;

pub fn show(exporter: &Exporter, shots: &[Shot], lesson: Option<&Prepared>, tick: Tick) -> Result<Value, ExportError> {
    let (trace, lang, ink) = (exporter.trace, exporter.style.lang, &mut Ink::default());
    let (mut files, mut console, mut stops) = (Pool::<(ThreadId, FileId)>::default(), Vec::new(), Vec::new());
    let (mut screen, mut printed) = ((!trace.film.is_empty()).then(|| Screen::new(trace)), 0);
    for (index, shot) in shots.iter().enumerate() {
        tick(index)?;
        let (at, all) = (trace.follow(shot.step), trace.seek(shot.step).console());
        let new = &all[std::mem::replace(&mut printed, all.len()).min(all.len())..];
        let left_out = new.len().saturating_sub(LINES_A_STOP);
        if left_out > 0 {
            let (text, faint) = (
                crate::tr!(lang, "console-earlier", count = crate::text::grouped(left_out as u64)),
                ink.colour(|theme| theme.faint),
            );
            console.push(json!({"text": text, "ink": faint, "hue": faint, "time": ""}));
        }
        for (step, line) in &new[left_out..] {
            let (by, text) = (
                trace.follow(*step),
                line.visible().trim_end_matches('\n').chars().take(MOST_CHARS).collect::<String>(),
            );
            let (text_ink, hue) =
                (ink.colour(|theme| theme.level(line.level)), ink.colour(|theme| theme.hue(by.turn().work)));
            console.push(json!({"text": text, "ink": text_ink, "hue": hue, "time": lang.duration(by.step().time_ns)}));
        }
        let file = at.recent_place().map_or(FileId::ENTRY, |place| place.file);
        // Only a worker that was made from text has a file that the main thread lacks.
        let owner = if trace.program.file_ids().any(|known| known == file) { ThreadId::MAIN } else { at.trace.thread };
        let marks: Vec<_> = waiting_lines(at, file)
            .into_iter()
            .map(|(line, work)| (line, ink.colour(|theme| theme.hue(work))))
            .collect();
        stops.push(json!({
            "step": shot.step,
            "clock": lang.duration(at.step().time_ns),
            "narration": sentence(&shot.caption.as_deref().map_or_else(|| lang.sentence(at), Sentence::of_prose)),
            "description": lang.describe_state(at),
            "file": files.add((owner, file)),
            "line": at.line().filter(|_| !at.is_looking_back()),
            "hue": ink.colour(|theme| theme.hue(at.turn().work)),
            "marks": marks,
            "printed": console.len(),
            "screen": screen.as_mut().map(|screen| screen.drawing(ink, trace.seek(shot.step), lang)).transpose()?,
        }));
    }
    let file = |(thread, file): (ThreadId, FileId)| {
        let program = &trace.thread(thread).program;
        source_file(ink, &program.file_name(file), program.text(file), program.syntax_of(file))
    };
    let files: Vec<Value> = files.into_list().into_iter().map(file).collect();
    let stages = Stage::both(exporter);
    let pages = lesson.map(|prepared| Pages { prepared, stops: shots, stages: &stages, lang });
    let page_shots = pages.as_ref().map(Pages::shots).unwrap_or_default();
    let [wide, narrow] = stages.each_ref().map(|stage| stage.json(ink, shots, &page_shots));
    let (axes, page_list) = (axes(ink, trace, shots, lang), pages.map(|pages| pages.json(ink)).unwrap_or_default());
    let Ink { palette, shapes, drawings, images, .. } = std::mem::take(ink);
    Ok(json!({
        "palette": palette.into_list().into_iter().map(|pair| pair.map(Color).map(hex)).collect::<Vec<_>>(),
        "shapes": shapes.into_list(),
        "drawings": drawings.into_list(),
        "images": images.into_list(),
        "files": files,
        "console": console,
        "stops": stops,
        "stages": {"wide": wide, "narrow": narrow},
        "axes": axes,
        "screen": screen.map(|screen| [screen.area.w, screen.area.h].map(number)),
        "pages": page_list,
        "takeaway": super::pages::rich(lesson.map_or("", |it| it.lesson.takeaway.get(lang))),
    }))
}

pub fn source_file(ink: &mut Ink, name: &str, text: &str, syntax: Syntax) -> Value {
    let (highlighter, mut start) = (Highlighter::of(text, syntax), 0);
    let line = |line: &str| {
        let bytes = start..start + line.trim_end().floor_char_boundary(MOST_CHARS);
        start += line.len();
        let piece = |(piece, token): (std::ops::Range<usize>, Option<_>)| {
            json!([&text[piece], ink.colour(|theme| token.map_or(theme.text, |token| theme.token(token)))])
        };
        highlighter.pieces(bytes).into_iter().map(piece).collect::<Vec<_>>()
    };
    json!({"name": snippet(name, 80), "lines": text.split_inclusive('\n').map(line).collect::<Vec<_>>()})
}

fn axes(ink: &mut Ink, trace: &Trace, shots: &[Shot], lang: Lang) -> Option<Value> {
    let spans = &(trace.end_ns() >= 20 * NS_PER_MS).then(|| Spans::of(trace))?;
    let [wide, narrow] = [LESSON_AREA.w, NARROW_WIDTH].map(|width| {
        let area = Rect::new(0.0, 2.0, width - 8.0, TimeAxis::height(trace, spans));
        let axis = TimeAxis { trace, spans, window: 0.0..trace.end_ns() as f64 * 1.04 / NS_PER_MS as f64, area, horizon: u32::MAX };
        let views = THEMES.map(|theme| View::new(theme, lang));
        let playhead = |shot: &Shot| {
            let time_ns = trace.follow(shot.step).step().time_ns;
            json!([ink.backdrop(&views.map(|view| axis.playhead(time_ns, view))), number(axis.x_of(time_ns))])
        };
        let playheads: Vec<Value> = shots.iter().map(playhead).collect();
        json!({"width": number(width), "height": number(area.h + 4.0), "backdrop": ink.backdrop(&views.map(|view| axis.scene(view))), "playheads": playheads})
    });
    Some(json!({"wide": wide, "narrow": narrow}))
}
