//! Draws charts and labelled pictures to PNG.

use std::{io, path::Path, sync::Once};

use image::{ImageFormat, Rgb, RgbImage};
use plotters::{
    coord::Shift,
    element::DashedPathElement,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::chart::{Axis, Chart, Ink, Series, Style};
use crate::{
    FileError,
    analysis::{DISC_SIDE, Explanation, error_color},
    file,
};

/// The regular weight of Inter.
pub const FONT: &[u8] = include_bytes!("../fonts/Inter-Regular.otf");
const PAPER: Ink = [25, 27, 32];
const RULE: Ink = [52, 56, 66];
pub(super) const TEXT: Ink = [214, 216, 222];
pub(super) const FAINT: Ink = [142, 147, 160];
/// Pixels around a picture's contents, and between them.
pub(super) const MARGIN: i32 = 16;
/// The size of a chart, without the legend at its right.
const CHART: [i32; 2] = [800, 560];
/// Pixels that a letter takes at most, on average.
pub(super) const LETTER: i32 = 9;
/// The lights whose discs are drawn.
const MOST_DISCS: usize = 6;
/// Pixels for each cell of a disc.
const DISC_ZOOM: usize = 4;
/// Pixels from one line of a chart's key to the next.
const KEY_SPACING: usize = 24;
/// The differences that a legend of errors names.
pub const LEGEND_MARKS: [f32; 7] = [-1.0, -0.25, -0.04, 0.0, 0.04, 0.25, 1.0];

/// A finished picture.
pub struct Picture(RgbImage);

/// The colour of a cell of a disc that a pixel sees or does not.
pub fn disc_color(seen: bool) -> Ink {
    if seen { [255, 214, 140] } else { [58, 62, 74] }
}

/// Where `difference` lies along a legend of errors, from 0 to 1.
pub fn legend_place(difference: f32) -> f32 {
    0.5 + difference.abs().sqrt().copysign(difference) / 2.0
}

/// The colour of a legend of errors at `place`, from 0 to 1.
pub fn legend_color(place: f32) -> Ink {
    let root = 2.0 * place - 1.0;
    let [r, g, b, _] = error_color(root * root.abs());
    [r, g, b]
}

impl Picture {
    pub(super) fn blank(width: i32, height: i32) -> Self {
        static FONT_IS_KNOWN: Once = Once::new();
        FONT_IS_KNOWN
            .call_once(|| _ = plotters::style::register_font("Inter", FontStyle::Normal, FONT));
        Self(RgbImage::from_pixel(width as u32, height as u32, Rgb(PAPER)))
    }

    pub fn of_chart(chart: &Chart) -> Self {
        let legend = 5 * MARGIN
            + LETTER * chart.series.iter().map(|it| it.name.len() as i32).max().unwrap_or(0);
        let (width, height) = (CHART[0] + legend, CHART[1]);
        let mut picture = Self::blank(width, height);
        let (left, top, right, bottom) =
            (5 * MARGIN, 3 * MARGIN, width - legend, height - 4 * MARGIN);
        let [across, up] = chart.bounds();
        let along = |place: f64, [least, most]: [f64; 2], from: i32, to: i32| {
            from + (f64::from(to - from) * (place - least) / (most - least)).round() as i32
        };
        let at = |[x, y]: [f64; 2]| (along(x, across, left, right), along(y, up, bottom, top));
        let marks = |axis: Axis, range| {
            axis.marks(range).into_iter().map(move |place| (place, axis.label(place)))
        };
        for (place, label) in marks(chart.axes[0], across) {
            let x = at([place, up[0]]).0;
            picture.trace(&[(x, top), (x, bottom)], RULE, 1);
            picture.write(&label, (x, bottom + MARGIN), HPos::Center, FAINT);
        }
        for (place, label) in marks(chart.axes[1], up) {
            let y = at([across[0], place]).1;
            picture.trace(&[(left, y), (right, y)], RULE, 1);
            picture.write(&label, (left - MARGIN / 2, y), HPos::Right, FAINT);
        }
        let below = (left.midpoint(right), height - 3 * MARGIN / 2);
        picture.write(chart.axes[0].title, below, HPos::Center, TEXT);
        picture.write(chart.axes[1].title, (left, 3 * MARGIN / 2), HPos::Left, TEXT);
        for (series, y) in chart.series.iter().zip((top + MARGIN / 2..).step_by(KEY_SPACING)) {
            for run in series.runs() {
                let points: Vec<_> = run.iter().copied().map(at).collect();
                picture.plot(&points, series.style, series.ink);
            }
            picture.key(series, (right + 2 * MARGIN, y));
        }
        picture
    }

    /// A sample of `series`, and then its name.
    fn key(&mut self, series: &Series, (x, y): (i32, i32)) {
        let sample: &[_] =
            if series.style == Style::Dots { &[(x + 10, y)] } else { &[(x, y), (x + 20, y)] };
        self.plot(sample, series.style, series.ink);
        self.write(&series.name, (x + 30, y), HPos::Left, TEXT);
    }

    /// The disc of each of the first few lights, as the pixel sees it.
    pub fn of_discs(explanation: &Explanation) -> Self {
        let lights = explanation.contributions.iter().take(MOST_DISCS);
        let side = (DISC_ZOOM * DISC_SIDE) as i32;
        let mut picture =
            Self::blank(MARGIN + (side + MARGIN) * lights.len().max(1) as i32, side + 5 * MARGIN);
        if lights.len() == 0 {
            let middle = (MARGIN + side / 2, side / 2);
            picture.write("No light reaches it", middle, HPos::Center, FAINT);
        }
        for (light, left) in lights.zip((MARGIN..).step_by((side + MARGIN) as usize)) {
            let cell = |x: i32, y: i32| {
                light.view[y as usize / DISC_ZOOM * DISC_SIDE + x as usize / DISC_ZOOM]
            };
            picture.paint((left, MARGIN), [side; 2], |x, y| cell(x, y).map_or(PAPER, disc_color));
            let name: String = light.name.chars().take((side / LETTER) as usize).collect();
            let [share, truth] = [light.share, light.true_share].map(|it| 100.0 * it);
            let shares = format!("{share:.1}%, reference {truth:.1}%");
            let middle = left + side / 2;
            picture.write(&name, (middle, side + 2 * MARGIN), HPos::Center, TEXT);
            picture.write(&shares, (middle, side + 7 * MARGIN / 2), HPos::Center, FAINT);
        }
        picture
    }

    /// A bar of the colours of errors, 40 px high with its labels.
    pub(super) fn legend(&mut self, (left, top): (i32, i32), width: i32) {
        self.paint((left, top), [width, 12], |x, _| legend_color((x as f32 + 0.5) / width as f32));
        for mark in LEGEND_MARKS {
            let x = left + (legend_place(mark) * width as f32) as i32;
            self.write(&mark.to_string(), (x, top + 26), HPos::Center, FAINT);
        }
        self.write("Too dark", (left - MARGIN, top + 6), HPos::Right, TEXT);
        self.write("Too bright", (left + width + MARGIN, top + 6), HPos::Left, TEXT);
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        file::write_atomically(path, |out| {
            self.0.write_to(out, ImageFormat::Png).map_err(io::Error::other)
        })
    }

    pub(super) fn paint(
        &mut self,
        (left, top): (i32, i32),
        [width, height]: [i32; 2],
        color: impl Fn(i32, i32) -> Ink,
    ) {
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            self.0.put_pixel((left + x) as u32, (top + y) as u32, Rgb(color(x, y)));
        }
    }

    /// Writes a line of text whose middle is level with `at`.
    pub(super) fn write(&mut self, text: &str, at: (i32, i32), align: HPos, [r, g, b]: Ink) {
        let style =
            ("Inter", 18).into_font().color(&RGBColor(r, g, b)).pos(Pos::new(align, VPos::Center));
        self.area().draw_text(text, &style, at).expect("the font is built in");
    }

    fn plot(&mut self, points: &[(i32, i32)], style: Style, ink @ [r, g, b]: Ink) {
        let color = RGBColor(r, g, b);
        match style {
            Style::Line => self.trace(points, ink, 2),
            Style::Dashes => {
                let dashes = DashedPathElement::new(points.to_vec(), 6, 5, color.stroke_width(2));
                _ = self.area().draw(&dashes);
            }
            Style::Dots => points
                .iter()
                .for_each(|&at| _ = self.area().draw(&Circle::new(at, 5, color.filled()))),
        }
    }

    fn trace(&mut self, points: &[(i32, i32)], [r, g, b]: Ink, width: u32) {
        _ = self.area().draw(&PathElement::new(points, RGBColor(r, g, b).stroke_width(width)));
    }

    /// The picture as a drawing area. Drawing cannot fail, as it is in memory and clips.
    fn area(&mut self) -> DrawingArea<BitMapBackend<'_>, Shift> {
        let size = self.0.dimensions();
        BitMapBackend::with_buffer(&mut self.0, size).into_drawing_area()
    }
}
