//! Why the selected thing runs now, or why it does not yet. Each line is a jump on the timeline.

use eframe::egui::{Align, Frame, Id, Label, Layout, Ui};

use super::command::Command;
use super::icons::Icon;
use super::style::{BODY, SMALL};
use super::widgets::{card, faint, link, sentence, text};
use super::{Viewer, stage};
use crate::scene::{Font, Target};
use crate::text::Sentence;
use crate::tr;
use crate::trace::{CardId, Cause, Queue, Work};

const MOST_CALLS: usize = 3;
const MOST_CAUSES: usize = 30;

/// What is said about the selection.
struct Answer {
    heading: &'static str,
    subject: String,
    reasons: Vec<(Sentence, u32)>,
    /// Where its async stack and its chain of causes start.
    step: u32,
    /// Where a card that waits will run.
    runs_at: Option<u32>,
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let Some(answer) = viewer.selection.filter(|_| !viewer.is_secret).and_then(|target| answer(viewer, target)) else {
        return;
    };
    let (lang, theme) = (viewer.lang, viewer.theme);
    Frame::NONE.inner_margin(8).show(ui, |ui| {
        card(ui, theme, theme.outline, |ui| {
            ui.horizontal(|ui| {
                ui.label(text(tr!(lang, answer.heading), Font::Bold, BODY, theme.text));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    viewer.icon_button(ui, Icon::Close, tr!(lang, "close"), Command::Select(None));
                    let subject = Label::new(text(&answer.subject, Font::Code, 13.0, theme.code)).truncate();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(subject));
                });
            });
            for (reason, step) in &answer.reasons {
                viewer.on_click(link(ui, sentence(reason, BODY, theme.text, theme)), Command::Seek(*step));
            }
            answer.runs_at.inspect(|step| viewer.link_to(ui, tr!(lang, "see-it-run"), Command::Seek(*step)));
            let id = Id::unique(("full chain", viewer.selection));
            let is_full = ui.data(|data| data.get_temp(id)).unwrap_or(false);
            if is_full {
                causes(ui, viewer, answer.step)
            } else {
                calls(ui, viewer, answer.step)
            }
            let label = tr!(lang, if is_full { "short-chain" } else { "full-chain" });
            if link(ui, text(label, Font::Bold, 13.0, theme.hue(Work::Script))).clicked() {
                ui.data_mut(|data| data.insert_temp(id, !is_full));
            }
        });
    });
}

fn answer(viewer: &Viewer, target: Target) -> Option<Answer> {
    let (lang, trace, at) = (viewer.lang, viewer.at.trace, viewer.at);
    let running = |subject: String, step: u32| Answer {
        heading: "do-why",
        subject,
        reasons: lang.why_now(at.moved_to(step)),
        step,
        runs_at: None,
    };
    let waiting = |card: CardId| {
        let (moved, obstacle) = (latest_move(viewer, card), at.obstacle(card)?);
        let reasons = vec![(lang.sentence(trace.seek(moved)), moved), (lang.obstacle(trace, obstacle), at.index)];
        let (subject, runs_at) =
            (lang.card_title(trace, trace.cards[card].card), stage::moment_of(viewer, Target::Card(card)));
        Some(Answer {
            heading: "why-not-yet",
            subject,
            reasons,
            step: trace.cards[card].made_at.min(trace.last_step()),
            runs_at,
        })
    };
    Some(match target {
        Target::Card(card) => waiting(card).unwrap_or_else(|| {
            let taken =
                trace.cards[card].job.and_then(|job| trace.jobs[job].dequeued_at).filter(|step| *step <= at.index);
            running(lang.card_title(trace, trace.cards[card].card), taken.unwrap_or(latest_move(viewer, card)))
        }),
        Target::Frame(frame) => {
            let card = at
                .suspended()
                .take(1_000)
                .find(|suspension| suspension.frame == frame)
                .and_then(|suspension| suspension.card);
            card.and_then(waiting).unwrap_or_else(|| running(trace.call_label(frame), trace.frames[frame].steps.start))
        }
        Target::Object(object) => {
            let settled = trace.promise(object)?.settled.map(|(step, _)| step).filter(|step| *step <= at.index);
            let step = settled.unwrap_or(trace.objects[object].seen_at).min(trace.last_step());
            let state = Sentence::of_prose(&lang.promise_summary(at, object));
            let reasons = vec![(settled.map_or(state, |step| lang.cause(trace, Cause::Settled(step))), step)];
            Answer { heading: "this-promise", subject: trace.object_name(object), reasons, step, runs_at: None }
        }
        Target::Step(step) => {
            let at = viewer.at.moved_to(step);
            running(
                at.turn().job.map_or_else(|| lang.work_name(at.turn().work), |job| lang.job_title(trace, job)),
                at.index,
            )
        }
        Target::Part(_) | Target::More(_) | Target::Thread(_) | Target::Line(_) => return None,
    })
}

/// The async stack: the program's own calls that led here.
fn calls(ui: &mut Ui, viewer: &mut Viewer, step: u32) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.at.trace);
    let calls = trace.async_stack(step);
    if !calls.is_empty() {
        faint(ui, theme, tr!(lang, "async-stack"));
    }
    // The last is where it all began.
    let skipped = calls.len().saturating_sub(MOST_CALLS + 1);
    for (index, (entry, step)) in
        calls.iter().enumerate().filter(|(index, _)| !(MOST_CALLS..MOST_CALLS + skipped).contains(index))
    {
        let place = entry.site.map(|site| lang.place(trace, site)).unwrap_or_default();
        let lead = if skipped > 0 && index + 1 == calls.len() { "… " } else { "" };
        let line =
            text(format!("{lead}{}  {place}", trace.frame_label(entry.frame)), Font::Code, SMALL, theme.secondary);
        viewer.on_click(link(ui, line), Command::Seek(*step));
    }
}

fn causes(ui: &mut Ui, viewer: &mut Viewer, step: u32) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.at.trace);
    let mut causes = trace.causes(step);
    let shown: Vec<Cause> = causes.by_ref().take(MOST_CAUSES).collect();
    for cause in &shown {
        let words = sentence(&lang.cause(trace, *cause).after("← "), 13.0, theme.secondary, theme);
        viewer.on_click(link(ui, words), Command::Seek(cause.step()));
    }
    if let Some(last) = shown.last().filter(|_| causes.next().is_some()) {
        viewer.link_to(ui, tr!(lang, "earlier-causes"), Command::Select(Some(Target::Step(last.step()))));
    }
}

/// The step that put a card where it is: its queueing if that has happened, else its making.
fn latest_move(viewer: &Viewer, card: CardId) -> u32 {
    let (trace, at) = (viewer.at.trace, viewer.at);
    let mut jobs = at.turn().job.into_iter().chain(Queue::ALL.into_iter().flat_map(|queue| at.queue(queue)));
    jobs.find(|job| trace.jobs[*job].job.card == Some(card))
        .map_or(trace.cards[card].made_at.min(trace.last_step()), |job| trace.jobs[job].queued_at)
}
