//! The diagram in a narrow column, for when the page is the subject: the loop, the stack, and what waits.

use super::{Font, Path, Rect, SMALLEST_TYPE, Scene, Stroke, TextStyle, View, strips};
use crate::text::grouped;
use crate::tr;
use crate::trace::{NS_PER_MS, Queue, Snapshot, Station, ThreadId, Work, frames_in};

pub const GLANCE_WIDTH: f32 = 270.0;
const CARD_HEIGHT: f32 = 24.0;
const HEADING_HEIGHT: f32 = 22.0;

/// It is of the main thread, with the workers as strips.
pub fn glance(at: Snapshot, mut area: Rect, view: View) -> Scene {
    let at = at.in_thread(ThreadId::MAIN);
    let (mut scene, theme, lang, trace) = (Scene::default(), view.theme, view.lang, at.trace);
    let now_ns = view.time_ns(at);
    strips::column(&mut scene, at, area.cut_bottom(strips::column_height(trace), 0.0), view);
    scene.rect(area, 9.0, theme.panel, Stroke::solid(1.0, theme.border));
    let mut room = area.inset(12.0, 8.0);
    track(&mut scene, at, room.cut_top(74.0, 4.0), view);
    let queues = Queue::ALL.into_iter().filter(|queue| !trace.queue(*queue).all().is_empty()).collect::<Vec<_>>();
    let rows = ((room.h - HEADING_HEIGHT * (queues.len() + 1) as f32) / (CARD_HEIGHT + 3.0)) as usize;
    // The stack gets what the queues leave.
    let each = (rows / (queues.len() + 1)).clamp(1, 3);
    let calls = at.stack().map(|entry| (trace.frame_label(entry.frame), lang.frame_note(trace, entry)));
    let mut list = List { scene: &mut scene, room, view };
    list.add(
        tr!(lang, "part-stack"),
        (Work::Script, at.turn().work),
        at.depth(),
        rows.saturating_sub(each * queues.len()).clamp(1, 5),
        calls,
    );
    for queue in queues {
        let cards = at.queue(queue).map(|job| {
            let waited_ms = now_ns.saturating_sub(trace.step(trace.jobs[job].queued_at).time_ns) / NS_PER_MS;
            let note = if waited_ms > 0 {
                tr!(lang, "has-waited", time = lang.duration(waited_ms * NS_PER_MS))
            } else {
                String::new()
            };
            (lang.job_title(trace, job), note)
        });
        list.add(
            super::Part::of_queue(queue).name(trace.host, lang),
            (queue.into(), queue.into()),
            at.queue_len(queue),
            each,
            cards,
        );
    }
    scene
}

fn track(scene: &mut Scene, at: Snapshot, mut area: Rect, view: View) {
    let (theme, lang, held_ns) = (view.theme, view.lang, at.blocked_at(view.time_ns(at)));
    let ring = area.cut_left(84.0, 12.0).inset(7.0, 9.0);
    scene.rect(ring.inset(-4.0, -4.0), 24.0, super::Color::NONE, Stroke::solid(8.0, theme.track));
    let is_busy = at.depth() > 0;
    let share = match at.turn().station {
        Station::Rest => 0.0,
        Station::Tasks | Station::Phase(_) => 0.2,
        Station::Frames => 0.38,
        Station::Paint => 0.55,
    };
    let hue = if held_ns.is_some() {
        theme.error
    } else if is_busy {
        theme.hue(at.turn().work)
    } else {
        theme.text
    };
    scene.rect(Rect::around(Path::around(ring, 20.0).at(share), 9.0), 9.0, theme.panel, Stroke::solid(5.0, hue));
    area.cut_top(6.0, 0.0);
    scene.text(area.cut_top(22.0, 0.0), &tr!(lang, "main-thread"), TextStyle::new(Font::Bold, 14.5, theme.text));
    let state = tr!(
        lang,
        if held_ns.is_some() {
            "loop-held"
        } else if is_busy {
            "thread-busy"
        } else {
            "thread-free"
        }
    );
    scene.text(
        area.cut_top(20.0, 0.0),
        &state,
        TextStyle::new(Font::Bold, 13.0, if is_busy { hue } else { theme.secondary }),
    );
    if let Some(frames) = held_ns.map(frames_in) {
        let missed = tr!(lang, "frames-missed", count = grouped(frames));
        scene.text(area.cut_top(20.0, 0.0), &missed, TextStyle::new(Font::Regular, 13.0, theme.error));
    }
}

struct List<'l> {
    scene: &'l mut Scene,
    room: Rect,
    view: View<'l>,
}

impl List<'_> {
    /// `hues` are the heading's and the cards'.
    fn add(
        &mut self,
        name: String,
        hues: (Work, Work),
        count: usize,
        rows: usize,
        cards: impl Iterator<Item = (String, String)>,
    ) {
        let (theme, lang) = (self.view.theme, self.view.lang);
        if self.room.h < HEADING_HEIGHT + CARD_HEIGHT {
            return;
        }
        let (heading, quiet) =
            (self.room.cut_top(HEADING_HEIGHT, 0.0), TextStyle::new(Font::Regular, SMALLEST_TYPE, theme.secondary));
        self.scene.text(heading, &name, TextStyle::new(Font::Bold, 13.0, theme.hue(hues.0)));
        if count > rows {
            self.scene.aligned_text(heading, 1.0, &tr!(lang, "more", count = grouped((count - rows) as u64)), quiet);
        }
        let mut slots = self.room.cut_top(rows as f32 * (CARD_HEIGHT + 3.0), 0.0);
        self.scene.fill(Rect { h: slots.h - 3.0, ..slots }, 6.0, theme.canvas);
        for (title, note) in cards.take(rows) {
            let (card, hue) = (slots.cut_top(CARD_HEIGHT, 3.0), theme.hue(hues.1));
            self.scene.rect(card, 6.0, theme.panel.mix(hue, 0.14), Stroke::solid(1.0, hue));
            let mut inside = card.inset(8.0, 0.0);
            let note_width = self.scene.aligned_text(inside, 1.0, &note, quiet);
            inside.cut_right(note_width, 6.0);
            self.scene.text(inside, &title, TextStyle::new(Font::Code, 12.5, theme.text));
        }
    }
}
