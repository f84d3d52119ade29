//! The grids of the MovingAI pathfinding benchmarks: a short header, then a character a cell.

use std::path::Path;

use super::{draft::Draft, options::Options};
use crate::{
    file::{self, FileError},
    geom::Rect,
    scene::{Grid, Material, Scene, limits},
};

/// A line and column, from 1, and what is wrong there.
type Fault = ((usize, usize), String);

pub fn read(path: &Path, options: &Options) -> Result<Draft, FileError> {
    let text = file::read_text(path)?;
    let (scene, remark) = parse(&text, options.tile_size)
        .map_err(|(place, cause)| FileError::new(path, cause).at(&text, place))?;
    let mut draft = Draft::new(scene);
    draft.report.remarks.push(remark);
    Ok(draft)
}

fn parse(text: &str, tile_size: u32) -> Result<(Scene, String), Fault> {
    let mut lines = (1..).zip(text.lines().map(str::trim_end)).filter(|(_, line)| !line.is_empty());
    let (width, height) = header(&mut lines)?;
    let mut scene = empty_scene(width, height, tile_size).map_err(|cause| ((1, 1), cause))?;
    let (mut rows, mut blocked) = (0, 0);
    for (number, line) in lines {
        let fault = |cause| Err(((number, 1), cause));
        if rows == height {
            return fault(format!("the header says {height} rows, but there are more"));
        }
        let cells = line.chars().count();
        if cells != width as usize {
            return fault(format!("the header says {width} cells a row, but this has {cells}"));
        }
        for (x, symbol) in (0..).zip(line.chars()) {
            let material = terrain(symbol).map_err(|cause| ((number, x as usize + 1), cause))?;
            scene.paint(Grid::Tiles, Rect::new(x..x + 1, rows as i32..rows as i32 + 1), material);
            blocked += usize::from(material.is_some());
        }
        rows += 1;
    }
    if rows < height {
        let cause = format!("the header says {height} rows, but the file ends after {rows}");
        return Err(((text.lines().count(), 1), cause));
    }
    let report = format!(
        "{blocked} of {width}x{height} cells block movement; each is a tile of {tile_size} px."
    );
    Ok((scene, report))
}

/// Reads up to the line `map`, and gives the width and height in cells.
fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<(u32, u32), Fault> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let fault = |cause: &str| ((number, 1), cause.to_owned());
        let count = |text: &str| {
            let count = text.parse().ok().filter(|&count| count > 0);
            count.ok_or_else(|| fault("expected a whole number of cells, from 1"))
        };
        match line.to_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["type", _] => {}
            ["width", cells] => width = Some(count(cells)?),
            ["height", cells] => height = Some(count(cells)?),
            ["map"] if let Some(size) = width.zip(height) => return Ok(size),
            ["map"] => return Err(fault("the header needs a height and a width")),
            _ => return Err(fault("expected a MovingAI header: type, height, width, map")),
        }
    }
    Err(((1, 1), "this is not a MovingAI map: it has no line \"map\"".into()))
}

fn empty_scene(width: u32, height: u32, tile_size: u32) -> Result<Scene, String> {
    let (longest, limit) = (width.max(height), *limits::SIDE.end());
    if longest.saturating_mul(tile_size) > limit {
        let cause = format!(
            "{width}x{height} cells of {tile_size} px are over the limit of {limit} px a side"
        );
        return Err(match limit / longest {
            0 => cause,
            fits => format!("{cause}; a tile size of {fits} or less would fit"),
        });
    }
    Scene::with_tile_size(width * tile_size, height * tile_size, tile_size)
        .map_err(|it| it.to_string())
}

/// The format defines movement only. Trees block light too, since many maps draw walls with them.
fn terrain(symbol: char) -> Result<Option<Material>, String> {
    match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' | 'B' => Ok(None),
        'W' => Ok(Some(Material::Window)),
        '@' | 'O' | 'T' => Ok(Some(Material::Wall)),
        _ => Err(format!("{symbol:?} is not a terrain; expected one of . G S B W T @ O")),
    }
}
