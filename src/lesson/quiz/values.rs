//! Foretelling a printed line, a variable's value or a promise's state.

use std::collections::BTreeSet;

use super::{Ask, Feedback, Offer, Round, Words, line_steps, words};
use crate::lesson::Moment;
use crate::simulator::Orders;
use crate::text::Sentence;
use crate::trace::*;

/// How many earlier and later values get a reason of their own.
const MOST_OTHERS: usize = 30;
const MOST_STEPS: u32 = 100_000;
const MOST_LINES: usize = 12;
const MOST_CHARS: usize = 50;
const MOST_VALUES: usize = 5;

fn typed(at: Snapshot, prompt: Words, shown_at: u32, known: impl Iterator<Item = (String, Feedback)>) -> Round {
    let mut offers: Vec<Offer> = Vec::new();
    for (text, feedback) in known {
        let label = Words::of_code(&text);
        if offers.iter().all(|offer| offer.label != label) {
            offers.push(Offer { label, mark: None, feedback });
        }
    }
    Round {
        ask: Ask::Typed,
        otherwise: Feedback::wrong(follow_the_lines(at, shown_at), at.index..=shown_at),
        prompt,
        asked_at: at.index,
        shown_at,
        offers,
        answer: 0,
    }
}

pub(super) fn next_output(at: Snapshot, orders: &Orders) -> Option<Round> {
    let (trace, lines) = (at.trace, at.trace.stdout_lines());
    let printed: Vec<(u32, &String)> = line_steps(trace).zip(&lines).collect();
    let (past, ahead) = printed.split_at(printed.partition_point(|(step, _)| *step <= at.index));
    let &(shown_at, next) = ahead.first()?;
    let rivals = orders.orders.iter().filter(|order| order.lines.starts_with(&lines[..past.len()]));
    let rivals = rivals.filter_map(|order| Some((order.lines.get(past.len())?.clone(), Feedback::in_another_order())));
    // Whoever types one number for another has misjudged a value, even if some other line does print it.
    let is_about_order = |(_, line): &&(u32, &String)| !(is_primitive(next) && is_primitive(line));
    let later = ahead.iter().filter(|(step, _)| *step > shown_at).filter(is_about_order).take(MOST_OTHERS);
    let later = later.map(|(step, line)| {
        (line.to_string(), Feedback::by_rule(trace, [shown_at, *step], |_| [next, *line].map(String::clone)))
    });
    let earlier = past.iter().rev().filter(is_about_order).take(MOST_OTHERS);
    let earlier = earlier.map(|(_, line)| {
        (line.to_string(), Feedback::wrong(words!("printed-already", value = *line), at.index..=shown_at))
    });
    let right = (next.clone(), Feedback::borne_out(trace.follow(shown_at)));
    let mut round =
        typed(at, words!("ask-output"), shown_at, [right].into_iter().chain(rivals).chain(later).chain(earlier));
    let printer = trace.follow(shown_at);
    if let Some(code) = printer.site().map(|site| snippet(printer.trace.code_of(site), MOST_CHARS)) {
        let is_next_line = started_lines(at, shown_at).is_empty();
        if !code.contains(next.as_str()) && (is_primitive(next) || is_next_line) {
            round.otherwise.reason = words!("work-out-the-value", code = &code);
        } else if is_next_line {
            round.otherwise.reason = words!("prints-at-once");
        }
    }
    Some(round)
}

fn is_primitive(line: &str) -> bool {
    line.parse::<f64>().is_ok() || ["true", "false", "null", "undefined"].contains(&line)
}

/// The step of `moment`, and the variable that `name` means there.
fn variable<'t>(at: Snapshot<'t>, name: &str, moment: &Moment) -> Option<(Snapshot<'t>, Declaration)> {
    let then = at.moved_to(moment.find(at.trace, at.index)?);
    let readings = at.trace.declarations(name).filter_map(|declaration| Some((declaration, then.read(declaration)?)));
    readings.min_by_key(|(_, reading)| !reading.is_in_scope).map(|(declaration, _)| (then, declaration))
}

/// The numbers of the lines that start after one step, up to another.
fn started_lines(at: Snapshot, to: u32) -> Vec<String> {
    let started = (at.index + 1..=to.min(at.index + MOST_STEPS))
        .map(|step| at.run.follow(step))
        .filter(|at| at.step().event == Event::Statement);
    let mut lines: Vec<String> = started.filter_map(|at| Some(at.line()?.to_string())).collect();
    lines.dedup();
    lines
}

/// The reason for an answer that no rule speaks to.
pub(super) fn follow_the_lines(at: Snapshot, to: u32) -> Words {
    let mut lines = started_lines(at, to);
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2..lines.len() - MOST_LINES / 2, ["…".into()]);
    }
    if lines.is_empty() { words!("nothing-until-then") } else { words!("lines-until-then", lines = lines.join(", ")) }
}

fn line_at(at: Snapshot, step: u32) -> u32 {
    at.moved_to(step).recent_place().map_or(0, |place| place.line)
}

/// For an answer that is so from a step on, which is later than `then` if a rule is given.
fn mistimed(at: Snapshot, then: Snapshot, step: u32, reason: Words) -> Feedback {
    let rule = (step > then.index).then(|| at.trace.ruling(then.index, step).rule);
    Feedback { rule, ..Feedback::wrong(reason, at.index..=then.index) }
}

/// The last few values that a variable goes through, from the one that it has at step `from` to that of step `to`.
fn trail(changes: &[(u32, Option<String>)], from: u32, to: u32) -> String {
    let reached = |step: u32| changes.partition_point(|(changed, _)| *changed <= step);
    let values = &changes[reached(from.min(to)).saturating_sub(1)..reached(to)];
    let shown = values[values.len().saturating_sub(MOST_VALUES)..].iter().map(|(_, it)| it.as_deref().unwrap_or("{…}"));
    (values.len() > MOST_VALUES).then_some("…").into_iter().chain(shown).chain(["…"]).collect::<Vec<_>>().join(" → ")
}

pub(super) fn value_of(at: Snapshot, name: &str, moment: &Moment) -> Option<Round> {
    let (then, declaration) = variable(at, name, moment)?;
    let text = |at: Snapshot| Some(at.brief(at.read(declaration)?.value.filter(|it| !matches!(it, Value::Object(_)))?));
    let right = text(then)?;
    let changed_at = |step: u32| at.moved_to(step).read(declaration)?.changed_at.filter(|changed| *changed <= step);
    let history =
        |from: u32| std::iter::successors(changed_at(from), |step| changed_at(step.checked_sub(1)?)).take(MOST_OTHERS);
    let steps: BTreeSet<u32> = history(then.index).chain(history(at.trace.last_step())).collect();
    let changes: Vec<(u32, Option<String>)> = steps.into_iter().map(|step| (step, text(at.moved_to(step)))).collect();
    // A value that has passed is told of by the step that ended it.
    let ends = changes.iter().skip(1).map(|(step, _)| *step).chain([then.index]);
    let others = changes.iter().zip(ends).filter_map(|((start, value), end)| {
        let (value, step) = (value.clone()?, if *start > then.index { *start } else { end.min(then.index) });
        let key = if step > then.index { "value-only-later" } else { "value-no-longer" };
        let (code, line) = (trail(&changes, at.index, *start), line_at(at, step));
        Some((
            value.clone(),
            mistimed(at, then, step, words!(key, name = name, value = &value, code = &code, line = line)),
        ))
    });
    let feedback = Feedback::right(follow_the_lines(at, then.index));
    Some(typed(at, words!("ask-value", name = name), then.index, [(right.clone(), feedback)].into_iter().chain(others)))
}

pub(super) fn state_of(at: Snapshot, name: &str, moment: &Moment) -> Option<Round> {
    let (then, declaration) = variable(at, name, moment)?;
    let Value::Object(object) = then.read(declaration)?.value? else { return None };
    let settled = at.trace.promise(object)?.settled.map(|(step, _)| step);
    let states =
        [PromiseState::Pending, PromiseState::Fulfilled(Value::Undefined), PromiseState::Rejected(Value::Undefined)];
    let place_at = |at: Snapshot| {
        states
            .iter()
            .position(|state| std::mem::discriminant(state) == std::mem::discriminant(&at.promise_state(object)))
    };
    let answer = place_at(then)?;
    let offer = |(place, state): (usize, &PromiseState)| {
        let label = Words::new(|lang| Sentence::of_prose(&lang.state_name(*state)));
        let said = |key: &str, state: PromiseState| {
            let line = line_at(at, settled.unwrap_or(0));
            Words::new(|lang| {
                Sentence(crate::text::sentence::say!(
                    lang,
                    key,
                    name = name,
                    state = lang.state_name(state),
                    line = line
                ))
            })
        };
        let truth = said(if answer == 0 { "state-is-pending" } else { "state-is-settled" }, states[answer]);
        let feedback = match settled {
            _ if place == answer => Feedback::right(truth),
            Some(step) if place == 0 => mistimed(at, then, step, said("state-no-longer", *state)),
            Some(step) if answer > 0 => mistimed(at, then, step, truth),
            Some(step) if place_at(at.moved_to(step)) == Some(place) => {
                mistimed(at, then, step, said("state-only-later", *state))
            }
            _ => Feedback::wrong(said("never-in-state", *state), at.index..=then.index),
        };
        Offer { label, mark: None, feedback }
    };
    let offers = states.iter().enumerate().map(offer).collect();
    Some(Round {
        otherwise: Feedback::default(),
        ask: Ask::Pick,
        prompt: words!("ask-state", name = name),
        asked_at: at.index,
        shown_at: then.index,
        offers,
        answer,
    })
}
