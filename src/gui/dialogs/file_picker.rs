//! Chooses a file: from a list, by a typed path, or in the system's own dialog.
//!
//! The system's dialog is offered rather than relied on, because where there is none it cannot be
//! told from a click on Cancel.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use egui::{
    Frame, Label, RichText, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::dialog::{Answer, Dialog, Next, OnFailure, buttons, show_failure};
use crate::{
    FileError,
    convert::{Exporter, IMPORTERS, ProtectedFiles},
    file,
    gui::{
        storage,
        theme::{self, icon},
        widgets,
        workspace::Workspace,
    },
};

/// The height of the list of files, in points.
const LIST_HEIGHT: f32 = 220.0;

#[derive(Clone, Copy, PartialEq)]
pub enum PickerMode {
    Open,
    /// Names a file with one of these extensions.
    Write(&'static [&'static str]),
    Art,
    /// Names a new folder.
    Export,
}

impl PickerMode {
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

/// Uses the chosen file. On a failure, the picker comes back and says why.
type OnChoice = Rc<dyn Fn(&mut Workspace, PathBuf, OnFailure) -> Next>;

pub struct FilePicker {
    then: OnChoice,
    mode: PickerMode,
    /// The format of an export of the scene, and the files that it must not replace.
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
    pub fn new(
        mode: PickerMode,
        beside: &Path,
        then: impl Fn(&mut Workspace, PathBuf, OnFailure) -> Next + 'static,
    ) -> Self {
        let name = beside.file_name().filter(|_| mode.writes()).unwrap_or_default();
        let mut picker = Self {
            then: Rc::new(then),
            mode,
            export: None,
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed: name.to_string_lossy().into(),
            wants_keyboard: true,
            replacing: None,
            failure: None,
        };
        let beside = storage::absolute(beside);
        picker.enter(beside.parent().unwrap_or(&beside));
        picker
    }

    /// Has the picker neither list nor accept a file of `exporter`'s that is `protected`.
    pub fn protecting(mut self, exporter: &'static Exporter, protected: ProtectedFiles) -> Self {
        self.export = Some((exporter, protected));
        self.enter(&self.folder.clone());
        self
    }

    fn extensions(&self) -> Vec<&'static str> {
        match self.mode {
            PickerMode::Open => ["ron"]
                .into_iter()
                .chain(IMPORTERS.iter().flat_map(|it| it.extensions).copied())
                .collect(),
            PickerMode::Write(extensions) => extensions.into(),
            PickerMode::Export => Vec::new(),
            PickerMode::Art => vec!["png", "jpg", "jpeg", "webp", "bmp", "gif"],
        }
    }

    fn enter(&mut self, folder: &Path) {
        let (extensions, listing) = (self.extensions(), storage::list(folder));
        self.failure = listing.as_ref().err().map(|error| format!("{}: {error}", folder.display()));
        let entries = listing.into_iter().flatten().map(|it| Entry {
            is_file: !storage::is_folder(&it),
            name: it.file_name().unwrap_or_default().to_string_lossy().into(),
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
        files.retain(|it| storage::exists(it));
        files
    }

    /// The file that the name field stands for. A file to write always has its extension.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim());
        let from_home =
            typed.strip_prefix("~").ok().and_then(|rest| Some(storage::home_folder()?.join(rest)));
        let path = from_home.unwrap_or_else(|| self.folder.join(typed));
        match self.mode {
            PickerMode::Write(extensions)
                if !storage::is_folder(&path)
                    && !extensions.contains(&&*file::extension(&path)) =>
            {
                path.with_added_extension(extensions[0])
            }
            _ => path,
        }
    }

    fn list(&mut self, ui: &mut Ui) -> Option<Answer> {
        let mut clicked = None;
        let area = widgets::fixed_scroll_area(LIST_HEIGHT).id_salt(&self.folder);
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
    fn chosen(&mut self, answer: Answer) -> Option<PathBuf> {
        self.wants_keyboard = true;
        if answer == Answer::Other {
            let name = self.mode.writes().then_some(&*self.typed);
            let path = storage::system_dialog(&self.folder, &self.extensions(), name)?;
            self.typed = path.to_string_lossy().into();
            // That dialog has asked about replacing the file itself, but about none beside it.
            self.replacing = Some(path).filter(|it| storage::exists(it));
        }
        if self.typed.trim().is_empty() {
            self.failure = Some("Type a name, or choose one from the list.".into());
            return None;
        }
        let path = self.path();
        if storage::is_folder(&path) {
            self.enter(&storage::resolve(path));
            self.typed.clear();
            return None;
        }
        self.failure = self.check_protected(&path).err().map(|error| error.to_string());
        if self.failure.is_some() {
            self.replacing = None;
            return None;
        }
        if matches!(self.mode, PickerMode::Write(_))
            && !self.replaced_files(&path).is_empty()
            && self.replacing.as_ref() != Some(&path)
        {
            self.replacing = Some(path);
            return None;
        }
        Some(path)
    }
}

impl Dialog for FilePicker {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading(match self.mode {
            PickerMode::Open => "Open a scene, or a level to import",
            PickerMode::Write(["ron"]) => "Save the scene",
            PickerMode::Write(_) => "Export the scene",
            PickerMode::Export => "Export to a new folder",
            PickerMode::Art => "Choose a picture to lie under the light",
        });
        ui.horizontal(|ui| {
            if widgets::icon_button(ui, icon::UP, "Parent folder").clicked() {
                let folder = self.folder.clone();
                self.enter(folder.parent().unwrap_or(&folder));
            }
            ui.add(Label::new(RichText::new(self.folder.to_string_lossy()).weak()).truncate());
        });
        let well = Frame::NONE.fill(theme::WELL).corner_radius(4).inner_margin(4);
        let chosen = well.show(ui, |ui| self.list(ui)).inner;
        self.name_field(ui);
        let replacing = self.replacing == Some(self.path());
        if replacing {
            for path in self.replaced_files(&self.path()) {
                let name = path.file_name().unwrap_or_default().display();
                widgets::warning(ui, theme::ACCENT, &format!("{name} already exists."));
            }
        }
        if let Some(failure) = &self.failure {
            show_failure(ui, failure);
        }
        let verb = if self.mode.writes() { "Save" } else { "Open" };
        let accept = if replacing { "Replace" } else { verb };
        buttons(ui, accept, Some("System dialog…")).or(chosen)
    }

    fn answer(mut self: Box<Self>, answer: Answer, workspace: &mut Workspace) -> Next {
        let Some(path) = self.chosen(answer) else { return Next::Show(self) };
        let then = self.then.clone();
        then(workspace, path, Box::new(|cause| Next::show(Self { failure: Some(cause), ..*self })))
    }
}
