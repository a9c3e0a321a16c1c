//! Which steps get a picture, and what is said on each.

use std::ops::RangeInclusive;

use super::{Note, Remarks};
use crate::lesson::{Lesson, page_steps};
use crate::scene::Part;
use crate::text::Lang;
use crate::trace::{Event, Granularity, Trace};

/// With the usual hold, a GIF of this many lasts under 20 seconds.
const KEY_MOMENTS: usize = 8;
/// So that each kind of moment leaves room for the others.
const MOST_OF_A_RANK: [usize; 7] = [1, 2, 2, 2, KEY_MOMENTS, KEY_MOMENTS, KEY_MOMENTS];

/// One picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shot {
    pub step: u32,
    /// Takes the narration's place.
    pub caption: Option<String>,
    pub notes: Vec<Note>,
    /// Added to the style's.
    pub highlight: Vec<Part>,
    /// What the caption speaks of.
    pub named: Vec<String>,
}

impl Shot {
    pub fn of_steps(steps: impl IntoIterator<Item = u32>, remarks: &Remarks) -> Vec<Self> {
        let shot = |step: u32| {
            let (caption, notes) = remarks.get(&step).cloned().unwrap_or_default();
            Self { step, caption: Some(caption).filter(|it| !it.is_empty()), notes, ..Self::default() }
        };
        steps.into_iter().map(shot).collect()
    }

    /// Both ends of the range, and the steps between at which playback stops.
    pub fn steps_in(trace: &Trace, range: RangeInclusive<u32>, granularity: Granularity) -> Vec<u32> {
        let (first, last) = range.into_inner();
        let mut steps = [vec![first], trace.stops_in(granularity, first..last), vec![last]].concat();
        steps.dedup();
        steps
    }

    /// The few steps that tell a run's story: what the loop takes, what waited when the script ended, and the end. Any with a remark are among them.
    pub fn key_steps(trace: &Trace, range: RangeInclusive<u32>, remarks: &Remarks) -> Vec<u32> {
        let stops = Self::steps_in(trace, range.clone(), Granularity::Event);
        let rank = |step: u32| {
            let at = trace.follow(step);
            match at.step().event {
                _ if at.left_frame().is_some_and(|frame| at.trace.is_script(at.trace.frames[frame].site)) => 0,
                Event::Blocked | Event::Folded { .. } => 1,
                Event::Dequeue(job) if !at.trace.is_hidden(job) => 2,
                Event::Log if at.turn().job.is_some() => 3,
                Event::Enqueue(job) if !at.trace.is_hidden(job) => 4,
                Event::Await(_) | Event::HandOver(_) | Event::Send(_) => 4,
                Event::Log | Event::Settle { .. } | Event::Throw(_) => 5,
                _ => 6,
            }
        };
        let mut kept: Vec<u32> = remarks.range(range.clone()).map(|(step, _)| *step).collect();
        kept.extend((!kept.contains(range.end())).then_some(*range.end()));
        for (wanted, most) in MOST_OF_A_RANK.into_iter().enumerate() {
            let alike: Vec<u32> =
                stops.iter().copied().filter(|step| rank(*step) == wanted && !kept.contains(step)).collect();
            let room = KEY_MOMENTS.saturating_sub(kept.len()).min(alike.len()).min(most);
            kept.extend((0..room).map(|index| alike[index * (alike.len() - 1) / (room - 1).max(1)]));
        }
        kept.sort_unstable();
        kept
    }

    /// One picture for each page, with its text.
    pub fn of_lesson(lesson: &Lesson, trace: &Trace, lang: Lang, remarks: &Remarks) -> Vec<Self> {
        let shots = lesson.pages.iter().zip(page_steps(lesson, trace)).filter_map(|(page, step)| {
            let myth = page.myth.as_ref().map(|myth| format!(" {}", myth.labelled_myth(lang))).unwrap_or_default();
            let shot = Self::of_steps([step?], remarks).pop()?;
            let caption = shot.caption.or(Some(format!("{} — {}{myth}", page.title.get(lang), page.text.plain(lang))));
            Some(Self { caption, highlight: page.parts().collect(), named: page.names(lang), ..shot })
        });
        shots.collect()
    }
}
