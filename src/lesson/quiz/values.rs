//! Foretelling a printed line, a variable's value or a promise's state.

use std::collections::BTreeSet;

use super::{Ask, Feedback, Offer, Round, Words, line_steps, words};
use crate::lesson::Moment;
use crate::simulator::Orders;
use crate::text::Sentence;
use crate::trace::*;

/// How many earlier and later values get a reason of their own.
const MOST_OTHERS: usize = 30;

fn typed(at: Snapshot, prompt: Words, shown_at: u32, known: impl Iterator<Item = (String, Feedback)>) -> Round {
    let mut offers: Vec<Offer> = Vec::new();
    for (text, feedback) in known {
        let label = Words::of_code(&text);
        if offers.iter().all(|offer| offer.label != label) {
            offers.push(Offer { label, mark: None, feedback });
        }
    }
    Round { ask: Ask::Typed, prompt, asked_at: at.index, shown_at, offers, answer: 0 }
}

pub(super) fn next_output(at: Snapshot, orders: &Orders) -> Option<Round> {
    let (trace, lines) = (at.trace, at.trace.stdout_lines());
    let printed: Vec<(u32, &String)> = line_steps(trace).zip(&lines).collect();
    let (past, ahead) = printed.split_at(printed.partition_point(|(step, _)| *step <= at.index));
    let &(shown_at, next) = ahead.first()?;
    let rivals = orders.orders.iter().filter(|order| order.lines.starts_with(&lines[..past.len()]));
    let rivals = rivals.filter_map(|order| Some((order.lines.get(past.len())?.clone(), Feedback::in_another_order())));
    let later = ahead.iter().filter(|(step, _)| *step > shown_at).take(MOST_OTHERS);
    let later = later.map(|(step, line)| {
        (line.to_string(), Feedback::by_rule(trace, [shown_at, *step], |_| [next, *line].map(String::clone)))
    });
    let earlier = past.iter().rev().take(MOST_OTHERS);
    let earlier = earlier.map(|(_, line)| {
        (line.to_string(), Feedback::wrong(words!("printed-already", value = *line), at.index..=shown_at))
    });
    let right = (next.clone(), Feedback::borne_out(trace.follow(shown_at)));
    Some(typed(at, words!("ask-output"), shown_at, [right].into_iter().chain(rivals).chain(later).chain(earlier)))
}

/// The step of `moment`, and the variable that `name` means there.
fn variable<'t>(at: Snapshot<'t>, name: &str, moment: &Moment) -> Option<(Snapshot<'t>, Declaration)> {
    let then = at.moved_to(moment.find(at.trace, at.index)?);
    let readings = at.trace.declarations(name).filter_map(|declaration| Some((declaration, then.read(declaration)?)));
    readings.min_by_key(|(_, reading)| !reading.is_in_scope).map(|(declaration, _)| (then, declaration))
}

/// For an answer that is so at `other`, but not at `then`.
fn mistimed(at: Snapshot, then: Snapshot, other: u32, name: &str, was: &Words) -> Feedback {
    let is_later = other > then.index;
    let line = at.moved_to(other).recent_place().map_or(0, |place| place.line);
    let reason = Words::new(|lang| {
        let (key, state) = (if is_later { "so-only-later" } else { "so-no-longer" }, was.get(lang).0.as_str());
        Sentence(crate::text::sentence::say!(lang, key, name = name, state = state, line = line))
    });
    let rule = is_later.then(|| at.trace.ruling(then.index, other).rule);
    Feedback { rule, ..Feedback::wrong(reason, at.index..=then.index) }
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
        let feedback = mistimed(at, then, step, name, &Words::of_code(&value));
        Some((value, feedback))
    });
    let feedback = Feedback::right(words!("value-is", name = name, value = &right));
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
        let said = |key: &str| {
            Words::new(|lang| {
                Sentence(crate::text::sentence::say!(lang, key, name = name, state = lang.state_name(*state)))
            })
        };
        let feedback = match settled {
            _ if place == answer => Feedback::right(said("state-is")),
            Some(step) if place == 0 || place_at(at.moved_to(step)) == Some(place) => {
                mistimed(at, then, step, name, &label)
            }
            _ => Feedback::wrong(said("never-in-state"), at.index..=then.index),
        };
        Offer { label, mark: None, feedback }
    };
    let offers = states.iter().enumerate().map(offer).collect();
    Some(Round {
        ask: Ask::Pick,
        prompt: words!("ask-state", name = name),
        asked_at: at.index,
        shown_at: then.index,
        offers,
        answer,
    })
}
