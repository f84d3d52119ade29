//! The figures that say how far one lightmap is from another.

use crate::geom::Pixel;

/// Linear red, green and blue.
pub type Rgb = [f32; 3];

/// The sRGB colours of no error, of a middling one and of the largest, for light that is too dark
/// and too bright.
const RAMPS: [[[f32; 3]; 3]; 2] = [
    [[8.0, 9.0, 12.0], [30.0, 110.0, 235.0], [190.0, 240.0, 255.0]],
    [[8.0, 9.0, 12.0], [230.0, 70.0, 40.0], [255.0, 235.0, 150.0]],
];

/// How far a lightmap is from the truth, in linear light, where 1 is white.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Errors {
    /// The root of the mean squared difference, over pixels and channels.
    pub rmse: f64,
    /// The largest difference in any channel.
    pub worst: f64,
    /// The first pixel with the largest difference; `None` if nothing differs.
    pub worst_at: Option<Pixel>,
    /// The light on pixels where the truth has none, as a share of all the truth's light. If the
    /// truth has none anywhere, any leak counts as 1.
    pub leak: f64,
    /// The truth's light on pixels that are left with none, as a share of all of it.
    pub false_shadow: f64,
}

impl Errors {
    /// Takes each pixel with the lamps' light on it, their true light, and the brightness up to
    /// which light counts for nothing beside none at all.
    pub fn of(pixels: impl IntoIterator<Item = (Pixel, Rgb, Rgb, f32)>) -> Self {
        let mut sums = ErrorSums::default();
        sums.add(pixels);
        sums.errors()
    }
}

/// The running sums from which [`Errors`] follow, so that a scene can be scored in parts.
#[derive(Default)]
pub(super) struct ErrorSums {
    pixels: usize,
    /// The squared differences, over pixels and channels.
    squares: f64,
    worst: f64,
    worst_at: Option<Pixel>,
    /// The brightness on pixels where the truth has none.
    leaked: f64,
    /// The truth's brightness on pixels that are left with none.
    shadowed: f64,
    /// All the truth's brightness.
    true_light: f64,
}

impl ErrorSums {
    /// Adds `pixels`, which are given as to [`Errors::of`].
    pub fn add(&mut self, pixels: impl IntoIterator<Item = (Pixel, Rgb, Rgb, f32)>) {
        for (pixel, ours, truth, floor) in pixels {
            let squares =
                ours.iter().zip(truth).map(|(ours, truth)| f64::from(ours - truth).powi(2));
            self.squares += squares.sum::<f64>();
            let difference = f64::from(largest_difference(ours, truth).abs());
            if difference > self.worst {
                (self.worst, self.worst_at) = (difference, Some(pixel));
            }
            let (ours, truth) = (brightness(ours), brightness(truth));
            let alone =
                |light: f32, other: f32| if other <= 0.0 && light > floor { light } else { 0.0 };
            self.leaked += f64::from(alone(ours, truth));
            self.shadowed += f64::from(alone(truth, ours));
            self.true_light += f64::from(truth);
            self.pixels += 1;
        }
    }

    /// How many pixels have been added.
    pub fn pixels(&self) -> usize {
        self.pixels
    }

    /// The errors of the pixels that have been added.
    pub fn errors(&self) -> Errors {
        let share = |part: f64| match self.true_light > 0.0 {
            true => part / self.true_light,
            false => f64::from(part > 0.0),
        };
        Errors {
            rmse: (self.squares / (3 * self.pixels).max(1) as f64).sqrt(),
            worst: self.worst,
            worst_at: self.worst_at,
            leak: share(self.leaked),
            false_shadow: share(self.shadowed),
        }
    }
}

/// The mean of the three channels.
pub fn brightness([r, g, b]: Rgb) -> f32 {
    (r + g + b) / 3.0
}

/// `ours - truth`, in the channel where that is furthest from 0.
pub(super) fn largest_difference(ours: Rgb, truth: Rgb) -> f32 {
    let differences = ours.iter().zip(truth).map(|(ours, truth)| ours - truth);
    differences.fold(0.0, |most, it| if it.abs() > most.abs() { it } else { most })
}

/// The sRGB colour of a difference from the truth: red to yellow where there is too much light,
/// and blue to white where there is too little. The scale follows the square root, up to ±1.
pub fn error_color(difference: f32) -> [u8; 4] {
    let (ramp, place) =
        (RAMPS[usize::from(difference > 0.0)], 2.0 * difference.abs().min(1.0).sqrt());
    let stop = usize::from(place > 1.0);
    let mix =
        |it: usize| ramp[stop][it] + (ramp[stop + 1][it] - ramp[stop][it]) * (place - stop as f32);
    let [r, g, b] = [0, 1, 2].map(|channel| (mix(channel) + 0.5) as u8);
    [r, g, b, u8::MAX]
}
