//! Rows of tiles and pixels as text.

use std::fmt::Write;

use crate::{
    raster::Span,
    scene::{Grid, Material, Scene},
};

const SYMBOLS: [(char, Option<Material>); 5] = [
    ('.', None),
    ('#', Some(Material::Wall)),
    ('=', Some(Material::Window)),
    ('~', Some(Material::Curtain)),
    ('x', Some(Material::Hole)),
];

/// Paints row `y` of `grid` from `text`. On pixels, a count may stand before each symbol.
pub fn read(scene: &mut Scene, grid: Grid, y: i32, text: &str) -> Result<(), String> {
    let cells = scene.cells(grid);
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
            scene.paint_span(grid, span, material);
        }
    }
    count.map_or(Ok(()), |count| {
        Err(format!("the count {count} at the end of the row has no symbol"))
    })
}

/// Row `y` of `grid` as text, or `None` if nothing is painted on it.
pub fn write(scene: &Scene, grid: Grid, y: i32) -> Option<String> {
    let (mut text, mut painted) = (String::new(), false);
    let columns = scene.cells(grid).columns();
    scene.layer(grid).for_each_run(Span::new(y, columns.clone()), |run, material| {
        let symbol = SYMBOLS.iter().find(|(_, known)| *known == material).map_or('.', |it| it.0);
        painted |= material.is_some();
        match grid {
            Grid::Pixels if material.is_none() && run.end == columns.end => {}
            Grid::Pixels if run.len() > 1 => _ = write!(text, "{}{symbol}", run.len()),
            _ => text.extend(std::iter::repeat_n(symbol, run.len())),
        }
    });
    painted.then_some(text)
}
