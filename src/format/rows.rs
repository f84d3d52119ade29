//! Rows of tiles and pixels as text.

use std::{collections::BTreeSet, fmt::Write};

use crate::{
    geom::Rect,
    raster::Span,
    scene::{Grid, Invalid, Layer, Material, Scene},
};

const SYMBOLS: [(char, Option<Material>); 5] = [
    ('.', None),
    ('#', Some(Material::Wall)),
    ('=', Some(Material::Window)),
    ('~', Some(Material::Curtain)),
    ('x', Some(Material::Hole)),
];

/// The name of the field that holds the rows of `grid`.
pub fn field(grid: Grid) -> &'static str {
    match grid {
        Grid::Tiles => "tiles",
        Grid::Pixels => "pixels",
    }
}

/// The layer that numbered `rows` describe, for that `grid` of `scene`.
pub fn read_numbered<'a>(
    scene: &Scene,
    grid: Grid,
    rows: impl IntoIterator<Item = (i32, &'a str)>,
) -> Result<Layer, Invalid> {
    let (mut layer, mut seen) = (Layer::default(), BTreeSet::new());
    for (y, row) in rows {
        let read = match seen.insert(y) {
            true => read(&mut layer, grid, scene.cells(grid), y, row),
            false => Err(format!("row {y} is given twice; merge the two into one")),
        };
        read.map_err(|cause| Invalid::new(&*y.to_string(), cause).inside(field(grid)))?;
    }
    Ok(layer)
}

/// Paints row `y` of `layer` from `text`, within `cells`. On pixels, a count may stand before each
/// symbol.
pub fn read(layer: &mut Layer, grid: Grid, cells: Rect, y: i32, text: &str) -> Result<(), String> {
    let (mut x, mut count) = (0i32, None::<i32>);
    for (index, symbol) in text.chars().enumerate() {
        if let Some(digit) = symbol.to_digit(10).filter(|_| grid == Grid::Pixels) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as i32));
            continue;
        }
        let Some(&(_, material)) =
            SYMBOLS.iter().find(|(known, _)| symbol.eq_ignore_ascii_case(known))
        else {
            return Err(format!(
                "{symbol:?}, character {} of the row, is not a material; use . # = ~ or x",
                index + 1
            ));
        };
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
pub fn write(layer: &Layer, grid: Grid, y: i32, width: i32) -> Option<String> {
    let (mut text, mut painted) = (String::new(), false);
    layer.for_each_run(Span::new(y, 0..width), |run, material| {
        let symbol = SYMBOLS.iter().find(|(_, known)| *known == material).map_or('.', |it| it.0);
        painted |= material.is_some();
        match grid {
            Grid::Pixels if material.is_none() && run.end == width => {}
            Grid::Pixels if run.len() > 1 => _ = write!(text, "{}{symbol}", run.len()),
            _ => text.extend(std::iter::repeat_n(symbol, run.len())),
        }
    });
    painted.then_some(text)
}
