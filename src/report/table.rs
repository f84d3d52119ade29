//! Rows of named values, written as text, CSV or JSON.

use serde_json::{Map, Value};

/// Rows of named values. A value that is an object, such as the work counts, has a column for each
/// of its own keys in CSV.
#[derive(Clone, Default)]
pub struct Table {
    rows: Vec<Map<String, Value>>,
}

impl FromIterator<Value> for Table {
    /// Takes each object as a row.
    fn from_iter<I: IntoIterator<Item = Value>>(rows: I) -> Self {
        Self { rows: rows.into_iter().filter_map(|row| row.as_object().cloned()).collect() }
    }
}

impl Table {
    /// Adds a last column called `name`, with `value` in every row.
    pub fn add_column(&mut self, name: &str, value: Value) {
        self.rows.iter_mut().for_each(|row| _ = row.insert(name.into(), value.clone()));
    }

    pub fn json(&self) -> Value {
        self.rows.iter().cloned().collect()
    }

    pub fn csv(&self) -> Vec<u8> {
        let flat = |row: &Map<String, Value>| -> Map<String, Value> {
            let cells = row.iter().flat_map(|(key, value)| match value {
                Value::Object(inner) => {
                    inner.iter().map(|(it, value)| (format!("{key}.{it}"), value.clone())).collect()
                }
                _ => vec![(key.clone(), value.clone())],
            });
            cells.collect()
        };
        let rows: Vec<_> = self.rows.iter().map(flat).collect();
        let (columns, mut writer) = (columns(&rows), csv::Writer::from_writer(Vec::new()));
        let header = columns.iter().map(|it| as_text(it)).collect();
        let cells =
            rows.iter().map(|row| columns.iter().map(|&it| csv_cell(row.get(it))).collect());
        for record in std::iter::once::<Vec<_>>(header).chain(cells).filter(|it| !it.is_empty()) {
            writer.write_record(record).expect("the rows are of one length, and go to memory");
        }
        writer.into_inner().expect("writing to memory does not fail")
    }

    /// Aligned columns, for people. Objects and arrays are left out.
    #[cfg(feature = "cli")]
    pub fn text(&self) -> String {
        let mut lines = vec![String::new(); self.rows.len() + 1];
        for column in columns(&self.rows) {
            let values = || self.rows.iter().map(|row| row.get(column).unwrap_or(&Value::Null));
            if values().any(|it| it.is_object() || it.is_array()) {
                continue;
            }
            let cells: Vec<_> =
                std::iter::once(column.replace('_', " ")).chain(values().map(text_cell)).collect();
            let width = cells.iter().map(|it| it.chars().count()).max().unwrap_or(0);
            let is_numeric = values().any(Value::is_number);
            for (line, cell) in lines.iter_mut().zip(cells) {
                *line += &match is_numeric {
                    true => format!("{cell:>width$}  "),
                    false => format!("{cell:<width$}  "),
                };
            }
        }
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// Every key of `rows`, in the order in which they first appear.
fn columns(rows: &[Map<String, Value>]) -> Vec<&str> {
    let mut columns = Vec::new();
    for key in rows.iter().flat_map(Map::keys) {
        if !columns.contains(&key.as_str()) {
            columns.push(key.as_str());
        }
    }
    columns
}

fn csv_cell(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => as_text(text),
        Some(other) => other.to_string(),
    }
}

/// Keeps a spreadsheet from running `text` as a formula.
fn as_text(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    if is_formula { format!("'{text}") } else { text.into() }
}

#[cfg(feature = "cli")]
fn text_cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Bool(yes) => if *yes { "yes" } else { "" }.into(),
        Value::Number(number) if number.is_f64() => figure(number.as_f64().unwrap_or_default()),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// `value` to three significant digits, and never more than six places, unless it is round.
pub fn figure(value: f64) -> String {
    match value.abs() {
        // A place such as 284.5 is exact, and would mislead if it were rounded.
        size if (size * 4.0).fract() == 0.0 => (value + 0.0).to_string(),
        ..1e-6 => format!("{value:.0e}"),
        size => format!("{value:.*}", (2.0 - libm::log10(size).floor()).clamp(0.0, 6.0) as usize),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn csv_keeps_text_as_text_and_gives_each_count_a_column() {
        let rows = [
            json!({"name": "=1+1", "counts": {"rays": 4}}),
            json!({"name": "a,\"b\"", "counts": {"edges": -2}}),
        ];
        let csv = String::from_utf8(Table::from_iter(rows).csv()).unwrap();
        assert_eq!(csv, "name,counts.rays,counts.edges\n'=1+1,4,\n\"a,\"\"b\"\"\",,-2\n");
    }

    #[test]
    fn figures_have_three_digits() {
        assert_eq!(
            [0.0, 0.000_123_4, 284.5, 12.34, 1234.4, 3e-9].map(figure),
            ["0", "0.000123", "284.5", "12.3", "1234", "3e-9"]
        );
    }
}
