//! Why the selected thing runs now, or why it does not yet. Each link is a jump on the timeline.

use eframe::egui::{Align, Label, Layout, Ui};

use crate::app::command::Command;
use crate::app::style::SMALL;
use crate::app::widgets::{card, faint, link, text};
use crate::app::{Viewer, stage};
use crate::scene::{Font, Target};
use crate::tr;
use crate::trace::{CardId, Cause, Queue, Work};

const MOST_LINKS: usize = 30;

pub fn show(ui: &mut Ui, viewer: &mut Viewer, target: Target) {
    let (lang, theme, trace) = (viewer.lang, viewer.theme, viewer.trace);
    let waiting_card = match target {
        Target::Card(card) => Some(card),
        Target::Frame(frame) => viewer
            .at
            .suspended()
            .take(1_000)
            .find(|suspension| suspension.frame == frame)
            .and_then(|suspension| suspension.card),
        _ => None,
    };
    let obstacle = waiting_card.and_then(|card| viewer.at.obstacle(card));
    let (subject, step) = match target {
        Target::Card(card) => (lang.card_title(trace, trace.cards[card].card), latest_move(viewer, card)),
        Target::Frame(frame) => (trace.call_label(frame), trace.frames[frame].steps.start),
        Target::Object(object) => {
            let settled = trace
                .promise(object)
                .and_then(|promise| promise.settled)
                .map(|(step, _)| step)
                .filter(|step| *step <= viewer.at.index);
            (trace.object_name(object), settled.unwrap_or(trace.objects[object].seen_at))
        }
        Target::Step(step) => (lang.narrate(trace.seek(step)), step.min(trace.last_step())),
        Target::Part(_) => return,
    };
    card(ui, theme, theme.highlight.mix(theme.panel, 0.5), |ui| {
        ui.horizontal(|ui| {
            ui.label(text(
                tr!(lang, if obstacle.is_some() { "why-not-yet" } else { "do-why" }),
                Font::Bold,
                13.5,
                theme.text,
            ));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                viewer.on_click(
                    link(ui, text(tr!(lang, "close"), Font::Regular, SMALL, theme.faint)),
                    Command::Select(None),
                );
            });
        });
        ui.add(Label::new(text(subject, Font::Bold, SMALL, theme.secondary)).wrap());
        if let Some(obstacle) = obstacle {
            ui.add(Label::new(text(lang.obstacle(trace, obstacle), Font::Regular, 13.0, theme.text)).wrap());
            if let Some(runs) = waiting_card.and_then(|card| stage::moment_of(viewer, Target::Card(card))) {
                viewer.on_click(
                    link(ui, text(tr!(lang, "see-it-run"), Font::Bold, SMALL, theme.hue(Work::Script))),
                    Command::Seek(runs),
                );
            }
        }
        let late = trace.seek(step).turn().job.filter(|job| obstacle.is_none() && trace.lateness(*job).is_some());
        let late = late.and_then(|job| lang.why_now(trace.seek(trace.jobs[job].dequeued_at?)));
        let own = (!matches!(target, Target::Step(_))).then(|| (lang.narrate(trace.seek(step)), step));
        let mut causes = trace.causes(step);
        let links: Vec<Cause> = causes.by_ref().take(MOST_LINKS).collect();
        for (sentence, step) in
            late.into_iter().chain(own).chain(links.iter().map(|cause| (lang.cause(trace, *cause), cause.step())))
        {
            let ink = if step == viewer.at.index { theme.text } else { theme.hue(trace.seek(step).turn().work) };
            viewer.on_click(link(ui, text(format!("← {sentence}"), Font::Regular, SMALL, ink)), Command::Seek(step));
        }
        if let Some(last) = links.last().filter(|_| causes.next().is_some()) {
            viewer.on_click(
                faint(ui, theme, tr!(lang, "earlier-causes")).interact(eframe::egui::Sense::click()),
                Command::Select(Some(Target::Step(last.step()))),
            );
        }
    });
}

/// The step that put a card where it is: its queueing if that has happened, else its making.
fn latest_move(viewer: &Viewer, card: CardId) -> u32 {
    let (trace, at) = (viewer.trace, viewer.at);
    let mut jobs = at.turn().job.into_iter().chain(Queue::ALL.into_iter().flat_map(|queue| at.queue(queue)));
    jobs.find(|job| trace.jobs[*job].job.card == Some(card))
        .map_or(trace.cards[card].made_at.min(trace.last_step()), |job| trace.jobs[job].queued_at)
}
