//! A lesson's questions on paper, and their answers in a file of their own.

use std::collections::BTreeSet;
use std::path::Path;

use super::handout::Prepared;
use super::{ExportError, Files, Handout, Tick, pdf, svg};
use crate::lesson::{Ask, Page, Question, Quiz, Round};
use crate::program::{FileId, Syntax};
use crate::scene::{PAPER, Paper, Scene, Theme};
use crate::simulator::Recorder;
use crate::text::{Lang, Sentence};
use crate::tr;
use crate::trace::Snapshot;

fn key_title(handout: &Handout) -> String {
    tr!(handout.lang, "key-title", title = &handout.set.title)
}

pub fn files(handout: &Handout, path: &Path, recorder: &Recorder, tick: Tick) -> Result<Files, ExportError> {
    let [questions, key] = sheets(handout, recorder, tick)?;
    let document = |title: &str, sheets: Vec<Scene>| {
        let page = |index: usize| svg::tree(&sheets[index].shapes(&Theme::LIGHT), PAPER, None);
        pdf::document(title, sheets.len(), &page, &mut |_| Ok(()))
    };
    let key_path = path.with_file_name(format!("{}-key.pdf", path.file_stem().unwrap_or_default().to_string_lossy()));
    Ok(vec![(key_path, document(&key_title(handout), key)?), (path.into(), document(&handout.set.title, questions)?)])
}

pub fn sheets(handout: &Handout, recorder: &Recorder, tick: Tick) -> Result<[Vec<Scene>; 2], ExportError> {
    let (lang, title, mut number) = (handout.lang, &handout.set.title, 0);
    let (mut sheet, mut key) = (Paper::default(), Paper::default());
    sheet.heading(title, 26.0);
    sheet.blank(tr!(lang, "your-name"));
    key.heading(&key_title(handout), 26.0);
    for index in 0..handout.set.lessons.len() {
        tick(index)?;
        let Prepared { lesson, trace, pages } = handout.prepare(index, recorder)?;
        let asked = lesson
            .pages
            .iter()
            .zip(&pages)
            .filter_map(|(page, (step, quiz))| Some((page, trace.follow(*step), quiz.as_ref()?)));
        for (place, (page, at, quiz)) in asked.enumerate() {
            if place == 0 {
                for paper in [&mut sheet, &mut key] {
                    paper.space(24.0);
                    (lesson.title.get(lang) != title).then(|| paper.heading(lesson.title.get(lang), 19.0));
                }
                let program = &lesson.program;
                for file in
                    program.file_ids().filter(|file| *file != FileId::PAGE && program.syntax_of(*file) != Syntax::Css)
                {
                    sheet.aside(Sentence::of_prose(&program.file_name(file)));
                    sheet.code(program.text(file), program.syntax_of(file));
                }
            }
            number += 1;
            for paper in [&mut sheet, &mut key] {
                paper.space(18.0);
                paper.heading(&format!("{number}.  {}", page.title.get(lang)), 15.0);
            }
            ask(&mut sheet, page, at, quiz, lang);
            answer(&mut key, page, at, quiz, lang);
            [&mut sheet, &mut key].into_iter().for_each(Paper::end_group);
        }
    }
    if number == 0 {
        return Err(ExportError::NothingToAsk);
    }
    Ok([sheet.finish(title), key.finish(&key_title(handout))])
}

/// The cards that the loop takes, in its order.
fn taken(rounds: &[Round], lang: Lang) -> Vec<Sentence> {
    rounds.iter().map(|round| round.offers[round.answer].label.get(lang).clone()).collect()
}

/// The moment is told in words, since a picture of it would answer the questions before.
fn ask(sheet: &mut Paper, page: &Page, at: Snapshot, quiz: &Quiz, lang: Lang) {
    let say = |key: &str| Sentence::of_prose(&tr!(lang, key));
    sheet.prose(page.text.sentence(lang));
    if matches!(quiz, Quiz::Rounds(rounds) if rounds[0].ask != Ask::Choice)
        && at.index > 0
        && at.index < at.run.last_step()
    {
        let moment = at.line().map_or_else(|| tr!(lang, "paused"), |line| tr!(lang, "paused-at-line", line = line));
        sheet.aside(lang.sentence(at).after(&format!("{moment} ")));
    }
    match quiz {
        Quiz::Order(ordering) => {
            sheet.aside(say("number-the-lines"));
            ordering.lines.iter().for_each(|line| sheet.option(Sentence::of_code(line), true));
        }
        Quiz::Rounds(rounds) => match rounds[0].ask {
            Ask::Loop => {
                let mut cards = taken(rounds, lang);
                cards.sort_by_key(Sentence::to_string);
                sheet.aside(say("number-the-cards"));
                cards.into_iter().for_each(|card| sheet.option(card, true));
            }
            Ask::Pick | Ask::Choice => {
                sheet.aside(rounds[0].prompt.get(lang).clone());
                rounds[0].offers.iter().for_each(|offer| sheet.option(offer.label.get(lang).clone(), false));
            }
            Ask::Line => sheet.blank(tr!(lang, "write-the-line")),
            Ask::Typed => sheet.blank(tr!(lang, "your-answer")),
        },
        Quiz::Fix(fix) => {
            sheet.aside(Sentence::of_code(&fix.lines.join(" → ")).after(&format!("{} ", tr!(lang, "ask-print"))));
            (0..6).for_each(|_| sheet.blank(String::new()));
        }
    }
    if !matches!(quiz, Quiz::Fix(_)) {
        sheet.blank(tr!(lang, "write-why"));
    }
}

fn answer(key: &mut Paper, page: &Page, at: Snapshot, quiz: &Quiz, lang: Lang) {
    let chain = |items: Vec<String>| Sentence::of_code(&items.join(" → "));
    match (quiz, &page.question) {
        (Quiz::Order(ordering), _) => {
            let others: BTreeSet<_> =
                ordering.accepted.iter().filter(|order| **order != ordering.accepted[0]).collect();
            for (index, order) in ordering.accepted.iter().take(1).chain(others).cloned().enumerate() {
                key.prose(chain(order).after(&if index > 0 {
                    format!("{} ", tr!(lang, "also-right"))
                } else {
                    String::new()
                }));
            }
            for rule in ordering.rules(at.run) {
                key.aside(Sentence::of_prose(&format!("{}. {}", lang.rule_name(rule), lang.rule_gist(rule))));
            }
        }
        (Quiz::Rounds(rounds), _) if rounds[0].ask == Ask::Loop => {
            key.prose(chain(taken(rounds, lang).iter().map(Sentence::to_string).collect()));
            rounds[0].rules().into_iter().for_each(|rule| key.aside(Sentence::of_prose(&lang.rule_gist(rule))));
        }
        (Quiz::Rounds(rounds), _) => {
            for offer in rounds[0].offers.iter().filter(|offer| offer.feedback.is_right) {
                key.prose(offer.label.get(lang).clone());
                key.aside(offer.feedback.reason.get(lang).clone());
            }
        }
        (_, Some(Question::MakeItPrint { solution, .. })) => key.code(solution, at.run.program.syntax()),
        (Quiz::Fix(_), _) => {}
    }
}
