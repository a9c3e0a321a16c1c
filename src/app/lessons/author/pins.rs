//! Keeping a draft's pages on their moments while its code changes.

use super::rename_moments;
use crate::lesson::{Anchor, Lesson, Moment, Question, page_steps};
use crate::trace::Trace;

/// What each page was about when the author last placed one. Half-typed code leaves these as they are.
pub struct Pins {
    pub snippet: String,
    anchors: Vec<Option<Anchor>>,
    /// These two are as they were last seen.
    moments: Vec<Moment>,
    source: String,
}

impl Pins {
    pub fn new(snippet: &str, lesson: &Lesson, trace: &Trace) -> Self {
        let anchors = page_steps(lesson, trace).into_iter().map(|step| Some(Anchor::new(trace, step?))).collect();
        Self { snippet: snippet.into(), anchors, moments: moments(lesson), source: trace.program.source.clone() }
    }

    pub fn are_for(&self, snippet: &str, lesson: &Lesson) -> bool {
        self.snippet == snippet && lesson.pages.iter().map(|page| &page.at).eq(&self.moments)
    }

    /// Returns whether the code has changed.
    pub fn follow(&mut self, lesson: &mut Lesson, trace: &Trace) -> bool {
        if self.source == trace.program.source {
            return false;
        }
        let mut previous = 0;
        let find = |anchor: &Option<Anchor>| {
            anchor.as_ref()?.find(trace).filter(|step| *step >= previous).inspect(|step| previous = *step)
        };
        let steps: Vec<Option<u32>> = self.anchors.iter().map(find).collect();
        if steps != page_steps(lesson, trace) {
            // Counted among the steps that are left, a moment that is gone would fall on another.
            let gone = lesson.pages.iter_mut().zip(&self.anchors).zip(&steps).filter(|(_, step)| step.is_none());
            for ((page, anchor), _) in gone {
                anchor.iter().for_each(|anchor| page.at = anchor.as_lost());
            }
            rename_moments(lesson, steps, trace);
        }
        for page in &mut lesson.pages {
            // A worked solution is a copy of the code, so it gets the same edit where that does not touch the fix.
            if let Some(Question::MakeItPrint { solution, .. }) = &mut page.question
                && let Ok(merged) = diffy::merge(&self.source, solution, &trace.program.source)
            {
                *solution = merged;
            }
        }
        (self.moments, self.source) = (moments(lesson), trace.program.source.clone());
        true
    }
}

fn moments(lesson: &Lesson) -> Vec<Moment> {
    lesson.pages.iter().map(|page| page.at.clone()).collect()
}
