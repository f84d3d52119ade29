//! A picture of walls. There is no convention for these, so [`Options`] can override the guess.

use std::path::Path;

use super::{
    draft::Draft,
    options::{Channel, Options},
};
use crate::{
    file::{self, FileError},
    geom::Rect,
    scene::{Grid, Material, Scene},
};

pub fn read(path: &Path, options: &Options) -> Result<Draft, FileError> {
    let empty = |width, height| Scene::with_tile_size(width, height, options.tile_size);
    let fits = |width, height| empty(width, height).map(drop).map_err(|fault| fault.to_string());
    let image = file::read_image(path, fits)?.into_rgba8();
    let mut scene = empty(image.width(), image.height()).map_err(|it| FileError::new(path, it))?;

    let (pixels, _) = image.as_raw().as_chunks::<4>();
    // A stray pixel that is nearly opaque does not make a mask transparent.
    let channel = options.channel.unwrap_or_else(|| {
        match pixels.iter().any(|it| it[3] < options.threshold.max(128)) {
            true => Channel::Alpha,
            false => Channel::Brightness,
        }
    });
    let is_wall = |pixel: &[u8; 4]| {
        let ([r, g, b, alpha], threshold) = (pixel.map(u32::from), u32::from(options.threshold));
        options.invert
            != match channel {
                Channel::Alpha => alpha >= threshold,
                Channel::Brightness => luma(r, g, b) < threshold,
            }
    };
    let mut walls = 0;
    for (y, row) in (0..).zip(pixels.chunks(image.width() as usize)) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b || is_wall(a) == is_wall(b)) {
            let end = x + run.len() as i32;
            if is_wall(&run[0]) {
                scene.paint(Grid::Pixels, Rect::new(x..end, y..y + 1), Some(Material::Wall));
                walls += run.len();
            }
            x = end;
        }
    }
    let rule = match (channel, options.invert) {
        (Channel::Alpha, false) => "alpha of at least",
        (Channel::Alpha, true) => "alpha under",
        (Channel::Brightness, false) => "brightness under",
        (Channel::Brightness, true) => "brightness of at least",
    };
    let (all, threshold) = (pixels.len(), options.threshold);
    let report = format!("{walls} of {all} pixels are walls: those with {rule} {threshold}.");
    let mut draft = Draft::new(scene);
    draft.report.remarks.push(report);
    Ok(draft)
}

/// The Rec. 601 luma, to the nearest level.
fn luma(r: u32, g: u32, b: u32) -> u32 {
    (299 * r + 587 * g + 114 * b + 500) / 1000
}
