//! One HTML file that plays by itself. All is laid out and answered here; `assets/player/` only draws, and its `data.d.ts` is the format.

mod fonts;
mod ink;
mod pages;
mod screen;
mod show;
mod stage;

use std::collections::BTreeSet;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, include_dir};
use serde_json::{Map, Value, json};

use super::svg::escape;
use super::{ExportError, Exporter, Handout, Shot, Style, Tick};
use crate::lesson::Question;
use crate::scene::Theme;
use crate::simulator::Recorder;
use crate::text::{FluentArgs, Lang, slug};
use crate::tr;
use crate::trace::Work;

/// More would make a file that is slow to open on a phone.
pub const MOST_STOPS: usize = 400;

static PLAYER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/player");

/// The page's data, and every character in it.
#[derive(Default)]
struct Book {
    entries: Vec<Value>,
    shows: String,
    characters: BTreeSet<char>,
}

pub fn of_run(exporter: &Exporter, shots: &[Shot], tick: Tick) -> Result<Vec<u8>, ExportError> {
    let (mut book, name) = (Book::default(), &exporter.trace.program.name);
    let entry = json!({
        "id": "run", "title": name, "chapter": "", "goal": "", "isPuzzle": false, "isCore": false, "puzzle": null, "questions": [],
    });
    book.add(entry, &show::show(exporter, shots, None, tick)?)?;
    book.page(name, None, exporter.style.lang)
}

pub fn of_lessons(handout: &Handout, recorder: &Recorder, tick: Tick) -> Result<Vec<u8>, ExportError> {
    let (mut book, Handout { set, lang, .. }) = (Book::default(), handout);
    for (index, (id, _)) in set.lessons.iter().enumerate() {
        tick(index)?;
        let prepared = handout.prepare(index, recorder)?;
        let (lesson, trace) = (&prepared.lesson, &prepared.trace);
        let is_asked = |(_, question): &(usize, &Question)| question.is_about_what_follows();
        let questions = lesson
            .questions()
            .filter(is_asked)
            .map(|(page, _)| json!({"page": page, "title": lesson.pages[page].title.get(*lang)}));
        let entry = json!({
            "id": id,
            "title": lesson.title.get(*lang),
            "chapter": lesson.chapter.get(*lang),
            "goal": lesson.goal.plain(*lang),
            "isPuzzle": lesson.practice,
            "isCore": lesson.core,
            "puzzle": set.lessons.iter().position(|(id, _)| *id == lesson.puzzle && !handout.is_homework),
            "questions": questions.collect::<Vec<_>>(),
        });
        let style = Style { parts: lesson.parts_for(trace), lang: *lang, ..Style::default() };
        let shots = Shot::of_steps(pages::steps(&prepared), &Default::default());
        book.add(entry, &show::show(&Exporter::new(trace, &style), &shots, Some(&prepared), &mut |_| tick(index))?)?;
    }
    book.page(&set.title, handout.is_homework.then_some(&set.id), *lang)
}

impl Book {
    fn add(&mut self, entry: Value, show: &Value) -> Result<(), ExportError> {
        let (json, mut packer) = (show.to_string(), GzEncoder::new(Vec::new(), Compression::default()));
        packer.write_all(json.as_bytes())?;
        let packed = BASE64_STANDARD.encode(packer.finish()?);
        self.shows += &format!(
            "<script type=\"application/octet-stream\" id=\"show-{}\">{packed}</script>\n",
            self.entries.len()
        );
        self.characters.extend(json.chars().filter(|c| !c.is_ascii()));
        self.entries.push(entry);
        Ok(())
    }

    fn page(mut self, title: &str, set_id: Option<&String>, lang: Lang) -> Result<Vec<u8>, ExportError> {
        let book =
            json!({"title": title, "setId": set_id, "strings": strings(lang), "entries": self.entries}).to_string();
        self.characters.extend(book.chars().chain(script().chars()).chain(file("player.css").chars()).chain(' '..='~'));
        // No text of the user's can end the element that it is in.
        let data = format!(
            "<script type=\"application/json\" id=\"book\">{}</script>\n{}",
            book.replace('<', "\\u003c"),
            self.shows
        );
        let style = fonts::faces(&self.characters)? + &colours() + file("player.css");
        let filled = file("page.html").split('@').map(|piece| match piece {
            "LANG" => slug(lang),
            "TITLE" => escape(title),
            "STYLE" => style.clone(),
            "NOSCRIPT" => tr!(lang, "web-needs-scripts"),
            "DATA" => data.clone(),
            "SCRIPT" => script(),
            markup => markup.into(),
        });
        Ok(filled.collect::<String>().into())
    }
}

fn file(name: &str) -> &'static str {
    PLAYER.get_file(name).and_then(|file| file.contents_utf8()).expect("the player has this file")
}

/// The player's modules as one. Their top-level names are unique, and only `main.js` does any work.
fn script() -> String {
    let mut names: Vec<&str> =
        PLAYER.files().filter_map(|file| file.path().to_str()).filter(|name| name.ends_with(".js")).collect();
    names.sort_by_key(|name| (*name == "main.js", *name));
    let lines = names.into_iter().flat_map(|name| file(name).lines()).filter(|line| !line.starts_with("import "));
    lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

fn strings(lang: Lang) -> Map<String, Value> {
    let messages =
        lang.sources().into_iter().flat_map(str::lines).filter_map(|line| line.strip_prefix("web-")?.split_once(" = "));
    let message = |(key, text): (&str, &str)| {
        let names = text.split("{ $").skip(1).filter_map(|rest| rest.split(' ').next());
        let arguments: FluentArgs = names.map(|name| (name, format!("{{{name}}}"))).collect();
        (key.into(), lang.message(&format!("web-{key}"), Some(&arguments)).into())
    };
    messages.map(message).collect()
}

fn colours() -> String {
    let [light, dark] = [&Theme::LIGHT, &Theme::DARK].map(|theme| {
        let Theme { canvas, panel, raised, border, outline, track, text, secondary, faint, code, accent, on_accent, error, highlight, .. } = *theme;
        let names = "canvas panel raised border outline track text secondary faint code accent on-accent error highlight script microtask frame task";
        let colours = [canvas, panel, raised, border, outline, track, text, secondary, faint, code, accent, on_accent, error, highlight];
        let hues = [Work::Script, Work::Microtask, Work::Frame, Work::Task].map(|work| theme.hue(work));
        names.split(' ').zip(colours.into_iter().chain(hues)).map(|(name, colour)| format!("--{name}:{};", ink::hex(colour))).collect::<String>()
    });
    format!(":root{{{light}}}\n@media (prefers-color-scheme:dark){{:root{{{dark}}}}}\n")
}
