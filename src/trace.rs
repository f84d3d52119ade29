//! What an algorithm did: counts of its work and, when someone is watching, its steps as figures.

use crate::{geom::Point, profile::Tally};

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
}

impl Overlay {
    /// Every overlay, in drawing order.
    pub const ALL: [Self; 7] = [
        Self::Masks,
        Self::Edges,
        Self::Rays,
        Self::Polygon,
        Self::Trapezoids,
        Self::BlurredEdges,
        Self::Intervals,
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
        }
    }

    /// What it shows, for a tooltip.
    pub fn help(self) -> &'static str {
        match self {
            Self::Masks => "Walls in white, windows in blue and curtains in red",
            Self::Edges => "The outer edges of everything that blocks light, merged",
            Self::Rays => "Each ray, from the light to where it stopped",
            Self::Polygon => "The polygon through the rays' hit points",
            Self::Trapezoids => "The shadow of each edge that faces the light",
            Self::BlurredEdges => "The light/dark edges that are softened, and how far",
            Self::Intervals => "The lit intervals that are carried through each band of rows",
        }
    }

    /// Whether it shows a strategy's steps for a light, rather than the scene's walls.
    pub fn follows_a_light(self) -> bool {
        !matches!(self, Self::Masks | Self::Edges)
    }

    /// The sRGB colour and opacity that it is drawn with.
    pub fn ink(self) -> [u8; 4] {
        match self {
            Self::Masks => [255, 255, 255, 190],
            Self::Edges => [110, 240, 170, 255],
            Self::Rays => [255, 236, 150, 56],
            Self::Polygon => [90, 210, 255, 255],
            Self::Trapezoids => [255, 110, 140, 110],
            Self::BlurredEdges => [220, 150, 255, 220],
            Self::Intervals => [120, 200, 255, 150],
        }
    }
}

/// One step of an algorithm, drawn as a line through `points`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The overlay that shows it.
    pub overlay: Overlay,
    /// Two points for a segment; more for a closed outline.
    pub points: Vec<Point>,
}

/// Where a strategy reports its work.
#[derive(Debug, Default)]
pub struct Trace {
    /// Named counts of work.
    pub counts: Tally<u64>,
    figures: Option<Vec<Figure>>,
}

impl Trace {
    /// A trace that keeps figures as well as counts.
    pub fn watching() -> Self {
        Self { counts: Tally::default(), figures: Some(Vec::new()) }
    }

    /// Adds to a count of work.
    pub fn count(&mut self, name: &'static str, amount: usize) {
        self.counts.add(name, amount as u64);
    }

    /// Records a figure. `points` runs only if someone is watching.
    #[inline]
    pub fn draw(&mut self, overlay: Overlay, points: impl FnOnce() -> Vec<Point>) {
        if let Some(figures) = &mut self.figures {
            figures.push(Figure { overlay, points: points() });
        }
    }

    /// The figures, in the order of the algorithm's steps.
    pub fn into_figures(self) -> Vec<Figure> {
        self.figures.unwrap_or_default()
    }
}
