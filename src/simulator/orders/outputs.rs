//! Whether two runs printed in the same order. A time that is printed differently does not make another order.

use std::cmp::Ordering;

use crate::trace::{ConsoleLine, Level, Trace};

/// Of a run that was stopped, only what it got to print is compared.
pub fn is_same(first: &Trace, second: &Trace) -> bool {
    let [ours, theirs] = [first, second].map(|trace| {
        trace.console.iter().map(|(_, line)| line).filter(|line| line.level == Level::Log).collect::<Vec<_>>()
    });
    let has_fitting_length = ours.len() == theirs.len() || (!second.is_finished() && theirs.len() < ours.len());
    has_fitting_length && ours.iter().zip(&theirs).all(|(ours, theirs)| is_same_line(ours, theirs))
        || first.stdout_lines() == second.stdout_lines()
}

/// Both tasks must have read the clock, and the numbers that differ must have moved with it, all by one amount.
fn is_same_line(ours: &ConsoleLine, theirs: &ConsoleLine) -> bool {
    if ours.text == theirs.text {
        return true;
    }
    let Some((our_time, their_time)) = ours.clock_read_ns.zip(theirs.clock_read_ns) else { return false };
    let [our_parts, their_parts] = [&ours.text, &theirs.text].map(|text| parts(text));
    let mut shift = None;
    let mut follows_clock = |(ours, theirs): (&&str, &&str)| {
        let direction = match (ours.parse::<f64>(), theirs.parse::<f64>()) {
            _ if !(is_numeral(ours) && is_numeral(theirs)) => return false,
            (Ok(ours), Ok(theirs)) if (*shift.get_or_insert(ours - theirs) - (ours - theirs)).abs() >= 1.0 => {
                return false;
            }
            (Ok(ours), Ok(theirs)) => ours.total_cmp(&theirs),
            // A time of day, or a number with separators.
            _ => (ours.len(), ours).cmp(&(theirs.len(), theirs)),
        };
        direction != Ordering::Equal && direction == our_time.cmp(&their_time)
    };
    our_parts.len() == their_parts.len()
        && our_parts.iter().zip(&their_parts).all(|pair| pair.0 == pair.1 || follows_clock(pair))
}

fn is_numeral(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Splits text into numerals, such as `1,000`, `0.5` or `09:00:01.5`, and what lies between them.
fn parts(text: &str) -> Vec<&str> {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let in_numeral =
        |at: usize| is_digit(at) || (at > 0 && b".,:".contains(&bytes[at]) && is_digit(at - 1) && is_digit(at + 1));
    let starts = (0..bytes.len()).filter(|at| *at == 0 || in_numeral(*at) != in_numeral(at - 1));
    let bounds: Vec<usize> = starts.chain([bytes.len()]).collect();
    bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbers_that_move_with_the_clock_are_times() {
        let line = |text: &str, ns| ConsoleLine { level: Level::Log, text: text.into(), clock_read_ns: ns };
        let is_same = |ours, theirs| is_same_line(&line(ours, Some(1)), &line(theirs, Some(2)));
        assert!(is_same("끝 99ms.", "끝 101.5ms.") && is_same("[09:00:01] 1 s", "[09:00:02] 2 s"));
        assert!(!is_same("user 2", "user 1") && !is_same("3 tries in 300", "13 tries in 1300"));
        assert!(!is_same("a at 1", "b at 2") && !is_same_line(&line("1", None), &line("2", None)));
    }
}
