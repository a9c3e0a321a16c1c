//! Keeping an author's captions and notes, and the playhead with them, on their moments while the code changes.

use super::App;
use super::store::Mode;

impl App {
    /// Before another run comes on screen.
    pub(super) fn hold_remark(&mut self) {
        if self.run.is_waiting() && self.held_remark.is_none() {
            let remarks = self.workspace.remarks(&self.course.key());
            let here =
                self.run.with_trace(|trace| remarks.iter().find(|it| it.at.find(trace) == Some(self.player.step)));
            self.held_remark = Some(here.map(|remark| remark.at.clone()));
        }
    }

    pub(super) fn follow_remarks(&mut self) {
        // A page for trying has other steps than its lesson.
        if self.run.is_waiting()
            || self.run.is_recording()
            || (self.is_lively() && self.workspace.settings.mode == Mode::Lessons)
        {
            return;
        }
        self.run.with_trace(|trace| {
            self.workspace.anchor_captions(&self.course.key(), trace);
            let held = self.held_remark.take().flatten().filter(|_| !self.player.is_playing);
            held.and_then(|anchor| anchor.find(trace)).into_iter().for_each(|step| self.player.jump(step));
        });
    }
}
