//! How a level is imported. The canvas shows each choice as it is made.

use egui::{Align, Context, Label, Layout, RichText, Sides, Ui};

use super::{
    dialog::{Answer, Dialog, DialogKind, Next, buttons, show_failure},
    task::SlowTask,
};
use crate::{
    Scene,
    convert::{Candidate, Channel, Importer, Level, Options, Report, Role},
    edit::Selection,
    geom::Pixel,
    gui::{
        storage, theme,
        widgets::{self, Scale, row},
        workspace::Workspace,
    },
    scene::limits,
    trace::Overlay,
};

/// Points that the dialog needs above and below the part that scrolls.
const AROUND: f32 = 190.0;

pub struct ImportForm {
    /// The scene when the dialog opened.
    before: Scene,
    /// How many steps of its history were made then.
    steps_before: usize,
    /// Whether that scene has only just been imported, and so has no edits to keep.
    is_untouched: bool,
    options: Options,
    /// What the canvas shows; `None` until the file has been read again.
    applied: Option<Options>,
    /// The file, with the options that it was read with.
    level: Option<(Options, Level)>,
    report: Report,
    failure: Option<String>,
    showed_masks: bool,
}

impl ImportForm {
    /// A form for the `report` of a fresh import, or else for importing again.
    pub fn new(workspace: &mut Workspace, report: Option<Report>) -> Self {
        let (scene, is_untouched) = (workspace.scene().clone(), report.is_some());
        let options = Options::of(&scene);
        Self {
            before: scene,
            steps_before: workspace.document.history().1,
            is_untouched,
            applied: is_untouched.then(|| options.clone()),
            options,
            level: None,
            report: report.unwrap_or_default(),
            failure: None,
            showed_masks: !workspace.options.aids.overlays.insert(Overlay::Masks),
        }
    }

    /// Shows what was imported, as one step of the history.
    fn preview(
        mut self: Box<Self>,
        workspace: &mut Workspace,
        made: Result<(Scene, Report), String>,
    ) -> Next {
        let show = |(scene, report): (Scene, _)| {
            if scene.bounds() != workspace.scene().bounds() {
                workspace.camera.fit();
            }
            workspace.document.go_to(self.steps_before);
            workspace.act("import again", |old, tools| {
                (*old, tools.selection) = (scene, Selection::None)
            });
            workspace.walker.restart();
            self.report = report;
        };
        self.failure = made.map(show).err();
        Next::Show(self)
    }

    fn close(&self, workspace: &mut Workspace) {
        workspace.options.aids.overlays.retain(|&it| it != Overlay::Masks || self.showed_masks);
    }

    fn path(&self) -> std::path::PathBuf {
        self.before.source.as_ref().map(|it| it.file.file()).unwrap_or_default()
    }

    fn import(&mut self) -> Result<(Scene, Report), String> {
        let reading = Options { walls: None, ..self.options.clone() };
        let level = match self.level.take().filter(|it| it.0 == reading) {
            Some((_, level)) => level,
            None => storage::read_level(&self.path(), &reading).map_err(|it| it.to_string())?,
        };
        let made = if self.is_untouched {
            level.scene(&self.options)
        } else {
            level.scene_keeping(&self.before, &self.options)
        };
        self.level = Some((reading, level));
        made.map_err(|it| it.to_string())
    }

    /// The report, without what the form itself shows or what is advice for the command line.
    fn remarks(&self, ui: &mut Ui) {
        let shown_by_form = ["--walls", "--level", "Guessed:", "Chosen:"];
        for remark in &self.report.remarks {
            if !shown_by_form.iter().any(|word| remark.contains(word)) {
                widgets::remark(ui, remark);
            }
        }
        for warning in &self.report.warnings {
            ui.label(RichText::new(without_advice(warning)).small().color(theme::ACCENT));
        }
    }

    /// Asks how far the level's contents have moved, once the import has said that it cannot tell.
    fn shift(&mut self, ui: &mut Ui) {
        let Some(Pixel { x, y }) = &mut self.options.shift else {
            if self.failure.as_ref().is_some_and(|it| it.contains("--shift"))
                && ui.button("Say how far they moved").clicked()
            {
                self.options.shift = Some(Pixel::default());
            }
            return;
        };
        let most = *limits::SIDE.end() as i32;
        let scale = || Scale::new(-most..=most, "px").usually(-256..=256);
        row(ui, "Moved right", "How far the level's contents moved; left is negative")
            .number(x, scale());
        row(ui, "Moved down", "How far the level's contents moved; up is negative")
            .number(y, scale());
    }

    fn settings(&mut self, ui: &mut Ui, takes: &[&str]) {
        let Options { level, scale, channel, threshold, invert, tile_size, .. } = &mut self.options;
        if takes.contains(&"threshold") {
            let channels = [
                (None, "Guess"),
                (Some(Channel::Alpha), "Alpha"),
                (Some(Channel::Brightness), "Brightness"),
            ];
            row(ui, "Walls from", "What marks a wall: being opaque, or being dark")
                .choice(channel, channels);
            row(ui, "Threshold", "The value that separates walls from floor")
                .number(threshold, Scale::new(0..=255, ""));
            ui.checkbox(invert, "Swap walls and floor");
        }
        // Edits would not fit a change in these.
        if !self.is_untouched {
            return;
        }
        if self.report.levels.len() > 1 {
            let names = self.report.levels.iter().map(|it| (Some(it.to_lowercase()), &**it));
            row(ui, "Level", "The level of the project").choice(level, names);
        }
        if takes.contains(&"scale") {
            row(ui, "Scale", "Multiplies the file's resolution")
                .number(scale, Scale::new(0.01..=8.0, "×").usually(0.1..=1.0));
        }
        if takes.contains(&"tile_size") {
            row(ui, "Tile size", "The side of a tile, in pixels")
                .number(tile_size, Scale::new(limits::TILE_SIZE, "px").usually(1..=64));
        }
    }

    fn walls(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Walls", |ui| {
            self.options.walls.take_if(|_| ui.small_button("Guess again").clicked());
        });
        let roles = Role::ALL.map(|(role, name)| (Some(role), widgets::capitalised(name)));
        let named = roles.iter().map(|(role, name)| (*role, &**name));
        let choices: Vec<_> = [(None, "–")].into_iter().chain(named).collect();
        let mut candidates = self.report.candidates.clone();
        for Candidate { name, count, role, .. } in &mut candidates {
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let right = |ui: &mut Ui| {
                    widgets::list(ui, name, 84.0, role, &choices)
                        .accessible_name(format!("Role of {name}"));
                    widgets::remark(ui, &count.to_string());
                };
                Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(&**name), right)
            });
        }
        if candidates != self.report.candidates {
            let chosen =
                candidates.iter().filter_map(|it| Some(format!("{}:{}", it.name, it.role?.name())));
            self.options.walls =
                Some(chosen.reduce(|all, it| format!("{all},{it}")).unwrap_or("none".into()));
        }
    }
}

impl Dialog for ImportForm {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let path = self.path();
        let title = format!("Import {}", path.file_name().unwrap_or_default().display());
        ui.add(Label::new(RichText::new(title).heading()).truncate());
        let takes = Importer::of(&path, &self.options).map_or(&[][..], |it| it.takes);
        let height = ui.content_rect().height() - AROUND;
        widgets::fixed_scroll_area(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            self.failure.iter().for_each(|it| show_failure(ui, without_advice(it)));
            self.shift(ui);
            self.remarks(ui);
            self.settings(ui, takes);
            if takes.contains(&"walls") && !self.report.candidates.is_empty() {
                self.walls(ui);
            }
        });
        buttons(ui, "Done", None)
    }

    fn answer(mut self: Box<Self>, answer: Answer, workspace: &mut Workspace) -> Next {
        if answer == Answer::Accept {
            self.close(workspace);
            return Next::Done;
        }
        self.applied = Some(self.options.clone());
        let import = move || (self.import(), self);
        let show = |workspace: &mut _, (made, form): (_, Box<Self>)| form.preview(workspace, made);
        Next::show(SlowTask::start(&workspace.host, "Importing", import, show).uninterruptible())
    }

    fn cancel(&self, workspace: &mut Workspace) {
        workspace.document.go_to(self.steps_before);
        self.close(workspace);
    }

    /// The scene catches up with the form as soon as the pointer lets go.
    fn is_due(&mut self, context: &Context) -> bool {
        !context.input(|it| it.pointer.any_down()) && self.applied.as_ref() != Some(&self.options)
    }

    fn kind(&self) -> DialogKind {
        DialogKind::SideForm
    }

    fn width(&self, _: f32) -> f32 {
        216.0
    }
}

/// `message` up to any sentence that says which option to give on the command line.
fn without_advice(message: &str) -> &str {
    message.find(". --").map_or(message, |end| &message[..=end])
}
