//! An author's captions and notes. They are tied to what happens, so that they outlast edits of the code.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lesson::{Anchor, likeliest};
use crate::program::FileId;
use crate::scene::{Rect, Scene, Target};
use crate::trace::{Snapshot, Trace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub at: Anchor,
    pub caption: String,
    pub notes: Vec<Note>,
}

/// For one run: each step's caption and notes.
pub type Remarks = BTreeMap<u32, (String, Vec<Note>)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub on: Spot,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spot {
    /// These two have the text, and how many with the same come before.
    Card(String, usize),
    Line(String, usize),
    /// On the time axis, by the step that begins it.
    Bar(Anchor),
}

impl Remark {
    /// Leaves out those whose moment is gone.
    pub fn locate(remarks: &[Self], trace: &Trace) -> Remarks {
        remarks.iter().filter_map(|it| Some((it.at.find(trace)?, (it.caption.clone(), it.notes.clone())))).collect()
    }
}

fn cards(scene: &Scene, at: Snapshot) -> Vec<(String, Rect)> {
    let promise = |(area, target): &(Rect, Target)| {
        if let Target::Object(id) = target { Some((at.trace.object_name(*id), *area)) } else { None }
    };
    scene
        .targets
        .iter()
        .filter_map(promise)
        .chain(scene.tiles.iter().map(|tile| (tile.title.clone(), tile.rect)))
        .collect()
}

fn lines(at: Snapshot<'_>) -> Vec<&str> {
    at.trace.program.text(at.recent_place().map_or(FileId::ENTRY, |place| place.file)).lines().map(str::trim).collect()
}

/// The index among `texts` of what was once that one.
fn find_again<'t>(old: &str, earlier: usize, texts: impl Iterator<Item = &'t str> + Clone) -> Option<usize> {
    let new = likeliest(old, texts.clone())?;
    texts.enumerate().filter(|(_, text)| *text == new).take(earlier + 1).last().map(|(index, _)| index)
}

impl Spot {
    pub fn at_point(scene: &Scene, at: Snapshot, point: [f32; 2]) -> Option<(Self, Rect)> {
        // A bar can be a hair's breadth.
        let is_hit = |area: &Rect| area.inset(-2.0, 0.0).contains(Rect::around(point, 0.0));
        let cards = cards(scene, at);
        if let Some(index) = cards.iter().rposition(|(_, area)| is_hit(area)) {
            let (title, area) = cards[index].clone();
            let earlier = cards[..index].iter().filter(|(other, _)| *other == title).count();
            return Some((Self::Card(title, earlier), area));
        }
        scene.targets.iter().rev().filter(|(area, _)| is_hit(area)).find_map(|(area, target)| match *target {
            Target::Line(number) => {
                let lines = lines(at);
                let (line, before) = lines.get(..number as usize)?.split_last()?;
                Some((Self::Line(line.to_string(), before.iter().filter(|other| *other == line).count()), *area))
            }
            Target::Step(step) => Some((Self::Bar(Anchor::new(at.run, step)), *area)),
            _ => None,
        })
    }

    /// `None` if the picture does not show it.
    pub fn area(&self, scene: &Scene, at: Snapshot) -> Option<Rect> {
        let target = match self {
            Self::Card(title, earlier) => {
                let cards = cards(scene, at);
                return find_again(title, *earlier, cards.iter().map(|(title, _)| title.as_str()))
                    .map(|index| cards[index].1);
            }
            Self::Line(code, earlier) => Target::Line(find_again(code, *earlier, lines(at).into_iter())? as u32 + 1),
            Self::Bar(anchor) => Target::Step(anchor.find(at.run)?),
        };
        let mut areas = scene.targets.iter().filter(|(_, other)| *other == target).map(|(area, _)| *area);
        if matches!(self, Self::Bar(_)) { areas.next() } else { areas.reduce(Rect::union) }
    }
}
