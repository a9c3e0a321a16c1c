//! Checking a draft while it is written, and bringing it up to date with its code.

use eframe::egui::Ui;

use crate::app::Viewer;
use crate::app::paint::color;
use crate::app::run::{Background, Run};
use crate::lesson::{self, Claim, Fault, FaultKind, Lesson, Strictness};
use crate::tr;
use crate::trace::Work;

#[derive(Clone)]
struct Findings {
    faults: Vec<Fault>,
    /// The draft that was checked, and that draft with its claims as they now are.
    draft: Lesson,
    amended: Lesson,
}

#[derive(Default)]
pub struct Checker {
    /// These stay on screen while the next are worked out.
    findings: Option<Findings>,
    next: Option<Background<Findings>>,
}

impl Checker {
    pub fn start(&mut self, run: &Run, lesson: &Lesson) {
        let draft = lesson.clone();
        self.next = Some(run.work_out(move |trace, recorder| {
            let whole = Lesson { program: Clone::clone(&trace.program), ..draft.clone() };
            let faults = lesson::check(&whole, "", Strictness::OneLanguage, recorder);
            Findings { faults, amended: lesson::amended(&draft, trace, recorder), draft }
        }));
    }

    /// Once a draft has been checked, it is again after each change.
    pub fn follow(&mut self, run: &Run, lesson: &Lesson) {
        if let Some(done) = self.next.take_if(|next| next.get().is_some()) {
            self.findings = done.get().cloned();
        }
        if self.next.is_none() && self.findings.as_ref().is_some_and(|findings| findings.draft != *lesson) {
            self.start(run, lesson);
        }
    }

    pub fn show(&self, ui: &mut Ui, viewer: &Viewer, lesson: &mut Lesson) {
        let (lang, theme, Some(Findings { faults, draft, amended })) = (viewer.lang, viewer.theme, &self.findings)
        else {
            return;
        };
        if faults.is_empty() {
            ui.colored_label(color(theme.hue(Work::Frame)), tr!(lang, "author-all-true"));
        }
        for fault in faults {
            let in_words = |claim: &Claim| claim.in_words(viewer.trace.host, lang);
            let cause = match &fault.kind {
                FaultKind::Claim { claim, actual, .. } => {
                    tr!(lang, "author-false-claim", claim = in_words(claim), actual = in_words(actual))
                }
                FaultKind::Moment(_) => tr!(lang, "author-lost"),
                kind => kind.describe(lang),
            };
            let words =
                fault.page.map_or(cause.clone(), |page| tr!(lang, "author-fault", page = page + 1, cause = cause));
            ui.colored_label(color(theme.error), words);
        }
        if !faults.is_empty() && amended != draft && ui.button(tr!(lang, "author-amend")).clicked() && lesson == draft {
            *lesson = amended.clone();
        }
    }
}
