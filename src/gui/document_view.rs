//! Everything that belongs to one open document. Opening another replaces it whole.

use egui::{CentralPanel, Context, Frame, Panel, Ui};

use super::{
    canvas::{CanvasPanel, relight_card},
    files::watcher::Watcher,
    instruments::{INSTRUMENTS, InstrumentPanel},
    panels::{lesson, menu_bar, side::SidePanels, status::StatusBar},
    theme,
    workspace::{ViewMode, Workspace},
};

pub struct DocumentView {
    pub workspace: Workspace,
    pub canvas: CanvasPanel,
    pub watcher: Watcher,
    side_panels: SidePanels,
    instruments: InstrumentPanel,
    status_bar: StatusBar,
}

impl DocumentView {
    pub fn new(workspace: Workspace) -> Self {
        let host = &workspace.host;
        Self {
            canvas: CanvasPanel::new(host),
            watcher: Watcher::new(&host.context),
            side_panels: SidePanels::default(),
            instruments: InstrumentPanel::new(host, INSTRUMENTS),
            status_bar: StatusBar::new(host),
            workspace,
        }
    }

    /// Runs the time and the player for one frame.
    pub fn advance(&mut self, context: &Context, keys_are_free: bool) {
        let Workspace { timeline, walker, masks, document, tools, preferences, .. } =
            &mut self.workspace;
        tools.snap = preferences.snap.then_some(preferences.grid_step);
        walker.recording_tick().inspect(|&tick| timeline.go_to(tick));
        timeline.update(context);
        masks.update(document.scene(), timeline.tick);
        walker.update(context, document.scene(), masks, keys_are_free);
    }

    /// Shows every panel, and the canvas in what is left of `ui`.
    pub fn show(&mut self, ui: &mut Ui, has_dialog: bool, has_popup: bool) {
        let Self { workspace, canvas, instruments, status_bar, .. } = self;
        Panel::top("menus").frame(theme::panel(8, 3)).show(ui, |ui| menu_bar::show(workspace, ui));
        Panel::bottom("status")
            .frame(theme::panel(12, 2))
            .show(ui, |ui| status_bar.show(workspace, &canvas.renderer, ui));
        self.side_panels.show(workspace, ui);
        instruments.show(workspace, ui);
        lesson::show(workspace, ui);
        CentralPanel::default().frame(Frame::NONE.fill(theme::VOID)).show(ui, |ui| {
            let area = canvas
                .show(workspace, ui, has_dialog || has_popup, |pen, it| instruments.draw(pen, it));
            // A comparison has its own titles where this card goes.
            if workspace.options.mode == ViewMode::Single && !has_dialog {
                relight_card(workspace, ui, area);
            }
        });
    }
}
