//! What follows a lesson's last page: its rule and a puzzle, or how a round of questions went.

use eframe::egui::{Align, Button, Frame, Label, Layout, Rect, ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2};

use super::practice::{Drill, Practice};
use super::{Course, markdown};
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::store::{Mode, Workspace};
use crate::app::widgets::{faint, link, named, text};
use crate::lesson::{self, Lesson};
use crate::scene::{Color, Font};
use crate::tr;
use crate::trace::{Rule, Work};

const WIDTH: f32 = 720.0;

pub fn closing(ui: &mut Ui, viewer: &mut Viewer, course: &Course, workspace: &mut Workspace) {
    let (room, Some(lesson)) = (ui.available_rect_before_wrap(), course.lesson()) else { return };
    let column = Rect::from_center_size(room.center(), vec2(WIDTH.min(room.width() - 40.0), room.height()));
    ScrollArea::vertical().show(&mut ui.new_child(UiBuilder::new().max_rect(column)), |ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 12.0);
        ui.add_space(((room.height() - 520.0) / 2.0).max(12.0));
        match &course.drill {
            Some(drill) => summary(ui, viewer, drill),
            None if course.is_end_of_homework() => hand_in(ui, viewer, course, workspace),
            None => takeaway(ui, viewer, course, lesson, workspace),
        }
    });
}

fn headline(ui: &mut Ui, viewer: &Viewer, above: (String, Color), title: &str) {
    ui.label(text(above.0, Font::Bold, 16.0, above.1));
    ui.add(Label::new(text(title, Font::Bold, 32.0, viewer.theme.text)).wrap());
}

fn large_button(ui: &mut Ui, viewer: &mut Viewer, label: String, command: Command, is_main: bool) {
    let theme = viewer.theme;
    let button = match is_main {
        true => Button::new(text(&label, Font::Bold, 17.0, theme.on_accent)).fill(color(theme.accent)),
        false => Button::new(text(&label, Font::Regular, 17.0, theme.text)),
    };
    ui.spacing_mut().button_padding.x = 18.0;
    let button = ui.add(button.truncate().corner_radius(10).min_size(vec2(ui.available_width(), 48.0)));
    viewer.on_click(named(button, label), command);
}

fn takeaway(ui: &mut Ui, viewer: &mut Viewer, course: &Course, lesson: &Lesson, workspace: &Workspace) {
    let (lang, theme, solved) = (viewer.lang, viewer.theme, workspace.progress.solved.get(&course.key()));
    let open: Vec<usize> =
        lesson.questions().map(|(page, _)| page).filter(|page| solved.is_none_or(|it| !it.contains(page))).collect();
    let above = match open.len() {
        0 => (tr!(lang, "lesson-solved"), theme.hue(Work::Frame)),
        count => (tr!(lang, "questions-left", count = count), theme.hue(Work::Task)),
    };
    headline(ui, viewer, above, lesson.title.get(lang));
    let card =
        Frame::NONE.fill(color(theme.panel)).stroke((1.5, color(theme.accent))).corner_radius(14).inner_margin(26);
    card.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(text(tr!(lang, "takeaway"), Font::Bold, 14.0, theme.hue(Work::Script)));
        markdown::show(ui, viewer, lesson.takeaway.get(lang), 23.0);
    });
    ui.add_space(6.0);
    let (puzzle, ends_the_path) = (course.puzzle().filter(|_| !viewer.is_presenting), course.ends_the_core_path());
    if ends_the_path {
        ui.add(Label::new(text(tr!(lang, "core-path-ends"), Font::Bold, 18.0, theme.hue(Work::Frame))).wrap());
    }
    if let Some((_, puzzle)) = puzzle {
        large_button(ui, viewer, tr!(lang, "try-puzzle", title = puzzle.title.get(lang)), Command::NextPage, true);
    }
    if ends_the_path {
        large_button(ui, viewer, tr!(lang, "interview"), Command::Practise(Practice::Interview), false);
    }
    match course.next_lesson().and_then(|file| Some((&file.path, file.lesson.as_ref().ok()?))) {
        Some((path, next)) => {
            let command = if puzzle.is_some() { Command::OpenLesson(path.clone()) } else { Command::NextPage };
            large_button(
                ui,
                viewer,
                tr!(lang, "next-lesson-is", title = next.title.get(lang)),
                command,
                puzzle.is_none(),
            );
        }
        None if course.is_on_trial => {
            large_button(ui, viewer, tr!(lang, "back-to-writing"), Command::SetMode(Mode::Playground), false)
        }
        None => large_button(ui, viewer, Command::Course.label(lang), Command::Course, puzzle.is_none()),
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 24.0;
        viewer.link_to(ui, tr!(lang, "back-to-lesson"), Command::PreviousPage);
        for page in open {
            viewer.link_to(ui, tr!(lang, "open-question", page = page + 1), Command::GoToPage(page));
        }
        if let Some((file, deeper)) = course.side_lesson() {
            viewer.link_to(
                ui,
                tr!(lang, "go-deeper", title = deeper.title.get(lang)),
                Command::OpenLesson(file.path.clone()),
            );
        }
    });
}

fn marks(ui: &mut Ui, viewer: &Viewer, results: impl Iterator<Item = Option<bool>>) {
    let theme = viewer.theme;
    for result in results {
        let (mark, hue) = result.map_or(("–", theme.faint), |is_right| {
            if is_right { ("✓", theme.hue(Work::Frame)) } else { ("×", theme.error) }
        });
        ui.add(
            Button::new(text(mark, Font::Bold, 17.0, hue))
                .fill(color(theme.tint(hue)))
                .sense(Sense::hover())
                .min_size(vec2(36.0, 30.0)),
        );
    }
}

fn hand_in(ui: &mut Ui, viewer: &mut Viewer, course: &Course, workspace: &mut Workspace) {
    let (lang, theme, Some(homework)) = (viewer.lang, viewer.theme, course.homework()) else { return };
    let results = workspace.progress.results(homework, lang);
    let [right, all] = results.score();
    headline(
        ui,
        viewer,
        (homework.title.clone(), theme.hue(Work::Script)),
        &tr!(lang, "loop-score", right = right, rounds = all),
    );
    let parts = || course.files().filter(|file| file.homework.is_some()).zip(&results.lessons);
    for (file, lesson) in parts() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            marks(ui, viewer, lesson.questions.iter().map(|question| question.first.as_ref().map(|it| it.is_right)));
            viewer.on_click(
                link(ui, text(&lesson.title, Font::Regular, 17.0, theme.text)),
                Command::OpenLesson(file.path.clone()),
            );
        });
    }
    let is_open =
        |lesson: &crate::lesson::LessonResults| lesson.questions.iter().any(|question| question.first.is_none());
    if let Some((file, _)) = parts().find(|(_, lesson)| is_open(lesson)) {
        viewer.link_to(ui, tr!(lang, "back-to-homework"), Command::OpenLesson(file.path.clone()));
    }
    ui.label(text(tr!(lang, "name-first"), Font::Bold, 16.0, theme.text));
    let frame =
        Frame::NONE.fill(color(theme.panel)).stroke((1.5, color(theme.accent))).corner_radius(8).inner_margin(10);
    let name = TextEdit::singleline(&mut workspace.progress.student).font(crate::app::style::font(Font::Regular, 18.0));
    named(
        ui.add(name.frame(frame).hint_text(tr!(lang, "your-name")).desired_width(f32::INFINITY)),
        tr!(lang, "your-name"),
    );
    ui.add_enabled_ui(!results.student.is_empty(), |ui| {
        large_button(ui, viewer, Command::SaveResults.label(lang), Command::SaveResults, true)
    });
    faint(ui, theme, format!("{} {}", tr!(lang, "hand-in"), tr!(lang, "is-practice")));
}

fn summary(ui: &mut Ui, viewer: &mut Viewer, drill: &Drill) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    let right = drill.results.iter().filter(|(_, result)| *result == Some(true)).count();
    let score = tr!(lang, "loop-score", right = right, rounds = drill.results.len());
    headline(ui, viewer, (tr!(lang, "interview"), theme.hue(Work::Script)), &score);
    ui.horizontal(|ui| marks(ui, viewer, drill.results.iter().map(|(_, result)| *result)));
    let is_missed = |rule: &Rule| drill.results.iter().any(|(other, result)| other == rule && *result != Some(true));
    let missed: Vec<Rule> = Rule::ALL.into_iter().filter(is_missed).collect();
    ui.label(text(
        tr!(lang, if missed.is_empty() { "nothing-to-revisit" } else { "to-revisit" }),
        Font::Bold,
        16.0,
        theme.secondary,
    ));
    for rule in missed {
        ui.horizontal(|ui| {
            ui.label(text(lang.rule_name(rule), Font::Regular, 17.0, theme.text));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some((file, _)) = lesson::teacher_of(rule) {
                    viewer.link_to(ui, tr!(lang, "open-its-lesson"), Command::OpenLesson(file.path.clone()));
                }
            });
        });
    }
    large_button(ui, viewer, tr!(lang, "practise-missed"), Command::Practise(Practice::Endless), true);
    large_button(ui, viewer, tr!(lang, "another-round"), Command::Practise(Practice::Interview), false);
}
