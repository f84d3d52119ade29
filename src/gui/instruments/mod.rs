//! The tabs under the canvas. To add one, implement [`Instrument`] and list it in [`INSTRUMENTS`].

mod audit;
mod checks;
mod instrument;
mod line;
mod panel;
mod pixel;
mod plot;
mod scores;
mod shimmer;
mod steps;
mod sweep;
mod timings;

use self::instrument::NewInstrument;

pub use self::panel::InstrumentPanel;

/// Every instrument, in the order of the tabs.
pub const INSTRUMENTS: &[(&str, NewInstrument)] = &[
    ("Timings", timings::new),
    ("Scores", scores::new),
    ("Sweep", sweep::new),
    ("Pixel", pixel::new),
    ("Line", line::new),
    ("Shimmer", shimmer::new),
    ("Steps", steps::new),
    ("Checks", checks::new),
    ("Audit", audit::new),
];
