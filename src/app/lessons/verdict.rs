//! What an answer is told.

use eframe::egui::{Label, ScrollArea, Ui};

use super::attempt::Attempt;
use super::band::{TEXT_SIZE, heading};
use super::{Course, Reply};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::player::Player;
use crate::app::widgets::sentence;
use crate::lesson::{self, Feedback, Quiz};
use crate::scene::Color;
use crate::text::Sentence;
use crate::tr;

/// The heading of an answer's feedback, and its colour.
pub(super) fn verdict(viewer: &Viewer, attempt: &Attempt, feedback: &Feedback) -> (String, Color) {
    let heading = if attempt.is_revealed && feedback.is_right {
        tr!(viewer.lang, "the-answer")
    } else {
        feedback.heading(viewer.lang)
    };
    (heading, super::strip::offer_hue(viewer, Some(feedback.is_right)))
}

/// Feedback takes the page's place, unless the stage has it. Returns whether there is any.
pub(super) fn answer_words(ui: &mut Ui, viewer: &mut Viewer, course: &Course, player: &Player) -> bool {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let Some(attempt) = course.attempt.as_ref().filter(|it| it.is_put_aside || !matches!(it.quiz, Quiz::Order(_)))
    else {
        return false;
    };
    // Praise for one of the loop's decisions lasts until the next.
    let is_current = |feedback: &&Feedback| !feedback.is_right || attempt.is_solved || player.is_touring();
    let Some(feedback) = attempt.feedback.as_ref().filter(is_current) else { return false };
    let ((mut title, hue), mut reason) = (verdict(viewer, attempt, feedback), feedback.reason.get(lang).clone());
    if attempt.is_solved && attempt.is_the_loop() && !attempt.is_revealed {
        let right = attempt.firsts.iter().filter(|is_right| **is_right).count();
        title = tr!(lang, "loop-done");
        reason = Sentence::of_prose(&tr!(lang, "loop-score", right = right, rounds = attempt.firsts.len()));
    } else if feedback.rule.is_some() {
        reason = reason.after(&format!("{title}. "));
        title = tr!(lang, "not-quite");
    }
    heading(ui, viewer, &title, hue, |ui, viewer| {
        if feedback.watch.is_some() && !attempt.is_the_loop() {
            viewer.link_to(ui, tr!(lang, "watch-that-moment"), Command::Reply(Reply::Watch));
        }
        link_to_lesson(ui, viewer, course, feedback);
    });
    let area = ScrollArea::vertical().id_salt("feedback").min_scrolled_height(0.0).auto_shrink(false);
    area.show(ui, |ui| ui.add(Label::new(sentence(&reason, TEXT_SIZE, theme.text, theme)).wrap()));
    true
}

/// To the lesson that teaches the broken rule, if that has come before.
pub(super) fn link_to_lesson(ui: &mut Ui, viewer: &mut Viewer, course: &Course, feedback: &Feedback) {
    let is_on_the_way =
        viewer.is_lesson && course.lesson().is_some_and(|lesson| !lesson.practice) && course.file.path.is_relative();
    let teacher = feedback.rule.and_then(lesson::teacher_of);
    if let Some((file, lesson)) = teacher.filter(|(file, _)| !is_on_the_way || file.path < course.file.path) {
        let label = tr!(viewer.lang, "taught-in", title = lesson.title.get(viewer.lang));
        viewer.link_to(ui, label, Command::OpenLesson(file.path.clone()));
    }
}
