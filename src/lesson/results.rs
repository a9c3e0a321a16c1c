//! What students hand back, and what it says about their class.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Text;
use crate::files::TextFile;
use crate::text::Lang;
use crate::tr;
use crate::trace::Rule;

const FORMAT: u32 = 1;

/// `assets/player/data.d.ts` describes the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    format: u32,
    pub set: String,
    pub title: String,
    pub student: String,
    pub attempt: String,
    pub lessons: Vec<LessonResults>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonResults {
    pub id: String,
    pub title: String,
    pub questions: Vec<QuestionResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestionResult {
    pub page: usize,
    pub title: String,
    pub first: Option<FirstAnswer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FirstAnswer {
    pub is_right: bool,
    /// The same in every language.
    pub key: String,
    pub text: String,
    pub rule: Option<Rule>,
}

/// The results of one set.
#[derive(Default)]
pub struct Report {
    /// By name.
    pub students: Vec<Results>,
    pub questions: Vec<QuestionReport>,
    /// Why each other file was left out, with its name.
    pub skipped: Vec<Text>,
}

pub struct QuestionReport {
    /// The lesson's place in the set.
    pub lesson: usize,
    pub lesson_title: String,
    pub page: usize,
    pub title: String,
    /// For each student.
    pub answers: Vec<Option<FirstAnswer>>,
}

impl Results {
    pub const EXTENSION: &str = "results";

    pub fn new(set: &super::Homework, student: &str, attempt: &str, lessons: Vec<LessonResults>) -> Self {
        Self {
            format: FORMAT,
            set: set.id.clone(),
            title: set.title.clone(),
            student: student.trim().into(),
            attempt: attempt.into(),
            lessons,
        }
    }

    /// A browser may add `.json` or `.txt` to the name.
    pub fn is_results_path(path: &Path) -> bool {
        let has_it =
            |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Self::EXTENSION));
        has_it(path)
            || (has_it(&path.with_extension("")) && path.extension().is_some_and(|it| it == "json" || it == "txt"))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("results can be written") + "\n"
    }

    fn open(path: &Path) -> Result<Self, Text> {
        let name = path.display().to_string();
        let file = TextFile::open(path).map_err(|error| Text::from_fn(|lang| lang.read_error(&name, &error)))?;
        let value: serde_json::Value =
            serde_json::from_str(&file.text).map_err(|_| skipped(path, "results-damaged"))?;
        match value["format"].as_u64() {
            Some(format) if format > FORMAT.into() && value["set"].is_string() => Err(skipped(path, "results-newer")),
            _ => serde_json::from_value(value).map_err(|_| skipped(path, "results-damaged")),
        }
    }

    fn answers(&self) -> impl Iterator<Item = Option<&FirstAnswer>> {
        self.lessons.iter().flat_map(|lesson| &lesson.questions).map(|question| question.first.as_ref())
    }

    /// How many were answered rightly, of all the questions that this student was asked.
    pub fn score(&self) -> [usize; 2] {
        [self.answers().flatten().filter(|answer| answer.is_right).count(), self.answers().count()]
    }
}

impl FirstAnswer {
    /// An order starts where it first goes wrong, since wrong orders often begin alike.
    pub fn gist(&self) -> String {
        let (places, lines): (Vec<_>, Vec<_>) = (self.key.split(',').collect(), self.text.split(" → ").collect());
        match places.iter().enumerate().position(|(index, place)| place.parse() != Ok(index)) {
            Some(first @ 1..) if places.len() == lines.len() => format!("… → {}", lines[first..].join(" → ")),
            _ => self.text.clone(),
        }
    }
}

fn skipped(path: &Path, key: &str) -> Text {
    Text::from_fn(|lang| tr!(lang, key, name = path.file_name().unwrap_or_default().to_string_lossy()))
}

impl Report {
    /// The set is the one that most of the files are for.
    pub fn read(paths: &[PathBuf]) -> Self {
        let (mut report, mut files) = (Self::default(), Vec::new());
        for path in paths {
            match Results::open(path) {
                Ok(results) => files.push((path, results)),
                Err(cause) => report.skipped.push(cause),
            }
        }
        let popularity = |set: &&String| Reverse(files.iter().filter(|(_, other)| other.set == **set).count());
        let set = files.iter().map(|(_, results)| &results.set).min_by_key(popularity).cloned();
        // Of two copies of one student's work, the later has more answers.
        files.sort_by_key(|(_, results)| Reverse(results.answers().flatten().count()));
        for (path, results) in files {
            let is_copy = |other: &Results| other.attempt == results.attempt && other.student == results.student;
            match () {
                () if Some(&results.set) != set.as_ref() => report.skipped.push(skipped(path, "results-foreign")),
                () if report.students.iter().any(is_copy) => report.skipped.push(skipped(path, "results-duplicate")),
                () => report.students.push(results),
            }
        }
        report.students.sort_by_key(|results| (results.student.to_lowercase(), results.student.clone()));
        // Two may have one name, or one may have started again.
        for namesakes in report.students.chunk_by_mut(|a, b| a.student == b.student).filter(|all| all.len() > 1) {
            (1..).zip(namesakes).for_each(|(number, it): (u32, _)| it.student += &format!(" ({number})"));
        }
        report.questions = questions(&report.students);
        report
    }

    /// A row for each student and question. A spreadsheet takes it for UTF-8, and none of its cells for a formula.
    pub fn to_csv(&self, lang: Lang) -> Vec<u8> {
        let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let mut rows = vec![
            ["student", "lesson", "page", "question", "first_answer", "right", "rule", "commonest_wrong_answer"]
                .map(String::from),
        ];
        for (index, results) in self.students.iter().enumerate() {
            for question in &self.questions {
                let answer = question.answers[index].as_ref();
                rows.push([
                    as_text(&results.student),
                    as_text(&question.lesson_title),
                    question.page.saturating_add(1).to_string(),
                    as_text(&question.title),
                    answer.map(|it| as_text(&it.text)).unwrap_or_default(),
                    answer.map(|it| u8::from(it.is_right).to_string()).unwrap_or_default(),
                    answer.and_then(|it| it.rule).map(|rule| lang.rule_name(rule)).unwrap_or_default(),
                    question.commonest_mistake().map(|(it, _)| as_text(&it.text)).unwrap_or_default(),
                ]);
            }
        }
        rows.iter().try_for_each(|row| table.write_record(row)).expect("rows of one length can be written");
        table.into_inner().expect("memory can be written to")
    }

    /// Each with how many students broke it, and the question at which most did. The worst comes first.
    pub fn missed_rules(&self) -> Vec<(Rule, usize, &QuestionReport)> {
        let summary = |rule: Rule| {
            let breaks =
                |answer: &Option<FirstAnswer>| answer.as_ref().is_some_and(|it| !it.is_right && it.rule == Some(rule));
            let students = (0..self.students.len())
                .filter(|student| self.questions.iter().any(|it| breaks(&it.answers[*student])));
            let worst =
                self.questions.iter().min_by_key(|it| Reverse(it.answers.iter().filter(|it| breaks(it)).count()))?;
            Some((rule, students.count(), worst)).filter(|(_, count, _)| *count > 0)
        };
        let mut rules: Vec<_> = Rule::ALL.into_iter().filter_map(summary).collect();
        rules.sort_by_key(|(_, count, _)| Reverse(*count));
        rules
    }
}

/// With an apostrophe before what a spreadsheet would compute, or turn into a number or a date.
fn as_text(text: &str) -> String {
    let is_at_risk = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || !text.contains(char::is_alphabetic);
    if is_at_risk && !text.is_empty() { format!("'{text}") } else { text.into() }
}

/// A file from a browser lacks the exercises in editing, so each file adds the questions that it has.
fn questions(students: &[Results]) -> Vec<QuestionReport> {
    let mut questions = BTreeMap::new();
    for (student, results) in students.iter().enumerate() {
        for (index, lesson) in results.lessons.iter().enumerate() {
            for QuestionResult { page, title, first } in lesson.questions.iter().cloned() {
                let fresh = || QuestionReport {
                    lesson: index,
                    lesson_title: lesson.title.clone(),
                    page,
                    title,
                    answers: vec![None; students.len()],
                };
                questions.entry((index, page)).or_insert_with(fresh).answers[student] = first;
            }
        }
    }
    questions.into_values().collect()
}

impl QuestionReport {
    pub fn name(&self) -> String {
        format!("{} › {}", self.lesson_title, self.title)
    }

    /// How many answered it rightly, and how many at all.
    pub fn score(&self) -> [usize; 2] {
        [self.answers.iter().flatten().filter(|answer| answer.is_right).count(), self.answers.iter().flatten().count()]
    }

    /// With how many gave it.
    pub fn commonest_mistake(&self) -> Option<(&FirstAnswer, usize)> {
        let wrong = || self.answers.iter().flatten().filter(|answer| !answer.is_right);
        wrong()
            .map(|answer| (answer, wrong().filter(|other| other.key == answer.key).count()))
            .min_by_key(|(_, count)| Reverse(*count))
    }
}
