//! How a class did.

use eframe::egui::{Align, Grid, Label, Layout, ScrollArea, Ui};

use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::lessons::AskedQuestion;
use crate::app::widgets::{card, code, faint, text};
use crate::lesson::{QuestionReport, Report};
use crate::scene::Font;
use crate::tr;
use crate::trace::{Work, snippet};

pub struct ClassResults {
    pub report: Report,
}

impl ClassResults {
    /// Returns whether a question is to be presented.
    pub fn show(&self, ui: &mut Ui, viewer: &mut Viewer, height: f32) -> bool {
        let (lang, theme, report) = (viewer.lang, viewer.theme, &self.report);
        ui.horizontal(|ui| {
            let heading = report
                .students
                .first()
                .map(|it| tr!(lang, "results-of", title = snippet(&it.title, 50), count = report.students.len()));
            ui.label(text(heading.unwrap_or_else(|| tr!(lang, "results-none")), Font::Bold, 17.0, theme.text));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_enabled_ui(!report.students.is_empty(), |ui| viewer.button(ui, Command::SaveTable));
                viewer.button(ui, Command::OpenResults);
                viewer.button(ui, Command::ForgetResults);
            });
        });
        faint(ui, theme, format!("{} {}", tr!(lang, "drop-more"), tr!(lang, "is-practice")));
        ScrollArea::vertical().max_height(height - 64.0).min_scrolled_height(height - 64.0).auto_shrink(false).show(
            ui,
            |ui| {
                for cause in &report.skipped {
                    ui.add(Label::new(text(cause.get(lang), Font::Regular, 14.0, theme.hue(Work::Task))).wrap());
                }
                if !report.students.is_empty() {
                    self.rules(ui, viewer);
                    self.questions(ui, viewer);
                    self.students(ui, viewer);
                }
            },
        );
        viewer.commands.iter().any(|command| matches!(command, Command::PresentQuestion(_) | Command::ForgetResults))
    }

    /// `contents` fill what its button leaves of a row.
    fn row(&self, ui: &mut Ui, viewer: &mut Viewer, question: &QuestionReport, contents: impl FnOnce(&mut Ui)) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let label = tr!(viewer.lang, "present-question", question = &question.title);
                let button = crate::app::widgets::named(ui.button(Command::Present.label(viewer.lang)), label);
                viewer.on_click(button, Command::PresentQuestion(AskedQuestion::new(&self.report, question)));
                ui.with_layout(Layout::left_to_right(Align::Center), contents);
            })
        });
    }

    fn rules(&self, ui: &mut Ui, viewer: &mut Viewer) {
        let (lang, theme, missed) = (viewer.lang, viewer.theme, self.report.missed_rules());
        heading(ui, viewer, "rules-missed");
        missed.is_empty().then(|| faint(ui, theme, tr!(lang, "nothing-to-revisit")));
        for (rule, count, question) in missed {
            self.row(ui, viewer, question, |ui| {
                ui.label(text(tr!(lang, "students", count = count), Font::Bold, 15.0, theme.error));
                ui.add(Label::new(text(lang.rule_name(rule), Font::Regular, 15.0, theme.text)).truncate());
            });
        }
    }

    fn questions(&self, ui: &mut Ui, viewer: &mut Viewer) {
        let (lang, theme) = (viewer.lang, viewer.theme);
        heading(ui, viewer, "results-questions");
        for (number, question) in (1..).zip(&self.report.questions) {
            let [right, answered] = question.score();
            card(ui, theme, theme.border, |ui| {
                self.row(ui, viewer, question, |ui| {
                    let hue = if right * 2 < answered {
                        theme.error
                    } else if answered > 0 {
                        theme.hue(Work::Frame)
                    } else {
                        theme.faint
                    };
                    ui.label(text(
                        format!("{number}.  {}", snippet(&question.name(), 70)),
                        Font::Bold,
                        14.5,
                        theme.text,
                    ));
                    ui.label(text(tr!(lang, "right-of", right = right, answered = answered), Font::Bold, 14.0, hue));
                });
                if let Some((answer, count)) = question.commonest_mistake() {
                    let words = tr!(lang, "commonest-mistake", text = &answer.text, count = count);
                    ui.add(Label::new(text(words, Font::Regular, 14.0, theme.secondary)).wrap());
                }
            });
        }
    }

    fn students(&self, ui: &mut Ui, viewer: &Viewer) {
        let (theme, report) = (viewer.theme, &self.report);
        heading(ui, viewer, "results-students");
        ScrollArea::horizontal().id_salt("students").show(ui, |ui| {
            Grid::new("answers").striped(true).spacing([16.0, 6.0]).show(ui, |ui| {
                ["", ""].into_iter().for_each(|blank| _ = ui.label(blank));
                (1..).zip(&report.questions).for_each(|(number, it): (u32, _)| {
                    _ = faint(ui, theme, number.to_string()).on_hover_text(it.name())
                });
                ui.end_row();
                for (index, results) in report.students.iter().enumerate() {
                    ui.label(text(snippet(&results.student, 30), Font::Bold, 14.0, theme.text));
                    let [right, asked] = results.score();
                    ui.label(format!("{right} / {asked}"));
                    for answer in report.questions.iter().map(|question| question.answers[index].as_ref()) {
                        match answer {
                            None => ui.label(code("–", theme.faint)),
                            Some(answer) => {
                                let (mark, hue) =
                                    if answer.is_right { ("✓", theme.hue(Work::Frame)) } else { ("×", theme.error) };
                                let shown = if answer.is_right {
                                    mark.into()
                                } else {
                                    format!("{mark} {}", snippet(&answer.gist(), 34))
                                };
                                ui.label(text(shown, Font::Regular, 14.0, hue)).on_hover_text(&answer.text)
                            }
                        };
                    }
                    ui.end_row();
                }
            })
        });
    }
}

fn heading(ui: &mut Ui, viewer: &Viewer, key: &str) {
    ui.add_space(8.0);
    ui.label(text(tr!(viewer.lang, key), Font::Bold, 16.0, viewer.theme.secondary));
}
