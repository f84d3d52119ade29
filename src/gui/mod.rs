//! The editor's window: the only part of the crate that knows egui.

mod camera;
mod canvas;
mod check_form;
mod chore;
mod color_picker;
mod commands;
mod comparison;
mod dialogs;
mod exporting;
mod fields;
mod file_picker;
mod files;
mod flashes;
mod gizmos;
mod importing;
mod inspector;
mod instruments;
mod keeper;
mod lab;
mod lesson;
mod level;
mod light_list;
mod menus;
mod meter;
mod order;
mod preferences;
mod recovering;
mod renderer;
mod review;
mod shortcuts;
mod showing;
mod size_form;
mod sky;
mod status;
mod theme;
mod timeline;
mod timings;
mod toolbar;
mod view_notes;
mod walker;
mod watching;
mod widgets;
mod worker;

use std::{collections::BTreeSet, path::PathBuf};

use egui::{CentralPanel, Frame, Panel, Pos2, ScrollArea, Ui};

use self::{
    canvas::Canvas,
    comparison::Comparison,
    dialogs::Dialog,
    flashes::FlashGuard,
    instruments::Instruments,
    keeper::Keeper,
    lesson::OpenLesson,
    light_list::LightList,
    meter::Meter,
    preferences::{Preferences, Tab},
    renderer::Renderer,
    sky::SkyPanel,
    timeline::Timeline,
    timings::Timings,
    walker::Walker,
    worker::Host,
};
use crate::{
    convert::Opened,
    document::Document,
    edit::{TOOLS, Tool, ToolState},
    geom::{Pixel, Point},
    occluders::Masks,
    scene::Light,
    sight,
    strategy::Strategies,
    trace::Overlay,
};

/// Why the window did not open.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no X11 or Wayland display, or its libraries are missing.
    #[error("the editor needs a display, and none could be opened")]
    NoDisplay,
    /// There is a display, but nothing to draw on it with.
    #[error("the editor needs OpenGL 2 or later, and this display does not offer it")]
    NoOpenGl,
}

/// Opens the editor on a scene that came from `file`, and returns when the window closes.
pub fn run(
    opened: Opened,
    file: Option<PathBuf>,
    strategies: Strategies,
) -> Result<(), WindowError> {
    let state_folder =
        dirs::state_dir().or_else(dirs::data_local_dir).map(|folder| folder.join("rushlight"));
    let viewport = egui::ViewportBuilder::default()
        .with_title("Rushlight")
        .with_app_id("rushlight")
        .with_inner_size(Preferences::load(state_folder.as_deref()).window)
        .with_min_inner_size([960.0, 540.0]);
    // Dithering would alter the pixels of the frame.
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let editor = |context: &eframe::CreationContext| {
        Editor::new(&context.egui_ctx, opened, file, strategies, state_folder)
    };
    // The toolkit's own messages name its source files, and tell a user nothing.
    eframe::run_native("Rushlight", options, Box::new(|context| Ok(Box::new(editor(context)))))
        .map_err(|error| match error {
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => WindowError::NoDisplay,
            _ => WindowError::NoOpenGl,
        })
}

/// What is drawn over, or in place of, the lit picture. None of it is saved.
#[derive(Clone, Default, PartialEq)]
struct Aids {
    overlays: BTreeSet<Overlay>,
    lightmap_only: bool,
    work_light: bool,
    hide_handles: bool,
}

/// The editor, as an eframe app.
#[doc(hidden)]
pub struct Editor {
    host: Host,
    document: Document,
    /// What the scene was opened or imported from, or last saved to.
    origin: Option<PathBuf>,
    /// For the mover and the handles. The renderer's thread has its own.
    masks: Masks,
    tool: &'static Tool,
    kit: ToolState,
    aids: Aids,
    canvas: Canvas,
    walker: Walker,
    timeline: Timeline,
    flash_guard: FlashGuard,
    sky_panel: SkyPanel,
    renderer: Renderer,
    timings: Timings,
    meter: Meter,
    comparison: Comparison,
    instruments: Instruments,
    lesson: Option<OpenLesson>,
    keeper: Keeper,
    exporting: exporting::Exporting,
    light_list: LightList,
    /// For the generators.
    seed: u32,
    /// The lights that one click scatters.
    scattered: usize,
    preferences: Preferences,
    state_folder: Option<PathBuf>,
    dialog: Option<Dialog>,
    /// One that the offer of a recovery has pushed aside.
    postponed: Option<Dialog>,
    /// Shown in the status bar until the next thing is done.
    notice: Option<String>,
    title: String,
    /// egui knows of a popup only once it is drawn, which is after the keys are taken.
    popup_was_open: bool,
    /// Whether a dialog was drawn in the last frame.
    dialog_was_open: bool,
    /// Escape was pressed during a slider's drag, which goes on until the button comes up.
    abandoning: bool,
    /// The field that had the keyboard at the end of the last frame.
    typing_in: Option<egui::Id>,
    /// Set once unsaved work has been asked about, so that the window may close.
    quitting: bool,
}

impl Editor {
    /// An editor of a scene that came from `file`. Its preferences and recovery copies are kept in
    /// `state_folder`, if there is one.
    pub fn new(
        context: &egui::Context,
        opened: Opened,
        file: Option<PathBuf>,
        strategies: Strategies,
        state_folder: Option<PathBuf>,
    ) -> Self {
        theme::install(context);
        let mut editor = Self {
            document: Document::new(opened.scene.clone(), None),
            origin: None,
            masks: Masks::new(&opened.scene),
            tool: TOOLS[0],
            kit: ToolState::default(),
            aids: Aids::default(),
            canvas: Canvas::default(),
            walker: Walker::default(),
            timeline: Timeline::default(),
            flash_guard: FlashGuard::default(),
            sky_panel: SkyPanel::default(),
            renderer: Renderer::start(context.clone(), strategies.clone()),
            timings: Timings::default(),
            meter: Meter::start(context.clone(), strategies.clone()),
            comparison: Comparison::default(),
            instruments: Instruments::default(),
            lesson: None,
            keeper: Keeper::start(context.clone(), Self::recovery_folder(state_folder.as_deref())),
            exporting: Default::default(),
            light_list: LightList::default(),
            seed: 1,
            scattered: 12,
            preferences: Preferences::load(state_folder.as_deref()),
            state_folder,
            dialog: None,
            postponed: None,
            notice: None,
            title: String::new(),
            popup_was_open: false,
            dialog_was_open: false,
            abandoning: false,
            typing_in: None,
            quitting: false,
            host: Host { context: context.clone(), strategies },
        };
        editor.start_on(opened, file);
        editor.offer_recovery();
        editor
    }

    /// The scene that is being edited.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Where the player has walked to, if there is one.
    pub fn player_position(&self) -> Option<Pixel> {
        self.walker.position()
    }

    /// Where a point of the scene is in the window.
    pub fn screen_position(&self, point: Point) -> Pos2 {
        self.canvas.camera.to_screen(point)
    }

    /// The colour that the canvas shows for `pixel`, once its frame has caught up with every edit.
    pub fn shown_color(&self, pixel: Pixel) -> Option<[u8; 4]> {
        self.renderer.color_at(pixel).filter(|_| self.renderer.waiting_since().is_none())
    }

    /// The scene's time, at 60 ticks a second.
    pub fn tick(&self) -> u64 {
        self.timeline.tick
    }

    /// Whether `light` is inside a solid just now.
    fn is_buried(&self, light: &Light) -> bool {
        sight::settle(&self.masks, light.place(self.timeline.tick)).is_none()
    }

    fn update_masks(&mut self) {
        self.masks.update(self.document.scene(), self.timeline.tick);
    }

    fn side_panels(&mut self, ui: &mut Ui) {
        let side = |panel: Panel, width| {
            panel.size_range(252.0..=420.0).default_size(width).frame(theme::panel(12, 8))
        };
        let scrolling = |id| ScrollArea::vertical().id_salt(id).auto_shrink(false);
        let left = side(Panel::left("inspector"), self.preferences.panels[0]).show(ui, |ui| {
            self.toolbar(ui);
            scrolling("inspector").show(ui, |ui| self.inspector(ui));
        });
        let right = side(Panel::right("tabs"), self.preferences.panels[1]).show(ui, |ui| {
            let tabs = [
                (Tab::Lab, "Lab"),
                (Tab::Lights, "Lights"),
                (Tab::Level, "Level"),
                (Tab::Sky, "Sky"),
                (Tab::History, "History"),
            ];
            widgets::tabs(ui, &mut self.preferences.tab, &tabs);
            ui.add_space(6.0);
            match self.preferences.tab {
                Tab::Lab => _ = scrolling("lab").show(ui, |ui| self.lab(ui)),
                Tab::Lights => self.light_list(ui),
                Tab::Level => _ = scrolling("level").show(ui, |ui| self.level(ui)),
                Tab::Sky => _ = scrolling("sky").show(ui, |ui| self.sky(ui)),
                Tab::History => self.history(ui),
            }
        });
        self.preferences.panels = [left.response.rect.width(), right.response.rect.width()];
    }

    /// Ends or takes back the step that the panels are making. A slider's drag, or the typing in
    /// one field, is one step however many frames it lasts.
    fn end_step(&mut self, context: &egui::Context) {
        let is_pressed = context.input(|input| input.pointer.any_down());
        let field = context.memory(|it| it.focused()).filter(|_| context.text_edit_focused());
        let is_new_field = std::mem::replace(&mut self.typing_in, field) != field;
        if fields::take_refusal(context) || self.abandoning {
            self.document.cancel();
        }
        self.abandoning &= is_pressed;
        let is_over = if field.is_some() { is_new_field } else { !is_pressed };
        if is_over && !self.canvas.is_busy() {
            self.document.commit();
        }
    }

    /// Runs the editor for one frame, in the whole of `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        self.watch_chore();
        let keys_are_free = self.dialog.is_none() && !ui.text_edit_focused();
        let covered = self.dialog.is_some() || self.popup_was_open;
        self.renderer.receive(ui, |shot| self.timings.record(shot));
        self.watch_window(ui);
        self.watch_disk();
        self.watch_scene_export();
        self.kit.snap = self.preferences.snap.then_some(self.preferences.grid_step);
        if self.dialog.is_none() {
            self.take_shortcuts(ui, keys_are_free);
        }
        if let Some(tick) = self.walker.recording_tick() {
            self.timeline.go_to(tick);
        }
        self.timeline.update(ui);
        self.update_masks();
        self.walker.update(ui, self.document.scene(), &self.masks, keys_are_free);

        Panel::top("menus").frame(theme::panel(8, 3)).show(ui, |ui| self.menu_bar(ui));
        Panel::bottom("status").frame(theme::panel(12, 2)).show(ui, |ui| self.status_bar(ui));
        self.side_panels(ui);
        self.instruments(ui);
        self.lesson_card(ui);
        CentralPanel::default()
            .frame(Frame::NONE.fill(theme::VOID))
            .show(ui, |ui| self.canvas(ui, covered));
        self.show_dialog(ui);

        self.popup_was_open = ui.any_popup_open() || egui::Popup::is_any_open(ui);
        self.end_step(ui);
        self.request_frame(ui);
        self.post_to_keeper(None);
        self.preferences.window = (ui.content_rect().size() * ui.zoom_factor()).into();
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.preferences.save(self.state_folder.as_deref());
    }
}
