//! What an instrument is, and the parts that instruments share.

use egui::{Button, Color32, ComboBox, RichText, Ui};

use crate::{
    Scene,
    analysis::{LabError, Plan},
    geom::{Pixel, Point},
    gui::{
        files::bundle::ExportBundle,
        gizmos::{Pen, SHADE},
        jobs::{Host, JobRunner},
        theme::{self, icon},
        widgets,
        workspace::{Action, Workspace},
    },
};

const STALE: &str = "The scene has changed since this was measured.";

/// A tab under the canvas. Each open document has its own.
pub trait Instrument {
    /// Shows the tab's contents. Only the open tab is shown, so only that one measures.
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui);

    /// Shows any controls beside the tabs, from the right.
    fn controls(&self, _: &mut Workspace, _: &mut Ui) {}

    /// Draws on the canvas while the tab is open.
    fn draw(&self, _: Pen, _: &Workspace) {}

    /// Whether the tab has a small, fixed height.
    fn is_compact(&self) -> bool {
        false
    }
}

pub type NewInstrument = fn(&Host) -> Box<dyn Instrument>;

/// A scene, and what to measure in it.
#[derive(Clone, PartialEq)]
pub struct LabInput {
    pub scene: Scene,
    pub plan: Plan,
}

impl LabInput {
    /// All of `scene`, at the editor's time.
    pub fn whole(workspace: &Workspace, scene: Scene) -> Self {
        let (samples, tick) = (workspace.options.samples, workspace.timeline.tick);
        Self { plan: Plan { samples, tick, ..Plan::whole(&scene) }, scene }
    }

    /// The part of the scene that is in view.
    pub fn in_view(workspace: &Workspace) -> Self {
        let Self { scene, plan } = Self::whole(workspace, workspace.measured_scene());
        Self {
            plan: Plan { region: workspace.camera.visible().intersect(plan.region), ..plan },
            scene,
        }
    }

    /// Whether more than the strategy has changed in `workspace` since this was measured.
    pub fn is_stale(&self, workspace: &Workspace) -> bool {
        (self.scene.without_strategy(), self.plan.tick)
            != (workspace.measured_scene().without_strategy(), workspace.timeline.tick)
    }
}

/// What an instrument found, and how to write that to files.
pub struct Measurement<T> {
    pub data: T,
    pub export: ExportBundle,
}

pub type Measured<T> = Result<Measurement<T>, LabError>;

/// The button that exports `found`, with the list of samples for an instrument that `has_samples`.
pub fn export_controls<T>(
    workspace: &mut Workspace,
    ui: &mut Ui,
    found: Option<&Measurement<T>>,
    has_samples: bool,
) {
    let is_wide = ui.available_width() > 200.0;
    let text = if is_wide { format!("{} Export…", icon::EXPORT) } else { icon::EXPORT.into() };
    let help =
        "Writes a folder with the scene, CSV, JSON, a picture and the command that repeats them";
    let button = ui.add_enabled(found.is_some(), Button::new(text)).accessible_name("Export");
    if button.on_hover_text(help).clicked()
        && let Some(found) = found
    {
        workspace.request(Action::ExportMeasurement(found.export.clone().into()));
    }
    if has_samples {
        samples_list(ui, &mut workspace.options.samples, is_wide);
    }
}

fn samples_list(ui: &mut Ui, samples: &mut u32, is_wide: bool) {
    let name = |samples| format!("{samples} samples");
    let chosen = if is_wide { name(*samples) } else { samples.to_string() };
    let list = ComboBox::from_id_salt("samples").width(40.0).selected_text(chosen);
    let shown = list.show_ui(ui, |ui| {
        for choice in [64, 256, 1024, 4096] {
            ui.selectable_value(samples, choice, name(choice));
        }
    });
    shown.response.on_hover_text("The points of each light's disc that the reference looks at");
}

/// The button that starts a slow measurement, and then how that is going or what it covered.
pub fn start_button<Q: Clone + PartialEq + Send + 'static, T: Send + 'static>(
    ui: &mut Ui,
    name: &str,
    runner: &mut JobRunner<Q, Measurement<T>>,
    is_stale: bool,
) -> bool {
    let button = Button::new(name).selected(runner.output().is_none() || is_stale);
    let clicked = ui.add(button).on_hover_text("Measures what is in view").clicked();
    match runner.output().filter(|_| !runner.has_status()) {
        Some(_) if is_stale => _ = ui.label(RichText::new(STALE).small().color(theme::ACCENT)),
        Some(found) => widgets::short_remark(ui, &found.export.report.summary.replace('\n', " ")),
        None => runner.show_status(ui),
    }
    clicked
}

/// Draws the probe's line, with a ring at any `place` on it.
pub fn draw_probe_line(pen: Pen, workspace: &Workspace, place: Option<Point>) {
    if let Some(ends) = workspace.tools.probe.line.map(|ends| ends.map(Pixel::centre)) {
        pen.shaded_line(ends, (1.5, theme::GOOD), (3.5, SHADE));
        pen.dot(ends[0], 3.5, theme::GOOD, (1.0, SHADE));
    }
    place.inspect(|&at| pen.ring(at, 6.0, Color32::WHITE));
}
