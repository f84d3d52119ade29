//! Chooses a file: from a list, by a typed path, or in the system's own dialog.
//!
//! The system's dialog is offered rather than relied on, because where there is none it cannot be
//! told from a click on Cancel.

use std::path::{Path, PathBuf};

use egui::{
    Button, Frame, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::{
    dialogs::{self, Answer},
    theme::{self, icon},
    widgets,
};
use crate::{convert::IMPORTERS, file};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    /// Names a file with one of these extensions.
    Write(&'static [&'static str]),
    Art,
    /// Names a new folder.
    Export,
}

impl Purpose {
    pub const SAVE: Self = Self::Write(&["ron"]);

    fn writes(self) -> bool {
        matches!(self, Self::Write(_) | Self::Export)
    }
}

pub struct FilePicker {
    purpose: Purpose,
    folder: PathBuf,
    /// Folders first; each with whether it is a file.
    entries: Vec<(bool, String)>,
    /// A name in `folder`, or any path.
    typed: String,
    wants_keyboard: bool,
    /// The existing file that the user has been warned of.
    replacing: Option<PathBuf>,
    failure: Option<String>,
}

impl FilePicker {
    /// Starts in the folder of `beside`, whose name is also the one suggested for saving.
    pub fn new(purpose: Purpose, beside: &Path) -> Self {
        let name = beside.file_name().filter(|_| purpose.writes()).unwrap_or_default();
        let (folder, entries, typed) = (PathBuf::new(), Vec::new(), name.to_string_lossy().into());
        let mut picker = Self {
            purpose,
            folder,
            entries,
            typed,
            wants_keyboard: true,
            replacing: None,
            failure: None,
        };
        let beside = std::path::absolute(beside).unwrap_or_default();
        picker.enter(beside.parent().unwrap_or(&beside));
        picker
    }

    fn extensions(&self) -> Vec<&'static str> {
        match self.purpose {
            Purpose::Open => ["ron"]
                .into_iter()
                .chain(IMPORTERS.iter().flat_map(|it| it.extensions).copied())
                .collect(),
            Purpose::Write(extensions) => extensions.into(),
            Purpose::Export => Vec::new(),
            Purpose::Art => vec!["png", "jpg", "jpeg", "webp", "bmp", "gif"],
        }
    }

    fn enter(&mut self, folder: &Path) {
        let (extensions, listing) = (self.extensions(), folder.read_dir());
        self.failure = listing.as_ref().err().map(|error| format!("{}: {error}", folder.display()));
        let entries = listing
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| (!it.path().is_dir(), it.file_name().to_string_lossy().into_owned()));
        let wanted = |(is_file, name): &(bool, String)| {
            !name.starts_with('.')
                && (!is_file || extensions.contains(&&*file::extension(name.as_ref())))
        };
        self.entries = entries.filter(wanted).collect();
        self.entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        self.folder = folder.components().collect();
    }

    /// The file that the name field stands for. One to write always has its extension.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim());
        let from_home =
            typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = from_home.unwrap_or_else(|| self.folder.join(typed));
        match self.purpose {
            Purpose::Write(extensions)
                if !path.is_dir() && !extensions.contains(&&*file::extension(&path)) =>
            {
                path.with_added_extension(extensions[0])
            }
            _ => path,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading(match self.purpose {
            Purpose::Open => "Open a scene, or a level to import",
            Purpose::Write(["ron"]) => "Save the scene",
            Purpose::Write(_) => "Export the scene",
            Purpose::Export => "Export to a new folder",
            Purpose::Art => "Choose a picture to lie under the light",
        });
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, icon::UP, "Parent folder").clicked() {
                self.enter(self.folder.clone().parent().unwrap_or(&self.folder.clone()));
            }
            ui.add(
                egui::Label::new(egui::RichText::new(self.folder.to_string_lossy()).weak())
                    .truncate(),
            );
        });
        let chosen = Frame::NONE
            .fill(theme::WELL)
            .corner_radius(4)
            .inner_margin(4)
            .show(ui, |ui| self.list(ui))
            .inner;
        self.name_field(ui);
        let replacing = self.replacing == Some(self.path());
        if replacing {
            ui.colored_label(
                theme::ACCENT,
                format!("{}  That file already exists.", icon::WARNING),
            );
        }
        if let Some(failure) = &self.failure {
            dialogs::failure(ui, failure);
        }
        let accept = if replacing {
            "Replace"
        } else if self.purpose.writes() {
            "Save"
        } else {
            "Open"
        };
        dialogs::buttons(ui, accept, Some("System dialog…")).or(chosen)
    }

    fn list(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut clicked = None;
        let area = ScrollArea::vertical()
            .id_salt(&self.folder)
            .auto_shrink(false)
            .max_height(220.0)
            .min_scrolled_height(220.0);
        area.show_rows(ui, ui.spacing().interact_size.y, self.entries.len(), |ui, rows| {
            for (is_file, name) in &self.entries[rows] {
                let button = Button::selectable(
                    *name == self.typed,
                    (if *is_file { icon::FILE } else { icon::FOLDER }, name, egui::Atom::grow()),
                );
                let response =
                    ui.add(button.truncate().min_size([ui.available_width(), 0.0].into()));
                if response.clicked() {
                    clicked = Some((*is_file, name.clone(), response.double_clicked()));
                }
            }
        });
        let (is_file, name, twice) = clicked?;
        if !is_file {
            self.enter(&self.folder.join(name));
            return None;
        }
        self.typed = name;
        twice.then_some(Answer::Accept)
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.typed)
            .hint_text("A name, or any path")
            .desired_width(f32::INFINITY);
        let mut output = field.margin(5).show(ui);
        let response = output.response.response.accessible_name("File name");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_keyboard) {
            response.request_focus();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.typed.chars().count()));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui, response.id);
        }
    }

    /// The file that `answer` chooses; `None` if the picker has to stay open.
    pub fn chosen(&mut self, answer: Answer) -> Option<PathBuf> {
        self.wants_keyboard = true;
        if answer == Answer::Other {
            let path = self.ask_the_system()?;
            // That dialog has asked about replacing a file itself.
            (self.typed, self.replacing) = (path.to_string_lossy().into(), Some(path));
        }
        if self.typed.trim().is_empty() {
            self.failure = Some("Type a name, or choose one from the list.".into());
            return None;
        }
        let path = self.path();
        if path.is_dir() {
            self.enter(&path.canonicalize().unwrap_or(path));
            self.typed.clear();
            return None;
        }
        if matches!(self.purpose, Purpose::Write(_))
            && path.exists()
            && self.replacing.as_ref() != Some(&path)
        {
            self.replacing = Some(path);
            return None;
        }
        Some(path)
    }

    pub fn failed(self, cause: String) -> Self {
        Self { failure: Some(cause), ..self }
    }

    fn ask_the_system(&self) -> Option<PathBuf> {
        let dialog = rfd::FileDialog::new()
            .set_directory(&self.folder)
            .add_filter("Files", &self.extensions());
        if self.purpose.writes() {
            dialog.set_file_name(&self.typed).save_file()
        } else {
            dialog.pick_file()
        }
    }
}
