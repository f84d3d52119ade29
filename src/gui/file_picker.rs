//! Chooses a file: from a list, by a typed path, or in the system's own dialog.
//!
//! The system's dialog is offered rather than relied on, because where there is none it cannot be
//! told from a click on Cancel.

use std::path::{Path, PathBuf};

use egui::{
    Frame, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::{
    dialogs::{self, Answer},
    theme::{self, icon},
    widgets,
};
use crate::{
    FileError,
    convert::{Exporter, IMPORTERS, ProtectedFiles},
    file,
};

/// Points.
const LIST_HEIGHT: f32 = 220.0;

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

#[derive(Clone)]
struct Entry {
    is_file: bool,
    name: String,
}

pub struct FilePicker {
    purpose: Purpose,
    /// For an export of the scene, its format and the files that it must not replace.
    export: Option<(&'static Exporter, ProtectedFiles)>,
    folder: PathBuf,
    /// Folders first.
    entries: Vec<Entry>,
    /// A name in `folder`, or any path.
    typed: String,
    wants_keyboard: bool,
    /// The path for which the user has been warned of existing files.
    replacing: Option<PathBuf>,
    failure: Option<String>,
}

impl FilePicker {
    /// Starts in the folder of `beside`, whose name is also the one suggested for saving.
    pub fn new(purpose: Purpose, beside: &Path) -> Self {
        Self::start(purpose, None, beside)
    }

    /// Names a file for `exporter`. It neither lists nor accepts one that is `protected`.
    pub fn for_export(
        exporter: &'static Exporter,
        protected: ProtectedFiles,
        suggested: &Path,
    ) -> Self {
        Self::start(Purpose::Write(exporter.extensions), Some((exporter, protected)), suggested)
    }

    fn start(
        purpose: Purpose,
        export: Option<(&'static Exporter, ProtectedFiles)>,
        beside: &Path,
    ) -> Self {
        let name = beside.file_name().filter(|_| purpose.writes()).unwrap_or_default();
        let mut picker = Self {
            purpose,
            export,
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed: name.to_string_lossy().into(),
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
        let entries = listing.into_iter().flatten().flatten().map(|it| Entry {
            is_file: !it.path().is_dir(),
            name: it.file_name().to_string_lossy().into(),
        });
        let can_choose = |path: &Path| {
            extensions.contains(&&*file::extension(path)) && self.check_protected(path).is_ok()
        };
        let wanted = |Entry { is_file, name }: &Entry| {
            !name.starts_with('.') && (!is_file || can_choose(&folder.join(name)))
        };
        self.entries = entries.filter(wanted).collect();
        self.entries.sort_by_cached_key(|it| (it.is_file, it.name.to_lowercase()));
        self.folder = folder.components().collect();
    }

    fn check_protected(&self, path: &Path) -> Result<(), FileError> {
        self.export.iter().try_for_each(|(exporter, files)| exporter.check_outputs(path, files))
    }

    /// The existing files that writing to `path` would replace.
    fn replaced_files(&self, path: &Path) -> Vec<PathBuf> {
        let mut files = match &self.export {
            Some((exporter, _)) => exporter.outputs(path).collect(),
            None => vec![path.to_owned()],
        };
        files.retain(|it| it.exists());
        files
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
                let folder = self.folder.clone();
                self.enter(folder.parent().unwrap_or(&folder));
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
            for path in self.replaced_files(&self.path()) {
                let name = path.file_name().unwrap_or_default().display();
                ui.colored_label(
                    theme::ACCENT,
                    format!("{}  {name} already exists.", icon::WARNING),
                );
            }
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
        let mut clicked = None;
        let area = ScrollArea::vertical()
            .id_salt(&self.folder)
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT);
        widgets::long_list_in(area, ui, self.entries.len(), |ui, index| {
            let entry = &self.entries[index];
            let icon = if entry.is_file { icon::FILE } else { icon::FOLDER };
            let line = widgets::list_line(ui, entry.name == self.typed, (icon, &entry.name));
            if line.clicked() {
                clicked = Some((entry.clone(), line.double_clicked()));
            }
        });
        let (Entry { is_file, name }, twice) = clicked?;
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
            self.typed = path.to_string_lossy().into();
            // That dialog has asked about replacing the file itself, but about none beside it.
            self.replacing = Some(path).filter(|it| it.exists());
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
        self.failure = self.check_protected(&path).err().map(|error| error.to_string());
        if self.failure.is_some() {
            self.replacing = None;
            return None;
        }
        if matches!(self.purpose, Purpose::Write(_))
            && !self.replaced_files(&path).is_empty()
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
