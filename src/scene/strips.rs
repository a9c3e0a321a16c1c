//! Each thread in a few words, side by side: what it runs, and how much waits for it.

use super::{Font, Parcel, Path, Rect, SMALLEST_TYPE, Scene, Stroke, Target, TextStyle, View};
use crate::text::grouped;
use crate::tr;
use crate::trace::{Event, FrameId, Id, Queue, Snapshot, ThreadId, Trace, Work};

const HEIGHT: f32 = 46.0;
const GAP: f32 = 6.0;
const WIDTHS: [f32; 2] = [112.0, 330.0];

/// Of the strips side by side, with the room under them. A run with no worker has none.
pub fn height(threads: usize) -> f32 {
    if threads > 1 { HEIGHT + GAP } else { 0.0 }
}

/// The same one above another, for the workers alone.
pub fn column_height(run: &Trace) -> f32 {
    run.workers.len().min(2) as f32 * (HEIGHT + GAP)
}

/// The main thread, and as many workers around `shown` as fit. Also returns the place for the count of the rest.
fn places(run: &Trace, shown: ThreadId, mut area: Rect) -> (Vec<(ThreadId, Rect)>, Option<Rect>) {
    let (count, fitting) = (run.workers.len() + 1, |area: Rect| ((area.w + GAP) / (WIDTHS[0] + GAP)).max(2.0) as usize);
    area.h = HEIGHT;
    let rest = (count > fitting(area)).then(|| area.cut_right(34.0, GAP));
    let room = fitting(area).min(count);
    let first = (shown.index().saturating_sub(1) / (room - 1) * (room - 1)).min(count - room) + 1;
    let width = ((area.w + GAP) / room as f32 - GAP).min(WIDTHS[1]).floor();
    let threads = [0].into_iter().chain(first..first + room - 1).map(ThreadId::new);
    (threads.map(|thread| (thread, area.cut_left(width, GAP))).collect(), rest)
}

/// `at` is in the thread that is shown in full.
pub fn row(at: Snapshot, area: Rect, view: View) -> Scene {
    let (mut scene, (places, rest)) = (Scene::default(), places(at.run, at.trace.thread, area));
    if let Some(rest) = rest {
        let style = TextStyle::new(Font::Bold, 13.0, view.theme.secondary);
        scene.aligned_text(rest, 0.5, &format!("+{}", at.run.workers.len() + 1 - places.len()), style);
    }
    for (thread, place) in places {
        strip(&mut scene, at, thread, place, view);
        scene.targets.push((place, Target::Thread(thread)));
        if at.step().event == Event::Send(Some(thread)) {
            let message = at.step().frame.map(|frame| at.trace.argument_list(frame)).unwrap_or_default();
            let anchor = [place.right() - 16.0, place.center()[1]];
            scene.posted = Some(Parcel::new(
                at.index as usize,
                if message.is_empty() { "message" } else { &message },
                anchor,
                1.0,
            ));
        }
    }
    scene
}

/// The workers that have most lately been made.
pub fn column(scene: &mut Scene, at: Snapshot, mut area: Rect, view: View) {
    let made = at.run.workers.iter().filter(|worker| worker.made_at <= at.index).count();
    for worker in at.run.workers.iter().skip(made.saturating_sub(2)).take(2) {
        area.cut_top(GAP, 0.0);
        strip(scene, at, worker.thread, area.cut_top(HEIGHT, 0.0), view);
    }
}

fn strip(scene: &mut Scene, shown: Snapshot, thread: ThreadId, area: Rect, view: View) {
    let (theme, lang, at) = (view.theme, view.lang, shown.in_thread(thread));
    let (is_made, is_over) = (at.trace.made_at <= shown.index, at.trace.is_worker() && at.step().event == Event::End);
    let is_there = is_made && !is_over;
    let is_busy = is_there && at.depth() > 0;
    let busy_ns = at.blocked_at(view.time_ns(shown)).filter(|_| is_busy);
    // A long task is a fault on the main thread, and a worker's whole purpose.
    let (is_held, toil_ns) = (busy_ns.is_some() && !at.trace.is_worker(), busy_ns.filter(|_| at.trace.is_worker()));
    let hue = if is_held {
        theme.error
    } else if is_busy {
        theme.hue(at.turn().work)
    } else {
        theme.faint
    };
    let (fill, edge) = match (thread == shown.trace.thread, is_there) {
        (true, _) => (theme.raised, Stroke::solid(2.0, theme.accent)),
        (false, true) => (theme.panel, Stroke::solid(1.0, if busy_ns.is_some() { hue } else { theme.outline })),
        (false, false) => (theme.canvas, Stroke::dashed(1.0, theme.outline)),
    };
    scene.rect(area, 9.0, if busy_ns.is_some() { theme.tint(hue) } else { fill }, edge);
    let mut inside = area.inset(9.0, 5.0);
    let has_started = !at.trace.is_worker() || at.trace.turn_index(at.index) > 0;
    if area.w >= 170.0 {
        let ring = inside.cut_left(34.0, 9.0).inset(3.0, 6.0);
        scene.rect(ring.inset(-2.0, -2.0), 11.0, super::Color::NONE, Stroke::solid(4.0, theme.outline));
        let place = Path::around(ring, 9.0).at(if is_busy { 0.2 } else { 0.0 });
        (is_there && has_started).then(|| scene.fill(Rect::around(place, 5.0), 5.0, hue));
    }
    let mut heading = inside.cut_top(18.0, 0.0);
    let waiting: usize = Queue::ALL.into_iter().filter(|_| is_there).map(|queue| at.queue_len(queue)).sum();
    let ink = if is_there { theme.text } else { theme.faint };
    let used = scene.text(heading, &lang.thread_title(thread), TextStyle::new(Font::Bold, 13.5, ink));
    heading.cut_left(used, 7.0);
    if waiting > 0 {
        let (style, count) = (TextStyle::new(Font::Bold, SMALLEST_TYPE, theme.panel), grouped(waiting as u64));
        let label = Some(tr!(lang, "thread-waiting", count = &count))
            .filter(|it| style.width(it) + 14.0 <= heading.w)
            .unwrap_or(count);
        let badge = heading.cut_right(style.width(&label) + 12.0, 4.0).inset(0.0, 0.5);
        scene.fill(badge, 5.0, theme.hue(Work::Task));
        scene.aligned_text(badge, 0.5, &label, style);
    }
    let quiet = TextStyle::new(Font::Regular, SMALLEST_TYPE, theme.faint);
    if is_made && quiet.width(&at.trace.name) <= heading.w {
        scene.text(heading, &at.trace.name, quiet);
    }
    let state = match (is_made, is_over, has_started) {
        (false, ..) => "thread-unmade",
        (_, true, _) => "thread-ended",
        (.., false) => "thread-starting",
        _ if is_held => "loop-held",
        _ if toil_ns.is_some() => "thread-toils",
        _ if is_busy => "thread-runs",
        _ => "thread-free",
    };
    let used = scene.text(
        inside,
        &tr!(lang, state, time = lang.duration(toil_ns.unwrap_or(0))),
        TextStyle::new(if is_busy { Font::Bold } else { Font::Regular }, 12.5, hue),
    );
    inside.cut_left(used, 6.0);
    // Of a recursion, the call that began it. Long work goes by the program's own function.
    let top = at.step().frame.filter(|_| is_busy).map(|top| at.trace.frames[top].site);
    let is_subject = |frame: &FrameId| {
        let frame = &at.trace.frames[*frame];
        if toil_ns.is_some() { frame.activation.is_some() } else { Some(frame.site) == top }
    };
    let innermost = at.stack_base().find(is_subject).map(|frame| at.trace.frames[frame].site);
    let call = at.stack_base().filter(|frame| Some(at.trace.frames[*frame].site) == innermost).last();
    if let Some(call) = call.or(at.step().frame).filter(|_| is_busy && inside.w > 30.0) {
        scene.text(inside, &at.trace.call_label(call), TextStyle::new(Font::Code, 12.5, theme.text));
    }
}
