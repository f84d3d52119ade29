//! Charts as data, which the window plots and the command line draws.

use crate::{
    analysis::{LineProfile, PathShimmer, Setup, Trial, Truth},
    strategy::Strategies,
};

/// An sRGB colour.
pub type Ink = [u8; 3];

/// A colour for each strategy in the list, and for those that are added to it.
const INKS: [Ink; 12] = [
    [255, 184, 92],
    [255, 110, 140],
    [196, 142, 255],
    [190, 170, 140],
    [92, 178, 255],
    [96, 220, 160],
    [210, 230, 90],
    [240, 92, 48],
    [235, 236, 240],
    [90, 220, 235],
    [255, 150, 230],
    [130, 140, 255],
];
const TRUTH: Ink = [235, 236, 240];
const FRONT: Ink = [142, 147, 160];
/// A logarithmic axis shows anything smaller as this.
const LEAST_ON_LOG_AXIS: f64 = 1e-5;

#[derive(Clone)]
pub struct Chart {
    pub axes: [Axis; 2],
    pub series: Vec<Series>,
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub title: &'static str,
    is_logarithmic: bool,
}

#[derive(Clone)]
pub struct Series {
    pub name: String,
    pub ink: Ink,
    pub style: Style,
    /// The points, in the chart's own coordinates: see [`Axis::place`].
    pub points: Vec<[f64; 2]>,
    /// Points that are further apart than this along the horizontal axis have a wall between them.
    step: f64,
}

impl Series {
    /// The points, in the runs that are joined.
    pub fn runs(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.points.chunk_by(|a, b| b[0] - a[0] <= self.step)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Line,
    Dashes,
    Dots,
}

impl Axis {
    const fn linear(title: &'static str) -> Self {
        Self { title, is_logarithmic: false }
    }

    const fn logarithmic(title: &'static str) -> Self {
        Self { title, is_logarithmic: true }
    }

    /// Where `value` lies along the axis.
    pub fn place(self, value: f64) -> f64 {
        if self.is_logarithmic { libm::log10(value.max(LEAST_ON_LOG_AXIS)) } else { value }
    }

    /// The value at `place`, as it is written beside the axis.
    pub fn label(self, place: f64) -> String {
        let value = if self.is_logarithmic { libm::exp10(place) } else { place };
        ((value * 1e6).round() / 1e6 + 0.0).to_string()
    }

    /// The places of a few round values in `range`.
    pub fn marks(self, [least, most]: [f64; 2]) -> Vec<f64> {
        let round = |digits: &'static [f64]| {
            (-6..7).flat_map(move |power| digits.iter().map(move |it| it * 10f64.powi(power)))
        };
        let places: Vec<f64> = if self.is_logarithmic {
            let digits: &[_] = if most - least < 2.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            round(digits).map(libm::log10).collect()
        } else {
            let step =
                round(&[1.0, 2.0, 5.0]).find(|step| 7.0 * step > most - least).unwrap_or(most);
            (0..9).map(|index| ((least / step).floor() + f64::from(index)) * step).collect()
        };
        places.into_iter().filter(|place| (least..=most).contains(place)).collect()
    }
}

impl Chart {
    /// Error against time, with the Pareto front.
    pub fn of_sweep(trials: &[Trial], strategies: &Strategies) -> Self {
        let axes = [Axis::logarithmic("Visibility on the CPU, ms"), Axis::logarithmic("RMSE")];
        let mut chart = Self { axes, series: Vec::new() };
        let mut front: Vec<_> =
            trials.iter().filter(|it| it.on_front).map(|it| chart.place_of(it)).collect();
        front.sort_by(|a, b| a[0].total_cmp(&b[0]));
        chart.series.push(dashes("Pareto front", FRONT, front));
        for same in trials.chunk_by(|a, b| a.setup.strategy.name == b.setup.strategy.name) {
            let points = same.iter().map(|it| chart.place_of(it)).collect();
            let setup = Setup::new(same[0].setup.strategy);
            chart.series.push(series(&setup, strategies, Style::Dots, points));
        }
        chart
    }

    /// Labels the chart of a sweep as a sample, if `truth` scored only some pixels.
    pub fn scored_on(mut self, truth: &Truth) -> Self {
        if truth.is_sample() {
            self.axes[1].title = "RMSE in a sample of the pixels";
        }
        self
    }

    /// Where `trial` lies in the chart of a sweep.
    pub fn place_of(&self, trial: &Trial) -> [f64; 2] {
        [self.axes[0].place(trial.cost.visibility_ms), self.axes[1].place(trial.errors.rmse)]
    }

    /// Brightness along a line.
    pub fn of_line_profile(section: &LineProfile, strategies: &Strategies) -> Self {
        let points = |levels: &[f32]| {
            section.pixels.iter().zip(levels).map(|(pixel, &it)| [pixel.1, it.into()]).collect()
        };
        let line =
            |(setup, levels): &(_, Vec<_>)| series(setup, strategies, Style::Line, points(levels));
        let truth = dashes("truth", TRUTH, points(&section.truth));
        let axes = [Axis::linear("Along the line, px"), Axis::linear("Brightness")];
        Self { axes, series: section.setups.iter().map(line).chain([truth]).collect() }
            .of_lines(1.5)
    }

    /// Shimmer along a path.
    pub fn of_path_shimmer(journey: &PathShimmer, strategies: &Strategies) -> Self {
        let axes = [Axis::linear("Along the path, px"), Axis::logarithmic("Shimmer")];
        let points = |shimmers: &[f64]| {
            journey.distances.iter().zip(shimmers).map(|(&x, &y)| [x, axes[1].place(y)]).collect()
        };
        let line = |(setup, it): &(_, Vec<_>)| series(setup, strategies, Style::Line, points(it));
        let series = journey.shimmers.iter().map(line).collect();
        Self { axes, series }.of_lines(1.5 * journey.spacing())
    }

    /// Breaks lines at gaps of more than `step`, and gives each line a colour of its own.
    fn of_lines(mut self, step: f64) -> Self {
        for index in 0..self.series.len() {
            let is_taken = |ink: Ink, by: &[Series]| by.iter().any(|it| it.ink == ink);
            if is_taken(self.series[index].ink, &self.series[..index])
                && self.series[index].style == Style::Line
            {
                let free = INKS.into_iter().rev().find(|&it| !is_taken(it, &self.series));
                self.series[index].ink = free.unwrap_or(INKS[index % INKS.len()]);
            }
            self.series[index].step = step;
        }
        self
    }

    /// The least and greatest place along each axis, with a margin.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        [0, 1].map(|axis| {
            let places = || self.series.iter().flat_map(|it| &it.points).map(|point| point[axis]);
            let least = places().reduce(f64::min).unwrap_or(0.0);
            let most = places().reduce(f64::max).unwrap_or(1.0);
            let margin = if most > least { (most - least) * [0.03, 0.07][axis] } else { 0.5 };
            [least - margin, most + margin]
        })
    }
}

/// The colour that stands for the strategy of `setup`.
fn ink_of(setup: &Setup, strategies: &Strategies) -> Ink {
    INKS[strategies.iter().position(|it| it.name == setup.strategy.name).unwrap_or(0) % INKS.len()]
}

/// What `setup` is called wherever it is offered, which marks a baseline as one.
pub fn title_of(setup: &Setup) -> String {
    format!("{setup}{}", if setup.strategy.baseline { " (baseline)" } else { "" })
}

fn dashes(name: &str, ink: Ink, points: Vec<[f64; 2]>) -> Series {
    Series { name: name.into(), ink, style: Style::Dashes, points, step: f64::MAX }
}

fn series(setup: &Setup, strategies: &Strategies, style: Style, points: Vec<[f64; 2]>) -> Series {
    Series { name: title_of(setup), ink: ink_of(setup, strategies), style, points, step: f64::MAX }
}
