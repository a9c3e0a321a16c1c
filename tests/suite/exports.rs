//! Each format, read back by a decoder other than the one that wrote it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use loopscope::export::{Backing, ExportError, Exporter, Shot, Style};
use loopscope::files::{Permission, WriteError};
use loopscope::scene::{Layout, Panel, Theme};
use loopscope::text::Lang;
use loopscope::trace::Trace;

use crate::{at_log, record};

const HOSTILE: &str = "</text>&[x](y)\u{1}";

fn hostile_run() -> Trace {
    record(&format!("setTimeout(function 알림() {{ console.log({}); }}, 5);", serde_json::to_string(HOSTILE).unwrap()))
}

fn export(trace: &Trace, style: &Style, steps: &[u32], path: &Path) -> Result<Vec<u8>, ExportError> {
    let shots = Shot::of_steps(steps.iter().copied(), &BTreeMap::new());
    Exporter::new(trace, style).write(path, &shots, &Permission::named(path), &mut |_| true)?;
    Ok(fs::read(path).unwrap())
}

fn bytes(trace: &Trace, style: &Style, steps: &[u32], name: &str) -> Vec<u8> {
    export(trace, style, steps, &tempfile::tempdir().unwrap().path().join(name)).unwrap()
}

fn pixels(png: &[u8]) -> ((usize, usize), Vec<u8>) {
    let mut decoder = zune_png::PngDecoder::new(std::io::Cursor::new(png));
    let pixels = decoder.decode_raw().unwrap();
    (decoder.dimensions().unwrap(), pixels)
}

/// Each page's size, and its text without spaces.
pub fn pdf_pages(bytes: Vec<u8>) -> Vec<([f32; 2], String)> {
    use pdf::content::{Op, TextDrawAdjusted};
    let file = pdf::file::FileOptions::uncached().load(bytes).unwrap();
    let resolver = file.resolver();
    let pages = file.pages().map(Result::unwrap).map(|page| {
        let (mut text, mut characters) = (String::new(), None);
        for op in page.contents.as_ref().unwrap().operations(&resolver).unwrap() {
            let strings = match op {
                Op::TextFont { name, .. } => {
                    let font = page.resources().unwrap().fonts[&name].load(&resolver).unwrap();
                    characters = font.to_unicode(&resolver).transpose().unwrap();
                    continue;
                }
                Op::TextDraw { text } => vec![TextDrawAdjusted::Text(text)],
                Op::TextDrawAdjusted { array } => array,
                _ => continue,
            };
            for string in strings {
                let TextDrawAdjusted::Text(string) = string else { continue };
                let glyphs = string.as_bytes().as_chunks().0.iter().map(|glyph| u16::from_be_bytes(*glyph));
                text.extend(glyphs.filter_map(|glyph| characters.as_ref().unwrap().get(glyph)));
            }
        }
        let size = page.media_box().unwrap();
        ([size.right, size.top], text.split_whitespace().collect())
    });
    pages.collect()
}

#[test]
fn a_png_has_its_size_and_background_at_every_step() {
    let trace = hostile_run();
    let png = |style: &Style, step: u32| pixels(&bytes(&trace, style, &[step], "a.PNG"));
    let (first, last) = (png(&Style::default(), 0), png(&Style::default(), trace.last_step()));
    assert_eq!((first.0, last.0), ((1920, 1080), (1920, 1080)));
    assert_eq!(first.1[..4], Theme::LIGHT.canvas.0);
    assert!(first.1 != last.1);
    let column =
        png(&Style { layout: Layout::Column, scale: Some(1.0), backing: Backing::Transparent, ..Style::default() }, 3);
    assert_eq!((column.0.0, column.1[3]), (700, 0));
}

#[test]
fn an_svg_needs_no_font_and_keeps_text_as_text() {
    let trace = hostile_run();
    let style = Style { lang: Lang::Ko, ..Style::default() };
    let svg = String::from_utf8(bytes(&trace, &style, &[at_log(&trace, HOSTILE).index], "a.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let text_of = |tag: &str| document.descendants().find(|node| node.has_tag_name(tag)).and_then(|node| node.text());
    assert!(text_of("title").unwrap().starts_with("알림에서 출력한 내용은 “</text>&[x](y)"));
    assert!(text_of("desc").unwrap().contains("콜 스택: console.log, 알림."));
    assert!(!document.descendants().any(|node| node.has_tag_name("text") || node.has_tag_name("image")));
    assert!(document.descendants().filter(|node| node.has_tag_name("path")).count() > 50);
}

#[test]
fn a_gif_animates_and_ends_on_the_last_step() {
    let (trace, style) = (hostile_run(), Style { scale: Some(1.0), ..Style::default() });
    let gif = bytes(&trace, &style, &[3, 4, 5], "a.gif");
    assert!(gif.windows(11).any(|window| window == b"NETSCAPE2.0"));
    let frames: Vec<_> = gift::Decoder::new(gif.as_slice()).into_steps().map(Result::unwrap).collect();
    assert!(frames.len() > 10);
    let (_, still) = pixels(&bytes(&trace, &style, &[5], "a.png"));
    let mut screen = vec![[0; 4]; still.len() / 4];
    for frame in &frames {
        let changed =
            screen.iter_mut().zip(frame.raster().as_u8_slice().as_chunks().0).filter(|(_, pixel)| pixel[3] > 0);
        changed.for_each(|(shown, pixel)| *shown = *pixel);
    }
    let far_off = screen.as_flattened().iter().zip(&still).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(far_off < still.len() / 5_000, "{far_off}");
}

#[test]
fn a_pdf_has_a_slide_for_each_step_with_selectable_text() {
    let trace = hostile_run();
    let pdf = bytes(&trace, &Style::default(), &[0, 4], "a.pdf");
    assert_eq!(pdf, bytes(&trace, &Style::default(), &[0, 4], "b.pdf"));
    let pages = pdf_pages(pdf);
    assert_eq!((pages.len(), pages[1].0), (2, [960.0, 540.0]));
    assert!(pages[1].1.contains("setTimeouthands알림tothebrowser"), "{pages:?}");
}

#[test]
fn a_long_pdf_keeps_its_pages_in_order() {
    let (trace, style) = (hostile_run(), Style { panels: vec![Panel::Narration], ..Style::default() });
    let shots: Vec<Shot> =
        (1..=130).map(|page| Shot { step: 0, caption: Some(format!("쪽{page}")), ..Shot::default() }).collect();
    let folder = tempfile::tempdir().unwrap();
    Exporter::new(&trace, &style)
        .write(&folder.path().join("a.pdf"), &shots, &Permission::Named(Vec::new()), &mut |_| true)
        .unwrap();
    let pages = pdf_pages(fs::read(folder.path().join("a.pdf")).unwrap());
    assert_eq!(pages.len(), 130);
    assert!([1, 64, 65, 130].iter().all(|page| pages[page - 1].1.ends_with(&format!("쪽{page}"))), "{pages:?}");
}

#[test]
fn a_storyboard_replaces_and_removes_only_its_own_unchanged_pictures() {
    let (trace, folder) = (hostile_run(), tempfile::tempdir().unwrap());
    let (path, style) = (folder.path().join("post.md"), Style { scale: Some(1.0), ..Style::default() });
    let picture = |number: u32| folder.path().join(format!("post-0{number}.png"));
    export(&trace, &style, &[0, 1, 2, 3], &path).unwrap();
    fs::write(picture(3), "retouched").unwrap();
    fs::copy(picture(1), picture(4)).unwrap();
    export(&trace, &style, &[0], &path).unwrap();
    assert_eq!([1, 2, 3, 4].map(|number| picture(number).exists()), [true, false, true, true]);
    assert_eq!(pixels(&fs::read(picture(1)).unwrap()).0, (1280, 720));

    let before = fs::read(&path).unwrap();
    let refusal = export(&trace, &style, &[0, 1, 2], &path);
    assert!(matches!(refusal, Err(ExportError::Write(WriteError::NotPermitted(paths))) if paths == [picture(3)]));
    assert!(fs::read(&path).unwrap() == before && !picture(2).exists());
}

#[test]
fn a_storyboard_links_its_pictures_and_injects_nothing() {
    use pulldown_cmark::{Event, Parser, Tag};
    let (trace, folder) = (hostile_run(), tempfile::tempdir().unwrap());
    let markdown = String::from_utf8(
        export(&trace, &Style::default(), &[0, at_log(&trace, HOSTILE).index], &folder.path().join("my post.md"))
            .unwrap(),
    )
    .unwrap();
    let (mut images, mut text) = (Vec::new(), String::new());
    for event in Parser::new(&markdown) {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => images.push(dest_url.replace("%20", " ")),
            Event::Text(piece) => text += &piece,
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. }) => panic!("{event:?} was injected"),
            _ => {}
        }
    }
    assert_eq!(images, ["my post-01.png", "my post-02.png"]);
    assert!(images.iter().all(|name| folder.path().join(name).exists()) && text.contains("</text>&[x](y)"));
}

#[test]
fn a_failed_export_leaves_the_old_file_and_nothing_else() {
    let (trace, folder, style) = (hostile_run(), tempfile::tempdir().unwrap(), Style::default());
    for name in ["old.gif", "old.pdf", "old.md"] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        assert!(matches!(export(&trace, &style, &[999], &path), Err(ExportError::StepOutOfRange { .. })));
        assert!(matches!(
            export(&trace, &Style { scale: Some(1e6), ..Style::default() }, &[0], &path),
            Err(ExportError::BadScale)
        ));
        let cancelled = Exporter::new(&trace, &style).write(
            &path,
            &Shot::of_steps(0..3, &BTreeMap::new()),
            &Permission::named(&path),
            &mut |done| {
                // A process that is killed now leaves nothing behind.
                assert!(
                    folder.path().read_dir().unwrap().all(|entry| entry.unwrap().path().file_stem().unwrap() == "old")
                );
                done < 1
            },
        );
        assert!(matches!(cancelled, Err(ExportError::Cancelled)));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
    assert!(matches!(
        export(&trace, &style, &[0], &folder.path().join("none/a.png")),
        Err(ExportError::Write(WriteError::Io(_)))
    ));
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}
