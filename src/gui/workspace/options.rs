//! Choices that last from one scene to the next, but not from one run to the next.

use std::collections::BTreeSet;

use crate::{
    analysis::{Plan, Setup},
    convert::{EXPORTERS, ExportOptions, Exporter},
    engine::Reuse,
    trace::Overlay,
};

/// What is drawn over, or in place of, the lit picture.
#[derive(Clone, Default, PartialEq)]
pub struct Aids {
    pub overlays: BTreeSet<Overlay>,
    pub lightmap_only: bool,
    pub work_light: bool,
    pub hide_handles: bool,
}

/// How many strategies the canvas shows.
#[derive(Clone, Copy, PartialEq)]
pub enum ViewMode {
    Single,
    Wipe,
    Grid,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ExportChoices {
    pub exporter: &'static Exporter,
    pub options: ExportOptions,
}

#[derive(Clone)]
pub struct EditorOptions {
    pub aids: Aids,
    pub mode: ViewMode,
    /// Shows the difference from the reference in place of the picture.
    pub error_map: bool,
    /// What the wipe shows on its right.
    pub wipe_setup: Option<Setup>,
    /// Where the wipe's line is, from 0 at the left of the canvas to 1.
    pub wipe_split: f32,
    /// The name of the tab that is chosen under the canvas.
    pub instrument: &'static str,
    /// The points of each disc that the reference looks at.
    pub samples: u32,
    /// The caches that the canvas's engine uses.
    pub reuse: Reuse,
    /// Renders again and again, and caches nothing but the masks.
    pub recompute: bool,
    /// The seed of the generators.
    pub seed: u32,
    /// The lights that one click scatters.
    pub scattered: usize,
    pub export: ExportChoices,
}

impl Default for EditorOptions {
    fn default() -> Self {
        Self {
            aids: Aids::default(),
            mode: ViewMode::Single,
            error_map: false,
            wipe_setup: None,
            wipe_split: 0.5,
            instrument: "Timings",
            samples: Plan::SAMPLES,
            reuse: Reuse::ALL,
            recompute: false,
            seed: 1,
            scattered: 12,
            export: ExportChoices { exporter: &EXPORTERS[0], options: ExportOptions::default() },
        }
    }
}

impl EditorOptions {
    /// Goes to `mode`, or from `mode` back to a single view.
    pub fn toggle_mode(&mut self, mode: ViewMode) {
        self.mode = if self.mode == mode { ViewMode::Single } else { mode };
    }
}
