//! Rows of tiles and pixels as text.

use std::{collections::BTreeSet, fmt::Write};

use crate::{
    raster::Span,
    scene::{Grid, Invalid, Layer, Materials, World},
};

/// The symbol of a cell where nothing is painted.
const NOTHING: char = '.';

/// The name of the field that holds the rows of `grid`.
pub fn field(grid: Grid) -> &'static str {
    match grid {
        Grid::Tiles => "tiles",
        Grid::Pixels => "pixels",
    }
}

/// The layer that numbered `rows` describe, for that `grid` of `scene`.
pub fn read_numbered<'a>(
    scene: &World,
    grid: Grid,
    rows: impl IntoIterator<Item = (i32, &'a str)>,
) -> Result<Layer, Invalid> {
    let (mut layer, mut seen) = (Layer::default(), BTreeSet::new());
    for (y, row) in rows {
        let read = match seen.insert(y) {
            true => read(&mut layer, scene, grid, y, row),
            false => Err(format!("row {y} is given twice; merge the two into one")),
        };
        read.map_err(|cause| Invalid::new(&*y.to_string(), cause).inside(field(grid)))?;
    }
    Ok(layer)
}

/// Paints row `y` of `layer` from `text`, for that `grid` of `scene`. On pixels, a count may stand
/// before each symbol.
pub fn read(
    layer: &mut Layer,
    scene: &World,
    grid: Grid,
    y: i32,
    text: &str,
) -> Result<(), String> {
    let cells = scene.cells(grid);
    let (mut x, mut count) = (0i32, None::<i32>);
    for (index, symbol) in text.chars().enumerate() {
        if let Some(digit) = symbol.to_digit(10).filter(|_| grid == Grid::Pixels) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as i32));
            continue;
        }
        let known = scene.materials.iter().find(|it| symbol.eq_ignore_ascii_case(&it.1.symbol));
        let material = known.map(|it| it.0);
        if material.is_none() && symbol != NOTHING {
            let symbols: String =
                scene.materials.iter().flat_map(|it| [' ', it.1.symbol]).collect();
            return Err(format!(
                "{symbol:?}, character {} of the row, is not a material; use one of {NOTHING}{symbols}",
                index + 1
            ));
        }
        let span = Span::new(y, x..x.saturating_add(count.take().unwrap_or(1)));
        x = span.right;
        if material.is_some() {
            if span.right > cells.right || !cells.rows().contains(&y) {
                let unit = if grid == Grid::Tiles { "tiles" } else { "px" };
                return Err(format!(
                    "row {y} paints column {}, outside the scene of {}x{} {unit}",
                    span.right - 1,
                    cells.right,
                    cells.bottom
                ));
            }
            layer.paint(span, material);
        }
    }
    count.map_or(Ok(()), |count| {
        Err(format!("the count {count} at the end of the row has no symbol"))
    })
}

/// The first `width` cells of row `y` of `layer` as text, or `None` if none is painted.
pub fn write(
    layer: &Layer,
    materials: &Materials,
    grid: Grid,
    y: i32,
    width: i32,
) -> Option<String> {
    let (mut text, mut painted) = (String::new(), false);
    layer.for_each_run(Span::new(y, 0..width), |run, material| {
        let symbol = material.map_or(NOTHING, |it| materials[it].symbol);
        painted |= material.is_some();
        match grid {
            Grid::Pixels if material.is_none() && run.end == width => {}
            Grid::Pixels if run.len() > 1 => _ = write!(text, "{}{symbol}", run.len()),
            _ => text.extend(std::iter::repeat_n(symbol, run.len())),
        }
    });
    painted.then_some(text)
}
