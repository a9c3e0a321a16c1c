//! A tab for each of the program's files, and the menus that add, rename and remove one.

use eframe::egui::{Id, Popup, PopupCloseBehavior, TextEdit, Ui};

use super::Editor;
use crate::app::Viewer;
use crate::app::command::Command;
use crate::app::paint::color;
use crate::app::widgets::{faint, named, section, tab};
use crate::program::{FileId, FileKey, Host, Program, Syntax, join};
use crate::tr;

const LANGUAGES: [(&str, &str); 4] =
    [("js", "JavaScript"), ("mjs", "ES module"), ("ts", "TypeScript"), ("html", "HTML")];

impl Editor {
    /// `can_change` is whether files can be added, renamed and removed.
    pub fn tabs(&mut self, ui: &mut Ui, viewer: &mut Viewer, program: &mut Program, can_change: bool) {
        self.follow_playhead(ui, viewer, program);
        let running = viewer.at.place().map(|place| viewer.at.trace.program.key_of(place.file));
        let files: Vec<FileId> =
            program.file_ids().filter(|file| program.has_file(*file) || self.file == FileKey::Page).collect();
        ui.spacing_mut().item_spacing = [12.0, 0.0].into();
        for file in &files {
            let (key, name) = (program.key_of(*file), crate::trace::snippet(&program.file_name(*file), 32));
            let is_only = files.len() == 1 && can_change;
            let label = if is_only { tr!(viewer.lang, "code") } else { name.clone() };
            let response = named(
                if files.len() == 1 {
                    section(ui, viewer.theme, label)
                } else {
                    tab(ui, viewer.theme, label, key == self.file)
                },
                tr!(viewer.lang, "file-tab", name = name),
            );
            if running.as_ref() == Some(&key) && files.len() > 1 {
                let corner = response.rect.right_top() + [3.5, 7.0].into();
                ui.painter().circle_filled(corner, 2.5, color(viewer.theme.hue(viewer.at.turn().work)));
            }
            if response.clicked() {
                self.file = key.clone();
            }
            if key == self.file && can_change {
                self.file_menu(ui, viewer, program);
            }
        }
        if can_change {
            let button = named(tab(ui, viewer.theme, " + ", false), tr!(viewer.lang, "add-file"))
                .on_hover_text(tr!(viewer.lang, "add-file"));
            Popup::menu(&button).show(|ui| new_file_menu(ui, viewer, program));
        }
    }

    /// Shows the file that the playhead has moved into, unless the user is typing.
    fn follow_playhead(&mut self, ui: &Ui, viewer: &Viewer, program: &Program) {
        let has_moved = self.followed_step.replace(viewer.at.index) != Some(viewer.at.index);
        if let Some(place) = viewer.at.place().filter(|_| has_moved && !ui.ctx().text_edit_focused()) {
            self.file = viewer.at.trace.program.key_of(place.file);
        }
        if program.id_of(&self.file).is_none() {
            self.file = FileKey::Entry;
        }
    }

    fn file_menu(&mut self, ui: &mut Ui, viewer: &mut Viewer, program: &mut Program) {
        ui.add_space(-8.0);
        let label = tr!(viewer.lang, "name-and-type");
        let button = named(tab(ui, viewer.theme, " ▾ ", false), &label).on_hover_text(label);
        let menu =
            Popup::menu(&button).id(Id::unique("file menu")).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let is_open = menu.show(|ui| {
            if self.file != FileKey::Page {
                self.name_field(ui, viewer, program);
            }
            if self.file == FileKey::Entry {
                return languages(ui, program);
            }
            if ui.button(tr!(viewer.lang, "remove-file")).clicked() {
                viewer.commands.push(Command::RemoveFile(self.file.clone()));
                ui.close();
            }
        });
        self.typed_name.take_if(|_| is_open.is_none());
    }

    /// A name that is being typed may pass through another file's, and must not replace that file.
    fn name_field(&mut self, ui: &mut Ui, viewer: &mut Viewer, program: &mut Program) {
        let current = if let FileKey::Named(name) = &self.file { name.clone() } else { program.name.clone() };
        let mut typed = self.typed_name.take().unwrap_or_else(|| current.clone());
        faint(ui, viewer.theme, tr!(viewer.lang, "name"));
        let field = named(
            ui.add(TextEdit::singleline(&mut typed).id(Id::unique("file name")).char_limit(80)),
            tr!(viewer.lang, "name"),
        );
        let is_path = join("", &typed) == typed && !typed.is_empty() && !typed.starts_with("..");
        let is_good =
            is_path && program.find(&typed).is_none() && !(self.file == FileKey::Entry && typed.contains('/'));
        match is_good {
            true if self.file == FileKey::Entry => program.name.clone_from(&typed),
            true => viewer.commands.push(Command::RenameFile(current, typed.clone())),
            false if typed != current => _ = faint(ui, viewer.theme, tr!(viewer.lang, "bad-file-name")),
            false => {}
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(eframe::egui::Key::Enter)) {
            ui.close();
        }
        self.typed_name = field.has_focus().then_some(typed);
    }
}

fn languages(ui: &mut Ui, program: &mut Program) {
    for (extension, language) in LANGUAGES {
        let (stem, current) = program.name.rsplit_once('.').unwrap_or((&program.name, "js"));
        let is_current = current.eq_ignore_ascii_case(extension);
        if ui.selectable_label(is_current, language).clicked() && !is_current {
            program.name = program.unused_name(&format!("{stem}.{extension}"));
        }
    }
}

fn new_file_menu(ui: &mut Ui, viewer: &mut Viewer, program: &Program) {
    let (is_browser, called) = (viewer.trace.host == Host::Browser, |name| FileKey::Named(program.unused_name(name)));
    let kinds = [
        ("new-page", FileKey::Page, is_browser && program.syntax() != Syntax::Html && program.page.is_empty()),
        ("new-script", called("helper.js"), true),
        ("new-style-sheet", called("style.css"), is_browser),
        ("new-data", called("data.json"), true),
    ];
    for (key, file, _) in kinds.into_iter().filter(|(.., fits)| *fits) {
        viewer.on_click(ui.button(tr!(viewer.lang, key)), Command::AddFile(file));
    }
}
