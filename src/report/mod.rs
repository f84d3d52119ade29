//! Measurements as tables and pictures, alike in the editor and on the command line.

mod chart;
mod findings;
mod picture;
mod sheet;
mod table;

#[cfg(feature = "cli")]
pub use self::findings::counts;
#[cfg(feature = "gui")]
pub use self::{
    chart::{Axis, Style},
    findings::{grouped, work},
    picture::{FONT, LEGEND_MARKS, disc_color, legend_color, legend_place},
};
pub use self::{
    chart::{Chart, title_of},
    findings::Report,
    picture::Picture,
    sheet::Sheet,
    table::figure,
};
