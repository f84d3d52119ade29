//! The panel under the canvas: timings, and the instruments that measure strategies.

mod audit;
mod checks;
mod export;
mod line;
mod pixel;
mod plot;
mod scores;
mod shimmer;
mod steps;
mod sweep;

use std::collections::BTreeSet;

use egui::{Align, Button, ComboBox, Layout, Panel, RichText, Ui, vec2};

use self::export::Export;
pub use self::{audit::ink, checks::sign};
use super::{
    Editor,
    preferences::Instrument,
    theme::{self, icon},
    widgets,
};
use crate::{
    Scene,
    analysis::{Finding, Plan},
    check::Outcome,
    edit::Probe,
    geom::Point,
    scene::Rank,
    trace::Figure,
};

/// Points: the height of the timings and of the steps.
const LOW_HEIGHT: f32 = 156.0;
/// Points: the height of any other instrument, until it is dragged.
const USUAL_HEIGHT: f32 = 272.0;
/// Points under which the tabs would run together, and become a list.
const NARROWEST_TABS: f32 = 470.0;
const TABS: [(Instrument, &str); 9] = [
    (Instrument::Timings, "Timings"),
    (Instrument::Scores, "Scores"),
    (Instrument::Sweep, "Sweep"),
    (Instrument::Pixel, "Pixel"),
    (Instrument::Line, "Line"),
    (Instrument::Shimmer, "Shimmer"),
    (Instrument::Steps, "Steps"),
    (Instrument::Checks, "Checks"),
    (Instrument::Audit, "Audit"),
];

pub struct Instruments {
    /// The points of each disc that the reference looks at.
    pub samples: u32,
    scores: scores::Scores,
    sweep: sweep::Sweep,
    pixel: pixel::Explainer,
    line: line::Line,
    shimmer: shimmer::Shimmer,
    steps: steps::Steps,
    pub checks: checks::Checks,
    audit: audit::Audit,
    exporter: export::Exporter,
    /// The series that the plots leave out, by name.
    hidden: BTreeSet<String>,
    /// The probe when it was last looked at.
    probe: Probe,
}

/// A scene, and what to measure in it.
#[derive(Clone, PartialEq)]
struct Brief {
    scene: Scene,
    plan: Plan,
}

/// What an instrument found, and how to write that to files.
struct Found<T> {
    data: T,
    export: Export,
}

/// What the open instrument shows on the canvas.
#[derive(Default)]
pub struct Marks<'a> {
    pub probe: Probe,
    /// Steps that are done.
    pub faint: &'a [Figure],
    /// The step in hand, or what decided the pixel.
    pub strong: &'a [Figure],
    /// The place on the line that the plot's pointer is at.
    pub place: Option<Point>,
    /// How the checks went.
    pub checks: &'a [Outcome],
    /// What the audit found, and the place of the one that is chosen.
    pub findings: (&'a [Finding], Option<Point>),
}

impl Default for Instruments {
    fn default() -> Self {
        Self {
            samples: Plan::SAMPLES,
            scores: Default::default(),
            sweep: Default::default(),
            pixel: Default::default(),
            line: Default::default(),
            shimmer: Default::default(),
            steps: Default::default(),
            checks: Default::default(),
            audit: Default::default(),
            exporter: Default::default(),
            hidden: BTreeSet::new(),
            probe: Probe::default(),
        }
    }
}

impl Instruments {
    /// Drops what was found in a scene that is no longer open.
    pub fn forget(&mut self) {
        let exporter = std::mem::take(&mut self.exporter);
        *self = Self { samples: self.samples, exporter, ..Self::default() };
    }
}

impl Editor {
    pub(super) fn instruments(&mut self, ui: &mut Ui) {
        self.follow_probe();
        self.watch_export();
        let Some(open) = self.instrument() else { return };
        let panel = match open {
            Instrument::Timings | Instrument::Steps => {
                Panel::bottom("timings").resizable(false).exact_size(LOW_HEIGHT)
            }
            _ => Panel::bottom("instruments")
                .resizable(true)
                .default_size(USUAL_HEIGHT)
                .size_range(200.0..=600.0),
        };
        panel.frame(theme::panel(12, 2)).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            ui.horizontal_top(|ui| self.instrument_bar(ui, open));
            ui.add_space(2.0);
            match open {
                Instrument::Timings => self.timings.show(ui),
                Instrument::Scores => self.scores(ui),
                Instrument::Sweep => self.sweep(ui),
                Instrument::Pixel => self.explanation(ui),
                Instrument::Line => self.line(ui),
                Instrument::Shimmer => self.shimmer(ui),
                Instrument::Steps => self.steps(ui),
                Instrument::Checks => self.checks(ui),
                Instrument::Audit => self.audit(ui),
            }
        });
    }

    fn instrument(&self) -> Option<Instrument> {
        Some(self.preferences.instrument).filter(|_| self.preferences.instruments)
    }

    pub(super) fn open_instrument(&mut self, instrument: Instrument) {
        // The canvas changes its height, and should not change its zoom for that.
        self.canvas.camera.hold();
        (self.preferences.instruments, self.preferences.instrument) = (true, instrument);
        self.host.context.request_repaint();
    }

    /// Opens the instrument for whatever the probe has just been put on.
    fn follow_probe(&mut self) {
        let (new, old) = (self.kit.probe, self.instruments.probe);
        if new == old || self.canvas.is_busy() {
            return;
        }
        self.instruments.probe = new;
        if new.line == old.line {
            self.open_instrument(Instrument::Pixel);
        } else if self.instrument() != Some(Instrument::Shimmer) {
            self.open_instrument(Instrument::Line);
        }
    }

    fn instrument_bar(&mut self, ui: &mut Ui, open: Instrument) {
        let (mut chosen, width) = (open, (ui.available_width() - 112.0).min(550.0));
        ui.allocate_ui_with_layout(
            vec2(width, 26.0),
            Layout::top_down(Align::Min),
            |ui| match width < NARROWEST_TABS {
                true => {
                    _ = widgets::list(ui, "Instrument", 120.0, &mut chosen, &TABS)
                        .accessible_name("Instrument")
                }
                false => widgets::tabs(ui, &mut chosen, &TABS),
            },
        );
        if chosen != open {
            self.open_instrument(chosen);
        }
        let (size, layout) =
            (vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center));
        ui.allocate_ui_with_layout(size, layout, |ui| match open {
            Instrument::Timings => self.timings.switches(ui),
            Instrument::Checks | Instrument::Audit => {}
            _ => self.measuring_controls(ui, open),
        });
    }

    fn measuring_controls(&mut self, ui: &mut Ui, open: Instrument) {
        let is_wide = ui.available_width() > 200.0;
        let export = Button::new(if is_wide {
            format!("{} Export…", icon::EXPORT)
        } else {
            icon::EXPORT.into()
        });
        let help = "Writes a folder with the scene, CSV, JSON, a picture and the command that \
                    repeats them";
        if ui
            .add_enabled(self.export().is_some(), export)
            .accessible_name("Export")
            .on_hover_text(help)
            .clicked()
        {
            self.ask_where_to_export();
        }
        if !matches!(open, Instrument::Shimmer | Instrument::Steps) {
            samples_list(ui, &mut self.instruments.samples, is_wide);
        }
    }

    /// What the open instrument has found, as it is exported.
    fn export(&self) -> Option<&Export> {
        let all = &self.instruments;
        match self.instrument()? {
            Instrument::Timings | Instrument::Checks | Instrument::Audit => None,
            Instrument::Scores => all.scores.worker.answer().map(|it| &it.export),
            Instrument::Sweep => all.sweep.worker.answer().map(|it| &it.export),
            Instrument::Pixel => all.pixel.worker.answer().map(|it| &it.export),
            Instrument::Line => all.line.worker.answer().map(|it| &it.export),
            Instrument::Shimmer => all.shimmer.worker.answer().map(|it| &it.export),
            Instrument::Steps => {
                all.steps.worker.answer().filter(|it| !it.data.is_empty()).map(|it| &it.export)
            }
        }
    }

    pub(super) fn marks(&self) -> Marks<'_> {
        let (all, Probe { pixel, line }) = (&self.instruments, self.kit.probe);
        let on_line =
            |place| Marks { probe: Probe { pixel: None, line }, place, ..Marks::default() };
        match self.instrument() {
            _ if self.canvas.is_busy() && line != all.probe.line => on_line(None),
            Some(Instrument::Pixel) => Marks {
                probe: Probe { pixel, line: None },
                strong: all.pixel.reasons(),
                ..Marks::default()
            },
            Some(Instrument::Line) => on_line(all.line.place),
            Some(Instrument::Shimmer) => on_line(all.shimmer.runner.map(|(_, at)| at)),
            Some(Instrument::Steps) => all.steps.marks(),
            Some(Instrument::Checks) => Marks { checks: all.checks.outcomes(), ..Marks::default() },
            Some(Instrument::Audit) => {
                Marks { findings: (all.audit.findings(), all.audit.chosen), ..Marks::default() }
            }
            _ => Marks::default(),
        }
    }

    /// The light that is being run along the path, and where it has got to.
    pub(super) fn runner(&self) -> Option<(Rank, Point)> {
        self.instruments.shimmer.runner.filter(|_| self.instrument() == Some(Instrument::Shimmer))
    }

    /// All of `scene`, at the editor's time.
    fn brief(&self, scene: Scene) -> Brief {
        Brief {
            plan: Plan {
                samples: self.instruments.samples,
                tick: self.timeline.tick,
                ..Plan::whole(&scene)
            },
            scene,
        }
    }

    /// What is in view.
    fn brief_of_view(&self) -> Brief {
        let Brief { scene, plan } = self.brief(self.measured_scene());
        Brief {
            plan: Plan { region: self.canvas.camera.visible().intersect(plan.region), ..plan },
            scene,
        }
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

/// Says what to do, in the middle of an instrument that has nothing to show.
fn hint(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| ui.label(RichText::new(text).weak()));
}
