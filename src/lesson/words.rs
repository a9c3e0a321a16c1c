//! A lesson whose program prints Korean.

use std::cmp::Reverse;

use super::{Claim, Lesson, Moment, Question};
use crate::highlight::{Highlighter, Token};
use crate::program::{Program, Syntax};
use crate::text::Lang;

struct Translator<'t> {
    /// The longest first.
    phrases: Vec<(&'t String, &'t String)>,
}

impl Lesson {
    /// With its `words` put into the program, and into all that quotes the program.
    pub fn in_language(&self, lang: Lang) -> Self {
        let mut lesson = Self { words: Default::default(), ..self.clone() };
        if lang == Lang::En || self.words.is_empty() {
            return lesson;
        }
        let mut translator =
            Translator { phrases: self.words.iter().filter(|(phrase, _)| !phrase.is_empty()).collect() };
        translator.phrases.sort_by_key(|(phrase, _)| Reverse(phrase.len()));
        lesson.program = translator.program(&self.program);
        for page in &mut lesson.pages {
            translator.moment(&mut page.at, &lesson.program);
            page.claims.iter_mut().for_each(|claim| translator.claim(claim, &lesson.program));
            page.question.iter_mut().for_each(|question| translator.question(question, &lesson.program));
            translator.lines(page.mistakes.iter_mut().map(|mistake| &mut mistake.typed));
        }
        lesson
    }

    /// The version that an edited program was made from.
    pub fn language_of(&self, edited: &Program) -> Lang {
        let korean: Vec<&str> = self.words.values().map(String::as_str).collect();
        if edited.mentions_any(&korean) { Lang::Ko } else { Lang::En }
    }
}

impl Translator<'_> {
    /// Leaves alone what is part of a longer word, a selector, a path or a file's name.
    fn prose(&self, text: &str) -> String {
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let (mut translated, mut at) = (String::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let is_whole = |phrase: &str| {
                let after = &text[at + phrase.len()..];
                let is_tail =
                    text[..at].ends_with(|c| is_letter(c) || "#/".contains(c)) && !text[..at].ends_with("\\n");
                let is_head = after.strip_prefix('.').unwrap_or(after).starts_with(is_letter);
                !(is_tail && phrase.starts_with(is_letter) || is_head && phrase.ends_with(is_letter))
            };
            match self.phrases.iter().find(|(phrase, _)| text[at..].starts_with(*phrase) && is_whole(phrase)) {
                Some((phrase, korean)) => (translated, at) = (translated + korean, at + phrase.len()),
                None => {
                    translated.push(next);
                    at += next.len_utf8();
                }
            }
        }
        translated
    }

    fn code(&self, text: &str, syntax: Syntax) -> String {
        match syntax {
            Syntax::Css => return text.into(),
            Syntax::Data => return self.prose(text),
            Syntax::Html => return self.markup(text),
            _ => {}
        }
        let translated = |(piece, token): (std::ops::Range<usize>, _)| match token {
            Some(Token::String | Token::Comment) => self.prose(&text[piece]),
            _ => text[piece].into(),
        };
        Highlighter::of(text, syntax).pieces(0..text.len()).into_iter().map(translated).collect()
    }

    fn markup(&self, text: &str) -> String {
        let (mut translated, mut rest, mut syntax) = (String::new(), text, Syntax::Data);
        loop {
            let end = rest.find(if syntax == Syntax::Data { "<" } else { "</s" }).unwrap_or(rest.len());
            translated += &self.code(&rest[..end], syntax);
            let Some(length) = rest[end..].find('>') else { return translated + &rest[end..] };
            let tag = &rest[end..=end + length];
            syntax = match () {
                () if tag.starts_with("<script") => Syntax::JavaScript,
                () if tag.starts_with("<style") => Syntax::Css,
                () => Syntax::Data,
            };
            (translated, rest) = (translated + tag, &rest[end + length + 1..]);
        }
    }

    fn program(&self, english: &Program) -> Program {
        let mut program = english.clone();
        for file in english.file_ids() {
            let text = self.code(english.text(file), english.syntax_of(file));
            if text != english.text(file) {
                *program.text_mut(&english.key_of(file)) = text;
            }
        }
        self.lines(program.network.iter_mut().filter_map(|route| route.body.as_mut()));
        self.lines(program.actions.iter_mut().filter_map(|action| action.text.as_mut()));
        self.lines(program.arrivals.iter_mut().map(|arrival| &mut arrival.text));
        program
    }

    fn lines<'l>(&self, lines: impl IntoIterator<Item = &'l mut String>) {
        lines.into_iter().for_each(|line| *line = self.prose(line));
    }

    /// A name that the Korean program still has is one of its functions'.
    fn names<'n>(&self, names: impl IntoIterator<Item = &'n mut String>, program: &Program) {
        self.lines(names.into_iter().filter(|name| !program.mentions_any(&[name])));
    }

    fn moment(&self, moment: &mut Moment, program: &Program) {
        use Moment::*;
        match moment {
            Logged(line) => self.lines([line]),
            Called(name) | Returned(name) | HandedOver(name) | Subscribed(name) | Queued(name) | Dequeued(name)
            | Suspended(name) | Resumed(name) => self.names([name], program),
            Nth(_, moment) => self.moment(moment, program),
            _ => {}
        }
    }

    fn claim(&self, claim: &mut Claim, program: &Program) {
        use Claim::*;
        match claim {
            Console(lines) => self.lines(lines),
            Stack(names) | Microtasks(names) | Ticks(names) | Frames(names) | Tasks(names) | WebApis(names)
            | Suspended(names) => self.names(names, program),
            Clock(_) | Orders(_) => {}
        }
    }

    fn question(&self, question: &mut Question, program: &Program) {
        match question {
            Question::WhichQueue(name) => self.names([name], program),
            Question::ValueOf(_, moment) | Question::StateOf(_, moment) => self.moment(moment, program),
            Question::MakeItPrint { lines, solution, keeps, .. } => {
                self.lines(lines);
                self.names(keeps, program);
                *solution = self.code(solution, program.syntax());
            }
            _ => {}
        }
    }
}
