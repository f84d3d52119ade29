//! Measurements as tables and pictures, alike in the editor and on the command line.

mod chart;
mod findings;
mod picture;
mod sheet;
mod table;

use serde_json::{Map, Value};

#[cfg(feature = "gui")]
pub use self::{
    chart::{Axis, Style},
    findings::{grouped, work},
    picture::{LEGEND_MARKS, disc_color, legend_color, legend_place},
};
pub use self::{
    chart::{Chart, Ink, title_of},
    findings::counts,
    picture::Picture,
    sheet::Sheet,
    table::{Table, figure},
};

/// The regular weight of Inter.
pub const FONT: &[u8] = include_bytes!("../fonts/Inter-Regular.otf");

/// What one instrument found.
#[derive(Clone)]
pub struct Report {
    /// What was measured and how, in a line or two.
    pub summary: String,
    /// The same, for programs.
    facts: Map<String, Value>,
    /// What its rows are called in JSON.
    rows_key: &'static str,
    pub table: Table,
}

impl Report {
    #[cfg(feature = "cli")]
    pub fn text(&self) -> String {
        format!("{}\n\n{}", self.summary, self.table.text())
    }

    pub fn json(&self) -> Value {
        let rows = (self.rows_key.into(), self.table.json());
        self.facts.clone().into_iter().chain([rows]).collect::<Map<_, _>>().into()
    }
}
