//! The panel under the canvas, which shows one instrument at a time.

use egui::{Align, Layout, Panel, Ui, vec2};

use super::instrument::{Instrument, NewInstrument, draw_probe_line};
use crate::{
    edit::Probe,
    gui::{gizmos::Pen, jobs::Host, theme, widgets, workspace::Workspace},
};

/// The height of a compact instrument, in points.
const LOW_HEIGHT: f32 = 156.0;
/// The height of any other instrument until it is dragged, in points.
const USUAL_HEIGHT: f32 = 272.0;
/// Points under which the tabs would run together, and become a list.
const NARROWEST_TABS: f32 = 470.0;

pub struct InstrumentPanel {
    tabs: Vec<(&'static str, Box<dyn Instrument>)>,
    /// The probe when it was last looked at.
    probe: Probe,
}

impl InstrumentPanel {
    pub fn new(host: &Host, list: &[(&'static str, NewInstrument)]) -> Self {
        Self {
            tabs: list.iter().map(|&(name, new)| (name, new(host))).collect(),
            probe: Probe::default(),
        }
    }

    pub fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        self.follow_probe(workspace);
        workspace.moved_light = None;
        let names: Vec<_> = self.tabs.iter().map(|&(name, _)| (name, name)).collect();
        let Some((_, open)) = self.tabs.iter_mut().find(|it| is_open(workspace, it.0)) else {
            return;
        };
        let tall = Panel::bottom("instruments").resizable(true).default_size(USUAL_HEIGHT);
        let compact = Panel::bottom("timings").resizable(false).exact_size(LOW_HEIGHT);
        let panel = if open.is_compact() { compact } else { tall.size_range(200.0..=600.0) };
        panel.frame(theme::panel(12, 2)).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            ui.horizontal_top(|ui| {
                tab_bar(workspace, ui, &names);
                let size = vec2(ui.available_width(), 26.0);
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    open.controls(workspace, ui)
                });
            });
            ui.add_space(2.0);
            open.show(workspace, ui);
        });
    }

    /// Draws the open instrument's marks on the canvas, or the probe's line while it is dragged.
    pub fn draw(&self, pen: Pen, workspace: &Workspace) {
        if workspace.is_dragging() && workspace.tools.probe.line != self.probe.line {
            draw_probe_line(pen, workspace, None);
        } else if let Some((_, open)) = self.tabs.iter().find(|it| is_open(workspace, it.0)) {
            open.draw(pen, workspace);
        }
    }

    /// Opens the instrument for whatever the probe has just been put on.
    fn follow_probe(&mut self, workspace: &mut Workspace) {
        let (new, old) = (workspace.tools.probe, self.probe);
        if new == old || workspace.is_dragging() {
            return;
        }
        self.probe = new;
        if new.line == old.line {
            workspace.open_instrument("Pixel");
        } else if !is_open(workspace, "Shimmer") {
            workspace.open_instrument("Line");
        }
    }
}

fn is_open(workspace: &Workspace, name: &str) -> bool {
    workspace.preferences.instruments && workspace.options.instrument == name
}

fn tab_bar(workspace: &mut Workspace, ui: &mut Ui, names: &[(&'static str, &str)]) {
    let (mut chosen, width) =
        (workspace.options.instrument, (ui.available_width() - 112.0).min(550.0));
    ui.allocate_ui_with_layout(vec2(width, 26.0), Layout::top_down(Align::Min), |ui| {
        if width < NARROWEST_TABS {
            widgets::list(ui, "Instrument", 120.0, &mut chosen, names)
                .accessible_name("Instrument");
        } else {
            widgets::tabs(ui, &mut chosen, names);
        }
    });
    if chosen != workspace.options.instrument {
        workspace.open_instrument(chosen);
    }
}
