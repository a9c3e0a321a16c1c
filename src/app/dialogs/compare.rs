//! Two runs side by side: one program under both hosts, or two programs.

use eframe::egui::{Label, Ui};

use crate::app::Viewer;
use crate::app::paint::color;
use crate::app::store::Workspace;
use crate::app::widgets::{choice, code, faint, section, text};
use crate::program::Program;
use crate::scene::Font;
use crate::simulator::Recording;
use crate::text::slug;
use crate::tr;
use crate::trace::{Level, Trace, snippet};

/// Shown around the first difference.
const CONTEXT_LINES: usize = 40;

#[derive(Default)]
pub struct Compare {
    /// The snippet on the right; `None` is this program under the other host.
    snippet: Option<usize>,
    other: Option<Recording>,
}

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut Viewer, workspace: &Workspace, program: &Program) {
        let (lang, theme) = (viewer.lang, viewer.theme);
        if viewer.is_secret {
            faint(ui, theme, tr!(lang, "hidden-until-answered"));
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let snippets = workspace.snippets.iter().enumerate().filter(|(_, other)| other.program != *program);
            for (index, name) in [(None, tr!(lang, "other-host"))]
                .into_iter()
                .chain(snippets.map(|(index, other)| (Some(index), other.program.name.clone())))
            {
                if choice(ui, theme, name, self.snippet == index).clicked() {
                    (self.snippet, self.other) = (index, None);
                }
            }
        });
        let other = self.other.get_or_insert_with(|| {
            let elsewhere =
                || Program { host: Some(viewer.trace.host.other()), choices: Vec::new(), ..program.clone() };
            let context = ui.ctx().clone();
            viewer.run.recorder.start(
                &self.snippet.map_or_else(elsewhere, |index| workspace.snippets[index].program.clone()),
                move || context.request_repaint(),
            )
        });
        let other = other.trace();
        let same =
            viewer.trace.console.iter().zip(&other.console).take_while(|((_, a), (_, b))| a.text == b.text).count();
        let is_equal = same == viewer.trace.console.len() && same == other.console.len();
        let verdict = match other.outcome {
            None => tr!(lang, "recording"),
            Some(_) if is_equal => tr!(lang, "same-output"),
            Some(_) => tr!(lang, "first-difference", line = same + 1),
        };
        ui.label(text(verdict, Font::Bold, 14.0, theme.text));
        ui.columns(2, |columns| {
            columns.iter_mut().zip([viewer.trace, &other]).for_each(|(ui, trace)| column(ui, viewer, trace, same))
        });
    }
}

fn column(ui: &mut Ui, viewer: &Viewer, trace: &Trace, first_difference: usize) {
    let (lang, theme) = (viewer.lang, viewer.theme);
    section(ui, theme, format!("{} · {}", trace.program.name, tr!(lang, &format!("host-name-{}", slug(trace.host)))));
    for (index, (step, line)) in
        trace.console.iter().enumerate().skip(first_difference.saturating_sub(CONTEXT_LINES)).take(2 * CONTEXT_LINES)
    {
        let at = trace.follow(*step);
        let row = code(
            format!("{:>2}  {}", index + 1, snippet(&line.text, 200)),
            if line.level == Level::Log { theme.hue(at.turn().work) } else { theme.level(line.level) },
        );
        let row =
            if index == first_difference { row.background_color(color(theme.highlight.faded(0.25))) } else { row };
        ui.horizontal(|ui| {
            ui.set_max_height(18.0);
            ui.add(Label::new(row).truncate());
            faint(ui, theme, lang.work_name(at.turn().work));
        });
        if index == first_difference {
            faint(ui, theme, lang.why_now(at)[0].0.to_string());
        }
    }
    lang.problem(trace)
        .inspect(|problem| _ = ui.add(Label::new(text(problem, Font::Regular, 13.0, theme.error)).wrap()));
}
