//! The editor's window: the only part of the crate that knows egui.

mod camera;
mod canvas;
mod commands;
mod dialogs;
mod file_picker;
mod files;
mod gizmos;
mod inspector;
mod lab;
mod renderer;
mod status;
mod theme;
mod timings;
mod walker;
mod widgets;

use std::{collections::BTreeSet, path::PathBuf};

use egui::{CentralPanel, Frame, Panel, Pos2, ScrollArea, Ui};

use self::{canvas::Canvas, dialogs::Dialog, renderer::Renderer, timings::Timings, walker::Walker};
use crate::{
    convert::Opened,
    document::Document,
    edit::{Kit, TOOLS, Tool},
    geom::{Pixel, Point},
    occluders::Masks,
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
    let viewport = egui::ViewportBuilder::default()
        .with_title("Rushlight")
        .with_app_id("rushlight")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 540.0]);
    // Dithering would alter the pixels of the frame.
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let editor = |context: &eframe::CreationContext| {
        Editor::new(&context.egui_ctx, opened, file, strategies)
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
pub struct Editor {
    strategies: Strategies,
    document: Document,
    /// What the scene was opened or imported from, or last saved to.
    origin: Option<PathBuf>,
    /// For the mover and the handles. The renderer's thread has its own.
    masks: Masks,
    tool: &'static Tool,
    kit: Kit,
    aids: Aids,
    canvas: Canvas,
    walker: Walker,
    renderer: Renderer,
    timings: Timings,
    dialog: Option<Dialog>,
    /// Shown in the status bar until the next thing is done.
    notice: Option<String>,
    title: String,
    /// Set once unsaved work has been asked about, so that the window may close.
    quitting: bool,
}

impl Editor {
    /// An editor of a scene that came from `file`.
    pub fn new(
        context: &egui::Context,
        opened: Opened,
        file: Option<PathBuf>,
        strategies: Strategies,
    ) -> Self {
        theme::install(context);
        let mut editor = Self {
            document: Document::new(opened.scene.clone(), None),
            origin: None,
            masks: Masks::new(&opened.scene),
            tool: TOOLS[0],
            kit: Kit::default(),
            aids: Aids::default(),
            canvas: Canvas::default(),
            walker: Walker::default(),
            renderer: Renderer::start(context.clone(), strategies.clone()),
            timings: Timings::default(),
            dialog: None,
            notice: None,
            title: String::new(),
            quitting: false,
            strategies,
        };
        editor.start_on(opened, file);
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
        self.renderer
            .shown
            .as_ref()
            .filter(|_| self.renderer.waiting_since().is_none())?
            .color_at(pixel)
    }

    fn side_panels(&mut self, ui: &mut Ui) {
        let side = |panel: Panel, width| {
            panel.resizable(false).exact_size(width).frame(theme::panel(12, 8))
        };
        side(Panel::left("inspector"), 252.0).show(ui, |ui| {
            self.toolbar(ui);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.inspector(ui));
        });
        side(Panel::right("lab"), 252.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.lab(ui));
        });
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let keys_are_free = self.dialog.is_none() && !ui.text_edit_focused();
        let covered = self.dialog.is_some() || ui.any_popup_open();
        if let Some(shot) = self.renderer.receive(ui) {
            self.timings.record(shot);
        }
        self.watch_window(ui);
        if self.dialog.is_none() {
            self.take_shortcuts(ui, keys_are_free);
        }
        self.masks.update(self.document.scene());
        self.walker.update(ui, self.document.scene(), &self.masks, keys_are_free);

        Panel::top("menus").frame(theme::panel(8, 3)).show(ui, |ui| self.menu_bar(ui));
        Panel::bottom("status").frame(theme::panel(12, 2)).show(ui, |ui| self.status_bar(ui));
        self.side_panels(ui);
        if self.timings.visible {
            let panel = Panel::bottom("timings").resizable(false).exact_size(timings::HEIGHT);
            panel.frame(theme::panel(12, 6)).show(ui, |ui| self.timings.show(ui));
        }
        CentralPanel::default()
            .frame(Frame::NONE.fill(theme::VOID))
            .show(ui, |ui| self.canvas(ui, covered));
        self.show_dialog(ui);

        // A slider's drag, or a spell of typing, is one step however many frames it lasts.
        if !ui.input(|input| input.pointer.any_down())
            && !ui.text_edit_focused()
            && !self.canvas.is_busy()
        {
            self.document.commit();
        }
        self.request_frame();
    }
}
