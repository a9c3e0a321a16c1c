//! A lane for each worker, and the messages between the lanes.

use super::{FINEST, ROW_HEIGHT, Row, TimeAxis, ms};
use crate::scene::{Rect, Scene, Stroke, View};
use crate::trace::{Id, Passage, ThreadId, Trace};

impl TimeAxis<'_> {
    pub(super) fn worker(&self, scene: &mut Scene, worker: &Trace, row: Rect, view: View) {
        let life = worker.seek(worker.made_at).step().time_ns..worker.end_ns();
        if let Some(bar) = self.bar(life, row).filter(|_| worker.made_at <= self.horizon) {
            scene.fill(bar.inset(0.0, ROW_HEIGHT / 2.0 - 1.0), 1.0, view.theme.outline);
        }
        let axis = TimeAxis { trace: worker, window: self.window.clone(), ..*self };
        axis.turns().iter().for_each(|turn| axis.task(scene, turn, row, view));
    }

    /// A line that runs along a lane is a message that waits for a busy thread.
    pub(super) fn letters(&self, scene: &mut Scene, view: View) {
        let (letters, stroke) = (&self.spans.letters, Stroke::solid(1.25, view.theme.text.faded(0.75)));
        let middle = |thread: ThreadId| self.middle_of(thread.index().checked_sub(1).map_or(Row::Thread, Row::Worker));
        let mut index = letters.partition_point(|letter| ms(letter.times_ns[1]) < self.window.start);
        while let Some(Passage { threads, times_ns, .. }) =
            letters.get(index).filter(|letter| letter.step <= self.horizon)
        {
            let [sent_x, taken_x] = times_ns.map(|time_ns| self.x_of(time_ns).max(self.track().x));
            if taken_x > self.track().right() {
                break;
            }
            if let [Some(from_y), Some(to_y)] = threads.map(middle) {
                let edge = (to_y - from_y).signum() * (ROW_HEIGHT / 2.0 + 1.5);
                scene.line(
                    vec![[sent_x, from_y], [sent_x, to_y - edge], [taken_x, to_y - edge], [taken_x, to_y]],
                    stroke,
                );
                scene.fill(Rect::around([taken_x, to_y], 2.5), 2.5, stroke.color);
            }
            let apart_ns = self.time_ns_at(taken_x + 2.0 * FINEST);
            index = letters.partition_point(|letter| letter.times_ns[1] < apart_ns).max(index + 1);
        }
    }
}
