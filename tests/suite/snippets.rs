//! Fragments as people paste them from tutorials.

use std::path::Path;

use loopscope::files::TextFile;
use loopscope::program::{Host, Program};
use loopscope::text::Lang;
use loopscope::trace::{Level, Outcome};

use crate::{RECORDER, ROOT};

fn programs(folder: &str, host: Host) -> impl Iterator<Item = Program> {
    let paths =
        Path::new(ROOT).join("tests/snippets").join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(move |path| Program {
        host: Some(host),
        ..Program::new(path.file_name().unwrap().to_str().unwrap(), &TextFile::open(&path).unwrap().text)
    })
}

#[test]
fn tutorial_snippets_run_or_say_what_they_lack() {
    let snippets: Vec<_> = programs("browser", Host::Browser).chain(programs("node", Host::Node)).collect();
    assert!(snippets.len() >= 30);
    for program in snippets {
        let trace = RECORDER.record(&program);
        let notices = trace.notices.iter().map(|(_, notice)| Lang::En.notice(&trace, notice));
        let said = notices.chain(Lang::En.problem(&trace)).collect::<String>();
        match program.source.lines().next().unwrap().trim_end_matches("-->").trim_end().split_once("expect: lacks ") {
            Some((_, name)) => assert!(said.contains(name), "{}: {said}", program.name),
            None => {
                let has_run = matches!(trace.outcome, Some(Outcome::Finished { status: 0 } | Outcome::Listening));
                assert!(has_run, "{}: {said}", program.name);
                assert!(trace.console.iter().all(|(_, line)| line.level != Level::Uncaught), "{}", program.name);
            }
        }
    }
}
