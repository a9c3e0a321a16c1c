//! Reads a date as V8 does: the standard's format, or else whatever numbers, months and zones it finds.

use std::iter::Peekable;

use jiff::Span;
use jiff::civil::{Date, DateTime};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
#[rustfmt::skip]
const ZONES: [(&str, i64); 12] = [
    ("z", 0), ("ut", 0), ("utc", 0), ("gmt", 0), ("edt", -4), ("est", -5),
    ("cdt", -5), ("cst", -6), ("mdt", -6), ("mst", -7), ("pdt", -7), ("pst", -8),
];

/// The time on the clock, and the clock's offset in minutes unless it is local.
pub fn parse(text: &str) -> Option<(DateTime, Option<i64>)> {
    let text = text.to_lowercase();
    let tokens = tokens(&text);
    let mut reading = Reading::default();
    let rest = reading.standard_day(&tokens);
    reading.read(rest)?;
    reading.finish()
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'t> {
    Digits(&'t str),
    Word(&'t str),
    Mark(char),
}

use Token::{Digits, Mark, Word};

fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_letter = |c: char| c.is_ascii_alphabetic() || (!c.is_ascii() && !c.is_whitespace());
        let run = |keeps: &dyn Fn(char) -> bool| &text[..text.find(|c| !keeps(c)).unwrap_or(text.len())];
        let (token, length) = match first {
            '0'..='9' => (Digits(run(&|c| c.is_ascii_digit())), run(&|c| c.is_ascii_digit()).len()),
            '(' => (Mark('('), text.find(')').map_or(text.len(), |end| end + 1)),
            _ if is_letter(first) => (Word(run(&is_letter)), run(&is_letter).len()),
            _ => (Mark(if first.is_whitespace() { ' ' } else { first }), first.len_utf8()),
        };
        tokens.push(token);
        text = &text[length..];
    }
    tokens
}

#[derive(Default)]
struct Reading {
    day: Vec<i64>,
    month: Option<i64>,
    /// Hours, minutes, seconds and milliseconds.
    time: Vec<i64>,
    is_time_over: bool,
    /// 0 for AM, 12 for PM.
    half_day: Option<i64>,
    offset_minutes: Option<i64>,
    is_standard: bool,
}

type Tokens<'s, 't> = Peekable<std::iter::Copied<std::slice::Iter<'s, Token<'t>>>>;

impl Reading {
    /// Takes a leading `YYYY`, `YYYY-MM` or `YYYY-MM-DD` that ends the text or has a `T` after it.
    fn standard_day<'s, 't>(&mut self, tokens: &'s [Token<'t>]) -> &'s [Token<'t>] {
        let end = tokens.iter().position(|token| *token == Word("t")).unwrap_or(tokens.len());
        let fields = match tokens[..end] {
            [Digits(year)] => [year, "01", "01"],
            [Digits(year), Mark('-'), Digits(month)] => [year, month, "01"],
            [Digits(year), Mark('-'), Digits(month), Mark('-'), Digits(day)] => [year, month, day],
            _ => return tokens,
        };
        if fields.map(str::len) != [4, 2, 2] {
            return tokens;
        }
        (self.day, self.is_standard) = (fields.map(|field| field.parse().unwrap_or(0)).into(), true);
        self.offset_minutes = (end == tokens.len()).then_some(0);
        tokens.get(end + 1..).unwrap_or_default()
    }

    fn read(&mut self, tokens: &[Token]) -> Option<()> {
        let mut tokens = tokens.iter().copied().peekable();
        while let Some(token) = tokens.next() {
            let has_numbers = !self.day.is_empty() || !self.time.is_empty();
            match token {
                Digits(digits) => self.number(digits.parse().ok()?, &mut tokens)?,
                Word(word) => self.word(word, has_numbers, &mut tokens)?,
                Mark(sign @ ('+' | '-')) if self.offset_minutes == Some(0) || !self.time.is_empty() => {
                    self.offset_minutes = Some(offset(&mut tokens)? * if sign == '-' { -1 } else { 1 });
                }
                Mark('+' | '-' | ')') if has_numbers => return None,
                Mark(_) => {}
            }
        }
        Some(())
    }

    fn number(&mut self, number: i64, tokens: &mut Tokens) -> Option<()> {
        if tokens.next_if_eq(&Mark(':')).is_some() {
            (!self.is_time_over).then(|| self.time.push(number))
        } else if !self.time.is_empty() && !self.is_time_over {
            self.time.push(number);
            if tokens.next_if_eq(&Mark('.')).is_some() {
                let Digits(fraction) = tokens.next()? else { return None };
                self.time.push(format!("{fraction:0<3}")[..3].parse().ok()?);
            }
            self.is_time_over = true;
            matches!(tokens.peek(), None | Some(Mark(' ' | '+' | '-') | Word("z"))).then_some(())
        } else {
            self.day.push(number);
            tokens.next_if_eq(&Mark('-'));
            Some(())
        }
    }

    fn word(&mut self, word: &str, has_numbers: bool, tokens: &mut Tokens) -> Option<()> {
        let zone = ZONES.iter().find(|(name, _)| *name == word && has_numbers);
        if let Some(month) = MONTHS.iter().position(|month| word.starts_with(month)) {
            self.month = Some(month as i64 + 1);
            tokens.next_if_eq(&Mark('-'));
        } else if let Some((_, hours)) = zone {
            self.offset_minutes = Some(hours * 60);
        } else if matches!(word, "am" | "pm") && !self.time.is_empty() {
            self.half_day = Some(if word == "pm" { 12 } else { 0 });
        } else if has_numbers || matches!(tokens.peek(), Some(Digits(_))) {
            // Unknown words, such as a weekday's name, may only come first.
            return None;
        }
        Some(())
    }

    fn year_month_day(&self) -> Option<(i64, i64, i64)> {
        let is_day = |number: i64| (1..=31).contains(&number);
        let numbers = (1..=3).contains(&self.day.len()).then_some(&self.day)?;
        let [a, b, c] = [0, 1, 2].map(|index| numbers.get(index).copied().unwrap_or(1));
        let (year, month, day) = match self.month {
            None if self.is_standard || !is_day(a) => (a, b, c),
            None => (c, a, b),
            Some(month) if is_day(a) => (b, month, a),
            Some(month) => (a, month, b),
        };
        let century = match year {
            0..50 if !self.is_standard => 2000,
            50..100 if !self.is_standard => 1900,
            _ => 0,
        };
        is_day(day).then_some((century + year, month, day))
    }

    fn finish(&self) -> Option<(DateTime, Option<i64>)> {
        let (year, month, day) = self.year_month_day()?;
        let [hour, minute, second, ms] = [0, 1, 2, 3].map(|index| self.time.get(index).copied().unwrap_or(0));
        let hour = self.half_day.map_or(Some(hour), |half| (hour <= 12).then_some(hour % 12 + half))?;
        let is_valid =
            (hour < 24 && minute < 60 && second < 60 && ms < 1000) || [hour, minute, second, ms] == [24, 0, 0, 0];
        let first = Date::new(year.try_into().ok()?, month.try_into().ok()?, 1)
            .ok()
            .filter(|_| is_valid && self.time.len() <= 4)?;
        // The 30th of February is in March.
        let elapsed = Span::new().days(day - 1).hours(hour).minutes(minute).seconds(second).milliseconds(ms);
        Some((DateTime::from(first).checked_add(elapsed).ok()?, self.offset_minutes))
    }
}

/// `9`, `0900` or `09:00`, in minutes.
fn offset(tokens: &mut Tokens) -> Option<i64> {
    let Digits(digits) = tokens.next()? else { return None };
    let number = i64::from(digits.parse::<u16>().ok()?);
    match tokens.next_if_eq(&Mark(':')).and_then(|_| tokens.next()) {
        Some(Digits(minutes)) => Some(number * 60 + i64::from(minutes.parse::<u8>().ok()?)),
        None if digits.len() <= 2 => Some(number * 60),
        None if digits.len() <= 4 => Some(number / 100 * 60 + number % 100),
        _ => None,
    }
}
