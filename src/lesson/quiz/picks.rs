//! Picking a queue, a line of the code, or one of the author's answers.

use std::collections::BTreeSet;

use super::{Ask, Feedback, Mark, Offer, Round, Words, words};
use crate::lesson::{Answer, Moment};
use crate::program::{FileId, Host};
use crate::text::{Lang, Sentence, slug};
use crate::trace::*;

/// How far ahead a wrongly picked line is looked for.
const MOST_STEPS: u32 = 100_000;

pub(super) fn which_queue(at: Snapshot, name: &str) -> Option<Round> {
    let shown_at = Moment::Queued(name.into()).find(at.trace, at.index)?;
    let trace = at.trace.follow(shown_at).trace;
    let Event::Enqueue(job) = trace.step(shown_at).event else { return None };
    let (right, title) = (trace.lane_of(job), Lang::En.job_title(trace, job));
    let mut lanes = match trace.host {
        Host::Browser => vec![Lane::Queue(Queue::Microtasks), Lane::Queue(Queue::Frames), Lane::Queue(Queue::Tasks)],
        Host::Node => {
            [Queue::Ticks, Queue::Microtasks].map(Lane::Queue).into_iter().chain(Phase::ALL.map(Lane::Phase)).collect()
        }
    };
    // The rarer ones may not have been taught.
    let is_rare = |lane: &Lane| matches!(lane, Lane::Queue(Queue::Frames | Queue::Ticks) | Lane::Phase(Phase::Close));
    lanes.retain(|lane| !is_rare(lane) || !trace.lane(*lane).all().is_empty());
    let offer = |lane: &Lane| {
        let kind = match lane {
            Lane::Queue(queue) => slug(queue),
            Lane::Phase(phase) => slug(phase),
        };
        let feedback = match *lane == right {
            true => Feedback::borne_out(trace.seek(shown_at)),
            false => Feedback::wrong(words!(&format!("holds-{}", kind), name = &title), at.index..=shown_at),
        };
        Offer { label: Words::new(|lang| Sentence::of_prose(&lang.lane_name(*lane))), mark: None, feedback }
    };
    Some(Round {
        otherwise: Feedback::default(),
        ask: Ask::Pick,
        prompt: words!("ask-queue", name = &title),
        asked_at: at.index,
        shown_at,
        offers: lanes.iter().map(offer).collect(),
        answer: lanes.iter().position(|lane| *lane == right)?,
    })
}

pub(super) fn next_line(at: Snapshot) -> Option<Round> {
    let trace = at.trace;
    let line_at = |step: u32| trace.seek(step).place().filter(|place| place.file == FileId::ENTRY).map(|it| it.line);
    let ahead = || {
        (at.index + 1..=trace.last_step().min(at.index + MOST_STEPS))
            .filter(|step| trace.step(*step).event == Event::Statement)
    };
    let shown_at = ahead().next()?;
    let right = line_at(shown_at)?;
    // Whoever picks the line where the function starts or resumes has understood.
    let on_the_way =
        (at.index + 1..shown_at).filter(|step| matches!(trace.step(*step).event, Event::Call | Event::Resume(_)));
    let also_right: Vec<u32> = on_the_way.filter_map(line_at).collect();
    let statements = trace
        .sites
        .iter()
        .enumerate()
        .filter(|(_, site)| site.file == FileId::ENTRY && matches!(site.kind, SiteKind::Statement(_)));
    let lines: BTreeSet<u32> = statements.map(|(site, _)| trace.line_of(SiteId::new(site))).chain([right]).collect();
    let code = |line: u32| {
        trace.program.source.lines().nth(line as usize - 1).unwrap_or_default().trim().trim_end_matches(';').to_owned()
    };
    let offer = |line: &u32| {
        let feedback = match ahead().find(|step| line_at(*step) == Some(*line)) {
            _ if *line == right || also_right.contains(line) => Feedback::borne_out(trace.seek(shown_at)),
            Some(later) => Feedback::by_rule(trace, [shown_at, later], |_| [code(right), code(*line)]),
            None => Feedback::wrong(never_again(at, *line), at.index..=shown_at),
        };
        Offer { label: Words::of_code(&line.to_string()), mark: Some(Mark::Line(*line)), feedback }
    };
    Some(Round {
        otherwise: Feedback::default(),
        ask: Ask::Line,
        prompt: words!("ask-line"),
        asked_at: at.index,
        shown_at,
        offers: lines.iter().map(offer).collect(),
        answer: lines.iter().position(|line| *line == right)?,
    })
}

/// Why a line does not start from here on.
fn never_again(at: Snapshot, line: u32) -> Words {
    let trace = at.trace;
    let has_run = (at.index.saturating_sub(MOST_STEPS)..=at.index)
        .map(|step| trace.seek(step))
        .any(|at| at.step().event == Event::Statement && at.line() == Some(line));
    let holds_it = |site: SiteId| {
        (trace.line_of(site)..trace.line_of(site) + trace.code_of(site).lines().count() as u32).contains(&line)
    };
    let skipped = trace.cards.iter().filter(|life| trace.card_function(life.card).is_some_and(holds_it));
    let outcome = skipped
        .filter_map(|life| life.card.kind.awaited())
        .map(|promise| trace.seek(trace.last_step()).promise_state(promise))
        .next_back();
    let is_called = |step: &Step| {
        step.event == Event::Call && step.site.is_some_and(|site| !trace.is_script(site) && holds_it(site))
    };
    match outcome.filter(|state| *state != PromiseState::Pending && !trace.steps.iter().any(is_called)) {
        _ if has_run => words!("line-is-over", line = line),
        Some(state) => Words::new(|lang| {
            Sentence::of_prose(&crate::tr!(lang, "line-is-skipped", line = line, state = lang.state_name(state)))
        }),
        None => words!("line-never-runs", line = line),
    }
}

pub(super) fn choice(at: Snapshot, answers: &[Answer]) -> Option<Round> {
    let offer = |answer: &Answer| Offer {
        label: Words::of_text(&answer.text),
        mark: None,
        feedback: Feedback {
            is_right: answer.is_right,
            reason: Words::of_text(&answer.feedback),
            ..Feedback::default()
        },
    };
    let answer = answers
        .iter()
        .position(|answer| answer.is_right)
        .filter(|_| (2..=4).contains(&answers.len()) && answers.iter().all(|it| !it.text.is_empty()))?;
    let offers = answers.iter().map(offer).collect();
    Some(Round {
        otherwise: Feedback::default(),
        ask: Ask::Choice,
        prompt: words!("ask-choice"),
        asked_at: at.index,
        shown_at: at.index,
        offers,
        answer,
    })
}
