//! Which of the waiting cards runs next: once, or each time that the loop must act.

use super::{Ask, Feedback, Mark, Offer, Round, Words, words};
use crate::program::Program;
use crate::simulator::{Orders, Recorder};
use crate::text::Lang;
use crate::trace::*;

/// One for each digit key.
const MOST_OFFERS: usize = 8;
const MOST_FROM_A_PLACE: usize = 3;
const MOST_OTHER_RUNS: usize = 6;
/// How far ahead a wrongly picked card is looked for.
const MOST_TURNS: usize = 5_000;

pub(super) fn other_runs(trace: &Trace, orders: &Orders, recorder: &Recorder) -> Vec<Trace> {
    let others = orders.orders.iter().filter(|order| order.choices != trace.program.choices).take(MOST_OTHER_RUNS);
    others
        .map(|order| recorder.record(&Program { choices: order.choices.clone(), ..Program::clone(&trace.program) }))
        .collect()
}

/// The program's own jobs that the loop takes after `at`, with the steps at which it does.
fn taken(at: Snapshot) -> impl Iterator<Item = (u32, JobId)> {
    let trace = at.trace;
    let turns = trace.turns[trace.turn_index(at.index)..].iter().filter(move |turn| turn.from > at.index);
    turns.filter_map(move |turn| match trace.step(turn.from).event {
        Event::Dequeue(job) if !trace.is_hidden(job) => Some((turn.from, job)),
        _ => None,
    })
}

pub(super) fn decisions(at: Snapshot, most: usize, others: &[Trace]) -> Vec<Round> {
    let rounds = taken(at).filter_map(|(step, _)| round(at.moved_to(step - 1), others));
    rounds.take(most).map(|round| Round { ask: Ask::Loop, prompt: words!("ask-loop"), ..round }).collect()
}

pub(super) fn next_card(at: Snapshot, others: &[Trace]) -> Option<Round> {
    round(at, others).filter(|round| round.offers.len() > 1)
}

/// In the order of their making, since that of the queues would give the answer away.
fn waiting(at: Snapshot, next: Option<CardId>) -> Vec<(CardId, Card)> {
    let trace = at.trace;
    let of_job = |job: JobId| Some((trace.jobs[job].job.card.filter(|_| !trace.is_hidden(job))?, trace.job_card(job)));
    let first_in = |queue: Queue| {
        let (next, rest): (Vec<_>, Vec<_>) =
            at.queue(queue).take(MOST_TURNS).filter_map(of_job).partition(|(id, _)| Some(*id) == next);
        next.into_iter().chain(rest).take(MOST_FROM_A_PLACE)
    };
    let promises = at.promises().iter().rev().take(MOST_TURNS).filter_map(|promise| trace.promise(*promise));
    let waiters = promises.flat_map(|promise| at.waiters(promise)).copied();
    let is_own = |id: &CardId| matches!(trace.card_label(trace.cards[*id].card), Label::Code(_));
    let unqueued = (at.waits().map(|wait| trace.waits[wait].card).take(MOST_FROM_A_PLACE))
        .chain(at.suspended().filter_map(|suspension| suspension.card).take(MOST_FROM_A_PLACE))
        .chain(waiters.filter(is_own).take(MOST_FROM_A_PLACE));
    let mut cards: Vec<(CardId, Card)> = Vec::new();
    for (id, card) in Queue::ALL.into_iter().flat_map(first_in).chain(unqueued.map(|id| (id, trace.cards[id].card))) {
        if cards.iter().all(|(known, _)| *known != id) {
            cards.push((id, card));
        }
    }
    cards.sort_by_key(|(id, _)| Some(*id) != next);
    cards.truncate(MOST_OFFERS);
    cards.sort_by_key(|(id, _)| id.index());
    cards
}

fn round(at: Snapshot, others: &[Trace]) -> Option<Round> {
    let trace = at.trace;
    let (shown_at, next) = taken(at).next()?;
    let cards = waiting(at, trace.jobs[next].job.card);
    // An event's task has a card of its own, apart from the listener that stands waiting for it.
    let place_of = |run: &Trace, job: JobId| {
        let is_alike = |(_, card): &(CardId, Card)| {
            run.job_card(job).callback.is_some() && Lang::En.card_title(trace, *card) == Lang::En.job_title(run, job)
        };
        let is_new = run.jobs[job].job.card.is_none_or(|card| run.cards[card].made_at > at.index);
        let same = cards.iter().position(|(id, _)| Some(*id) == run.jobs[job].job.card && !is_new);
        same.or_else(|| cards.iter().position(is_alike).filter(|_| is_new))
    };
    let answer = place_of(trace, next)?;
    let is_same_so_far = |other: &&Trace| {
        at.index <= other.last_step() && (0..=at.index).all(|step| other.step(step).event == trace.step(step).event)
    };
    let rivals = others.iter().filter(is_same_so_far);
    let also_right: Vec<usize> =
        rivals.filter_map(|other| place_of(other, taken(other.seek(at.index)).next()?.1)).collect();
    let offer = |(place, (id, card)): (usize, &(CardId, Card))| {
        let title = |lang: Lang| lang.card_title(trace, *card);
        let later = || taken(at).take(MOST_TURNS).find(|(_, job)| place_of(trace, *job) == Some(place));
        let feedback = match () {
            () if place == answer => Feedback::borne_out(trace.follow(shown_at)),
            () if also_right.contains(&place) => Feedback::in_another_order(),
            () => match later() {
                Some((later, _)) => {
                    Feedback::by_rule(trace, [shown_at, later], |lang| [lang.job_title(trace, next), title(lang)])
                }
                None => Feedback::wrong(words!("never-taken", name = title(Lang::En)), at.index..=shown_at),
            },
        };
        Offer {
            label: Words::new(|lang| crate::text::Sentence::of_code(&title(lang))),
            mark: Some(Mark::Card(*id)),
            feedback,
        }
    };
    let offers = cards.iter().enumerate().map(offer).collect();
    Some(Round {
        otherwise: Feedback::default(),
        ask: Ask::Pick,
        prompt: words!("ask-next"),
        asked_at: at.index,
        shown_at,
        offers,
        answer,
    })
}
