//! What an algorithm did: counts of its work and, when someone is watching, its steps as figures.

use crate::{
    geom::{Pixel, Point},
    profile::Tally,
};

/// A debug drawing that can be laid over a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    /// The two masks, coloured by material.
    Masks,
    /// The merged outer edges of everything that blocks light.
    Edges,
    /// Each ray, from the light to where it stopped.
    Rays,
    /// The polygon through the rays' hit points.
    Polygon,
    /// Each edge's shadow.
    Trapezoids,
    /// The light/dark edges that were softened, and how far.
    BlurredEdges,
    /// The lit intervals that the row sweep carried through each band of rows.
    Intervals,
    /// The pixels that each corner's penumbra corrects.
    Wedges,
    /// The nearest depth in each direction, as a shadow map holds it.
    Depths,
    /// The lights whose visibility the frame found again, each with the reason.
    Recomputed,
    /// The parts of the frame that were shaded again.
    Regions,
    /// The chunks of the masks that were rebuilt.
    Chunks,
}

impl Overlay {
    /// Every overlay, in drawing order.
    pub const ALL: [Self; 12] = [
        Self::Masks,
        Self::Edges,
        Self::Rays,
        Self::Polygon,
        Self::Trapezoids,
        Self::BlurredEdges,
        Self::Intervals,
        Self::Wedges,
        Self::Depths,
        Self::Recomputed,
        Self::Regions,
        Self::Chunks,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Masks => "masks",
            Self::Edges => "merged-edges",
            Self::Rays => "rays",
            Self::Polygon => "hit-polygon",
            Self::Trapezoids => "trapezoids",
            Self::BlurredEdges => "blurred-edges",
            Self::Intervals => "intervals",
            Self::Wedges => "wedges",
            Self::Depths => "depth-map",
            Self::Recomputed => "traced-lights",
            Self::Regions => "dirty-regions",
            Self::Chunks => "rebuilt-chunks",
        }
    }

    /// What it shows, for a tooltip.
    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::Masks => "Walls in white, windows in blue and curtains in red",
            Self::Edges => "The outer edges of everything that blocks light, merged",
            Self::Rays => "Each ray, from the light to where it stopped",
            Self::Polygon => "The polygon through the rays' hit points",
            Self::Trapezoids => "The shadow of each edge that faces the light",
            Self::BlurredEdges => "The light/dark edges that are softened, and how far",
            Self::Intervals => "The lit intervals that are carried through each band of rows",
            Self::Wedges => "The penumbra behind each corner that the light's disc can graze",
            Self::Depths => "The nearest depth that the map holds for each direction",
            Self::Recomputed => "The lights whose shadows the last frame found again, and why",
            Self::Regions => "The parts of the last frame that were shaded and uploaded again",
            Self::Chunks => {
                "The chunks of the masks that an edit or a blocker changed for the last frame"
            }
        }
    }

    /// Whether it shows a strategy's steps for a light, rather than the scene or the frame.
    pub(crate) fn follows_a_light(self) -> bool {
        !matches!(self, Self::Masks | Self::Edges) && !self.shows_changes()
    }

    /// Whether it shows what a frame could not take from the one before.
    pub(crate) fn shows_changes(self) -> bool {
        matches!(self, Self::Recomputed | Self::Regions | Self::Chunks)
    }

    /// The sRGB colour and opacity that it is drawn with.
    pub(crate) fn ink(self) -> [u8; 4] {
        match self {
            Self::Masks => [255, 255, 255, 190],
            Self::Edges => [110, 240, 170, 255],
            Self::Rays => [255, 236, 150, 56],
            Self::Polygon => [90, 210, 255, 255],
            Self::Trapezoids => [255, 110, 140, 110],
            Self::BlurredEdges => [220, 150, 255, 220],
            Self::Intervals => [120, 200, 255, 150],
            Self::Wedges => [130, 230, 255, 190],
            Self::Depths => [190, 255, 120, 230],
            Self::Recomputed => [255, 214, 110, 220],
            Self::Regions => [255, 100, 200, 170],
            Self::Chunks => [90, 230, 255, 255],
        }
    }
}

/// One step of an algorithm, drawn as a line through `points`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The overlay that shows it.
    pub overlay: Overlay,
    /// One point for a mark, two for a segment, and more for a closed outline.
    pub points: Vec<Point>,
    /// What happened, in a line.
    pub caption: String,
}

/// The most bytes of figures that a trace keeps. One light among specks takes millions of steps.
const MOST_BYTES: usize = 64 << 20;

/// Where a strategy reports its work. Nothing that it is told changes the strategy's answer.
#[derive(Debug, Default)]
pub struct Trace {
    /// Named counts of work.
    pub counts: Tally<u64>,
    watch: Option<Watch>,
    figures: Vec<Figure>,
    /// The memory that the figures hold.
    bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Watch {
    Steps,
    Pixel(Pixel),
}

impl Trace {
    /// A trace that keeps every step, up to 64 MiB of them. If there are more, its last figure says
    /// so.
    pub fn watching() -> Self {
        Self { watch: Some(Watch::Steps), ..Self::default() }
    }

    /// A trace that keeps what decided `pixel`.
    pub fn explaining(pixel: Pixel) -> Self {
        Self { watch: Some(Watch::Pixel(pixel)), ..Self::default() }
    }

    /// Whether it keeps any figures.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.watch.is_some()
    }

    /// The pixel that it is explaining, if any.
    #[inline]
    pub fn explained(&self) -> Option<Pixel> {
        match self.watch {
            Some(Watch::Pixel(pixel)) => Some(pixel),
            _ => None,
        }
    }

    /// Adds to a count of work.
    pub fn count(&mut self, name: &'static str, amount: usize) {
        self.counts.add(name, amount as u64);
    }

    /// Records a step. `step` gives its points and caption, and runs only if steps are kept.
    #[inline]
    pub fn draw(&mut self, overlay: Overlay, step: impl FnOnce() -> (Vec<Point>, String)) {
        if self.watch == Some(Watch::Steps) {
            self.keep(overlay, step());
        }
    }

    /// Records something that decided the pixel being explained, if there is one and `reason`
    /// finds that it did.
    #[inline]
    pub fn explain(
        &mut self,
        overlay: Overlay,
        reason: impl FnOnce(Pixel) -> Option<(Vec<Point>, String)>,
    ) {
        if let Some(reason) = self.explained().and_then(reason) {
            self.keep(overlay, reason);
        }
    }

    /// Adds a figure, and stops watching if that uses up the memory for them.
    fn keep(&mut self, overlay: Overlay, (points, caption): (Vec<Point>, String)) {
        self.bytes += size_of::<Figure>() + size_of_val(&points[..]) + caption.len();
        let end = points.first().copied().filter(|_| self.bytes > MOST_BYTES);
        self.figures.push(Figure { overlay, points, caption });
        if let Some(end) = end {
            let caption = "The steps from here on are too many to keep, and are left out.".into();
            self.figures.push(Figure { overlay, points: vec![end], caption });
            self.watch = None;
        }
    }

    /// The figures, in the order of the algorithm's steps.
    pub fn into_figures(self) -> Vec<Figure> {
        self.figures
    }
}
