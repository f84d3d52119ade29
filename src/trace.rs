//! What an algorithm did: counts of its work and, when someone is watching, its steps as figures.

use crate::{
    geom::{Pixel, Point},
    profile::Tally,
};

/// A debug drawing that can be laid over a frame.
///
/// A strategy defines its own, lists them in its `overlays`, and draws them with [`Trace::draw`]:
///
/// ```
/// # use rushlight::trace::{Legend, Overlay};
/// const RING: Overlay =
///     Overlay::Custom(&Legend { name: "ring", help: "Its points", ink: [255, 200, 0, 255] });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    /// The two masks, coloured by material.
    Masks,
    /// The merged outer edges of everything that blocks light.
    Edges,
    /// Lines from the light to where they stop. Any strategy may draw these.
    Rays,
    /// An overlay that a strategy defines.
    Custom(&'static Legend),
    /// The lights whose visibility the frame found again, each with the reason.
    Recomputed,
    /// The parts of the frame that were shaded again.
    Regions,
    /// The chunks of the masks that were rebuilt.
    Chunks,
}

/// How an overlay is named and drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Legend {
    /// The overlay's name on the command line, and its label in the editor.
    pub name: &'static str,
    /// What the overlay shows, for a tooltip.
    pub help: &'static str,
    /// The sRGB colour and opacity of the overlay's lines.
    pub ink: [u8; 4],
}

impl Overlay {
    /// The overlays that the engine draws under every strategy.
    pub const COMMON: [Self; 5] =
        [Self::Masks, Self::Edges, Self::Recomputed, Self::Regions, Self::Chunks];

    /// The overlay's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Masks => "masks",
            Self::Edges => "merged-edges",
            Self::Rays => "rays",
            Self::Custom(legend) => legend.name,
            Self::Recomputed => "traced-lights",
            Self::Regions => "dirty-regions",
            Self::Chunks => "rebuilt-chunks",
        }
    }

    /// What the overlay shows, for a tooltip.
    pub fn help(self) -> &'static str {
        match self {
            Self::Masks => "Walls in white, windows in blue and curtains in red",
            Self::Edges => "The outer edges of everything that blocks light, merged",
            Self::Rays => "Each ray, from the light to where it stopped",
            Self::Custom(legend) => legend.help,
            Self::Recomputed => "The lights whose shadows the last frame found again, and why",
            Self::Regions => "The parts of the last frame that were shaded and uploaded again",
            Self::Chunks => {
                "The chunks of the masks that an edit or a blocker changed for the last frame"
            }
        }
    }

    /// The sRGB colour and opacity that the overlay is drawn with.
    pub fn ink(self) -> [u8; 4] {
        match self {
            Self::Masks => [255, 255, 255, 190],
            Self::Edges => [110, 240, 170, 255],
            Self::Rays => [255, 236, 150, 56],
            Self::Custom(legend) => legend.ink,
            Self::Recomputed => [255, 214, 110, 220],
            Self::Regions => [255, 100, 200, 170],
            Self::Chunks => [90, 230, 255, 255],
        }
    }

    /// Whether the overlay shows a strategy's steps for a light, and not the scene or the frame.
    pub fn follows_a_light(self) -> bool {
        matches!(self, Self::Rays | Self::Custom(_))
    }

    /// Whether the overlay shows what a frame could not take from the one before.
    pub fn shows_changes(self) -> bool {
        matches!(self, Self::Recomputed | Self::Regions | Self::Chunks)
    }
}

/// One step of an algorithm, drawn as a line through `points`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The overlay that shows the figure.
    pub overlay: Overlay,
    /// One point for a mark, two for a segment, and more for a closed outline.
    pub points: Vec<Point>,
    /// What happened, in a line.
    pub caption: String,
}

/// The points and the caption of a [`Figure`].
pub type Step = (Vec<Point>, String);

/// The most bytes of figures that a trace keeps. One light among specks takes millions of steps.
const MOST_BYTES: usize = 64 << 20;

/// Where a strategy reports its work. Nothing that it is told changes the strategy's answer.
#[derive(Debug, Default)]
pub struct Trace {
    /// Named counts of work.
    pub counts: Tally<u64>,
    keeps_steps: bool,
    explained: Option<Pixel>,
    figures: Vec<Figure>,
    /// The memory that the figures hold.
    bytes: usize,
}

impl Trace {
    /// A trace that keeps every step, up to 64 MiB of them. If there are more, its last figure says
    /// so.
    pub fn watching() -> Self {
        Self { keeps_steps: true, ..Self::default() }
    }

    /// A trace that keeps what decided `pixel`.
    pub fn explaining(pixel: Pixel) -> Self {
        Self { explained: Some(pixel), ..Self::default() }
    }

    /// Whether the trace keeps any figures.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.keeps_steps || self.explained.is_some()
    }

    /// The pixel that the trace is explaining, if any.
    #[inline]
    pub fn explained(&self) -> Option<Pixel> {
        self.explained
    }

    /// Adds to a count of work.
    pub fn count(&mut self, name: &'static str, amount: usize) {
        self.counts.add(name, amount as u64);
    }

    /// Records a step. `step` gives its points and caption, and runs only if steps are kept.
    #[inline]
    pub fn draw(&mut self, overlay: Overlay, step: impl FnOnce() -> Step) {
        if self.keeps_steps {
            self.keep(overlay, step());
        }
    }

    /// Records something that decided the pixel being explained, if there is one and `reason`
    /// finds that it did.
    #[inline]
    pub fn explain(&mut self, overlay: Overlay, reason: impl FnOnce(Pixel) -> Option<Step>) {
        if let Some(reason) = self.explained().and_then(reason) {
            self.keep(overlay, reason);
        }
    }

    /// Adds a figure, and stops watching if that uses up the memory for them.
    fn keep(&mut self, overlay: Overlay, (points, caption): Step) {
        self.bytes += size_of::<Figure>() + size_of_val(&points[..]) + caption.len();
        let end = points.first().copied().filter(|_| self.bytes > MOST_BYTES);
        self.figures.push(Figure { overlay, points, caption });
        if let Some(end) = end {
            let caption = "The steps from here on are too many to keep, and are left out.".into();
            self.figures.push(Figure { overlay, points: vec![end], caption });
            (self.keeps_steps, self.explained) = (false, None);
        }
    }

    /// The figures, in the order of the algorithm's steps.
    pub fn into_figures(self) -> Vec<Figure> {
        self.figures
    }
}
