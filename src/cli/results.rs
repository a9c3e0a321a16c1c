//! `results`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Failure, Session};
use crate::lesson::Report;
use crate::text::Lang;
use crate::tr;

pub fn run(session: &Session, files: &[PathBuf], as_csv: bool) -> Result<u8, Failure> {
    let (report, lang) = (Report::read(files), session.lang);
    report.skipped.iter().for_each(|cause| eprintln!("{}", printable(cause.get(lang))));
    if report.students.is_empty() {
        return Err(Failure::usage(tr!(lang, "results-none")));
    }
    io::stdout().write_all(&if as_csv { report.to_csv(lang) } else { in_words(&report, lang).into() })?;
    Ok(0)
}

/// A student's text can't move the terminal's cursor, or start a line of its own.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn in_words(report: &Report, lang: Lang) -> String {
    let mut lines = vec![
        tr!(lang, "results-of", title = &report.students[0].title, count = report.students.len()),
        tr!(lang, "is-practice"),
    ];
    let score = |[right, answered]: [usize; 2]| tr!(lang, "right-of", right = right, answered = answered);
    lines.extend([String::new(), tr!(lang, "rules-missed")]);
    let missed = report.missed_rules();
    lines.extend(
        missed
            .iter()
            .map(|(rule, count, _)| format!("  {}: {}", lang.rule_name(*rule), tr!(lang, "students", count = *count))),
    );
    lines.extend(missed.is_empty().then(|| format!("  {}", tr!(lang, "nothing-to-revisit"))));
    lines.extend([String::new(), tr!(lang, "results-questions")]);
    for (number, question) in (1..).zip(&report.questions) {
        lines.push(format!("  {number}. {}: {}", question.name(), score(question.score())));
        let mistake = question.commonest_mistake();
        lines.extend(mistake.map(|(answer, count)| {
            format!("     {}", tr!(lang, "commonest-mistake", text = &answer.text, count = count))
        }));
    }
    lines.extend([String::new(), tr!(lang, "results-students")]);
    for (index, results) in report.students.iter().enumerate() {
        lines.push(format!("  {}: {}", results.student, score(results.score())));
        for (number, question) in (1..).zip(&report.questions) {
            let answer = question.answers[index]
                .as_ref()
                .map(|it| format!("{} {}", if it.is_right { "✓" } else { "×" }, it.text));
            lines.push(format!("    {number}. {}", answer.unwrap_or_else(|| "–".into())));
        }
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}
