//! What a watcher is told of one wedge. Among specks its bands are too many to keep.

use std::collections::BTreeMap;

use crate::{
    geom::{Pixel, Point},
    sight::{Band, Source},
};

/// A summary of a wedge's bands.
#[derive(Default)]
pub struct WedgeOutline {
    /// How many pixels the wedge corrects.
    pub pixels: usize,
    /// Whether the pixel that is being explained is one of them.
    pub holds_explained: bool,
    /// For each row, how far west and east the wedge goes.
    rows: BTreeMap<i32, [f64; 2]>,
}

impl WedgeOutline {
    /// Takes in the part of `band` that is within the reach of `source`.
    #[cold]
    pub fn add(&mut self, band: Band, source: &Source, explained: Option<Pixel>) {
        for (span, (y, [west, east])) in band.spans(|y| source.chord(y)).zip(band.sides()) {
            self.pixels += span.len();
            self.holds_explained |= explained.is_some_and(|pixel| span.area().contains(pixel));
            let chord = source.chord(y);
            let (west, east) = (west.max(chord.start.into()), east.min(chord.end.into()));
            if west <= east {
                let row = self.rows.entry(y).or_insert([west, east]);
                *row = [row[0].min(west), row[1].max(east)];
            }
        }
    }

    /// The hull of the wedge, row by row from its `corner`.
    pub fn hull(&self, corner: Point) -> Vec<Point> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_key(|&(y, _)| (y - corner.y as i32).abs());
        let point = |x: f64, y: i32| Point::new(x, f64::from(y) + 0.5);
        let west = rows.iter().map(|&(&y, &[west, _])| point(west, y));
        let east = rows.iter().rev().map(|&(&y, &[_, east])| point(east, y));
        [corner].into_iter().chain(west).chain(east).collect()
    }
}
